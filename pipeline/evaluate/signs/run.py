"""A run that hides edges, and scores methods on their signs."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...core import TrustrecError, note, progress, unknown
from ...core.settings import Names, name_list, values
from ...data.dataset import Dataset
from ...data.splits import Split
from ...db import Relation, Scope, Table, rows_of
from ...networks.building import obtain_networks, settings_in_force
from ...networks.network import Network
from ...networks.registry import NETWORKS, find_network, own_network_files
from ..runs import RunRecord
from .edges import are_mutual, placed_edges, require_both_signs, step, without_reverses
from .model import fitted_scores
from .splits import divide_edges

FITTED, BASELINES = "fitted", ("always_trust", "reputation")
DEFAULT_METHODS = (*BASELINES, "trust", "signed", FITTED)


@dataclass
class SignRun:
    split: Split
    settings: dict[str, Any]  # those of networks that were given
    reverse: bool
    network_seconds: float = 0

    def score(self, scope: Scope, names: Names | None, templates: Path | None) -> Table:
        """Stores the run, and returns its results."""
        engine, dataset, methods = scope.engine, Dataset.read(scope.engine), _line_up(names, templates)
        require_both_signs(dataset)
        run, mutual = RunRecord(engine, list(methods)), are_mutual(engine)
        # Edges to one target are alike, as are those from one source. So `compare` tests by both, as it does for items.
        segment = {"run_id": run.id, "segment": "all", "segment_bit": 1, "of_items": True}
        engine.append_records("_store.run_segments", [segment])
        self.reverse &= not mutual
        chosen = values(*settings_in_force(engine, self.settings)) | {"reverse": self.reverse}
        folds, fingerprint = divide_edges(scope, self.split, mutual, signed=True)
        with progress("Predicting signs", len(folds) * len(methods)) as advance:
            for fold in folds:
                with Scope(engine) as sides:
                    known, hidden = sides.table(rows_of(fold.known)), sides.table(rows_of(fold.hidden))
                    self._refuse_empty(engine.count(known), engine.count(hidden))
                    for name, network in methods.items():
                        with Scope(engine) as work:
                            scores = self._scores(work, network or name, known, hidden)
                            rows = step("stored", hidden=hidden, scores=scores, run_id=run.id, fold=fold.number)
                            engine.append("_store.sign_predictions", rows.bind(method=name))
                        advance(1)
        engine.append("_store.sign_results", step("metrics", placed=placed_edges(run.id)))
        facts = {"task": "signs", "split": str(self.split), "seed": self.split.seed, "test_fingerprint": fingerprint}
        facts |= {"undated_edges_known": self.split.undated_edges_known, "network_seconds": self.network_seconds}
        texts = {("network", name): network.definition for name, network in methods.items() if network}
        run.store_run(dataset, chosen, facts | {"rounded": False, "has_predictions": True}, texts)
        results = engine.table(step("results", run_id=run.id))
        if results.records()[0]["auc"] is None:
            note("All the hidden edges have the same sign, so there is no AUC or macro-F1.")
        return results

    def _refuse_empty(self, known: int, hidden: int) -> None:
        if not (known and hidden):
            raise TrustrecError(
                f"The split {self.split} hides {hidden:,} edges and keeps {known:,}. "
                "Choose another split or seed, which leaves edges on both sides."
            )

    def _scores(self, scope: Scope, method: Network | str, known: Relation, hidden: Relation) -> Relation:
        """A method gets the hidden pairs without their signs."""
        pairs = scope.table(step("pairs", edges=hidden))
        if method == FITTED:
            return fitted_scores(scope, known, pairs, reverse=self.reverse)
        if isinstance(method, str):
            return step(method, pairs=pairs, known=known)
        started, sources = time.perf_counter(), scope.table(step("sources", pairs=pairs))
        edges = known if self.reverse else scope.table(without_reverses(known, pairs))
        settings, *_ = settings_in_force(scope.engine, self.settings)
        built = obtain_networks(scope, [method], settings, edges=edges, sources=sources)
        self.network_seconds += time.perf_counter() - started
        return step("network", weights=method.look_up(built, sources, pairs))


def _line_up(names: Names | None, templates: Path | None) -> dict[str, Network | None]:
    """Each method's name, with its network if it is one. `all` stands for every method."""
    networks = [*NETWORKS, *(path.stem for path in own_network_files(templates))]
    every = [*BASELINES, *(name for name in networks if name != "direct"), FITTED]  # no hidden edge is a direct one
    chosen = [one for name in name_list(names) or DEFAULT_METHODS for one in (every if name == "all" else [name])]
    for name in chosen:
        if name not in (*every, *networks):
            raise unknown("method of signs", name, [*every, "all"])
        if name in (*BASELINES, FITTED) and name in networks:
            raise TrustrecError(f"Your network {name} has the name of a method of signs. Rename its file.")
    return {name: find_network(name, templates) if name in networks else None for name in chosen}
