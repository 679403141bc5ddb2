"""A model that writes for the build: a local one, or any service with OpenAI's chat completions interface."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cached_property
from typing import Protocol

lazy import openai

from modelserver.building.cache import Cache
from modelserver.contracts import Message
from modelserver.engine.jobs import Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import PackError
from modelserver.pack import open_model
lazy from modelserver.loading import LoadedModel

DEFAULT_WRITER = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
KEY_VARIABLE = "PACK_SERVICE_KEY"
SYSTEM = "You follow instructions exactly, and answer with what was asked for and nothing else."
REQUESTS_AT_ONCE, RETRIES = 8, 6


class Writer(Protocol):
    name: str

    def write(self, requests: Sequence[str], sampling: Sampling, label: str) -> list[str]:
        """Answer each request; a refusal may be empty. Repeats of a request get seeds of their own."""


def open_writer(name: str, url: str | None, cache: Cache) -> Writer:
    return ServiceWriter(name, url, cache) if url else LocalWriter(name, cache)


def _seeded(requests: Sequence[str], sampling: Sampling) -> list[tuple[str, int]]:
    seen: dict[str, int] = {}
    for_each = []
    for request in requests:
        seen[request] = seen.get(request, -1) + 1
        for_each.append((request, sampling.seed + seen[request]))
    return for_each


class LocalWriter:
    def __init__(self, name: str, cache: Cache) -> None:
        self.name, self.cache = name, cache

    @cached_property
    def model(self) -> LoadedModel:
        return open_model(self.name)

    def write(self, requests: Sequence[str], sampling: Sampling, label: str) -> list[str]:
        chat, system = self.model.chat, Message(role="system", content=SYSTEM)
        jobs = [
            Job(
                chat.encode([system, Message(role="user", content=text)], True),
                sampling.model_copy(update={"seed": seed}),
            )
            for text, seed in _seeded(requests, sampling)
        ]
        return [chat.decode(result.reply).strip() for result in self.cache.run(self.model, jobs, label)]


class ServiceWriter:
    def __init__(self, name: str, url: str, cache: Cache) -> None:
        self.name, self.url, self.cache = name, url, cache
        # A variable of our own, so that a key meant for one provider is never sent to another unasked.
        key = os.environ.get(KEY_VARIABLE) or "none"
        self._client = openai.OpenAI(base_url=url, api_key=key, max_retries=RETRIES, timeout=120)

    def write(self, requests: Sequence[str], sampling: Sampling, label: str) -> list[str]:
        def compute(missing: list[tuple[str, int]]) -> Iterator[tuple[int, str]]:
            pool = ThreadPoolExecutor(REQUESTS_AT_ONCE)
            try:
                pending = {pool.submit(self._ask, *item, sampling): index for index, item in enumerate(missing)}
                yield from ((pending[future], future.result()) for future in as_completed(pending))
            finally:
                pool.shutdown(cancel_futures=True)

        maker = [self.url, self.name, sampling.model_dump()]
        return self.cache.remember(maker, _seeded(requests, sampling), compute, label)

    def _ask(self, request: str, seed: int, sampling: Sampling) -> str:
        try:
            answer = self._client.chat.completions.create(
                model=self.name,
                messages=[{"role": "system", "content": SYSTEM}, {"role": "user", "content": request}],
                max_tokens=sampling.max_new_tokens,
                temperature=sampling.temperature,
                top_p=sampling.top_p,
                seed=seed,
            )
        except openai.OpenAIError as error:
            if getattr(error, "code", None) == "content_filter":
                return ""
            raise PackError(
                f"{self.name} at {self.url} failed: {error} Check the address, the model's name and {KEY_VARIABLE}, "
                "then run the same command to resume."
            ) from error
        if not getattr(answer, "choices", None):
            raise PackError(f"{self.url} did not answer with a chat completion. Its address usually ends in /v1.")
        return (answer.choices[0].message.content or "").strip()
