"""Faster parts for transformers' own decoder layers: joined and prepacked projections, and cached attention."""

import ctypes
import platform
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AttentionInterface

ATTENTION = "studyplatform_rows"


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def _uses_onednn(weight: Tensor) -> bool:
    return weight.is_cpu and weight.dtype == torch.bfloat16 == fastest_dtype(weight.device)


def keep_freed_memory() -> None:
    """By default glibc returns each large tensor to the system, and every step pays to fault it in again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        libc = ctypes.CDLL(None)
        libc.mallopt(mmap_threshold, 32 << 20)
        libc.mallopt(trim_threshold, 256 << 20)


class Projection(nn.Module):
    """One product for linear layers that share an input. Returns the first one's output and keeps the others'."""

    def __init__(self, *parts: nn.Linear) -> None:
        super().__init__()
        self.sizes = [part.out_features for part in parts]
        weight = torch.cat([part.weight for part in parts]) if len(parts) > 1 else parts[0].weight.data
        self.bias = None if parts[0].bias is None else torch.cat([part.bias for part in parts])
        self.packed = _uses_onednn(weight)
        self.weight = torch.ops.mkldnn._reorder_linear_weight(weight, 16) if self.packed else weight
        self.others: list[Tensor] = []

    def forward(self, hidden: Tensor) -> Tensor:
        output = self._packed_product(hidden) if self.packed else functional.linear(hidden, self.weight, self.bias)
        if len(self.sizes) > 1:
            output, *self.others = output.split_with_sizes(self.sizes, dim=-1)
        return output

    def _packed_product(self, hidden: Tensor) -> Tensor:
        # oneDNN compiles and keeps megabytes of code for each number of tokens, so larger numbers are rounded up.
        if (tokens := hidden.shape[-2]) > 32 and tokens % 8:
            return self._packed_product(functional.pad(hidden, (0, 0, 0, -tokens % 8)))[..., :tokens, :]
        return torch.ops.mkldnn._linear_pointwise.default(hidden, self.weight, self.bias, "none", [], "")


class NextOutput(nn.Module):
    """Stands in for a linear layer whose output a `Projection` has just computed."""

    def __init__(self, projection: Projection) -> None:
        super().__init__()
        self.take = lambda: projection.others.pop(0)

    def forward(self, hidden: Tensor) -> Tensor:
        return self.take()


@dataclass
class Group:
    """Neighbouring rows of the cache that each take the same number of new tokens."""

    tokens: slice
    rows: slice
    length: int
    masks: dict[int | None, Tensor]
    """For each sliding window: [rows, 1, query heads per key head * new tokens, length], added to the scores."""


@dataclass
class Placement:
    """Where a step's tokens go in the cache, and what they attend to."""

    cache: list[tuple[Tensor, Tensor]]  # for each layer, keys and values: [rows, key heads, cells, head size]
    rows: Tensor
    cells: Tensor
    groups: list[Group]


def attend(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    scaling: float,
    placement: Placement,
    sliding_window: int | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """Store the step's keys and values, then attend. Inputs are [1, heads, tokens, head size]."""
    keys, values = placement.cache[module.layer_idx]
    keys[placement.rows, :, placement.cells] = key[0].transpose(0, 1)
    values[placement.rows, :, placement.cells] = value[0].transpose(0, 1)
    _, heads, _, size = keys.shape
    shared = query.shape[1] // heads
    query = query[0].transpose(0, 1)
    outputs = []
    for group in placement.groups:
        rows = group.rows.stop - group.rows.start
        # Query heads that share a key head go in as further queries, so that keys are read once and never copied.
        queries = query[group.tokens].view(rows, -1, heads, shared, size).permute(0, 2, 3, 1, 4)
        output = module.attention_kernel(
            queries.reshape(rows, heads, -1, size),
            keys[group.rows, :, : group.length],
            values[group.rows, :, : group.length],
            group.masks[sliding_window],
            scale=scaling,
        )
        outputs.append(output.unflatten(2, (shared, -1)).permute(0, 3, 1, 2, 4).reshape(-1, heads * shared * size))
    return outputs[0] if len(outputs) == 1 else torch.cat(outputs), None


def two_products(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor, scale: float) -> Tensor:
    """Attention through oneDNN, which uses the processor's bfloat16 instructions; torch's fused kernel does not."""
    # oneDNN repacks a product's right side, so the smaller side goes there.
    scores = (keys @ queries.mT).mT.contiguous() if queries.shape[2] <= 16 else queries @ keys.mT
    return torch.add(mask, scores, alpha=scale, out=scores).softmax(dim=-1) @ values


def speed_up(model: Any) -> None:
    """Change a model in place. Afterwards only the runner can call it."""
    AttentionInterface.register(ATTENTION, attend)
    model.config._attn_implementation = ATTENTION
    for layer in model.model.layers:
        # A bias on the keys makes scores too large to hold in bfloat16, as `two_products` does.
        unfused = _uses_onednn(model.lm_head.weight) and layer.self_attn.k_proj.bias is None
        layer.self_attn.attention_kernel = two_products if unfused else functional.scaled_dot_product_attention
        _join(layer.self_attn, "q_proj", "k_proj", "v_proj")
        _join(layer.self_attn, "o_proj")
        _join(layer.mlp, "gate_proj", "up_proj")
        _join(layer.mlp, "down_proj")
    _join(model, "lm_head")
    for name, module in list(model.named_modules()):
        if type(module).__name__.endswith("RMSNorm"):
            # torch's own is one kernel on a GPU, where transformers' is eight.
            norm = nn.RMSNorm(module.weight.shape, module.variance_epsilon)
            norm.weight = module.weight
            model.set_submodule(name, norm)


def _join(module: nn.Module, *names: str) -> None:
    """`names` are in the order in which the module calls them."""
    projection = Projection(*(getattr(module, name) for name in names))
    setattr(module, names[0], projection)
    for name in names[1:]:
        setattr(module, name, NextOutput(projection))
