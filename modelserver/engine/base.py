"""What every engine offers: submit, step and cancel for a server, and `run` for a list of jobs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import torch
from torch import Tensor

from modelserver.engine.jobs import Job, JobError, Result
from modelserver.engine.sampling import sample
from modelserver.engine.sequence import Sequence


class Engine(ABC):
    """Not thread-safe: one thread owns an engine."""

    def __init__(self, model: Any, stop_tokens: Iterable[int], capacity: int, context: int) -> None:
        config = model.config.get_text_config()
        self.layers: int = config.num_hidden_layers
        self.hidden: int = config.hidden_size
        self.vocabulary: int = config.vocab_size
        self.device: torch.device = model.device
        self.stop_tokens = frozenset(stop_tokens)
        self.capacity, self.context = capacity, context

    @abstractmethod
    def step(self) -> None:
        """Advance the submitted sequences a little. A failure ends up in a sequence's `error`, and is not raised."""

    @abstractmethod
    def _enqueue(self, sequence: Sequence) -> None: ...

    @abstractmethod
    def _release(self, sequence: Sequence) -> None: ...

    def submit(self, job: Job, urgent: bool = False) -> Sequence:
        self._check(job)
        sequence = Sequence(job, self.layers, urgent)
        self._enqueue(sequence)
        return sequence

    def cancel(self, sequence: Sequence) -> None:
        if not sequence.done:
            sequence.error = JobError("cancelled", "The request was cancelled.")
            self._release(sequence)

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[int, Result]]:
        """Yield each job's index and result as it ends, taking jobs only as room appears. Raises JobError."""
        numbered = enumerate(jobs)
        active: dict[int, Sequence] = {}
        try:
            while True:
                for index, job in islice(numbered, 2 * self.capacity - len(active)):
                    active[index] = self.submit(job)
                if not active:
                    return
                self.step()
                for index in [index for index, sequence in active.items() if sequence.done]:
                    sequence = active.pop(index)
                    if sequence.error:
                        raise sequence.error
                    yield index, sequence.result
        finally:
            for sequence in active.values():
                self.cancel(sequence)

    def _check(self, job: Job) -> None:
        branches = job.branches.values()
        tokens = [*job.prompt, *job.candidates, *(token for branch in branches for token in branch.tokens)]
        faults = {
            "has no prompt": not job.prompt,
            "has a token that the model lacks": not all(0 <= token < self.vocabulary for token in tokens),
            "names a layer that the model lacks": not all(0 <= at < self.layers for at in (*job.layers, *job.steering)),
            "names no layers to read": not job.layers and (not job.sampling or job.branches or job.reply_mean),
            "needs sampling settings": not job.sampling and (job.candidates or job.reply_mean),
            "has a branch that is empty or starts outside the prompt": not all(
                branch.tokens and 0 <= branch.at <= len(job.prompt) for branch in branches
            ),
            "has a steering vector of the wrong size": any(
                vector.shape != (self.hidden,) for vector in job.steering.values()
            ),
        }
        for fault, found in faults.items():
            if found:
                raise JobError("error", f"The job {fault}.")
        if job.size > self.context:
            raise JobError("too_long", f"The job needs {job.size} tokens, and the context holds {self.context}.")

    def _pick(self, sequences: list[Sequence], logits: Tensor) -> list[int | None]:
        for row, sequence in enumerate(sequences):
            if sequence.job.candidates and not sequence.result.reply:
                sequence.result.logprobs = logits[row].float().log_softmax(dim=0)[list(sequence.job.candidates)].cpu()
        return sample(logits, sequences) if sequences else []

    def _extend(self, sequence: Sequence, token: int | None) -> None:
        if token is None:
            sequence.error = JobError("error", "The model's output is not finite. Is the steering too strong?")
        else:
            sequence.extend(None if token in self.stop_tokens else token)


def failure(error: Exception) -> JobError:
    """torch's CPU allocator raises a plain RuntimeError when memory runs out."""
    if isinstance(error, MemoryError | torch.OutOfMemoryError) or "can't allocate memory" in str(error):
        return JobError("out_of_memory", "The model worker ran out of memory.")
    return JobError("error", f"The model raised {type(error).__name__}; the worker's log has the details.")
