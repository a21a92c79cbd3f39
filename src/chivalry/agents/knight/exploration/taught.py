"""Candidates that the game's own text speaks of or asks for, for here or for the place that it names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from chivalry.agents.knight.exploration.candidates import Candidate, News, literal
from chivalry.agents.knight.perception import (
    LONGEST_TEXT,
    TRUE,
    Cue,
    Phrase,
    head,
    numbers,
    options,
    phrases,
    sentences,
    understand,
)
from chivalry.agents.knight.world_model.model import WorldModel
from chivalry.text.grammar import Command, is_playable
from chivalry.text.parser_messages import which_options
from chivalry.text.sentences import split_sentences
from chivalry.text.words import FUNCTION_WORDS, tokens, words

_ORDER = re.compile(
    r"\b(?:ask|tell|order|get) (?:the )?(?:\w+ )?(\w+) to ([a-z][\w ]*?)(?: for you| and | or | if |[^\w ]|$)"
    r'|\b(?:say|type|try|like)\W* "(\w+), ([a-z][\w ]*)'
)
"""An order that the text suggests: "ask the porter to lift the trunk", or 'say "porter, lift the trunk"'."""
_MEANT = re.compile(r'\b(?:you meant?|try|type):? "([a-z][a-z0-9 \'-]*)[.?]?"')
"""A parser's suggestion: 'Did you mean "hire boat"?'"""


class TaughtSource:
    def __init__(self, model: WorldModel) -> None:
        self.model, self.facts, self.reader = model, model.facts, model.tracker.reader
        tuning, self.titles = model.tuning, model.tracker.places.titles
        self._priorities = dict(
            zip(Cue, (tuning.possible, tuning.plausible, tuning.certain, tuning.offered), strict=True)
        )
        self._replies: set[str] = set()
        self._said: list[tuple[int, list[Phrase]]] = []
        """The commands of each sentence, with their cause. They may be for a place that is yet to be found."""

    def candidates(self, news: News) -> Iterator[Candidate]:
        step, (place, _, scene, _) = news.step, news.step.after
        yield from self._answers(news)
        if step.dark:
            return
        if news.first_visit:
            for cause, found in self._said:
                yield from self._if_named(place, cause, found)
        for fact in reversed(list(numbers(news.sights))):
            for sentence in self.facts[fact].args[2:]:
                yield from self._teach(place, sentence, scene.look, fact)
        if not (step.stock or step.reply.unparsed or scene.reply in self._replies):
            self._replies.add(scene.reply)
            described = sentences(scene.look)
            for sentence in split_sentences(scene.reply[:LONGEST_TEXT].lower(), punctuation=False):
                if not any(one in sentence for one in described):
                    cause = step.act if step.act and (step.visible or not step.reply.refused) else TRUE
                    yield from self._teach(
                        place, sentence, f"{scene.look}\n{scene.reply}", cause, refused=step.reply.refused
                    )

    def _answers(self, news: News) -> Iterator[Candidate]:
        """To the game's questions, and to the parser's."""
        step, place, tuning = news.step, news.step.after.place, self.model.tuning
        for question in self.facts.among(news.novel if step.command else step.after.state, "asked"):
            answers = (step.after.waiting and options(step.after.scene.reply)) or ("yes", "no")
            yield from (literal(place, answer, 2 * tuning.certain, question) for answer in answers)
        if news.tried and news.first_try and not step.moved:
            if (meant := _MEANT.search(step.after.scene.reply)) and is_playable(meant[1]):
                yield literal(place, meant[1], tuning.offered, news.tried.cause, family="meant", offer=meant[1])
            for option in which_options(step.after.scene.reply) if step.reply.unparsed else ():
                for name in understand(step.command).objects:
                    if head(name) in option.split() and len(name) < len(option):
                        yield news.tried._replace(command=step.command.replace(name, option, 1))
            if "too many noun" in step.reply.gist or "only understood" in step.reply.gist:  # not the parser's name
                pattern, objects = understand(step.command)
                yield news.tried._replace(command=str(Command(pattern, tuple(map(head, objects)))))

    def _teach(self, place: int, sentence: str, text: str, cause: int, *, refused: bool = False) -> Iterator[Candidate]:
        text = text.lower().partition("\n")[2]
        start = max(0, text.find(sentence[:30]))
        where = "refusal" if refused else self.facts[cause].predicate
        found = list(phrases(sentence, partial(self._antecedents, text, start), self.reader.dictionary))
        yield from (self._candidate(place, phrase, cause, where) for phrase in found)
        for match in _ORDER.finditer(sentence):
            person, order = filter(None, match.groups())
            if FUNCTION_WORDS.isdisjoint((person, order.split()[0])) and is_playable(order := order.strip()):
                command = f"{person}, {understand(order)}"
                yield literal(place, command, self.model.tuning.certain, cause, family="order", offer=command)
        if found := [phrase for phrase in found if phrase.cue]:
            remote_cause = TRUE if where == "sees" else cause
            self._said.append((remote_cause, found))
            for other in self.titles.keys() - {place}:
                yield from self._if_named(other, remote_cause, found)

    def _antecedents(self, text: str, start: int, lead: str) -> list[str]:
        """What "it" can mean after `lead`, in the sentence at `start`: by how often and how lately each was named."""
        earlier = (*reversed(self.reader.things(lead)), *reversed(self.reader.things(text[:start])))
        said = words(f"{text[:start]} {lead}")
        salience = {thing: said.count(head(thing)) + 1.5 / (1 + earlier.index(thing)) for thing in earlier}
        salience |= {thing: salience[thing] + 1 for thing in self.reader.things(text[:start])[:1]}
        return [*dict.fromkeys([*sorted(salience, key=lambda one: -salience[one]), *self.reader.things(text[start:])])]

    def _if_named(self, place: int, cause: int, found: list[Phrase]) -> Iterator[Candidate]:
        title = " ".join(tokens(self.titles[place].lower()))
        for phrase in found:
            if title in phrase.clause and title not in phrase.command:
                yield self._candidate(place, phrase, cause, "elsewhere")

    def _candidate(self, place: int, phrase: Phrase, cause: int, where: str) -> Candidate:
        priority = self._priorities[phrase.cue] * self.model.tuning.next_reading**phrase.rank
        family = (phrase.cue.name, where, phrase.rank > 0)
        offer = phrase.likeliest if phrase.cue >= Cue.POSSIBLE and where != "refusal" else ""
        return literal(place, phrase.command, priority, cause, family=family, offer=offer)
