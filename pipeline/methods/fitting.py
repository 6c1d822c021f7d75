"""Fitted models: they learn from the known ratings, and then predict any pair."""

from abc import abstractmethod

from ..db.scope import Scope
from ..db.templates import Relation
from ..evidence.formula import Formula
from ..evidence.needs import Context
from .method import Feature, Method
from .predicting import PredictingFit


class Model(Method):
    kind = "a fitted model"
    supports = Feature.RATINGS | Feature.LISTS  # leave-one-out would take a fit for each rating


class ModelFit(PredictingFit):
    @abstractmethod
    def predictions(self, scope: Scope, context: Context, targets: Relation) -> str:
        """A table in the scope, with user_key, item_key and prediction for each of the targets."""

    def formula(self, scope: Scope, context: Context, targets: Relation) -> Formula:
        return Formula("given", given=self.predictions(scope, context, targets))
