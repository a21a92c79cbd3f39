"""Plans in the learned model: the cheapest decent way to make some facts true and to get somewhere.

Costs are estimated with the additive heuristic (Bonet and Geffner 2001). A plan regresses through each fact's
cheapest operator, and walks to the nearest operator that is ready.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count

from chivalry.agents.knight.perception import TRUE, numbers
from chivalry.agents.knight.world_model.model import WorldModel
from chivalry.agents.knight.world_model.operators import GroundOperator

Walks = dict[int, tuple[float, GroundOperator | None]]
"""For each place within reach, the cost of getting there and the last exit on the way."""


@dataclass(slots=True)
class Plan:
    """Operators to follow, and where they should leave the player."""

    place: int
    state: int
    operators: list[GroundOperator] = field(default_factory=list)
    cost: float = 0.0

    def copy(self) -> Plan:
        return Plan(self.place, self.state, self.operators.copy(), self.cost)


class Planner:
    """Plans from one situation, without the `barred` operators. A sure harm costs `harm_steps` commands."""

    def __init__(self, model: WorldModel, start: Plan, harm_steps: float, barred: Collection[GroundOperator]) -> None:
        model.settle()
        self.model, self.start, self.harm_steps, self.barred = model, start, harm_steps, barred
        self._asked = model.facts.of_kind["asked"]
        self._costs: dict[int, float] = {}
        self._best: dict[int, GroundOperator] = {}
        self._walks: dict[tuple[int, int], Walks] = {}
        self._queue: list[tuple[float, int, int, GroundOperator | None]] = [
            (0, 0, TRUE, None),
            (0, 1, start.place, None),
        ]
        self._order = count(2)
        self._waiting: dict[int, list[GroundOperator]] = {}
        """The operators whose cost cannot be told until that of a fact is."""
        self._estimate()

    def cost(self, fact: int) -> float:
        """An estimate of what it takes to make a fact true."""
        if self.start.state >> fact & 1:
            return 0.0
        if fact not in self._costs and fact not in self._waiting:
            self._want(fact)
            self._estimate()
        return self._costs.get(fact, math.inf)

    def plan(self, goals: int, place: int = TRUE, after: Plan | None = None, limit: int = 100) -> Plan | None:
        """A plan of at most `limit` commands that makes the goals true and ends in `place`, or None."""
        if any(self.cost(goal) == math.inf for goal in numbers(goals)) or (place and self.cost(place) == math.inf):
            return None
        for shallow_first in (False, True):
            plan = (after or self.start).copy()
            if self._extend(plan, goals, place, limit, shallow_first):
                return plan
        return None

    def _extend(self, plan: Plan, goals: int, place: int, limit: int, shallow_first: bool) -> bool:
        """Nearest first makes short plans. Nearest to the start first is safer where a way leads only one way."""
        while len(plan.operators) <= limit:
            walks = self._walks_from(plan.place, plan.state & self.model.gates)
            if not goals & ~plan.state and (not place or place in walks):
                self._walk(plan, walks, place)
                return len(plan.operators) <= limit
            pending = self._pending(goals, place, plan.state, walks)
            ready = [
                operator for operator in pending if not operator.preconditions & ~plan.state and operator.place in walks
            ]
            if not ready or (plan.operators and plan.operators[-1].ends_game):
                return False
            ranks = []
            for one in ready:
                undoes = one.delete and any(other.preconditions & one.delete for other in pending if other is not one)
                far = self._costs.get(one.place, 0) if shallow_first else walks[one.place][0]
                unasked = not one.preconditions & self._asked
                ranks.append((bool(one.ends_game or undoes), unasked, far, one.effect == one.destination))
            operator = ready[ranks.index(min(ranks))]
            self._walk(plan, walks, operator.place)
            self._apply(plan, operator, operator.cost + self.harm_steps * operator.verdict.weight)
        return False

    def _pending(self, goals: int, place: int, state: int, walks: Walks) -> list[GroundOperator]:
        """The operators that are still to be followed, but for plain walking."""
        pending, open_, closed = [], [place, *numbers(goals & ~state)], set()
        while open_:
            fact = open_.pop()
            if fact in closed or fact in walks:
                continue
            closed.add(fact)
            if operator := self._best.get(fact):
                if operator.destination != fact or operator.preconditions & self._asked & state:
                    pending.append(operator)
                open_ += [operator.place, *numbers(operator.preconditions & ~state)]
        return pending

    def _walk(self, plan: Plan, walks: Walks, place: int) -> None:
        plan.cost += walks[place][0]
        exits = []
        while operator := walks[place][1]:
            exits.append(operator)
            place = operator.place
        for operator in reversed(exits):
            self._apply(plan, operator, 0)

    def _apply(self, plan: Plan, operator: GroundOperator, cost: float) -> None:
        plan.operators.append(operator)
        plan.cost += cost
        plan.state = plan.state & ~self._asked & ~operator.delete
        for other in self.model.by_command[operator.place, operator.command]:
            scores = other.effect in self.model.rewards and other.destination == operator.destination
            if scores and other.success_rate > 0.5 and not other.preconditions & ~plan.state:
                plan.state |= 1 << other.effect
        plan.state |= operator.add
        plan.place = operator.destination or plan.place

    def _walks_from(self, place: int, state: int) -> Walks:
        """Dijkstra's algorithm over the exits that are open in a state."""
        if (walks := self._walks.get((place, state))) is None:
            walks = self._walks[place, state] = {TRUE: (0.0, None), place: (0.0, None)}
            queue = [(0.0, place)]
            while queue:
                cost, here = heapq.heappop(queue)
                lacking = ~state if here == place else ~state | self._asked
                for way in self.model.exits.get(here, ()) if cost == walks[here][0] else ():
                    known = walks.get(way.effect)
                    if (known and known[0] <= cost + 1) or way.preconditions & lacking or way in self.barred:
                        continue
                    total = cost + way.cost + self.harm_steps * way.verdict.weight
                    if (not known or total < known[0]) and not way.ends_game:
                        walks[way.effect] = total, way
                        heapq.heappush(queue, (total, way.effect))
        return walks

    def _estimate(self) -> None:
        """Find the cost of each place and each wanted fact, the cheapest first (Knuth 1977)."""
        costs, queue = self._costs, self._queue
        while queue:
            cost, _, fact, operator = heapq.heappop(queue)
            if fact not in costs:
                costs[fact] = cost
                if operator:
                    self._best[fact] = operator
                for operator in (*self.model.exits.get(fact, ()), *self._waiting.get(fact, ())):
                    if operator.effect not in costs:
                        self._consider(operator)

    def _want(self, fact: int) -> None:
        self._waiting[fact] = []
        for operator in self.model.by_effect.get(fact, ()) if self.model.facts[fact].predicate != "at" else ():
            self._consider(operator)

    def _consider(self, operator: GroundOperator) -> None:
        """Queue an operator's effect, or leave it waiting for the first of its conditions that has no cost yet."""
        if operator in self.barred or (operator.ends_game and operator.effect not in self.model.rewards):
            return
        total, lacking = operator.cost + self.harm_steps * operator.verdict.weight, operator.preconditions
        for fact in (operator.place, *numbers(lacking & ~self.start.state)) if lacking else (operator.place,):
            if fact not in self._costs:
                if fact not in self._waiting:
                    self._want(fact)
                self._waiting[fact].append(operator)
                return
            total += self._costs[fact]
        heapq.heappush(self._queue, (total, next(self._order), operator.effect, operator))
