import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from modelserver.engine.products import can_pack, pack


def normal(*shape):
    return torch.randn(*shape, generator=torch.Generator().manual_seed(sum(shape)))


@given(
    published=st.sampled_from([torch.float32, torch.bfloat16, torch.float16]),
    scale=st.sampled_from([2**-20, 2**-6, 1, 2**20]),
    shape=st.tuples(st.integers(1, 70), st.integers(8, 70), st.integers(8, 600)),
    biased=st.booleans(),
)
def test_packing_keeps_float32s_precision_for_weights_of_any_size(published, scale, shape, biased):
    tokens, outputs, inputs = shape
    weight, hidden = normal(outputs, inputs).to(published).float() * scale, normal(1, tokens, inputs)
    bias = scale * normal(outputs) if biased else None
    expected = hidden.double() @ weight.double().T + (bias if biased else 0)
    kernel, packed = pack(weight, bias)
    assert (kernel(hidden, packed, bias) - expected).norm() <= 2e-6 * expected.norm()


@pytest.mark.parametrize("published", [torch.bfloat16, torch.float16])
def test_weights_that_were_published_in_16_bits_are_not_kept_in_32(published):
    weight = (0.02 * normal(256, 512)).to(published).float()
    assert torch.is_tensor(pack(weight, None)[1]) != can_pack(weight)
