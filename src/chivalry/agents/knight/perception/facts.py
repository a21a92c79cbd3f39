"""Knight's facts, numbered so that a state is one integer with a bit for each.

| Fact | Meaning |
|---|---|
| `at(place)` | where the player is. It is kept beside the state, not in it |
| `has(thing)` | the inventory names it |
| `sees(place, thing)` | the place's description names it, or a reply there did |
| `sees(place, , sentence)` | the place's description says this |
| `did(place, thing, reply)` | something was done in this episode, known by the reply that it got |
| `asked(question)` | the game has just asked this |
| `won(source, points)` | these points were gained in this episode |
| `lost(points)` | so many were lost. To win them back, as by undoing an act, is no reward |
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from chivalry.core import Fact

TRUE = 0
"""The number of a fact that always holds. As a place, it means anywhere."""


def numbers(state: int) -> Iterator[int]:
    """The numbers of the facts in a state."""
    while state:
        number = state.bit_length() - 1
        yield number
        state ^= 1 << number


class Facts:
    def __init__(self) -> None:
        self.table: list[Fact] = []
        self.of_kind: defaultdict[str, int] = defaultdict(int)
        """For each predicate, the state in which all its facts hold."""
        self._numbers: dict[tuple[str, tuple[str, ...]], int] = {}
        self.number("true")

    def __getitem__(self, number: int) -> Fact:
        return self.table[number]

    def number(self, predicate: str, *args: str) -> int:
        number = self._numbers.get((predicate, args))
        if number is None:
            number = self._numbers[predicate, args] = len(self.table)
            self.table.append(Fact(predicate, args))
            self.of_kind[predicate] |= 1 << number
        return number

    def name(self, number: int) -> str:
        """The name of a place, or of a thing that can be held."""
        return self.table[number].args[0]

    def among(self, state: int, predicate: str) -> Iterator[int]:
        return numbers(state & self.of_kind[predicate])

    def holding(self, state: int) -> NDArray[np.uint8]:
        """A state as an array, with 1 for each fact that holds."""
        packed = state.to_bytes(len(self.table) // 8 + 1, "little")
        return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")

    def unpack(self, state: int) -> frozenset[Fact]:
        return frozenset(self.table[number] for number in numbers(state))
