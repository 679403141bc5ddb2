"""Attention over the cache's rows, in place of the attention function that transformers' layers call."""

from dataclasses import dataclass
from typing import Any, Protocol

import torch
from torch import Tensor
from torch.nn import functional

from modelserver.engine.batch import Inputs

Masks = dict[int | None, Tensor]
"""For each sliding window, which cells of its row each token sees: [tokens, cells]."""


class Attention(Protocol):
    def __call__(self, queries: Tensor, keys: Tensor, values: Tensor, scale: float, window: int | None) -> Tensor:
        """Queries are [tokens, heads, head size]; keys and values are [rows, key heads, cells, head size]."""


def attend(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    scaling: float,
    inputs: Inputs,
    cache: tuple[Tensor, Tensor],
    attention: Attention,
    sliding_window: int | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """Store the step's keys and values, then attend. transformers gives them as [1, heads, tokens, head size]."""
    keys, values = cache
    keys[inputs.rows, :, inputs.cells] = key[0].transpose(0, 1)
    values[inputs.rows, :, inputs.cells] = value[0].transpose(0, 1)
    return attention(query[0].transpose(0, 1), keys, values, scaling, sliding_window), None


@dataclass
class Group:
    """Neighbouring rows of the cache that each take the same number of new tokens."""

    tokens: slice
    rows: slice
    length: int
    masks: dict[int | None, Tensor]
    """For each sliding window: [rows, 1, query heads per key head * new tokens, length], added to the scores."""


@dataclass
class GroupedAttention:
    """One call of torch's kernels for each group."""

    groups: list[Group]
    fused: bool
    """Whether torch's fused kernel takes every group. It always takes a lone token, whose cost is in the calls."""

    def __call__(self, queries: Tensor, keys: Tensor, values: Tensor, scale: float, window: int | None) -> Tensor:
        _, heads, _, size = keys.shape
        shared = queries.shape[1] // heads
        outputs = []
        for group in self.groups:
            if group.tokens.stop > len(queries):  # a reading that has passed its last layer
                break
            rows, alone = group.rows.stop - group.rows.start, group.tokens.stop - group.tokens.start == 1
            kernel = functional.scaled_dot_product_attention if self.fused or alone else _two_products
            # Query heads that share a key head go in as further queries, so that keys are read once and never copied.
            stacked = queries[group.tokens].view(rows, -1, heads, shared, size).permute(0, 2, 3, 1, 4)
            output = kernel(
                stacked.reshape(rows, heads, -1, size),
                keys[group.rows, :, : group.length],
                values[group.rows, :, : group.length],
                group.masks[window],
                scale=scale,
            )
            outputs.append(output.unflatten(2, (shared, -1)).permute(0, 3, 1, 2, 4).reshape(-1, heads * shared * size))
        return outputs[0] if len(outputs) == 1 else torch.cat(outputs)


def _two_products(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor, scale: float) -> Tensor:
    """Attention through oneDNN, which uses the processor's bfloat16 instructions; torch's fused kernel does not."""
    # oneDNN repacks a product's right side, so the smaller side goes there.
    scores = (keys @ queries.mT).mT.contiguous() if queries.shape[2] <= 16 else queries @ keys.mT
    return torch.add(mask, scores, alpha=scale, out=scores).softmax(dim=-1) @ values
