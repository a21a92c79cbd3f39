"""Tying a command's objects to things that can be at hand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from chivalry.agents.knight.exploration.candidates import Candidate, Feature
from chivalry.agents.knight.perception import TRUE, head, understand
from chivalry.agents.knight.world_model.model import WorldModel
from chivalry.text.grammar import Command, needs_holding

Things = tuple[str, ...]

HANDICAPS = {"drop _": 0.04, "throw _": 0.2, "put _ on _": 0.4, "close _": 0.5, "examine _": 0.5}
HANDICAPS |= {"look": 0.0, "inventory": 0.0}
"""People type these more often than they find anything by them."""
GOING = ("enter", "go", "climb")
LEAST = {"take _": 0.15, "examine _": 0.12, "open _": 0.08}
"""The priority that these have whatever the generator says."""
PLACE_AS_THING = 0.1
"""The share of its priority that a command keeps if its object is only the name of a place."""


class Grounder:
    def __init__(self, model: WorldModel) -> None:
        self.model, self.facts = model, model.facts
        self._wordings: dict[tuple[int | str, ...], str] = {}

    def ground(
        self, place: int, command: str, priority: float, seen: Things, held: Things = (), cause: int = TRUE
    ) -> Iterator[Candidate]:
        """The command as a candidate if its things are `seen` or `held`: one for each thing that it might mean."""
        pattern, objects = understand(command)
        priority = max(priority * HANDICAPS.get(pattern, 1), 0 if cause else LEAST.get(pattern, 0))
        if priority < self.model.tuning.negligible or " all" in pattern:
            return
        if len(objects) == 1 and len(alike := _namesakes(objects[0], seen)) > 1:
            for name in alike:
                yield from self.ground(place, str(Command(pattern, (name,))), priority, seen, held, cause)
            return
        things: list[int] = []
        for name in objects:
            in_hand = (pattern.endswith(" with _") or None) if things else needs_holding(pattern)
            if not (thing := self._fact(place, name, seen, held, in_hand)) or thing in things:
                return
            things.append(thing)
        if not (pattern.startswith(GOING) or self.model.tracker.place_names[place].isdisjoint(map(head, objects))):
            priority *= PLACE_AS_THING
        command = self._wordings.setdefault((place, pattern, *things), command)
        features: list[Feature] = [("verb", pattern), *(("thing", thing) for thing in things)]
        if not cause:  # what names nothing in the place is much the same everywhere
            local = any(self.facts[thing].predicate == "sees" for thing in things)
            features.append(("command" if local else "portable", command))
        first, second, *_ = *things, TRUE, TRUE
        yield Candidate(place, command, priority, (cause, first, second), features)

    def _fact(self, place: int, name: str, seen: Things, held: Things, in_hand: bool | None) -> int:
        if in_hand is not False and (thing := full_names(held).get(name)):
            return self.facts.number("has", thing)
        if in_hand or not (thing := full_names(seen).get(name)):
            return TRUE
        fact = self.facts.number("sees", self.facts.name(place), thing)
        brought = self.model.passing >> fact & 1 and head(thing) in full_names(tuple(self.model.tracker.portable))
        return TRUE if brought else fact


@lru_cache(256)
def full_names(things: Things) -> dict[str, str]:
    """The fullest name of the thing that each name or noun can stand for."""
    return {thing: thing for thing in things} | {head(thing): thing for thing in reversed(things) if " " in thing}


@lru_cache(4096)
def _namesakes(noun: str, things: Things) -> Things:
    """The fuller names that end in a noun. If there are several, the noun alone will not do."""
    return tuple(dict.fromkeys(thing for thing in things if thing.endswith(f" {noun}")))
