"""The folder of Parquet files, through Hadoop's file API.

`tables/` holds parts, which never change. The highest number in `versions/` lists the parts of each table,
so a stage takes effect with one rename.
"""

import json
import re
from collections.abc import Iterable
from contextlib import closing
from typing import Any
from uuid import uuid4

from pyspark.sql import SparkSession

from ...core import TrustrecError, option, user_path
from ..migrate import refuse_newer, revisions

type Parts = dict[str, list[str]]
PART = re.compile(r"\w+-(\d+)-[0-9a-f]{12}")  # its table, the version that it was written upon, and a token


def literal(path: str) -> str:
    """Spark reads a path as a pattern."""
    return re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", path)


def hadoop_path(session: SparkSession, path: str) -> tuple[Any, Any]:
    """The path's file system, and the path in full."""
    java: Any = session._jvm
    given = java.org.apache.hadoop.fs.Path(str(user_path(path)) if path.startswith("~") else path)
    files = given.getFileSystem(session._jsparkSession.sessionState().newHadoopConf())
    return files, files.makeQualified(given)


class Warehouse:
    def __init__(self, session: SparkSession, folder: str) -> None:
        self.name = folder
        self._java: Any = session._jvm
        self._files, self._root = hadoop_path(session, folder)
        self.format = revisions()[-1]  # of the version that was read last
        self._version = 0
        self._unlisted: list[str] = []
        if self._files.isFile(self._root):
            raise TrustrecError(f"{folder} is a file. Give {option('warehouse')} a folder.")

    def read(self) -> Parts | None:
        """The newest version, which `commit` will follow. None if nothing was ever stored."""
        self._version = self._newest()
        if not self._version:
            return None
        with closing(self._files.open(self._path(f"versions/{self._version}.json"))) as stream:
            listed = json.loads(stream.readAllBytes())
        self.format = listed["format"]
        refuse_newer(self.format, self.name)
        return dict(listed["tables"])

    def new_part(self, relation: str) -> str:
        part = f"{relation.removeprefix('_store.')}-{self._version}-{uuid4().hex[:12]}"
        self._unlisted.append(part)
        return part

    def address(self, part: str) -> str:
        return str(self._path(f"tables/{part}").toString())

    def check_written(self, part: str) -> None:
        """Executors that write to disks of their own report success, and leave an empty folder here."""
        if not any(name.endswith(".parquet") for name in self._names(f"tables/{part}")):
            raise TrustrecError(
                f"What the executors write to {self.name} does not arrive there. Give {option('warehouse')} a "
                "folder that all machines share, such as one on HDFS."
            )

    def commit(self, tables: Parts) -> None:
        draft, final = self._path(f"versions/{uuid4().hex}.draft"), self._path(f"versions/{self._version + 1}.json")
        with closing(self._files.create(draft)) as stream:
            stream.write(json.dumps({"format": revisions()[-1], "tables": tables}, indent=1).encode())
        # An interrupt may come just after the rename, so from here on only a sweep removes the parts.
        self._unlisted = []
        if self._files.exists(final) or not self._files.rename(draft, final):
            self._files.delete(draft, False)
            self.refuse_if_overtaken()
            raise TrustrecError(f"Cannot rename a file in {self.name}/versions. Check its permissions.")
        self._version += 1

    def discard(self) -> None:
        """Removes what was written since the last commit."""
        self.remove(self._unlisted)
        self._unlisted = []

    def refuse_if_overtaken(self) -> None:
        if self._newest() != self._version:
            raise TrustrecError(f"Another command changed {self.name} meanwhile, so nothing was stored. Run it again.")

    def sweep(self) -> None:
        """Removes the unlisted parts that no running stage can still list: replaced, failed or left by a kill."""
        listed = {part for parts in (self.read() or {}).values() for part in parts}
        found = filter(None, map(PART.fullmatch, self._names("tables")))
        self.remove(part[0] for part in found if int(part[1]) < self._version and part[0] not in listed)

    def remove(self, parts: Iterable[str]) -> None:
        for part in parts:
            self._files.delete(self._path(f"tables/{part}"), True)

    def _newest(self) -> int:
        return max((int(name[:-5]) for name in self._names("versions") if re.fullmatch(r"\d+\.json", name)), default=0)

    def _names(self, folder: str) -> list[str]:
        path = self._path(folder)
        return [entry.getPath().getName() for entry in self._files.listStatus(path)] if self._files.exists(path) else []

    def _path(self, relative: str) -> Any:
        return self._java.org.apache.hadoop.fs.Path(self._root, relative)
