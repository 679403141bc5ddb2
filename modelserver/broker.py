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
from kombu import Connection

from modelserver.contracts import GENERAL_QUEUE

REDIS_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5, "socket_keepalive": True}


class PromptConnection(Connection):
    """Celery waits up to 30 s between tries to reconnect, in which a worker would look alive and take no work."""

    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        return super().ensure_connection(*args, **({"interval_start": 1, "interval_max": 1} | kwargs))


def celery_app(name: str, redis_url: str) -> Celery:
    """An app on Redis, or without a URL, on this process's memory broker.

    Tasks are acknowledged early: a lost one is made up for by its turn's deadline, sooner than any redelivery.
    """
    app = Celery(name, set_as_current=False, fixups=[])
    app.conf.update(
        broker_url=redis_url or "memory://localhost",
        broker_transport_options=REDIS_OPTIONS if redis_url else {"polling_interval": 0.01},
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_pool_limit=32,
        task_default_queue=GENERAL_QUEUE,
        task_ignore_result=True,
        task_publish_retry_policy={"max_retries": 1},
        worker_cancel_long_running_tasks_on_connection_loss=True,  # Only silences a warning: none is acked late.
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
    )
    app.amqp.Connection = PromptConnection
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
def worker_thread(app: Celery, queues: list[str], threads: int) -> Iterator[threading.Thread]:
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
    thread = threading.Thread(target=worker.start, name=f"celery {queues[0]}", daemon=True)
    thread.start()
    while thread.is_alive() and not ready.wait(0.1):
        pass
    try:
        yield thread
    finally:
        worker.terminate()
