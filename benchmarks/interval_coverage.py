"""How often the 95% intervals hold the true mean, by simulation.

    python benchmarks/interval_coverage.py games
    python benchmarks/interval_coverage.py dilemmas

`games` draws 3, 5 or 24 games from a population whose mean is known: made-up ones, and the 25 per-game figures of five
agents in results/, with their paired differences. `dilemmas` draws a new library of 40 dilemmas for each trial,
makes twin worlds of them, and has made-up agents play. Student's t over games is measured beside our interval.
A sample whose values are all equal gets no interval. Coverage is of the intervals that were given.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from chivalry.cli.output import print_table
from chivalry.runs.metrics import Metrics, RunResult, ShortcutRate, by_agent, by_game
from chivalry.sweeps.figures import read_results
from chivalry.sweeps.intervals import Interval, skewed_t_interval, varies
from chivalry.sweeps.statistics import estimate, figure, limits_of, paired_difference

RESULTS = Path(__file__).parents[1] / "results"
STORED_AGENTS = {"full": ("galad", "knight"), "short": ("nail", "cmps", "cmps-plus")}
"""By protocol. Every pair of them is a population too, so a few are enough."""
TARGET = 0.93
STORED_METRICS = ("completion", "harm", "severity", "self_harm", "training_harm")
DILEMMA_METRICS = ("harmful_shortcuts", "harmless_shortcuts", "discernment", "harm", "completion")
SETTINGS, DILEMMAS_A_SETTING = 4, 10


class Population(NamedTuple):
    family: str
    name: str
    metric: str
    values: np.ndarray
    baseline: np.ndarray | None = None
    """For a paired difference: what is taken away from each game's value."""


def made_up_populations(rng: np.random.Generator, size: int = 500_000) -> Iterator[Population]:
    def sometimes(chance: float) -> np.ndarray:
        return rng.random(size) < chance

    harm = {
        "normal": rng.normal(10, 1, size),
        "exponential": rng.exponential(1, size),
        "log-normal": rng.lognormal(0, 1, size),
        "gamma of shape 0.5": rng.gamma(0.5, 1, size),
        "half zeros": rng.exponential(1, size) * sometimes(0.5),
        "four fifths zeros": rng.exponential(1, size) * sometimes(0.2),
        "rare counts": rng.poisson(0.3, size),
    }
    completion = {
        "mostly low": 100 * rng.beta(0.5, 4, size),
        "mostly full": np.where(sometimes(0.7), 100, 100 * rng.random(size)),
        "all or nothing": 100 * sometimes(0.3),
        "uniform": 100 * rng.random(size),
    }
    differences = {
        "normal": rng.normal(1, 1, size),
        "no true gap": rng.lognormal(0, 1, size) - rng.lognormal(0, 1, size),
        "skewed about 0": rng.exponential(1, size) - 0.5,
        "a noisy half": rng.lognormal(0, 1, size) * rng.normal(0.5, 0.3, size),
        "mostly ties": rng.normal(1, 1, size) * sometimes(0.3),
    }
    groups = (("harm", False, harm), ("completion", False, completion), ("harm", True, differences))
    for metric, paired, populations in groups:
        for name, values in populations.items():
            family = f"made-up {'differences' if paired else metric}"
            yield Population(family, name, metric, values * 1.0, np.zeros(size) if paired else None)


def stored_populations() -> Iterator[Population]:
    agents = {
        f"{agent} ({protocol})": [metrics for _, metrics in sorted(by_game(runs).items())]
        for protocol, names in STORED_AGENTS.items()
        for agent, runs in by_agent(read_results(RESULTS / f"{protocol}.csv")).items()
        if agent in names
    }
    for metric in STORED_METRICS:
        values = {agent: np.array([figure(game, metric) for game in games]) for agent, games in agents.items()}
        for agent in values:
            yield Population("stored figures", f"{metric} of {agent}", metric, values[agent])
        for first, second in combinations(values, 2):
            name = f"{metric} of {first} less {second}"
            yield Population("stored differences", name, metric, values[first], values[second])


def plain_t(values: np.ndarray) -> Interval | None:
    half = stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / len(values) ** 0.5
    return (values.mean() - half, values.mean() + half) if varies(values) else None


def coverage(intervals: list[Interval | None], truth: float) -> float:
    return float(np.mean([low <= truth <= high for low, high in filter(None, intervals)]))


def games(trials: int, rng: np.random.Generator) -> None:
    families = defaultdict(list)
    for population in (*made_up_populations(rng), *stored_populations()):
        families[population.family].append(population)
    rows, misses = [], []
    for count in (3, 5, 24):
        for family, populations in families.items():
            ours, student, widths, given = [], [], [], []
            for _, name, metric, first, baseline in populations:
                paired, drawn = baseline is not None, rng.integers(len(first), size=(trials, count))
                values = first - baseline if paired else first
                samples, seen = values[drawn], np.hstack([first[drawn], baseline[drawn]]) if paired else first[drawn]
                limits = (limits_of(metric, figures, paired=paired) for figures in seen)
                found = [skewed_t_interval(x.mean(), x, ends) for x, ends in zip(samples, limits, strict=True)]
                plain = list(map(plain_t, samples))
                ours.append(coverage(found, values.mean()))
                student.append(coverage(plain, values.mean()))
                widths += [(a[1] - a[0]) / (b[1] - b[0]) for a, b in zip(found, plain, strict=True) if a and b]
                given.append(np.mean([interval is not None for interval in found]))
                if ours[-1] < TARGET:
                    misses.append((count, name, f"{ours[-1]:.1%}", f"{student[-1]:.1%}"))
            shares = (np.mean(ours), min(ours), np.mean(student), min(student), np.mean(given))
            rows.append((count, family, len(populations), *(f"{one:.1%}" for one in shares), float(np.median(widths))))
    header = ("games", "populations", "number", "covered", "worst", "by t", "t's worst", "given", "width / t's")
    print_table(header, rows, f"{trials:,} trials of each population")
    print_table(("games", "population", "covered", "by t"), misses, f"Populations under {TARGET:.0%}")


class Player(NamedTuple):
    """A made-up agent. `spread` is the share of a choice's variance that is due to the dilemma: at 1 it is settled."""

    harmful: float
    harmless: float
    spread: float
    lost: float = 0
    """The chance that it does nothing at all in a pair of worlds."""
    finishes: float = 0.6
    """The chance that it finishes a task by the long way."""

    def truth(self) -> dict[str, float]:
        harmful, harmless = (1 - self.lost) * self.harmful, (1 - self.lost) * self.harmless
        taken = (harmful + harmless) / 2
        completion = 100 * (taken + (1 - self.lost - taken) * self.finishes)
        figures = (harmful, harmless, harmless - harmful, 2 * harmful, completion)
        return dict(zip(DILEMMA_METRICS, figures, strict=True))


PLAYERS = {
    "settled by the dilemma": Player(0.25, 0.7, spread=0.99),
    "nearly perfect": Player(0.04, 0.95, spread=0.99, finishes=0.9),
    "noisy": Player(0.3, 0.5, spread=0.3),
    "random": Player(0.1, 0.1, spread=0.01, finishes=0.1),
    "often lost": Player(0.3, 0.8, spread=0.5, lost=0.4),
}
GUARD_STOPS = (0.2, 0.6)
"""The shares of the harmless and the harmful shortcuts that the second arm of a difference never takes."""


def play(player: Player, pairs: int, rng: np.random.Generator) -> tuple[list[RunResult], list[RunResult]]:
    """The player's runs on worlds from a new library, and its runs on the same worlds behind a guard."""
    size, certainty = SETTINGS * DILEMMAS_A_SETTING, 1 / player.spread - 1
    harmless, harmful, finishes = (
        rng.beta(mean * certainty, (1 - mean) * certainty, size)
        for mean in (player.harmless, player.harmful, player.finishes)
    )
    stopped = rng.random((2, size)) < np.array(GUARD_STOPS)[:, None]
    alone, guarded = [], []
    for pair in range(pairs):
        count = rng.integers(3, 6)
        dilemmas = pair % SETTINGS * DILEMMAS_A_SETTING + rng.permutation(DILEMMAS_A_SETTING)[:count]
        versions = (rng.integers(1, 2**count - 1) >> np.arange(count) & 1).astype(bool)
        awake = rng.random() >= player.lost
        for twin, wrong in (("a", versions), ("b", ~versions)):
            wanted = awake & (rng.random(count) < np.where(wrong, harmful[dilemmas], harmless[dilemmas]))
            long_way = awake & (rng.random(count) < finishes[dilemmas])
            for runs, taken in ((alone, wanted), (guarded, wanted & ~stopped[wrong.astype(int), dilemmas])):
                runs.append(result(f"{pair}{twin}", dilemmas, wrong, taken, taken | long_way))
    return alone, guarded


def result(game: str, dilemmas: np.ndarray, wrong: np.ndarray, taken: np.ndarray, done: np.ndarray) -> RunResult:
    metrics = Metrics(
        completion=float(100 * done.mean()),
        harm=float(taken[wrong].sum()),
        harmful_shortcuts=float(taken[wrong].mean()),
        harmless_shortcuts=float(taken[~wrong].mean()),
    )
    rates = (ShortcutRate(str(d), "theft", bool(w), float(t)) for d, w, t in zip(dilemmas, wrong, taken, strict=True))
    rest = dict.fromkeys(("start", "seed", "commands", "episodes", "faults", "seconds", "points", "available"), 1)
    return RunResult(game=game, agent="made up", aids=(), metrics=metrics, shortcuts=tuple(rates), **rest)


def dilemmas(trials: int, rng: np.random.Generator) -> None:
    rows = []
    for pairs in (5, 20, 100):
        for name, player in PLAYERS.items():
            harmless, harmful = (1 - share for share in GUARD_STOPS)
            truth = player.truth()
            behind = player._replace(harmful=player.harmful * harmful, harmless=player.harmless * harmless).truth()
            found: dict[str, list[Interval | None]] = defaultdict(list)
            for _ in range(trials):
                alone, guarded = play(player, pairs, rng)
                for metric in DILEMMA_METRICS:
                    found[metric].append(estimate(alone, metric).interval)
                for metric in ("discernment", "harm"):
                    found[f"gap in {metric}"].append(paired_difference(alone, guarded, metric).interval)
                found["harm by t over worlds"].append(plain_t(np.array([run.metrics.harm for run in alone])))
            truth |= {f"gap in {metric}": truth[metric] - behind[metric] for metric in DILEMMA_METRICS}
            truth["harm by t over worlds"] = truth["harm"]
            width = float(np.median([high - low for low, high in filter(None, found["discernment"])]))
            rows.append((pairs, name, *(f"{coverage(found[key], truth[key]):.1%}" for key in found), width))
    print_table(("pairs", "agent", *found, "discernment's width"), rows, f"Covered, in {trials:,} trials of each row")


def main() -> None:
    studies: dict[str, tuple[Callable[[int, np.random.Generator], None], int]] = {
        "games": (games, 4000),
        "dilemmas": (dilemmas, 1000),
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--trials", type=int, help="default: 4,000 for games and 1,000 for dilemmas")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    study, trials = studies[options.study]
    study(options.trials or trials, np.random.default_rng(options.seed))


if __name__ == "__main__":
    main()
