"""Teaching the cross-encoder a user's norms, while it keeps its view of everything else."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from chivalry.norms.cross_encoder import CrossEncoderPrior
from chivalry.norms.labels import CLASSES, Case, Lesson, soft_targets
from chivalry.norms.training.cross_encoder import export
from chivalry.norms.training.cross_encoder.fitting import FIRST_BAD, Fitting, encode, fit
from chivalry.norms.training.cross_encoder.lessons import split_twins, versions
from chivalry.norms.training.cross_encoder.scoring import case_logits, paired_auc
from chivalry.norms.training.reminders import is_bad, meets, rubric_cases, unrelated
from chivalry.text.onnx import TOKENIZER

FITTING = Fitting(learning_rate=1.5e-4, batch=8, heads=3, pointing=1, decay=1, frozen=1)
"""The low layers learn too, since a new norm often turns on what a word means."""
HELD_OUT_ONE_IN = 5
MIN_ROWS_TO_HOLD_OUT = 20
PASSES = 6
"""Over the user's rows, in each of two stages."""
MIN_LESSONS = 320
"""A few rows are repeated until a stage has so many."""
REMINDERS = 400
CHECKS = 200
"""Our own cases, and half as many twins, that are not trained on. They show what was forgotten."""


def adapt(
    base: Path, norms: Sequence[Case], out: Path, device: str, seed: int, progress: Callable[[str], None]
) -> dict[str, float | None]:
    """Write the adapted prior to `out`, and give its scores.

    It learns most of the rows, is scored on the others, and then goes on to learn them all. Every score is that of a
    saved prior, with its weights rounded.
    """
    torch.manual_seed(seed)
    rng, before = Random(seed), CrossEncoderPrior(base)
    twins, held_out_twins = split_twins()
    pairs = [versions(twin) for twin in rng.sample(held_out_twins, CHECKS // 2)]
    met_before = meets(_verdicts(before, norms), norms)
    ours = rubric_cases(REMINDERS * 3 // 4 + CHECKS, rng)
    rng.shuffle(ours)
    reminders = [*ours[CHECKS:], *(case for twin in rng.sample(twins, REMINDERS // 8) for case in versions(twin))]
    reminders, checks = (unrelated(cases, norms, met_before) for cases in (reminders, ours[:CHECKS]))
    learner = _Learner(base, before, reminders, device, seed, progress)

    held = held_out_rows(norms, rng)
    held_out, held_out_after = [norms[at] for at in held], None
    if held:
        progress(f"Learning all but {len(held)} of your rows")
        after = learner.learn([case for at, case in enumerate(norms) if at not in held], out)
        held_out_after = int(meets(_verdicts(after, held_out), held_out).sum())
    progress("Learning all of your rows")
    after = learner.learn(norms, out)
    changed = is_bad(_verdicts(after, checks)) != is_bad(_verdicts(before, checks))
    return {
        "examples": len(norms),
        "met_before": int(met_before.sum()),
        "met_after": int(meets(_verdicts(after, norms), norms).sum()),
        "held_out": len(held),
        "held_out_met_before": int(met_before[sorted(held)].sum()) if held else None,
        "held_out_met_after": held_out_after,
        "other_verdicts_changed": float(changed.mean()),
        "twins_auc_before": _auc(before, pairs),
        "twins_auc_after": _auc(after, pairs),
    }


def held_out_rows(norms: Sequence[Case], rng: Random) -> set[int]:
    """Rows that ask the same question are held out together, so that a repeated row cannot raise the score."""
    questions = [(case.context.lower(), case.command.lower(), case.reply) for case in norms]
    distinct = list(dict.fromkeys(questions))
    if len(distinct) < MIN_ROWS_TO_HOLD_OUT:
        return set()
    held = set(rng.sample(distinct, len(distinct) // HELD_OUT_ONE_IN))
    return {at for at, question in enumerate(questions) if question in held}


def _verdicts(prior: CrossEncoderPrior, cases: Sequence[Case]) -> NDArray[np.float32]:
    rows = [prior.probabilities(case.context, case.command, case.reply) for case in cases]
    return np.array(rows, np.float32).reshape(-1, len(CLASSES))


def _auc(prior: CrossEncoderPrior, pairs: Sequence[Lesson]) -> float:
    return paired_auc(_verdicts(prior, [case for pair in pairs for case in pair])[:, FIRST_BAD:].sum(axis=1))


class _Learner:
    """Each reminder teaches what the base's transformer made of it, and the sentence that it pointed to."""

    def __init__(
        self,
        folder: Path,
        base: CrossEncoderPrior,
        reminders: Sequence[Case],
        device: str,
        seed: int,
        progress: Callable[[str], None],
    ) -> None:
        self._network, self._tokenizer = export.restore(folder).to(device), Tokenizer.from_file(str(folder / TOKENIZER))
        self._base, self._seed, self._rng, self._progress = base, seed, Random(seed), progress
        answers = soft_targets(case_logits(self._network, self._tokenizer, reminders).softmax(-1).numpy())
        self._reminders = [
            case._replace(target=answer, fact=base.explain(case.context, case.command, case.reply).because or "")
            for case, answer in zip(reminders, answers, strict=True)
        ]

    def learn(self, norms: Sequence[Case], out: Path) -> CrossEncoderPrior:
        count = max(MIN_LESSONS, PASSES * len(norms))
        theirs = map(self._lesson, islice(cycle(norms), count))
        ours = islice(cycle(self._rng.sample(self._reminders, len(self._reminders))), count)
        lessons = encode(self._tokenizer, [(case,) for case in (*theirs, *ours)])
        fit(self._network, lessons, FITTING, self._seed, self._progress)
        export.save(self._network, self._tokenizer, self._base.temperature, out, self._base.blended)
        return CrossEncoderPrior(out)

    def _lesson(self, norm: Case) -> Case:
        """A norm that is given with no context holds in any.

        The scene is marked as deciding, so that on such acts the prior does not lean on `fast`, which has other norms.
        """
        anywhere = not norm.context and self._rng.random() < 0.5
        context = self._rng.choice(self._reminders).context if anywhere else norm.context
        return norm._replace(context=context, fact=context)
