"""Opens the bytes of a file, through compression and archives."""

import io
import shutil
import tarfile
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from xopen import xopen

from ...core.errors import TrustrecError, unknown
from .request import Request

HEAD_BYTES = 2**20
# Real tables pack to about a twentieth at best.
MOST_GROWTH = 200
ALWAYS_UNPACKS = 2**28
MOST_LAYERS = 3
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


@dataclass(frozen=True)
class Unpacked:
    label: str
    head: bytes
    stream: IO[bytes]
    # What is left of the request's `part` for a sheet or a variable.
    part: str | None

    def save(self, path: Path) -> Path:
        with path.open("wb") as copy:
            shutil.copyfileobj(self.stream, copy)
        return path


def unpack(path: Path, part: str | None, request: Request, folder: Path, stack: ExitStack) -> Unpacked:
    label = str(path)
    stream: IO[bytes] = stack.enter_context(path.open("rb"))
    if not stream.seekable():
        path = Unpacked(label, b"", stream, part).save(folder / "piped")
        stream = stack.enter_context(path.open("rb"))
    limit = max(ALWAYS_UNPACKS, MOST_GROWTH * path.stat().st_size)

    for layer in range(MOST_LAYERS):
        plain = stack.enter_context(xopen(io.BufferedReader(_Limited(stream, label, limit)), "rb", threads=0))
        stream = io.BufferedReader(_Limited(cast(IO[bytes], plain), label, limit), HEAD_BYTES)
        file = Unpacked(label, stream.peek(HEAD_BYTES), stream, part)
        if file.head.startswith(b"PK\x03\x04"):
            saved = file.save(folder / f"archive{layer}")
            zipped = stack.enter_context(zipfile.ZipFile(saved))
            if WORKBOOK_PARTS & set(zipped.namelist()):
                _check_size(label, sum(member.file_size for member in zipped.infolist()), limit)
                return Unpacked(label, file.head, stack.enter_context(saved.open("rb")), part)
            name = _member(label, [m.filename for m in zipped.infolist() if not m.is_dir()], part, request)
            _check_size(label, zipped.getinfo(name).file_size, limit)
            try:
                stream = zipped.open(name)
            except RuntimeError as error:  # a password, or a rare kind of compression
                raise TrustrecError(f"{label} cannot be unpacked here ({error}). Unpack it first.") from None
        elif file.head[257:262] == b"ustar":
            tarred = stack.enter_context(tarfile.open(file.save(folder / f"archive{layer}"), "r:"))  # noqa: SIM115
            name = _member(label, [member.name for member in tarred if member.isfile()], part, request)
            stream = cast(IO[bytes], tarred.extractfile(name))
        else:
            return file
        label, part = f"{label} ({name})", None
    raise TrustrecError(f"{label} lies inside {MOST_LAYERS} archives. Unpack it first.")


def choose_part(label: str, kind: str, names: Iterable[str], part: str | None, request: Request) -> str:
    """The one file, sheet, variable or table of several that is meant."""
    choices = list(names)
    if not choices:
        raise TrustrecError(f"{label} holds no {kind}. Check that it is the right file.")
    if part is None and len(choices) > 1:
        fix = request.fix(f"Choose one with {request.own('from', 'NAME')}.", "Save the one you mean as its own file.")
        shown = ", ".join(map(repr, choices[:20])) + (", ..." if len(choices) > 20 else "")
        raise TrustrecError(f"{label} holds several {kind}s: {shown}. {fix}")
    if part is not None and part not in choices:
        raise TrustrecError(f"{label}: {unknown(kind, part, choices)}")
    return choices[0] if part is None else part


def unreadable(label: str, error: Exception) -> TrustrecError:
    cause = str(error).split("\n")[0].rstrip(".")
    return TrustrecError(f"{label} is damaged or cut short ({cause}). Download or save it again.")


def _member(label: str, names: list[str], part: str | None, request: Request) -> str:
    def is_clutter(path: PurePosixPath) -> bool:
        return path.name.startswith(".") or "__MACOSX" in path.parts or path.stem.lower() in ("readme", "license")

    names = [name for name in names if not is_clutter(PurePosixPath(name))]
    by_last_name = [name for name in names if PurePosixPath(name).name == part]
    return by_last_name[0] if len(by_last_name) == 1 else choose_part(label, "file", names, part, request)


def _check_size(label: str, size: int, limit: int) -> None:
    if size > limit:
        raise TrustrecError(
            f"{label} unpacks to more than {MOST_GROWTH} times its size, which is the limit. "
            "If it really is a table, unpack it first."
        )


class _Limited(io.RawIOBase):
    """Stops a small file from unpacking without end. It has no name, so that the content decides the format."""

    def __init__(self, stream: IO[bytes], label: str, limit: int) -> None:
        self._stream, self._label, self._limit, self._size = stream, label, limit, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(len(buffer))
        except (TrustrecError, MemoryError):
            raise
        except Exception as error:  # each decompressor has errors of its own
            raise unreadable(self._label, error) from None
        buffer[: len(data)] = data
        self._size += len(data)
        _check_size(self._label, self._size, self._limit)
        return len(data)
