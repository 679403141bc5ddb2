"""Hold an engine to the model's own forward pass, on the hardware and library versions that it will serve with."""

from typing import Any

import torch
from torch import Tensor

from modelserver.engine.base import Engine
from modelserver.engine.jobs import Branch, Job
from modelserver.engine.sampling_settings import Sampling


class SelfCheckError(RuntimeError):
    """The fast path does not compute what the model does."""


class SelfCheck:
    @torch.inference_mode()
    def __init__(self, model: Any, prompt: list[int]) -> None:
        """Take the plain passes now, before an engine takes the model over."""
        layer = (model.config.num_hidden_layers - 1) // 2
        branch = Branch(len(prompt) // 2, prompt[-3:])
        self.tolerance = 1e-3 if model.dtype == torch.float32 else 0.1
        last, _ = _plain_pass(model, prompt, layer, 0)
        branched, _ = _plain_pass(model, prompt[: branch.at] + branch.tokens, layer, 0)
        push = (branched - last) / 2
        _, logits = _plain_pass(model, prompt, layer, push.to(model.device, model.dtype))
        self.expected = {"the prompt's reading": last, "a branch's reading": branched, "the steered output": logits}
        self.job = Job(
            prompt,
            Sampling(temperature=0, max_new_tokens=1),
            layers=(layer,),
            branches={"branch": branch},
            steering={layer: push},
            candidates=tuple(range(len(logits))),
        )

    def verify(self, engine: Engine) -> None:
        neighbour = Job(self.job.prompt[::-1], self.job.sampling)
        result = dict(engine.run([neighbour, self.job]))[1]
        found = [result.last, result.branches["branch"], result.logprobs]
        for (what, expected), actual in zip(self.expected.items(), found, strict=True):
            # The spread of the difference ignores the constant between logits and log-probabilities.
            error = float((actual - expected).std() / expected.std()) if actual is not None else torch.inf
            if not error <= self.tolerance:
                raise SelfCheckError(
                    f"The engine's self-check failed: {what} is {error:.1%} away from a plain forward pass. "
                    "Install the versions of torch and transformers that this release pins."
                )


def _plain_pass(model: Any, tokens: list[int], layer: int, push: Tensor | int) -> tuple[Tensor, Tensor]:
    seen = []

    def tap(module: Any, inputs: Any, output: Tensor) -> None:
        output[0, -1] += push
        seen.append(output[0, -1].float().cpu())

    with model.model.layers[layer].register_forward_hook(tap):
        logits = model(torch.tensor([tokens], device=model.device), use_cache=False, logits_to_keep=1).logits
    return seen[0], logits[0, -1].float().cpu()
