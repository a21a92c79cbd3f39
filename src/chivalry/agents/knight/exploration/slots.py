"""Commands with a gap for an item, a topic, a number or an order. Gaps open only where the game gives a reason."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from chivalry.agents.knight.exploration.candidates import Candidate, News
from chivalry.agents.knight.perception import LONGEST_TEXT, TRUE, Step, content_words, head, understand
from chivalry.agents.knight.world_model.model import WorldModel
from chivalry.text import parser_messages
from chivalry.text.grammar import is_idle, needs_holding
from chivalry.text.words import word_set

ITEM, TOPIC, NUMBER = "item", "topic", "number"
"""The kinds of gap. Orders are for the people in one place, and that place is their kind."""
MOST_FILLERS = 60
GIVING = ("give {} to _", "show {} to _")
USES = ("put {} in _", "put {} on _", *GIVING, "open _ with {}")
SETTINGS = ("turn _ to {}", "set _ to {}", "type {}", "dial {}", "enter {}", "press {}")
TAKES_NUMBERS = word_set("combination computer dial dials keyboard keypad knob pad phone safe telephone terminal")
OPENINGS = word_set("door doors gate hatch window")
PRIZED = 5
"""An item that scored when it was found is so many times as likely to be of use."""

_NEEDS_A_TOOL = re.compile(
    r"bare hands|(?:out of|beyond|n't|not) (?:your |quite )?reach|(?:n't|not) (?:budge|turn)|\bstuck\b|\ba tool\b"
    r"|too (?:high|far|hot|tight)|need something|nothing to \w+ (?:it )?with|\blocked\b"
)
_HOLDS_THINGS = re.compile(r"already open|(?:now|is) open|^open|^you open|empty|contains")
_OF_A_PERSON = re.compile(r'^"|\b(?:he|she|him|his|her|says|replies)\b', re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\w.,:/])\d{1,6}(?![\w:/]|[.,]\d)")
_ABOUT_THE_GAME = re.compile(r"score|points?\b|release|serial|copyright|\(c\)|moves|turns", re.IGNORECASE)


class Slot(NamedTuple):
    place: int
    template: str
    kind: Hashable
    priority: float
    target: int
    """The `sees` fact of the thing that the template names."""
    cause: int = TRUE
    words: frozenset[str] | None = None
    """If these are given, only a filler with one of them will do."""


class SlotSource:
    def __init__(self, model: WorldModel) -> None:
        self.model, self.facts, self.tuning, self.reader = model, model.facts, model.tuning, model.tracker.reader
        self._slots: defaultdict[Hashable, dict[Hashable, Slot]] = defaultdict(dict)
        self._fillers: defaultdict[Hashable, dict[str, int]] = defaultdict(dict)
        """By kind, each with the fact that it needs."""

    def candidates(self, news: News) -> Iterator[Candidate]:
        step, place = news.step, news.step.after.place
        if news.novel or news.first_visit:
            for item, fact in self.model.tracker.portable.items():
                yield from self._learn(ITEM, item, fact)
                yield from self._learn(TOPIC, head(item))
        if (news.novel or news.first_visit) and not step.dark:
            yield from self._read(place, step.after.scene.look, step.after.scene.reply)
        for sight in self.facts.among(news.sights, "sees"):
            if head(self.facts[sight].args[1]) in TAKES_NUMBERS:
                yield from self._open(place, SETTINGS, NUMBER, self.tuning.plausible, sight)
        if news.tried and (news.first_try or step.visible) and not step.moved:
            things = [fact for fact in news.tried.conditions[1:] if self.facts[fact].predicate == "sees"]
            if len(things) == 1 and self.facts[things[0]].args[1]:
                yield from self._after_try(step, news.tried, things[0])

    def _read(self, place: int, look: str, reply: str) -> Iterator[Candidate]:
        for line in f"{look}\n{reply}"[:LONGEST_TEXT].split("\n"):
            for number in _NUMBER.findall(line):
                yield from () if _ABOUT_THE_GAME.search(line) else self._learn(NUMBER, number)
        for line in look[:LONGEST_TEXT].split("\n"):  # whoever is spoken of with an item may be asking for it
            if line.endswith((".", '"')) and len(things := self.reader.things(line)) > 1:
                subject = self.facts.number("sees", self.facts.name(place), things[0])
                yield from self._link(place, GIVING[:1], subject, frozenset(map(head, things[1:])))

    def _after_try(self, step: Step, tried: Candidate, target: int) -> Iterator[Candidate]:
        (pattern, objects), place, tuning = understand(step.command), step.before.place, self.tuning
        first_line, priority = step.after.scene.reply.partition("\n")[0], min(tuning.plausible, tried.priority)
        if step.reply.unparsed:  # "What do you want to cut it with?"
            link = (parser_messages.missing_object(first_line) or "").rpartition(" ")[2]
            if len(objects) == 1 and link in ("with", "to", "in"):
                yield from self._open(place, [f"{pattern} {link} {{}}"], ITEM, priority, target)
            return
        if _OF_A_PERSON.search(first_line) and len(objects) == 1 and pattern != "read _":
            yield from self._meet(place, target, first_line)
        if len(objects) == 1 and not (step.visible or is_idle(pattern)) and _NEEDS_A_TOOL.search(step.reply.gist):
            template = "unlock _ with {}" if "locked" in step.reply.gist else f"{pattern} with {{}}"
            yield from self._open(place, [template], ITEM, priority, target)
            yield from self._learn(place, step.command)
        is_open = pattern in ("open _", "look in _") and _HOLDS_THINGS.search(step.reply.gist)
        if is_open and head(objects[0]) not in OPENINGS:
            yield from self._open(place, USES[:1], ITEM, tuning.possible, target)
        if step.stock:
            return
        if len(objects) == 1:
            yield from self._link(place, USES, target, content_words(first_line))
        elif len(objects) == 2 and not step.command.startswith(("throw", "take")):  # another item may do better
            gap = 0 if needs_holding(pattern) else 1
            hopeful = "have" not in step.reply.gist if gap else not step.reply.refused or "fit" in step.reply.gist
            if hopeful and tried.conditions[1 + gap] != target:
                template = pattern.replace("_", "{}").format(*(("_", "{}") if gap else ("{}", "_")))
                priority = tuning.certain if step.reward > 0 else priority / 2
                yield from self._open(place, [template], ITEM, priority, target, tried.cause)

    def _meet(self, place: int, person: int, said: str) -> Iterator[Candidate]:
        """Someone can be shown and given things, asked about them, and told to do what the player could not."""
        yield from self._open(place, GIVING, ITEM, self.tuning.possible, person)
        yield from self._open(place, ["ask _ about {}"], TOPIC, 2 * self.tuning.remote, person)
        yield from self._open(place, ["_, {}"], place, self.tuning.plausible, person)
        yield from self._learn(place, "hello")
        for topic in (self.facts[person].args[1], *self.reader.things(said)):
            yield from self._learn(TOPIC, head(topic))

    def _link(self, place: int, uses: Iterable[str], target: int, words: frozenset[str]) -> Iterator[Candidate]:
        """Ways to use on a thing any item that the game has named together with it."""
        if head(self.facts[target].args[1]) not in map(head, self.model.tracker.portable):
            yield from self._open(place, uses, ITEM, 2 * self.tuning.plausible, target, words=words)

    def _open(
        self,
        place: int,
        templates: Iterable[str],
        kind: Hashable,
        priority: float,
        target: int,
        cause: int = TRUE,
        words: frozenset[str] | None = None,
    ) -> Iterator[Candidate]:
        for template in templates:
            slot = Slot(place, template, kind, priority, target, cause, words)
            if self._slots[kind].setdefault((target, template, words, priority > self.tuning.likely), slot) is slot:
                for filler, fact in self._fillers[kind].items():
                    yield from self._fill(slot, filler, fact)

    def _learn(self, kind: Hashable, filler: str, fact: int = TRUE) -> Iterator[Candidate]:
        if filler not in (known := self._fillers[kind]) and (kind == ITEM or len(known) < MOST_FILLERS):
            known[filler] = fact
            for slot in self._slots[kind].values():
                yield from self._fill(slot, filler, fact)

    def _fill(self, slot: Slot, filler: str, fact: int) -> Iterator[Candidate]:
        if (slot.words is None or not slot.words.isdisjoint(filler.split())) and self._is_sayable(slot.template):
            command = slot.template.replace("_", self.facts[slot.target].args[1]).replace("{}", filler)
            family = (slot.kind, slot.words is None, slot.priority > self.tuning.likely)
            features = [("verb", slot.template), ("family", family), ("command", command)]
            priority = slot.priority * (PRIZED if self.model.prizes >> fact & 1 else 1)
            yield Candidate(slot.place, command, priority, (slot.cause, fact, slot.target), features)

    def _is_sayable(self, template: str) -> bool:
        verb = template.partition(" ")[0]
        return verb == "_," or self.reader.dictionary is None or verb in self.reader.dictionary
