"""Downloads the public data sets, checks them, and lays them out as $TRUSTREC_DATA expects."""

import gzip
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

lazy import pooch
lazy from requests import RequestException

from ..core import TrustrecError, note, option, unknown, user_path
from ..core.drafts import drafts_in
from ..db import stage
from ..db.storage import scratch_engine
from .loading import SHAPES
from .reading import read

TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class PublicFile:
    name: str  # in the set's folder
    holds: str  # ratings, events, trust, or test for the hidden events of a published split
    rows: int
    url: str
    member: str | None = None  # of the zip at that address
    sha256: str | None = None


@dataclass(frozen=True)
class PublicSet:
    citation: str
    files: tuple[PublicFile, ...]


_FILMTRUST = "https://guoguibing.github.io/librec/datasets/filmtrust.zip"
_FILMTRUST_SHA256 = "de4a55cb4ae26f663d88e9ad1ba1fae2d0d6d7a7499e37dc5245bab470c2d13c"
_CORNAC = "https://static.preferred.ai/cornac/datasets/epinions"
_SNAP = "https://snap.stanford.edu/data"
_SOCIALLGN = (
    "https://raw.githubusercontent.com/leo0481/SocialLGN/f844a417a9ae0402ee4593ff4d21fba2f5b17cb9"
    "/data/preprocessed/lastfm"
)

SETS = {
    "filmtrust": PublicSet(
        "Guo, Zhang and Yorke-Smith, IJCAI 2013",
        (
            PublicFile("ratings.txt", "ratings", 35_497, _FILMTRUST, "ratings.txt", _FILMTRUST_SHA256),
            PublicFile("trust.txt", "trust", 1_853, _FILMTRUST, "trust.txt", _FILMTRUST_SHA256),
        ),
    ),
    "epinions": PublicSet(
        "Massa and Avesani, RecSys 2007",
        (
            PublicFile("ratings_data.txt.bz2", "ratings", 664_824, f"{_CORNAC}/ratings_data.zip", "ratings_data.txt"),
            PublicFile("trust_data.txt.bz2", "trust", 487_183, f"{_CORNAC}/trust_data.zip", "trust_data.txt"),
        ),
    ),
    "epinions-signed": PublicSet(
        "Massa and Avesani; Leskovec, Huttenlocher and Kleinberg, CHI 2010",
        (PublicFile("soc-sign-epinions.txt.gz", "trust", 841_372, f"{_SNAP}/soc-sign-epinions.txt.gz"),),
    ),
    "bitcoin-otc": PublicSet(
        "Kumar and others, ICDM 2016",
        (PublicFile("soc-sign-bitcoinotc.csv.gz", "trust", 35_592, f"{_SNAP}/soc-sign-bitcoinotc.csv.gz"),),
    ),
    "lastfm": PublicSet(
        "Cantador, Brusilovsky and Kuflik, HetRec 2011, with data from Last.fm; and for the split, Liao and others, "
        "Information Sciences 2022",
        (
            PublicFile("train.csv.gz", "events", 74_267, f"{_SOCIALLGN}/train_set.txt"),
            PublicFile("test.csv.gz", "test", 18_567, f"{_SOCIALLGN}/test_set.txt"),
            PublicFile("friends.csv.gz", "trust", 25_434, f"{_SOCIALLGN}/trust.txt"),
        ),
    ),
}


def fetch(name: str, folder: str | Path = "data", mirror: str | None = None) -> dict[str, Path]:
    """Returns each file's path by what it holds. The files reach `folder/name` only once all are checked."""
    if name not in SETS:
        raise unknown("data set", name, SETS)
    public, home = SETS[name], user_path(folder) / name
    for file in public.files:
        if (home / file.name).exists():
            _check(home / file.name, file, str(home / file.name), "Remove it, and fetch again.")
    try:
        home.parent.mkdir(parents=True, exist_ok=True)
        with drafts_in(home.parent) as work:
            missing = [file for file in public.files if not (home / file.name).exists()]
            ready = {file.name: _download(file, work, mirror) for file in missing}
            home.mkdir(exist_ok=True)
            for file_name, path in ready.items():
                path.replace(home / file_name)
    except OSError as error:
        raise TrustrecError(
            f"Could not write to {home}: {error.strerror}. Choose another {option('folder')}."
        ) from None
    return {file.holds: home / file.name for file in public.files}


def _download(file: PublicFile, work: Path, mirror: str | None) -> Path:
    download = file.url.rsplit("/", 1)[1]
    url = f"{mirror.rstrip('/')}/{download}" if mirror else file.url
    fix = f"Try again later, or name another address that has the file with {option('mirror')}."
    note(f"Getting {file.name} from {url}")
    pooch.get_logger().setLevel("WARNING")
    try:
        found = pooch.retrieve(
            url,
            file.sha256,
            download,
            work,
            processor=pooch.Unzip() if file.member else None,
            downloader=pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS),
        )
    except RequestException as error:
        cause = f"status {error.response.status_code}" if error.response is not None else type(error).__name__
        raise TrustrecError(f"Could not download {url} ({cause}). {fix}") from None
    except ValueError, zipfile.BadZipFile:
        raise TrustrecError(f"{url} is not the published file: it fails its checksum or is damaged. {fix}") from None

    paths = [Path(path) for path in found if Path(path).name == file.member] if file.member else [Path(found)]
    if not paths:
        raise TrustrecError(f"{url} does not hold {file.member}. {fix}")
    _check(paths[0], file, url, fix)
    if file.name.endswith(".gz") and not download.endswith(".gz"):
        (work / file.name).write_bytes(gzip.compress(paths[0].read_bytes(), mtime=0))
        return work / file.name
    if not file.name.endswith(".bz2"):
        return paths[0]
    # The form in which this set was first published.
    with tarfile.open(work / file.name, "w:bz2") as archive:
        archive.add(paths[0], file.member)
    return work / file.name


def _check(path: Path, file: PublicFile, label: str, fix: str) -> None:
    with scratch_engine() as engine, stage(engine) as scope:
        try:
            rows = read(scope, path, SHAPES["events" if file.holds == "test" else file.holds]).rows
        except TrustrecError:
            raise TrustrecError(
                f"{label} is not the published file: it cannot be read as {file.holds}. {fix}"
            ) from None
    if rows != file.rows:
        raise TrustrecError(f"{label} has {rows:,} rows, and the published file has {file.rows:,}. {fix}")
