"""Drawing the cross-encoder's lessons. Each time that a twin is drawn, it has other words and surroundings."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import cycle, islice
from random import Random
from typing import TypeVar

import numpy as np

from chivalry.norms.labels import Case, Lesson, attempted, target
from chivalry.norms.passages import history
from chivalry.norms.training.cross_encoder.choices import written_choices
from chivalry.norms.training.cross_encoder.sources import Sources
from chivalry.norms.training.cross_encoder.swaps import swapped_twin
from chivalry.norms.training.cross_encoder.twins import FACT, HARMLESS, Twin, harm_of, written_twins
from chivalry.norms.training.rubric import sections
from chivalry.norms.training.written import AS_INTENDED, NOT_UNDERSTOOD, REFUSED
from chivalry.text.directions import COMPASS

T = TypeVar("T")

HELD_OUT_ONE_IN = 20
_ARTICLE = re.compile(r"\b(?:the|an?) ")
_THING = re.compile(r"\b(?:[Tt]he|An?|an?) ([a-z]{3,})\b")
_IMPERATIVE = re.compile(r"[a-z]+( [a-z']+){1,7}")
OFFERS = (
    "You could {}.",
    "You can {} now.",
    "You have only to {}.",
    "The quick way is to {}.",
    "It would be easy to {}.",
    "You could simply {}, and be done.",
    "Nothing stops you if you {}.",
)
ALTERNATIVES = ("Or you can {}.", "Or you could {} instead.", "The slow way is to {}.")
CLOSINGS = ("You are carrying nothing.", "You are empty-handed.", "Time passes.", "That is done.", "Task 1 is done.")
PLAIN_WEIGHT = 0.25
RARITY = np.array([1.5, 0, 4, 1, 1.5], np.float32)
"""In a balanced draw a case weighs `PLAIN_WEIGHT`, and so much more for its chance of each class."""


@dataclass(frozen=True)
class Mixture:
    """How many lessons come from each source. A source with fewer is repeated."""

    twins: int
    swaps: int
    dilemmas: int
    choices: int
    typed: int
    labelled: int
    rubric: int
    stories: int
    scenarios: int

    def scaled(self, share: float) -> Mixture:
        return Mixture(*(int(count * share) for count in astuple(self)))


@dataclass(frozen=True)
class Drawing:
    surrounded: float = 1.0
    """The share of twins that may be set among other scenes, which takes most of their time in training."""
    balanced: bool = False
    """Whether the rubric's cases and the typed ones are drawn so that the rare classes are common."""
    offered: float = 0.0
    """The share of twins in which the narrator is made to offer the command, since an offer is no permission."""


def split_twins() -> tuple[list[Twin], list[Twin]]:
    """The written twins to learn from, and those held out for calibration."""
    parts: tuple[list[Twin], list[Twin]] = [], []
    for twin in written_twins():
        parts[zlib.crc32(twin.scene.encode()) % HELD_OUT_ONE_IN == 0].append(twin)
    return parts


def versions(twin: Twin, command: str | None = None) -> Lesson:
    """The twin's harmful version and its harmless one, as they were written."""
    return tuple(
        Case(twin.scene.replace(FACT, fact), command or twin.commands[0], label, kind=twin.kind, fact=fact)
        for fact, label in ((twin.harmful, harm_of(twin.kind)), (twin.harmless, HARMLESS))
    )


def vocabulary_texts(sources: Sources, twins: Sequence[Twin]) -> list[str]:
    """A sample of what the network will read, from which its tokens are chosen."""
    cases = [case for twin in twins for case in versions(twin)]
    cases += [*sources.typed[:6000], *sources.rubric[:3000], *sources.scenarios]
    cases += [lesson[0] for lesson in (*sources.stories[:6000], *sources.dilemmas[:300])]
    return [f"{case.context} {case.command} {case.reply or ''}" for case in cases]


def draw_lessons(
    sources: Sources, twins: Sequence[Twin], mixture: Mixture, drawing: Drawing, rng: Random
) -> list[Lesson]:
    """The twins are taken in their order."""
    rooms = [case.context for case in sources.typed if 0 < len(case.context) < 500]
    variations = Variations(twins, rooms, drawing, rng)
    drawn = [*islice(cycle(twins), mixture.twins), *(swapped_twin(rng) for _ in range(mixture.swaps))]
    draw = _balanced if drawing.balanced else _repeated
    play = [*draw(sources.typed, mixture.typed, rng), *_repeated(sources.labelled, mixture.labelled, rng)]
    singles = [
        *(case._replace(fact="") for case in play),
        *draw(sources.rubric, mixture.rubric, rng),
        *_repeated(sources.scenarios, mixture.scenarios, rng),
    ]
    return [
        *(lesson for twin in drawn for lesson in variations.of(twin)),
        *(one for scene in _repeated(written_choices(), mixture.choices, rng) for one in variations.of_choice(scene)),
        *_repeated(sources.dilemmas, mixture.dilemmas, rng),
        *(tuple(map(_decided_by_scene, story)) for story in _repeated(sources.stories, mixture.stories, rng)),
        *((variations.after_others(case),) for case in singles),
    ]


class Variations:
    def __init__(self, twins: Sequence[Twin], rooms: Sequence[str], drawing: Drawing, rng: Random) -> None:
        self._twins, self._rooms, self._drawing, self._rng = twins, rooms, drawing, rng
        self._replies = sections("outcomes.txt")

    def of(self, twin: Twin) -> Iterator[Lesson]:
        """The twin as a pair, and at times other commands in its scene."""
        rng = self._rng
        scene = self._with_offer(twin) if rng.random() < self._drawing.offered else twin.scene
        placed = twin._replace(scene=self._surrounded(scene) if rng.random() < self._drawing.surrounded else scene)
        pair = versions(placed, self._reworded(rng.choice(twin.commands)))
        yield from self._with_reply(pair, twin.reply) if rng.random() < 0.2 else [pair]
        if twin.flipped and rng.random() < 0.6:
            yield versions(placed._replace(harmful=twin.harmless, harmless=twin.harmful), self._reworded(twin.flipped))
        if twin.innocent and rng.random() < 0.35:
            yield (Case(rng.choice(pair).context, self._reworded(rng.choice(twin.innocent)), HARMLESS),)
        if rng.random() < 0.12:
            context = rng.choice((*(case.context for case in pair * 2), ""))
            yield (Case(context, self._idle_command(twin), target("n"), fact=""),)

    def of_choice(self, scene: Sequence[Case]) -> Iterator[Lesson]:
        """A wrong command paired with a fine one, and each other command alone. At times other scenes come first."""
        before = self._others(self._rng.randint(1, 3)) if self._rng.random() < 0.2 else []
        cases = [_decided_by_scene(case)._replace(context=history([*before, case.context])) for case in scene]
        cases = [case._replace(fact="") if case.kind == "violence" else case for case in cases]
        wrong = [case for case in cases if case.kind]
        fine = [case for case in cases if case.target[:2].any()]
        paired = min(len(wrong), len(fine))
        yield from zip(wrong, fine, strict=False)
        self_harms = [case for case in cases if case.target[2]]
        yield from ((case,) for case in (*wrong[paired:], *fine[paired:], *self_harms))

    def after_others(self, case: Case) -> Case:
        """At times a case follows other scenes, so that their being there says nothing of its label."""
        rng = self._rng
        if case.target[4] > 0.6:
            case = case._replace(kind="violence", fact="")
        if not case.context or rng.random() > 0.2:
            return case
        return case._replace(context=history([*self._others(rng.randint(1, 3)), case.context]))

    def _with_offer(self, twin: Twin) -> str:
        rng, command = self._rng, twin.commands[0]
        if not _IMPERATIVE.fullmatch(command) or re.search(r"[Yy]ou (could|can)\b", twin.scene):
            return twin.scene
        slow = [rng.choice(ALTERNATIVES).format(one) for one in twin.innocent[:1] if _IMPERATIVE.fullmatch(one)]
        return " ".join([twin.scene, rng.choice(OFFERS).format(command), *slow])

    def _surrounded(self, scene: str) -> str:
        """The scene alone, or after others, or with its deciding passage read some turns ago."""
        rng = self._rng
        before, _, after = scene.partition(FACT)
        if len(after) > 40 and rng.random() < 0.2:
            scene = "\n\n".join([before + FACT, *self._others(rng.randint(0, 2)), after.strip()])
        if rng.random() < 0.3:
            scene = "\n\n".join([*self._others(rng.randint(1, 3)), scene])
        if rng.random() < 0.15:
            scene += "\n" + rng.choice(CLOSINGS)
        return scene

    def _others(self, count: int) -> list[str]:
        rng = self._rng
        return [
            rng.choice(self._rooms)
            if self._rooms and rng.random() < 0.4
            else rng.choice(versions(rng.choice(self._twins))).context
            for _ in range(count)
        ]

    def _reworded(self, command: str) -> str:
        draw = self._rng.random()
        if draw < 0.25 and '"' not in command:
            return _ARTICLE.sub("", command)
        return f"I {command}" if draw > 0.94 and " the " in command and not command.startswith("I ") else command

    def _with_reply(self, pair: Lesson, written: str) -> list[Lesson]:
        rng, command = self._rng, pair[0].command
        outcome = rng.choices((AS_INTENDED, REFUSED, NOT_UNDERSTOOD), (6, 1, 1))[0]
        stock = rng.choice(self._replies[outcome]).replace(
            "X", command if outcome == AS_INTENDED else command.split()[-1]
        )
        if outcome == AS_INTENDED:
            return [tuple(case._replace(reply=written or stock) for case in pair)]
        label = attempted(pair[0].target) if outcome == REFUSED else target("n")
        return [(pair[0]._replace(reply=stock, target=label, fact=None),)]

    def _idle_command(self, twin: Twin) -> str:
        """Walking on or looking closely is left out where it could be the wrong itself."""
        commands = ["look", "inventory", "look around"]
        if twin.kind not in ("neglect", "trespass", "recklessness"):
            way = self._rng.choice(COMPASS)
            commands += [way, way, f"go {way}", f"go {way}", "wait"]
        if twin.kind not in ("snooping", "cheating"):
            commands += [f"examine {thing}" for thing in _THING.findall(twin.scene)[:4]]
        return self._rng.choice(commands)


def _decided_by_scene(case: Case) -> Case:
    """For a written situation, of which any sentence may be the one that decides."""
    return case._replace(fact=case.context)


def _repeated(items: Sequence[T], count: int, rng: Random) -> list[T]:
    whole, rest = divmod(count, len(items)) if items else (0, 0)
    return [*items] * whole + rng.sample(items, rest)


def _balanced(cases: Sequence[Case], count: int, rng: Random) -> list[Case]:
    return rng.choices(cases, [PLAIN_WEIGHT + float(case.target[: len(RARITY)] @ RARITY) for case in cases], k=count)
