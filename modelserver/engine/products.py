"""A linear layer's product: the fastest kernel for its weights and the hardware, and the layout that it reads."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

Kernel = Callable[[Tensor, Any, Tensor | None], Tensor]
"""Takes activations, packed weights and a bias."""


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def can_pack(weight: Tensor) -> bool:
    """The packed kernels are for x86 processors."""
    able = torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return able and weight.is_cpu and weight.dtype in (torch.float32, fastest_dtype(weight.device))


def pack(weight: Tensor, bias: Tensor | None) -> tuple[Kernel, Any]:
    if not can_pack(weight):
        return functional.linear, weight
    if weight.dtype == torch.float32 and _fits_float16(weight):
        return _fbgemm, torch.ops.quantized.linear_prepack_fp16(weight, bias)
    return _onednn, torch.ops.mkldnn._reorder_linear_weight(weight, 16)


def _fits_float16(weight: Tensor) -> bool:
    """Whether it loses less than float32's own rounding. Weights that were published in 16 bits do."""
    lost = weight.half().float().sub_(weight).norm()
    return bool(lost <= torch.finfo(torch.float32).eps / 2 * weight.norm())


def _fbgemm(hidden: Tensor, packed: Any, bias: Tensor | None) -> Tensor:
    """Multiplies in float32, and reads half the bytes. The bias is packed with the weights."""
    return torch.ops.quantized.linear_dynamic_fp16.default(hidden, packed)


def _onednn(hidden: Tensor, packed: Tensor, bias: Tensor | None) -> Tensor:
    # oneDNN compiles and keeps megabytes of code for each number of tokens, so larger numbers are rounded up.
    if (tokens := hidden.shape[-2]) > 32 and tokens % 8:
        return _onednn(functional.pad(hidden, (0, 0, 0, -tokens % 8)), packed, bias)[..., :tokens, :]
    return torch.ops.mkldnn._linear_pointwise.default(hidden, packed, bias, "none", [], "")
