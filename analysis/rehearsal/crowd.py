"""Sends a batch of simulated participants to a running server that shares this process's database."""

import asyncio
import random
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import connections
from django.utils import timezone

from analysis.rehearsal.answers import AnswerKey, Effect
from analysis.rehearsal.browser import Browser, Stuck
from analysis.rehearsal.ledger import Ledger
from analysis.rehearsal.person import Habits, Person, personal_link
from participants.links import Trial, trial_path
from participants.models import Participant, Version
from participants.position import position_of
from participants.protocol.outline import Stage

PROGRESS_SECONDS = 10


class RehearsalError(Exception):
    """The rehearsal cannot begin. The message says what to do."""


def new_batch() -> str:
    return f"rehearsal-{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


@dataclass(frozen=True)
class Crowd:
    size: int
    arrivals_per_minute: float
    clock_scale: float
    habits: Habits = field(default_factory=Habits)
    effects: Sequence[Effect] = ()
    seed: int = 0
    batch: str = field(default_factory=new_batch)


def send(crowd: Crowd, version: Version, url: str, progress: Callable[[str], None]) -> list[Ledger]:
    _check_server(version, url)
    trial = Trial(
        version=version.number, mode=Participant.Mode.SIMULATED, batch=crowd.batch, clock_scale=crowd.clock_scale
    )
    with ThreadPoolExecutor(1) as database:
        run = _Run(crowd, version, url + trial_path(version.study, trial), database)
        try:
            return asyncio.run(run.everyone(progress))
        finally:
            database.submit(connections.close_all)
            run.give_up_places(batch=crowd.batch)


class _Run:
    def __init__(self, crowd: Crowd, version: Version, link: str, database: ThreadPoolExecutor) -> None:
        self.crowd, self.study, self.link, self.database = crowd, version.study, link, database
        self.key = AnswerKey(version.protocol, crowd.effects, self.locate)
        self.arrived: list[Ledger] = []
        self.ended = 0

    async def everyone(self, progress: Callable[[str], None]) -> list[Ledger]:
        gaps, people = random.Random(self.crowd.seed), []
        teller = asyncio.create_task(self.tell(progress))
        for number in range(self.crowd.size):
            await asyncio.sleep(gaps.expovariate(self.crowd.arrivals_per_minute / 60) if number else 0)
            people.append(asyncio.create_task(self.one(number)))
        await asyncio.gather(*people)
        teller.cancel()
        return self.arrived

    async def one(self, number: int) -> None:
        person = Person(personal_link(self.link), self.key, self.crowd.habits, f"{self.crowd.seed}/{number}")
        self.arrived.append(person.ledger)
        ledger = await person.take_study()
        if not ledger.code:
            await self.query(lambda: self.give_up_places(uid=ledger.uid))
        self.ended += 1

    async def tell(self, progress: Callable[[str], None]) -> None:
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            replies = sum(len(ledger.replies) for ledger in self.arrived)
            progress(f"{len(self.arrived)} of {self.crowd.size} arrived, {self.ended} ended, {replies} replies")

    async def locate(self, uid: str) -> Stage:
        return await self.query(lambda: position_of(Participant.objects.with_position().get(uid=uid)).stage)

    async def query[T](self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.database, work)

    def give_up_places(self, **lookup: str) -> None:
        """Skip the idle time after which someone counts as gone, or they would keep others in the waiting room."""
        idle = timedelta(minutes=self.key.protocol.file.recruitment.abandon_minutes + 1)
        people = self.study.participants.filter(mode=Participant.Mode.SIMULATED, ended_at=None, **lookup)
        people.update(seen_at=timezone.now() - idle)


def _check_server(version: Version, url: str) -> None:
    """Knock with a preview link, which only a server with this database and secret key can open."""
    trial = Trial(version=version.number, mode=Participant.Mode.PREVIEW, batch=new_batch())
    path = trial_path(version.study, trial)

    async def knock() -> int:
        browser = Browser(url, "Rehearsal", 0, Counter())
        async with browser.client:
            return (await browser.request("GET", path)).status_code

    try:
        status = asyncio.run(knock())
    except Stuck as problem:
        raise RehearsalError(f"{url} cannot be reached. {problem}") from None
    knocked, _ = version.participants.filter(batch=trial.batch).delete()
    if not knocked:
        raise RehearsalError(
            f"{url} did not open this study (status {status}). Give the server's own address, and run the command "
            "with its settings: the same DATABASE_URL and SECRET_KEY, or the same DATA_DIR."
        )
