"""What a caller asks of the evidence, and what it rests on."""

from dataclasses import dataclass

from ..core.settings import EvidenceSettings
from ..data.dataset import Dataset
from ..db import Query, Relation, no_rows
from ..db.templates import double
from ..networks.network import Network, NetworkTables
from .formula import NETWORK_COLUMNS, TARGET_COLUMNS, Formula
from .known import Known

NO_LINKS = no_rows(
    user_key="integer", rater_key="integer", hops="integer", weight="double", trust="double", distrust="double"
)


@dataclass(frozen=True)
class Context:
    """All that a prediction may rest on."""

    known: Known
    dataset: Dataset
    networks: NetworkTables
    settings: EvidenceSettings

    @property
    def constants(self) -> dict[str, str]:
        """The names in a formula that stand for a number."""
        numbers = {"scale_min": self.dataset.scale_min, "scale_max": self.dataset.scale_max}
        numbers |= self.settings.in_formulas
        return {name: f"({double(number)})" for name, number in numbers.items()}

    def links(self, network: Network | None, users: Relation) -> Query:
        """One row per user and rater in its network, or none without a network."""
        return network.links(self.networks, users, self.settings.threshold) if network else NO_LINKS

    @property
    def epsilon(self) -> float:
        given = self.settings.epsilon
        return (self.dataset.scale_max - self.dataset.scale_min) / 5 if given is None else given


@dataclass(frozen=True)
class Needs:
    """The formulas to evaluate for some targets: distinct pairs of user_key and item_key, with any other columns.

    Under `leave_one_out` each target is a known rating, which it carries as `hidden_rating` and which its own score
    does not see.
    """

    formulas: tuple[Formula, ...]
    leave_one_out: bool = False

    @property
    def uses(self) -> frozenset[str]:
        return frozenset().union(*(formula.uses for formula in self.formulas))

    @property
    def over_raters(self) -> list[Formula]:
        return [formula for formula in self.formulas if formula.over_raters]

    @property
    def networks(self) -> list[str]:
        return list(dict.fromkeys(f.network for f in self.formulas if f.network and f.uses & NETWORK_COLUMNS))

    @property
    def target_columns(self) -> list[str]:
        """The target's own columns that the formulas over raters name."""
        return sorted({name for formula in self.over_raters for name in formula.uses} & TARGET_COLUMNS)

    def count_only(self, raters: str, networks: tuple[str, ...] | None = None) -> bool:
        """Whether no formula can be changed by other raters than these: "similar", or "linked" in the `networks`."""
        return bool(self.over_raters) and all(
            formula.raters == raters and (networks is None or formula.network in networks)
            for formula in self.over_raters
        )

    def join(self, raters: str, networks: tuple[str, ...] | None = None) -> str:
        return "inner" if self.count_only(raters, networks) else "left"
