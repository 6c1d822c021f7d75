"""Takes a file out of its compression and archives."""

import math
import shutil
import tarfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, cast

from xopen import xopen

from ...core import TrustrecError, first_line, unknown
from .request import Request

HEAD_BYTES = 2**20
# Real tables pack to about a twentieth at best.
MOST_GROWTH = 200
ALWAYS_UNPACKS = 2**28
MOST_LAYERS = 3
COMPRESSIONS = {b"\x1f\x8b": "gz", b"BZh": "bz2", b"\xfd7zXZ\0": "xz", b"\x28\xb5\x2f\xfd": "zst"}
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


@dataclass(frozen=True)
class Unpacked:
    label: str
    path: Path
    part: str | None  # what is left of the request's, for a sheet or a variable

    @cached_property
    def head(self) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(HEAD_BYTES)

    def copy(self, path: Path, without: bytes = b"") -> Path:
        """For a library that goes by a file's name, or stumbles over how it starts."""
        with self.path.open("rb") as stream, path.open("wb") as copy:
            stream.seek(len(without) if self.head.startswith(without) else 0)
            shutil.copyfileobj(stream, copy)
        return path


def unpack(path: Path, request: Request, folder: Path) -> Unpacked:
    file = Unpacked(str(path), path, None if request.query else request.part)
    if not path.is_file() or path.is_relative_to("/dev"):  # a pipe can be read only once
        file = _saved(path.open("rb"), Unpacked(file.label, folder / "piped", file.part), math.inf)
    limit = max(ALWAYS_UNPACKS, MOST_GROWTH * file.path.stat().st_size)
    for layer in range(MOST_LAYERS):
        if compression := next((name for start, name in COMPRESSIONS.items() if file.head.startswith(start)), None):
            packed = xopen(file.path, "rb", format=compression, threads=0)
            file = _saved(packed, Unpacked(file.label, folder / f"plain{layer}", file.part), limit)
        if file.head.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(file.path) as zipped:
                if WORKBOOK_PARTS & set(zipped.namelist()):
                    _check_size(file, sum(member.file_size for member in zipped.infolist()), limit)
                    return file
                name = _member(file, [member.filename for member in zipped.infolist() if not member.is_dir()], request)
                try:
                    member = zipped.open(name)
                except RuntimeError as error:  # a password, or a rare kind of compression
                    raise TrustrecError(f"{file.label} cannot be unpacked here ({error}). Unpack it first.") from None
                file = _saved(member, Unpacked(f"{file.label} ({name})", folder / f"member{layer}", None), limit)
        elif file.head[257:262] == b"ustar":
            with tarfile.open(file.path, "r:") as tarred:
                name = _member(file, [member.name for member in tarred if member.isfile()], request)
                member = cast(IO[bytes], tarred.extractfile(name))
                file = _saved(member, Unpacked(f"{file.label} ({name})", folder / f"member{layer}", None), limit)
        else:
            return file
    raise TrustrecError(f"{file.label} lies inside {MOST_LAYERS} archives. Unpack it first.")


def choose_part(label: str, kind: str, names: Iterable[str], part: str | None, request: Request) -> str:
    """The one file, sheet, variable or table of several that is meant."""
    choices = list(names)
    if not choices:
        raise TrustrecError(f"{label} holds no {kind}. Check that it is the right file.")
    if part is None and len(choices) > 1:
        choose = f"Choose one with {request.own('from', 'NAME')}."
        fix = choose if request.option or request.filter else "Save the one you mean as its own file."
        shown = ", ".join(map(repr, choices[:20])) + (", ..." if len(choices) > 20 else "")
        raise TrustrecError(f"{label} holds several {kind}s: {shown}. {fix}")
    if part is not None and part not in choices:
        raise TrustrecError(f"{label}: {unknown(kind, part, choices)}")
    return choices[0] if part is None else part


def unreadable(label: str, error: Exception) -> TrustrecError:
    cause = first_line(error).rstrip(".")
    return TrustrecError(f"{label} is damaged or cut short ({cause}). Download or save it again.")


def _member(archive: Unpacked, names: list[str], request: Request) -> str:
    def is_clutter(path: PurePosixPath) -> bool:
        return path.name.startswith(".") or "__MACOSX" in path.parts or path.stem.lower() in ("readme", "license")

    names = [name for name in names if not is_clutter(PurePosixPath(name))]
    named = [name for name in names if PurePosixPath(name).name == archive.part]
    return named[0] if len(named) == 1 else choose_part(archive.label, "file", names, archive.part, request)


def _saved(stream: IO[bytes], file: Unpacked, limit: float) -> Unpacked:
    with stream, file.path.open("wb") as copy:
        while True:
            try:
                chunk = stream.read(HEAD_BYTES)
            except Exception as error:  # each decompressor has errors of its own
                raise unreadable(file.label, error) from None
            if not copy.write(chunk):
                return file
            _check_size(file, copy.tell(), limit)


def _check_size(file: Unpacked, size: int, limit: float) -> None:
    """Stops a small file from unpacking without end."""
    if size > limit:
        raise TrustrecError(
            f"{file.label} unpacks to more than {MOST_GROWTH} times its size, which is the limit. "
            "If it really is a table, unpack it first."
        )
