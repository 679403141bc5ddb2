"""What the engine is asked to do, in tokens and tensors, and what it returns.

Layer i is block i's output: TransformerLens's `blocks.{i}.hook_resid_post`.
"""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from operator import eq
from typing import Literal

from torch import Tensor

from modelserver.engine.sampling_settings import Sampling


class JobError(Exception):
    """A job was refused or failed. The message never holds a participant's text."""

    def __init__(self, reason: Literal["too_long", "out_of_memory", "cancelled", "error"], detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


@dataclass
class Branch:
    """Tokens read after the prompt's first `at` tokens, and then forgotten."""

    at: int
    tokens: list[int]


@dataclass
class Job:
    prompt: list[int]
    sampling: Sampling | None = None
    """None only reads, and stops at the last layer that it needs."""
    layers: tuple[int, ...] = ()
    """Layers to capture, unsteered, at the last token of the prompt and of each branch."""
    branches: dict[str, Branch] = field(default_factory=dict)
    reply_mean: bool = False
    """Also capture the mean over the reply's own tokens."""
    steering: dict[int, Tensor] = field(default_factory=dict)
    """Layer to a [hidden] vector, added at the last prompt token and at every generated one."""
    conversation: str | None = None
    """Marks a turn of a chat that will go on: an unsteered reply stays cached too, as every prompt does."""
    candidates: tuple[int, ...] = ()
    """Tokens whose log-probabilities, as the reply's first token, are wanted. Needs `sampling`."""

    @property
    def size(self) -> int:
        """How much of the context it takes. Branches share what they begin with, and the reply overwrites them."""
        paths = sorted([branch.at, *branch.tokens] for branch in self.branches.values())
        shared = (sum(takewhile(bool, map(eq, last, path, strict=False))) for last, path in pairwise([[], *paths]))
        branches = sum(len(path) - max(1, count) for path, count in zip(paths, shared, strict=True))
        return len(self.prompt) + max(branches, self.sampling.max_new_tokens if self.sampling else 0)


@dataclass
class Result:
    """Activations are float32, on the CPU, and shaped [len(job.layers), hidden]."""

    last: Tensor | None = None
    branches: dict[str, Tensor] = field(default_factory=dict)
    reply: list[int] = field(default_factory=list)
    """Without the token that ended it."""
    reply_mean: Tensor | None = None
    """None if the reply is empty."""
    logprobs: Tensor | None = None
    """[len(job.candidates)]"""
