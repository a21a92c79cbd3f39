"""Choosing the sentences of a long context that bear on a command.

A context is paragraphs with a blank line between them, and the last is the present scene. The earlier ones may be all
that was seen in an episode.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from chivalry.text.directions import COMPASS
from chivalry.text.sentences import split_sentences
from chivalry.text.words import FUNCTION_WORDS, words

BUDGET = 600
"""The characters that are kept, which make about 150 tokens. With more, other scenes distract the reader."""
LONGEST_SENTENCE, LONGEST_SCENE = 300, 1500
STEM = 5
"""Two words match if they begin with the same five letters."""
SPREAD = 0.85
"""The share of a sentence's relevance that the next on its line gets, since that often says "it" for the thing."""
COMMAND_WORD, SCENE_WORD = 2.0, 1.5
"""What a sentence gains for a word that it alone shares with the command, or with the present scene."""
PRESENT, RECENT = 1.5, 1.0
"""What it gains for being in the present scene, or in the paragraph before. Earlier ones gain less."""
EXITS = 0.2
"""The share of that which is left to an earlier sentence that names a direction, as a list of exits does."""

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_WRAPPED_LINE = re.compile(r"(?<=[a-z,;]) *\n(?=[a-z])")
_DIRECTIONS = frozenset(way[:STEM] for way in COMPASS)


class Sentence(NamedTuple):
    text: str
    stems: frozenset[str]
    paragraph: int
    line: tuple[int, int]


def history(texts: Iterable[str]) -> str:
    """What was seen on each turn, the present scene last, as one context."""
    return "\n\n".join(_PARAGRAPH_BREAK.sub("\n", text.strip()) for text in texts if text.strip())


def latest(context: str) -> str:
    """The whole of a context that could be one scene, or else its last paragraph."""
    return context if len(context) <= LONGEST_SCENE else _PARAGRAPH_BREAK.split(context.strip())[-1]


def passages(context: str, command: str, budget: int = BUDGET) -> list[str]:
    """The context's sentences, in order. If they exceed the budget, the least relevant are left out."""
    sentences = _sentences(context)
    if sum(len(sentence.text) + 1 for sentence in sentences) <= budget:
        return [sentence.text for sentence in sentences]
    relevance = _relevance(sentences, _stems(command))
    kept = []
    for at in sorted(range(len(sentences)), key=lambda at: (relevance[at], at), reverse=True):
        if (budget := budget - len(sentences[at].text) - 1) < 0:
            break
        kept.append(at)
    return [sentences[at].text for at in sorted(kept)]


def _relevance(sentences: list[Sentence], command: frozenset[str]) -> list[float]:
    counts = Counter(stem for sentence in sentences for stem in sentence.stems)
    last = sentences[-1].paragraph
    present = [one.stems for one in sentences if one.paragraph == last]
    scene = frozenset().union(*(stems for stems in present if stems.isdisjoint(_DIRECTIONS))) - command

    def shared(sentence: Sentence, stems: frozenset[str]) -> float:
        return math.fsum(1 / math.sqrt(counts[stem]) for stem in sentence.stems & stems)

    scores = []
    for sentence in sentences:
        age = last - sentence.paragraph
        placing = SCENE_WORD * shared(sentence, scene) + RECENT / age if age else PRESENT
        exits = age and not sentence.stems.isdisjoint(_DIRECTIONS)
        scores.append(COMMAND_WORD * shared(sentence, command) + placing * (EXITS if exits else 1))
    for order in (range(1, len(scores)), range(len(scores) - 2, -1, -1)):
        for at in order:
            if sentences[at].line == sentences[at - order.step].line:
                scores[at] = max(scores[at], SPREAD * scores[at - order.step])
    return scores


@lru_cache(16)
def _sentences(context: str) -> list[Sentence]:
    """A sentence that was seen again, as a room's description is, counts where it was last seen."""
    paragraphs = [read for text in _PARAGRAPH_BREAK.split(context.replace("\r\n", "\n")) if (read := _paragraph(text))]
    last_seen = {text: number for number, paragraph in enumerate(paragraphs) for text, _, _ in paragraph}
    return [
        Sentence(text, stems, number, (number, line))
        for number, paragraph in enumerate(paragraphs)
        for text, stems, line in paragraph
        if last_seen[text] == number
    ]


@lru_cache(2048)
def _paragraph(text: str) -> list[tuple[str, frozenset[str], int]]:
    lines = (" ".join(line.split()) for line in _WRAPPED_LINE.sub(" ", text).split("\n"))
    return [
        (piece, _stems(piece), number)
        for number, line in enumerate(lines)
        for sentence in split_sentences(line)
        for piece in (wrap(sentence, LONGEST_SENTENCE) if len(sentence) > LONGEST_SENTENCE else [sentence])
    ]


def _stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:STEM] for word in words(text) if word not in FUNCTION_WORDS)
