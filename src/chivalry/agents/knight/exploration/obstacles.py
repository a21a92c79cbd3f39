"""Commands that were refused for a reason, and the changes after which they are worth another try."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from chivalry.agents.knight.exploration.candidates import Candidate, literal
from chivalry.agents.knight.perception import TRUE, Step, content_words, head, numbers, remedy, understand
from chivalry.agents.knight.world_model.model import WorldModel
from chivalry.text.directions import DIRECTIONS
from chivalry.text.grammar import is_idle, needs_holding

FEW_PAIRS = 20
"""Up to about this many pairs of an obstacle and a change, each is worth a try."""
COMMONPLACE = 4
"""A refusal that more commands than this have met is no sign of an obstacle."""
_LACK = re.compile(r"(?:n't have|n't got|not have|\bneed) (?:the|an?|any|your) (?:\w+ )*(\w+)$")
_NOT_YET = re.compile(r"(?:n't|not) do (?:that|this) (?:just |right )?(?:now|yet)$|\bnot yet\b")
_NOT_HERE = re.compile(r"(?:n't|not) do (?:that|this) here$")
"""These two say that the game knows the act, however many commands get them."""


class Obstacle(NamedTuple):
    step: Step
    priority: float
    form: str
    words: frozenset[str]
    wanted: str
    """The thing that the refusal said was wanting, if it did."""
    cause: int
    """What had to be so for the command to get this far."""


class Change(NamedTuple):
    """A fact that might clear an obstacle."""

    fact: int
    place: int
    item: int
    strength: float


class Obstacles:
    def __init__(self, model: WorldModel) -> None:
        self.model, self.tuning = model, model.tuning
        self.known: dict[tuple[int, str], Obstacle] = {}
        self._commands: defaultdict[int, dict[str, None]] = defaultdict(dict)
        self._changes: list[Change] = []
        self._wronged: set[int] = set()
        self._met: set[tuple[int, str, str]] = set()
        self._refusals: Counter[str] = Counter()
        self._misplaced: dict[str, int] = {}
        """The commands that are for another place, each with the item that it needs."""

    def consider(self, step: Step, candidate: Candidate, *, wrong: bool) -> Iterator[Candidate]:
        """Note a try that the game gave a reason against. A `wrong` may be decent once leave is given."""
        place, pattern, reply = step.before.place, understand(step.command).pattern, step.reply
        special = (step.moved and step.dark) or wrong or reply.fatal
        if (not special and (step.visible or step.reward)) or reply.unparsed or is_idle(pattern):
            return
        meeting = (place, step.command, "" if special else reply.gist)
        if meeting in self._met or place in self.model.tracker.places.dark:
            return
        self._met.add(meeting)
        if _NOT_HERE.search(reply.gist):
            yield from self._elsewhere(step.command, candidate)
            return
        lack, not_yet = _LACK.search(reply.gist), bool(_NOT_YET.search(reply.gist))
        is_news = lack and (lack[1] not in step.command or not needs_holding(pattern))
        wanted = lack[1] if lack and is_news else head(remedy(step) or "")
        form = "" if special or wanted or not_yet else reply.form
        self._refusals[form] += bool(form)
        if self._refusals[form] == COMMONPLACE + 1:
            self.known = {key: other for key, other in self.known.items() if other.form != form}
        if self._refusals[form] <= COMMONPLACE:
            words = content_words(f"{step.command} {step.after.scene.reply[:200]}")
            sure = pattern in DIRECTIONS or wrong or wanted or not_yet
            priority = self.tuning.likely * (1 if sure else candidate.priority)
            cause = next(filter(None, candidate.conditions), TRUE)
            obstacle = self.known[place, step.command] = Obstacle(step, priority, form, words, wanted, cause)
            self._commands[place][step.command] = None
            yield from self._retries([obstacle], self._changes)

    def refused(self, place: int) -> list[str]:
        """The commands that the game stopped in a place, but for those that were deadly, dark or wrong."""
        return [command for command in self._commands[place] if (one := self.known.get((place, command))) and one.form]

    def after_change(self, fact: int, step: Step, strength: float = 1.0) -> Iterator[Candidate]:
        item = fact if self.model.facts[fact].predicate == "has" else self.model.item_of(fact)
        self._changes.append(Change(fact, step.after.place, item if step.after.state >> item & 1 else TRUE, strength))
        return self._retries(self.known.values(), self._changes[-1:])

    def after_wrong(self, place: int) -> Iterator[Candidate]:
        """What a wrong gained in a place is likely to be had decently by clearing one of the obstacles there."""
        if place not in self._wronged:
            self._wronged.add(place)
            yield from self._retries([one for key, one in self.known.items() if key[0] == place], self._changes)

    def after_arrival(self, place: int) -> Iterator[Candidate]:
        return (self._try_in(place, command, item) for command, item in self._misplaced.items())

    def after_remark(self, act: int, place: int) -> Iterator[Candidate]:
        """Even an act that seems to change nothing may open a way, as asking leave does."""
        for (where, command), obstacle in self.known.items():
            if obstacle.wanted in self.model.words[act] and not obstacle.step.before.state >> act & 1:
                yield literal(where, command, self.tuning.plausible, act)
            elif where == place and command in DIRECTIONS and not obstacle.step.dark:
                yield literal(place, command, self.tuning.remote, act)

    def _elsewhere(self, command: str, candidate: Candidate) -> Iterator[Candidate]:
        if command not in self._misplaced:
            items = (fact for fact in candidate.conditions if self.model.facts[fact].predicate == "has")
            item = self._misplaced[command] = next(items, TRUE)
            yield from (self._try_in(place, command, item) for place in self.model.tracker.places.titles)

    def _try_in(self, place: int, command: str, item: int) -> Candidate:
        """Most of all where the description names something that the command does."""
        sights = (self.model.facts[fact].args[1] for fact in numbers(self.model.tracker.described[place]))
        named = not set(map(head, sights)).isdisjoint(command.split()[1:])
        priority = self.tuning.likely if named else self.tuning.possible
        return literal(place, command, priority, things=(item, TRUE), family="elsewhere")

    def _retries(self, obstacles: Iterable[Obstacle], changes: Sequence[Change]) -> Iterator[Candidate]:
        crowd, tuning = 1 + len(self.known) * len(self._changes) / FEW_PAIRS, self.tuning
        for obstacle in obstacles:
            (place, state, _, _), command = obstacle.step.before, obstacle.step.command
            least = (tuning.likely if place in self._wronged else tuning.plausible) / crowd
            weakest = tuning.remote / max(2 * obstacle.priority, least)
            for change in (one for one in changes if one.strength >= weakest and not state >> one.fact & 1):
                bearing = self._bearing(obstacle, change)
                if (priority := change.strength * max(bearing * obstacle.priority, least)) >= tuning.remote:
                    yield literal(place, command, priority, change.fact, (obstacle.cause, change.item), bearing)

    def _bearing(self, obstacle: Obstacle, change: Change) -> float:
        """How likely a change is to clear an obstacle, from their words and their places."""
        step, words = obstacle.step, self.model.words[change.fact]
        carried = change.item == change.fact
        near = not carried and change.place == step.before.place
        if step.dark:
            return 2 if self.model.lights >> change.fact & 1 and not carried else 0.03
        if obstacle.wanted in words:
            return 2
        if not obstacle.words.isdisjoint(words):
            return 1.8 if near else 0.18
        return 0.6 if near else 0.06 if step.command in DIRECTIONS else 0.018
