"""The Celery settings that the web side and the model workers share, and a worker that runs on a thread."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from celery import Celery
from celery.concurrency.thread import TaskPool
from celery.worker import WorkController

from modelserver.contracts import GENERAL_QUEUE


def celery_app(name: str, redis_url: str) -> Celery:
    """An app on Redis, or without a URL, on this process's memory broker.

    Tasks are acknowledged early: a lost one is made up for by its turn's deadline, sooner than any redelivery.
    """
    app = Celery(name, set_as_current=False, fixups=[])
    app.conf.update(
        broker_url=redis_url or "memory://localhost",
        broker_transport_options={"socket_connect_timeout": 2} if redis_url else {"polling_interval": 0.01},
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_pool_limit=32,
        task_default_queue=GENERAL_QUEUE,
        task_ignore_result=True,
        task_publish_retry_policy={"max_retries": 1},
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
    )
    return app


def show_health() -> None:
    """A worker has no port, so its health check looks at how lately this file was touched."""
    if path := os.environ.get("HEALTH_FILE"):
        Path(path).touch()


class AppThreads(TaskPool):
    """Celery looks a task up in its thread's current app, and a process here can hold several apps."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.executor = ThreadPoolExecutor(self.limit, initializer=self.app.set_current)


@contextmanager
def worker_thread(app: Celery, queues: list[str], threads: int) -> Iterator[None]:
    ready = threading.Event()
    worker = WorkController(
        app=app,
        pool_cls=AppThreads,
        # Celery has one event loop for the whole process, and without it a full prefetch stalls for seconds.
        use_eventloop=False,
        prefetch_multiplier=0,
        concurrency=threads,
        queues=queues,
        ready_callback=lambda consumer: ready.set(),
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=worker.start, name=f"celery {queues[0]}", daemon=True).start()
    ready.wait()
    try:
        yield
    finally:
        worker.terminate()
