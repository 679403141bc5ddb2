"""Steps in a few fixed sizes, with compiled layers, each captured once as a CUDA graph with the taps inside."""

import gc
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from modelserver.engine.batch import UNSTEERED, Batch, Inputs
from modelserver.engine.cache import Limits
from modelserver.engine.runner import Runner, run_block
from modelserver.engine.tiled_attention import TiledAttention, cut_into_tiles

# Up to the last of these, reading the weights takes most of a step's time, so padding costs little.
SMALL_SIZES = (2, 8, 16, 32, 64, 128)
_compiled_block = torch.compile(run_block)


class GraphRunner(Runner):
    """On a CPU the same steps run uncompiled and uncaptured, which tests their logic."""

    def __init__(self, model: Any, limits: Limits) -> None:
        super().__init__(model, limits)
        most, layers = limits.chunk + limits.capacity, len(self.blocks)
        self.sizes = [size for size in (*SMALL_SIZES, *range(192, most, 64)) if size < most] + [most]
        # A filler token writes to the spare cell and is in no tile. After `Inputs` come the tiles' starts and stops.
        self.filler = np.array([[0], [0], [0], [limits.context], [0], [UNSTEERED], [0], [0]]).repeat(most, axis=1)
        # A graph reads and writes only buffers that keep their address.
        self.inputs = {size: self.integers(self.filler[:, :size].tolist()) for size in self.sizes}
        self.outputs = self.pushes.new_empty(layers * most * model.config.hidden_size)
        self.logits = self.pushes.new_empty(limits.capacity, model.config.vocab_size, dtype=torch.float32)
        self.steps: dict[tuple[int, int], Callable[[], None]] = {}
        if self.device.type == "cuda":
            self.run_block, self.pool, self.stream = _run_compiled, torch.cuda.graph_pool_handle(), torch.cuda.Stream()
            self._step(self.sizes[min(3, len(self.sizes) - 1)], 1)  # kernels are tuned to the first size that they see
            for size in reversed(self.sizes):  # the smaller ones then fit in the largest one's memory
                self.steps[size, layers] = self._capture(size, layers)

    def _run(self, batch: Batch, layers: list[int]) -> tuple[Tensor, Tensor]:
        """Every token goes as deep as the batch's deepest."""
        size, depth = self.sizes[bisect_left(self.sizes, len(batch))], len(batch.widths)
        if (size, depth) not in self.steps:
            self.steps[size, depth] = self._capture(size, depth)
        inputs = self.filler[:, :size].copy()
        for index, column in enumerate([*batch.columns, *cut_into_tiles(batch.spans, size, self.shared_heads)]):
            inputs[index, : len(column)] = column
        self.inputs[size].copy_(torch.from_numpy(inputs))
        self.steps[size, depth]()
        captured = self._outputs(size, depth)
        if layers:
            captured = captured[self.integers(layers)[:, None], self.integers([tap.token for tap in batch.taps])]
        return self.logits[: batch.decoding], captured

    def _outputs(self, size: int, depth: int) -> Tensor:
        return self.outputs[: depth * size * self.pushes.shape[2]].view(depth, size, -1)

    def _step(self, size: int, depth: int) -> None:
        *columns, starts, stops = self.inputs[size]
        inputs, every_layer = Inputs(*columns), set(range(depth))
        attention = TiledAttention(inputs, starts, stops, self.masks(inputs, self.limits.context))
        hidden, outputs = self.forward(inputs, attention, [size] * depth, every_layer, every_layer)
        torch.stack(outputs, out=self._outputs(size, depth))
        if depth == len(self.blocks):
            self.logits[:size] = self.head(hidden[: self.limits.capacity])

    def _capture(self, size: int, depth: int) -> Callable[[], None]:
        step = partial(self._step, size, depth)
        if self.device.type != "cuda":
            return step
        self.inputs[size].copy_(torch.from_numpy(self.filler[:, :size]))
        graph = torch.cuda.CUDAGraph()
        self.stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self.stream):
            step()  # libraries set themselves up on first use, which a graph cannot hold
            # `torch.cuda.graph` would also empty the allocator's cache, which holds up the replies under way.
            graph.capture_begin(self.pool)
            gc.disable()  # freeing another graph would spoil this one
            try:
                step()
            finally:
                gc.enable()
                graph.capture_end()
        torch.cuda.current_stream().wait_stream(self.stream)
        return graph.replay


def _run_compiled(block: Any, hidden: Tensor, pushes: Tensor | None, inputs: Inputs, **arguments: Any) -> Tensor:
    """With the number of tokens left open, one compilation serves every layer and size."""
    attention = arguments["attention"]
    for tensor in (hidden, *arguments["position_embeddings"]):
        torch._dynamo.maybe_mark_dynamic(tensor, 1)
    for tensor in (*inputs, attention.starts, attention.stops, *attention.masks.values()):
        torch._dynamo.maybe_mark_dynamic(tensor, 0)
    return _compiled_block(block, hidden, pushes, inputs, **arguments)
