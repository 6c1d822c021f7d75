"""Evaluates formulas for targets, given the known ratings. Every use of a predictor comes through here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..core.settings import EvidenceSettings
from ..data.dataset import Dataset
from ..db.engine import Engine
from ..db.templates import Query, double, sql
from ..networks.building import SEARCHES, Networks
from .batching import in_batches
from .formulas import NETWORK_COLUMNS, TARGET_COLUMNS, Formula


@dataclass(frozen=True)
class Workspace:
    """All that a prediction rests on, besides the known ratings."""

    engine: Engine
    dataset: Dataset
    networks: Networks
    settings: EvidenceSettings


class Scorer:
    """`known` names a relation of (user_key, item_key, rating); `targets` one of distinct (user_key, item_key).

    Under `leave_one_out` the targets are known ratings, and each is hidden from its own score.
    """

    def __init__(
        self, workspace: Workspace, formulas: Sequence[Formula], known: str, *, leave_one_out: bool = False
    ) -> None:
        self.engine = workspace.engine
        self.context = _context(formulas, workspace.dataset, workspace.networks, workspace.settings)
        self.context |= {"known": known, "leave_one_out": leave_one_out}

    def known_steps(self, *, sort: bool = True) -> dict[str, Query]:
        """The relations that depend on the known ratings alone, in the order they are made."""
        steps = {f"{kind}_totals": self.query("totals", kind=kind) for kind in ("user", "item")}
        steps["grand_totals"] = self.query("grand_totals")
        if self.context["pairs"]:
            steps["raters"] = self.query("raters", sorted=sort)
        if "earned_trust" in self.context["uses"]:
            steps["track_records"] = self.query("track_records")
        return steps

    def batch_steps(self, targets: str, batch: int | None = None, *, route: str = "items") -> dict[str, Query]:
        """The relations behind one batch of the plan, or behind all the targets at once."""
        steps = {
            "batch_users": self.query("batch_users", targets=targets, batch=batch, by_edges=route == "edges"),
            "batch_targets": self.query("batch_targets", targets=targets),
        }
        for network in self.context["pair_networks"]:
            steps[f"{network}_links"] = self.query("pair_links", network=network)
        if self.context["searches"]:
            steps["mask_links"] = self.query("mask_links")
        if self.context["neighbours"]:
            steps["neighbours"] = self.query("neighbours", route=route, keys=None)
        return steps

    def scores(self, *, route: str = "items") -> Query:
        """After the steps: the targets' own columns, and score_0… in the formulas' order."""
        return self.query("scores", route=route)

    def pairs(self) -> Query:
        """After the steps: the rows that the formulas aggregate."""
        return self.query("pairs", route="items")

    def batches(self, targets: str, description: str = "Predicting") -> Iterator[Query]:
        """Yields `scores` for one batch of whole users after another. Run each before taking the next."""
        return in_batches(self, targets, description)

    def query(self, template: str, **settings: object) -> Query:
        return sql(f"evidence/{template}", **self.context, **settings)


def _context(
    formulas: Sequence[Formula], dataset: Dataset, networks: Networks, settings: EvidenceSettings
) -> dict[str, Any]:
    """Works out the least evidence that serves all the formulas."""
    over_raters = [formula for formula in formulas if formula.over_raters]
    uses = {name for formula in formulas for name in formula.uses}
    linked = list(dict.fromkeys(f.network for f in formulas if f.network and f.uses & NETWORK_COLUMNS))
    mask_networks = [network for network in linked if network in SEARCHES]
    searches = list(dict.fromkeys(SEARCHES[network] for network in mask_networks))
    if searches and networks.plain_edges and "direct" in linked:
        mask_networks.append("direct")
    pair_networks = [network for network in linked if network not in mask_networks]
    joins = {join for formula in over_raters for join in _joins_that_find_raters(formula, mask_networks)}
    must_match = next(iter(joins)) if len(joins) == 1 else None
    constants = {
        "scale_min": f"({double(dataset.scale_min)})",
        "scale_max": f"({double(dataset.scale_max)})",
        "profile_threshold": double(settings.profile_threshold),
    }
    default_epsilon = (dataset.scale_max - dataset.scale_min) / 5
    return {
        "formulas": [{"expression": f.expression(constants), "over_raters": f.over_raters} for f in formulas],
        "uses": uses,
        "pairs": bool(over_raters),
        "pair_facts": sorted({name for formula in over_raters for name in formula.uses} & TARGET_COLUMNS),
        "neighbours": bool(uses & {"similarity", "earned_trust"}),
        "networks": networks,
        "mask_networks": mask_networks,
        "pair_networks": pair_networks,
        "searches": searches,
        "planes": (networks.depth - 1).bit_length(),
        "must_match": must_match,
        "edges_suffice": must_match == "direct_links",
        "threshold": settings.threshold,
        "centre": settings.centre,
        "epsilon": default_epsilon if settings.epsilon is None else settings.epsilon,
    }


def _joins_that_find_raters(formula: Formula, mask_networks: Sequence[str]) -> Iterator[str | None]:
    """The relations that hold every rater who matters to the formula; None stands for all raters."""
    if formula.raters == "all":
        yield None
    if "linked" in formula.raters:
        yield "mask_links" if formula.network in mask_networks else f"{formula.network}_links"
    if "similar" in formula.raters:
        yield "neighbours"
