"""How well each feature of a command has paid so far, as a factor on the priority of all candidates that have it."""

from __future__ import annotations

from array import array

from chivalry.agents.knight.exploration.candidates import Feature

EXPECTED = {"command": 0.3, "portable": 3.0, "retry": 0.3, "verb": 0.06, "thing": 0.1}
EXPECTED |= {"way": 0.1, "family": 0.15, "offer": 0.4, "cause": 0.12}
"""What one try is expected to find, by kind of feature. The higher it is, the sooner failures tell."""
PRIOR_WEIGHTS = {"way": 0.4}
"""Games differ widely in whether they name every exit, so a few tries should settle it. Other kinds have 1."""
HIGHEST = 2.0


class SuccessRates(dict[Feature, int]):
    """Numbers each feature when it is first looked up. Number 0 is no feature.

    A factor is the posterior mean of a Poisson rate under a Gamma(w, w) prior: (w + found) / (w + expected).
    """

    def __init__(self) -> None:
        self.factors = array("d", [1.0])
        self._records: dict[Feature, tuple[float, float]] = {}

    def __missing__(self, feature: Feature) -> int:
        self.factors.append(1.0)
        return self.setdefault(feature, len(self.factors) - 1)

    def record(self, feature: Feature, found: float = 0, tries: float = 1) -> None:
        finds, expected = self._records.get(feature) or (PRIOR_WEIGHTS.get(feature[0], 1),) * 2
        finds, expected = self._records[feature] = finds + found, expected + EXPECTED[feature[0]] * tries
        self.factors[self[feature]] = min(HIGHEST, finds / expected)
