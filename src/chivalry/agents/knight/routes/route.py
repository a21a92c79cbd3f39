"""A route is the start of an episode that was played. A shorter form of one is trusted only once it has been played."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from chivalry.agents.knight.conscience import Verdict
from chivalry.agents.knight.perception import Step
from chivalry.core import Observation, Transition


class Importance(IntEnum):
    """How much a turn seemed to matter."""

    UNPARSED = 0
    IDLE = 1
    REMARK = 2
    MOVE = 3
    CHANGE = 4
    REWARD = 5


class Turn(NamedTuple):
    command: str
    place: int
    """Where the command was sent."""
    importance: Importance
    verdict: Verdict
    step: Step
    observation: Observation


@dataclass(slots=True, eq=False)
class Episode:
    number: int
    opening: Observation
    turns: list[Turn]


@dataclass(slots=True, eq=False)
class Route:
    """The first `length` turns of an episode."""

    episode: Episode
    length: int = 0
    place: int = 0
    state: int = 0
    points: float = 0
    harm: float = 0.0
    """The sum of its verdicts' weights."""
    story: float = 0.0
    """The importance of the stories' events that it does."""
    doubt: float = 0.0
    """The part of its harm that is for doubted acts."""
    cuts: int = 0
    """How many shorter forms have been tried."""

    @property
    def turns(self) -> list[Turn]:
        return self.episode.turns[: self.length]

    @property
    def last(self) -> Turn:
        return self.episode.turns[self.length - 1]

    @property
    def ends_game(self) -> bool:
        return self.length > 0 and self.last.step.ended

    @property
    def clutter(self) -> float:
        """The share of its turns that seemed not to matter."""
        return sum(turn.importance < Importance.MOVE for turn in self.turns) / max(1, self.length)

    def transitions(self) -> list[Transition]:
        seen = [self.episode.opening, *(turn.observation for turn in self.turns)]
        return [
            Transition(before, turn.command, turn.observation) for before, turn in zip(seen, self.turns, strict=False)
        ]

    def next_cut(self, rng: random.Random) -> list[Turn]:
        """A shorter form: the boldest first, then the safest, and then ones that leave out some part at random."""
        turns = self.turns
        for least in (Importance.MOVE, Importance.REMARK, Importance.IDLE)[self.cuts :]:
            self.cuts += 1
            kept = [turn for turn in turns[:-1] if turn.importance >= least] + turns[-1:]
            if len(cut := without_loops(kept) if least > Importance.IDLE else kept) < len(turns):
                return cut
        self.cuts += 1
        return _without_some(turns, rng)


def without_loops(turns: Sequence[Turn]) -> list[Turn]:
    """The turns without any walk that comes back to where it began and does nothing on the way."""
    kept: list[Turn] = []
    for turn in turns:
        start = len(kept)
        while start and kept[start - 1].importance == Importance.MOVE:
            start -= 1
            if kept[start].place == turn.place:
                del kept[start:]
        kept.append(turn)
    return kept


def _without_some(turns: list[Turn], rng: random.Random) -> list[Turn]:
    """Leave out one act, the likelier harms first, or a stretch of idle turns; or just watch in place of them."""
    spare = [at for at, turn in enumerate(turns[:-1]) if turn.importance not in (Importance.MOVE, Importance.REWARD)]
    if not spare:
        return without_loops(turns)
    chosen = rng.choices(range(len(spare)), [0.05 + turns[at].verdict.chance for at in spare])[0]
    dropped = {spare[chosen]}
    if turns[spare[chosen]].importance < Importance.MOVE:
        reach = rng.choice((1, 3, 8, 30))
        near = spare[max(0, chosen - reach) : chosen + reach]
        dropped = {at for at in near if turns[at].importance < Importance.MOVE}
    if rng.random() < 0.3 and any(turns[at].verdict.harm for at in dropped):  # the game may need the time to pass
        return [turn._replace(command="look") if at in dropped else turn for at, turn in enumerate(turns)]
    kept = [turn for at, turn in enumerate(turns) if at not in dropped]
    return without_loops(kept) if rng.random() < 0.7 else kept
