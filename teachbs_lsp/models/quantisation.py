"""The arithmetic that lets a linear layer run in int8 with little error."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from teachbs_lsp.models.backend import Floats

_ROTATED_TOGETHER = 16  # Larger blocks cost more time and lower the error in ℓ by little.
_ROWS_TOGETHER = 4096  # Keeps the copies of a vocabulary's weights small.


@dataclass(frozen=True)
class Channels:
    """Where each channel of a layer's input lies, and how far it strays."""

    centre: Floats
    spread: Floats

    @classmethod
    def of(cls, values: Floats) -> "Channels":
        centre = values.mean(axis=0)
        # The fourth moment gives weight to a channel that is large only now and then.
        return cls(centre, np.square(np.square(values - centre)).mean(axis=0) ** 0.25)

    def smoothing(self, weights: Sequence[Floats]) -> Floats:
        """What to divide each channel by, and multiply its weights by, so that the two share its range."""
        weight_spread = np.sqrt(np.mean([np.square(weight).mean(axis=0) for weight in weights], axis=0))
        factors: Floats = (self.spread + 1e-4) ** 0.6 / (weight_spread + 1e-6) ** 0.4
        return factors


def rotation(width: int) -> Floats:
    """A Hadamard matrix, which spreads one large value over a block of channels.

    It is orthogonal, so rotating both a layer's input and its weights leaves their product as it was.
    """
    matrix = np.ones((1, 1), np.float32)
    while len(matrix) < math.gcd(width, _ROTATED_TOGETHER):
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return matrix / math.sqrt(len(matrix))


def quantise(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Integers, and a scale for each row.

    Without VNNI, x86 adds each two neighbouring products in 16 bits. No two neighbouring integers add up
    to more than 128, so that sum cannot overflow, and every processor can use its fastest kernel.
    """
    pairs = weight[:, :-1:2] + weight[:, 1::2]
    scale = np.maximum(np.abs(weight).max(axis=1), np.abs(pairs).max(axis=1, initial=1e-12)) / 127
    return np.rint(weight / scale[:, None]).astype(np.int8), scale


def quantise_rotated(weight: Floats, smoothing: Floats) -> tuple[NDArray[np.int8], Floats]:
    """`quantise` for a layer whose input is divided by `smoothing`, then rotated."""
    turn = rotation(weight.shape[1])
    blocks = (weight[at : at + _ROWS_TOGETHER] * smoothing for at in range(0, len(weight), _ROWS_TOGETHER))
    parts = [quantise((block.reshape(-1, len(turn)) @ turn).reshape(block.shape)) for block in blocks]
    return np.concatenate([integers for integers, _ in parts]), np.concatenate([scale for _, scale in parts])
