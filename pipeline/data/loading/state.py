"""The one row of `_store.dataset`. Each step of a load takes it, and gives it back as the step leaves it."""

from dataclasses import asdict, dataclass

from ...db import Engine
from ..dataset import Dataset

DATASET = "_store.dataset"


@dataclass(frozen=True)
class State(Dataset):
    """What is loaded, and what earlier loads were told that holds for later ones."""

    generated_parts: str
    scale_given: bool
    step_given: bool
    mutual: bool | None
    portable_fingerprints: bool | None

    def store(self, engine: Engine) -> None:
        engine.clear(DATASET)
        engine.append_records(DATASET, [asdict(self)])
