"""Page turns a second: people who answer five ratings and a comment, and submit each page as soon as it comes."""

import asyncio
import json
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import Any

import psycopg

from benchmarks.web import otree
from benchmarks.web.measures import cpu_seconds, milliseconds
from tests.deployed.guest import Guest
from tests.deployed.stack import Stack

PAGES = 10
RATINGS = {f"rating{number}": f"I agree with statement {number} about this chatbot." for number in range(1, 6)}
COMMENT = "Is there anything else that you want to tell us?"
ANSWERS = dict.fromkeys(RATINGS, "4") | {"comment": "It was quick, and I liked the way that it explained things."}


def study() -> str:
    def page(number: int) -> dict[str, Any]:
        items = [{"name": f"{name}_{number}", "type": "likert", "text": text} for name, text in RATINGS.items()]
        items.append({"name": f"comment_{number}", "type": "text", "text": COMMENT})
        return {"type": "survey", "title": "Questions", "items": items}

    # One page more than is submitted, so that every turn ends on a survey page.
    steps = [{"type": "consent", "text": "Do you agree?"}, *map(page, range(PAGES + 1))]
    return json.dumps({"name": "pages", "title": "Pages", "between": {"arm": ["a", "b"]}, "steps": steps})


def form(page: int) -> dict[str, str]:
    return {f"q_{name}_{page}": value for name, value in ANSWERS.items()}


def compare(stack: Stack, people: int, rounds: int) -> dict[str, Any]:
    """The sides take turns, after a round to warm up. Each figure is its side's median round."""

    def ours(count: int) -> dict[str, float]:
        arrivals = [lambda guest: guest.arrive("pages")] * count
        return asyncio.run(_round(stack.url, arrivals, form, [stack.parts["web"], stack.parts["postgres"]]))

    def theirs(count: int) -> dict[str, float]:
        arrivals = [lambda guest, path=path: guest.open(path) for path in rival.start_paths(count)]
        return asyncio.run(_round(rival.url, arrivals, lambda page: ANSWERS, [rival.server, stack.parts["postgres"]]))

    with otree.running(stack, PAGES + 1, RATINGS, COMMENT) as rival:
        sides = {"studyplatform": ours, "otree": theirs}
        for side in sides.values():
            side(10)
        results = [{name: side(people) for name, side in sides.items()} for _ in range(rounds)]
        with psycopg.connect(rival.database) as connection:
            stored = {"otree": connection.execute("SELECT count(comment) FROM survey_player").fetchall()[0][0]}
    stored["studyplatform"] = stack.rows("SELECT count(*) FROM participants_answer WHERE item ~ '^comment_'")[0][0]

    report: dict[str, Any] = {}
    for name in sides:
        measured = [result[name] for result in results]
        report[name] = {key: statistics.median(one[key] for one in measured) for key in measured[0]}
        report[name]["errors"] = sum(one["errors"] for one in measured)
        report[name]["pages_not_stored"] = (10 + rounds * people) * PAGES - stored[name]
        report[name]["rounds"] = [round(one["turns_per_second"], 1) for one in measured]
    return report


async def _round(
    site: str, arrivals: list[Callable[[Guest], Awaitable[None]]], fields: Callable[[int], dict], servers: list
) -> dict[str, float]:
    seconds: list[float] = []

    async def turn_pages(guest: Guest) -> None:
        for page in range(PAGES):
            start = time.perf_counter()
            await guest.submit(**fields(page))
            seconds.append(time.perf_counter() - start)
            if not all(f'name="{name}"' in guest.page for name in fields(page + 1)):
                raise RuntimeError("The next page did not come.")

    async with AsyncExitStack() as stack:
        guests = [await stack.enter_async_context(Guest(site)) for _ in arrivals]
        await asyncio.gather(*(arrive(guest) for arrive, guest in zip(arrivals, guests, strict=True)))
        cpu, start = cpu_seconds(servers), time.perf_counter()
        failures = await asyncio.gather(*map(turn_pages, guests), return_exceptions=True)
        elapsed, cpu = time.perf_counter() - start, cpu_seconds(servers) - cpu
    return {
        "turns_per_second": len(seconds) / elapsed,
        "server_cpu_ms_per_turn": 1000 * cpu / len(seconds),
        **milliseconds(seconds),
        "errors": sum(failure is not None for failure in failures),
    }
