"""What a source hands to the frontier, and what it is told."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol

from chivalry.agents.knight.perception import TRUE, Step

Feature = tuple[str, Hashable]
"""A kind, such as "verb" or "thing", and which one. Candidates that share a feature share its success rate."""


class Candidate(NamedTuple):
    place: int
    command: str
    priority: float
    """Roughly the chance that a try finds something new."""
    conditions: tuple[int, int, int]
    """The facts that must hold for a try to make sense: what gave rise to it, and one for each thing that it names."""
    features: Sequence[Feature]
    offer: str = ""
    """If the game's own text invites it, the likeliest reading of those words."""

    @property
    def cause(self) -> int:
        return self.conditions[0]

    @property
    def needs(self) -> int:
        """Its conditions as a state."""
        cause, first, second = self.conditions
        return 1 << cause | 1 << first | 1 << second


def literal(
    place: int,
    command: str,
    priority: float,
    cause: int = TRUE,
    things: tuple[int, int] = (TRUE, TRUE),
    family: Hashable = None,
    offer: str = "",
) -> Candidate:
    """A command that is taken as it stands, whatever it names. Those of a `family` rise and fall together."""
    features: list[Feature] = [("retry", (place, command))]
    if family:
        features.append(("offer" if offer else "family", family))
    if cause:
        features.append(("cause", cause))
    return Candidate(place, command, priority, (cause, *things), features, offer)


class News(NamedTuple):
    step: Step
    novel: int
    """The facts that no command had brought before."""
    sights: int
    """The `sees` facts that hold for the first time."""
    tried: Candidate | None
    """The candidate that the step tried, unless it was part of a plan."""
    first_try: bool
    first_visit: bool
    wrong: bool
    """Whether it changed something, and the conscience is against it."""


class Source(Protocol):
    def candidates(self, news: News) -> Iterable[Candidate]:
        """What a step gives reason to try, here or elsewhere."""
