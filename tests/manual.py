"""Reads the manual's pages, and follows their examples as a reader would."""

import logging
import re
import shlex
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner

from trustrec.cli import app

ROOT = Path(__file__).parents[1]


class Step(NamedTuple):
    command: str
    shown: list[str]  # the lines under it on the page
    notes: list[str]
    printed: list[str]

    @property
    def is_as_shown(self):
        """A page shows nothing of a command's output, or its results, or its notes and then its results."""
        return self.shown in ([], self.printed, self.notes + self.printed)


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def section(name, heading):
    """From a heading of the second level to the next."""
    return page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def blocks(text, language):
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def run(command, shown=()):
    program, *arguments = shlex.split(command, comments=True)
    assert program == "trustrec", command
    log, notes = logging.getLogger("trustrec"), BufferingHandler(capacity=10**6)
    level = log.level
    log.addHandler(notes)
    log.setLevel(logging.INFO)
    try:
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    finally:
        log.removeHandler(notes)
        log.setLevel(level)
    assert result.exit_code == 0, f"{command}\n{result.output}"
    said = "\n".join(record.getMessage() for record in notes.buffer)
    return Step(command, list(shown), said.splitlines(), result.stdout.splitlines())


def follow(text, skip=()):
    """Saves each file that the text gives, and runs each command that starts with none of `skip`, in order."""
    steps = []
    for name, language, body in re.findall(r"(?:`([\w/.]+)`:\n\n)?```(\w+)\n(.*?)```", text, re.DOTALL):
        body = body.replace("\\\n", "")
        if language == "console":
            parts = [part.splitlines() for part in re.split(r"(?m)^\$ ", body)[1:]]
            steps += [run(command, shown) for command, *shown in parts if not command.startswith(skip)]
        elif language == "sh":
            steps += [run(line) for line in body.splitlines() if line and not line.startswith(skip)]
        elif name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(body, encoding="utf-8")
    return steps


def assert_as_shown(steps):
    assert any(step.shown for step in steps)
    for step in steps:
        assert step.is_as_shown, "\n".join([step.command, *step.notes, *step.printed])
