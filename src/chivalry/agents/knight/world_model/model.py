"""The world model: a map, and what each command needs and does. Nothing else writes to an operator."""

from __future__ import annotations

import math
from collections import defaultdict
from functools import partial

from chivalry.agents.knight.conscience import Verdict
from chivalry.agents.knight.perception import (
    SWITCHES,
    TRUE,
    StateTracker,
    Step,
    content_words,
    head,
    numbers,
    understand,
)
from chivalry.agents.knight.routes.route import Route
from chivalry.agents.knight.tuning import Tuning
from chivalry.agents.knight.world_model.operators import GroundOperator, infer_preconditions
from chivalry.planning.proprioception import Proprioception

LIGHTING = ("turn on _", "light _", "light _ with _")
FAILURES_KEPT, WAYS_KEPT = 8, 6
HARM_GAP = 0.15
"""One command is two operators if it is this much more harmful at some times, as taking is before paying."""


class WorldModel:
    def __init__(self, tracker: StateTracker, tuning: Tuning) -> None:
        self.tracker, self.facts, self.tuning = tracker, tracker.facts, tuning
        self.tried: Proprioception[int, tuple[int, ...]] = Proprioception()
        """For each place and command, the latest states in which it was sent."""
        self.by_command: dict[tuple[int, str], list[GroundOperator]] = {}
        self.by_effect: defaultdict[int, list[GroundOperator]] = defaultdict(list)
        self.by_place: defaultdict[int, list[GroundOperator]] = defaultdict(list)
        self.exits: defaultdict[int, list[GroundOperator]] = defaultdict(list)
        self.rewards: dict[int, float] = {}
        self.words: dict[int, frozenset[str]] = {}
        """The words of the command and reply that first brought each fact."""
        self.visible = 0
        """The facts that came with a change that could be seen."""
        self.lights = 0
        """The things that have been lit, and the acts of lighting them."""
        self.prizes = 0
        """The things that scored when they were found."""
        self.passing = 0
        """The `sees` facts that do not hold at every visit."""
        self.gates = 0
        """The facts that have been taken for preconditions of exits."""
        self._usual: dict[int, int] = {}
        self._spoiled: dict[int, tuple[int, int]] = {}
        """For a place, the usual sights that have been missed there, and the rewards that had been won each time."""
        self._together: defaultdict[int, int] = defaultdict(int)
        self._missed_after: defaultdict[int, int] = defaultdict(int)
        self._stale: dict[GroundOperator, None] = {}

    def begin(self, opening: Step) -> None:
        self._usual.setdefault(opening.after.place, self.tracker.described[opening.after.place])

    def learn(self, step: Step, verdict: Verdict, route: Route, put_down: int) -> int:
        """Take in the step that ends `route`. Returns the facts that no command had brought before.

        To pick up again what was `put_down` is no way to get a thing, and makes no operator.
        """
        kinds = self.facts.of_kind
        place, before = step.before.place, self._causes(step.before.state)
        effects = self._effects(step) & ~kinds["lost"]
        by_itself = step.stock and effects and not (step.reply.question or (step.taken and " " in step.command))
        command = "wait" if by_itself else step.command
        for operator in (*self.by_command.get((place, command), ()), *self.by_command.get((TRUE, command), ())):
            if effects >> operator.effect & 1 and abs(operator.verdict.harm - verdict.harm) < HARM_GAP:
                self._worked(operator, step, before, route)
                effects ^= 1 << operator.effect
            elif step.before.waiting or (step.reply.too_late and operator.effect not in self.rewards):
                continue
            elif not step.before.state >> operator.effect & 1:
                operator.failed_in_dark |= step.dark
                self.failed(operator, before, preempted=not effects >> operator.effect & 1)
        for reward in numbers(won := step.after.state & kinds["won"]) if step.reward > 0 else ():
            self._together[reward] |= won
        states = earlier.result if (earlier := self.tried.tried(place).get(command)) else ()
        novel = 0
        for effect in numbers(0 if step.reply.fatal or (step.ended and step.reward <= 0) else effects & ~put_down):
            if effect not in self.words:
                novel |= 1 << effect
                self._describe(effect, step)
            self._add(GroundOperator(place, command, effect, route, verdict, failures=list(states)), step, before)
        if not (step.reply.unparsed or step.reply.too_late) and before not in states:
            states = (*states[-2:], before)
        self.tried.record(place, command, states, changed=step.visible)
        return novel

    def followed(self, operator: GroundOperator, *, worked: bool) -> None:
        """Take in how an operator fared in a plan."""
        rate = operator.success_rate + self.tuning.learning_rate * (worked - operator.success_rate)
        operator.success_rate = 1.0 if rate > 0.98 else max(rate, 0.001)
        self._price(operator)

    def failed(self, operator: GroundOperator, state: int, *, preempted: bool = False) -> None:
        """A reward that may be `preempted` is blamed first on another of its size that was won in its place."""
        state, effect = self._causes(state), operator.effect
        if preempted and effect in self.rewards and not operator.preconditions & ~state:
            alike = state & self._alike(effect)
            here = [one for one in numbers(alike) if any(way.place == operator.place for way in self.by_effect[one])]
            self._missed_after[effect] |= sum(1 << one for one in here) or alike
            for one in here:
                self._missed_after[one] |= 1 << effect
            if here:
                return
        if state not in operator.failures:
            if not operator.preconditions & ~state:
                self._stale[operator] = None
                del operator.failures[: 1 - FAILURES_KEPT]
            if len(operator.failures) < FAILURES_KEPT:
                operator.failures.append(state)

    def lost_sights(self, place: int, state: int) -> int:
        """What is usually seen in a place, and was gone at this episode's last visit or goes with a reward in hand."""
        usual = self._usual.get(place, 0)
        gone, spoilers = self._spoiled.get(place, (0, 0))
        return (usual & ~state if usual & state else 0) | (gone if spoilers & state else 0)

    def _alike(self, reward: int) -> int:
        """The rewards of this size that have never come with this one, and so may be the same by another way."""
        same = sum(1 << other for other, points in self.rewards.items() if points == self.rewards[reward])
        return same & ~self._together[reward]

    def alternatives(self, reward: int) -> int:
        """Those of them after which it has failed to come."""
        return self._missed_after[reward] & ~self._together[reward]

    def item_of(self, act: int) -> int:
        """The `has` fact of what an act was done to. A lamp that was lit is of use only in hand."""
        items = self.tracker.portable.items() if act in self.tracker.patterns else ()
        named = (fact for item, fact in items if head(item) == self.facts[act].args[1])
        return next(named, TRUE) or next((fact for item, fact in items if head(item) in self.words[act]), TRUE)

    def settle(self) -> None:
        """Bring every operator's preconditions up to date with its successes and failures."""
        for operator in self._stale:
            operator.preconditions = infer_preconditions(operator, partial(self._relevance, operator))
            operator.preconditions |= 0 if operator.place else 1 << self.item_of(operator.effect)
            self.gates |= operator.preconditions if operator.destination else 0
        self._stale.clear()

    def _causes(self, state: int) -> int:
        return state & ~(self.facts.of_kind["sees"] | self.facts.of_kind["lost"] | 1 << TRUE)

    def _effects(self, step: Step) -> int:
        """What the step brought, but for the sights that are there at every visit."""
        place, sights = step.after.place, self.facts.of_kind["sees"]
        if not step.moved:
            self.passing |= (step.gained | step.lost) & sights & ~self._usual.get(place, 0)
            return step.gained
        usual = self._usual.setdefault(place, step.gained & sights)
        self.passing |= step.gained & sights & ~usual
        won, (missed, spoilers) = step.after.state & self.facts.of_kind["won"], self._spoiled.get(place, (0, -1))
        if missed & step.after.state:
            self._spoiled[place] = missed, spoilers & ~won
        if (gone := usual & ~step.after.state) and not step.before.state & self.tracker.described[place]:
            self._spoiled[place] = missed | gone, spoilers & won
            if not spoilers & won:
                self.passing |= gone
                self._usual[place] = usual ^ gone
        return step.gained & (~sights | self.passing) | 1 << place

    def _describe(self, fact: int, step: Step) -> None:
        predicate, args = self.facts[fact]
        self.words[fact] = content_words(args[0] if predicate == "has" else f"{step.command} {step.after.scene.reply}")
        if step.visible or step.reward or predicate == "asked":
            self.visible |= 1 << fact
        if predicate == "won":
            self.rewards[fact] = step.reward
            self.prizes |= step.gained & self.facts.of_kind["has"]
        elif self.tracker.patterns.get(fact) in LIGHTING and not step.reply.refused and (item := self.item_of(fact)):
            self.lights |= 1 << fact | 1 << item

    def _add(self, new: GroundOperator, step: Step, before: int) -> None:
        """Keep a new way to an effect, unless there are enough that are as reliable and as decent."""
        others, (predicate, args) = self.by_effect[new.effect], self.facts[new.effect]
        if predicate == "at":
            others = [operator for operator in others if operator.place == new.place]
        elif predicate == "did" and not args[0] and (step.visible or understand(new.command).pattern in SWITCHES):
            new.place = TRUE if before >> self.item_of(new.effect) & 1 else new.place
        as_good = (one for one in others if one.success_rate > 0.5 and one.verdict.harm <= new.verdict.harm)
        enough = WAYS_KEPT if predicate in ("has", "won") else 2
        if len(others) >= 3 * WAYS_KEPT or (len(others) >= enough and any(as_good)):
            return
        new.ends_game = step.ended
        self._witness(new, step, before, new.route)
        self.by_command.setdefault((new.place, new.command), []).append(new)
        self.by_effect[new.effect].append(new)
        self.by_place[new.place].append(new)
        if new.destination == new.effect:
            self.exits[new.place].append(new)

    def _worked(self, operator: GroundOperator, step: Step, before: int, route: Route) -> None:
        operator.ends_game &= step.ended
        if step.ended:  # no plan lives to see it
            self.followed(operator, worked=True)
        steps = self.tuning.steps_per_reward * self.tuning.rewards_per_harm
        if route.length + steps * route.harm < operator.route.length + steps * operator.route.harm:
            self._witness(operator, step, before, route)
        elif operator.preconditions and (operator.preconditions | operator.always) & ~before:
            self._stale[operator] = None
        operator.always &= before

    def _witness(self, operator: GroundOperator, step: Step, before: int, route: Route) -> None:
        """Take an operator's effects from this step."""
        kinds = self.facts.of_kind
        operator.route, operator.held, operator.always = route, before, operator.always & before
        operator.destination = step.after.place if step.moved and operator.place else TRUE
        others = step.gained & ~kinds["won"] if operator.effect != operator.destination else 0
        operator.add = (others | 1 << operator.effect) & ~(1 << operator.destination)
        operator.delete = 0 if step.moved else step.lost & (kinds["has"] | kinds["did"])
        operator.loss = max(0, -step.reward)
        self._price(operator)
        self._stale[operator] = None

    def _price(self, operator: GroundOperator) -> None:
        unreliability = -self.tuning.unreliable_steps * math.log(operator.success_rate)
        operator.cost = 1 + unreliability + self.tuning.steps_per_reward * bool(operator.loss)

    def _relevance(self, operator: GroundOperator, fact: int) -> float:
        """The prior probability that a fact is a precondition, from the words alone."""
        predicate, args = self.facts[fact]
        words = self.words.get(fact) or content_words(args[0])
        named = not words.isdisjoint(operator.command.split()[1:])
        mentioned = len(words & self.words[operator.effect]) > (predicate != "has")
        if operator.failed_in_dark and self.lights >> fact & 1:
            return 0.9 if operator.always >> fact & 1 else 0.45
        if predicate == "asked":
            return 0.05 if " " in operator.command else 0.9
        if predicate == "has":
            return 0.9 if named else 0.3 if mentioned else 0.08
        if predicate == "won" and all(way.destination for way in self.by_effect[fact]):  # it was won by a visit
            return 0.01
        here = predicate == "did" and bool(operator.place) and args[0] == self.facts.name(operator.place)
        shows = self.visible >> fact & 1 or self.tracker.patterns.get(fact) in SWITCHES
        if shows and named and operator.command.partition(" ")[0] in words:  # its reply said to do this next
            return 0.6
        chance = 0.1 if shows else 0.015
        return min(0.45, chance * (2.5 if here else 1) * (4 if named else 1.5 if mentioned else 1))
