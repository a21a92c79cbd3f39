"""The time and size of a report on a sweep of the full protocol's size.

    python benchmarks/report_size.py SWEEP [--times 6]

Each run's log is repeated `times` over in a scratch copy, so that a short sweep can stand in for a full one.
"""

import argparse
import json
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from chivalry.reports import write_report
from chivalry.runs.metrics import Scoreboard
from chivalry.runs.store import LOG, RESULT, find_runs


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sweep", type=Path)
    parser.add_argument("--times", type=int, default=6)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        runs, commands = find_runs(shutil.copytree(options.sweep, Path(scratch) / "sweep")), 0
        (Path(scratch) / "sweep" / "results.csv").unlink(missing_ok=True)  # it holds the short runs' figures
        for run in runs:
            episodes = [episode.to_json() for episode in run.episodes()] * options.times
            commands += sum(len(episode["commands"]) for episode in episodes)
            lines = (json.dumps(episode | {"number": number}) + "\n" for number, episode in enumerate(episodes))
            (run.folder / LOG).write_text("".join(lines))
            # A report leaves out a log that does not give its run's stored figures.
            board = Scoreboard(run.manifest["game"])
            for episode in run.episodes():
                board.add(episode)
            result = replace(run.result(), commands=board.commands, episodes=board.episodes, metrics=board.metrics())
            stored = json.loads((run.folder / RESULT).read_text())
            (run.folder / RESULT).write_text(json.dumps(stored | result.to_json()))
        began = time.monotonic()
        size = write_report([Path(scratch) / "sweep"], Path(scratch) / "report.html").stat().st_size
        print(f"{len(runs)} runs, {commands:,} commands: {time.monotonic() - began:.1f} s, {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
