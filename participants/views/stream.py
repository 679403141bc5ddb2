"""A turn's tokens as server-sent events. Readings never travel here: they come with the state, once they are stored."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from datetime import datetime
from typing import Any, NamedTuple

from asgiref.sync import sync_to_async
from django.db import OperationalError, connection
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from modelserver.contracts import Failed, Finished, Token
from modelserver.streams import WAIT_SECONDS, Unreachable
from participants import gateway
from participants.chat.attempts import settle
from participants.markdown import reply_html
from participants.models import Attempt, Turn
from participants.views import session

MARKDOWN_EVERY_SECONDS = 0.3


class Running(NamedTuple):
    request_id: str
    started_at: datetime


@require_GET
async def stream(request: HttpRequest, uid: str, turn: int) -> StreamingHttpResponse:
    session.require(request, uid)
    first = await _in_database(_first_look, uid, turn)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no", "X-Content-Type-Options": "nosniff"}
    return StreamingHttpResponse(_follow(turn, first), content_type="text/event-stream", headers=headers)


async def _follow(turn: int, running: Running | None) -> AsyncIterator[str]:
    while running:
        yield _event("reset")
        attempt, seen, text, rendered_at, first_token = running, 0, "", 0.0, None
        while running == attempt:
            try:
                events = await gateway.streams.follow(attempt.request_id, seen)
            except Unreachable:
                events = []
                await asyncio.sleep(WAIT_SECONDS)
            seen += len(events)
            if new := "".join(event.text for event in events if isinstance(event, Token)):
                text += new
                first_token = first_token or (timezone.now() - attempt.started_at).total_seconds()
                if "\n" in new and time.monotonic() - rendered_at > MARKDOWN_EVERY_SECONDS:
                    lines, _, tail = text.rpartition("\n")
                    rendered_at = time.monotonic()
                    yield _event("html", html=reply_html(lines), text=tail)
                else:
                    yield _event("text", text=new)
            else:
                yield ": still here\n\n"
            if not events or isinstance(events[-1], Finished | Failed):
                try:
                    running = await _in_database(_look_again, turn, attempt, text, first_token)
                except OperationalError:
                    return  # The page asks for its state until the database is back.
    yield _event("done")


def _first_look(uid: str, turn: int) -> Running | None:
    if not Turn.objects.filter(pk=turn, participant__uid=uid).exists():
        raise Http404
    return _running(turn)


def _look_again(turn: int, attempt: Running, relayed: str, first_token: float | None) -> Running | None:
    if first_token:
        untimed = Attempt.objects.filter(request_id=attempt.request_id, first_token_seconds=None)
        untimed.update(first_token_seconds=first_token)
    settle(attempt.request_id, relayed)
    return _running(turn)


def _running(turn: int) -> Running | None:
    found = Attempt.objects.filter(turn=turn, outcome="").values_list("request_id", "started_at").first()
    return Running(*found) if found else None


async def _in_database[T](work: Callable[..., T], *arguments: Any) -> T:
    """Borrow a thread and a connection for a moment. A stream that kept them would starve the pages."""

    def run() -> T:
        try:
            return work(*arguments)
        finally:
            connection.close_if_unusable_or_obsolete()

    return await sync_to_async(run, thread_sensitive=False)()


def _event(name: str, **data: str) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
