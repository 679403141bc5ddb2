"""Open streams, and the platform's own delay before a first token, with a model that takes no time over it."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from benchmarks.web.measures import cpu_seconds, milliseconds
from benchmarks.web.pages import PAGES, form
from tests.deployed.guest import Guest
from tests.deployed.stack import Stack

REPLY_TOKENS, TOKEN_SECONDS, PAUSE_SECONDS = 60, 0.05, (5, 15)
SLOW_TOKENS, SLOW_TOKEN_SECONDS = 60, 1


def study() -> str:
    steps = [
        {"type": "consent", "text": "Do you agree?"},
        {"type": "chat", "system_prompt": "You are kind.", "display": "live_sunburst", "max_minutes": 30},
    ]
    return json.dumps({"name": "chat", "title": "Chat", "pack": "fake", "steps": steps})


@asynccontextmanager
async def chatting(stack: Stack, people: int, token_seconds: float) -> AsyncIterator[list[Guest]]:
    stack.restart_model(FAKE_INSTANT_START=1, FAKE_TOKEN_SECONDS=token_seconds, FAKE_CAPACITY=2 * people + 500)
    door = asyncio.Semaphore(10)

    async def arrive(guest: Guest) -> None:
        async with door:
            await guest.arrive("chat")
            await guest.settled()

    async with AsyncExitStack() as open_sessions:
        guests = [await open_sessions.enter_async_context(Guest(stack.url)) for _ in range(people)]
        await asyncio.gather(*map(arrive, guests))
        yield guests


def message(tokens: int) -> str:
    """The fake model answers "You said:" and then repeats each word."""
    return " ".join(["word"] * (tokens - 2))


async def first_tokens(stack: Stack, people: int, turns: int) -> dict[str, float]:
    """From the message's POST to the first token on its stream. People read and type between replies."""
    delays: list[float] = []

    async def chat(guest: Guest, chance: random.Random) -> None:
        await asyncio.sleep(chance.uniform(0, REPLY_TOKENS * TOKEN_SECONDS + sum(PAUSE_SECONDS) / 2))
        for turn in range(turns):
            await asyncio.sleep(chance.uniform(*PAUSE_SECONDS) if turn else 0)
            start = time.perf_counter()
            tokens = await guest.start_reply(message(REPLY_TOKENS))
            delays.append(time.perf_counter() - start)
            async for _ in tokens:
                pass
            if (await guest.settled())["failed"]:
                raise RuntimeError("A reply failed.")

    async with chatting(stack, people, TOKEN_SECONDS) as guests:
        chats = (chat(guest, random.Random(seed)) for seed, guest in enumerate(guests))
        failures = await asyncio.gather(*chats, return_exceptions=True)
    return {"people": people, "turns": len(delays), **milliseconds(delays), "errors": sum(map(bool, failures))}


async def open_streams(stack: Stack, people: int) -> dict[str, float]:
    """Everyone follows a slow reply of their own, while one more person turns survey pages."""
    streaming, most, all_open, pages = set(), 0, asyncio.Event(), []
    report: dict[str, float] = {}

    async def follow(guest: Guest, wait: float) -> None:
        nonlocal most
        await asyncio.sleep(wait)
        tokens = await guest.start_reply(message(SLOW_TOKENS))
        streaming.add(guest)
        if (most := max(most, len(streaming))) == people:
            all_open.set()
        async for _ in tokens:
            pass
        streaming.remove(guest)
        if message(SLOW_TOKENS) not in (await guest.state())["messages"][0]["replies"][0]["html"]:
            raise RuntimeError("A reply was not stored whole.")

    async def answer_surveys() -> None:
        await all_open.wait()
        web = [stack.parts["web"]]
        cpu, began = cpu_seconds(web), time.perf_counter()
        while len(streaming) == people:
            async with Guest(stack.url) as guest:
                await guest.arrive("pages")
                for page in range(PAGES):
                    start = time.perf_counter()
                    await guest.submit(**form(page))
                    pages.append(time.perf_counter() - start)
                    await asyncio.sleep(0.2)
            report["web_cores"] = (cpu_seconds(web) - cpu) / (time.perf_counter() - began)
            report["web_mb"] = sum(process.memory_info().rss for process in web[0].family()) / 2**20
            report["database_connections"] = stack.connections()

    async with chatting(stack, people, SLOW_TOKEN_SECONDS) as guests:
        surveys = asyncio.create_task(answer_surveys())
        follows = (follow(guest, 20 * place / people) for place, guest in enumerate(guests))
        failures = await asyncio.gather(*follows, return_exceptions=True)
        if all_open.is_set():
            await surveys
            report |= {f"page_turn_{name}": value for name, value in milliseconds(pages).items()}
    return {"open_at_once": most, "errors": sum(map(bool, failures)), **report}
