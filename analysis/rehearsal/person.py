"""A simulated participant, who takes any study over HTTP by reading its pages."""

import asyncio
import random
import secrets
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import httpx

from analysis.rehearsal.answers import AnswerKey
from analysis.rehearsal.browser import Browser, Stuck
from analysis.rehearsal.ledger import Ledger, Span, Wait
from analysis.rehearsal.page import QUESTION_PREFIX, Page
from analysis.rehearsal.talk import Reloaded, Talk

USER_AGENTS = {"desktop": "Rehearsal", "tablet": "Rehearsal (Tablet)", "phone": "Rehearsal (Mobile)"}
WAITING_POLL_SECONDS = 1
"""At the head of the line. From fifth place on it is five times that, as in a browser."""
LONGEST_STANDSTILL_SECONDS = 1800
REFUSALS_BEFORE_GIVING_UP = 3


@dataclass(frozen=True)
class Habits:
    dropout: float = 0
    """The chance of closing the tab for good, at a random step after consent."""
    reloads: float = 0
    """The chance of a reload, on each page and during each reply."""
    double_submits: float = 0
    """The chance that a form or a message is sent twice at once."""
    steering: float = 0
    """The chance, in each chat that allows it, of moving a control and regenerating, or of revising the prompt."""
    turns: int = 1
    """Messages to send in each chat, if it needs fewer and allows as many."""
    think_seconds: float = 0
    """The mean pause before each form and message."""
    patience: float = 120
    """Seconds for which one request is retried."""
    retries: int = 2
    """How often in one step a failed turn is tried again, before leaving with the technical code."""


def personal_link(link: str) -> str:
    """Name a new person in a study's link or a trial link, so that opening it twice makes one participant."""
    ids = urlencode({name: secrets.token_hex(12) for name in ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")})
    return f"{link}{'&' if '?' in link else '?'}{ids}"


class Person:
    """`client_options` go to `httpx.AsyncClient`. The ledger can be read at any time."""

    def __init__(self, link: str, key: AnswerKey, habits: Habits, seed: object, **client_options: Any) -> None:
        self.link, self.key, self.habits, self.ledger = link, key, habits, Ledger()
        # Two sequences, so that the answers for a seed do not depend on timing.
        self.chance, self.opinions = random.Random(f"{seed}/habits"), random.Random(f"{seed}/answers")
        self.leaning = self.opinions.gauss()
        steps = min(map(len, key.protocol.sample_routes))
        self.last_step = self.chance.randrange(1, max(2, steps)) if self.does(habits.dropout) else None
        agent = USER_AGENTS[key.protocol.file.recruitment.devices[0]]
        self.browser = Browser(link, agent, habits.patience, self.ledger.mishaps, **client_options)
        self.path = ""

    async def take_study(self) -> Ledger:
        async with self.browser.client:
            try:
                await self._take_steps(await self.arrive())
            except Stuck as problem:
                self.ledger.problem = str(problem)
        return self.ledger

    async def arrive(self) -> Page:
        """Open the link, and sit out the waiting room."""
        response = await self.browser.request("GET", self.link)
        self.path = response.headers.get("Location", "")
        if response.status_code != 303 or not self.path.startswith("/p/"):
            raise Stuck(f"The link let nobody in: {_describe(Page(response.text, response.status_code))}")
        self.ledger.uid = self.path.split("/")[2]
        page = await self.load()
        arrived = moved = time.monotonic()
        if place := page.text("#place"):
            while now := page.text("#place"):
                place, moved = now, moved if now == place else time.monotonic()
                if time.monotonic() - moved > LONGEST_STANDSTILL_SECONDS:
                    raise Stuck("The line in the waiting room did not move.")
                await asyncio.sleep(WAITING_POLL_SECONDS * min(int(place), 5))
                page = await self.load()
            self.waited("waiting_room", arrived)
        return page

    async def load(self) -> Page:
        response = await self.browser.request("GET", self.path)
        return Page(response.text, response.status_code)

    async def post(self, url: str, **options: Any) -> httpx.Response:
        if not self.does(self.habits.double_submits):
            return await self.browser.request("POST", url, **options)
        self.ledger.mishaps["double_submits"] += 1
        both = await asyncio.gather(*(self.browser.request("POST", url, **options) for _ in range(2)))
        return min(both, key=lambda response: response.status_code)

    async def think(self) -> None:
        if self.habits.think_seconds:
            await asyncio.sleep(self.chance.uniform(0.5, 1.5) * self.habits.think_seconds)

    def does(self, probability: float) -> bool:
        return self.chance.random() < probability

    def waited(self, kind: Wait, since: float) -> None:
        self.ledger.waits.append((kind, Span(since, time.monotonic())))

    async def _take_steps(self, page: Page) -> None:
        began, taken = time.monotonic(), 0
        try:
            while page.visit is not None and taken != self.last_step:
                page = await self._take_step(page)
                taken += 1
        finally:
            self.ledger.present = Span(began, time.monotonic()) if taken or page.visit else None
        if page.visit is not None:
            self.ledger.outcome = "dropped_out"
        elif code := page.text("p#code"):
            self.ledger.code, self.ledger.outcome = code, "completed" if page.has(".is-done") else "left_early"
        else:
            raise Stuck(f"The page is neither a step nor an exit: {_describe(page)}")

    async def _take_step(self, page: Page) -> Page:
        """Return the page that follows this one."""
        visit, refusals = page.visit, 0
        talk = Talk(self, page) if page.data("state") else None
        if self.does(self.habits.reloads):
            self.ledger.mishaps["reloads"] += 1
            page = await self.load()
        while page.visit == visit:
            if refusals == REFUSALS_BEFORE_GIVING_UP:
                raise Stuck(f'The step "{page.title}" would not go on. {page.complaint}'.strip())
            try:
                fields = await talk.run(page) if talk else await self._fill_in(page)
            except Reloaded:
                page = await self.load()
                continue
            page = await self._submit(page, fields)
            refusals += 1
        return page

    async def _fill_in(self, page: Page) -> dict[str, list[str]]:
        await asyncio.gather(self.think(), asyncio.sleep(page.seconds_to_wait))
        if "consent" in page.fields:
            return {"consent": ["yes"]}
        if "avatar" in page.fields:
            return {"avatar": [self.opinions.choice(page.fields["avatar"])]}
        return await self.key.fill_in(self.ledger.uid, page.questions, self.opinions, self.leaning)

    async def _submit(self, page: Page, fields: dict[str, list[str]]) -> Page:
        assert page.visit is not None
        began = time.monotonic()
        keys = {"visit": page.visit, "csrfmiddlewaretoken": page.csrf_token}
        response = await self.post(self.path, data=fields | keys)
        if response.status_code != 303:
            return Page(response.text, response.status_code)
        for name in page.questions:
            self.ledger.answers[page.visit, name] = fields[QUESTION_PREFIX + name]
        self.ledger.prompts += fields.get("text", [])
        following = await self.load()
        self.waited("page", began)
        return following


def _describe(page: Page) -> str:
    return f"status {page.status}, {page.title or 'no heading'}"
