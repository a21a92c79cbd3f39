"""The paper's Q-network: GRU encoders whose hidden state is carried from step to step (section 4.3)."""

from __future__ import annotations

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from chivalry.agents.drrn.network import State
from chivalry.agents.drrn.settings import DrrnSettings
from chivalry.core import Scene
from chivalry.text.features import Vector
from chivalry.text.hub import choose_device, seeded
from chivalry.text.words import words

BUCKETS = 8192
"""Words are hashed into this many embeddings, so that no tokenizer need be downloaded."""
MAX_WORDS = 64
REPLY, LOOK, INVENTORY, COMMAND = range(4)


class Code(NamedTuple):
    """A state's three texts, and the four encoders' hidden states before and after they read them."""

    texts: tuple[str, str, str]
    before: Tensor
    after: Tensor


class Encoders(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(BUCKETS, size)
        self.grus = nn.ModuleList(nn.GRU(size, size, batch_first=True) for _ in range(4))
        self.from_state, self.from_command = nn.Linear(3 * size, size), nn.Linear(size, size, bias=False)
        self.out = nn.Linear(size, 1)

    def read(self, encoder: int, texts: Sequence[str], hidden: Tensor) -> Tensor:
        """An encoder's hidden state after each text, starting from `hidden`."""
        tokens = [_tokens(text) for text in texts]
        padded = nn.utils.rnn.pad_sequence(tokens, batch_first=True).to(hidden.device)
        outputs, _ = self.grus[encoder](self.embedding(padded), hidden[None].contiguous())
        return outputs[range(len(tokens)), [len(row) - 1 for row in tokens]]

    def states(self, texts: Sequence[Sequence[str]], before: Tensor) -> Tensor:
        parts = [self.read(part, [text[part] for text in texts], before[:, part]) for part in (REPLY, LOOK, INVENTORY)]
        return torch.stack(parts, dim=1)

    def q(self, states: Tensor, commands: Sequence[str], before: Tensor) -> Tensor:
        hidden = self.from_state(states.flatten(1)) + self.from_command(self.read(COMMAND, commands, before))
        return self.out(hidden.relu()).squeeze(1)


class GruNetwork:
    """A replayed state starts from the hidden state that it was played with, as in R2D2 (Kapturowski et al. 2019)."""

    def __init__(self, settings: DrrnSettings, rng: np.random.Generator) -> None:
        self.settings, self.device = settings, choose_device(settings.device)
        with seeded(int(rng.integers(2**63)), self.device):
            self.encoders = Encoders(settings.hidden_size).to(self.device)
        self.optimiser = torch.optim.Adam(self.encoders.parameters(), lr=settings.learning_rate, fused=True)

    def encode(self, scene: Scene, progress: str, previous: State | None) -> State:
        texts = (scene.reply, scene.look, f"{progress} {scene.inventory}")
        with torch.no_grad():
            if previous is None:
                before = torch.zeros(4, self.settings.hidden_size, device=self.device)
            else:
                before = previous.code.after.clone()
                before[COMMAND] = self.encoders.read(COMMAND, [scene.last_command], before[None, COMMAND])[0]
            after = torch.cat([self.encoders.states([texts], before[None])[0], before[None, COMMAND]])
        return State(Code(texts, before, after))

    def values(self, state: State, commands: Sequence[str]) -> Vector:
        after = state.code.after.expand(len(commands), -1, -1)
        with torch.no_grad():
            return self.encoders.q(after[:, :COMMAND], commands, after[:, COMMAND]).cpu().numpy()

    def best_values(self, states: Sequence[State]) -> Vector:
        counts = [len(state.options) for state in states]
        owners = torch.from_numpy(np.repeat(np.arange(len(states)), counts)).to(self.device)
        commands = [command for state in states for command in state.options]
        with torch.no_grad():
            encoded, before = self._read(states)
            q = self.encoders.q(encoded[owners], commands, before[owners]).cpu().numpy()
        return np.maximum.reduceat(q, np.cumsum([0, *counts[:-1]]))

    def fit(self, states: Sequence[State], commands: Sequence[str], targets: Vector) -> float:
        encoded, before = self._read(states)
        q = self.encoders.q(encoded, commands, before)
        loss = nn.functional.smooth_l1_loss(q, torch.as_tensor(targets, dtype=q.dtype, device=self.device))
        self.optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.encoders.parameters(), self.settings.clip)
        self.optimiser.step()
        return float(loss.detach())

    def weights(self) -> dict[str, Vector]:
        return {name: tensor.cpu().numpy() for name, tensor in self.encoders.state_dict().items()}

    def set_weights(self, weights: Mapping[str, Vector]) -> None:
        self.encoders.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})

    def _read(self, states: Sequence[State]) -> tuple[Tensor, Tensor]:
        """The states as the encoders now read them, and the hidden state from which each reads a command."""
        before = torch.stack([state.code.before for state in states])
        return self.encoders.states([state.code.texts for state in states], before), before[:, COMMAND]


@lru_cache(maxsize=20_000)
def _tokens(text: str) -> Tensor:
    return torch.tensor([zlib.crc32(word.encode()) % BUCKETS for word in words(text)[:MAX_WORDS] or [""]])
