"""What imports of predictions and of lists share."""

from dataclasses import dataclass, field
from typing import NoReturn

from ...core import Source, TrustrecError
from ...db import Scope
from ...evidence.needs import Context
from ..method import Fit, Method

ENOUGH_TO_TELL = 20  # rows, for each fold


@dataclass(frozen=True, kw_only=True)
class Import(Method, Fit):
    file: Source = field(compare=False)

    kind = "an import"

    def fit(self, scope: Scope, context: Context) -> Fit:
        return self

    def _refuse(self, fault: str) -> NoReturn:
        raise TrustrecError(f"The import {self.name} {fault}")
