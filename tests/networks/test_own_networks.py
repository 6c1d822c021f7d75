"""A user's own network: it works wherever `trust` does, is never stale, and each mistake names the file."""

from pathlib import Path

import pytest
import reference
from manual import assert_as_shown, follow, section
from random_data import (
    assert_same,
    edge_frame,
    expected_predictions,
    keyed,
    loaded,
    predicted,
    query,
    random_edges,
    random_ratings,
    rating_frame,
    rows,
)

from trustrec import Trustrec, TrustrecError
from trustrec.networks import network, own

EDGES, RATINGS = random_edges("own"), random_ratings("own")
LIKE_TRUST = """
with recursive reached as (
    select source, source as target, 0 as hops from sources
    union all
    select * from (
        select distinct reached.source, edges.target, hops + 1
        from reached inner join edges on reached.target = edges.source
        where weight > 0 and hops < {{ horizon }}
    ) anti join recurring.reached using (source, target)
)
select hops, {{ decayed("hops") }} as weight, source, target from reached;  -- with the source itself
"""
STATED = "select source, target, weight, 1 as hops from edges"
BATCH = STATED + " inner join sources using (source)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds networks alone, and one of them is broken."""
    folder = tmp_path_factory.mktemp("mine") / "networks"
    folder.mkdir()
    (folder / "twin.sql").write_text(LIKE_TRUST)
    (folder / "stated.sql").write_text(STATED)
    (folder / "broken one.sql").write_bytes(b"\xff selec")
    return folder


@pytest.fixture(scope="module")
def project(folder):
    with loaded(RATINGS, EDGES, templates=folder.parent, threads=1) as project:
        yield project


def stored(project, name):
    text = "select source_id, target_id, hops, weight from propagated where network = $name"
    return keyed(query(project, text, name=name), 3)


def test_it_is_stored_in_batches_with_the_settings(project, monkeypatch):
    monkeypatch.setattr(network, "BATCH_ROWS", 1)
    project.propagate(3, "twin", decay="exponential", decay_rate=0.3)
    expected = reference.network(EDGES, "trust", 3, "exponential", 0.3)
    assert_same(stored(project, "twin"), {(*pair, hops): weight for pair, (hops, weight) in expected.items()})


def test_every_kind_of_method_gives_what_it_gives_on_trust(project):
    project.propagate(2, "trust")
    twins = {f"{base}@twin": f"{base}@trust" for base in ("trust_cf", "nearest_mean", "ensemble_cf")}
    twins["blend@stated"] = "blend@direct"  # it has terms for distrust, which it leaves out on `trust`
    found = predicted(project, project.predict([*twins, *twins.values()], split="holdout:0.3"))
    assert_same(found, {(method, *pair): found[twins.get(method, method), *pair] for method, *pair in found})
    for base in ("mixed", "trust_mean"):
        theirs, ours = (project.recommend(all=True, method=f"{base}@{name}", horizon=3) for name in ("trust", "twin"))
        assert len(ours) and list(ours.item_id) == list(theirs.item_id)
        assert list(ours.score) == pytest.approx(list(theirs.score))


def test_explain_and_the_one_query_need_nothing_stored(project):
    project.propagate(2, "trust")
    theirs, ours = (keyed(query(project, project.method_sql(f"trust_cf@{name}")), 3) for name in ("trust", "twin"))
    assert_same(ours, theirs)
    user, item, _ = next(key for key, value in sorted(ours.items()) if value)
    theirs, ours = (project.explain(user, item, method=f"trust_cf@{name}") for name in ("trust", "twin"))
    assert list(ours.contribution) == pytest.approx(list(theirs.contribution))


def test_it_sees_only_the_edges_that_a_time_split_knows(folder):
    ratings = {("a", "x"): 1, ("b", "x"): 2, ("c", "x"): 5}
    with loaded(edges={("a", "b"): 1}, templates=folder.parent) as project:
        project.load(
            rating_frame(ratings, {pair: "2003-01-01" if "a" in pair else "2001-01-01" for pair in ratings}),
            edge_frame({("a", "b"): 1, ("a", "c"): 1}).assign(time=["2001-01-01", "2003-01-01"]),
        )
        project.propagate(2, "stated")
        assert list(predicted(project, project.predict("trust_mean@stated", split="time:2002-01-01")).values()) == [2]


def test_a_control_alters_the_edges_that_it_sees(project):
    project.propagate(2, "stated")
    found = predicted(project, project.predict("reverse_cf@stated", control="trust-only"))
    expected = expected_predictions(["reverse_cf@direct"], RATINGS, {pair: w for pair, w in EDGES.items() if w > 0})
    assert_same({key[1:]: value for key, value in found.items()}, {key[1:]: value for key, value in expected.items()})


def test_a_changed_file_is_never_served_from_the_store(project, folder, caplog):
    def answers(name):
        method = f"trust_mean@{name}"
        lists = rows(project.recommend(all=True, method=method).round(6))
        one_query = sorted(rows(project.sql(project.method_sql(method)).round(6)))
        return lists, one_query, list(project.predict(method).mae.fillna(-1).round(6))

    caplog.set_level("INFO", "trustrec")
    (folder / "changing.sql").write_text(LIKE_TRUST)
    project.propagate(2, "changing,twin")
    before = answers("changing")
    assert "has changed" not in caplog.text
    (folder / "changing.sql").write_text(STATED)
    project.sql("from reach")
    assert "changing.sql has changed" in caplog.text
    assert answers("changing") == answers("direct") != before
    assert "the file of changing has changed" in caplog.text
    assert stored(project, "changing") == {(*pair, 1): weight for pair, weight in EDGES.items()}
    assert len(stored(project, "twin")) == len(reference.network(EDGES, "trust"))
    assert query(project, "select count(*) from networks where network = 'changing'") == [(1,)]


def test_a_user_who_states_no_edge_is_a_source_too_and_ids_can_be_named(project, folder):
    (folder / "fans.sql").write_text(
        "select target as source, source as target, 1.0000000001 as weight, 1 as hops "
        "from edges inner join users on source = user_key where user_id <> 'u1' "
        "union all select source, source, null, 0 from sources"
    )
    project.propagate(1, "fans")
    assert stored(project, "fans") == {(target, source, 1): 1 for source, target in EDGES if source != "u1"}


def test_a_limit_for_each_source_is_kept_as_written(project, folder):
    (folder / "capped.sql").write_text(
        f"select kept.* from sources, lateral ({STATED} where edges.source = sources.source limit 100) as kept"
    )
    project.propagate(1, "capped")
    assert stored(project, "capped") == {(*pair, 1): weight for pair, weight in EDGES.items()}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-- nothing", "empty"),
        ("select source,\nfrom from edges", "syntax error.*LINE 2"),
        (STATED + " where 1 < {{ horizn }}", "'horizn' is undefined. A tag may use horizon"),
        (STATED + "\n{% if %}", "line 2: in a Jinja tag"),
        ("{% set hints = ['quick'] %}" + STATED, "Unknown hint 'quick'"),
        (STATED.replace("weight", "wieght"), '"wieght" not found'),
        (STATED + " where $least < weight", "least"),
        ("from edges", "gives the columns source, target, weight. Give exactly"),
        ("select *, -weight as weight, 1 as hops from edges", "Give exactly"),
        (STATED.replace("weight", "'high' as weight"), "weight is a VARCHAR"),
        (STATED.replace("target", "target::varchar as target"), "target is a VARCHAR, and must be a user's key"),
        (STATED.replace("weight", "null::double as weight"), r"from u\d+ to u\d+ it gives the weight NULL"),
        (STATED.replace("weight", "'nan'::double as weight"), "the weight nan"),
        (STATED.replace("weight", "-1.5 as weight"), "the weight -1.5"),
        (STATED.replace("source", "null::integer as source"), "a NULL for a user"),
        (STATED.replace("target", "null::integer as target"), "a NULL for a user"),
        (STATED.replace("target", "target + 9000000000 as target"), "a target that is no user"),
        (STATED.replace("1 as", "0 as"), "gives 0 hops"),
        (STATED.replace("1 as", "1.5 as"), "gives 1.5 hops"),
        (STATED.replace("1 as", "3 as"), "3 hops, beyond the horizon of 2"),
        (f"{STATED} union all {STATED}", "gives 2 rows"),
        (STATED.replace("edges", "_store.edges"), "can read only edges, sources and users"),
        (STATED.replace("edges", "edges, ratings"), "reads ratings"),
        (STATED.replace("edges", "read_csv('edges.csv')"), "reads a file"),
        ("delete from edges", "Give one SELECT"),
        (f"{STATED}; drop table _store.edges", "Give one SELECT"),
        (f"with gone as (delete from _store.edges returning *) {STATED}", ""),
        (STATED.replace("weight", "random() as weight"), "by chance"),
        (STATED.replace("weight", "weight / (select count(*) from sources) as weight"), "other sources in its batch"),
        (f"{BATCH} order by weight desc, source, target LIMIT 1000", "other sources in its batch"),
        (BATCH.replace("weight", "weight / max(abs(weight)) over () as weight"), "other sources in its batch"),
        (LIKE_TRUST.replace('{{ decayed("hops") }}', "1.0"), "weight is a DECIMAL.*1::double"),
        (
            f"with recursive walks as ({STATED} union all select walks.source, edges.target, edges.weight, hops + 1 "
            "from walks inner join edges on walks.target = edges.source) from walks",
            "does not end",
        ),
    ],
)
def test_a_mistake_names_the_file_and_changes_nothing(project, folder, monkeypatch, text, cause):
    monkeypatch.setattr(own, "TRIAL_MEMORY", "30MB")
    (folder / "faulty.sql").write_text(text)
    before = query(project, "from reach order by all")
    with pytest.raises(TrustrecError, match=rf"(?s)The network .*faulty\.sql has a mistake: .*{cause}"):
        project.propagate(2, "trust,faulty")
    assert query(project, "from reach order by all") == before


def test_a_recursion_that_neither_ends_nor_grows_is_stopped(project, folder, monkeypatch):
    monkeypatch.setattr(own, "TRIAL_SECONDS", 0.5)
    (folder / "spinning.sql").write_text(
        f"with recursive turns as (select 1 as turn union all from turns) "
        f"{STATED} where 1 = (select max(turn) from turns)"
    )
    with pytest.raises(TrustrecError, match=r"spinning\.sql has a mistake: it does not end"):
        project.recommend("u0", method="mixed@spinning")


@pytest.mark.parametrize(
    ("files", "name", "message"),
    [
        (["Signed"], "signed", r"Signed\.sql has a built-in name"),
        (["Mine", "mine"], "mine", r"Mine\.sql has the name of .*mine\.sql"),
        (["earned"], "earned", r"earned\.sql has a built-in name"),
        (["my-own"], "my-own", r"Rename .*my-own\.sql"),
        (["mine"], "mien", "Did you mean 'mine'"),
    ],
)
def test_a_bad_name_blocks_that_network_alone(project, monkeypatch, tmp_path, files, name, message):
    (tmp_path / "networks").mkdir()
    for file in files:
        (tmp_path / "networks" / f"{file}.sql").write_text(STATED)
    if len(list((tmp_path / "networks").iterdir())) < len(files):
        pytest.skip("the file system does not tell names apart by case")
    monkeypatch.setattr(project, "_templates", tmp_path)
    with pytest.raises(TrustrecError, match=message):
        project.propagate(2, name)
    assert len(project.propagate(2, "trust"))


def test_the_example_in_the_docs_as_it_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRUSTREC_DB", raising=False)
    steps = follow(section("extending", "A network"))
    assert len(steps) == 4
    assert_as_shown(steps)

    Path("ratings.csv").write_text("user,item,rating\nann,film,4\ncy,film,5\ndee,film,1\n")
    with Trustrec(templates="mine") as project:
        project.load("ratings.csv", scale="1:5")
        project.predict("trust_mean@balance,trust_mean@signed")
        found = query(project, "select method, prediction from predictions where user_id = 'ann' order by 1")
    assert found == [("trust_mean@balance", 5), ("trust_mean@signed", None)]
