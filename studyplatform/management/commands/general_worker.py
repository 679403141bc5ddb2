import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Run the Celery worker that stores replies, recovers turns, applies retention and builds exports."

    def handle(self, *args: Any, **options: Any) -> None:
        from studyplatform.runner import general_worker

        if not settings.DEPLOYED:
            raise CommandError("Without REDIS_URL, `studyplatform serve` runs this worker itself.")
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        with general_worker():
            stop.wait()
