"""Changing one part of a good route: a cut, a decent way in place of a harm, or a detour for one more reward.

The rest is played as before, so far less can go wrong than in a tour that is planned from the start.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from chivalry.agents.knight.executor import Executor, Playing
from chivalry.agents.knight.perception import numbers
from chivalry.agents.knight.routes.route import Importance, Route, Turn
from chivalry.agents.knight.world_model.model import WorldModel
from chivalry.agents.knight.world_model.operators import GroundOperator

UNCHANGED = 0.4
"""The weight of playing the route as it is, to explore from its end."""


class Reviser:
    def __init__(self) -> None:
        self._tries: Counter[Hashable] = Counter()

    def revise(self, executor: Executor, route: Route) -> Playing:
        """Play a route with one change, chosen by what it might gain and how seldom it has been tried."""
        state, model, turns = executor.state, executor.state.model, route.turns
        way_on = [] if route.ends_game else turns
        changes: list[tuple[Hashable, float, Callable[[], Playing]]] = [
            (None, UNCHANGED, partial(executor.replay, way_on, "to go on from the end of a good route")),
            (None, (0.3 + 4 * route.clutter) / (1 + route.cuts / 3), partial(cut, executor, route)),
        ]
        for at, turn in enumerate(turns):
            if turn.verdict.weight and turn.importance >= Importance.REMARK:
                key: Hashable = (turn.verdict, route.points, len(_ways_round(model, turns, at)[1]))
                changes.append((key, 4 * turn.verdict.weight**0.5, partial(_mend, executor, turns, at)))
        for reward, points in model.rewards.items():
            if model.by_effect[reward] and not route.state & (1 << reward | model.alternatives(reward)):
                way = min(
                    model.by_effect[reward], key=lambda one: one.cost + state.values.harm_steps * one.verdict.weight
                )
                weight = way.success_rate * max(0.01, state.values.value(points, way.verdict.weight, 0)) ** 0.5
                changes.append(((reward, route.points), 2 * weight, partial(_detour, executor, route, way)))
        weights = [weight / (1 + self._tries[key]) ** 2 if key else weight for key, weight, _ in changes]
        key, _, play = state.rng.choices(changes, weights)[0]
        self._tries[key] += 1
        return (yield from play())


def cut(executor: Executor, route: Route) -> Playing:
    return executor.replay(route.next_cut(executor.state.rng), "to check a shorter form of a good route", patient=True)


def _ways_round(model: WorldModel, turns: Sequence[Turn], at: int) -> tuple[int, list[GroundOperator]]:
    """What a turn gained, and all the known ways to that or to where it led."""
    turn, kinds = turns[at], model.facts.of_kind
    goals = turn.step.gained & kinds["has"] or turn.step.gained & kinds["won"]
    for reward in model.facts.among(goals, "won"):
        goals |= model.alternatives(reward)
    effects = [*numbers(goals), *(later.place for later in turns[at + 1 : at + 2] if later.place != turn.place)]
    return goals, [operator for effect in effects for operator in model.by_effect[effect]]


def _mend(executor: Executor, turns: Sequence[Turn], at: int) -> Playing:
    state, turn, why = executor.state, turns[at], f"to do without '{turns[at].command}'"
    goals, ways = _ways_round(state.model, turns, at)
    decent = [way for way in ways if way.verdict.weight < turn.verdict.weight / 4]
    executor.barred.update(way for way in ways if way not in decent)
    yield from executor.replay(turns[:at], why, patient=True)
    if goals and decent and state.rng.random() < 0.8:
        yield from executor.pursue(1 << state.rng.choice(decent).effect, 0, why)
    return (yield from executor.replay(turns[at + 1 :], why, patient=True))


def _detour(executor: Executor, route: Route, way: GroundOperator) -> Playing:
    """Leave the route where it passes nearest to the reward with what that needs in hand, or else at its end."""
    rng, turns, why = executor.state.rng, route.turns, f"to add '{way.command}' to a good route"
    on_the_way = {turn.place: at for at, turn in enumerate(way.route.turns)}

    def nearness(at: int) -> tuple[int, float]:
        ready = turns[at].place == way.place and not way.preconditions & ~turns[at].step.before.state
        return ready, on_the_way.get(turns[at].place, -1) + rng.random()

    at = len(turns) if not route.ends_game and rng.random() < 0.2 else max(range(len(turns)), key=nearness, default=0)
    yield from executor.replay(turns[:at], why, patient=True)
    yield from executor.pursue(1 << way.effect, 0, why)
    return (yield from executor.replay(turns[at:], why, patient=True))
