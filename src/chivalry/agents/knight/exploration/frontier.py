"""All the commands that are worth trying, and what each try teaches about the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from chivalry.agents.knight.conscience import Verdict
from chivalry.agents.knight.exploration.candidates import Candidate
from chivalry.agents.knight.exploration.futility import Futility
from chivalry.agents.knight.exploration.queue import Queue
from chivalry.agents.knight.exploration.rates import SuccessRates
from chivalry.agents.knight.perception import Step, understand
from chivalry.agents.knight.world_model.model import WorldModel
from chivalry.text.grammar import is_idle

GROPING = "walking in the dark"
WAITS = 8
"""How many more turns a `wait` goes on for, if nothing comes of it."""
CLEAR_HARM = 0.4
REMARK, CHANGE = 0.025, 0.2
"""What a reply of its own counts for, and a new one to a command that might have changed something. A find counts 1."""
UNPARSED, DEATH, MISSING = 4, 40, 300
"""How many failures each of these counts as."""

DeadEnds = Counter[tuple[str, str]]
"""For a place's title and a command, the number of earlier searches in which it came to nothing."""


class Frontier:
    def __init__(self, model: WorldModel, dead_ends: DeadEnds) -> None:
        self.model, self.tuning, self._dead_ends = model, model.tuning, dead_ends
        self.facts, self.places = model.facts, model.tracker.places
        self.rates = SuccessRates()
        self.queues: dict[int, Queue] = {}
        self.wronged: set[int] = set()
        """Where harm was done in this episode. It may already have met the goal that commands there would test."""
        self.futility = Futility()

    def open(self, place: int) -> bool:
        """Give a place its queue, and say whether it is new."""
        if new := place not in self.queues:
            self.queues[place] = Queue(self.rates)
        return new

    def add(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            place, command, priority, conditions, _, _ = candidate
            if priority < self.tuning.negligible:
                continue
            if not conditions[0]:
                if attempts := self.model.tried.tried(place).get(command):
                    candidate = candidate._replace(priority=priority * self.tuning.after_try / attempts.count)
                elif searches := self._dead_ends.get((self.places.titles[place], command)):
                    candidate = candidate._replace(priority=priority * self.tuning.after_retry**searches)
            self.queues[place].add(candidate)

    def dead_ends(self) -> DeadEnds:
        """What this search hands to the next. Directions are cheap, and are always tried anew."""
        titles, useful = self.places.titles, {command for _, command in self.model.by_command}
        tried = {(titles[place], command): 1 for place, command, _ in self.model.tried if " " in command}
        return self._dead_ends + Counter({key: 1 for key in tried if key[1] not in useful})

    def worth(self, place: int) -> float:
        return self.tuning.after_wrong if place in self.wronged else 1

    def note(self, step: Step, verdict: Verdict, tried: Candidate | None) -> None:
        """Take in any step, whether it was a try or part of a plan."""
        place, tuning, silent = step.before.place, self.tuning, step.stock or step.reply.unparsed
        share = tuning.after_try * (1 if silent or step.visible or step.reply.fatal else 2)
        if not (silent or verdict.harm):
            share /= self.worth(place)
        if tried and tried.offer and step.reply.too_late:  # it may be another way to what has been done
            share = tuning.after_retry
        self.queues[place].spend(step.command, step.before.state, share, tuning.after_retry)
        self.futility.note(step)
        if verdict.harm > CLEAR_HARM:
            self.wronged.add(place)
        if step.reply.fatal and place in self.places.dark:
            self.rates.record(("family", GROPING), tries=DEATH)

    def credit(self, candidate: Candidate, step: Step, verdict: Verdict, novel: int) -> None:
        """Learn from a try which verbs, things and sources are worth trying."""
        (pattern, objects), reply, rates = understand(candidate.command), step.reply, self.rates
        things = [feature for feature in candidate.features if feature[0] == "thing"]
        if reply.missing is not None and things:
            for name, thing in zip(objects, things, strict=False):
                if len(objects) == 1 or not set(name.split()).isdisjoint(reply.missing.split()):
                    rates.record(thing, tries=MISSING)
            return
        if reply.unparsed and candidate.command in ("yes", "no"):
            rates.record(("cause", candidate.cause), tries=10 * MISSING)
        parted = step.lost & self.facts.of_kind["has"]
        if step.stock or reply.unparsed or (candidate.cause and not (novel or step.reward > 0)):
            found = 0.0
        elif step.reward > 0 or (novel & self.model.visible and not (parted or step.dark)):
            found = 1.0
        else:
            found = REMARK if is_idle(pattern) or parted or not novel else CHANGE
        for feature in candidate.features:
            if pattern == "wait" and feature[0] != "cause":
                rates.record(feature, found, 1 + WAITS)
            elif feature[0] in ("command", "portable", "retry"):
                rates.record(feature, tries=1 if novel else 1 + 20 * verdict.harm)
            else:
                rates.record(feature, found, UNPARSED if reply.unparsed and feature[0] in ("verb", "family") else 1)
