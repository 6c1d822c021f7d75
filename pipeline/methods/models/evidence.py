"""What `blend` knows about a pair of user and item, as the terms of its regression."""

from ...evidence.formulas import Formula
from ...evidence.scoring import Scorer, Workspace
from .biases import SIDES, Biases

# The size rule, in ordered pairs of users who share an item, or of items that share a user.
MOST_PAIRS = 100_000_000  # beyond this, that side has no neighbours
SIMILARITY_PAIRS = 16_000_000  # beyond this, the busiest items (or users) stay out of the similarities
WITH_DISTRUST = ("direct", "signed")


class Evidence:
    """Making one does all the work that depends on the known ratings alone.

    An inner fold follows the `whole` fit in which sides it compares, so that both have the same terms.
    """

    def __init__(self, workspace: Workspace, known: str, network: str | None, whole: "Evidence | None" = None) -> None:
        self.workspace, self.known, self.network = workspace, known, network
        self.scratch = scratch = Biases(workspace, known, whole.known if whole else None).scratch
        scratch.define("residuals")
        for side, other in SIDES.items():
            scratch.define("habits", side=side, other=other)
        self.compared: list[str] = []
        for side, other in SIDES.items():
            scratch.define("profiles", side=side, other=other)
            size = scratch.engine.record(scratch.sql("size", other=other, budget=SIMILARITY_PAIRS))
            if (side in whole.compared) if whole else (size["pairs"] <= MOST_PAIRS):
                self.compared.append(side)
                scratch.define("similarities", side=side, other=other, busiest=size["busiest"])
        self.signs: list[str] = []
        if network:
            has_distrust = network in WITH_DISTRUST and workspace.dataset.distrust_edges
            self.signs = ["trust", "distrust"] if has_distrust else ["trust"]
            scratch.define("circles", edges=workspace.networks.edges)

    def terms(self, targets: str) -> str:
        """Returns the name of a view of the targets' terms, which holds until the next call."""
        scratch = self.scratch
        keys = scratch.define("target_keys", targets=targets)
        for side in self.compared:
            scratch.define("neighbours", side=side, other=SIDES[side], targets=keys)
        if self.network:
            scratch.define("followers", targets=keys, edges=self.workspace.networks.edges)
            self._reach_raters(keys)
        return scratch.define("terms", lazy=True, targets=keys, compared=self.compared, signs=self.signs)

    def close(self) -> None:
        self.scratch.close()

    def _reach_raters(self, targets: str) -> None:
        scratch, engine = self.scratch, self.scratch.engine
        formulas = [
            Formula(scratch.sql("reached_residual", sign=sign, near=near).text, self.network, raters="linked")
            for sign in self.signs
            for near in (True, False)
        ]
        scorer = Scorer(self.workspace, formulas, scratch.define("rater_residuals", lazy=True, targets=targets))
        for batch, scores in enumerate(scorer.batches(targets, "Following the network")):
            (engine.append if batch else engine.define)(scratch.name("reached"), scores)
