"""Runs the platform's processes: the general worker, and the web server with, when embedded, every worker inside it."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import uvicorn
from celery.beat import EmbeddedService, Scheduler
from django.conf import settings
from django.db import connection
from django.db.models import Max, Q

from modelserver.broker import celery_app, worker_thread
from modelserver.client import EngineError, EngineProcess
from modelserver.worker import Engine, ModelWorker
from participants import gateway
from participants.models import Participant, Study, Version
from participants.packs import write_pack
from studyplatform.celery import THREADS, app

LOOK_FOR_PACKS_SECONDS = 2
MakeEngine = Callable[[Path], Engine]

log = logging.getLogger(__name__)


def serve(host: str, port: int, processes: int = 1, make_engine: MakeEngine = EngineProcess) -> None:
    with ExitStack() as stack:
        if not settings.DEPLOYED:
            stack.enter_context(general_worker())
            stack.enter_context(model_workers(make_engine))
        # The access log stays off: addresses and query strings identify participants.
        uvicorn.run(
            "studyplatform.asgi:application",
            host=host,
            port=port,
            workers=processes,
            access_log=False,
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )


@contextmanager
def general_worker() -> Iterator[list[threading.Thread]]:
    running = []
    with ExitStack() as stack:
        for queue, threads in THREADS.items():
            # A Celery app serves one set of queues, so each gets a copy of the app's tasks.
            consumer = celery_app(queue, settings.REDIS_URL)
            for name, task in app.tasks.items():
                if not name.startswith("celery."):
                    consumer.task(name=name, shared=False)(task.run)
            running.append(stack.enter_context(worker_thread(consumer, [queue], threads)))
        # The default scheduler keeps a file in the working folder.
        timers = EmbeddedService(app, thread=True, max_interval=1, scheduler_cls=Scheduler)
        timers.start()
        stack.callback(timers.service.stop)
        yield [*running, timers]


@contextmanager
def model_workers(make_engine: MakeEngine) -> Iterator[None]:
    """One engine for each pack in use, started when a study first needs it."""
    stop, started = threading.Event(), dict[str, threading.Thread]()

    def work(pack: str, folder: Path) -> None:
        try:
            with closing(make_engine(folder)) as engine, ModelWorker(engine, pack, gateway.streams, "").in_background():
                stop.wait()
        except EngineError as error:
            log.error("The model of pack %s did not start: %s", pack, error)

    def look() -> None:
        while not stop.is_set():
            for pack in _packs_in_use() - started.keys():
                folder = write_pack(pack, settings.DATA_DIR / "packs")
                started[pack] = threading.Thread(target=work, args=(pack, folder), name=f"pack {pack}", daemon=True)
                started[pack].start()
            connection.close_if_unusable_or_obsolete()
            stop.wait(LOOK_FOR_PACKS_SECONDS)

    threading.Thread(target=look, name="packs", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _packs_in_use() -> set[str]:
    studies = Study.objects.exclude(status=Study.Status.CLOSED)
    under_way = Participant.objects.filter(status__in=(Participant.WAITING, Participant.ACTIVE))
    used = Version.objects.filter(
        Q(pk__in=studies.values("live_version"))
        | Q(pk__in=studies.annotate(latest=Max("versions")).values("latest"))
        | Q(pk__in=under_way.values("version"))
    )
    return {pack for pack in used.values_list("pack", flat=True) if pack}
