"""Keys and values: a row for each running job, and a store of clean prefixes that outlive their jobs."""

import math
import mmap
import os
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

DEFAULT_CONTEXT = 4096


@dataclass(frozen=True)
class Limits:
    capacity: int
    """Replies decoded at once."""
    context: int
    """Tokens in one job: its prompt, plus its reply or its branches."""
    stored_tokens: int
    """Tokens of clean prefixes kept between jobs."""
    chunk: int
    """Prompt tokens read in one step."""
    reading_rows: int = 4
    """Rows that replies cannot take, so that a score never waits for one to end."""

    @property
    def rows(self) -> int:
        return self.capacity + self.reading_rows


def token_shape(config: Any) -> tuple[int, int, int]:
    """Layers, key heads and head size."""
    size = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
    return config.num_hidden_layers, config.num_key_value_heads, size


def plan_limits(model: Any, context: int = DEFAULT_CONTEXT) -> Limits:
    """Size the cache from the memory that the weights have left."""
    context = min(context, model.config.max_position_embeddings)
    token_bytes = 2 * math.prod(token_shape(model.config)) * model.dtype.itemsize
    if model.device.type == "cuda":
        torch.cuda.empty_cache()
        tokens = int(0.8 * torch.cuda.mem_get_info(model.device)[0]) // token_bytes
        rows = min(68, int(0.7 * tokens) // context)
        stored, chunk = min(tokens - rows * context, 500_000), 1024
    else:
        # Rows take memory only as far as they are filled, and few chats come near the context's end.
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        rows = max(2, min(36, int(0.7 * memory) // token_bytes // context))
        stored, chunk = min(memory // 16 // token_bytes, 100_000), 384
    if rows < 2:
        raise MemoryError(f"The weights leave no room for two conversations of {context} tokens. Use a larger GPU.")
    reading_rows = max(1, min(4, rows // 5))
    return Limits(rows - reading_rows, context, stored, chunk, reading_rows)


class Cache:
    def __init__(self, model: Any, limits: Limits) -> None:
        layers, heads, size = token_shape(model.config)
        # Filler tokens of a fixed-size step write to a spare cell past the context; eight keep the rows aligned.
        self.rows = _zeros((layers, 2, limits.rows, heads, limits.context + 8, size), model)
        self.store = _zeros((layers, 2, heads, limits.stored_tokens, size), model)
        self.layers = [(keys, values) for keys, values in self.rows]

    def restore(self, row: int, cells: list[int], depth: int) -> None:
        """Copy stored tokens to the start of a row."""
        for offset, run in _runs(cells):
            self.rows[:depth, :, row, :, offset] = self.store[:depth, :, :, run]

    def keep(self, row: int, start: int, cells: list[int], depth: int) -> None:
        """Copy a row's tokens, from `start` on, to the store."""
        source = self.rows[:depth, :, row, :, start:]
        for offset, run in _runs(cells):
            self.store[:depth, :, :, run] = source[:, :, :, offset]

    def wipe(self, row: int, length: int) -> None:
        """A mask hides stale numbers from the row's next job, but not a stale NaN."""
        self.rows[:, :, row, :, :length] = 0


def _runs(cells: list[int], most: int = 256) -> list[tuple[slice, slice | list[int]]]:
    """Split cells into pieces, so that no copy needs much memory. A piece of neighbours is a slice, which is faster."""
    pieces: list[tuple[slice, slice | list[int]]] = []
    for start in range(0, len(cells), most):
        piece = cells[start : start + most]
        together = piece == list(range(piece[0], piece[0] + len(piece)))
        pieces.append((slice(start, start + len(piece)), slice(piece[0], piece[-1] + 1) if together else piece))
    return pieces


def _zeros(shape: tuple[int, ...], model: Any) -> Tensor:
    if model.device.type != "cpu":
        return torch.zeros(shape, dtype=model.dtype, device=model.device)
    # An anonymous mapping reads as zeros and takes memory only where it is written.
    pages = mmap.mmap(-1, math.prod(shape) * model.dtype.itemsize, access=mmap.ACCESS_COPY)
    return torch.frombuffer(pages, dtype=model.dtype).view(shape)
