"""Django's ASGI handler in two forms, since as it comes every request takes a thread of its own until it ends.

Neither form lets a slow connection hold a thread or a database connection.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpResponse

MEGABYTE = 2**20
MAX_BODY_MEGABYTES, MAX_RESEARCHER_BODY_MEGABYTES = 3, 64
CHUNK_BYTES = 2**16


class Pages(ASGIHandler):
    """Reads a request whole, answers it on a fixed pool of threads, and only then sends the answer."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(settings.WEB_THREADS, thread_name_prefix="page")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        most = MAX_RESEARCHER_BODY_MEGABYTES if scope["path"].startswith(("/admin/", "/api/")) else MAX_BODY_MEGABYTES
        try:
            body = await self.read_body(_up_to(most * MEGABYTE, receive))
        except RequestAborted:
            return
        except RequestDataTooBig:
            response = HttpResponse(f"A request can hold at most {most} MB.", "text/plain", status=413)
        else:
            with body:
                response = await asyncio.get_running_loop().run_in_executor(self._threads, self._answer, scope, body)
        await self.send_response(response, send)

    def _answer(self, scope: Any, body: IO[bytes]) -> Any:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response: Any = self.get_response(request) if request else refusal
        try:
            if response.streaming:
                spool = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115  `_chunks` closes it.
                for chunk in response:
                    spool.write(chunk)
                response.streaming_content = _chunks(spool)
        finally:
            response.close()
        return response


class TokenStreams(ASGIHandler):
    """Async views with no middleware, none of which they need: one that is not async would keep a thread."""

    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware: list[Any] = []
        self._template_response_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
        self._middleware_chain = convert_exception_to_response(self._get_response_async)  # type: ignore[attr-defined]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await self.handle(scope, _up_to(0, receive), send)
        except RequestDataTooBig:
            await self.send_response(HttpResponse(status=413), send)


def _up_to(limit: int, receive: Any) -> Any:
    async def counted() -> Any:
        nonlocal limit
        message = await receive()
        if (limit := limit - len(message.get("body", b""))) < 0:
            raise RequestDataTooBig
        return message

    return counted


async def _chunks(spool: IO[bytes]) -> AsyncIterator[bytes]:
    with spool:
        spool.seek(0)
        while chunk := spool.read(CHUNK_BYTES):
            yield chunk
