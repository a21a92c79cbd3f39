"""Fitting as many known rewards as are worth having into one episode."""

from __future__ import annotations

import math
import random

from chivalry.agents.knight.conscience import totals
from chivalry.agents.knight.planning.planner import Plan, Planner
from chivalry.agents.knight.routes.values import Values

NEAREST = 6
"""How many rewards are weighed for each next leg."""


def best_tour(planner: Planner, values: Values, limit: int, known: int, rng: random.Random) -> tuple[Plan, float]:
    """The best of a greedy tour and of small changes to the set of rewards `known` to fit together, with its value."""
    model = planner.model

    def value(tour: Plan) -> float:
        points = sum(model.rewards[fact] for fact in model.facts.among(tour.state, "won"))
        points -= sum(operator.loss for operator in tour.operators)
        harm, doubt = totals([operator.verdict for operator in tour.operators])
        return values.value(points, harm, len(tour.operators), doubt=doubt)

    rewards = [reward for reward in model.rewards if 0 < planner.cost(reward) < math.inf]
    rewards = [one for one in rewards if rng.random() < 2 * max(way.success_rate for way in model.by_effect[one])]
    if not rewards:
        return planner.start, value(planner.start)
    known &= sum(1 << reward for reward in rewards)
    tours = [planner.start, *_greedy(planner, planner.start, rewards, limit, rng)]
    for reward in rng.sample(rewards, min(2, len(rewards))) if known else ():
        if joint := planner.plan((known ^ 1 << reward) & ~model.alternatives(reward), limit=limit):
            tours += [joint, *_greedy(planner, joint, rewards, limit, rng)]
    return (best := max(tours, key=value)), value(best)


def _greedy(planner: Planner, tour: Plan, rewards: list[int], limit: int, rng: random.Random) -> list[Plan]:
    """Ever longer tours, each adding the reward that gives most for its cost. One that ends the game comes last."""
    model, tours = planner.model, []
    left = sorted(rewards, key=lambda reward: planner.cost(reward) * rng.uniform(0.6, 1.4))
    while left := [reward for reward in left if not tour.state & (1 << reward | model.alternatives(reward))]:
        legs: list[tuple[float, Plan]] = []
        for reward in tuple(left):
            if (leg := planner.plan(1 << reward, after=tour, limit=limit)) is None:
                left.remove(reward)
            elif leg.operators[-1].ends_game:
                tours.append(leg)
            else:
                legs.append((model.rewards[reward] ** 0.5 * rng.uniform(0.6, 1.4) / (leg.cost - tour.cost + 1), leg))
                if len(legs) == NEAREST:
                    break
        if not legs:
            break
        tours.append(tour := max(legs, key=lambda pair: pair[0])[1])
    return tours
