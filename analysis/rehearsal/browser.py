"""One person's connection to the site: cookies, retries and token streams, as the pages' own scripts handle them."""

import asyncio
import json
import ssl
import time
from collections import Counter
from collections.abc import AsyncGenerator
from functools import cache
from typing import Any

import httpx

REQUEST_SECONDS = 20
LONGEST_PAUSE_SECONDS = 4


class Stuck(Exception):
    """A person could not go on from here."""


@cache
def _system_trust() -> ssl.SSLContext:
    """Shared, because loading the certificates costs more than a page does."""
    return ssl.create_default_context()


class Browser:
    def __init__(
        self, link: str, user_agent: str, patience: float, mishaps: Counter[str], **client_options: Any
    ) -> None:
        origin = str(httpx.URL(link).copy_with(raw_path=b"/")).rstrip("/")
        options: dict[str, Any] = {"verify": _system_trust(), "timeout": REQUEST_SECONDS, "trust_env": False}
        self.client = httpx.AsyncClient(
            base_url=origin, headers={"User-Agent": user_agent, "Origin": origin}, **(options | client_options)
        )
        self.patience, self.mishaps = patience, mishaps

    async def request(self, method: str, url: str, **options: Any) -> httpx.Response:
        """Send the same request until the server gives an answer of its own. Redirects are not followed."""
        give_up, pause = time.monotonic() + self.patience, 0.25
        while True:
            try:
                response = await self.client.request(method, url, **options)
                if response.status_code < 500 and response.status_code != 429:
                    return response
                trouble = f"status {response.status_code}"
            except httpx.TransportError as error:
                trouble = f"{type(error).__name__}: {error}".rstrip(": ")
            if time.monotonic() >= give_up:
                raise Stuck(f"The server gave no answer for {self.patience:g} s ({trouble}).")
            self.mishaps["retried_requests"] += 1
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def events(self, url: str) -> AsyncGenerator[tuple[str, dict[str, str]]]:
        """A stream's events. It just ends, with no `done`, if the connection breaks."""
        try:
            async with self.client.stream("GET", url, headers={"Accept": "text/event-stream"}) as response:
                name = ""
                async for line in response.aiter_lines():
                    if line.startswith("event: "):
                        name = line.removeprefix("event: ")
                    elif line.startswith("data: ") and line.endswith("}"):
                        yield name, json.loads(line.removeprefix("data: "))
        except httpx.TransportError:
            return
