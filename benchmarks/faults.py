"""python -m benchmarks.faults: simulated participants take a study while each part of the deployed stack is killed.

Exits with 1 if anything acknowledged was lost, changed or doubled, or if anyone failed to finish.
"""

import argparse
import asyncio
import json
import os
import random
import shutil
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import django
from django.db import connection

from benchmarks.serving.__main__ import outline, positive
from tests.deployed.stack import Stack
from tests.services import postgres_program
lazy from analysis.rehearsal.answers import AnswerKey
lazy from analysis.rehearsal.audit import discrepancies
lazy from analysis.rehearsal.ledger import Ledger
lazy from analysis.rehearsal.person import Habits, Person, personal_link
lazy from participants.chat.requests import readings_due
lazy from participants.links import entry_path
lazy from participants.models import Assignment, Attempt, Participant, Study, Turn

PARTS = ["web", "model", "general", "redis", "postgres"]
DOWN_SECONDS = [0, 1, 3, 8, 20]
"""Each part is away for each of these in turn. The longest outlasts a turn's lease and the pool's patience."""
UP_SECONDS = 6
STUDY = """
name: faults
title: A study under faults
pack: fake
between: {arm: [plain, shown]}
steps:
  - {type: consent, text: Do you agree?}
  - {type: survey, items: [{name: before, type: likert, text: Before?}, {name: hope, type: text, text: Hope?}]}
  - {type: design, check: true, display: {by: arm, plain: [], shown: sunburst}}
  - type: chat
    display: {by: arm, plain: [], shown: [live_sunburst, sliders]}
    revise: true
    min_turns: 3
    max_minutes: 15
  - {type: survey, items: [{name: after, type: likert, text: After?}, {name: why, type: text, text: Why?}]}
"""


def crowd(stack: Stack, size: int, seed: int) -> list[Person]:
    study = Study.objects.get()
    key, link = AnswerKey(study.latest_version.protocol), stack.url + entry_path(study)
    habits = Habits(reloads=0.1, double_submits=0.1, steering=0.3, think_seconds=1.5, patience=180, retries=5)
    return [Person(personal_link(link), key, habits, f"{seed}/{number}") for number in range(size)]


async def storm(stack: Stack, people: list[Person], kills: int, seed: int) -> list[dict[str, Any]]:
    """A share of the people sets out before each kill, so that every kill meets people at every step."""
    faults = [(part, DOWN_SECONDS[number % len(DOWN_SECONDS)]) for part in PARTS for number in range(kills)]
    chance, under_way, record = random.Random(seed), [], []
    chance.shuffle(faults)

    async def set_out(person: Person, wait: float) -> None:
        await asyncio.sleep(wait)
        await person.take_study()

    for number, (part, down) in enumerate(faults):
        for person in people[number :: len(faults)]:
            under_way.append(asyncio.create_task(set_out(person, chance.uniform(0, UP_SECONDS))))
        await asyncio.sleep(UP_SECONDS)
        pending = stack.rows("SELECT count(*) FROM participants_turn WHERE status = 'pending'")[0].count
        present = sum(not task.done() for task in under_way)
        print(f"Killing {part} for {down} s, with {present} people and {pending} turns under way.", file=sys.stderr)
        await asyncio.to_thread(stack.parts[part].kill)
        await asyncio.sleep(down)
        await asyncio.to_thread(stack.parts[part].start)
        await asyncio.to_thread(stack.wait_for, "web")
        record.append({"part": part, "people": present, "turns": pending})
    await asyncio.gather(*under_way)
    return record


def audit(ledgers: list[Ledger]) -> tuple[dict[str, Any], list[str]]:
    problems = [problem for ledger in ledgers for problem in discrepancies(ledger)]
    problems += [f"{one.uid}: {one.outcome} {one.problem}" for one in ledgers if one.outcome != "completed"]
    if (stored := Participant.objects.count()) != len(ledgers):
        problems.append(f"{stored} participants are stored for {len(ledgers)} people")
    for turn in Turn.objects.prefetch_related("readings", "participant__version"):
        if turn.status == Turn.PENDING:
            problems.append(f"{turn} never ended")
        elif turn.status == Turn.DONE and {reading.kind for reading in turn.readings.all()} != readings_due(turn):
            problems.append(f"{turn} lacks a reading")
        elif turn.status == Turn.DONE and turn.kind == Turn.REPLY and not _is_the_fake_reply(turn):
            problems.append(f"{turn} is not what the model wrote")
    counts = {
        "completed": sum(ledger.outcome == "completed" for ledger in ledgers),
        "cells": dict(Counter(Assignment.objects.values_list("cell", flat=True))),
        "acknowledged": {
            kind: sum(len(getattr(ledger, kind)) for ledger in ledgers) for kind in ("answers", "messages", "replies")
        },
        "attempts": dict(Counter(Attempt.objects.values_list("outcome", flat=True))),
        "mishaps": dict(sum((ledger.mishaps for ledger in ledgers), Counter[str]())),
        "longest_wait_seconds": max((span.seconds for ledger in ledgers for _, span in ledger.waits), default=0),
    }
    return counts, problems


def _is_the_fake_reply(turn: Any) -> bool:
    pushes = [f"({trait} {value})" for trait, value in turn.steering["traits"].items()]
    return turn.reply == " ".join([f"You said: {turn.message}", *pushes])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--people", type=positive, default=200)
    parser.add_argument("--kills", type=positive, default=5, help="of each part")
    parser.add_argument("--seed", type=int, default=0, help="sets the order of the kills and what people do")
    parser.add_argument("--logs", type=Path, help="a folder for each part's log")
    options = parser.parse_args()
    if not (postgres_program("postgres") and shutil.which("redis-server")):
        sys.exit("Install Postgres and Redis: this run starts servers of its own.")
    if options.logs:
        options.logs.mkdir(parents=True, exist_ok=True)

    with Stack(durable=True, FAKE_TOKEN_SECONDS=0.15) as stack:
        stack.launch(STUDY)
        os.environ.update(stack.environment("web"), DJANGO_SETTINGS_MODULE="studyplatform.settings")
        django.setup()
        people = crowd(stack, options.people, options.seed)
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
        kills = asyncio.run(storm(stack, people, options.kills, options.seed))
        counts, problems = audit([person.ledger for person in people])
        problems += [f"{name} stopped by itself" for name, part in stack.parts.items() if part.process.poll()]
        for name, log in stack.logs().items() if options.logs else ():
            (options.logs / f"{name}.log").write_text(log)

    report = {
        "people": options.people,
        "kills": dict(Counter(kill["part"] for kill in kills)),
        "kills_during_a_turn": sum(kill["turns"] > 0 for kill in kills),
        "fewest_people_at_a_kill": min(kill["people"] for kill in kills),
        **counts,
        "problems": problems,
    }
    print(json.dumps(report) if options.json else outline(report))
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
