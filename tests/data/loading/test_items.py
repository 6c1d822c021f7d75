"""Titles and other facts about items."""

import pandas as pd
import pytest
from loading import refusal, written
from random_data import loaded, query, random_ratings, rows

RATINGS = random_ratings(0)
FILMS = pd.DataFrame(
    {
        "id": [f"i{n}" for n in range(13)] + ["unrated"],
        "Title": [f"=Film <b>{n}</b>" for n in range(14)],
        "Release Year": range(1990, 2004),
        "code": "007",
        "mean": 0.5,
        "in_stock": [True, False] * 7,
    }
)


@pytest.fixture
def project():
    with loaded(RATINGS, threads=1) as project:
        yield project


def test_titles_stand_beside_ids_and_change_nothing_else(project, tmp_path):
    before = project.recommend(all=True, n=20)
    project.load(items=FILMS)
    after, titles = project.recommend(all=True, n=20), dict(zip(FILMS.id, FILMS.Title, strict=True))
    assert list(after.columns[2:4]) == ["item_id", "title"] and rows(after.drop(columns="title")) == rows(before)
    assert rows(after[["title"]]) == [(titles.get(item),) for item in after.item_id] and "i13" in set(after.item_id)
    for _ in range(2):  # new lists may replace those that they exclude
        exclude = [path] if (path := tmp_path / "lists.csv").exists() else None
        project.recommend(all=True, n=1, output=path, exclude=exclude)
    assert ",'=Film <b>" in path.read_text()


def test_a_view_without_its_comment_still_takes_titles(project):
    project.sql("comment on view items is null", write=True)
    project.load(items=FILMS)
    assert query(project, "select title from items where item_id = 'i1'") == [("=Film <b>1</b>",)]


def test_filters_query_typed_columns(project):
    project.load(items=FILMS)
    facts = "select title, release_year, code, other_mean, in_stock from items where item_id = 'i1'"
    assert query(project, facts) == [("=Film <b>1</b>", 1991, "007", 0.5, False)]
    wanted = "select item_id from items where release_year < 1994 and in_stock"
    assert set(project.recommend(all=True, candidates=wanted).item_id) == {"i0", "i2"}
    assert query(project, "from duckdb_columns() where table_name = 'items' and comment is null") == []


def test_words_for_no_value_leave_a_column_its_type(project, tmp_path):
    project.load(items=written(tmp_path, "id,price,since,land\ni1,9.5E+00,NA,NA\ni2,NaN,2024-01-31,DE\n"))
    facts = "select price, year(since), land from items where item_id in ('i1', 'i2') order by item_id"
    assert query(project, facts) == [(9.5, None, "NA"), (None, 2024, "DE")]
    assert query(project, "select item_id from items where price > 9") == [("i1",)]


def test_facts_are_appended_by_column_replaced_whole_and_removed(project):
    columns, lists = list(project.sql("from items")), list(project.recommend("u1"))
    project.load(items=FILMS)
    project.load(items=pd.DataFrame({"item": ["i1", "i1"], "in_stock": [False, True], "price": 9.5}), append=True)
    facts = "select title, in_stock, price from items where item_id in ('i1', 'i3') order by item_id"
    assert query(project, facts) == [("=Film <b>1</b>", True, 9.5), ("=Film <b>3</b>", False, None)]
    project.load(items=pd.DataFrame({"item": ["i1"], "name": "Up"}))
    assert list(project.sql("from items")) == [*columns, "title"]
    project.load(items=pd.DataFrame({"item": ["i1"]}), remove=True)
    assert (list(project.sql("from items")), list(project.recommend("u1"))) == (columns, lists)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ('movieId,title,genres\n1,"Up, Up (2009)",Comedy|Drama\n2,Heat,Crime\n', None),
        ("1::Up, Up (2009)::Comedy|Drama\n2::Heat (1995)::Crime\n3::Big Fish (2003)::Drama\n", None),
        ("id\tartist_name\tname\n1\tAnn\tUp, Up (2009)\n2\tBo\tHeat\n", None),
        ("Jahr;Nr;Bezeichnung\n2009;1;Up, Up (2009)\n1995;2;Heat\n", "item=Nr,title=3"),
        ("Jahr;Nr;Bezeichnung\n2009;1;Up, Up (2009)\n1995;2;Heat\n", "Nr,Bezeichnung"),
    ],
)
def test_the_id_and_the_title_are_found(tmp_path, text, columns):
    with loaded({("a", "1"): 4}) as project:
        project.load(items=written(tmp_path, text), items_columns=columns)
        assert query(project, "select item_id, title from items") == [("1", "Up, Up (2009)")]


def test_ids_that_match_no_rated_item_are_refused(project):
    others = pd.DataFrame({"id": ["x"], "title": "X"})
    assert "ids probably do not match" in refusal(project.load, items=others)
    assert "title" not in project.sql("from items")
    project.load(items=others, allow_unrelated=True)
    project.load(pd.DataFrame({"user": ["a"], "item": "x", "rating": 3}), append=True)
    assert query(project, "select title from items where item_id = 'x'") == [("X",)]


def test_explanations_and_the_report_show_titles_as_text(project, tmp_path):
    before = project.explain("u2", "i1", method="item_mean")
    project.load(items=FILMS)
    after = project.explain("u2", "i1", method="item_mean")
    assert rows(after) == [(*row, "i1", "=Film <b>1</b>") for row in rows(before)]
    project.predict("item_mean")
    page = project.report(tmp_path / "report.html").read_text()
    assert "=Film &lt;b&gt;" in page and "=Film <b>" not in page
