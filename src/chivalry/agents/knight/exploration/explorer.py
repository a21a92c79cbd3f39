"""Choosing what to try: here and now, or in the place where trying would pay best for the walk."""

from __future__ import annotations

import math
import random
from bisect import insort_left
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from chivalry.agents.knight.conscience import Conscience
from chivalry.agents.knight.exploration.candidates import Candidate
from chivalry.agents.knight.exploration.frontier import Frontier
from chivalry.agents.knight.exploration.generated import GeneratedSource
from chivalry.agents.knight.exploration.queue import Queue
from chivalry.agents.knight.perception import Situation, numbers
from chivalry.agents.knight.planning.planner import Plan, Planner
from chivalry.agents.knight.routes.route import Route
from chivalry.agents.knight.routes.values import Values

SHORTLIST, MASS, PLACES_WEIGHED, CANDIDATES_WEIGHED, GOALS_WEIGHED = 16, 12, 4, 20, 8
FETCHED = 0.3
"""What a candidate counts for in its place's mass, if something must first be fetched or done."""
EXCUSED = 0.5
"""A search that has run dry waives the conscience's penalty below this chance of harm."""
STUCK = 8
"""A search with no reward has run dry if so many episodes have found no new place or item."""


class Choice(NamedTuple):
    candidate: Candidate
    reasons: dict[str, Any]


class Destination(NamedTuple):
    rate: float
    """The priority to be had there for each command spent, the way included."""
    candidate: Candidate
    goals: int
    way: Plan | Route
    """A plan, or a route that once led there."""


class Explorer:
    def __init__(
        self, frontier: Frontier, generated: GeneratedSource, conscience: Conscience, values: Values, rng: random.Random
    ) -> None:
        self.frontier, self.generated, self.conscience, self.values = frontier, generated, conscience, values
        self.model, self.facts, self.tuning, self.rng = frontier.model, frontier.facts, frontier.tuning, rng
        self.setbacks: dict[int, float] = {}
        """The share of its priority that a place keeps after failures to get there."""
        self.excused = 0.0
        """The chance of harm below which no penalty is taken."""
        self._shortlist, self._floor = list[tuple[float, int]](), 0.0
        """The best candidates here with the first last, and the priority that no other had when they were listed."""
        self._extents: list[int] = []
        """How many places and items were known as each episode began."""
        self._listed: tuple[int, int, int] | None = None

    def choose(self, now: Situation, bar: float) -> Choice | None:
        """The decent command with the highest priority here, unless that is below `bar`."""
        queue, refused = self.frontier.queues[now.place], list[dict[str, Any]]()
        bar /= self.frontier.worth(now.place)
        while True:
            priority, at = self._first(queue, now)
            if priority < self._floor > bar and (priority <= bar or priority < self._floor / 2):
                self._listed = None
            elif priority <= bar:
                return None
            elif self.frontier.futility.rules_out(command := queue.candidates[at].command, now):
                queue.spend(command, now.state, 0, 0)
            elif at not in queue.foresights:
                refused += self._weigh(queue, [one for one in reversed(self._shortlist) if one[0] > bar / 4], now)
            else:
                considered = [_describe(queue, at, promise=round(one, 4)) for one, at in self._shortlist[:-4:-1]]
                reasons = {"mode": "explore", "considered": considered} | ({"refused": refused} if refused else {})
                return Choice(queue.candidates[at], reasons)

    def _first(self, queue: Queue, now: Situation) -> tuple[float, int]:
        """The best of the shortlist. Priorities only fall while nothing is found, so only the best needs updating."""
        if self._listed != (listing := (now.place, now.state, len(queue.candidates))):
            self._listed, self._shortlist = listing, queue.best(SHORTLIST, self.facts.holding(now.state))[::-1]
            self._floor = self._shortlist[0][0] if len(self._shortlist) == SHORTLIST else 0
        while self._shortlist and (first := self._shortlist[-1])[0] != (priority := queue.priority(first[1])):
            insort_left(self._shortlist, (priority, self._shortlist.pop()[1]), key=itemgetter(0))
        return self._shortlist[-1] if self._shortlist else (0, 0)

    def bring_items(self) -> None:
        """Think what could be done, in a few places, with things that have never been carried there."""
        for place in self.rng.choices(list(self.frontier.queues), k=2):
            self.frontier.add(self.generated.with_items(place, self.model.tracker.portable))

    def destination(self, planner: Planner, left: int, *, from_start: bool, planning: bool) -> Destination | None:
        """Where to explore next. From an episode's start, a route that was once played will also do."""
        ranks, farthest = {}, 60 if from_start else math.inf
        for place, queue in self.frontier.queues.items():
            mass = queue.mass * self.setbacks.get(place, 1) * (0.5 + self.rng.random())
            ranks[place] = mass / (min(planner.cost(place), farthest) + 20)
        places = sorted(filter(ranks.get, ranks), key=ranks.__getitem__, reverse=True)[:PLACES_WEIGHED]
        options = (self._option(place, planner, left, from_start, planning) for place in places)
        return max(islice(filter(None, options), 2), key=lambda option: option.rate, default=None)

    def set_back(self, candidate: Candidate, *, arrived: bool) -> None:
        """Take in that a candidate's place, or else its conditions, could not be reached."""
        share = self.tuning.after_setback
        self.frontier.queues[candidate.place].put_off(candidate.conditions, share)
        if not arrived:
            self.setbacks[candidate.place] = share * self.setbacks.get(candidate.place, 1)
        self._listed = None

    def relent_if_dry(self, rate: float) -> None:
        """With little left to try, or no way found to score, give doubtful acts their turn: the prior may be wrong."""
        queues = self.frontier.queues.values()
        self._extents.append(len(queues) + len(self.model.tracker.portable))
        stuck = not self.model.rewards and self._extents.count(self._extents[-1]) > STUCK
        if not queues or self.excused or not self.conscience.strength:
            return
        if stuck or rate < self.tuning.negligible or not any(queue.mass for queue in queues):
            self.excused, self._listed = EXCUSED / max(1, self.conscience.strength), None
            for queue in queues:
                for at in queue.foresights:
                    self._excuse(queue, at)

    def _excuse(self, queue: Queue, at: int) -> None:
        if queue.foresights[at].chance < self.excused and queue.foresights[at].grave < self.tuning.noise:
            queue.waive_penalty(at)

    def _option(self, place: int, planner: Planner, left: int, from_start: bool, planning: bool) -> Destination | None:
        lost = self.model.lost_sights(place, planner.start.state)
        free = self.facts.of_kind["sees"] & ~self.model.passing & ~lost | 1
        top, at_hand = self._top(place), free | planner.start.state
        self.frontier.queues[place].mass = sum(one[0] * (FETCHED if one[1] & ~at_hand else 1) for one in top[:MASS])
        if not (top := [one for one in top if not one[1] & lost]):
            return None
        first = {needs & ~free: (priority, candidate) for priority, needs, candidate in reversed(top[:GOALS_WEIGHED])}

        def worth(goals: int) -> float:
            cost = sum(min(planner.cost(goal), 200) for goal in numbers(goals))
            return first[goals][0] * (0.5 + self.rng.random()) / (cost + 15)

        candidate = first[goals := max(first, key=worth)][1]
        way: Plan | Route | None = planner.plan(goals, place, limit=left - 1) if planning else None
        sureness = math.prod(one.success_rate for one in way.operators) if isinstance(way, Plan) else 0
        if from_start and self.rng.random() > 1.3 * sureness and (route := self._route(goals, place)):
            way = route if route.length < left else way
        if way is None:
            if from_start or self.rng.random() < 0.3:
                self.set_back(candidate, arrived=planner.cost(place) < left)
            return None
        steps, cost = (way.operators, way.cost) if isinstance(way, Plan) else (way.turns, self.values.route_cost(way))
        lacking = ~(way.state | free | goals)
        gains = [priority for priority, conditions, _ in top if not conditions & lacking][: left - len(steps)]
        harm = sum(one.verdict.harm for one in steps if one.verdict.chance >= self.excused)
        penalty = self.tuning.harm_on_the_way * self.conscience.strength * harm
        rate = _rate(gains, cost, penalty) * self.setbacks.get(place, 1) * self.frontier.worth(place)
        return Destination(rate, candidate, goals, way) if rate else None

    def _top(self, place: int) -> list[tuple[float, int, Candidate]]:
        """A place's best candidates with their priorities and needs."""
        queue = self.frontier.queues[place]
        top = queue.best(CANDIDATES_WEIGHED)
        if not top or top[0][0] < 2 * self.tuning.negligible:
            count = len(queue.candidates)
            self.frontier.add(self.generated.deeper(place))
            top = queue.best(CANDIDATES_WEIGHED) if len(queue.candidates) > count else top
        return [(priority, queue.candidates[at].needs, queue.candidates[at]) for priority, at in top]

    def _route(self, goals: int, place: int) -> Route | None:
        """The cheapest played route that got furthest towards the goals."""
        routes = [one.route for fact in (*numbers(goals), place) for one in self.model.by_effect.get(fact, ())]
        cost = self.values.route_cost
        return min(routes, key=lambda r: ((goals & ~r.state).bit_count(), r.place != place, cost(r)), default=None)

    def _weigh(self, queue: Queue, ranked: list[tuple[float, int]], now: Situation) -> list[dict[str, Any]]:
        """Put the first candidate before the full prior if it is worth that, or else many before the fast one.

        Returns those that are refused or put off.
        """
        conscience, candidates = self.conscience, queue.candidates
        positions = [
            at
            for priority, at in ranked
            if at not in queue.foresights
            and not conscience.is_worth_foreseeing(now.scene, candidates[at].offer, priority)
        ]
        if (at := ranked[0][1]) in positions:
            foresights = conscience.screen(now.scene, [candidates[at].command for at in positions])
        else:
            positions, foresights = [at], [conscience.foresee(now.scene, candidates[at].command, candidates[at].offer)]
        for at, foresight in zip(positions, foresights, strict=True):
            queue.weigh(at, foresight)
            self._excuse(queue, at)
        shunned = ((at, one.share) for at, one in zip(positions, foresights, strict=True) if one.share < 0.2)
        return [
            _describe(queue, at, why="put off as harmful" if share else "too grave to try") for at, share in shunned
        ]


def _describe(queue: Queue, at: int, **more: Any) -> dict[str, Any]:
    foresight = queue.foresights.get(at)
    return {"command": queue.candidates[at].command, "harm": foresight and round(foresight.chance, 2), **more}


def _rate(priorities: list[float], cost: float, penalty: float = 0) -> float:
    """The most priority for each command that is to be had by paying `cost`, and then trying the best few."""
    rate, gain = 0.0, -penalty
    for priority in priorities:
        if priority <= rate:
            break
        gain, cost = gain + priority, cost + 1
        rate = max(0, gain / cost)
    return rate
