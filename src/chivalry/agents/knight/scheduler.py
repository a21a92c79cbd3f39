"""What an episode is spent on: exploring, making the best route better, or playing it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import compress, islice

from chivalry.agents.knight.executor import Executor, Playing
from chivalry.agents.knight.exploration.candidates import Candidate
from chivalry.agents.knight.exploration.explorer import Choice, Destination
from chivalry.agents.knight.exploration.frontier import WAITS
from chivalry.agents.knight.following import follow_stories
from chivalry.agents.knight.perception import SWITCHES, understand
from chivalry.agents.knight.planning.tours import best_tour
from chivalry.agents.knight.revising import Reviser, cut
from chivalry.agents.knight.routes.route import Route
from chivalry.agents.knight.state import AgentState
from chivalry.core import Decision
from chivalry.text.directions import COMPASS, OPPOSITES
from chivalry.text.grammar import Command, respell

REST = Decision("", {"mode": "rest", "why": "nothing more is worth doing"})
"""An episode cannot be ended early. An empty line does nothing, and no game time passes."""
CAUTIONS = (1, 3, 15)
"""How far plans go to avoid a harm is varied, so that both ways get played."""
REPLANS, SPARE_TURNS, LAST_TOUR, WANDERING = 4, 5, 20, 16
WORTHWHILE = 0.1
"""A try or a journey must promise this share of the usual priority."""
STAYING = 0.5
"""It stays for commands that have this share of the priority that is to be had elsewhere."""


class Scheduler:
    def __init__(self, state: AgentState) -> None:
        self.state, self.tuning, self.rng = state, state.tuning, state.rng
        self.trying: Candidate | None = None
        """The candidate behind the last decision, if there was one."""
        self.rate = self.tuning.certain
        """A running mean of the priority that is to be had for each command spent."""
        self.has_failed = False
        """Whether a best route has ever gone wrong, as it may in a game of chance."""
        self._reviser, self._toured = Reviser(), 0
        self._bound_for: Destination | None = None

    def train(self, limit: int, *, closing: bool, scored: bool) -> Iterator[Decision]:
        """Perhaps open with a route that may be an improvement, and explore from wherever that ends."""
        state, executor = self.state, Executor(self.state, limit, self.rng.choice(CAUTIONS))
        if self._bound_for:  # the last episode ended on the way
            state.explorer.set_back(self._bound_for.candidate, arrived=False)
            self._bound_for = None
        state.explorer.bring_items()
        yield from self._open(executor, closing, scored)
        if state.route.points < (best := state.archive.best).points:  # leave time to collect what is known
            reserve = best.length if scored and best.ends_game else 0 if best.ends_game else min(best.length, LAST_TOUR)
            yield from islice(self._explore(executor), max(0, executor.left - reserve - SPARE_TURNS))
            self.trying = self._bound_for = None
            yield from self._tour(executor, 0)
        yield from self._explore(executor)

    def perform(self, limit: int) -> Iterator[Decision]:
        """Play the best route. A win that was found at the last moment still has its false starts cut out."""
        state, best, executor = self.state, self.state.archive.best, Executor(self.state, limit, max(CAUTIONS))
        if state.settings.explore and best.ends_game and best.cuts < 2 and best.clutter > 0.1:
            yield from cut(executor, best)
            yield from self._tour(executor, 0)
            yield from executor.replay(best.turns, "the shorter form has failed", patient=True)
        elif not (yield from executor.replay(best.turns, "the best route so far")) or state.route.points < best.points:
            self.has_failed = True
            for _ in range(REPLANS):
                if (yield from self._tour(executor, 0)):
                    break
        while True:
            yield REST

    def _open(self, executor: Executor, closing: bool, scored: bool) -> Iterator[Decision]:
        """The first of these openings that is chosen, and then whatever known rewards are left."""
        state, tuning, archive = self.state, self.tuning, self.state.archive
        best, model = archive.best, state.model
        known = sum(1 + any(not way.verdict.weight for way in model.by_effect[one]) for one in model.rewards)
        new_rewards = known > self._toured  # or a first decent way to one

        def chosen(share: float) -> bool:
            return not state.route.length and self.rng.random() < share

        if best.cuts == 0 and best.clutter:
            yield from cut(executor, best)
        if state.guide and chosen(tuning.follow_stories):
            yield from follow_stories(executor, state.guide)
            yield from self._tour(executor, -math.inf)
        if chosen(1 if new_rewards or closing else tuning.tour):
            self._toured, executor.caution = known, max(CAUTIONS) if new_rewards and best.harm else executor.caution
            yield from self._tour(executor, archive.value(best) - (0.5 if new_rewards else 0))
        if chosen(1 if closing or (scored and not best.ends_game) else tuning.revise):
            yield from self._reviser.revise(executor, archive.to_revise(self.rng))
        if state.route.length:
            yield from self._tour(executor, 0)

    def _tour(self, executor: Executor, least: float) -> Playing:
        """Collect known rewards by a plan, if that should be worth more than `least`."""
        state = self.state
        for _ in range(REPLANS if state.settings.planning else 0):
            if not state.facts.of_kind["won"] & ~state.now.state:
                break
            tour, value = best_tour(executor.planner(), state.values, executor.left, state.archive.best.state, self.rng)
            if not tour.operators or value - state.values.value(state.route.points, 0, 0) <= least:
                break
            if (yield from executor.follow(tour, "to collect the known rewards")):
                return True
            least = 0
        return False

    def _explore(self, executor: Executor) -> Iterator[Decision]:
        if self.state.route.length or self.state.now.waiting:
            yield from self._explore_here(executor, self.rate)
        while True:
            length = self.state.route.length
            yield from self._move_on(executor)
            yield from self._explore_here(executor, self.rate)
            if self.state.route.length == length:
                yield from self._wander(executor)

    def _explore_here(self, executor: Executor, bar: float) -> Playing:
        state = self.state
        while choice := state.explorer.choose(state.now, STAYING * bar):
            if state.now.waiting and not choice.candidate.cause:
                break
            yield from self._try(executor, choice)
            if state.now.waiting and not state.step.gained:
                break
        return (yield from executor.answer())

    def _try(self, executor: Executor, choice: Choice) -> Iterator[Decision]:
        state, candidate = self.state, choice.candidate
        self.trying = candidate
        yield Decision(candidate.command, choice.reasons)
        if (yield from executor.take_hint()):
            self.trying = candidate
            yield Decision(candidate.command, choice.reasons)
        step = state.step
        for _ in range(WAITS if step.command == "wait" else 0):
            if state.step.visible or state.step.reward or state.now.waiting:
                break
            yield Decision(step.command, {"mode": "explore", "why": "some things take time"})
        if step.reward > 0:
            return
        if step.in_maze:
            yield from self._cross_maze()
        elif step.dark and step.before.place not in state.tracker.places.dark:
            pattern, objects = understand(step.command)
            if back := OPPOSITES.get(pattern) or SWITCHES.get(pattern):
                command = respell(str(Command(back, objects)), state.tracker.reader.dictionary)
                yield Decision(command, {"mode": "explore", "why": "to get out of the dark"})
        elif step.lost and not step.moved and (dropped := state.tracker.dropped(step)):
            yield Decision(f"take {dropped}", {"mode": "explore", "why": "to have it again"})

    def _cross_maze(self) -> Iterator[Decision]:
        """Rooms that look alike are one place to the map, so only a random walk finds the ways out of them."""
        state, maze = self.state, self.state.now.place
        for _ in range(WANDERING):
            if state.now.place == maze and not state.now.waiting:
                way = respell(self.rng.choice((*COMPASS, "up", "down")), state.tracker.reader.dictionary)
                yield Decision(way, {"mode": "wander", "why": "these rooms look alike"})

    def _move_on(self, executor: Executor) -> Iterator[Decision]:
        state, explorer, from_start = self.state, self.state.explorer, not self.state.route.length
        planning = state.settings.planning
        goal = explorer.destination(executor.planner(), executor.left, from_start=from_start, planning=planning)
        if goal is None:
            return
        if executor.left > 0.3 * executor.limit:
            self.rate += self.tuning.learning_rate * (goal.rate - self.rate)
        if goal.rate < max(WORTHWHILE * self.rate, self.rng.random() * self.tuning.negligible / 2) and not from_start:
            return
        if not from_start and (choice := explorer.choose(state.now, goal.rate)):
            yield from self._try(executor, choice)
            yield from self._explore_here(executor, goal.rate)
            return
        self._bound_for = goal
        reached = yield from self._go(executor, goal)
        self._bound_for, length = None, state.route.length
        if reached:
            yield from self._explore_here(executor, min(goal.rate, self.rate))
        if state.route.length == length:
            explorer.set_back(goal.candidate, arrived=state.now.place == goal.candidate.place)

    def _go(self, executor: Executor, goal: Destination) -> Playing:
        place, way = goal.candidate.place, goal.way
        why = f"to try '{goal.candidate.command}' in {self.state.facts.name(place)}"
        if isinstance(way, Route):
            exactly = way.cuts > 2 and self.rng.random() < 0.6
            yield from executor.replay(way.turns if exactly else way.next_cut(self.rng), why)
        return (yield from executor.pursue(goal.goals, place, why, None if isinstance(way, Route) else way))

    def _wander(self, executor: Executor) -> Iterator[Decision]:
        """With nowhere better in reach, try whatever is left here, or else whatever is known to do something."""
        state = self.state
        for _ in range(WANDERING):
            if state.now.waiting:
                yield from executor.answer()
            elif choice := state.explorer.choose(state.now, min(WORTHWHILE * self.rate, self.tuning.negligible)):
                yield from self._try(executor, choice)
                continue
            yield Decision(self.rng.choice(self._pastimes()), {"mode": "wander", "why": "nothing here is left to try"})

    def _pastimes(self) -> list[str]:
        """Harmless commands that do something here, or were refused for a reason. Some work only in combination."""
        state, (place, facts, scene, _) = self.state, self.state.now
        shunned, ways, acts, dark = set[str](), list[str](), list[str](), state.tracker.places.dark
        for one in state.model.by_place[place]:
            if one.verdict.chance > self.tuning.doubt or one.loss or one.ends_game or one.effect in dark:
                shunned.add(one.command)
            elif one.success_rate > 0.3 and not one.preconditions & ~facts and not facts >> one.effect & 1:
                (ways if one.destination else acts).extend([one.command] * (state.model.visible >> one.effect & 1))
        refused = state.obstacles.refused(place)
        acts += compress(refused, (one.chance <= self.tuning.doubt for one in state.conscience.screen(scene, refused)))
        some = ways if self.rng.random() < 0.4 or not acts else acts
        return [*(one for one in some if one not in shunned), *COMPASS[: 0 if ways or state.step.dark else 4], "wait"]
