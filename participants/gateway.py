"""The web side's way to the model workers: its Celery app, and the streams."""

import logging

from django.conf import settings
from kombu.exceptions import OperationalError

from modelserver.broker import celery_app
from modelserver.contracts import RUN_TASK, Heartbeat, Request, pack_queue
from modelserver.streams import STREAM_SECONDS, MemoryStreams, RedisStreams, Streams, Unreachable

log = logging.getLogger(__name__)
app = celery_app("studyplatform", settings.REDIS_URL)
streams: Streams = RedisStreams(settings.REDIS_URL) if settings.REDIS_URL else MemoryStreams()


def dispatch(request: Request) -> None:
    """Queue a request. If Redis is away nothing is raised: the turn's deadline brings another attempt."""
    try:
        streams.open(request)
        app.send_task(RUN_TASK, [request.id], queue=pack_queue(request.pack), expires=STREAM_SECONDS)
    except (Unreachable, OperationalError) as error:
        log.warning("Could not queue a request: %s", error)


def discard(*request_ids: str) -> None:
    """Erase streams, which also stops their workers. If Redis is away, they expire by themselves."""
    try:
        streams.delete(*request_ids)
    except Unreachable as error:
        log.warning("Could not erase streams: %s", error)


def workers(pack_hash: str | None = None) -> list[Heartbeat]:
    try:
        return [beat for beat in streams.heartbeats() if pack_hash in (None, beat.pack)]
    except Unreachable:
        return []
