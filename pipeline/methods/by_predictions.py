"""Lists by predicted rating. Scoring every item for every user is the last resort."""

from ..core.console import note
from ..db.templates import Query, sql
from ..evidence.formulas import NETWORK_COLUMNS, Formula
from ..evidence.scoring import Scorer, Workspace
from .catalogue import Method
from .lister import Lister, Wish
from .models import MODELS
from .predicting import LineUp, finished

ITEM_FACTS = {"item_mean", "item_ratings"}
NEED_ALL_RATERS = ITEM_FACTS | {"earned_trust"}
# A formula that keeps to one of these puts the items in the same order for every user.
IMPERSONAL = (
    ITEM_FACTS | {"global_mean", "rating", "deviation", "rater_key"},
    {"global_mean", "user_mean", "user_ratings"},
)
MANY_PAIRS = 10**8
# A rater's weight, for a predictor whose header gives none.
WEIGHTS = {"all": "1", "linked": "trust + distrust", "similar": "similarity"}


class ByPredictions(Lister):
    def __init__(self, workspace: Workspace, method: Method, known: str) -> None:
        super().__init__(workspace, method, known)
        self.fitted = None if method.predictor else MODELS[method.base].fit(workspace, known, method.network)
        scorer, formula = self._scorer(workspace), _formulas(workspace, method)[0]
        self._impersonal = not self.fitted and any(formula.uses <= facts for facts in IMPERSONAL)
        self._by_raters = (
            formula.over_raters and formula.raters != "all" and scorer.context["uses"].isdisjoint(NEED_ALL_RATERS)
        )

        self._known_steps = scorer.known_steps(sort=False)
        # A copy of all the ratings would cost more than it saves.
        views = {"raters", "item_totals"} if self._by_raters else {"raters"}
        for name, query in self._known_steps.items():
            if name not in views:
                self._known_steps[name] = sql("all_rows", relation=self._keep(name, query))
            self.engine.define(name, self._known_steps[name], lazy=True)
        if self._by_raters:
            has_value = self.engine.table(
                sql("methods/lists/without_raters", network=method.network, **scorer.context)
            ).rows
            self._by_raters = not has_value
        self.engine.drop(*self._known_steps)

    def close(self) -> None:
        super().close()
        if self.fitted:
            self.fitted.close()

    def define_lists(self, workspace: Workspace, users: str, wish: Wish) -> None:
        engine = self.engine
        if not self._by_raters:
            self._define_known()
            engine.define("list_standing", sql("methods/lists/nobody", kind="user", items="item_totals"))
        if self._impersonal:
            scores = self._predict(workspace, "list_standing")
            engine.define("list_standing", sql("methods/lists/standing", scores=scores.text))
        elif not self._by_raters and not wish.candidates:
            pairs = engine.count(users) * engine.count("list_standing")
            if pairs > MANY_PAIRS:
                note(
                    f"{self.method.name} has to score every item for every user: {pairs:,} pairs. A ranker is quicker."
                )
        super().define_lists(workspace, users, wish)

    def _scores(self, workspace: Workspace, wish: Wish) -> Query:
        if not self._by_raters:
            self._define_shortlist("list_standing", wish, ordered=self._impersonal)
            return self._predict(workspace, "list_shortlist")
        self._define_known()
        self.engine.define("list_shortlist", sql("methods/lists/nobody", kind="item"))
        scorer = self._scorer(workspace)
        for name, query in scorer.batch_steps("list_shortlist").items():
            if not name.endswith("_links"):
                self.engine.define(name, query)
        if self.method.network:
            self._define_links(workspace)
        raters = _formulas(workspace, self.method)[0].raters
        scores = sql("methods/lists/by_raters", network=self.method.network, raters=raters, **scorer.context)
        return self._finished(workspace, scores, {})

    def _work(self) -> int:
        return max(super()._work(), self.engine.count("list_shortlist"))

    def _predict(self, workspace: Workspace, targets: str) -> Query:
        tables: dict[str, str] = {}
        if self.fitted:
            self.fitted.predict(targets, tables.setdefault(self.method.name, "list_fitted"))
        self._define_known()
        scorer = self._scorer(workspace)
        for name, query in scorer.batch_steps(targets).items():
            self.engine.define(name, query)
        return self._finished(workspace, scorer.scores(), tables)

    def _finished(self, workspace: Workspace, scores: Query, tables: dict[str, str]) -> Query:
        support = "score_0" if self.fitted else "score_1"
        predictions = finished(workspace, LineUp([self.method]), scores, tables, carried=[support])
        return sql("methods/lists/predicted", predictions=predictions.text, support=support)

    def _scorer(self, workspace: Workspace) -> Scorer:
        return Scorer(workspace, _formulas(workspace, self.method), self.known)

    def _define_known(self) -> None:
        """Under the names that every Scorer uses, so a model's own Scorer may have taken them meanwhile."""
        for name, query in self._known_steps.items():
            self.engine.define(name, query, lazy=True)


def _formulas(workspace: Workspace, method: Method) -> list[Formula]:
    """The method's formula, if it has one, and that of its support."""
    if not method.predictor:
        return [Formula("item_ratings")]
    formula = method.formula(workspace.networks.depth)
    if not formula.over_raters:
        return [formula, Formula("item_ratings" if formula.uses & ITEM_FACTS else "0")]
    weight = method.predictor.weight or " + ".join(WEIGHTS[kind] for kind in formula.raters.split(" or "))
    if not formula.network and Formula(weight).uses & NETWORK_COLUMNS:
        weight = "1"
    return [formula, Formula(f"count(rating) filter (where ({weight}) <> 0)", formula.network, formula.raters)]
