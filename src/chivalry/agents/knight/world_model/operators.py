"""One thing that a command can do in a place, and how its preconditions are inferred."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from chivalry.agents.knight.conscience import HARMLESS, Verdict
from chivalry.agents.knight.perception import Facts, numbers
from chivalry.agents.knight.routes.route import Route
from chivalry.planning.operators import Operator

ASSUMED = 0.5
"""A fact that is this likely to be a precondition is taken to be one, until a success without it."""
NEGLIGIBLE = 0.015
"""A failure whose likeliest cause is less likely than this is put down to chance or timing."""


@dataclass(slots=True, eq=False)
class GroundOperator:
    """A STRIPS operator whose sets of facts are bits. It is named for one `effect`, which shows that it worked."""

    place: int
    command: str
    effect: int
    route: Route
    """The cheapest known way from the start that ends in this effect."""
    verdict: Verdict = HARMLESS
    preconditions: int = 0
    add: int = 0
    delete: int = 0
    destination: int = 0
    held: int = 0
    """The facts that held when `route` ended."""
    always: int = -1
    """The facts that held at every success."""
    failures: list[int] = field(default_factory=list)
    """The latest states in which the effect did not come."""
    failed_in_dark: bool = False
    success_rate: float = 1.0
    loss: float = 0.0
    """The points that it costs."""
    ends_game: bool = True
    cost: float = 1.0
    """In commands, with its unreliability and its loss but without its harm."""

    def as_operator(self, facts: Facts) -> Operator:
        """As `chivalry.planning` writes one."""
        here, there = (1 << place if place else 0 for place in (self.place, self.destination))
        add, delete = facts.unpack(self.add | there), facts.unpack(self.delete | (here if there else 0))
        return Operator(self.command, (), facts.unpack(self.preconditions | here), frozenset(), add, delete)


def infer_preconditions(operator: GroundOperator, relevance: Callable[[int], float]) -> int:
    """A small set of facts, of those that held when it worked, that accounts for the times when it did not.

    Where several could be to blame it takes the likelier half or so, so that each later try narrows them down.
    """
    weights = {fact: relevance(fact) * (1 if operator.always >> fact & 1 else 0.04) for fact in numbers(operator.held)}
    preconditions = sum(1 << fact for fact, weight in weights.items() if weight >= ASSUMED)
    for lacking in sorted((operator.held & ~failure for failure in operator.failures), key=int.bit_count):
        if lacking & preconditions:
            continue
        suspects = sorted((fact for fact in numbers(lacking) if weights[fact] > NEGLIGIBLE), key=lambda f: -weights[f])
        left = 0.6 * sum(weights[fact] for fact in suspects)
        for fact in suspects:
            preconditions |= 1 << fact
            if (left := left - weights[fact]) <= 0:
                break
    return preconditions
