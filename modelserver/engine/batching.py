"""The batching engine. One step is: schedule, run, finish."""

import logging
from collections.abc import Iterable
from typing import Any

import torch

from modelserver.engine.base import Engine, failure
from modelserver.engine.batch import Batch
from modelserver.engine.cache import Limits, plan_limits
from modelserver.engine.eager import EagerRunner
from modelserver.engine.kernels import keep_freed_memory
from modelserver.engine.scheduler import PrefixIndex, Scheduler
from modelserver.engine.sequence import Sequence
lazy from modelserver.engine.graphs import GraphRunner  # needs Triton, which only torch's CUDA builds bring

logger = logging.getLogger(__name__)

FAMILIES = {"llama", "mistral", "qwen2", "qwen3"}


def can_batch(config: Any) -> bool:
    """Rotary embeddings that change with a sequence's length would make cached keys stale."""
    return config.model_type in FAMILIES and config.rope_parameters.get("rope_type") not in {"dynamic", "longrope"}


class BatchingEngine(Engine):
    @torch.inference_mode()
    def __init__(
        self, model: Any, stop_tokens: Iterable[int], limits: Limits | None = None, graphs: bool = False
    ) -> None:
        """Takes the model over: its own `forward` no longer works."""
        limits = limits or plan_limits(model)
        super().__init__(model, stop_tokens, limits.capacity, limits.context)
        self.runner = GraphRunner(model, limits) if graphs else EagerRunner(model, limits)
        self.prefixes = PrefixIndex(limits.stored_tokens)
        self.scheduler = Scheduler(limits.capacity, limits.rows, limits.chunk, self.prefixes)
        keep_freed_memory()

    @torch.inference_mode()
    def step(self) -> None:
        decoding, prefilling = self.scheduler.schedule()
        for sequence in self.scheduler.running:
            if sequence.restore is not None:
                self.runner.load(sequence)
                sequence.restore = None
        if decoding or prefilling:
            self._advance(decoding, prefilling)
        for sequence in [each for each in self.scheduler.running if each.done]:
            self._release(sequence)

    def _advance(self, decoding: list[Sequence], prefilling: list[tuple[Sequence, int]]) -> None:
        if not self._attempt(decoding, prefilling) and len(decoding) + len(prefilling) > 1:
            # A pass only overwrites its own cells, so each sequence can try again alone, and only a culprit fails.
            for sequence in decoding:
                self._attempt([sequence], [])
            for each in prefilling:
                self._attempt([], [each])

    def _attempt(self, decoding: list[Sequence], prefilling: list[tuple[Sequence, int]]) -> bool:
        batch = Batch(decoding, prefilling, self.layers)
        try:
            logits, captured = self.runner.run(batch)
            tokens = self._pick(decoding, logits)
        except Exception as error:
            logger.exception("A step failed.")
            if len(sequences := decoding + [sequence for sequence, _ in prefilling]) == 1:
                sequences[0].error = failure(error)
            return False
        for tap, activations in zip(batch.taps, captured, strict=True):
            tap.sequence.record(tap.cell, activations)
        for sequence, token in zip(decoding, tokens, strict=True):
            self._extend(sequence, token)
        for sequence, count in prefilling:
            sequence.advance(count)
            if not sequence.unread and not sequence.error:
                self._keep(sequence, sequence.tokens[: len(sequence.job.prompt)])
        return True

    def _keep(self, sequence: Sequence, tokens: list[int]) -> None:
        cells = self.prefixes.add(tokens, sequence.depth)
        start = min(len(tokens), self.prefixes.size) - len(cells)
        self.runner.cache.keep(sequence.row, start, cells, sequence.depth)

    def _enqueue(self, sequence: Sequence) -> None:
        self.scheduler.waiting.append(sequence)

    @torch.inference_mode()
    def _release(self, sequence: Sequence) -> None:
        job = sequence.job
        if sequence.error and sequence.row >= 0:
            self.runner.cache.wipe(sequence.row, max(len(sequence.tokens), sequence.newest[1] + 1))
        elif job.conversation and sequence.result.reply and not job.steering:
            self._keep(sequence, job.prompt + sequence.result.reply[:-1])
        self.scheduler.remove(sequence)
