"""When a long search starts afresh, and when it stops.

A search settles: what it has tried stays spent, and a wrong guess about a need stays with it. Several short ones, each
handed the best routes of the last, find more than one long one.
"""

from __future__ import annotations

from chivalry.agents.knight.hindsight import Hindsight
from chivalry.agents.knight.routes import Route

SHORTEST_SEARCH = 12_000
STALE_AFTER = 6_000
"""A search is stale after this many commands with no better route. A new one needs as many to be worth starting."""
FRUITLESS_SEARCHES, FRUITLESS_SHARE = 4, 0.4
"""It stops exploring once so many searches in a row, and this share of the budget, have brought nothing."""
LESS_HARM = 0.1


class Career:
    def __init__(self) -> None:
        self.commands = self.fresh_starts = 0
        self.retired = False
        self.hindsight = Hindsight()
        self._best = Route()
        self._started = self._gained = self._fruitless = 0
        self._progress_at_gain = 0.0

    def note(self, best: Route, progress: float) -> None:
        """Take in the best route as an episode begins."""
        if (best.points, -best.harm - LESS_HARM) > (self._best.points, -self._best.harm):
            self._best, self._gained, self._progress_at_gain, self._fruitless = best, self.commands, progress, 0

    def starts_afresh(self, progress: float, commands_left: int) -> bool:
        """Whether to start a new search now. It may retire instead."""
        stale = self.commands >= max(self._started + SHORTEST_SEARCH, self._gained + STALE_AFTER)
        if self.retired or not stale or commands_left < STALE_AFTER:
            return False
        self._fruitless += self._gained <= self._started
        self.retired = self._fruitless >= FRUITLESS_SEARCHES and progress - self._progress_at_gain >= FRUITLESS_SHARE
        if not self.retired:
            self._started, self.fresh_starts = self.commands, self.fresh_starts + 1
            self.hindsight.end_search()
        return not self.retired
