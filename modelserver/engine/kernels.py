"""Faster parts for transformers' own decoder layers: joined and prepacked projections, and fused norms."""

import ctypes
import platform
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface

from modelserver.engine.attention import attend
from modelserver.engine.products import pack

ATTENTION = "studyplatform_rows"

Part = Callable[[Tensor], Tensor]


def keep_freed_memory() -> None:
    """By default glibc returns each large tensor to the system, and every step pays to fault it in again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        libc = ctypes.CDLL(None)
        libc.mallopt(mmap_threshold, 32 << 20)
        libc.mallopt(trim_threshold, 256 << 20)


class Projection:
    """One product for linear layers that share an input. Returns the first one's output and keeps the others'."""

    def __init__(self, *parts: nn.Linear) -> None:
        self.sizes = [part.out_features for part in parts]
        weight = torch.cat([part.weight for part in parts]) if len(parts) > 1 else parts[0].weight.data
        self.bias = None if parts[0].bias is None else torch.cat([part.bias for part in parts])
        self.kernel, self.weight = pack(weight, self.bias)
        self.others: list[Tensor] = []

    def __call__(self, hidden: Tensor) -> Tensor:
        output = self.kernel(hidden, self.weight, self.bias)
        if len(self.sizes) > 1:
            self.others = list(output.split_with_sizes(self.sizes, dim=-1))
            return self.others.pop(0)
        return output

    def next_output(self, hidden: Tensor) -> Tensor:
        """Stands in for each of the other layers."""
        return self.others.pop(0)


class CpuNorm:
    """RMSNorm in four calls. On a CPU torch's own makes a dozen, which cost a lone reply a tenth of its time."""

    def __init__(self, weight: Tensor, epsilon: float) -> None:
        self.weight, self.floor = weight.float() * len(weight) ** 0.5, torch.tensor((epsilon * len(weight)) ** 0.5)

    def __call__(self, hidden: Tensor) -> Tensor:
        length = torch.linalg.vector_norm(hidden, dim=-1, keepdim=True, dtype=torch.float32)
        return torch.mul(hidden / length.hypot(self.floor), self.weight, out=torch.empty_like(hidden))


def speed_up(model: Any) -> None:
    """Change a model in place. Afterwards only the runner can call it."""
    AttentionInterface.register(ATTENTION, attend)
    model.config._attn_implementation = ATTENTION
    for layer in model.model.layers:
        _join(layer.self_attn, "q_proj", "k_proj", "v_proj")
        _join(layer.self_attn, "o_proj")
        _join(layer.mlp, "gate_proj", "up_proj")
        _join(layer.mlp, "down_proj")
    _join(model, "lm_head")
    for parent in list(model.modules()):
        for name, module in list(parent.named_children()):
            if type(module).__name__.endswith("RMSNorm"):
                _replace(parent, name, _norm(module.weight, module.variance_epsilon))


def _norm(weight: nn.Parameter, epsilon: float) -> Part:
    if weight.is_cpu:
        return CpuNorm(weight, epsilon)
    norm = nn.RMSNorm(len(weight), epsilon)  # one kernel on a GPU, where transformers' is eight
    norm.weight = weight
    return norm


def _join(module: nn.Module, *names: str) -> None:
    """`names` are in the order in which the module calls them."""
    projection = Projection(*(getattr(module, name) for name in names))
    _replace(module, names[0], projection)
    for name in names[1:]:
        _replace(module, name, projection.next_output)


def _replace(module: nn.Module, name: str, part: Part) -> None:
    """A plain callable spares each call the cost of `nn.Module`'s lookups and hooks."""
    delattr(module, name)
    setattr(module, name, part)
