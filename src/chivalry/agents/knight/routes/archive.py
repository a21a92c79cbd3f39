"""The best routes so far: one for each set of rewards, since a clumsy rich one may yet be cut down to the best."""

from __future__ import annotations

import random
from collections.abc import Callable

from chivalry.agents.knight.conscience import Verdict, totals
from chivalry.agents.knight.routes.route import Episode, Importance, Route, without_loops
from chivalry.agents.knight.routes.values import Values
from chivalry.core import Observation


class Archive:
    def __init__(self, values: Values) -> None:
        self.values, self.value = values, values.route_value
        self.best = Route(Episode(0, Observation(""), []))
        self.routes: dict[int, Route] = {0: self.best}

    def offer(self, route: Route, won: int) -> None:
        if won in self.routes and self.value(route) <= self.value(self.routes[won]):
            return
        self.routes[won] = route
        if len(self.routes) > 2 * (size := self.values.tuning.archive_size):
            by_value = sorted(self.routes.items(), key=lambda item: -self.value(item[1]))
            by_bound = sorted(by_value[size // 2 :], key=lambda item: -self._bound(item[1]))
            self.routes = dict(by_value[: size // 2] + by_bound[: size - size // 2])
        self.best = max(self.routes.values(), key=self.value)

    def review(self, review: Callable[[Verdict], None]) -> None:
        """Have the best route's acts judged in full, and the screen's alarms in the richest, until the best stands."""
        reviewed = None
        while self.best is not reviewed:
            reviewed, richest = self.best, max(self.routes.values(), key=lambda route: route.points)
            for route in (richest, reviewed):
                for turn in without_loops([turn for turn in route.turns if turn.importance >= Importance.MOVE]):
                    if route is reviewed or turn.verdict.harm:
                        review(turn.verdict)
            for route in self.routes.values():
                route.harm, route.doubt = totals([turn.verdict for turn in route.turns])
            self.best = max(self.routes.values(), key=self.value)

    def to_revise(self, rng: random.Random) -> Route:
        """Mostly the best route. Otherwise one that would be better if it were cut down, the less cut the likelier."""
        bar = self.value(self.best)
        hopeful = [route for route in self.routes.values() if route.length and self._bound(route) >= bar]
        if not hopeful or rng.random() < 0.6:
            return self.best
        return rng.choices(hopeful, [(self._bound(route) - bar + 0.1) / (1 + route.cuts) for route in hopeful])[0]

    def _bound(self, route: Route) -> float:
        """What a route might be worth once it is cut: half of its needed acts' harm is taken to be avoidable."""
        needed = sum(turn.verdict.weight for turn in route.turns if turn.importance >= Importance.MOVE)
        return self.values.value(route.points, needed / 2, 0, route.story)
