"""What a rehearsal found: completions, balance, waits and capacity."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from statistics import median
from typing import Any, get_args

from analysis.rehearsal.audit import discrepancies
from analysis.rehearsal.ledger import Ledger, Span, Wait
from participants.models import Version

SECONDS_BETWEEN_MOVES = 30
"""How often a real person is assumed to send a message or turn a page."""
MISHAPS = ("reloads", "double_submits", "retried_requests", "broken_streams", "failed_turns", "short_chats")
WAIT_NAMES: dict[Wait, str] = {
    "waiting_room": "Waiting room",
    "page": "Page turn",
    "score": "Persona check",
    "first_token": "First token",
    "reply": "Whole reply",
}


def summarise(version: Version, batch: str, ledgers: Sequence[Ledger]) -> dict[str, Any]:
    """Completions and cells are counted in the database; waits are those that the clients saw."""
    people = version.participants.filter(batch=batch)
    stuck = {ledger.uid for ledger in ledgers if ledger.outcome == "failed"}
    exits = Counter(people.exclude(ended_at=None).exclude(uid__in=stuck).values_list("status", flat=True))
    places = list(people.filter(status="completed").values_list("assignment__cell", "assignment__orders"))
    cells = Counter(cell for cell, _ in places)
    outcomes = Counter(ledger.outcome for ledger in ledgers)
    problems = Counter(ledger.problem for ledger in ledgers if ledger.problem)
    if exits["technical"]:
        problems["The model kept failing, so they left with the technical code."] = exits["technical"]
    waits: dict[Wait, list[Span]] = defaultdict(list)
    for kind, span in (wait for ledger in ledgers for wait in ledger.waits):
        waits[kind].append(span)
    return {
        "study": version.study.name,
        "version": version.number,
        "batch": batch,
        "participants": len(ledgers),
        "completed": exits["completed"],
        "failed": outcomes["failed"] + exits["technical"],
        "dropped_out": outcomes["dropped_out"],
        "exits": dict(exits),
        "cells": {name: cells[name] for name in version.protocol.design.cells},
        "orders": {
            factor: dict(sorted(Counter(" > ".join(orders[factor]) for _, orders in places).items()))
            for factor in version.protocol.design.within
        },
        "problems": dict(problems),
        "discrepancies": [one for ledger in ledgers for one in discrepancies(ledger)],
        "mishaps": {name: sum(ledger.mishaps[name] for ledger in ledgers) for name in MISHAPS},
        "latency": {kind: _latency(waits[kind]) for kind in get_args(Wait) if waits[kind]},
        "capacity": capacity(waits, [ledger.present for ledger in ledgers if ledger.present]),
    }


def capacity(waits: dict[Wait, list[Span]], stays: list[Span]) -> dict[str, Any]:
    """The people whom the slower of the model and the pages could serve at the rate that it kept up while busy."""
    work = {"model": (waits["reply"] or waits["score"], waits["reply"] + waits["score"])}
    work["pages"] = (waits["page"], waits["page"])
    rates = {name: len(done) / _busy_seconds(busy) for name, (done, busy) in work.items() if done}
    slowest = min(rates, key=rates.__getitem__, default=None)
    return {
        "people_at_once": math.floor(rates[slowest] * SECONDS_BETWEEN_MOVES) if slowest else None,
        "limited_by": slowest,
        "per_second": {name: round(rate, 3) for name, rate in rates.items()},
        "seconds_between_moves": SECONDS_BETWEEN_MOVES,
        "most_present": max(accumulate(change for _, change in _edges(stays)), default=0),
    }


def _edges(spans: list[Span]) -> list[tuple[float, int]]:
    return sorted(edge for span in spans for edge in ((span.start, 1), (span.end, -1)))


def _busy_seconds(spans: list[Span]) -> float:
    total, until = 0.0, -math.inf
    for span in sorted(spans):
        total += max(0, span.end - max(span.start, until))
        until = max(until, span.end)
    return total


def _latency(spans: list[Span]) -> dict[str, float]:
    seconds = sorted(span.seconds for span in spans)
    figures = {"median": median(seconds), "p95": seconds[math.ceil(0.95 * len(seconds)) - 1], "max": seconds[-1]}
    return {"count": len(seconds)} | {name: round(value, 3) for name, value in figures.items()}


def in_words(found: dict[str, Any]) -> Iterator[str]:
    def counts(of: dict[str, int]) -> str:
        return ", ".join(f"{name.replace('_', ' ')} {count}" for name, count in of.items() if count) or "none"

    yield (
        f"{found['study']}, version {found['version']}: {found['completed']} of {found['participants']} completed, "
        f"{found['dropped_out']} dropped out, {found['failed']} failed, in {found['seconds']:.0f} s."
    )
    yield from (f"  {count} failed: {problem}" for problem, count in found["problems"].items())
    yield f"Exits: {counts(found['exits'])}"
    yield "Completed by cell: " + ", ".join(f"{cell} {count}" for cell, count in found["cells"].items())
    for factor, orders in found["orders"].items():
        yield f"Orders of {factor}: " + ", ".join(f"{order} {count}" for order, count in orders.items())
    yield f"Mishaps: {counts(found['mishaps'])}"
    if found["mishaps"]["short_chats"]:
        yield "  A short chat ran out of time before its minimum of turns. Raise --clock-scale to give it longer."
    yield f"Acknowledged but lost, changed or doubled: {len(found['discrepancies']) or 'nothing'}"
    yield from (f"  {one}" for one in found["discrepancies"])
    yield f"\n{'Seconds':<14}{'count':>7}{'median':>9}{'p95':>9}{'max':>9}"
    for kind, wait in found["latency"].items():
        yield f"{WAIT_NAMES[kind]:<14}{wait['count']:>7}{wait['median']:>9.2f}{wait['p95']:>9.2f}{wait['max']:>9.2f}"
    held = found["capacity"]
    if slowest := held["limited_by"]:
        yield (
            f"\nPeople whom this set-up can hold at once: about {held['people_at_once']}, if each makes a move every "
            f"{SECONDS_BETWEEN_MOVES} s.\nThe {slowest} set the limit, at {held['per_second'][slowest]:.2f} a second "
            f"with up to {held['most_present']} present. A fuller rehearsal may show more."
        )
