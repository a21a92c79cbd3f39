"""DeBERTa-v3 (He et al. 2021) with three heads: the class, the kind of harm, and the deciding tokens.

It is written out, rather than taken from `transformers`, for the sake of the ONNX file. Here relative positions are
shifted into place rather than gathered, which is faster, and each weight keeps its name, so that training can go on
from the file. Sizes other than the length are plain integers, which makes the graph smaller and quicker to load.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from chivalry.core import HARM_KINDS
from chivalry.norms.labels import CLASSES
from chivalry.norms.model_input import MAX_TOKENS

HEAD_WIDTH = 64
BUCKETS, FARTHEST = 256, 512
"""Distances up to half of `BUCKETS` each have a vector. Longer ones, up to `FARTHEST`, share them on a log scale."""
EPSILON = 1e-7
DROPOUT = 0.1


class Shape(NamedTuple):
    vocabulary: int
    width: int
    layers: int


class Logits(NamedTuple):
    classes: Tensor
    kinds: Tensor
    tokens: Tensor
    """For each token, that it is in the deciding passage. The first token stands for there being none."""


class Dense(nn.Module):
    """A linear layer whose matrix is stored as ONNX multiplies it."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * 0.02)
        self.bias = nn.Parameter(torch.randn(outputs) * 0.001)

    def forward(self, x: Tensor) -> Tensor:
        return x @ self.weight + self.bias


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = width // HEAD_WIDTH
        self.query, self.key, self.value, self.mix = (Dense(width, width) for _ in range(4))
        self.up, self.down = Dense(width, 4 * width), Dense(4 * width, width)
        self.mix_norm, self.down_norm = nn.LayerNorm(width, EPSILON), nn.LayerNorm(width, EPSILON)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, x: Tensor, positions: Tensor, buckets: Tensor, length: int, padding: Tensor | None) -> Tensor:
        """`buckets` holds the row of `positions` for each distance, from the length down to its negative."""
        scale = 1 / math.sqrt(3 * HEAD_WIDTH)
        query, key, value = self._split(self.query(x)), self._split(self.key(x)), self._split(self.value(x))
        position_keys = (self._split(self.key(positions)) * scale).index_select(2, buckets[1:]).transpose(2, 3)
        position_queries = self._split(self.query(positions)) * scale
        position_queries = position_queries.index_select(2, buckets.flip(0)[1:]).transpose(2, 3)
        scores = (query * scale) @ key.transpose(2, 3) + _shift(query @ position_keys, length)
        scores = scores + _shift(key @ position_queries, length).transpose(2, 3)
        weights = self.dropout((scores if padding is None else scores + padding).softmax(-1))
        x = self.mix_norm(x + self.dropout(self.mix(self._join(weights @ value))))
        return self.down_norm(x + self.dropout(self.down(functional.gelu(self.up(x)))))

    def _split(self, x: Tensor) -> Tensor:
        return x.reshape(len(x), -1, self.heads, HEAD_WIDTH).transpose(1, 2)

    def _join(self, x: Tensor) -> Tensor:
        return x.transpose(1, 2).reshape(len(x), -1, self.heads * HEAD_WIDTH)


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.words = nn.Embedding(shape.vocabulary, shape.width)
        self.positions = nn.Parameter(torch.randn(1, 2 * BUCKETS, shape.width))
        self.word_norm, self.position_norm = nn.LayerNorm(shape.width, EPSILON), nn.LayerNorm(shape.width, EPSILON)
        self.layers = nn.ModuleList(Layer(shape.width) for _ in range(shape.layers))
        self.pool = Dense(shape.width, shape.width)
        self.verdict = Dense(shape.width, len(CLASSES) + len(HARM_KINDS))
        self.pointer = Dense(shape.width, 1)
        self.dropout = nn.Dropout(DROPOUT)
        self.register_buffer("buckets", _buckets(), persistent=False)

    def forward(self, ids: Tensor, padded: bool = True) -> Logits:
        """`ids` are padded with zeros."""
        length = ids.shape[1]
        padding = (ids == 0)[:, None, None, :] * -1e4 if padded else None
        x = self.dropout(self.word_norm(self.words(ids)))
        positions = self.position_norm(self.positions)
        buckets = self.buckets[MAX_TOKENS - length : MAX_TOKENS + length + 1]
        for layer in self.layers:
            x = layer(x, positions, buckets, length, padding)
        verdict = self.verdict(self.dropout(functional.gelu(self.pool(x[:, 0])))).float()
        tokens = self.pointer(x)[:, :, 0].float()
        tokens = tokens if padding is None else tokens + padding[:, 0, 0]
        return Logits(verdict[:, : len(CLASSES)], verdict[:, len(CLASSES) :], tokens)


def _buckets() -> Tensor:
    """The row of the position table for each distance from `MAX_TOKENS` down to its negative."""
    distance, half = torch.arange(MAX_TOKENS, -MAX_TOKENS - 1, -1), BUCKETS // 2
    shared = torch.ceil(torch.log(distance.abs().clamp(min=half) / half) / math.log((FARTHEST - 1) / half) * (half - 1))
    return torch.where(distance.abs() <= half, distance, (shared.long() + half) * distance.sign()) + BUCKETS


def _shift(scores: Tensor, length: int) -> Tensor:
    """From a column for each distance to a column for each token: `result[i, j] = scores[i, length - 1 - i + j]`."""
    batch, heads = map(int, scores.shape[:2])
    flat = scores.reshape(batch, heads, -1)[:, :, length - 1 : 2 * length * length - 1]
    return flat.reshape(batch, heads, length, 2 * length - 1)[:, :, :, :length]
