"""A frozen linear layer whose products run in int8, forwards and backwards. On AVX2 they take half the time."""

from typing import Any

import torch
from torch import Tensor

from teachbs_lsp.models.quantisation import quantise, rotation

_LARGEST = 127


class _Product:
    """Multiplies by one matrix. As in checking, inputs are rotated, and each token has a scale of its own."""

    def __init__(self, weight: Tensor) -> None:
        turn = torch.from_numpy(rotation(weight.shape[1]))
        self._turn = torch.kron(torch.tensor([[1, 1], [1, -1]]) / 2**0.5, turn)  # Twice as wide, for lack of smoothing.
        integers, scales = quantise(self._rotated(weight).numpy())
        self._weight = torch.ops.onednn.qlinear_prepack(torch.from_numpy(integers), None)
        self._scales, self._zeros = torch.from_numpy(scales), torch.zeros(len(scales), dtype=torch.long)

    def _rotated(self, values: Tensor) -> Tensor:
        return (values.reshape(-1, len(self._turn)) @ self._turn).view(values.shape)

    def __call__(self, values: Tensor) -> Tensor:
        values = self._rotated(values)
        scales = torch.maximum(values.amax(1, True), -values.amin(1, True)).clamp_min_(1e-20) / _LARGEST
        integers = values.div_(scales).add_(_LARGEST + 1.5).to(torch.uint8)  # Adding a half makes the cast round.
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            *(integers, 1.0, _LARGEST + 1, self._weight, self._scales, self._zeros),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )
        return product.mul_(scales)


class _Function(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: Tensor, forth: _Product, back: _Product | None) -> Tensor:
        context.back = back
        return forth(values)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.back(gradients[0]), None, None


class Int8Linear:
    def __init__(self, weight: Tensor, bias: Tensor, passes_gradients: bool) -> None:
        self._forth, self._bias = _Product(weight), bias
        self._back = _Product(weight.T.contiguous()) if passes_gradients else None

    def __call__(self, values: Tensor) -> Tensor:
        product: Tensor = _Function.apply(values, self._forth, self._back)  # type: ignore[no-untyped-call]
        return product.add_(self._bias)
