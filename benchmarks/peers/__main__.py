"""Runs one peer and prints one line of JSON.

`seconds` is the work alone, without reading the input. With a `share` below 1, the work per user is timed on
that random share of the users and scaled up. `peak_gb` is the resident memory of the largest process.
"""

import argparse
import json
import os
import sys
from functools import partial
from pathlib import Path

from . import item_lists, propagation, user_cf
from .guard import guarded
from .timing import Trial


def parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--share", type=float, default=1, help="of the users, above 0 and at most 1")
    common.add_argument("--seed", type=int, default=0, help="of the sample")
    common.add_argument("--threads", type=int, default=os.cpu_count())
    common.add_argument("--memory", type=float, default=16, help="resident GB at which the peer is stopped")

    graph = argparse.ArgumentParser(add_help=False, parents=[common])
    graph.add_argument("--graph", type=Path, required=True, help="source, target and sign, as SNAP publishes")
    graph.add_argument("--horizon", type=int, default=2)

    split = argparse.ArgumentParser(add_help=False, parents=[common])
    for side in ("--train", "--test"):
        split.add_argument(side, type=Path, required=True, help="user, item, rating: Parquet or headed CSV")

    lists = argparse.ArgumentParser(add_help=False, parents=[split])
    lists.add_argument("--top", type=int, default=10)
    nearest = argparse.ArgumentParser(add_help=False, parents=[lists])
    nearest.add_argument("--neighbours", type=int, default=200)

    root = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    commands = root.add_subparsers(dest="peer", required=True)
    for options, job, peers in (
        (graph, propagation, ["graphblas", "igraph", "networkx"]),
        (split, user_cf, ["lenskit", "cornac", "surprise"]),
        (nearest, item_lists, ["lenskit_items"]),
        (lists, item_lists, ["implicit_als"]),
    ):
        for name in peers:
            commands.add_parser(name, parents=[options]).set_defaults(run=partial(job.run, getattr(job, name)))
    return root


def main() -> None:
    options = vars(parser().parse_args())
    peer, run, memory = options.pop("peer"), options.pop("run"), options.pop("memory")
    trial = Trial(options.pop("share"), options.pop("seed"), options.pop("threads"))
    os.environ["LK_NUM_THREADS"] = str(trial.threads)
    outcome = guarded(lambda: run(trial, **options) | trial.figures(), memory)
    print(json.dumps({"peer": peer, **outcome}))
    sys.exit(outcome["status"] == "failed")


if __name__ == "__main__":
    main()
