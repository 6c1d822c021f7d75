"""The part of the Spark engine that needs no Java. tests/spark runs the rest on a cluster."""

import pytest

from trustrec import Trustrec, TrustrecError
from trustrec.db.spark import dialect, spreading
from trustrec.db.spark.schema import schema
from trustrec.db.templates import sql


def spread(text):
    """The text for Spark, and that of the steps before it."""
    steps = []
    tree = dialect.translated(dialect.parse(text), None)
    spreading.spread(
        tree,
        {"raters": "item_key", "direct_links": "user_key", "mine": None},
        4,
        lambda step: steps.append(step) or "kept",
    )
    return dialect.text_of(tree).lower(), [step.lower() for step in steps]


def test_the_schema_comes_from_the_migrations():
    assert schema().tables["_store.predictions"]["predictions"] == "ARRAY<DOUBLE>"
    assert schema().tables["_store.ratings"]["rated_at"] == "TIMESTAMP_NTZ"
    assert [row["ratings"] for row in schema().first_rows["_store.dataset"]] == [0]
    for view in schema().views.values():
        tree = dialect.parse(view.text)
        assert dialect.relations(tree).keys() <= schema().tables.keys() | schema().views.keys()
        assert dialect.text_of(dialect.translated(tree, None))


def test_a_cte_hides_a_relation_only_where_it_is_seen():
    text = "with users as (select * from Users), a as (select * from users, items) select * from a, _store.edges"
    found = dialect.relations(dialect.parse(text))
    assert {name: len(mentions) for name, mentions in found.items()} == {"users": 1, "items": 1, "_store.edges": 1}


def test_the_ctes_of_a_step_stay_inside_it():
    step = "(with a as (select 2 as n) select * from a)"
    text, _ = spread(f"with a as (select 1 as n) select * from a union all select * from {step} as step")
    assert step in text


def test_a_union_by_name_is_aligned():
    tree = dialect.parse("select a, b from t union all by name select c, a from t")
    aligned = dialect.translated(tree, lambda text: ["a", "b"] if "a, b" in text else ["c", "a"])
    assert [[column.this.sql() for column in side.selects] for side in (aligned.left, aligned.right)] == [
        ['"a"', '"b"', "NULL"],
        ['"a"', "NULL", '"c"'],
    ]


@pytest.mark.parametrize(
    "query",
    [
        sql("networks/masks/positions", edges="edges", sources="users"),
        sql("data/loading/new_keys", kind="user", mentions=[("given", "user_id")]),
        sql("data/reading/lines", files="files", width=1),
    ],
    ids=lambda query: query.name,
)
def test_dense_numbering_becomes_a_sort_across_partitions(query):
    text, (step,) = spread(query.text)
    assert " over " not in text and "order by" not in text
    assert "order by" in step


@pytest.mark.parametrize(
    ("join", "is_sliced"),
    [
        ("raters join mine on raters.item_key = mine.item_key and raters.rater_key <> mine.user_key", True),
        ("mine join direct_links using (user_key)", True),
        ("(select * from other) as mine join direct_links using (user_key)", True),
        ("other join (mine join direct_links on mine.user_key = direct_links.user_key) on true", True),
        ("raters join mine on raters.item_key = mine.item_key and raters.rater_key = mine.user_key", False),
        ("mine left join raters on raters.item_key = mine.item_key", False),
        ("raters join mine on raters.item_key = mine.item_key or raters.rater_key < 5", False),
    ],
)
def test_only_an_inner_join_on_a_crowded_key_alone_is_sliced(join, is_sliced):
    text, _ = spread(f"select mine.user_key from {join}")
    assert text.count("repartition") == 2 * is_sliced


@pytest.mark.parametrize(
    "text",
    ["drop table ratings", "select 1; select 2", "select * into copy from ratings", "set x = 1", "cache table ratings"],
)
def test_only_one_query_is_let_through(text):
    with pytest.raises(TrustrecError, match=r"read-only|Cannot read"):
        dialect.parse(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "sparc"}, "Did you mean 'spark'"),
        ({"engine": "spark"}, "--warehouse"),
        ({"warehouse": "w"}, "without --engine spark, so --warehouse does not apply"),
        ({"engine": "spark", "warehouse": "w", "db": "x.duckdb"}, "--db does not apply"),
        ({"engine": "spark", "warehouse": "w", "templates": "mine"}, "--templates does not apply"),
    ],
)
def test_options_of_the_other_engine_are_refused(flags, options, message):
    with pytest.raises(TrustrecError, match=message):
        Trustrec(**options)
