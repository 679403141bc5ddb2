"""What the engine is asked to do, in tokens and tensors, and what it returns.

Layer i is block i's output: TransformerLens's `blocks.{i}.hook_resid_post`.
"""

from dataclasses import dataclass, field

from torch import Tensor

from modelserver.engine.sampling_settings import Sampling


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
    """Keep the clean history cached under this name."""


@dataclass
class Result:
    """Activations are float32, on the CPU, and shaped [len(job.layers), hidden]."""

    last: Tensor | None = None
    branches: dict[str, Tensor] = field(default_factory=dict)
    reply: list[int] = field(default_factory=list)
    reply_mean: Tensor | None = None
