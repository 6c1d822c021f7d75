"""Protocols: which ratings are hidden, and what is known meanwhile."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Self

from ..core.console import note
from ..core.errors import TrustrecError, unknown
from ..core.settings import check_number
from ..db.engine import Engine, rows_of
from ..db.scope import Scope
from ..db.templates import sql
from ..networks.building import STORED_EDGES
from .dataset import Dataset

if TYPE_CHECKING:
    from .reading import Source

STORED_RATINGS = "_store.ratings"
FORMS = {"loo": "loo", "holdout": "holdout:0.2", "kfold": "kfold:5", "time": "time:2003-01-31"}
MAX_FOLDS = 100


@dataclass(frozen=True)
class Fold:
    number: int
    known: str
    hidden: str


@dataclass(frozen=True)
class Division:
    """A split, applied to the loaded data. Its text fields name relations."""

    folds: int | None = None  # None for leave-one-out
    whole: str = STORED_RATINGS
    hidden: str = STORED_RATINGS  # by any fold
    edges: str = STORED_EDGES
    test_fingerprint: str | None = None

    @property
    def leave_one_out(self) -> bool:
        return self.folds is None

    def each_fold(self, engine: Engine) -> Iterator[Fold]:
        if self.folds is None:
            yield Fold(0, self.whole, self.whole)
            return
        for number in range(self.folds):
            engine.define("fold_known", sql("data/splits/side", fold=number, hidden=False), lazy=True)
            engine.define("fold_hidden", sql("data/splits/side", fold=number, hidden=True), lazy=True)
            yield Fold(number, "fold_known", "fold_hidden")


@dataclass(frozen=True)
class Split:
    kind: str = "loo"
    seed: int = 0
    folds: int = 1
    share: float | None = None
    cut: datetime | None = None
    undated_edges_known: bool = False
    test: "Source | None" = field(default=None, compare=False)

    @classmethod
    def parse(
        cls, text: str | None, seed: int = 0, test: "Source | None" = None, undated_edges_known: bool = False
    ) -> Self:
        check_number("seed", seed, 0, 2**63 - 1, whole=True)
        if test is not None:
            if text is not None:
                raise TrustrecError("--test is a split of its own. Give --test or --split, not both.")
            return cls("test", test=test)
        kind, _, value = str(text or "loo").strip().partition(":")
        if kind not in FORMS:
            raise unknown("split", str(text), FORMS.values())
        try:
            if kind == "loo" and not value:
                return cls()
            if kind == "holdout" and 0 < (share := float(value or 0.2)) < 1:
                return cls(kind, seed, share=share)
            if kind == "kfold" and 2 <= (folds := int(value or 5)) <= MAX_FOLDS:
                return cls(kind, seed, folds)
            if kind == "time":
                cut = datetime.fromisoformat(value)
                cut = cut.astimezone(UTC).replace(tzinfo=None) if cut.tzinfo else cut
                return cls(kind, cut=cut, undated_edges_known=undated_edges_known)
        except (ValueError, OverflowError):
            pass
        raise TrustrecError(
            f"Cannot read the split '{text}'. Write it like {FORMS[kind]}: a share lies between 0 and 1, "
            f"there are 2 to {MAX_FOLDS} folds, and a date is year-month-day."
        )

    def __str__(self) -> str:
        if self.cut:
            return f"time:{self.cut.isoformat().removesuffix('T00:00:00')}"
        return {"holdout": f"holdout:{self.share}", "kfold": f"kfold:{self.folds}"}.get(self.kind, self.kind)

    def divide(self, engine: Engine, dataset: Dataset, *, needs_edges: bool) -> Division:
        """Call it inside a stage."""
        if self.kind == "loo":
            return Division()
        edges, fingerprint = STORED_EDGES, None
        if self.test is not None:
            fingerprint = _read_test(engine, self.test, dataset)
        elif self.cut:
            edges = self._edges_before_cut(engine, needs_edges)
        template = "random" if self.kind in ("holdout", "kfold") else self.kind
        settings = {"seed": self.seed, "folds": self.folds, "share": self.share, "cut": self.cut}
        engine.define("assigned_ratings", sql(f"data/splits/{template}", **settings))
        engine.define("hidden_ratings", sql("data/splits/all_hidden"), lazy=True)
        sizes = engine.record(sql("data/splits/sizes"))
        if not sizes["hidden"] or (self.folds == 1 and sizes["hidden"] == sizes["ratings"]):
            raise TrustrecError(
                f"The split {self} hides {sizes['hidden']:,} of {sizes['ratings']:,} ratings. "
                "Choose one that leaves ratings on both sides."
            )
        return Division(self.folds, "assigned_ratings", "hidden_ratings", edges, fingerprint)

    def _edges_before_cut(self, engine: Engine, needs_edges: bool) -> str:
        times = engine.record(sql("data/splits/times"))
        if times["first_rating"] is None:
            raise TrustrecError("A time split needs ratings with times. Load them with a time column.")
        if not times["first_rating"] < self.cut <= times["last_rating"]:
            raise TrustrecError(
                f"The ratings run from {times['first_rating']} to {times['last_rating']}. Cut between the two."
            )
        if needs_edges and times["undated_edges"] and not self.undated_edges_known:
            raise TrustrecError(
                f"{times['undated_edges']:,} edges have no time, so they could leak the future into a time "
                "split. Load them with a time column, or declare them known with --undated-edges-known."
            )
        if times["undated_ratings"]:
            note(f"{times['undated_ratings']:,} ratings have no time, and count as older than the cut.")
        from .loading import edges_before

        assert self.cut
        edges = edges_before(self.cut, keep_undated=self.undated_edges_known)
        engine.define("edges_before_cut", edges, lazy=not needs_edges)
        return "edges_before_cut"


def _read_test(engine: Engine, source: "Source", dataset: Dataset) -> str:
    """Defines `test_ratings`, and returns their fingerprint."""
    from .loading import keyed_test_ratings
    from .reading import RATINGS, read_table

    reading = read_table(engine.duck("--test"), "given_test", source, RATINGS)
    reading = replace(reading, relation=sql("data/splits/given_test"))
    engine.define("test_ratings", rows_of(keyed_test_ratings(Scope(engine), reading)))
    facts = engine.record(sql("data/splits/test_facts"))
    if facts["lowest"] < dataset.scale_min or facts["highest"] > dataset.scale_max:
        raise TrustrecError(
            f"The test ratings run from {facts['lowest']:g} to {facts['highest']:g}, outside the loaded scale of "
            f"{dataset.scale_min:g} to {dataset.scale_max:g}. Check the file's columns, or load with --scale."
        )
    if facts["overlap"]:
        note(f"{facts['overlap']:,} test pairs are also among the loaded ratings, and are left out of training.")
    return str(facts["fingerprint"])
