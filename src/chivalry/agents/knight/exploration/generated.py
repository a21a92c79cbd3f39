"""Candidates from the command generator, and from the parser's own verbs, for each place and each item."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from chivalry.agents.knight.exploration.candidates import Candidate, News, literal
from chivalry.agents.knight.exploration.frontier import GROPING
from chivalry.agents.knight.exploration.grounding import Grounder, Things, full_names
from chivalry.agents.knight.perception import SWITCHES, TRUE, Step, head, numbers, understand
from chivalry.agents.knight.world_model.model import WorldModel
from chivalry.core import Generator, Scene
from chivalry.text.directions import DIRECTIONS
from chivalry.text.embeddings import load_word_vectors
from chivalry.text.grammar import NOT_ACTS, SHORT_FORMS, is_playable, wording
from chivalry.text.words import words

ITEMS_AT_ONCE, THINGS_DEEPENED, ADVISED = 5, 8, 15
VERBS_FOR_A_THING, VERBS_FOR_AN_ITEM, VERBS_AT_ONCE = 2, 12, 20
PLACES_FOR_AN_ITEM = 3
"""An unlikely command that names only an item is a candidate in so many places."""


class GeneratedSource:
    def __init__(self, generator: Generator, model: WorldModel) -> None:
        self.generator, self.model, self.tuning, self.facts = generator, model, model.tuning, model.facts
        self.reader, self.ground = model.tracker.reader, Grounder(model).ground
        dictionary, self._vectors = self.reader.dictionary, load_word_vectors()
        self._ways = {way: word for way in DIRECTIONS if (word := wording(way, dictionary))}
        verbs = dictionary.verbs - NOT_ACTS - {*DIRECTIONS, *SHORT_FORMS} if dictionary else ()
        self._verbs = sorted(filter(is_playable, verbs))
        self._meanings = np.array([self._vectors.vector(verb) for verb in self._verbs])
        self._looks: dict[int, str] = {}
        """The first description of each place that is not dark."""
        self._paired: defaultdict[int, set[str]] = defaultdict(set)
        self._items: set[str] = set()
        self._places_for: Counter[str] = Counter()
        self._depths: Counter[int] = Counter()

    def candidates(self, news: News) -> Iterator[Candidate]:
        """For whatever is here for the first time."""
        place, _, scene, waiting = news.step.after
        if news.step.dark:
            yield from self._in_the_dark(news.step) if news.first_visit else ()
            return
        if place not in self._looks:
            self._looks[place] = scene.look
            yield from self.moves(place, scene.look)
            yield from self._cover(place, scene, None)
        elif things := {self.facts[fact].args[1] for fact in numbers(news.sights)} - {"", *self._items}:
            yield from self._cover(place, scene, things)
        if not (waiting or self._paired[place].issuperset(held := self.reader.held(scene.inventory))):
            for item in (item for item in held if item not in self._items):
                self._items.add(item)
                yield from self._own_verbs(place, item, range(VERBS_FOR_AN_ITEM), (), held)
            yield from self.with_items(place, held, scene.look)

    def moves(self, place: int, look: str) -> Iterator[Candidate]:
        """How often a direction that the text does not name leads anywhere is learned for each game."""
        text = set(words(look.partition("\n")[2]))
        named = {way for way in self._ways if way in text and way not in ("in", "out")}
        for way, command in self._ways.items():
            priority = self.tuning.certain * (1 if way in named else 0.25)
            features = (("verb", way), ("way", (way in named, bool(named))))
            yield Candidate(place, command, priority, (TRUE, TRUE, TRUE), features)

    def with_items(self, place: int, items: Iterable[str], look: str = "") -> Iterator[Candidate]:
        """What could be done in a place with things that may never have been carried there."""
        items = tuple(item for item in items if item not in self._paired[place] and place in self._looks)
        self._paired[place].update(items)
        for start in range(0, len(items), ITEMS_AT_ONCE):
            some, look = items[start : start + ITEMS_AT_ONCE], look or self._looks[place]
            scene = Scene(look, "You are carrying:" + "".join(f"\n  a {item}" for item in some))
            things, names = self.reader.things(look), full_names(some).keys()
            for command, priority in self.proposals(scene, 2 * len(some) + min(6, len(things))):
                if not names.isdisjoint(objects := understand(command).objects):
                    self._places_for[command] += len(objects) == 1
                    if self._places_for[command] <= PLACES_FOR_AN_ITEM or priority > self.tuning.plausible:
                        yield from self.ground(place, command, priority, things, some)

    def deeper(self, place: int) -> Iterator[Candidate]:
        """Once a place's likely commands have run out: the next of all the verbs that the parser knows."""
        if place in self._looks and (start := self._depths[place]) < len(self._verbs):
            self._depths[place] += VERBS_AT_ONCE
            things = self.reader.things(self._looks[place])
            yield from self._own_verbs(place, "", range(0 if start else len(self._verbs)), things)
            for thing in things[:THINGS_DEEPENED]:
                yield from self._own_verbs(place, thing, range(start, start + VERBS_AT_ONCE), things)

    def proposals(self, scene: Scene, things: int) -> Iterator[tuple[str, float]]:
        """Commands for so many things, with priorities that do not fall merely because a scene has much in it."""
        crowd = math.log(1 + len(self.reader.things(scene.look)) + len(self.reader.held(scene.inventory)))
        commands, logs = self.generator.propose(scene, things * self.tuning.per_thing, self.reader.dictionary)
        for command, log in zip(commands, logs.tolist(), strict=True):
            if (priority := math.exp(self.tuning.flatness * (log + 0.5 * crowd))) >= self.tuning.negligible:
                yield command, min(1.0, priority)

    def _in_the_dark(self, step: Step) -> Iterator[Candidate]:
        """Make a light, or grope for a way, unless it was the player who put the light out."""
        place, held = step.after.place, self.reader.held(step.after.scene.inventory)
        if understand(step.command).pattern not in SWITCHES:
            for command in (f"{verb} {item}" for verb in ("turn on", "light") for item in held):
                yield from self.ground(place, command, self.tuning.possible, (), held)
            yield from (literal(place, way, self.tuning.remote, family=GROPING) for way in self._ways.values())

    def _cover(self, place: int, scene: Scene, only: set[str] | None) -> Iterator[Candidate]:
        """Commands for all that is in a scene, or for `only` some things."""
        things = tuple(dict.fromkeys((*self.reader.things(scene.look), *self.reader.things(scene.reply))))
        names = {name for name, thing in full_names(things).items() if only and thing in only}
        for command, priority in self.proposals(scene._replace(inventory=""), 2 + min(20, len(things))):
            if only is None or not names.isdisjoint(understand(command).objects):
                yield from self.ground(place, command, priority, things)
        for thing in things:
            if only is None or thing in only:
                yield from self.ground(place, f"take {head(thing)}", 0, things)
                yield from self._own_verbs(place, thing, range(VERBS_FOR_A_THING), things)

    def _own_verbs(self, place: int, thing: str, ranks: range, seen: Things, held: Things = ()) -> Iterator[Candidate]:
        """The parser's verbs with a thing, those that are nearest to it in meaning first: "rewind" for a tape."""
        likeness = self._meanings @ self._vectors.vector(head(thing)) if self._verbs else np.zeros(0)
        for rank, at in zip(ranks, (-likeness.round(3)).argsort(kind="stable")[ranks.start :], strict=False):
            priority = max(self.tuning.plausible / (2 + rank) * bool(thing), self.tuning.negligible)
            yield from self.ground(place, f"{self._verbs[at]} {thing}".strip(), priority, seen, held)


class AdvisedSource:
    """A costly generator, such as a chat model, is asked only at a first visit, and when a new act changes the look."""

    def __init__(self, adviser: Generator, model: WorldModel) -> None:
        self.adviser, self.tuning, self.dictionary = adviser, model.tuning, model.tracker.reader.dictionary

    def candidates(self, news: News) -> Iterator[Candidate]:
        step, scene = news.step, news.step.after.scene
        changed = step.act and news.novel >> step.act & 1 and scene.look != step.before.scene.look
        if (news.first_visit or changed) and not step.ended:
            cause = TRUE if news.first_visit else step.act
            for rank, command in enumerate(self.adviser.propose(scene, ADVISED, self.dictionary).commands):
                yield literal(step.after.place, command, self.tuning.certain / (1 + rank / 3), cause, family="advice")
