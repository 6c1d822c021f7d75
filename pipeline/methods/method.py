"""The one interface of methods. A method is fitted to known ratings, and the fit then scores pairs or lists items."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Flag, auto
from typing import Any, ClassVar, Literal, Self

from ..core import TrustrecError, call, option
from ..core.sql_files import Params
from ..data.dataset import Dataset
from ..data.splits import SplitData
from ..db import Relation, Scope
from ..evidence.formula import Formula
from ..evidence.needs import Context
from ..networks.network import Network
from .list_batch import ListBatch


class Feature(Flag):
    RATINGS = auto()  # it predicts them
    LISTS = auto()
    LEAVE_ONE_OUT = auto()
    EVENTS = auto()
    EXPLANATION = auto()  # it is one formula over the raters, which can be taken apart or printed
    REASONS = auto()  # it can say what put an item in a list
    STORING = auto()  # its fit can be stored


@dataclass(frozen=True)
class Learnt:
    """The costly part of a fit: some tables, and facts that JSON can hold."""

    tables: Mapping[str, Relation]
    facts: dict[str, Any]


class Fit:
    """Its tables belong to the scope that it was fitted in. Each call brings the networks of its own users."""

    # Whether `item_scores` reads no result on its way, and scores only pairs that the batch allows.
    scores_in_one_query: ClassVar[bool] = False

    def formula(self, scope: Scope, context: Context, targets: Relation) -> Formula:
        """What gives the targets' predictions. Formulas of several fits can then share one pass over the raters."""
        raise NotImplementedError

    def item_scores(self, batch: ListBatch) -> Relation:
        """user_key, item_key, score and support, of at least every item that could make a list in the batch."""
        raise NotImplementedError

    def reasons(self, batch: ListBatch, pair: str) -> Relation:
        """The parts of one pair's score: part, contribution, and the rater_key or item_key that it comes from."""
        raise NotImplementedError

    def learnt(self) -> Learnt:
        return Learnt({}, {})


@dataclass(frozen=True)
class Method(ABC):
    base: str  # its name without a network
    equation: str = ""
    source: str = ""
    takes_network: Literal["never", "optionally", "always"] = "never"
    network: Network | None = None
    own_text: str = ""  # the file of a user's own method
    params: Params = ()

    kind: ClassVar[str]  # as in "blend is a fitted model"
    supports: ClassVar[Feature]
    runs_on_spark: ClassVar[bool] = False
    fit_reads_network: ClassVar[bool] = False  # and so needs everybody's, where a call needs only its own users'
    list_columns: ClassVar[tuple[str, ...]] = ("score", "support")

    @property
    def name(self) -> str:
        return f"{self.base}@{self.network.name}" if self.network else self.base

    @property
    def networks(self) -> list[Network]:
        return [self.network] if self.network else []

    @property
    def reads_edges(self) -> bool:
        return bool(self.network)

    @abstractmethod
    def fit(self, scope: Scope, context: Context) -> Fit: ...

    def restore(self, scope: Scope, context: Context, learnt: Learnt) -> Fit:
        """A fit to the known ratings that takes over what an earlier one learnt."""
        return self.fit(scope, context)

    def for_split(self, scope: Scope, split: SplitData) -> Self:
        """The method, ready for every fold of a run."""
        return self

    def for_fold(self, number: int) -> Self:
        return self

    def details(self) -> dict[str, str | None]:
        return dict.fromkeys(("weight", "raters", "file", "expression"))

    def check(self, dataset: Dataset, needed: Feature) -> None:
        """Refuses a use that the method does not support, or that the loaded data cannot serve."""
        if self.reads_edges:
            dataset.require_edges(self.name)
        for feature in (needed | Feature.EVENTS if dataset.events else needed) & ~self.supports:
            raise TrustrecError(f"{self.name} is {self.kind}, so it {_lack(feature)}")


def _lack(feature: Feature) -> str:
    listing = f"with {call('predict', top=10)} or {call('recommend')}"
    held_out = f"{option('split', 'kfold:5')} or {option('split', 'holdout:0.2')}"
    return {
        Feature.RATINGS: f"ranks items, and predicts no rating. Use it {listing}.",
        Feature.LISTS: "makes no lists.",
        Feature.LEAVE_ONE_OUT: f"cannot run under leave-one-out. Add {held_out}.",
        Feature.EVENTS: f"needs ratings, but events are loaded. Use a ranker such as mixed, {listing}.",
        Feature.REASONS: "gives no reasons for a list. Choose a ranker, such as learned.",
        Feature.STORING: "has no fit to store. Choose learned or blend.",
        Feature.EXPLANATION: "has no raters to list and no single query. Choose a formula, such as cf.",
    }[feature]
