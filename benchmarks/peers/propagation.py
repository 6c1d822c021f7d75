"""Breadth-first search along trust edges from every source. The peers count the pairs and store nothing."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .timing import Trial, Users

Edges = NDArray[np.int64]


def graphblas(edges: Edges, sources: Users, horizon: int, trial: Trial) -> int:
    """Masked products of a batch of frontiers with the adjacency matrix."""
    import graphblas as gb

    # Sources are independent, so a process per core saves the threads' waiting for each other.
    gb.ss.config["nthreads"] = 1
    size = edges.max() + 1
    adjacency = gb.Matrix.from_coo(*edges.T, True, nrows=size, ncols=size)
    step = gb.semiring.any_pair[bool]
    # The fastest sizes tried. Forcing the bitmap or the sparse format did not beat the library's choice.
    batch_size = 4096 if horizon <= 2 else 128

    def search(batch: Users) -> int:
        seen = gb.Matrix.from_coo(np.arange(len(batch)), batch, True, nrows=len(batch), ncols=size)
        frontier = adjacency[batch, :].new()
        pairs: int = frontier.nvals
        for _ in range(horizon - 1):
            seen(frontier.S) << True
            frontier(~seen.S, replace=True) << step(frontier @ adjacency)
            pairs += frontier.nvals
        return pairs

    def reached(part: Users) -> int:
        return sum(search(part[start : start + batch_size]) for start in range(0, len(part), batch_size))

    return sum(trial.spread(reached, sources))


def igraph(edges: Edges, sources: Users, horizon: int, trial: Trial) -> int:
    from igraph import Graph

    graph = Graph(edges=edges, directed=True)

    def reached(batch: Users) -> int:
        return sum(graph.neighborhood_size(batch.tolist(), order=horizon, mode="out", mindist=1))

    return sum(trial.spread(reached, sources))


def networkx(edges: Edges, sources: Users, horizon: int, trial: Trial) -> int:
    import networkx as nx

    graph = nx.DiGraph(edges.tolist())

    def reached(batch: Users) -> int:
        return sum(len(nx.single_source_shortest_path_length(graph, a, horizon)) - 1 for a in batch.tolist())

    return sum(trial.spread(reached, sources))


def read_trust(path: Path) -> Edges:
    """The trust edges of a SNAP file, with users numbered busiest first, which suits the cache."""
    stated = pd.read_csv(path, sep=r"\s+", comment="#", names=["source", "target", "sign"])
    latest = stated.drop_duplicates(["source", "target"], keep="last")
    ends = latest.query("sign > 0 and source != target")[["source", "target"]].to_numpy().ravel()
    return pd.Series(ends).value_counts().index.get_indexer(pd.Index(ends)).reshape(-1, 2)


def run(peer: Callable[[Edges, Users, int, Trial], int], trial: Trial, graph: Path, horizon: int) -> dict[str, float]:
    edges = read_trust(graph)
    pairs = peer(edges, trial.sample(np.unique(edges[:, 0])), horizon, trial)
    return {"pairs": round(pairs / trial.share)}
