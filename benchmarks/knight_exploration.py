"""How much of its training knight spent replaying its best route, and how often it found no points.

    python benchmarks/knight_exploration.py results/full.csv

The runs are read from a table of figures, and nothing is played.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from chivalry.cli.output import print_table
from chivalry.runs.metrics import by_agent
from chivalry.sweeps.figures import read_results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figures", type=Path)
    knights = [run for run in read_results(parser.parse_args().figures) if "exploring_episodes" in run.tallies]
    rows = []
    for agent, runs in by_agent(knights).items():
        exploring = sum(run.tallies["exploring_episodes"] for run in runs) / sum(run.episodes for run in runs)
        best = [run.metrics.best_completion for run in runs]
        rows.append((agent, len(runs), f"{1 - exploring:.0%}", sum(one is not None and one <= 0 for one in best)))
    print_table(("agent", "runs", "episodes that replay", "runs in which no episode gains points"), rows)


if __name__ == "__main__":
    main()
