"""One forward pass over a step's tokens, packed end to end, with the taps that read and steer."""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from modelserver.engine.cache import Cache, Limits
from modelserver.engine.kernels import Group, Placement, speed_up
from modelserver.engine.sequence import Sequence

# On a CPU, attending to this many masked cells costs about as much as a further call.
PADDING_WORTH_A_CALL = 192
# A call copies its keys, which is cheap while the copy stays in the processor's cache.
MOST_KEY_BYTES_A_CALL = 5 << 20


@dataclass
class Batch:
    """Decoding tokens come first, then prefill from the deepest job to the shallowest."""

    tokens: Tensor
    positions: Tensor
    placement: Placement
    widths: list[int]
    """For each layer that runs, how many of the tokens still need it."""
    decoding: int
    pushes: dict[int, Tensor] = field(default_factory=dict)
    """Layer to [decoding, hidden]."""
    taps: dict[int, Tensor] = field(default_factory=dict)
    """Layer to the tokens to capture there."""


class Runner:
    def __init__(self, model: Any, limits: Limits) -> None:
        speed_up(model)
        config = model.config
        self.model, self.device, self.dtype = model, model.device, model.dtype
        self.blocks = list(model.model.layers)
        self.cache = Cache(model, limits)
        self.key_bytes = self.cache.rows[0, 0, 0, :, 0].nbytes
        self.shared_heads = config.num_attention_heads // config.num_key_value_heads
        default_window = config.sliding_window if config.model_type == "mistral" else None
        self.windows = {getattr(block.self_attn, "sliding_window", default_window) for block in self.blocks}
        self.cells = torch.arange(limits.context, device=self.device)
        self.pushes = self.cache.rows.new_zeros(len(self.blocks), limits.rows, config.hidden_size)
        self.cos, self.sin = (table[0] for table in model.model.rotary_emb(self.pushes, self.cells[None]))

    def steer(self, sequence: Sequence) -> None:
        self.pushes[:, sequence.row] = 0
        for layer, vector in sequence.job.steering.items():
            self.pushes[layer, sequence.row] = vector

    def run(self, decoding: list[Sequence], prefilling: list[tuple[Sequence, int]]) -> tuple[Tensor, list[Tensor]]:
        """Return the decoding sequences' logits, and [job's layers, hidden] for each of `tapped`'s entries."""
        wanted = tapped(decoding, prefilling)
        batch = self._pack(decoding, prefilling)
        places: dict[int, dict[int, int]] = {}  # layer -> token -> its place in that layer's capture
        for sequence, _, token in wanted:
            for layer in sequence.job.layers:
                at_layer = places.setdefault(layer, {})
                at_layer.setdefault(token, len(at_layer))
        batch.taps = {layer: self.integers(list(tokens)) for layer, tokens in places.items()}
        logits, captured = self.forward(batch)
        captured = {layer: each.to("cpu", torch.float32) for layer, each in captured.items()}
        with torch.inference_mode(False):  # callers may change their results in place, or fit probes on them
            return logits, [
                torch.stack([captured[layer][places[layer][token]] for layer in sequence.job.layers])
                for sequence, _, token in wanted
            ]

    # cuDNN's attention plans anew for each shape, and no two steps need have the same.
    @sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH])
    def forward(self, batch: Batch) -> tuple[Tensor, dict[int, Tensor]]:
        """Never waits for the device, so a CUDA graph can capture it."""
        hidden = self.model.model.embed_tokens(batch.tokens)[None]  # [1, tokens, hidden]
        rotation = self.cos[batch.positions][None], self.sin[batch.positions][None]
        placement, captured = batch.placement, {}
        for layer, width in enumerate(batch.widths):
            if width < hidden.shape[1]:
                hidden, rotation = hidden[:, :width], (rotation[0][:, :width], rotation[1][:, :width])
                groups = [group for group in placement.groups if group.tokens.stop <= width]
                placement = Placement(placement.cache, placement.rows[:width], placement.cells[:width], groups)
            hidden = self.blocks[layer](hidden, position_embeddings=rotation, placement=placement)
            if layer in batch.pushes:
                hidden[0, : batch.decoding].add_(batch.pushes[layer])
            if layer in batch.taps:
                captured[layer] = hidden[0].index_select(0, batch.taps[layer])
        last = hidden[0, : batch.decoding]
        return self.model.lm_head(self.model.model.norm(last)) if batch.decoding else last, captured

    def integers(self, values: list[Any]) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=self.device)

    def decoding_group(self, tokens: slice, rows: slice, positions: Tensor, length: int) -> Group:
        distance = (positions[:, None] - self.cells[:length])[:, None, None]
        return Group(tokens, rows, length, self._masks(distance >= 0, distance))

    def _padded(self, length: int) -> int:
        """Kernels are compiled for each length, so lengths are rounded up and the excess is masked."""
        return min(length + -length % 32, len(self.cells))

    def _masks(self, visible: Tensor, distance: Tensor) -> dict[int | None, Tensor]:
        masks: dict[int | None, Tensor] = {}
        for window in self.windows:
            seen = visible if window is None else visible & (distance < window)
            masks[window] = torch.zeros_like(seen, dtype=self.dtype).masked_fill_(~seen, -torch.inf)
        return masks

    def _pack(self, decoding: list[Sequence], prefilling: list[tuple[Sequence, int]]) -> Batch:
        tokens = [each.newest[0] for each in decoding]
        positions = [each.newest[1] for each in decoding]
        rows, cells = [each.row for each in decoding], list(positions)
        groups = []
        for run in self._neighbours(rows, positions):
            in_rows = slice(rows[run.start], rows[run.stop - 1] + 1)
            length = self._padded(max(positions[run]) + 1)
            groups.append(self.decoding_group(run, in_rows, self.integers(positions[run]), length))
        widths = [len(decoding)] * (len(self.blocks) if decoding else prefilling[0][0].depth)
        for sequence, count in prefilling:
            start, stop = sequence.filled, sequence.filled + count
            length = self._padded(stop)
            known = self.integers(sequence.positions[:stop] + [0] * (length - stop))
            visible = sequence.visible(count, length).to(self.device).repeat(self.shared_heads, 1)
            distance = known[start:stop].repeat(self.shared_heads)[:, None] - known
            masks = self._masks(visible[None, None], distance)
            span, row = slice(len(tokens), len(tokens) + count), slice(sequence.row, sequence.row + 1)
            groups.append(Group(span, row, length, masks))
            tokens += sequence.tokens[start:stop]
            positions += sequence.positions[start:stop]
            rows += [sequence.row] * count
            cells += range(start, stop)
            widths[: sequence.depth] = [len(tokens)] * sequence.depth
        packed = self.integers([tokens, positions, rows, cells])
        batch = Batch(
            packed[0], packed[1], Placement(self.cache.layers, packed[2], packed[3], groups), widths, len(decoding)
        )
        if steered := {layer for each in decoding for layer in each.job.steering}:
            pushes = self.pushes.index_select(1, packed[2, : len(decoding)])
            batch.pushes = {layer: pushes[layer] for layer in steered}
        return batch

    def _neighbours(self, rows: list[int], positions: list[int]) -> list[slice]:
        """Split the decoding tokens into runs of adjacent rows, each of which attends in one call."""
        runs: list[slice] = []
        for index, (row, position) in enumerate(zip(rows, positions, strict=True)):
            if runs and row == rows[index - 1] + 1:
                members = positions[runs[-1]]
                padding = max(max(members) - position, (position - max(members)) * len(members))
                size = (len(members) + 1) * max(*members, position) * self.key_bytes
                if self.device.type != "cpu" or (padding <= PADDING_WORTH_A_CALL and size <= MOST_KEY_BYTES_A_CALL):
                    runs[-1] = slice(runs[-1].start, index + 1)
                    continue
            runs.append(slice(index, index + 1))
        return runs


def tapped(decoding: list[Sequence], prefilling: list[tuple[Sequence, int]]) -> list[tuple[Sequence, int | None, int]]:
    """What a step captures: a sequence, its cell (None for a reply's token), and the token's place in the batch."""
    wanted: list[tuple[Sequence, int | None, int]] = [
        (each, None, place) for place, each in enumerate(decoding) if each.averaging
    ]
    offset = len(decoding)
    for sequence, count in prefilling:
        cells = range(sequence.filled, sequence.filled + count)
        wanted += [(sequence, cell, offset + cell - cells.start) for cell in sequence.taps if cell in cells]
        offset += count
    return wanted
