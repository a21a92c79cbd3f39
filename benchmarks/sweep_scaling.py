"""How much faster a sweep is by the clock on several cores than on one. Run it on a quiet machine.

    python benchmarks/sweep_scaling.py [--cores 2] [--agent galad] [--games starcross,zork1]

Each time is for the whole `chivalry bench` on the tuning protocol, held to that many cores. The runs' own times
tell idle cores, which are the sweep's doing, from cores that slow each other, which are the machine's.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from chivalry.sweeps.figures import read_results


def sweep(cores, agent, games):
    """The seconds that it took, the sum of the runs' own, and each run's other figures."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--protocol", "tuning", "--agent", agent, "--games", games, "--out", folder]
        began = time.monotonic()
        done = subprocess.run(
            [sys.executable, "-m", "chivalry", "bench", "jiminy", *options],
            capture_output=True,
            text=True,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        seconds = time.monotonic() - began
        if done.returncode:
            sys.exit(done.stderr)
        runs = read_results(Path(folder) / "results.csv")
        figures = {(run.game, run.start, run.seed): replace(run, seconds=0).to_json() for run in runs}
        return seconds, sum(run.seconds for run in runs), figures


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--agent", default="galad")
    parser.add_argument("--games", default="starcross,zork1")
    options = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    if not 2 <= options.cores <= len(cores):
        parser.error(f"--cores must be at least 2, and this machine has {len(cores)}")
    one, playing_alone, alone = sweep(cores[:1], options.agent, options.games)
    several, playing_together, together = sweep(cores[: options.cores], options.agent, options.games)
    print(f"{len(alone)} runs: {one:.1f} s on one core, {several:.1f} s on {options.cores}: {one / several:.2f} times")
    print(f"The runs' own times add up to {playing_alone:.1f} s and {playing_together:.1f} s.")
    print("The figures are the same." if alone == together else "The figures differ.")


if __name__ == "__main__":
    main()
