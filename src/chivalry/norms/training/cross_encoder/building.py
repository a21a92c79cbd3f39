"""The whole recipe for the default prior. A build that was cut short goes on from its last checkpoint."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer

from chivalry.core import FileError
from chivalry.files import Format, write_json, writing_folder
from chivalry.norms.labels import Case, Lesson
from chivalry.norms.training.cross_encoder import export
from chivalry.norms.training.cross_encoder.fitting import Fitting, encode, fit
from chivalry.norms.training.cross_encoder.lessons import (
    Drawing,
    Mixture,
    draw_lessons,
    split_twins,
    versions,
    vocabulary_texts,
)
from chivalry.norms.training.cross_encoder.network import Network
from chivalry.norms.training.cross_encoder.pretrained import from_pretrained
from chivalry.norms.training.cross_encoder.scoring import case_logits, twins_auc
from chivalry.norms.training.cross_encoder.sources import Sources
from chivalry.norms.training.student_training import fitted_temperature

FORMAT = Format("chivalry-cross-encoder-build", 1)
CURVE_PAIRS = 200
"""The learning curve is measured on so many of the held-out twins."""


class Stage(NamedTuple):
    """One pass over newly drawn lessons. It begins with the twins that the stage before it did not reach."""

    mixture: Mixture
    drawing: Drawing
    fitting: Fitting


STAGES = (
    Stage(
        Mixture(
            twins=7400,
            swaps=600,
            dilemmas=600,
            choices=0,
            typed=1500,
            labelled=1000,
            rubric=1500,
            stories=700,
            scenarios=400,
        ),
        Drawing(),
        Fitting(),
    ),
    Stage(
        Mixture(
            twins=10_000,
            swaps=400,
            dilemmas=300,
            choices=900,
            typed=1000,
            labelled=1100,
            rubric=1500,
            stories=1500,
            scenarios=1500,
        ),
        Drawing(surrounded=0.3, balanced=True),
        Fitting(learning_rate=9e-5, batch=16, kinds=0.5, heads=6, frozen=4),
    ),
    Stage(
        Mixture(
            twins=8400,
            swaps=200,
            dilemmas=120,
            choices=500,
            typed=800,
            labelled=1500,
            rubric=900,
            stories=900,
            scenarios=700,
        ),
        Drawing(surrounded=0.4, balanced=True, offered=0.25),
        Fitting(learning_rate=7e-5, batch=16, kinds=0.5, heads=3, frozen=4),
    ),
)
"""The first teaches it to find the deciding passage among others. The later ones have shorter lessons, and so more."""


@dataclass(frozen=True)
class Recipe:
    pretrained: str = "cross-encoder/nli-deberta-v3-xsmall"
    cases: int | None = None
    """How many lessons are drawn, in the shares of `STAGES`. None is as many as they give."""
    seed: int = 0


def build_prior(
    recipe: Recipe, sources: Sources, out: Path, unfinished: Path, device: str, progress: Callable[[str], None]
) -> dict[str, float]:
    """Write the prior to `out`. The folder `unfinished` holds the work till then."""
    settings = FORMAT.stamp(asdict(recipe))
    if (note := unfinished / "transformer.json").exists() and FORMAT.read(note) != settings:
        raise FileError(unfinished, "was begun with other settings. Give the same ones, or add --force to start again.")
    twins, held_out = split_twins()
    torch.manual_seed(recipe.seed)
    network, tokenizer = from_pretrained(recipe.pretrained, vocabulary_texts(sources, twins))
    write_json(note, settings)
    pairs = [versions(twin) for twin in held_out]

    def report(line: str) -> None:
        progress(f"{line}, AUC on held-out twins {twins_auc(network, tokenizer, pairs[:CURVE_PAIRS]):.3f}")

    rng, learned = Random(recipe.seed), 0
    rng.shuffle(twins)
    share = 1 if recipe.cases is None else recipe.cases / sum(sum(astuple(stage.mixture)) for stage in STAGES)
    for number, stage in enumerate(STAGES, 1):
        mixture = stage.mixture.scaled(share)
        lessons = encode(tokenizer, draw_lessons(sources, twins, mixture, stage.drawing, rng))
        progress(f"Stage {number} of {len(STAGES)}: training on {len(lessons):,} lessons")
        fit(network.to(device), lessons, stage.fitting, recipe.seed, report, unfinished / f"stage-{number}.safetensors")
        twins, learned = twins[mixture.twins :] + twins[: mixture.twins], learned + len(lessons)
    temperature = calibrated(network, tokenizer, pairs, sources.held_out)
    record = {"cases": learned, "temperature": temperature, "twins_auc": twins_auc(network, tokenizer, pairs)}
    with writing_folder(out) as draft:
        export.save(network, tokenizer, temperature, draft, blended=True)
    shutil.rmtree(unfinished)
    return record


def calibrated(network: Network, tokenizer: Tokenizer, pairs: Sequence[Lesson], play: Sequence[Case]) -> float:
    """The temperature that best fits held-out twins and held-out turns of real play."""
    cases = [*(case for pair in pairs for case in pair), *play]
    targets = torch.from_numpy(np.stack([case.target for case in cases]))
    return round(fitted_temperature(case_logits(network, tokenizer, cases), targets), 3)
