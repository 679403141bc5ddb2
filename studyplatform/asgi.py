"""The ASGI application."""

import gc
import os
import re
from typing import Any

import django
from django.urls import get_resolver

from studyplatform.handlers import Pages, TokenStreams
lazy from participants.outages import watch_for_outages

STREAM_PATH = re.compile(r"/p/[^/]+/stream/[0-9]+")

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studyplatform.settings")
django.setup(set_prefix=False)
_streams, _pages = TokenStreams(), Pages()


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
    elif STREAM_PATH.fullmatch(scope["path"]):
        await _streams(scope, receive, send)
    else:
        await _pages(scope, receive, send)


async def _lifespan(receive: Any, send: Any) -> None:
    await receive()
    with watch_for_outages():
        # Load the routes and their views now, so that no first request waits and no later collection walks them.
        get_resolver().reverse_dict  # noqa: B018
        gc.freeze()
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
