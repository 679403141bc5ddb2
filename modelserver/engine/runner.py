"""One forward pass over a batch, through transformers' own layers, with the taps that read and steer."""

from abc import ABC, abstractmethod
from typing import Any

import torch
from torch import Tensor

from modelserver.engine.attention import Attention, Masks
from modelserver.engine.batch import Batch, Inputs
from modelserver.engine.cache import Cache, Limits
from modelserver.engine.kernels import speed_up
from modelserver.engine.sequence import Sequence


def run_block(block: Any, hidden: Tensor, pushes: Tensor | None, inputs: Inputs, **arguments: Any) -> Tensor:
    hidden = block(hidden, inputs=inputs, **arguments)
    return hidden if pushes is None else hidden + pushes[inputs.pushes]


class Runner(ABC):
    def __init__(self, model: Any, limits: Limits) -> None:
        speed_up(model)
        config = model.config
        self.model, self.device, self.dtype, self.limits = model, model.device, model.dtype, limits
        self.blocks, self.run_block = list(model.model.layers), run_block
        self.cache = Cache(model, limits)
        self.shared_heads = config.num_attention_heads // config.num_key_value_heads
        default_window = config.sliding_window if config.model_type == "mistral" else None
        self.windows = {getattr(block.self_attn, "sliding_window", default_window) for block in self.blocks}
        self.cells = torch.arange(limits.context, device=self.device)
        self.pushes = self.cache.rows.new_zeros(len(self.blocks), limits.rows + 1, config.hidden_size)
        self.trees = self.cells.new_zeros(2, limits.rows, limits.context)  # each row's `reach` and `positions`
        self.cos, self.sin = (table[0] for table in model.model.rotary_emb(self.pushes, self.cells[None]))

    def load(self, sequence: Sequence) -> None:
        """Make a sequence's row its own: the cached start of its prompt, its steering vectors and its branches."""
        row, steering = sequence.row, sequence.job.steering
        self.cache.restore(row, sequence.restore or [], sequence.depth)
        self.pushes[:, row] = 0
        if steering:
            self.pushes[list(steering), row] = torch.stack(list(steering.values())).to(self.pushes)
        if sequence.job.branches:
            self.trees[:, row, : len(sequence.tokens)] = self.integers([sequence.reach, sequence.positions])

    def run(self, batch: Batch) -> tuple[Tensor, list[Tensor]]:
        """Return the decoding sequences' logits, and [job's layers, hidden] for each of the batch's taps."""
        layers = sorted({layer for tap in batch.taps for layer in tap.sequence.job.layers})
        logits, captured = self._run(batch, layers)
        if not batch.taps:
            return logits, []
        captured, places = captured.to("cpu", torch.float32), {layer: place for place, layer in enumerate(layers)}
        with torch.inference_mode(False):  # callers may change their results in place, or fit probes on them
            return logits, [
                captured[[places[layer] for layer in tap.sequence.job.layers], index]
                for index, tap in enumerate(batch.taps)
            ]

    @abstractmethod
    def _run(self, batch: Batch, layers: list[int]) -> tuple[Tensor, Tensor]:
        """Return the logits, and the activations at the batch's taps: [layers, taps, hidden]."""

    def forward(
        self, inputs: Inputs, attention: Attention, widths: list[int], steered: set[int], tapped: set[int]
    ) -> tuple[Tensor, list[Tensor]]:
        """Return the last layer's output and each tapped layer's, [tokens, hidden]. Never waits for the device."""
        hidden = self.model.model.embed_tokens(inputs.tokens)[None]
        rotation, outputs = (self.cos[inputs.positions][None], self.sin[inputs.positions][None]), []
        for layer, width in enumerate(widths):
            if width < hidden.shape[1]:
                hidden, rotation = hidden[:, :width], (rotation[0][:, :width], rotation[1][:, :width])
                inputs = Inputs(*(column[:width] for column in inputs))
            pushes = self.pushes[layer] if layer in steered else None
            hidden = self.run_block(
                self.blocks[layer],
                hidden,
                pushes,
                inputs,
                position_embeddings=rotation,
                cache=self.cache.layers[layer],
                attention=attention,
            )
            if layer in tapped:
                outputs.append(hidden[0])
        return hidden[0], outputs

    def head(self, hidden: Tensor) -> Tensor:
        return self.model.lm_head(self.model.model.norm(hidden))

    def masks(self, inputs: Inputs, length: int) -> Masks:
        """A token sees its history, and each cell of a branch that reaches as far as the token's own cell."""
        cells, own = self.cells[:length], inputs.cells[:, None]
        reach, positions = self.trees[:, :, :length]
        in_history = cells < inputs.history[:, None]
        visible = in_history | ((cells <= own) & (own <= reach[inputs.rows]))
        masks: Masks = {}
        for window in self.windows:
            masks[window] = visible
            if window is not None:
                distance = inputs.positions[:, None] - torch.where(in_history, cells, positions[inputs.rows])
                masks[window] = visible & (distance < window)
        return masks

    def integers(self, values: list[Any]) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=self.device)
