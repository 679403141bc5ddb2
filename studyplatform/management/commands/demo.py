import secrets
import socket
import threading
import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from modelserver import extra
from participants.management.commands.add_researcher import add_researcher
from participants.models import Study, Version
from studyplatform.management.commands.serve import embedded_database
lazy from participants import gateway, links, versions
lazy from studyplatform.runner import serve

USER = "demo"


class Command(BaseCommand):
    help = "Load the bundled studies, make an account, and serve them on this computer with a real model."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        if settings.DEPLOYED:
            raise CommandError("The demo keeps everything in one process. Unset REDIS_URL to run it.")
        if not extra.installed():
            raise CommandError(extra.MISSING)
        with embedded_database():
            try:
                socket.create_server(("127.0.0.1", port)).close()
            except (OSError, OverflowError) as error:
                raise CommandError(f"Port {port} cannot be used ({error}). Choose another with --port.") from None
            settings.PUBLIC_URL = f"http://127.0.0.1:{port}"
            studies, password = _load_studies()
            self.stderr.write("Starting the model. The first time, it is downloaded (0.7 GB).", self.style.HTTP_INFO)
            threading.Thread(target=self.announce, args=(studies, password), daemon=True).start()
            serve("127.0.0.1", port)

    def announce(self, studies: list[Version], password: str) -> None:
        while not all(gateway.workers(version.pack_id) for version in studies):
            time.sleep(0.2)
        lines = ["", "Take a study. To be a new participant, change PROLIFIC_PID."]
        for version in studies:
            link = links.study_link(version)
            for name in ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID"):
                link = link.replace(f"{{{{%{name}%}}}}", secrets.token_hex(12))
            lines += ["", f"  {version.study.name}", f"  {link}"]
        lines += ["", f"Admin: {settings.PUBLIC_URL}/admin/", f"User: {USER}", f"Password: {password}", ""]
        self.stdout.write("\n".join([*lines, f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the server."]))
        self.stdout.flush()


def _load_studies() -> tuple[list[Version], str]:
    """A study that is already there is left as the researcher has made it."""
    user, password = add_researcher(USER)
    for name in versions.bundled_studies():
        if not Study.objects.filter(name=name).exists():
            versions.launch(versions.save_study(versions.read_study_file(name)[0], user), user)
    studies = Study.objects.filter(name__in=versions.bundled_studies(), status=Study.Status.OPEN).order_by("name")
    live = [study.live_version for study in studies if study.live_version]
    return [version for version in live if version.protocol.manifest], password
