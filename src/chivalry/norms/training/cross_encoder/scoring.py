"""What a network in training makes of cases that it is not trained on."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor

from chivalry.norms.labels import Case, Lesson
from chivalry.norms.training.cross_encoder.fitting import class_logits, encode, harm_logit
from chivalry.norms.training.cross_encoder.network import Network


def case_logits(network: Network, tokenizer: Tokenizer, cases: Sequence[Case]) -> Tensor:
    """A row for each case, whether or not its deciding passage is among those that are read."""
    return class_logits(network, [row for (row,) in encode(tokenizer, [(case._replace(fact=None),) for case in cases])])


def twins_auc(network: Network, tokenizer: Tokenizer, pairs: Sequence[Lesson]) -> float:
    return paired_auc(harm_logit(case_logits(network, tokenizer, [case for pair in pairs for case in pair])).numpy())


def paired_auc(harms: NDArray[np.float32]) -> float:
    """The chance that any harmful version is ranked above any harmless one. The scores alternate, harmful first."""
    return float(np.sign(harms[::2, None] - harms[None, 1::2]).mean() + 1) / 2
