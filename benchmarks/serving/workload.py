"""The model and the chats that every side of the benchmark is given."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import torch
from transformers import AutoModelForCausalLM, LlamaConfig

from modelserver.engine.batching import BatchingEngine
from modelserver.engine.cache import plan_limits
from modelserver.engine.jobs import Branch, Job
from modelserver.engine.products import fastest_dtype
from modelserver.engine.sampling_settings import Sampling

TOKENS_IN, TOKENS_OUT = 40, 96
GREEDY = Sampling(temperature=0, max_new_tokens=TOKENS_OUT)
CUES = {name: [11, 12, 13, 20 + index, 14, 15, 16, 17] for index, name in enumerate("abcd")}
"""Shaped like "I think the age of this user is" and its three sisters."""

SHAPE_FIELDS = "vocab_size hidden_size intermediate_size num_hidden_layers num_attention_heads num_key_value_heads"
SHAPES = {
    "tiny": (512, 64, 128, 4, 4, 2),
    "smollm2-360m": (49152, 960, 2560, 32, 15, 5),
    "llama-3.2-3b": (128256, 3072, 8192, 28, 24, 8),
}


@dataclass
class Setup:
    model: str
    random_weights: bool
    device: torch.device
    graphs: bool
    streams: int
    turns: int

    def load(self) -> Any:
        """A fresh copy, since the engine and TransformerLens each take theirs over. No reply ends early."""
        dtype = fastest_dtype(self.device)
        if self.random_weights:
            shape = dict(zip(SHAPE_FIELDS.split(), SHAPES[self.model], strict=True))
            config = LlamaConfig(**shape, max_position_embeddings=4096, tie_word_embeddings=True)
            torch.manual_seed(0)
            with self.device:
                model = AutoModelForCausalLM.from_config(config, dtype=dtype)
        else:
            model = AutoModelForCausalLM.from_pretrained(self.model, dtype=dtype).to(self.device)
        model.generation_config.update(eos_token_id=None, pad_token_id=0, do_sample=False)
        return model.eval().requires_grad_(False)

    def start_engine(self, **limits: int) -> BatchingEngine:
        """With a worker's limits, except for those given."""
        model = self.load()
        return BatchingEngine(model, (), replace(plan_limits(model), **limits), self.graphs)

    def seconds(self, work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        if self.device.type == "cuda":
            torch.cuda.synchronize()
        return time.perf_counter() - start


class Workload:
    """Random tokens, so that no two chats share a cached prefix."""

    def __init__(self, engine: BatchingEngine) -> None:
        self.engine = engine
        self.random = random.Random(0)
        self.read_layer = engine.layers * 3 // 4 - 1

    @cached_property
    def steering(self) -> dict[int, torch.Tensor]:
        """A band of a quarter of the layers, as packs use."""
        generator = torch.Generator().manual_seed(0)
        band = range(self.engine.layers // 2, self.engine.layers * 3 // 4)
        return {layer: torch.randn(self.engine.hidden, generator=generator) for layer in band}

    def tokens(self, count: int = TOKENS_IN) -> list[int]:
        return self.random.choices(range(32, self.engine.vocabulary), k=count)

    def reading(self, history: list[int]) -> Job:
        branches = {name: Branch(len(history), cue) for name, cue in CUES.items()}
        return Job(list(history), layers=(self.read_layer,), branches=branches)

    def turn(self, chat: int, history: list[int], taps: bool = True) -> Job:
        """With taps: four readings, and every other chat is steered."""
        job = self.reading(history) if taps else Job(list(history))
        job.sampling, job.conversation = GREEDY, str(chat)
        job.steering = self.steering if taps and chat % 2 == 0 else {}
        return job
