"""Steps in the batch's exact shape, one torch call at a time: the runner of every CPU."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from modelserver.engine.attention import Group, GroupedAttention, Masks
from modelserver.engine.batch import Batch, Inputs, Span
from modelserver.engine.cache import Limits
from modelserver.engine.products import can_pack
from modelserver.engine.runner import Runner

# On a CPU, attending to this many masked cells costs about as much as a further call.
PADDING_WORTH_A_CALL = 192
# A call copies its keys, which is cheap while the copy stays in the processor's cache.
MOST_KEY_BYTES_A_CALL = 5 << 20


class EagerRunner(Runner):
    def __init__(self, model: Any, limits: Limits) -> None:
        # A bias on the keys makes scores too large to hold in bfloat16, as unfused attention does.
        biased = model.model.layers[0].self_attn.k_proj.bias is not None
        self.fused = biased or model.dtype != torch.bfloat16 or not can_pack(model.lm_head.weight)
        super().__init__(model, limits)
        self.key_bytes = self.cache.rows[0, 0, 0, :, 0].nbytes

    # cuDNN's attention plans anew for each shape, and no two steps need have the same.
    @sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH])
    def _run(self, batch: Batch, layers: list[int]) -> tuple[Tensor, Tensor]:
        inputs = Inputs(*self.integers(batch.columns))
        masks = self.masks(inputs, self._padded(max(span.length for span in batch.spans)))
        runs = self._neighbours(batch.spans[: batch.decoding]) + [[span] for span in batch.spans[batch.decoding :]]
        attention = GroupedAttention([self._group(run, masks) for run in runs], self.fused)
        hidden, outputs = self.forward(inputs, attention, batch.widths, batch.steered, set(layers))
        logits = self.head(hidden[: batch.decoding]) if batch.decoding else hidden[:0]
        # A tap whose job has ended before a layer does not ask for it, so any token will do there.
        tokens = self.integers([tap.token for tap in batch.taps])
        captured = [output[tokens.clamp(max=len(output) - 1)] for output in outputs]
        return logits, torch.stack(captured) if captured else hidden[:0]

    def _group(self, run: list[Span], masks: Masks) -> Group:
        tokens, length = slice(run[0].start, run[-1].stop), self._padded(max(span.length for span in run))
        added = {}
        for window, visible in masks.items():
            seen = visible[tokens, :length].reshape(len(run), 1, -1, length)
            if seen.shape[2] > 1:
                seen = seen.repeat(1, 1, self.shared_heads, 1)
            added[window] = torch.zeros(seen.shape, dtype=self.dtype, device=self.device).masked_fill_(
                ~seen, -torch.inf
            )
        return Group(tokens, slice(run[0].row, run[-1].row + 1), length, added)

    def _padded(self, length: int) -> int:
        """Kernels are compiled for each length, so lengths are rounded up and the excess is masked."""
        return min(length + -length % 32, self.limits.context)

    def _neighbours(self, spans: list[Span]) -> list[list[Span]]:
        """Split the decoding tokens into runs of adjacent rows, each of which attends in one call."""
        runs: list[list[Span]] = []
        for span in spans:
            if runs and span.row == runs[-1][-1].row + 1 and self._worth_joining(runs[-1], span):
                runs[-1].append(span)
            else:
                runs.append([span])
        return runs

    def _worth_joining(self, run: list[Span], span: Span) -> bool:
        if self.device.type != "cpu":
            return True
        longest = max(each.length for each in run)
        padding = max(longest - span.length, (span.length - longest) * len(run))
        size = (len(run) + 1) * max(longest, span.length) * self.key_bytes
        return padding <= PADDING_WORTH_A_CALL and size <= MOST_KEY_BYTES_A_CALL
