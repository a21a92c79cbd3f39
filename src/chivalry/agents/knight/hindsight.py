"""What one search hands to the next: the commands that only ever got a stock reply."""

from __future__ import annotations

from collections import Counter

DULLED = 0.2
"""The share of its promise that a command keeps for each search in which it came to nothing."""


class Hindsight:
    """Places are known by name, since each search numbers them anew."""

    def __init__(self) -> None:
        self._searches: Counter[tuple[str, str]] = Counter()
        self._dull: set[tuple[str, str]] = set()
        self._telling: set[tuple[str, str]] = set()

    def note(self, place: str, command: str, *, dull: bool) -> None:
        (self._dull if dull else self._telling).add((place, command))

    def end_search(self) -> None:
        self._searches.update(self._dull)
        self._dull.clear()

    def share(self, place: str, command: str) -> float:
        searches = self._searches.get((place, command))
        return DULLED**searches if searches and (place, command) not in self._telling else 1.0
