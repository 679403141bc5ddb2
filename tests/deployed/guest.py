"""A participant over real HTTP, told each move by a test or a benchmark. Hundreds can run beside a server."""

import asyncio
import json
import re
import secrets
from contextlib import aclosing

import aiohttp

PATIENCE_SECONDS = 60


class Guest:
    """With `patient`, a request is sent again after a lost connection or a server error, as the pages' script does."""

    def __init__(self, site, patient=False):
        self.site, self.patient = site, patient
        jar = aiohttp.CookieJar(unsafe=True)
        self.http = aiohttp.ClientSession(
            cookie_jar=jar,
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(sock_read=PATIENCE_SECONDS),
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        await self.http.close()

    async def request(self, method, url, **options):
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            while True:
                try:
                    async with self.http.request(method, url, raise_for_status=True, **options) as response:
                        return str(response.url), await response.text()
                except aiohttp.ClientError as error:
                    if not self.patient or getattr(error, "status", 500) < 500:
                        raise
                await asyncio.sleep(0.2)

    async def open(self, path):
        self.url, self.page = await self.request("GET", self.site + path)

    async def arrive(self, study):
        """Come by a Prolific link, and consent."""
        await self.open(f"/s/{study}/?PROLIFIC_PID={secrets.token_hex(12)}&STUDY_ID=a&SESSION_ID=b")
        self.uid = self.url.split("/")[-2]
        await self.submit(consent="yes")

    def hidden(self, name):
        return found[1] if (found := re.search(f'name="{name}" value="([^"]*)"', self.page)) else ""

    async def submit(self, **fields):
        """One page turn: POST, redirect, GET."""
        keys = {name: value for name in ("visit", "csrfmiddlewaretoken") if (value := self.hidden(name))}
        self.url, self.page = await self.request("POST", self.url, data=keys | fields)

    async def call(self, action, **body):
        body |= {"visit": int(self.hidden("visit")), "key": secrets.token_hex(8)}
        headers = {"X-CSRFToken": self.hidden("csrfmiddlewaretoken")}
        return json.loads((await self.request("POST", self.url + action, json=body, headers=headers))[1])

    async def state(self):
        return json.loads((await self.request("GET", f"{self.url}state?visit={self.hidden('visit')}"))[1])

    async def tokens(self, turn):
        """The pieces of a reply, as they arrive."""
        async with self.http.get(f"{self.url}stream/{turn}", raise_for_status=True) as response:
            async for line in response.content:
                if line.startswith(b"data: ") and (text := json.loads(line[6:]).get("text")):
                    yield text

    async def start_reply(self, text):
        """Send a message, and return its reply's stream once the first token is here."""
        tokens = self.tokens((await self.call("message", text=text))["pending"][-1])
        await anext(tokens)
        return tokens

    async def settled(self):
        """The state, once nothing is awaited."""
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            while (state := await self.state())["pending"]:
                try:
                    async with aclosing(self.tokens(state["pending"][0])) as tokens:
                        async for _ in tokens:
                            pass
                except aiohttp.ClientError:
                    if not self.patient:
                        raise
                    await asyncio.sleep(0.2)
        return state
