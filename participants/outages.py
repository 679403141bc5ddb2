"""Notices when the web processes or the database were away, and gives that time back to everyone on a clock."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from participants import clocks
from participants.models import Participant, Uptime
from participants.position import locked

TICK_SECONDS = 2
OUTAGE = timedelta(seconds=3 * TICK_SECONDS)

log = logging.getLogger(__name__)


def tick() -> None:
    last = Uptime.objects.get_or_create(pk=1, defaults={"at": timezone.now()})[0].at
    now = timezone.now()  # Only now, since that query may have waited out an outage.
    if now - last > OUTAGE:
        running = Participant.objects.filter(status=Participant.ACTIVE, visit__deadline__gt=last)
        for pk in list(running.values_list("pk", flat=True)):
            with suppress(Participant.DoesNotExist), locked(pk=pk) as participant:
                if participant.visit:
                    clocks.give_back(participant.visit, last, now)
    Uptime.objects.filter(pk=1, at__lt=now).update(at=now)


@contextmanager
def watch_for_outages() -> Iterator[None]:
    """The first tick comes before the first request, so nobody is told that their time is up by mistake."""
    stop, ticked = threading.Event(), threading.Event()

    def keep_ticking() -> None:
        while not stop.is_set():
            try:
                # After Postgres restarts, a request would otherwise pause for seconds on each dead connection.
                if pool := getattr(connection, "pool", None):
                    pool.check()
                tick()
            except DatabaseError as error:
                log.warning("The database is away: %s", error)
            finally:
                connection.close_if_unusable_or_obsolete()
                ticked.set()
            stop.wait(TICK_SECONDS)

    threading.Thread(target=keep_ticking, name="outages", daemon=True).start()
    ticked.wait()
    try:
        yield
    finally:
        stop.set()
