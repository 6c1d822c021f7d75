"""`biases`, corrected by a ridge regression that learns on inner folds of the known ratings."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

lazy import numpy as np
lazy from numpy.typing import NDArray
lazy from threadpoolctl import threadpool_limits

from ...core import progress
from ...data.splits import sides
from ...db import Relation, Scope, among, rows_of, sql
from ...db.arrays import to_arrays
from ...evidence.assembler import in_batches
from ...evidence.formula import Formula
from ...evidence.known import Known
from ...evidence.needs import Context, Needs
from ...networks.network import Network
from ..method import Learnt
from ..model import Model, PredictingFit
from .biases import SIDES, Biases

FEWEST_FOLDS = 5
EXAMPLES = 100_000  # no more inner folds are used than give about this many
PENALTY = 300  # the weights are held near 0 as firmly as this many examples would hold them
# Limits on the ordered pairs of users who share an item, or of items that share a user.
MOST_PAIRS = 100_000_000  # beyond this, that side has no neighbours
SIMILARITY_PAIRS = 16_000_000  # beyond this, the busiest items (or users) stay out of the similarities


class Terms:
    """What the regression knows about a pair. Its tables rest on the known ratings alone.

    Users, items or both are `compared` with their like. An inner fold takes that choice from the `whole` fit, so that
    both have the same terms. A stored fit brings its moments and similarities as `learnt`.
    """

    def __init__(
        self,
        scope: Scope,
        context: Context,
        network: Network | None,
        whole: Terms | None = None,
        learnt: Learnt | None = None,
    ) -> None:
        biases = Biases(scope, context, learnt.tables["moments"] if learnt else whole.moments if whole else None)
        self.moments: Relation = biases.moments
        self.network, self._offsets = network, biases.offsets
        self._residuals = scope.table("methods/models/blend/residuals", scores=biases.scores, **biases.offsets)
        habits = {side: self._step(scope, "habits", side) for side in SIDES}
        self._profiles = {
            side: self._step(scope, "profiles", side, habits=habits[side], others=habits[other])
            for side, other in SIDES.items()
        }
        self._owner, self._habits, self._is_inner = scope, habits, whole is not None
        self._similarities = {side: learnt.tables[side] for side in SIDES if side in learnt.tables} if learnt else {}
        self.compared: list[str] = (
            whole.compared
            if whole
            else list(self._similarities if learnt else (s for s in SIDES if self._size(s)["pairs"] <= MOST_PAIRS))
        )
        has_distrust = bool(network and network.has_distrust and context.dataset.distrust_edges)
        self.with_distrust: bool = learnt.facts["with_distrust"] if learnt else has_distrust
        self._circles = network and scope.table(
            "methods/models/blend/circles", edges=context.networks.edges, users=self._offsets["users"]
        )

    def of(self, scope: Scope, context: Context, targets: Relation) -> Relation:
        keys = scope.table("methods/models/blend/pairs", targets=targets)
        users, items = self._profiles["user"], self._profiles["item"]
        return sql(
            "methods/models/blend/terms",
            traits=sql("methods/models/blend/traits", targets=keys, users=users, items=items),
            by_pair=self.from_other_raters(scope, context, keys),
            circles=self._circles,
            compared=self.compared,
            with_distrust=self.with_distrust,
        )

    def from_other_raters(self, scope: Scope, context: Context, targets: str) -> dict[str, str]:
        """Tables with a row for each target that has such evidence."""
        tables = {f"{side}_neighbours": self._neighbours(scope, context.known, side, targets) for side in self.compared}
        if self.network:
            inputs = {"residuals": self._residuals, "targets": targets, "edges": context.networks.edges}
            tables["followers"] = scope.table("methods/models/blend/followers", **inputs)
            tables["reached"] = self._reached(scope, context, self.network, targets)
        return tables

    def similarities(self, side: str) -> Relation:
        if side not in self._similarities:
            others, busiest = self._habits[SIDES[side]], self._size(side)["busiest"]
            inputs = {"profiles": self._profiles[side], "others": others, "busiest": busiest}
            self._similarities[side] = self._step(self._owner, "similarities", side, **inputs)
        return self._similarities[side]

    def _size(self, side: str) -> dict[str, int]:
        others = self._offsets[f"{SIDES[side]}s"]
        return self._owner.engine.record(sql("methods/models/blend/size", others=others, budget=SIMILARITY_PAIRS))

    def _neighbours(self, scope: Scope, known: Known, side: str, targets: str) -> str:
        """They are most of the work, and the same whatever the network."""

        def work_out() -> str:
            inputs = {"offsets": self._offsets[f"{side}s"], "similarities": self.similarities(side)}
            return self._step(scope, "neighbours", side, targets=targets, **inputs)

        name = ("blend neighbours", side, self._is_inner)
        return known.memo.table(name, [known.ratings, targets], work_out) if known.memo else work_out()

    def _reached(self, scope: Scope, context: Context, network: Network, targets: str) -> str:
        """The mean residual of the raters whom the network reaches in one hop, and of those it reaches in more."""
        formulas = tuple(
            Formula(
                sql("methods/models/blend/reached", sign=sign, hops=hops, shrinkage=shrinkage).text,
                network.name,
                "linked",
            )
            for sign in (["trust", "distrust"] if self.with_distrust else ["trust"])
            for hops, shrinkage in (("= 1", 2), ("> 1", 5))
        )
        residuals = among(
            sql("methods/models/blend/residuals_as_ratings", residuals=self._residuals), targets, "item_key"
        )
        table = None
        with Scope(scope.engine) as work:
            of_residuals = replace(context, known=Known(work, residuals))
            for batch in in_batches(of_residuals, Needs(formulas), targets, "Following the network", rounds=0):
                table = scope.gather(table, rows_of(batch.scores))
        assert table
        return table

    def _step(self, scope: Scope, name: str, side: str, **inputs: object) -> str:
        return scope.table(
            f"methods/models/blend/{name}", residuals=self._residuals, side=side, other=SIDES[side], **inputs
        )


class Blend(PredictingFit):
    def __init__(self, scope: Scope, context: Context, network: Network | None, learnt: Learnt | None = None) -> None:
        self._terms = Terms(scope, context, network, learnt=learnt)
        self._weights = learnt.facts["weights"] if learnt else ridge_weights(self._inner_sums(context))

    def learnt(self) -> Learnt:
        facts = {"weights": self._weights, "with_distrust": self._terms.with_distrust}
        similarities = {side: self._terms.similarities(side) for side in self._terms.compared}
        return Learnt({"moments": self._terms.moments, **similarities}, facts)

    def formula(self, scope: Scope, context: Context, targets: Relation) -> Formula:
        with Scope(scope.engine) as work:
            terms = self._terms.of(work, context, targets)
            inputs = {"terms": terms, "moments": self._terms.moments, "weights": self._weights}
            return Formula("given", given=scope.table("methods/models/blend/predictions", **inputs))

    def _inner_sums(self, outer: Context) -> list[NDArray[np.float64]]:
        """Hides one inner fold after another, and sums the products of its terms as seen from the other folds."""
        engine, known, whole, sums = outer.known.scope.engine, outer.known.ratings, self._terms, []
        ratings = engine.count(known)
        folds = max(FEWEST_FOLDS, ratings // EXAMPLES)
        used = min(folds, ceil(folds * EXAMPLES / max(ratings, 1)))
        with Scope(engine) as work, progress("Fitting blend", used) as advance:
            # No run can have this seed, so the inner folds cut across its split.
            assigned = work.table("data/splits/at_random", ratings=known, seed="inner", folds=folds, share=1)
            for fold in range(used):
                with Scope(engine) as inner:
                    rest, hidden = sides(assigned, fold)
                    context = replace(outer, known=Known(inner, rest, memo=outer.known.memo))
                    terms = Terms(inner, context, whole.network, whole).of(inner, context, hidden)
                    query = sql("methods/models/blend/examples", terms=terms, hidden=hidden, moments=whole.moments)
                    if len(rows := to_arrays(inner, query)["example"]):
                        examples = np.stack(list(rows))
                        with threadpool_limits(1):  # waiting threads would take the cores from DuckDB
                            sums.append(examples.T @ examples)
                advance(1)
        return sums


def ridge_weights(sums: Sequence[NDArray[np.float64]]) -> list[float]:
    """Solves the normal equations, given each fold's sums of products of [1, terms…, outcome]."""
    if not sums:
        return []
    products = np.sum(sums, axis=0)
    gram, outcomes, examples = products[:-1, :-1], products[:-1, -1], products[0, 0]
    # In step with each term's mean square. The 1 restrains a term that the examples hardly show.
    penalties = PENALTY * (gram.diagonal() + 1) / examples
    return [float(weight) for weight in np.linalg.solve(gram + np.diag(penalties), outcomes)]


METHOD = Model("blend", "biases + ridge regression over evidence", "fitted on inner folds", "optionally", learn=Blend)
