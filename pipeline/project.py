"""The public class. Each method checks its arguments and hands the work to a layer below.

Most layers are imported lazily, so that a command loads only what it needs.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

lazy import pandas as pd

from .core import File, Source, TrustrecError, call, note, option, refuse_options, unknown, user_path
from .core.settings import EvidenceSettings, Names, NetworkSettings, SegmentSettings, name_list, sort_settings
from .core.sweeps import single
from .data.exporting.destination import Destination
from .data.ids import current
from .data.parts import with_parts
from .data.splits import Split
from .db import Engine, Query, Scope, Table, duckdb_only, rows_of, sql, stage
from .db.database import Cluster, Database
from .db.queries import refuse_writes
from .networks.building import propagate
from .networks.controls import Control
from .networks.stored import forget_networks, note_changed_files
lazy from .data.demo import check_demo, load_generated
lazy from .data.exporting.export import export_rows, export_split
lazy from .data.forgetting import erase
lazy from .data.loading import LoadOptions, LoadSummary, load
lazy from .db.shell import run_shell
lazy from .evaluate.people import score_people
lazy from .evaluate.predict import Experiment
lazy from .evaluate.signs.pairs import predict_signs
lazy from .evaluate.signs.run import SignRun
lazy from .evaluate.stored import drop_runs
lazy from .explain.one_query import one_query
lazy from .explain.path import explain_path
lazy from .explain.prediction import explain_prediction
lazy from .methods.fits.serving import Cache, Serving
lazy from .methods.registry import Registry
lazy from .recommend.filters import Items
lazy from .recommend.fitting import fit_methods
lazy from .recommend.lists import recommend
lazy from .recommend.pairs import predict_pairs
lazy from .recommend.people import suggest_people
lazy from .recommend.similar import similar
lazy from .recommend.users import Ids
lazy from .report.comparison import compare
lazy from .report.page import report_path, write_report
lazy from .report.study import study

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


DEFAULT_DATABASE = "trustrec.duckdb"
ENGINES = ("duckdb", "spark")


class Project[Rows](ABC):
    """Every call, whatever form its rows come back in. Threads may share one: their calls run one after another."""

    def __init__(
        self,
        db: File | None = None,
        *,
        memory: str | None = None,
        threads: int | None = None,
        wait: float | None = None,
        on_copy: bool = False,
        templates: File | None = None,
        engine: str | None = None,
        master: str | None = None,
        warehouse: File | None = None,
        spark: "SparkSession | None" = None,  # noqa: UP037  (inspect.signature must work without PySpark)
    ) -> None:
        """`db` is a file or ":memory:"; by default $TRUSTREC_DB, else trustrec.duckdb.

        It opens on first use, keeps no other program from writing, and picks up what those write. A call that meets
        a lock waits for up to `wait` seconds, by default 60. With `on_copy`, a call that writes does so on a copy of
        the file, so that no reader waits for it. `templates` is a folder of your own predictors and networks.

        With `engine="spark"` the data lies in the folder `warehouse`, and the work is done at `master`. Or pass
        a session of your own as `spark`, which is left running.
        """
        engine = engine or ("duckdb" if spark is None else "spark")
        if engine not in ENGINES:
            raise unknown("engine", engine, ENGINES)
        if engine == "spark":
            of_files = {"db": db, "wait": wait, "on_copy": on_copy, "templates": templates}
            refuse_options("The engine is spark", memory=memory, threads=threads, **of_files)
            self._database: Database = Cluster(warehouse, master, spark)
        else:
            reason = f"The engine is duckdb without {option('engine', 'spark')}"
            refuse_options(reason, master=master, warehouse=warehouse, spark=spark)
            name = db or os.environ.get("TRUSTREC_DB") or DEFAULT_DATABASE
            self._database = Database(name, memory, threads, wait, on_copy)
        self._templates = None if templates is None else user_path(templates).absolute()

    @property
    def db(self) -> str:
        return self._database.path

    def close(self) -> None:
        """Closes the file, or stops a Spark that was started here. The next call opens it again."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(
        self,
        ratings: Source | None = None,
        trust: Source | None = None,
        distrust: Source | None = None,
        *,
        events: Source | None = None,
        items: Source | None = None,
        **options: Any,
    ) -> LoadSummary:
        """Loads files, DataFrames or database URLs. What is not given stays as it is.

        The options are those of `trustrec load`, such as `scale="1:5"`, `append=True` or `remove=True`.
        """
        (given,) = sort_settings(options, LoadOptions)
        sources = {"ratings": ratings, "events": events, "trust": trust, "distrust": distrust, "items": items}
        with self._database.writing("Loading", create=not given.get("remove")) as engine, stage(engine) as scope:
            summary = load(scope, sources, LoadOptions(**given))
            if summary.edges_changed and forget_networks(engine):
                again = f"{call('predict')} builds them again with the same settings"
                summary.notes.append(f"The edges changed, so the stored networks were removed. {again}.")
            return summary

    def propagate(self, horizon: int = 2, networks: Names = "trust,signed", **settings: Any) -> Rows:
        """Stores the networks in place of the earlier ones, and returns their reach.

        The settings are `decay`, `decay_rate`, `conflicts`, `mole_threshold` and `keep`.
        """
        (given,) = sort_settings({"horizon": horizon, **settings}, NetworkSettings)
        with self._database.writing("Propagating") as engine:
            with stage(engine) as scope:
                propagate(scope, name_list(networks), NetworkSettings(**given), self._templates)
            return self._table(engine.table(sql("networks/reach")))

    def predict(
        self,
        methods: Names | None = None,
        *,
        split: str | None = None,
        seed: int = 0,
        test: Source | None = None,
        undated_edges_known: bool = False,
        segment: str | Path | Iterable[str | Path] | None = None,
        sample_users: float | None = None,
        control: str | None = None,
        shuffle: int | None = None,
        validate: float | None = None,
        fallback: str | None = None,
        round: bool = False,
        imports: Mapping[str, Source] | None = None,
        predictions: bool = True,
        top: int | None = None,
        pairs: Source | None = None,
        output: File | None = None,
        table: str | None = None,
        raw: bool = False,
        **settings: Any,
    ) -> Rows:
        """Scores the methods on hidden ratings, stores the run, and returns its `results`.

        Lists of values, as in `horizon=[1, 2]` or `params={"shrink": [1, 5]}`, give a run for each combination.
        With `top`, or on events, it scores lists and returns their `list_results`. With `pairs` it stores nothing,
        and returns a prediction for each pair. The arguments and settings are those of `trustrec predict`.
        """
        scoring: dict[str, Any] = {"top": top, "validate": validate, "imports": imports or None}
        if pairs is not None:
            scoring |= {"split": split, "seed": seed or None, "test": test, "undated_edges_known": undated_edges_known}
            scoring |= {"segment": segment, "sample_users": sample_users, "control": control, "shuffle": shuffle}
            scoring |= {setting.name: settings.pop(setting.name, None) for setting in fields(SegmentSettings)}
            refuse_options(f"{option('pairs')} hides nothing and stores no run", predictions=not predictions, **scoring)
            to = Destination(output, table, raw)
            with self._serving(option("pairs"), settings) as serving:
                return self._table(predict_pairs(serving, pairs, methods, fallback, round, to))

        _refuse_destination(output, table, raw)
        asked = _experiment(split, seed, test, undated_edges_known, segment, sample_users, settings)
        scoring |= {"control": Control.parse(control, shuffle), "keep": predictions}
        asked = replace(asked, methods=methods, fallback=fallback, rounded=round, **scoring)
        cut = asked.split and asked.split.cut
        with self._database.writing("Predicting") as engine:
            for feature, given in {option("top"): top, option("imports"): imports, "A time split": cut}.items():
                if given:  # refused here, before Spark is started
                    duckdb_only(engine, feature)
            return self._table(asked.run(engine, self._methods))

    def signs(
        self,
        methods: Names | None = None,
        *,
        split: str | None = None,
        seed: int = 0,
        test: Source | None = None,
        undated_edges_known: bool = False,
        reverse: bool = True,
        pairs: Source | None = None,
        output: File | None = None,
        table: str | None = None,
        raw: bool = False,
        **settings: Any,
    ) -> Rows:
        """Scores the methods on the signs of hidden edges, stores the run, and returns its `sign_results`.

        With `pairs` it stores nothing, and returns each pair's probability of trust. Without `reverse`, the edge
        from the target back to the source is left out. The settings are those of `propagate`.
        """
        (given,) = sort_settings(settings, NetworkSettings)
        if pairs is not None:
            scoring = {"methods": methods, "split": split, "seed": seed or None, "test": test, **given}
            reason = f"{option('pairs')} uses the fitted model on all the edges"
            refuse_options(reason, **scoring, undated_edges_known=undated_edges_known)
            with self._stage("signs") as scope:
                return self._table(predict_signs(scope, pairs, reverse, Destination(output, table, raw)))
        _refuse_destination(output, table, raw)
        parsed = Split.parse(split or ("holdout" if test is None else None), seed, test, undated_edges_known)
        with self._stage("signs", writing="Predicting signs") as scope:
            return self._table(SignRun(parsed, given, reverse).score(scope, methods, self._templates))

    def fit(self, methods: Names | None = None, **settings: Any) -> Rows:
        """Fits the methods to all the data, stores them for serving, and returns the relation `fits`."""
        with self._stage("fit", writing="Fitting") as scope:
            fit_methods(scope, self._methods, name_list(methods), single(settings, "fit")[0])
            return self._table(scope.engine.table(rows_of("fits")))

    def recommend(
        self,
        user: Ids | None = None,
        n: int = 10,
        *,
        all: bool = False,
        allow_unknown: bool = False,
        method: str | None = None,
        candidates: Items | None = None,
        exclude: Items | None = None,
        candidates_from: str | Sequence[str] | None = None,
        exclude_from: str | Sequence[str] | None = None,
        output: File | None = None,
        table: str | None = None,
        raw: bool = False,
        **settings: Any,
    ) -> Rows:
        """The `n` best items that the user has not rated. With a list of users or `all`, the rows have a `user_id`.

        `candidates` and `exclude` take a file, a query, a DataFrame, a list of ids, or a URL with its table or query
        in `candidates_from` or `exclude_from`. With `output` the rows go to that file, or to `table` at that URL, and
        one row about it comes back. The settings are those of `trustrec recommend`.
        """
        _one_or_all("a user", user, all)
        sort_settings(single(settings, "recommend")[0], NetworkSettings, EvidenceSettings)  # refuses those of segments
        candidates = with_parts("candidates", candidates, candidates_from)
        exclude, to = with_parts("exclude", exclude, exclude_from), Destination(output, table, raw)
        with self._serving("recommend", settings) as serving:
            filters = {"candidates": candidates, "exclude": exclude}
            return self._table(recommend(serving, method, user, n, to, allow_unknown=allow_unknown, **filters))

    def similar(
        self,
        item: str | int | None = None,
        n: int = 10,
        *,
        all: bool = False,
        output: File | None = None,
        table: str | None = None,
        raw: bool = False,
    ) -> Rows:
        """The `n` items most like this one or, with `all`, like each. `output` is as in `recommend`."""
        _one_or_all("an item", item, all)
        with self._serving("similar", {}) as serving:
            return self._table(similar(serving, item, n, Destination(output, table, raw)))

    def people(
        self,
        user: Ids | None = None,
        n: int | None = None,
        *,
        all: bool = False,
        output: File | None = None,
        table: str | None = None,
        raw: bool = False,
        split: str | None = None,
        test: Source | None = None,
        seed: int = 0,
        undated_edges_known: bool = False,
        methods: Names | None = None,
        sample_users: float | None = None,
    ) -> Rows:
        """The `n` users to follow, by default 10, each with a reason. `all` and `output` are as in `recommend`.

        With `split` or `test` it scores lists of 20 on hidden edges, stores the run, and returns its `list_results`.
        """
        if split is None and test is None:
            scoring = {"methods": methods, "sample_users": sample_users, "undated_edges_known": undated_edges_known}
            refuse_options(f"Without {option('split')} nothing is measured", seed=seed or None, **scoring)
            _one_or_all("a user", user, all)
            with self._serving("people", {}, of_ratings=False) as serving:
                to = Destination(output, table, raw)
                return self._table(suggest_people(serving, user, 10 if n is None else n, to))
        if user is not None:
            raise TrustrecError("A split measures the lists of all users with a hidden edge. Leave out the user.")
        refuse_options(f"Measured lists are stored, for {call('export')}", all=all, output=output, table=table, raw=raw)
        parsed = Split.parse(split, seed, test, undated_edges_known)
        with self._stage("people", writing="Scoring people") as scope:
            return self._table(score_people(scope, methods, parsed, 20 if n is None else n, sample_users))

    def explain(
        self,
        user: str | int,
        item: str | int | None = None,
        *,
        method: str | None = None,
        target: str | int | None = None,
        network: str | None = None,
        **settings: Any,
    ) -> Rows:
        """With an `item`: one row per part of the prediction or score, whose `contribution`s add up to it.

        With a `target` user: a shortest path, and one row for each user who caused a conflict.
        The settings are those of `predict`, such as `horizon` and `threshold`.
        """
        to = option("target")
        if (item is None) == (target is None):
            raise TrustrecError(f"Say what to explain: an item, or {to} and another user. Give only one.")
        if item is None:
            if method:
                raise TrustrecError(f"{option('method')} is for an item. With {to}, choose a {option('network')}.")
            with self._stage("explain") as scope:
                return self._table(explain_path(scope, network, user, target, settings, self._templates))
        if network:
            raise TrustrecError(f"{option('network')} is for {to}. Write it in the method, as trust_cf@{network}.")
        with self._serving("explain", settings) as serving:
            return self._table(explain_prediction(serving, method, user, item))

    def compare(self, a: str, b: str, *, run: int | None = None, metric: str | None = None) -> Rows:
        """One row per segment: A's score less B's, with its interval and p-value.

        The `metric` is mae or rmse on the ratings that both predict, ndcg or recall for lists, and auc, macro_f1 or
        accuracy for signs.
        A method comes from the run named before it, as in `3:cf`, else from `run`, else from the newest that has it.
        """
        with self._database.open() as engine:
            return self._table(compare(engine, a, b, run, metric))

    def study(
        self,
        output: File = "report.html",
        *,
        task: str | None = None,
        split: str | None = None,
        seed: int = 0,
        test: Source | None = None,
        undated_edges_known: bool = False,
        segment: str | Path | Iterable[str | Path] | None = None,
        sample_users: float | None = None,
        top: int | None = None,
        **settings: Any,
    ) -> Rows:
        """Says whether trust and distrust help, writes the report, and returns the `verdicts`.

        `task` keeps to "ratings" or "lists". The other arguments and the settings are those of `predict`.
        """
        asked = replace(_experiment(split, seed, test, undated_edges_known, segment, sample_users, settings), top=top)
        with self._database.writing("The study") as engine:
            return self._table(study(duckdb_only(engine, "study"), self._methods, asked, task, output))

    def report(
        self,
        output: File = "report.html",
        *,
        runs: int | Iterable[int] = (),
        baseline: str | None = None,
        tables: File | None = None,
        figures: File | None = None,
    ) -> Path:
        """Writes the findings as one HTML file, and returns its path.

        It draws on `runs`, or else on all runs of the newest data, and tests every method against `baseline`.
        The folder `tables` gets each table as Markdown, CSV and LaTeX, and `figures` each chart as PDF and SVG.
        """
        run_ids = list(runs) if isinstance(runs, Iterable) else [runs]
        with self._database.open() as engine:
            return write_report(engine, output, run_ids, baseline, tables, figures)

    def export(
        self, what: str, output: File, *, table: str | None = None, raw: bool = False, **parameters: object
    ) -> Rows:
        """Writes a public relation or a query to a .parquet, .csv or .xlsx file, or to `table` at a database URL.

        Returns its name and rows. In CSV, text that a spreadsheet would run as a formula gets an apostrophe in front,
        unless `raw`.
        """
        query = Query("your query", what).bind(**parameters)
        with self._database.open() as engine:
            note_changed_files(engine, what)
            return self._table(export_rows(duckdb_only(engine, "export"), query, Destination(output, table, raw)))

    def export_split(
        self,
        split: str,
        output: File,
        *,
        seed: int = 0,
        undated_edges_known: bool = False,
        type: str = "csv",
        raw: bool = False,
    ) -> Rows:
        """Writes train_0, test_0… and edges into a folder, as `predict` splits them. Returns the files."""
        parsed = Split.parse(split, seed, undated_edges_known=undated_edges_known)
        with self._database.open() as engine:
            return self._table(export_split(duckdb_only(engine, "export"), parsed, output, type, raw=raw))

    def sql(self, query: str, *, write: bool = False, **parameters: object) -> Rows:
        """Runs a query, with `$name` standing for each parameter. Only `write` lets it change the database."""
        statement = Query("your query", query).bind(**parameters)
        with self._database.open(write=write) as engine:
            if write:
                duckdb_only(engine, option("write"))
            else:
                refuse_writes(engine, statement, writable=self._database.writable)
            note_changed_files(engine, query)
            return self._rows(engine, statement)

    def shell(self, *, write: bool = False, mode: str | None = None) -> int:
        """Opens DuckDB's own shell on the database, and returns its exit status. `mode` is its output mode."""
        # Opening it first refuses what is missing, locked or foreign; the shell would make a new file.
        with self._database.open(write=write) as engine:
            status = run_shell(duckdb_only(engine, "The shell"), write=write, mode=mode)
            self.close()
        return status

    def status(self) -> Rows:
        """One row: what is loaded, propagated, fitted and run."""
        with self._database.open() as engine:
            return self._table(engine.table(sql("data/status", users=current("user"), now=datetime.now(UTC))))

    def runs(self) -> Rows:
        """One row per run, in brief. The relation `runs` has every setting."""
        with self._database.open() as engine:
            return self._table(engine.table(sql("evaluate/runs/listed")))

    def drop_runs(self, run_ids: int | Iterable[int]) -> None:
        """Removes runs with their predictions and results."""
        with self._database.open(write=True) as engine, stage(engine) as scope:
            drop_runs(scope, run_ids if isinstance(run_ids, Iterable) else [run_ids])

    def forget(self, user: Ids, *, allow_unknown: bool = False) -> Rows:
        """Erases a user or several, down to the file's bytes. Returns the rows `erased`, and those `left`."""
        with self._database.erasing() as opened, stage(engine := duckdb_only(opened, "forget")):
            erasure = erase(engine, user, allow_unknown=allow_unknown)
            had_networks = erasure.touches_networks and forget_networks(engine)
        erasure.remark(had_networks)
        return self._table(erasure.table())

    def methods(self, name: str | None = None) -> Rows:
        """One row per predictor, model and ranker, with its formula and source. With a name, that one in full."""
        return self._table(self._methods.describe(name))

    def method_sql(self, name: str, **settings: Any) -> str:
        """One query that gives the method's leave-one-out predictions, in any DuckDB client.

        The settings are those of `predict`, such as `horizon` and `threshold`.
        """
        settings, params = single(settings, option("sql"))
        with self._database.open() as engine:
            return one_query(duckdb_only(engine, option("sql")), self._methods.with_params(params), name, settings)

    def demo(self, *, users: int = 1000, seed: int = 0, output: str | Path = "trustrec-demo.html") -> Rows:
        """Runs the whole job on generated data, ending with a study. Returns the default line-up's `results`.

        The database must be new, or hold only an earlier demo.
        """
        report_path(output, self.db)
        check_demo(self._database, users, seed)
        with self._stage("demo", writing="Loading", create=True) as scope:
            load_generated(scope, users, seed)
            if earlier := [run["run_id"] for run in scope.engine.records("runs")]:
                drop_runs(scope, earlier)
                note("Dropped the runs of the earlier demo.")
            forget_networks(scope.engine)
        self.propagate()
        self.predict("trust_mean@trust,trust_cf@trust,trust_cf@signed", horizon="1,2,3")
        self.predict(top=10, split="holdout:0.2", predictions=False)
        results = self.predict()
        self.study(output, split="holdout:0.2")
        return results

    @abstractmethod
    def _rows(self, engine: Engine, query: Query) -> Rows:
        """A query's rows, which may be many."""

    @abstractmethod
    def _table(self, table: Table) -> Rows: ...

    @cached_property
    def _methods(self) -> Registry:
        return Registry(self._templates)

    @cached_property
    def _cache(self) -> Cache:
        return Cache()

    @contextmanager
    def _stage(self, feature: str, *, writing: str = "", create: bool = False) -> Iterator[Scope]:
        """One transaction, for a feature that only DuckDB has. It only reads, unless `writing` names the activity."""
        opened = self._database.writing(writing, create=create) if writing else self._database.open()
        with opened as engine, stage(duckdb_only(engine, feature)) as scope:
            yield scope

    @contextmanager
    def _serving(self, feature: str, settings: dict[str, Any], *, of_ratings: bool = True) -> Iterator[Serving]:
        settings, params = single(settings, feature)
        with (
            self._database.open() as engine,
            self._cache.serving(
                duckdb_only(engine, feature), self._database.writes, self._methods.with_params(params), settings
            ) as serving,
        ):
            if of_ratings:
                serving.dataset.require_ratings()
            yield serving


def _experiment(
    split: str | None, seed: int, test: Source | None, undated: bool, segment: Any, sample: float | None, settings: Any
) -> Experiment:
    """What `predict` and `study` share. Without a split or a test file, the experiment picks a split."""
    parsed = Split.parse(split, seed, test, undated)
    given = None if split is None and test is None else parsed
    return Experiment(split=given, seed=seed, segments=name_list(segment), sample_users=sample, settings=settings)


def _refuse_destination(output: File | None, table: str | None, raw: bool) -> None:
    reason = f"Without {option('pairs')} the rows are stored, for {call('export')}"
    refuse_options(reason, output=output, table=table, raw=raw)


def _one_or_all(what: str, given: object, all: bool) -> None:
    if all == (given is not None):
        raise TrustrecError(f"Name {what}, or ask for every list with {option('all', True)}. Give one of the two.")


class Trustrec(Project["pd.DataFrame"]):
    """A trustrec database. It offers what the command line does, with DataFrames in and out."""

    def _rows(self, engine: Engine, query: Query) -> pd.DataFrame:
        return engine.frame(query)

    def _table(self, table: Table) -> pd.DataFrame:
        return table.frame()
