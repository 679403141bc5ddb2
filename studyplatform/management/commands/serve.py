from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from filelock import FileLock, Timeout

lazy from studyplatform.runner import serve


@contextmanager
def embedded_database() -> Iterator[None]:
    """Migrate, and keep other servers off the folder: each would take the other's turns for lost."""
    try:
        with FileLock(settings.DATA_DIR / "server.lock", timeout=0):
            call_command("migrate", verbosity=0)
            yield
    except Timeout:
        raise CommandError(f"A server is already running on {settings.DATA_DIR}. Stop it, or set DATA_DIR.") from None


class Command(BaseCommand):
    help = "Serve the site. Without REDIS_URL this one process also migrates and runs the workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=settings.WEB_HOST)
        parser.add_argument("--port", type=int, default=settings.WEB_PORT)
        parser.add_argument("--processes", type=int, default=settings.WEB_PROCESSES, help="only when deployed")

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        if processes > 1 and not settings.DEPLOYED:
            raise CommandError("More than one process needs REDIS_URL and DATABASE_URL.")
        with nullcontext() if settings.DEPLOYED else embedded_database():
            serve(host, port, processes)
