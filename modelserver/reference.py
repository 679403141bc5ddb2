"""The reference engine, on TransformerLens: it defines what a layer means, and serves what cannot be batched."""

import logging
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor
from transformer_lens.model_bridge import TransformerBridge

from modelserver.engine.base import Engine, failure
from modelserver.engine.cache import DEFAULT_CONTEXT
from modelserver.engine.sequence import Sequence

logger = logging.getLogger(__name__)


def hook_name(layer: int) -> str:
    return f"blocks.{layer}.hook_resid_post"


class ReferenceEngine(Engine):
    """One job at a time, with a full pass for each reading. An urgent job goes in between two tokens of a reply."""

    def __init__(self, name: str, model: Any, tokenizer: Any, stop_tokens: Iterable[int]) -> None:
        """Takes the model over: TransformerLens changes it in place."""
        longest = getattr(model.config.get_text_config(), "max_position_embeddings", DEFAULT_CONTEXT)
        super().__init__(model, stop_tokens, capacity=1, context=min(DEFAULT_CONTEXT, longest))
        self.bridge = TransformerBridge.boot_transformers(
            name, hf_model=model, tokenizer=tokenizer, dtype=model.dtype, device=model.device
        )
        self._queue: list[Sequence] = []
        self._pasts: dict[Sequence, Any] = {}

    @torch.no_grad()
    def step(self) -> None:
        if not self._queue:
            return
        sequence = min(self._queue, key=lambda each: not each.urgent)
        sequence.row = 0
        try:
            if sequence.unread and sequence.job.layers:
                self._read(sequence)
            else:
                self._decode(sequence)
        except Exception as error:
            logger.exception("A step failed.")
            sequence.error = failure(error)
        if sequence.done:
            self._release(sequence)

    def _read(self, sequence: Sequence) -> None:
        job = sequence.job
        depth = max(job.layers) + 1
        for cell, (name, *_) in sequence.taps.items():
            tokens = job.prompt if name is None else job.prompt[: job.branches[name].at] + job.branches[name].tokens
            _, cache = self.bridge.run_with_cache(
                torch.tensor([tokens], device=self.device),
                names_filter=[hook_name(layer) for layer in job.layers],
                stop_at_layer=depth if depth < self.layers else None,
            )
            sequence.record(cell, torch.stack([cache[hook_name(layer)][0, -1] for layer in job.layers]).float().cpu())
        sequence.advance(sequence.unread)

    def _decode(self, sequence: Sequence) -> None:
        job, past = sequence.job, self._pasts.get(sequence)
        # A model that returns no keys and values reads everything again, so every steered token is pushed again.
        tokens = job.prompt + sequence.result.reply if past is None else [sequence.newest[0]]
        steered = len(sequence.result.reply) + 1
        seen: dict[int, Tensor] = {}

        def tap(layer: int) -> tuple[str, Any]:
            def push_and_read(activations: Tensor, hook: Any) -> Tensor:
                if layer in job.steering:
                    activations[0, -steered:] += job.steering[layer].to(activations)
                seen[layer] = activations[0, -1].to("cpu", torch.float32, copy=True)
                return activations

            return hook_name(layer), push_and_read

        with self.bridge.hooks(fwd_hooks=[tap(layer) for layer in {*job.steering, *job.layers}]):
            logits, self._pasts[sequence] = self.bridge(
                torch.tensor([tokens], device=self.device), return_type="logits_and_cache", past_key_values=past
            )
        if sequence.averaging:
            sequence.record(None, torch.stack([seen[layer] for layer in job.layers]))
        self._extend(sequence, *self._pick([sequence], logits[:, -1]))

    def _enqueue(self, sequence: Sequence) -> None:
        self._queue.append(sequence)

    def _release(self, sequence: Sequence) -> None:
        self._queue.remove(sequence)
        self._pasts.pop(sequence, None)
