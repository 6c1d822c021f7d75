"""Turns methods of every kind into predictions on the scale, a batch of users at a time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from ..core.errors import TrustrecError
from ..db.templates import Query, sql
from ..evidence.scoring import Scorer, Workspace
from .catalogue import Method
from .models import MODELS


@dataclass(frozen=True)
class LineUp:
    """The methods to predict with. An import is a method whose relation of predictions is in `imports`."""

    methods: Sequence[Method]
    fallback: Method | None = None  # one of the methods
    rounded: bool = False
    imports: Mapping[str, str] = field(default_factory=dict)

    @property
    def labels(self) -> list[str]:
        return [
            f"{method.name}+{self.fallback.name}" if self.fallback and method != self.fallback else method.name
            for method in self.methods
        ]

    @property
    def networks(self) -> list[str]:
        return [method.network for method in self.methods if method.network]

    def refuse_models(self) -> None:
        """Under leave-one-out a model would need a fit for each rating."""
        for method in self.methods:
            if method.base in MODELS:
                raise TrustrecError(
                    f"{method.name} is fitted, so it cannot run under leave-one-out. "
                    "Add --split kfold:5 or --split holdout:0.2."
                )


def predictions(
    workspace: Workspace,
    line_up: LineUp,
    known: str,
    targets: str,
    *,
    leave_one_out: bool = False,
    carried: Sequence[str] = (),
    description: str = "Predicting",
) -> Iterator[Query]:
    """Yields queries of user_key, item_key, the targets' `carried` columns, and prediction_0… by method.

    With a fallback there are also the columns filled_0…. Run each query before taking the next.
    """
    tables = dict(line_up.imports)
    for place, method in enumerate(line_up.methods):
        if method.base in MODELS:
            tables[method.name] = f"fitted_{place}"
            with closing(MODELS[method.base].fit(workspace, known, method.network)) as fitted:
                fitted.predict(targets, tables[method.name])
    scorer = scorer_for(workspace, line_up, known, leave_one_out=leave_one_out)
    for scores in scorer.batches(targets, description):
        yield finished(workspace, line_up, scores, tables, carried)


def scorer_for(workspace: Workspace, line_up: LineUp, known: str, *, leave_one_out: bool = False) -> Scorer:
    formulas = [method.formula(workspace.networks.depth) for method in line_up.methods if method.predictor]
    return Scorer(workspace, formulas, known, leave_one_out=leave_one_out)


def finished(
    workspace: Workspace,
    line_up: LineUp,
    scores: Query,
    tables: Mapping[str, str],
    carried: Sequence[str] = (),
) -> Query:
    """Clamps, rounds and fills in. `tables` holds the predictions of the methods without a formula."""
    scored = [method for method in line_up.methods if method.predictor]
    return sql(
        "evidence/finished",
        scores=scores.text,
        sources=[
            f"scores.score_{scored.index(method)}" if method.predictor else f"{tables[method.name]}.prediction"
            for method in line_up.methods
        ],
        tables=list(tables.values()),
        carried=carried,
        dataset=workspace.dataset,
        rounded=line_up.rounded,
        fallback=line_up.methods.index(line_up.fallback) if line_up.fallback else None,
    )
