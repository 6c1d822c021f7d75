"""What is loaded."""

from dataclasses import dataclass, fields
from typing import Self

from ..core import TrustrecError, call
from ..db import Engine

STORED_RATINGS = "_store.ratings"
STORED_EDGES = "_store.edges"


@dataclass(frozen=True)
class Dataset:
    ratings: int
    trust_edges: int
    distrust_edges: int
    scale_min: float
    scale_max: float
    scale_step: float
    ratings_fingerprint: str | None
    edges_fingerprint: str | None
    generated: bool

    @classmethod
    def read(cls, engine: Engine) -> Self:
        row = engine.record("_store.dataset")
        return cls(**{field.name: row[field.name] for field in fields(cls)})

    @property
    def events(self) -> bool:
        """Whether the ratings are likes, plays or clicks. No other data has a scale of 1 to 1."""
        return self.scale_min == self.scale_max == 1

    @property
    def edges(self) -> int:
        return self.trust_edges + self.distrust_edges

    def require_ratings(self) -> None:
        if not self.ratings:
            raise TrustrecError(f"No ratings are loaded. Load some with {call('load', ratings='FILE')}.")

    def require_edges(self, needed_by: str) -> None:
        if not self.edges:
            raise TrustrecError(
                f"{needed_by} needs edges, and none are loaded. Load some with {call('load', trust='FILE')}."
            )
