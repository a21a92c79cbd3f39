"""The cheapest plan for a goal, from Fast Downward through unified-planning."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from chivalry.core import ChivalryError, Fact, Goal, require
from chivalry.planning.grounding import useful
from chivalry.planning.operators import Operator, State
from chivalry.planning.vocabulary import unmet

Plan = tuple[Operator, ...]
Task = tuple[State, tuple[tuple[Operator, int], ...], Goal]

SEARCHES = ({"fast_downward_search_config": "astar(lmcut())"}, {"fast_downward_alias": "lama-first"})
"""That of `fast-downward-opt`, which gives the cheapest plan, and a greedy one for when it runs out of time."""
WALL_CLOCK_FACTOR = 20
"""Fast Downward is limited by CPU time, so that load does not change a plan. The clock is only a backstop."""


class Planner:
    def __init__(self, time_limit: float = 10) -> None:
        require("planning", "Planning", "unified_planning", "up_fast_downward")
        self.calls = 0
        self._time_limit = time_limit
        self._solved: dict[Task, Plan | None] = {}

    def plan(self, state: State, costs: Mapping[Operator, int], goal: Goal) -> Plan | None:
        """A plan from these ground actions, or None if there is none or the time runs out."""
        if not unmet(goal, state):
            return ()
        actions = useful(costs, goal)
        if unmet(goal, state.union(*(action.add for action in actions))):
            return None
        if len({costs[action] for action in actions}) == 1 and (short := _two_steps(state, actions, goal)):
            return short
        needed = frozenset().union(*goal, *(action.positive | action.negative for action in actions))
        task = (state & needed, tuple((action, costs[action]) for action in actions), goal)
        if task not in self._solved:
            self._solved[task] = self._solve(task)
        return self._solved[task]

    def _solve(self, task: Task) -> Plan | None:
        from chivalry.planning.fast_downward import FastDownward

        problem, originals = _problem(*task)
        limit = math.ceil(self._time_limit)
        for search in SEARCHES:
            self.calls += 1
            with FastDownward(limit + 1, **search) as engine:
                result = engine.solve(problem, timeout=WALL_CLOCK_FACTOR * limit)
            if result.plan is not None:
                return tuple(
                    originals[step.action.name] for step in result.plan.actions if step.action.name in originals
                )
            if result.status.name.startswith("UNSOLVABLE"):
                return None
            if result.status.name not in ("TIMEOUT", "MEMOUT"):
                said = " ".join(" ".join(log.message for log in result.log_messages or ()).split())[-300:]
                raise ChivalryError(f"Fast Downward failed ({said}). Run: pip install up-fast-downward==0.5.2")
        return None


def _two_steps(state: State, actions: Sequence[Operator], goal: Goal) -> Plan | None:
    """The shortest plan, if it is so short that starting the planner would take longer than finding it."""
    firsts = {action: action.apply(state) for action in actions if action.applicable(state)}
    if one := next((action for action, after in firsts.items() if not unmet(goal, after)), None):
        return (one,)
    lasts = [action for action in actions if any(clause & action.add for clause in goal)]
    pairs = ((first, last) for first, after in firsts.items() for last in lasts if last.applicable(after))
    return next(((first, last) for first, last in pairs if not unmet(goal, last.apply(firsts[first]))), None)


def _problem(state: State, costs: Sequence[tuple[Operator, int]], goal: Goal) -> tuple[Any, dict[str, Operator]]:
    """A propositional problem whose facts and actions are numbered, so that no name can be illegal or collide."""
    from unified_planning.model import Fluent, InstantaneousAction, MinimizeActionCosts, Problem

    problem = Problem("episode")
    fluents: dict[Fact | int, Any] = {}
    prices: dict[Any, int] = {}
    negation = problem.environment.expression_manager.Not

    def fluent(key: Fact | int) -> Any:
        if key not in fluents:
            fluents[key] = Fluent(f"f{len(fluents)}")
            problem.add_fluent(fluents[key], default_initial_value=key in state or key == 0)
        return fluents[key]

    def add_action(true: Sequence[Fact | int], false: Sequence[Fact], effects: Mapping[Any, bool], cost: int) -> str:
        action = InstantaneousAction(f"a{len(prices)}")
        for condition in (*map(fluent, true), *(negation(fluent(fact)) for fact in false)):
            action.add_precondition(condition)
        for key, value in effects.items():
            action.add_effect(fluent(key), value)
        problem.add_action(action)
        prices[action] = cost
        return action.name

    # A goal of n disjunctions has exponentially many ways to hold, and Fast Downward would list them. So the plan
    # ends with a free check of each in turn. Fluent k says that k checks are done, and acting needs fluent 0.
    originals = {}
    for one, cost in costs:
        effects = dict.fromkeys(sorted(one.delete), False) | dict.fromkeys(sorted(one.add), True)
        originals[add_action([0, *sorted(one.positive)], sorted(one.negative), effects, cost)] = one
    choices = [clause for clause in goal if len(clause) > 1]
    for done, clause in enumerate(choices):
        for fact in sorted(clause):
            add_action([done, fact], [], {done: False, done + 1: True}, 0)
    problem.add_goal(fluent(len(choices)))
    for fact in (min(clause) for clause in goal if len(clause) == 1):
        problem.add_goal(fluent(fact))
    problem.add_quality_metric(MinimizeActionCosts(prices))
    return problem, originals
