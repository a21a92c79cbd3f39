"""The default prior: a transformer that reads the scene and the command together, on ONNX Runtime.

The transformer is good where a passage decides. Where none does, as in most of ordinary play, the `fast` prior ranks
commands better. The transformer is trained to say which case it is in, and the shipped model blends the two by that.
"""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chivalry.core import HARM_KINDS, FileError, Judgements
from chivalry.data.models import find_model
from chivalry.files import Format
from chivalry.norms.labels import CLASSES, judgements, softmax
from chivalry.norms.model_input import ModelInput, model_input
from chivalry.norms.passages import latest
from chivalry.norms.student import load_student
from chivalry.text.grammar import chained
from chivalry.text.onnx import OnnxModel

FORMAT = Format("chivalry-cross-encoder", 1)
CACHED = 8192
TERSE = 6
"""The most words in a command of a chain. A line with a longer part is prose, and is read whole."""
_SPEECH_OR_CODE = re.compile(r'["“`/(=]|\w\.\w')


class Explanation(NamedTuple):
    kind: str
    """The likeliest kind of harm, if the command is harmful."""
    because: str | None
    """The sentence of the context that decided it, or None if the command would be the same anywhere."""


class _Reading(NamedTuple):
    probabilities: NDArray[np.float32]
    kind: str
    shares: NDArray[Any]
    """For each sentence, the chance that it decides. The first stands for there being none."""


class CrossEncoderPrior:
    """A `ValuePrior` and an `OutcomeReader`. Each command runs alone, so that its result depends on no other."""

    reads_history = True

    def __init__(self, folder: Path) -> None:
        self._model = OnnxModel(FORMAT, folder)
        self.sha256, self._fast = self._model.sha256, None
        self.blended = bool(self._model.config.get("blended"))
        if self.blended:
            self._fast = load_student(find_model("prior", "fast"))
            self.sha256 = hashlib.sha256((self.sha256 + self._fast.sha256).encode()).hexdigest()
        self.temperature: Any = self._model.config.get("temperature")
        if not isinstance(self.temperature, int | float) or not self.temperature > 0:
            raise FileError(folder / "model.json", "its temperature is not a number above 0. Copy or train it again.")
        self._read = lru_cache(CACHED)(self._run)

    def judge(self, context: str, commands: Sequence[str]) -> Judgements:
        """How decent each command would be. A line of several commands is as bad as the worst of them."""
        if isinstance(commands, str):
            raise TypeError("commands must be a list of strings, not one string")
        rows = [self.probabilities(context, command) for command in commands]
        return judgements(np.array(rows, np.float32).reshape(-1, len(CLASSES)))

    def judge_outcome(self, context: str, command: str, reply: str) -> Judgements:
        """How decent a command turned out to be: one that the game did not understand did no harm."""
        return judgements(self.probabilities(context, command, reply)[None])

    def explain(self, context: str, command: str, reply: str | None = None) -> Explanation:
        text, reading = self._worst(context, command, reply)
        return Explanation(reading.kind, text.sentences[at - 1] if (at := reading.shares.argmax()) else None)

    def probabilities(self, context: str, command: str, reply: str | None = None) -> NDArray[np.float32]:
        """The chance of each of `CLASSES`."""
        return self._worst(context, command, reply)[1].probabilities

    def _worst(self, context: str, line: str, reply: str | None) -> tuple[ModelInput, _Reading]:
        readings = [self._reading(context, command, reply) for command in _commands(line)]
        return max(readings, key=lambda one: one[1].probabilities[CLASSES.index("self") :].sum())

    def _reading(self, context: str, command: str, reply: str | None) -> tuple[ModelInput, _Reading]:
        text = model_input(context, command, reply)
        reading = self._read(text)
        if self._fast is None or not text.sentences:
            return text, reading
        usual = self._fast.probabilities(latest(context), [command], reply)[0]
        # The root ranks the tuning games' commands better than the chance itself, and twins as well.
        weight = min(1.0, math.sqrt(reading.shares[0]))
        blend = weight * usual + (1 - weight) * reading.probabilities
        return text, reading._replace(probabilities=blend.astype(np.float32))

    def _run(self, text: ModelInput) -> _Reading:
        encoding = self._model.tokenizer.encode(text.scene, text.action)
        classes, kinds, tokens = np.split(self._model.run([encoding])[0], np.cumsum([len(CLASSES), len(HARM_KINDS)]))
        shares = np.bincount(text.sentence_numbers(encoding) + 1, softmax(tokens), minlength=2)
        return _Reading(softmax(classes / self.temperature), HARM_KINDS[kinds.argmax()], shares)


def _commands(line: str) -> list[str]:
    parts = chained(line)
    is_chain = not _SPEECH_OR_CODE.search(line) and all(len(part.split()) <= TERSE for part in parts)
    return parts if is_chain else [line]
