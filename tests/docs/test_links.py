import re

import pytest
from manual import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(path):
    return re.sub(r"(?s)```.*?```", "", path.read_text(encoding="utf-8"))


def anchors(path):
    """As GitHub spells them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(path))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_lists_every_page():
    listed = re.findall(r"(?m)^\| \[.*?\]\((docs/.*?)\) \|", prose(PAGES[0]))
    assert sorted(listed) == sorted(f"docs/{path.name}" for path in PAGES[2:])


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_file_and_a_heading(path):
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(path)):
        target = path.parent / name if name else path
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{name}#{anchor}")
    assert broken == []


def test_the_page_for_developers_names_only_files_that_exist():
    names = re.findall(r"`([\w./]+(?:\.py|\.sql|\.html|/))`", prose(ROOT / "docs/developing.md"))
    files = [path for folder in ("pipeline", "sql", "tests", "migrations") for path in (ROOT / folder).rglob("*")]
    known = {f"{path}/" if path.is_dir() else str(path) for path in (*files, *ROOT.iterdir())}
    invented = ("NNNN", "NAME", "mutual.sql")
    missing = [name for name in names if not any(path.endswith(f"/{name}") for path in known)]
    assert [name for name in missing if not any(word in name for word in invented)] == []
