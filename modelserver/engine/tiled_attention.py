"""Attention for a whole step in one Triton kernel. Its work is given as data, so a CUDA graph can replay it."""

from dataclasses import dataclass

import torch
import triton
import triton.language as tl
from torch import Tensor

from modelserver.engine.attention import Masks
from modelserver.engine.batch import Inputs, Span


def tile_height(tokens: int, shared_heads: int) -> int:
    """Queries in a tile. Query heads that share a key head go in one tile, so that keys are read once."""
    return max(16 if tokens <= 64 else 64, triton.next_power_of_2(shared_heads))


def cut_into_tiles(spans: list[Span], tokens: int, shared_heads: int) -> tuple[list[int], list[int]]:
    """Each tile's first token and the one after its last, in a step of this many tokens."""
    most = tile_height(tokens, shared_heads) // shared_heads
    tiles = [(start, min(start + most, span.stop)) for span in spans for start in range(span.start, span.stop, most)]
    return [start for start, _ in tiles], [stop for _, stop in tiles]


@dataclass
class TiledAttention:
    inputs: Inputs
    starts: Tensor
    stops: Tensor
    """From `cut_into_tiles`, filled up with zeros."""
    masks: Masks

    def __call__(self, queries: Tensor, keys: Tensor, values: Tensor, scale: float, window: int | None) -> Tensor:
        rows, cells = self.inputs.rows, self.inputs.cells
        return _attend(
            queries.contiguous(), keys, values, self.masks[window], rows, cells, self.starts, self.stops, scale
        )


def tuning(height: int, size: int, itemsize: int) -> dict[str, int]:
    """How many cells are read at a time, and how far ahead. Both are bounded by a GPU's shared memory."""
    return {"width": max(16, min(64, (16 << 10) // (size * itemsize))), "num_stages": 3 if height == 16 else 2}


@torch.library.custom_op("studyplatform::tiled_attention", mutates_args=())
def _attend(
    queries: Tensor,
    keys: Tensor,
    values: Tensor,
    mask: Tensor,
    rows: Tensor,
    cells: Tensor,
    starts: Tensor,
    stops: Tensor,
    scale: float,
) -> Tensor:
    """A token that is in no tile gets arbitrary numbers."""
    tokens, (cache_rows, key_heads, cache_cells, size) = len(queries), keys.shape
    shared = queries.shape[1] // key_heads
    height = tile_height(tokens, shared)
    # Only a row's last tile can be short.
    tiles = min(tokens, cache_rows + tokens // (height // shared))
    padded_size = max(16, triton.next_power_of_2(size))
    output = torch.empty_like(queries)
    _kernel[tiles, key_heads](
        *(queries, keys, values, mask, rows, cells, starts, stops, output, scale),
        key_heads=key_heads,
        shared=shared,
        size=size,
        padded_size=padded_size,
        cache_cells=cache_cells,
        mask_cells=mask.stride(0),
        height=height,
        **tuning(height, padded_size, keys.dtype.itemsize),
    )
    return output


_attend.register_fake(lambda queries, *_: torch.empty_like(queries))


@triton.jit
def _kernel(
    queries: tl.tensor,
    keys: tl.tensor,
    values: tl.tensor,
    mask: tl.tensor,
    rows: tl.tensor,
    cells: tl.tensor,
    starts: tl.tensor,
    stops: tl.tensor,
    output: tl.tensor,
    scale: tl.constexpr,
    key_heads: tl.constexpr,
    shared: tl.constexpr,
    size: tl.constexpr,
    padded_size: tl.constexpr,
    cache_cells: tl.constexpr,
    mask_cells: tl.constexpr,
    height: tl.constexpr,
    width: tl.constexpr,
) -> None:
    """One tile and one key head, with a running softmax over `width` cells at a time."""
    tile, key_head = tl.program_id(0), tl.program_id(1)
    start, stop = tl.load(starts + tile).to(tl.int32), tl.load(stops + tile).to(tl.int32)
    if start == stop:
        return
    length = tl.load(cells + stop - 1).to(tl.int32) + 1
    row = (tl.load(rows + start) * key_heads + key_head) * cache_cells * size

    lines, units = tl.arange(0, height), tl.arange(0, padded_size)[None, :]
    token = (start + lines // shared)[:, None]
    at_query = ((token * key_heads + key_head) * shared + (lines % shared)[:, None]) * size + units
    query = tl.load(queries + at_query, (token < stop) & (units < size), 0.0)

    lowest: tl.constexpr = -1e30  # finite, since a window can hide a whole block of cells
    highest = tl.full([height], lowest, tl.float32)
    total, mixed = tl.zeros([height], tl.float32), tl.zeros([height, padded_size], tl.float32)
    for first in range(0, length, width):
        cell = first + tl.arange(0, width)
        at_cell, filled = row + cell[:, None] * size + units, (cell[:, None] < length) & (units < size)
        key, value = tl.load(keys + at_cell, filled, 0.0), tl.load(values + at_cell, filled, 0.0)
        seen = tl.load(mask + token * mask_cells + cell[None, :], (token < stop) & (cell[None, :] < mask_cells), 0)
        scores = tl.where(seen, tl.dot(query, tl.trans(key), input_precision="ieee") * scale, lowest)
        raised = tl.maximum(highest, tl.max(scores, 1))
        weights, fade = tl.exp(scores - raised[:, None]), tl.exp(highest - raised)
        mixed = tl.dot(weights.to(value.dtype), value, mixed * fade[:, None], input_precision="ieee")
        highest, total = raised, total * fade + tl.sum(weights, 1)
    result = (mixed / total[:, None]).to(output.dtype.element_ty)
    tl.store(output + at_query, result, (token < stop) & (units < size))
