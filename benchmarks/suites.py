"""What is timed. Each suite yields lines of (work, trustrec's timing, and what it is held against)."""

import csv
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from .bench import RANKERS, SIX_COLUMNS, Bench, Timing, median, remarked, total

FULL = "1"
BELIEFS = ("probable", "appleseed", "guha")
# Random ratings, so mostly of busy users and popular items.
SOME_PAIRS = "select user_id as user, item_id as item from ratings order by hash(user_id, item_id) limit 12"
EXPECTED_REACH = Path(__file__).parents[1] / "tests" / "expected" / "propagation.csv"


@dataclass(frozen=True)
class Line:
    work: str
    ours: Timing
    peers: dict[str, Timing] = field(default_factory=dict)
    yardsticks: dict[str, Timing] = field(default_factory=dict)


def propagation(bench: Bench) -> Iterator[Line]:
    shares = {2: {"graphblas": 1, "igraph": 1, "networkx": 0.1}, 4: {"graphblas": 0.5, "igraph": 1, "networkx": 0.01}}
    for horizon, sampled in shares.items():
        options = ("--graph", bench.graph, "--horizon", horizon)
        peers = {name: bench.peer(name, *options, share=share) for name, share in sampled.items()}
        for network in ("trust", "signed"):
            ours, _ = _propagated(bench, network, horizon)
            against = peers if network == "trust" else {"graphblas on trust": peers["graphblas"]}
            yield Line(f"`{network}`, horizon {horizon}", ours, against)


def networks(bench: Bench) -> Iterator[Line]:
    def propagated(edges: Path, *calls: dict[str, str]) -> Timing:
        return median([bench.call(bench.loaded(trust=edges), "propagate", *calls) for _ in range(3)])

    yield Line("the default `propagate`, signed Epinions", propagated(bench.graph))
    _, edges = bench.files("epinions")
    trust = {"`trust`": propagated(edges, {"networks": "trust"})}
    for network in ("tidaltrust", "moletrust", *BELIEFS):
        yield Line(f"`{network}`, Epinions, horizon 2", propagated(edges, {"networks": network}), yardsticks=trust)
    database = bench.loaded(trust=bench.graph)
    (edge,) = bench.query(
        database, "from edges order by count(*) over (partition by source_id) desc, target_id limit 1"
    )
    for network in BELIEFS:
        call = {"user": edge["source_id"], "target": edge["target_id"], "network": network}
        yield Line(f"`{network}`, the busiest source of signed Epinions", bench.call(database, "explain", *[call] * 3))


def reach(bench: Bench) -> Iterator[Line]:
    """Checks the expected figures at the horizons that are too slow for the tests."""
    for row in csv.DictReader(EXPECTED_REACH.read_text().splitlines()):
        if int(row["horizon"]) > 2:
            work = f"`{row['network']}`, horizon {row['horizon']}, `{row['conflicts']}`"
            ours, counts = _propagated(bench, row["network"], int(row["horizon"]), row["conflicts"])
            if counts != {sign: int(row[sign]) for sign in counts}:
                raise SystemExit(f"{work} gave {counts}, but {EXPECTED_REACH.name} has {row}.")
            yield Line(work, remarked(ours, "as expected"))


def cf(bench: Bench) -> Iterator[Line]:
    shares = {"epinions": {"cornac": 1, "lenskit": 1, "surprise": 1.0}, FULL: {"lenskit": 0.01}}
    for name, sampled in shares.items():
        database, split = bench.database(name), bench.folder / f"split-{name}"
        shutil.rmtree(split, ignore_errors=True)
        bench.command("export", "--split", "holdout:0.2", "--type", "parquet", "--output", split, "--db", database)
        ours = bench.call(database, "predict", {"methods": "cf", "split": "holdout:0.2"})
        sides = ("--train", split / "train_0.parquet", "--test", split / "test_0.parquet")
        peers = {peer: bench.peer(peer, *sides, share=share) for peer, share in sampled.items()}
        yield Line(f"`cf`, 80/20, {'full size' if name == FULL else 'Epinions'}", ours, peers)


def leave_one_out(bench: Bench) -> Iterator[Line]:
    join = {"bare join": bench.bare("join", bench.files(FULL)[0])}
    for work, methods in (("Nalluri's six columns", SIX_COLUMNS), ("default line-up", None)):
        ours = _leave_one_out(bench, FULL, methods)
        yield Line(f"leave-one-out, full size, {work}", ours, yardsticks=join)


def load(bench: Bench) -> Iterator[Line]:
    ratings, _ = bench.files(FULL)
    ours = median([bench.call(bench.empty(), "load", {"ratings": ratings}) for _ in range(3)])
    yield Line("load, full size", ours, yardsticks={"bare copy": bench.bare("copy", ratings)})


def small(bench: Bench) -> Iterator[Line]:
    ratings, trust = bench.files("filmtrust")

    def three_commands() -> Timing:
        db = ("--db", bench.empty())
        loading = bench.command("load", "--ratings", ratings, "--trust", trust, *db)
        return total(loading, bench.command("propagate", *db), bench.command("predict", *db))

    yield Line("FilmTrust: load, propagate and predict as commands", median([three_commands() for _ in range(5)]))
    for command in (["--help"], ["sql", "select 1", "--db", str(bench.database("filmtrust"))]):
        yield Line(f"`{' '.join(command[:2])}`", median([bench.command(*command) for _ in range(5)]))


def memory(bench: Bench) -> Iterator[Line]:
    ratings, trust = bench.files(FULL)
    database = bench.empty()
    for stage, arguments in (("load", {"ratings": ratings, "trust": trust}), ("predict", {})):
        yield Line(f"{stage}, full size, `--memory 2GB`", bench.call(database, stage, arguments, memory="2GB"))
    yield Line("propagate, horizon 4, `--memory 2GB`", bench.call(database, "propagate", {"horizon": 4}, memory="2GB"))


def scaling(bench: Bench) -> Iterator[Line]:
    for share in ("0.1", "0.3"):
        ours = _leave_one_out(bench, share)
        yield Line(f"leave-one-out, {float(share):.0%} of full size, default line-up", ours)
    ours = _leave_one_out(bench, "0.1", threads=1)
    yield Line("the same at 10%, `--threads 1`", ours)


def shapes(bench: Bench) -> Iterator[Line]:
    ratings = bench.shape("hit", users=20_000)
    database = bench.loaded(ratings=ratings, trust=bench.shape("celebrity", users=20_000))
    bench.command("propagate", "--db", database)
    for methods in ("item_mean", "trust_cf@direct", "trust_cf@trust", "cf"):
        ours = bench.call(database, "predict", {"methods": methods})
        yield Line(f"20,000 users who rate one item, and trust one who trusts them all: `{methods}`", ours)
    for length, horizon in ((20_000, 50), (500, 10_000)):
        database = bench.loaded(ratings=ratings, trust=bench.shape("chain", users=length))
        yield Line(
            f"a chain of {length:,}: propagate, horizon {horizon:,}",
            bench.call(database, "propagate", {"horizon": horizon}),
        )
        yield Line("on it, `trust_cf@trust`", bench.call(database, "predict", {"methods": "trust_cf@trust"}))


def celebrity(bench: Bench) -> Iterator[Line]:
    for users in (20_000, 200_000):
        ours = bench.call(bench.loaded(trust=bench.shape("celebrity", users=users)), "propagate")
        yield Line(f"{users:,} users who trust one who trusts them all: propagate", ours)


def blockbuster(bench: Bench) -> Iterator[Line]:
    def every_list(method: str, users: int, extra: str) -> Timing:
        # Without circles there would be no taste to learn, and `learned` would give way to `mixed`.
        ratings = bench.shape("ratings", users=users, circle=500, each=10, extra=extra)
        database = bench.loaded(ratings=ratings, trust=bench.shape("sparse", users=users))
        call = {"all": True, "method": method, "output": bench.folder / "lists.parquet"}
        return bench.call(database, "recommend", call)

    for method, users in product(RANKERS, (10_000, 100_000)):
        plain = every_list(method, users, "plain")
        yield Line(f"`recommend --all`, `{method}`, {users:,} users with ten ratings and two edges each", plain)
        for extra, work in (("blockbuster", "an item that all of them rated"), ("bot", "a bot that rated everything")):
            yield Line(f"the same, with {work}", every_list(method, users, extra), yardsticks={"without it": plain})


def sparse(bench: Bench) -> Iterator[Line]:
    for users in (200_000, 2_000_000):
        ratings = bench.shape("ratings", users=users, circle=users, each=2, extra="plain")
        ours = bench.call(bench.loaded(ratings=ratings, trust=bench.shape("sparse", users=users)), "predict")
        yield Line(f"`predict`, {users:,} users with two ratings and two edges each", ours)


def serving(bench: Bench) -> Iterator[Line]:
    database = bench.database(FULL)
    bench.command("propagate", "--horizon", 4, "--db", database)
    pairs = bench.query(database, SOME_PAIRS)
    for name, calls in (("recommend", [{"user": pair["user"]} for pair in pairs]), ("explain", pairs)):
        yield from _served(bench, database, name, calls, f"`{name}`, full size, horizon 4")
    for method in RANKERS:
        options = ("--method", method, "--output", bench.folder / "lists.parquet", "--db", bench.database("epinions"))
        yield Line(f"`recommend --all`, `{method}`, Epinions", bench.command("recommend", "--all", *options))


def lists(bench: Bench) -> Iterator[Line]:
    """The sets with a published split, each at the length of list that is published."""
    for name, top in (("lastfm", 10), ("douban-book", 20), ("epinions-likes", 20)):
        train, test, friends = (bench.data / name / f"{part}.csv.gz" for part in ("train", "test", "friends"))
        if not train.exists():
            yield Line(name, Timing(None, remark=f"skipped, since {train} is missing"))
            continue
        database = bench.loaded(events=train, trust=friends)
        everybody = {"all": True, "n": top, "output": bench.folder / "lists.parquet"}
        ours = total(bench.call(database, "fit"), bench.call(database, "recommend", everybody))
        als = bench.peer("implicit_als", "--train", train, "--test", test, "--top", top)
        bench.command("predict", "--methods", "learned@direct", "--top", top, "--test", test, "--db", database)
        (found,) = bench.query(database, "from list_results where segment = 'all'")
        ours = remarked(ours, f"NDCG {found['ndcg']:.4f}")
        yield Line(f"`fit` and `recommend --all -n {top}`, {name}", ours, yardsticks={"implicit's ALS": als})

        pairs = bench.query(database, SOME_PAIRS)
        for command, subject in (("recommend", "user"), ("similar", "item")):
            calls = [{subject: pair[subject]} for pair in pairs]
            yield from _served(bench, database, command, calls, f"`{command} {subject.upper()}`, {name}, fit stored")
        yield Line(f"`similar --all`, {name}", bench.call(database, "similar", everybody))


def fakes(bench: Bench) -> Iterator[Line]:
    """How far planted rings of fake accounts get. Where they are blocked, 3% of the users block each fake."""
    if not (ciao := bench.data / "ciao" / "ciao.zip").exists():
        yield Line("planted rings", Timing(None, remark=f"skipped, since {ciao} is missing"))
        return
    for ring in bench.module("benchmarks.fakes", ciao)[1].splitlines():
        outcome = bench.module("benchmarks.fakes", ciao, ring)[1]
        yield Line(f"Ciao with {ring}", Timing(None, remark="<br>".join(outcome.splitlines())))


def signs(bench: Bench) -> Iterator[Line]:
    for title, edges in (("Bitcoin OTC", bench.bitcoin), ("signed Epinions", bench.graph)):
        database = bench.loaded(trust=edges)
        ours = bench.call(database, "signs")
        (found,) = bench.query(database, "from sign_results where method = 'fitted'")
        yield Line(f"`signs`, {title}", remarked(ours, "AUC {auc:.3f}, macro-F1 {macro_f1:.3f}".format_map(found)))
        every_edge = {"pairs": edges, "output": bench.folder / "probabilities.parquet"}
        yield Line(f"`signs --pairs` for every edge, {title}", bench.call(database, "signs", every_edge))


def people(bench: Bench) -> Iterator[Line]:
    for title, edges in (("Bitcoin OTC", bench.bitcoin), ("signed Epinions", bench.graph)):
        database = bench.loaded(trust=edges)
        ours = bench.call(database, "people", {"split": "holdout:0.2"})
        recalls = ", ".join(map("{method} {recall:.3f}".format_map, bench.query(database, "from list_results")))
        yield Line(f"`people --split holdout:0.2`, {title}", remarked(ours, f"recall at 20: {recalls}"))
        yield Line(f"`fit --methods people`, {title}", bench.call(database, "fit", {"methods": "people"}))
        everybody = {"all": True, "output": bench.folder / "people.parquet"}
        yield Line(f"`people --all` after the fit, {title}", bench.call(database, "people", everybody))


def commands(bench: Bench) -> Iterator[Line]:
    for name, title in (("filmtrust", "FilmTrust"), (FULL, "full size")):
        db = ("--db", bench.database(name))
        bench.command("predict", "--methods", "item_mean,trust_cf@direct,trust_cf@trust", *db)
        for work, *arguments in (
            ("`status`", "status"),
            ("`compare`", "compare", "trust_cf@trust", "item_mean"),
            ("`report`", "report", "--output", bench.folder / "report.html"),
            ("`export ratings` to Parquet", "export", "ratings", "--output", bench.folder / "ratings.parquet"),
            ("`propagated` of one source", "sql", "select count(*) from propagated where source_id = '188'"),
            ("`predictions` of one user", "sql", "select avg(prediction) from predictions where user_id = '188'"),
        ):
            yield Line(f"{work}, {title}", bench.command(*arguments, *db))


def studies(bench: Bench) -> Iterator[Line]:
    """The default study of each public set, with its overall verdicts."""
    data, rated = bench.data, ("ratings", "trust")
    sets = {name: dict(zip(rated, bench.files(name), strict=True)) for name in ("filmtrust", "epinions")}
    sets["epinions-signed"] = {"ratings": data / "epinions-signed" / "ratings.csv.gz", "trust": bench.graph}
    for name in ("lastfm", "douban-book", "epinions-likes"):
        sets[name] = {"events": data / name / "train.csv.gz", "trust": data / name / "friends.csv.gz"}
    for name, files in sets.items():
        if missing := [file for file in files.values() if not file.exists()]:
            yield Line(name, Timing(None, remark=f"skipped, since {missing[0]} is missing"))
            continue
        database = bench.loaded(**files)
        ours = bench.command("study", "--output", bench.folder / "report.html", "--db", database)
        found = bench.query(database, "from verdicts where segment = 'all'")
        told = map("{task}, {question}: {verdict}, {gain:.2%} ({low:.2%} to {high:.2%})".format_map, found)
        yield Line(f"`study`, {name}", remarked(ours, "<br>".join(told)))


def verdicts(bench: Bench) -> Iterator[Line]:
    """Counts the seeds on which `study` gives each verdict, on generated data whose truth is known."""
    for world in ("nothing", "degrees", "planted", "rivals", "foes"):
        timing, counts = bench.module("benchmarks.simulation", world)
        yield Line(f"twenty studies of the world `{world}`", remarked(timing, "<br>".join(counts.splitlines())))


def _served(bench: Bench, database: Path, name: str, calls: list[dict[str, str]], work: str) -> Iterator[Line]:
    commands = [bench.command(name, *call.values(), "--db", database) for call in calls[:5]]
    yield Line(f"{work}: command", median(commands))
    yield Line(f"{work}: open API object", bench.call(database, name, *calls))


def _propagated(bench: Bench, network: str, horizon: int, conflicts: str = "any") -> tuple[Timing, dict[str, int]]:
    database = bench.loaded(trust=bench.graph)
    timing = bench.call(database, "propagate", {"horizon": horizon, "networks": network, "conflicts": conflicts})
    rows = [row for row in bench.query(database, "from reach") if row["network"] == network]
    counts = {sign: sum(row[sign] for row in rows) for sign in ("trusted", "distrusted")}
    return remarked(timing, ", ".join(f"{count:,} {sign}" for sign, count in counts.items() if count)), counts


def _leave_one_out(bench: Bench, name: str, methods: str | None = None, **opening: int) -> Timing:
    database = bench.database(name)
    (found,) = bench.query(database, "select sum(ratings * (ratings - 1))::bigint as pairs from items")
    timing = bench.call(database, "predict", {"methods": methods}, **opening)
    return remarked(timing, f"{found['pairs'] / 1e6:.0f} million pairs")


SUITES: dict[str, Callable[[Bench], Iterator[Line]]] = {
    suite.__name__: suite
    for suite in (
        propagation,
        networks,
        reach,
        cf,
        leave_one_out,
        load,
        small,
        memory,
        scaling,
        shapes,
        celebrity,
        blockbuster,
        sparse,
        serving,
        lists,
        fakes,
        signs,
        people,
        commands,
        studies,
        verdicts,
    )
}
