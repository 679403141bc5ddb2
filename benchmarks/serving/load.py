"""Time to first token and memory, as people arrive and as turns add up."""

import heapq
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from typing import Any

import torch
lazy import psutil

from benchmarks.serving.workload import Setup, Workload
from modelserver.engine.sequence import Sequence

SECONDS_BETWEEN_MESSAGES = 30


def latency(setup: Setup) -> dict[str, Any]:
    """Twenty people and then two hundred on a GPU; three and then thirty on a CPU."""
    people, turns = (20, setup.turns) if setup.device.type == "cuda" else (3, min(2, setup.turns))
    few, many = (_in_fresh_process(_crowd, setup, count, turns) for count in (people, 10 * people))
    return {"few": few, "many": many, "growth": {name: many[name] / few[name] for name in few}}


def endurance(setup: Setup) -> dict[str, float]:
    return _in_fresh_process(_thousand_turns, replace(setup, model="tiny", random_weights=True))


def _crowd(setup: Setup, people: int, turns: int) -> dict[str, float]:
    """Each person writes every 30 s, or as soon as a late reply ends. The clock skips time when the engine is idle."""
    engine = setup.start_engine()
    work = Workload(engine)
    list(engine.run([work.reading(work.tokens())]))
    due = sorted((work.random.uniform(0, SECONDS_BETWEEN_MESSAGES), chat, turns, list[int]()) for chat in range(people))
    active: dict[Sequence, tuple[float, int, int]] = {}
    waits: dict[Sequence, float] = {}
    clock = peak = 0.0
    while due or active:
        clock = clock if active else max(clock, due[0][0])
        while due and due[0][0] <= clock:
            sent, chat, left, history = heapq.heappop(due)
            active[engine.submit(work.turn(chat, history + work.tokens()))] = (sent, chat, left - 1)
        clock += setup.seconds(engine.step)
        peak = max(peak, _megabytes(setup))
        for sequence, (sent, chat, left) in list(active.items()):
            if sequence.error:
                raise sequence.error
            if sequence.result.reply:
                waits.setdefault(sequence, clock - sent)
            if sequence.done:
                del active[sequence]
                if left:
                    history = sequence.job.prompt + sequence.result.reply
                    heapq.heappush(due, (max(clock, sent + SECONDS_BETWEEN_MESSAGES), chat, left, history))
    p50, p95 = (1000 * torch.tensor(list(waits.values())).quantile(torch.tensor([0.5, 0.95]))).tolist()
    return {"people": people, "first_token_p50_ms": p50, "first_token_p95_ms": p95, "peak_memory_mb": peak}


def _thousand_turns(setup: Setup) -> dict[str, float]:
    """Twenty chats at a time, five turns each, on a cache so small that eviction never stops."""
    engine = setup.start_engine(capacity=20, context=1024, stored_tokens=8000, chunk=384)
    work, memory = Workload(engine), {}
    for hundred in range(1, 11):
        histories: list[list[int]] = [[] for _ in range(20)]
        for _ in range(5):
            jobs = [work.turn(chat, history + work.tokens()) for chat, history in enumerate(histories)]
            histories = [jobs[chat].prompt + result.reply for chat, result in engine.run(jobs)]
        memory[f"mb_after_{100 * hundred}_turns"] = _megabytes(setup)
    return memory


def _megabytes(setup: Setup) -> float:
    if setup.device.type == "cuda":
        return torch.cuda.max_memory_allocated() / 2**20
    return psutil.Process().memory_info().rss / 2**20


def _in_fresh_process(measure: Callable[..., dict[str, float]], *arguments: Any) -> dict[str, float]:
    """So that the memory counted is the engine's alone."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()
