import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from teachbs_lsp.models.quantisation import quantise, rotation


@given(arrays(np.float32, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.floats(-8, 8, width=32)))
def test_weights_stay_close_and_cannot_overflow_a_16_bit_sum(weight):
    integers, scale = quantise(weight)
    assert (np.abs(integers * scale[:, None] - weight) <= 0.501 * scale[:, None]).all()
    pairs = integers[:, :-1:2].astype(int) + integers[:, 1::2]
    assert 255 * np.abs(pairs).max(initial=0) < 2**15


@pytest.mark.parametrize("width", [768, 312, 7])
def test_a_rotation_fits_the_width_and_keeps_products(width):
    matrix = rotation(width)
    assert width % len(matrix) == 0
    assert matrix @ matrix.T == pytest.approx(np.eye(len(matrix)), abs=1e-6)
