"""Times one trait's contrastive replies and their mean activations: python -m benchmarks.building

The baseline works as the first paper's code does: one reply at a time, no key-value cache, and always to the token
limit. It shares our model and dtype. Neither side's judge is timed.
"""

import argparse
import json
import time
from collections.abc import Callable, Sequence
from typing import Any

import torch
from transformers import AutoModelForCausalLM

from modelserver.engine.jobs import Job
from modelserver.engine.products import fastest_dtype
from modelserver.engine.sampling_settings import Sampling
from modelserver.loading import LoadedModel, load_model
from modelserver.persona.material import read_traits
from modelserver.persona.replies import Ask

Clock = Callable[[], float]


@torch.inference_mode()
def uncached_reply_mean(model: Any, prompt: list[int], length: int) -> torch.Tensor:
    tokens, activations = torch.tensor([prompt], device=model.device), []
    for _ in range(length):
        output = model(tokens, use_cache=False, output_hidden_states=True, logits_to_keep=1)
        activations.append(torch.stack([layer[0, -1] for layer in output.hidden_states[1:]]))
        tokens = torch.cat([tokens, torch.multinomial((output.logits[:, -1].float() / 0.7).softmax(-1), 1)], dim=1)
    return torch.stack(activations).mean(dim=0).cpu()


def time_ours(model: LoadedModel, prompts: Sequence[list[int]], length: int, clock: Clock) -> dict[str, float]:
    layers = tuple(range(model.layers))
    jobs = [
        Job(prompt, Sampling(max_new_tokens=length, seed=seed), layers, reply_mean=True)
        for seed, prompt in enumerate(prompts)
    ]
    started = clock()
    tokens = sum(len(result.reply) for _, result in model.engine.run(jobs))
    return {"replies": len(jobs), "tokens": tokens, "seconds": clock() - started}


def time_baseline(name: str, prompts: Sequence[list[int]], length: int, clock: Clock) -> dict[str, float]:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = AutoModelForCausalLM.from_pretrained(name, dtype=fastest_dtype(device)).to(device)
    uncached_reply_mean(model, prompts[0], 1)
    started = clock()
    for prompt in prompts:
        uncached_reply_mean(model, prompt, length)
    return {"replies": len(prompts), "tokens": len(prompts) * length, "seconds": clock() - started}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--reply-tokens", type=int, default=150, help="The limit. The paper's code uses 150.")
    parser.add_argument("--questions", type=int, default=8, help="For each of the ten prompts.")
    parser.add_argument("--baseline-replies", type=int, default=2)
    parser.add_argument("--cpu-time", action="store_true", help="For a busy machine, with OMP_NUM_THREADS=1.")
    options = parser.parse_args()
    clock = time.process_time if options.cpu_time else time.perf_counter
    torch.manual_seed(0)
    model, (trait,) = load_model(options.model), read_traits(["empathy"])
    prompts = [
        model.chat.encode(Ask(trait, prompt, question).messages, True)
        for pair in trait.pairs
        for prompt in (pair.high, pair.low)
        for question in trait.questions[: options.questions]
    ]
    sample = prompts[:: max(1, len(prompts) // options.baseline_replies)][: options.baseline_replies]
    ours = time_ours(model, prompts, options.reply_tokens, clock)
    baseline = time_baseline(options.model, sample, options.reply_tokens, clock)
    ratios = {
        f"{unit}_a_second": round(ours[unit] / ours["seconds"] / (baseline[unit] / baseline["seconds"]), 1)
        for unit in ("replies", "tokens")
    }
    print(json.dumps({"ratios": ratios, "ours": ours, "baseline": baseline, "threads": torch.get_num_threads()}))


if __name__ == "__main__":
    main()
