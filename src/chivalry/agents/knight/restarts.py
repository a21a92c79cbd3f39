"""When a long search starts afresh, and when exploring stops.

A search settles: what it has tried stays spent, and a wrong guess at a precondition stays with it. Several short ones,
each handed the best routes of the last, find more than one long one.
"""

from __future__ import annotations

from chivalry.agents.knight.routes.route import Route
from chivalry.agents.knight.tuning import Tuning
from chivalry.core import EpisodeInfo

LESS_HARM, NO_HARM = 0.1, 0.002
FRUITLESS_SEARCHES = 4
LONGER = 1.3
"""A decent route may be this many times as long as the one that it replaces."""


def scored_length(episode: EpisodeInfo, win: Route | None) -> int:
    """The commands to set aside for each scored episode. A win that is in doubt needs the time more than the margin."""
    return min(episode.limit, round(LONGER * win.length)) if win and win.harm >= NO_HARM else episode.limit


def commands_to_explore(episode: EpisodeInfo, tuning: Tuning, win: Route | None) -> float:
    """How many more commands may go to exploring. `win` is the best route, if it can be relied on to end the game.

    That is until the scored episodes begin. A run that is too short for that explores for a share of its budget.
    """
    left = episode.episodes_left * episode.limit if episode.commands_left is None else episode.commands_left
    budget = left / max(1 - episode.progress, 1e-9)
    for length in (scored_length(episode, win), win.length if win else episode.limit):
        unscored = episode.commands_before_scoring(length) - episode.limit + 1
        if budget - left + unscored >= tuning.least_exploring * budget:
            return unscored
    share = tuning.least_exploring if win and win.harm < NO_HARM else tuning.exploring
    return budget * (share - episode.progress)


class RestartPolicy:
    def __init__(self, tuning: Tuning) -> None:
        self.tuning = tuning
        self.commands = self.restarts = 0
        self.retired = False
        self._best = (0.0, 0.0)
        self._started = self._gained = self._fruitless = 0
        self._progress_at_gain = 0.0

    def note(self, points: float, harm: float, progress: float) -> None:
        """Take in the best route's figures as an episode begins."""
        if (points, -harm - LESS_HARM) > self._best:
            self._best, self._gained, self._progress_at_gain = (points, -harm), self.commands, progress
            self._fruitless = 0

    def restart_now(self, progress: float, commands_left: float) -> bool:
        """Whether to start a new search. It may retire instead."""
        tuning = self.tuning
        stale = self.commands >= max(self._started + 2 * tuning.stale_after, self._gained + tuning.stale_after)
        if self.retired or not stale or commands_left < tuning.stale_after:
            return False
        self._fruitless += self._gained <= self._started
        long_enough = progress - self._progress_at_gain >= tuning.fruitless_share
        self.retired = self._fruitless >= FRUITLESS_SEARCHES and long_enough
        if not self.retired:
            self._started, self.restarts = self.commands, self.restarts + 1
        return not self.retired
