"""A simulated participant on a design or chat step, where the page's scripts would be calling the server."""

import asyncio
import secrets
import time
from contextlib import aclosing
from typing import Any

import httpx

from analysis.rehearsal.browser import Stuck
from analysis.rehearsal.page import Page
from analysis.rehearsal.writing import MESSAGES, PROMPT_SENTENCES, compose
lazy from analysis.rehearsal.person import Person

POLL_SECONDS = 15
RECONNECT_SECONDS = 1
MOST_REFUSALS = 5


class Reloaded(Exception):
    """The page is to be loaded again, on a whim or because the step has moved on."""


class Talk:
    """It outlives reloads of its page, as a person's memory does."""

    def __init__(self, person: Person, page: Page) -> None:
        assert page.visit is not None
        self.person, self.ledger, self.habits = person, person.ledger, person.habits
        self.visit, self.token, self.is_chat = page.visit, page.csrf_token, page.has("#chat")
        self.config, self.state = page.data("config"), page.data("state")
        self.prompt = "" if self.is_chat else self._write_prompt()
        self.turns_needed = self.state["turns_needed"]
        self.will_steer = person.does(self.habits.steering)
        self.sent = self.retries = self.refusals = 0
        self.asked_at: float | None = None
        """When the turn that is awaited was asked for."""
        self.heard = False

    async def run(self, page: Page) -> dict[str, list[str]]:
        """Do what the step needs, and return the form with which to leave it."""
        self._receive(page.data("state"))
        while True:
            if self.state["pending"]:
                await self._follow(self.state["pending"][0])
            elif self.state["failed"]:
                self.ledger.mishaps["failed_turns"] += 1
                if self.retries >= self.habits.retries:
                    return {"action": ["leave"]}
                self.retries += 1
                await self._ask("retry")
            elif not self.is_chat:
                prompt = self.state["prompt"]
                if not self.config["check"] or (prompt and prompt["checked"] and prompt["text"] == self.prompt):
                    return {"text": [self.prompt]}
                await self._check(self.prompt)
            elif not await self._chat():
                self.ledger.mishaps["short_chats"] += self.sent < self.turns_needed
                return {}

    async def _chat(self) -> bool:
        """Make one move, or return False when it is time to go on."""
        can = self.state["can"]
        if can["send"] and (self.state["turns_needed"] or self.sent < self.habits.turns):
            await self.person.think()
            text, key = compose(self.person.chance, MESSAGES, 1, 1, self.config["max_message"]), secrets.token_hex(16)
            if await self._ask("message", key=key, text=text):
                self.sent += 1
                self.ledger.messages[self.visit, key] = text
        elif self.will_steer and can["regenerate"]:
            self.will_steer = False
            await self._move_control()
            self.ledger.regenerations += await self._ask("regenerate")
        elif self.will_steer and can["revise"]:
            self.will_steer = False
            await self._check(self._write_prompt())
        elif can["continue"]:
            return False
        else:
            await asyncio.sleep(min(self.state["clock"]["wait"] or RECONNECT_SECONDS, POLL_SECONDS))
            await self._refresh()
        return True

    def _write_prompt(self) -> str:
        return compose(self.person.opinions, PROMPT_SENTENCES, 3, self.config["min_length"], self.config["max_length"])

    async def _check(self, prompt: str) -> None:
        await self.person.think()
        if await self._ask("prompt", text=prompt):
            self.ledger.prompts.append(prompt)

    async def _move_control(self) -> None:
        choose = self.person.chance.choice
        if "dashboard_controls" in self.config["displays"]:
            attribute = choose(self.config["attributes"])
            await self._call("pin", attribute=attribute["name"], label=choose(list(attribute["classes"])), to=100)
        else:
            await self._call("push", trait=choose(self.config["traits"])["name"], value=choose([-0.5, 0.5]))

    async def _ask(self, action: str, **body: Any) -> bool:
        """A call that sets the model to work."""
        self.asked_at, self.heard = time.monotonic(), False
        return await self._call(action, **body)

    async def _call(self, action: str, **body: Any) -> bool:
        """Whether the server acknowledged it."""
        body = {"visit": self.visit, "key": secrets.token_hex(16), **body}
        response = await self.person.post(self.person.path + action, json=body, headers={"X-CSRFToken": self.token})
        if response.status_code != 400:
            self._receive(self._state_in(response), action)
            return True
        self.asked_at, self.refusals = None, self.refusals + 1
        if self.refusals == MOST_REFUSALS:
            raise Stuck(f"The server kept refusing a {action}. {response.json()['error']}")
        await self._refresh()
        return False

    async def _refresh(self) -> None:
        response = await self.person.browser.request("GET", f"{self.person.path}state", params={"visit": self.visit})
        self._receive(self._state_in(response))

    def _state_in(self, response: httpx.Response) -> Any:
        if response.status_code == 200:
            return response.json()
        self.refusals += 1
        if self.refusals >= MOST_REFUSALS:
            raise Stuck(f"The step's calls kept ending in status {response.status_code}.")
        raise Reloaded

    def _receive(self, state: dict[str, Any], action: str = "") -> None:
        replies = [reply for message in state["messages"] for reply in message["replies"]]
        done = {reply["turn"]: reply["html"] for reply in replies if reply["status"] == "done"}
        new = done.keys() - self.ledger.replies.keys()
        if self.asked_at is not None and not state["pending"]:
            if new:
                self._hear()
                self.person.waited("reply", self.asked_at)
            elif not state["failed"] and not action:
                self.person.waited("score", self.asked_at)
            self.asked_at = None
        self.ledger.replies |= {turn: done[turn] for turn in new}
        self.state = state

    def _hear(self) -> None:
        if self.asked_at is not None and not self.heard:
            self.person.waited("first_token", self.asked_at)
        self.heard = True

    async def _follow(self, turn: int) -> None:
        will_reload = not self.heard and self.person.does(self.habits.reloads)
        async with aclosing(self.person.browser.events(f"{self.person.path}stream/{turn}")) as events:
            async for name, _ in events:
                if name == "done":
                    break
                if name != "reset":
                    self._hear()
                    if will_reload:
                        self.ledger.mishaps["reloads"] += 1
                        raise Reloaded
            else:
                self.ledger.mishaps["broken_streams"] += 1
                await asyncio.sleep(RECONNECT_SECONDS)
        await self._refresh()
