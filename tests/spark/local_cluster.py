"""Two executor processes on loopback, and what their event log says of each statement."""

import json
import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from pyspark.sql import SparkSession

LOOPBACK = "127.0.0.1"


def start(folder, *, megabytes, partitions, java_options="", further=()):
    os.environ |= {"SPARK_LOCAL_IP": LOOPBACK, "SPARK_LOCAL_HOSTNAME": LOOPBACK, "SPARK_LOCAL_DIRS": str(folder)}
    (folder / "events").mkdir()
    settings = {
        "spark.driver.host": LOOPBACK,
        "spark.driver.bindAddress": LOOPBACK,
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.driver.memory": "2g",
        "spark.executor.memory": f"{megabytes}m",
        # Each process has about one core.
        "spark.driver.extraJavaOptions": f"-XX:+UseSerialGC -XX:TieredStopAtLevel=1 {java_options}",
        "spark.executor.extraJavaOptions": f"-XX:+UseSerialGC {java_options}",
        "spark.sql.shuffle.partitions": partitions,
        "spark.locality.wait": "0",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "120s",
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": str(folder / "events"),
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
        **dict(further),
    }
    return SparkSession.builder.master(f"local-cluster[2,1,{megabytes}]").config(map=settings).getOrCreate()


@dataclass
class Statement:
    template: str
    plan: dict
    started: int
    seconds: float = 0
    stages: dict = field(default_factory=lambda: defaultdict(list))  # each with its tasks' metrics and executors

    def total(self, *path):
        return sum(metric(task, *path) for tasks in self.stages.values() for task in tasks)


def metric(task, *path):
    for name in path:
        task = task[name]
    return task


def statements(session):
    """All that ran so far, each with its plan as it was executed."""
    session.sparkContext._jsc.sc().listenerBus().waitUntilEmpty()
    (log,) = Path(session.sparkContext.getConf().get("spark.eventLog.dir")).glob("app-*")
    found, of_stage = {}, {}
    with log.open() as lines:
        for event in (json.loads(line) for line in lines if line.endswith("\n")):
            kind, number = event["Event"].rpartition("SparkListener")[2], event.get("executionId")
            if kind == "SQLExecutionStart":
                template = event["description"].removeprefix("trustrec ")
                found[number] = Statement(template, event["sparkPlanInfo"], event["time"])
            elif kind == "SQLAdaptiveExecutionUpdate":
                found[number].plan = event["sparkPlanInfo"]
            elif kind == "SQLExecutionEnd":
                found[number].seconds = (event["time"] - found[number].started) / 1000
            elif kind == "JobStart" and (number := event["Properties"].get("spark.sql.execution.id")):
                of_stage |= dict.fromkeys(event["Stage IDs"], found[int(number)])
            elif kind == "TaskEnd" and event["Stage ID"] in of_stage and "Task Metrics" in event:
                task = event["Task Metrics"] | {"executor": event["Task Info"]["Executor ID"]}
                of_stage[event["Stage ID"]].stages[event["Stage ID"]].append(task)
    return list(found.values())
