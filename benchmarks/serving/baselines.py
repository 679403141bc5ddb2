"""The usual ways to do the same work, with transformers alone."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from transformers import ContinuousBatchingConfig, GenerationConfig

from benchmarks.serving.workload import TOKENS_IN, TOKENS_OUT
from modelserver.engine.jobs import Job


@torch.inference_mode()
def generate(model: Any, job: Job) -> list[int]:
    """Stock `generate`, steered by hooks."""

    def push(vector: torch.Tensor) -> Callable[..., None]:
        def hook(module: Any, inputs: Any, output: torch.Tensor) -> None:
            output[:, -1] += vector

        return hook

    with ExitStack() as hooks:
        for layer, vector in job.steering.items():
            hooks.enter_context(model.model.layers[layer].register_forward_hook(push(vector.to(model.device))))
        prompt = torch.tensor([job.prompt], device=model.device)
        most = job.sampling.max_new_tokens if job.sampling else 0
        output = model.generate(prompt, attention_mask=torch.ones_like(prompt), max_new_tokens=most)
    return output[0, len(job.prompt) :].tolist()


@torch.inference_mode()
def full_passes(model: Any, job: Job) -> list[torch.Tensor]:
    """One pass for each branch, through every layer but without the output head."""
    readings = []
    for branch in job.branches.values():
        tokens = torch.tensor([job.prompt[: branch.at] + branch.tokens], device=model.device)
        states = model.model(tokens, output_hidden_states=True, use_cache=False).hidden_states
        readings.append(states[job.layers[0] + 1][0, -1].float().cpu())
    return readings


@contextmanager
def continuous_batching(model: Any, streams: int, turns: int) -> Iterator[Callable[[list[list[int]]], list[list[int]]]]:
    """transformers' own, with prefix sharing on and room for every chat. It reads and steers nothing."""
    page = 32 if model.device.type == "cpu" else 256  # small pages reuse more; flash attention needs large ones
    pages = 2 * streams * (turns * (TOKENS_IN + TOKENS_OUT) // page + 2)
    manager = model.init_continuous_batching(
        GenerationConfig(do_sample=False, max_new_tokens=TOKENS_OUT, eos_token_id=-1, pad_token_id=0),
        ContinuousBatchingConfig(page_size=page, num_blocks=pages, max_batch_tokens=16 * streams),
    )

    def answer(histories: list[list[int]]) -> list[list[int]]:
        names = [manager.add_request(history) for history in histories]
        replies = {}
        while len(replies) < len(names):
            output = manager.get_result(timeout=600)
            if output is None or output.error:
                raise RuntimeError(f"transformers' continuous batching failed: {output and output.error}")
            replies[output.request_id] = output.generated_tokens
        return [replies[name] for name in names]

    manager.start()
    try:
        yield answer
    finally:
        manager.stop(block=True)
