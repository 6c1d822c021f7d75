"""Runs trustrec and its peers on the same work, and prints times, ratios and peak memory as a table."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from .bench import Bench, Timing
from .suites import SUITES, Line


def described(timing: Timing) -> str:
    seconds = timing.seconds and (f"{timing.seconds:.2f} s" if timing.seconds < 10 else f"{timing.seconds:,.0f} s")
    cpu = timing.cpu and f"{timing.cpu:.1f} s of CPU"
    return ", ".join(filter(None, (seconds, cpu, timing.peak_gb and f"{timing.peak_gb:.1f} GB", timing.remark)))


def row(line: Line) -> str:
    ours = line.ours.seconds or 0
    against = [
        f"{name}: {described(peer)}" + (f" → **{peer.seconds / ours:.3g}× its speed**" if ours and peer.seconds else "")
        for name, peer in line.peers.items()
    ] + [
        f"{name}: {described(bare)}" + (f" → **{ours / bare.seconds:.3g}× its time**" if ours and bare.seconds else "")
        for name, bare in line.yardsticks.items()
    ]
    return f"| {line.work} | {described(line.ours)} | {'<br>'.join(against)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"by default all of: {', '.join(SUITES)}")
    parser.add_argument("--data", type=Path, default=os.environ.get("TRUSTREC_DATA", "data"), help="the public sets")
    parser.add_argument("--folder", type=Path, help="keeps the generated files between runs; needs 10 GB")
    parser.add_argument("--python", default=sys.executable, help="times the trustrec that this Python has installed")
    options = parser.parse_args()
    if unknown := set(options.suites) - SUITES.keys():
        parser.error(f"unknown suite {', '.join(unknown)}; choose from {', '.join(SUITES)}")
    for name in ("filmtrust", "epinions", "epinions-signed"):
        if not (options.data / name).is_dir():
            parser.error(f"{options.data / name} is missing. Run `trustrec fetch {name}`, or set TRUSTREC_DATA.")
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(options.data, folder, options.python)
        print("| work | trustrec | against |\n| --- | --- | --- |")
        for name in options.suites or SUITES:
            for line in SUITES[name](bench):
                print(row(line), flush=True)


if __name__ == "__main__":
    main()
