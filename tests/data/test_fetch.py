"""`fetch`, against a server on loopback that holds invented files."""

import gzip
import hashlib
import json
import shlex
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from click.testing import CliRunner
from loading import read, refusal

from trustrec.cli import app
from trustrec.data.fetch import SETS, fetch

CONTENT = {"ratings": "1 10 4\n2 10 5\n", "trust": " 1 2 1\n 2 1 1\n"}
LASTFM = {"events": "user,item\n1,10\n2,11\n", "test": "user,item\n1,11\n2,10\n", "trust": "user,friend\n1,2\n2,1\n"}


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The folder and its address. Each set has its published names, two rows a file, and no other address."""
    folder = tmp_path / "served"
    folder.mkdir()
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, public in SETS.items():
        downloads = [folder / file.url.rsplit("/", 1)[1] for file in public.files]
        for file, download in zip(public.files, downloads, strict=True):
            if file.member:
                with zipfile.ZipFile(download, "a") as archive:
                    archive.writestr(file.member, CONTENT[file.holds])
            elif name == "lastfm":
                download.write_text(LASTFM[file.holds])
            else:
                download.write_bytes(gzip.compress(CONTENT[file.holds].encode()))
        files = tuple(
            replace(
                file,
                rows=2,
                url=f"{address}/{download.name}",
                sha256=file.sha256 and hashlib.sha256(download.read_bytes()).hexdigest(),
            )
            for file, download in zip(public.files, downloads, strict=True)
        )
        monkeypatch.setitem(SETS, name, replace(public, files=files))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield folder, address
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("filmtrust", ["ratings.txt", "trust.txt"]),
        ("epinions", ["ratings_data.txt.bz2", "trust_data.txt.bz2"]),
        ("epinions-signed", ["soc-sign-epinions.txt.gz"]),
        ("bitcoin-otc", ["soc-sign-bitcoinotc.csv.gz"]),
    ],
)
def test_sets_are_laid_out_with_their_citation(served, tmp_path, name, files):
    data = tmp_path / "data"
    result = CliRunner().invoke(app, ["fetch", name], env={"TRUSTREC_DATA": str(data)})
    assert SETS[name].citation in result.stdout and "trustrec load --" in result.stdout
    assert sorted(data.rglob("*")) == [data / name, *(data / name / file for file in files)]
    assert read(data / name / files[-1]) == [("1", "2", 1), ("2", "1", 1)]


def test_the_lastfm_split_is_scored_by_the_printed_commands(served, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRUSTREC_DB", raising=False)
    printed = CliRunner().invoke(app, ["fetch", "lastfm", "--folder", "data", "--mirror", served[1]]).stdout
    assert gzip.decompress((tmp_path / "data/lastfm/test.csv.gz").read_bytes()).decode() == LASTFM["test"]
    load, predict = (shlex.split(line.partition("with: trustrec")[2]) for line in printed.splitlines()[1:])
    assert CliRunner().invoke(app, load).exit_code == 0
    scored = CliRunner().invoke(app, [*predict, "--methods", "popular@direct", "--format", "json"])
    assert json.loads(scored.stdout)[0]["ndcg"] == 1


def test_files_that_are_there_are_checked_and_kept(served, tmp_path):
    ratings = fetch("filmtrust", tmp_path)["ratings"]
    (served[0] / "filmtrust.zip").unlink()
    assert fetch("filmtrust", tmp_path)["ratings"] == ratings
    ratings.write_text("1 2 3\n")
    assert "Remove it" in refusal(fetch, "filmtrust", tmp_path)
    assert ratings.read_text() == "1 2 3\n"


def test_a_failed_download_leaves_nothing(served, tmp_path):
    (folder, address), data = served, tmp_path / "data"
    (folder / "filmtrust.zip").write_bytes((folder / "ratings_data.zip").read_bytes())
    (folder / "trust_data.zip").write_text("<html>Sign in</html>")
    (folder / "soc-sign-epinions.txt.gz").write_bytes(gzip.compress(b"1 2 1\n"))
    assert "checksum" in refusal(fetch, "filmtrust", data)
    assert "damaged" in refusal(fetch, "epinions", data)
    assert "published file has 2" in refusal(fetch, "epinions-signed", data)
    assert "404" in refusal(fetch, "bitcoin-otc", data, f"{address}/elsewhere")
    assert "Did you mean 'filmtrust'" in refusal(fetch, "filmtrst", data)
    assert list(data.iterdir()) == []
