"""Breadth-first search along trust edges from every source. The peers count the pairs and store nothing."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .timing import Trial, Users

type Edges = NDArray[np.int64]


def graphblas(edges: Edges, sources: Users, horizon: int, trial: Trial) -> int:
    """Masked products of a batch of frontiers with the adjacency matrix."""
    from suitesparse_graphblas import initialize, lib
    from suitesparse_graphblas.api import global_options, matrix, scalar

    initialize()
    # Sources are independent, so a process per core saves the threads' waiting for each other.
    global_options.global_option_set_int32(lib.GxB_NTHREADS, 1)
    size = int(edges.max()) + 1
    true = scalar.scalar_new(lib.GrB_BOOL)
    scalar.set_bool(true, True)

    def marked(rows: Users, columns: Users, height: int) -> object:
        cells = matrix.matrix_new(lib.GrB_BOOL, height, size)
        matrix.matrix_build_bool(cells, rows.copy(), columns.copy(), np.ones(len(rows), bool), len(rows), lib.GrB_LOR)
        return cells

    adjacency = marked(*edges.T, size)
    # The fastest sizes tried. Forcing the bitmap or the sparse format did not beat the library's choice.
    batch_size = 4096 if horizon <= 2 else 128

    def search(batch: Users) -> int:
        height, pairs = len(batch), 0
        seen = marked(np.arange(height), batch, height)
        frontier = matrix.matrix_dup(seen)
        for hop in range(horizon):
            if hop:
                whole = (lib.GrB_ALL, height, lib.GrB_ALL, size)
                matrix.matrix_assign_scalar(seen, true, *whole, mask=frontier, desc=lib.GrB_DESC_S)
            # RSC: the frontier is replaced by what lies outside the mask's structure.
            matrix.matrix_mxm(frontier, lib.GxB_ANY_PAIR_BOOL, frontier, adjacency, mask=seen, desc=lib.GrB_DESC_RSC)
            pairs += matrix.matrix_nvals(frontier)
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
