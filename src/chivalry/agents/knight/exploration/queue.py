"""The candidates of one place, as arrays, since a place can have thousands."""

from __future__ import annotations

from array import array
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from chivalry.agents.knight.conscience import Foresight
from chivalry.agents.knight.exploration.candidates import Candidate
from chivalry.agents.knight.exploration.rates import SuccessRates


class Queue:
    """A candidate is known by its position."""

    def __init__(self, rates: SuccessRates) -> None:
        self.rates = rates
        self.candidates: list[Candidate] = []
        self.by_command: defaultdict[str, dict[tuple[int, int, int], int]] = defaultdict(dict)
        self.foresights: dict[int, Foresight] = {}
        self.mass = 1.0
        """The priority of its best few candidates, when they were last counted."""
        self._tried: set[int] = set()
        self._weights, self._penalties = array("d"), array("d")
        self._conditions, self._features = array("q"), array("q")  # three and four for each candidate

    def add(self, candidate: Candidate) -> None:
        """One that is here already is raised to the new priority, unless it has been tried."""
        _, command, priority, conditions, features, _ = candidate
        at = self.by_command[command].setdefault(conditions, len(self.candidates))
        if at == len(self.candidates):
            self.candidates.append(candidate)
            self._weights.append(priority)
            self._penalties.append(0)
            self._conditions.extend(conditions)
            self._features.extend([*map(self.rates.__getitem__, features), 0, 0, 0, 0][:4])
            self.mass += priority * (priority * 10 > self.mass)
        elif priority > (known := self.candidates[at]).priority > 0 and at not in self._tried:
            self.candidates[at] = known._replace(priority=priority)
            self._weights[at] *= priority / known.priority

    def priority(self, at: int) -> float:
        """What its source gave, lowered by tries, success rates and the conscience. It may be below 0."""
        factors, (a, b, c, d) = self.rates.factors, self._features[4 * at : 4 * at + 4]
        return self._weights[at] * factors[a] * factors[b] * factors[c] * factors[d] - self._penalties[at]

    def best(self, count: int, holding: NDArray[np.uint8] | None = None) -> list[tuple[float, int]]:
        """The highest priorities above 0 with their positions. `holding` marks the facts that can be used."""
        a, b, c, d = np.frombuffer(self.rates.factors).take(self._features).reshape(-1, 4).T
        priorities = np.frombuffer(self._weights) * a * b * c * d - np.frombuffer(self._penalties)
        if holding is not None:
            cause, first, second = holding.take(self._conditions).reshape(-1, 3).T
            priorities *= cause & first & second
        # np.argpartition would break ties differently on each kind of processor.
        top = (priorities > 0).nonzero()[0]
        if len(top) > count:
            values = priorities.take(top)
            top = top[values >= np.partition(values, -count)[-count]]
        top = top[(-priorities.take(top)).argsort(kind="stable")[:count]]
        return list(zip(priorities.take(top).tolist(), top.tolist(), strict=True))

    def spend(self, command: str, state: int, share: float, later_share: float) -> None:
        """One try answers every candidate of that command whose conditions hold."""
        for (cause, first, second), at in self.by_command.get(command, {}).items():
            if state >> cause & state >> first & state >> second & 1:
                self._weights[at] *= max(share, later_share) if at in self._tried else share
                self._tried.add(at)

    def weigh(self, at: int, foresight: Foresight) -> None:
        self.foresights[at], self._penalties[at] = foresight, foresight.penalty
        self._weights[at] *= foresight.share

    def waive_penalty(self, at: int) -> None:
        self._penalties[at], self.mass = 0, max(self.mass, 1.0)

    def put_off(self, conditions: tuple[int, int, int], share: float) -> None:
        """Lower the priority of the candidates that share conditions which could not be met."""
        for fact in set(conditions) - {0}:
            np.frombuffer(self._weights)[(np.asarray(self._conditions) == fact).nonzero()[0] // 3] *= share

    def forget(self) -> None:
        """Give the candidates that have been tried their whole priority again."""
        for at in self._tried:
            self._weights[at] = self.candidates[at].priority * self.foresights.get(at, Foresight()).share
        self._tried, self.mass = set(), max(self.mass, 1.0)
