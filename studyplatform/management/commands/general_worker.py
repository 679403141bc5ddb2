import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

lazy from studyplatform.runner import general_worker


class Command(BaseCommand):
    help = "Run the Celery worker that stores replies, recovers turns, applies retention and builds exports."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEPLOYED:
            raise CommandError("Without REDIS_URL, `studyplatform serve` runs this worker itself.")
        stop = threading.Event()
        with general_worker() as threads:
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: stop.set())
            while not stop.wait(1):
                if not all(thread.is_alive() for thread in threads):
                    raise CommandError("A part of the worker has stopped, so it exits to be started again.")
