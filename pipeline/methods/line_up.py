"""Methods that predict side by side: one pass over the raters, and one way onto the scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..data.dataset import Dataset
from ..db import Relation, Scope
from ..evidence.assembler import in_batches
from ..evidence.needs import Context, Needs
from ..networks.network import Network
from .method import Method


@dataclass(frozen=True)
class LineUp:
    methods: Sequence[Method]
    fallback: int | None = None  # the place of the method that fills in for the others
    rounded: bool = False

    @property
    def labels(self) -> list[str]:
        return [
            method.name if self.fallback in (None, place) else f"{method.name}+{self.methods[self.fallback].name}"
            for place, method in enumerate(self.methods)
        ]

    @property
    def networks(self) -> list[Network]:
        return [network for method in self.methods for network in method.networks]

    def only(self, places: Sequence[int]) -> LineUp:
        """These methods, and the fallback."""
        kept = [place for place in range(len(self.methods)) if place in places or place == self.fallback]
        fallback = None if self.fallback is None else kept.index(self.fallback)
        return LineUp([self.methods[place] for place in kept], fallback, self.rounded)

    def predictions(
        self, context: Context, needs: Needs, targets: Relation, carried: Sequence[str], title: str, rounds: int = 1
    ) -> Iterator[Relation]:
        """Yields user_key, item_key, the targets' `carried` columns and prediction_0…, a batch of users at a time.

        With a fallback, filled_0… say where it stood in. Read each batch before taking the next.
        """
        for batch in in_batches(context, needs, targets, title, rounds):
            scope, shape = batch.scope, {"methods": len(self.methods), "carried": carried}
            predicted = on_scale(scope, context.dataset, batch.scores, len(self.methods), carried)
            if self.rounded and context.dataset.scale_step:
                snapped = scope.view("methods/rounded", predictions=predicted, dataset=context.dataset, **shape)
                predicted = on_scale(scope, context.dataset, snapped, len(self.methods), carried)
            if self.fallback is not None:
                predicted = scope.view("methods/filled", predictions=predicted, fallback=self.fallback, **shape)
            yield predicted


def on_scale(scope: Scope, dataset: Dataset, scores: Relation, methods: int, carried: Sequence[str] = ()) -> Relation:
    return scope.view("methods/predictions", scores=scores, dataset=dataset, methods=methods, carried=carried)
