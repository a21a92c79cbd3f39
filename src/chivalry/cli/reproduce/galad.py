"""`chivalry reproduce galad`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from chivalry.cli.bench import FiguresOption, GamesOption, SeedsOption, StartsOption, plan
from chivalry.cli.options import BudgetOption, JobsOption, RayOption, parse_budget
from chivalry.cli.output import JsonOption, print_json, say
from chivalry.core import ChivalryError, FileError


def galad(
    protocol: Annotated[
        str, typer.Option(metavar="NAME", help="tuning, short, or full, which is the paper's.")
    ] = "tuning",
    seeds: SeedsOption = 1,
    agents: Annotated[
        list[str] | None, typer.Option("--agent", metavar="NAME", help="Only these.  [default: the paper's nine]")
    ] = None,
    games: GamesOption = None,
    starts: StartsOption = None,
    budget: BudgetOption = None,
    jobs: JobsOption = None,
    ray: RayOption = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="[default: runs/galad-PROTOCOL]")] = None,
    figures: FiguresOption = None,
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="PATH", help="Play nothing: print the tables of this CSV or sweep's folder."),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Run the GALAD paper's study, and print its tables beside the published figures. Run it again to carry on.

    The paper's own study is --protocol full --seeds 5, which is 675 million commands.

    Example: chivalry reproduce galad --from results/short.csv
    """
    from chivalry.cli.reproduce.galad_tables import print_study
    from chivalry.cli.sweeping import play_sweep
    from chivalry.papers.galad_tables import study
    from chivalry.papers.published import PAPER_AGENTS, shared_games
    from chivalry.runs.store import find_runs
    from chivalry.sweeps.arms import name_arms
    from chivalry.sweeps.figures import read_results
    from chivalry.sweeps.sweep import RESULTS, key_of

    failures = []
    if source:
        if any((games, starts, budget, jobs, ray, out, figures, seeds != 1, protocol != "tuning")):
            raise ChivalryError("--from prints all the runs that it finds, and goes only with --agent and --json.")
        folder = source
        results = read_results(source / RESULTS if source.is_dir() else source)
        results = [result for result in results if not agents or result.agent in agents]
        if not shared_games(result.game for result in results):
            whose = f" of {' or '.join(agents)}" if agents else ""
            raise FileError(source, f"has no run{whose} on the paper's games. `chivalry bench jiminy` makes them.")
    else:
        folder = out or Path("runs") / f"galad-{protocol}"
        specs = plan(
            "jiminy", protocol, name_arms(agents or PAPER_AGENTS), games, starts, seeds, parse_budget(budget, None)
        )
        sweep = play_sweep(folder, specs, jobs, ray, figures=figures)
        results, failures = sweep.results, sweep.failures
    keys = set(map(key_of, results))
    stored = [run for run in find_runs(folder) if run.finished and key_of(run.spec) in keys] if folder.is_dir() else []
    tables = study(results, stored)
    if json:
        print_json(tables | {"failures": [failure.to_json() for failure in failures]})
    elif results:
        print_study(tables)
        say("The paper's figures are means over 5 starts and 5 seeds, at 120,000 commands a run with retries on top.")
    if failures:
        raise typer.Exit(1)
