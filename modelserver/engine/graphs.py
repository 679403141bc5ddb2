"""Decoding in a few fixed shapes, each captured once as a CUDA graph with the taps inside."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from modelserver.engine.cache import Limits
from modelserver.engine.kernels import Placement
from modelserver.engine.runner import Batch, Runner
from modelserver.engine.sequence import Sequence

Step = Callable[[], tuple[Tensor, Tensor]]
"""Returns logits [rows, vocabulary] and activations [rows, layers, hidden]."""


class GraphRunner(Runner):
    """A shape covers the lowest rows, idle or not. On a CPU the same steps run uncaptured, which tests their logic."""

    def __init__(self, model: Any, limits: Limits) -> None:
        super().__init__(model, limits)
        self.limits = limits
        self.inputs = self.cells.new_zeros(3, limits.capacity)  # tokens, positions and cells
        self.steps: dict[tuple[int, int], Step] = {}
        self.pool = torch.cuda.graph_pool_handle() if self.device.type == "cuda" else None

    def run(self, decoding: list[Sequence], prefilling: list[tuple[Sequence, int]]) -> tuple[Tensor, list[Tensor]]:
        if not decoding:
            return super().run(decoding, prefilling)
        # An idle row may belong to a job in prefill, so it writes to the spare cell.
        inputs = [[0, 0, self.limits.context]] * self.limits.capacity
        for sequence in decoding:
            token, position = sequence.newest
            inputs[sequence.row] = [token, position, position]
        self.inputs.copy_(self.integers(inputs).T)
        shape = (
            _round_up(decoding[-1].row + 1, 1, self.limits.capacity),
            _round_up(max(each.newest[1] for each in decoding) + 1, 256, self.limits.context),
        )
        if shape not in self.steps:
            self.steps[shape] = self._capture(lambda: self._decode(*shape))
        logits, activations = self.steps[shape]()
        captured = [
            activations[each.row, list(each.job.layers)].to("cpu", torch.float32) for each in decoding if each.averaging
        ]
        # Indexing copies the logits out of the graphs' shared memory.
        logits = logits[[each.row for each in decoding]]
        return logits, captured + (super().run([], prefilling)[1] if prefilling else [])

    def _decode(self, rows: int, length: int) -> tuple[Tensor, Tensor]:
        """Reads only buffers that keep their address: the inputs, the steering vectors and the cache."""
        tokens, positions, cells = self.inputs[:, :rows]
        every_row, layers = torch.arange(rows, device=self.device), range(len(self.blocks))
        group = self.decoding_group(slice(0, rows), slice(0, rows), positions, length)
        batch = Batch(
            tokens, positions, Placement(self.cache.layers, every_row, cells, [group]), [rows] * len(layers), rows
        )
        batch.pushes = {layer: self.pushes[layer, :rows] for layer in layers}
        batch.taps = dict.fromkeys(layers, every_row)
        logits, captured = self.forward(batch)
        return logits, torch.stack(list(captured.values()), dim=1)

    def _capture(self, step: Step) -> Step:
        if self.pool is None:
            return step
        step()  # libraries set themselves up on first use, which a graph cannot hold; a repeated step changes nothing
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, pool=self.pool):
            outputs = step()

        def replay() -> tuple[Tensor, Tensor]:
            graph.replay()
            return outputs

        return replay


def _round_up(size: int, least: int, most: int) -> int:
    """To a power of two, or to halfway between two."""
    power = 1 << (max(size, least) - 1).bit_length()
    return min(most, power * 3 // 4 if power * 3 // 4 >= max(size, least) else power)
