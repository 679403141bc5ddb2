"""A server and a database that last for one rehearsal, so that it leaves nothing behind and disturbs no study."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections, models

from analysis.rehearsal.crowd import RehearsalError
from analysis.rehearsal.server import READY
from participants import versions
from participants.models import Pack, Study, Version

SERVER = ["-m", "analysis.rehearsal.server"]
PACKAGES = Path(__file__).parents[2]


@contextmanager
def scratch_site(text: str, pack: Pack | None, loaded: Version | None) -> Iterator[tuple[Version, str]]:
    """The study's copy and the server's address. Inside, this process too uses the scratch database."""
    rows: list[models.Model] = [pack, *pack.files.all()] if pack else []
    if loaded:
        study = Study(pk=loaded.study_id, name=loaded.study.name, title=loaded.study.title, seed=loaded.study.seed)
        rows += [study, Version.objects.get(pk=loaded.pk)]
    with TemporaryDirectory(prefix="rehearsal-") as folder, _database_in(Path(folder)):
        call_command("migrate", verbosity=0)
        for row in rows:
            row.save(force_insert=True)
        version = Version.objects.get() if loaded else versions.save_study(text, None)
        with _server(Path(folder), version) as url:
            yield version, url


@contextmanager
def _database_in(folder: Path) -> Iterator[None]:
    def use(database: dict[str, object]) -> None:
        connections[DEFAULT_DB_ALIAS].close()
        del connections[DEFAULT_DB_ALIAS]
        connections.settings[DEFAULT_DB_ALIAS] = database

    own = connections.settings[DEFAULT_DB_ALIAS]
    scratch = settings.SQLITE | {"NAME": folder / settings.SQLITE["NAME"].name}
    use(connections.configure_settings({DEFAULT_DB_ALIAS: scratch})[DEFAULT_DB_ALIAS])
    try:
        yield
    finally:
        use(own)


@contextmanager
def _server(folder: Path, version: Version) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    environment = os.environ | {
        "DATA_DIR": str(folder),
        "DATABASE_URL": "",
        "REDIS_URL": "",
        "PUBLIC_URL": url,
        "SECRET_KEY": settings.SECRET_KEY,
        "PYTHONPATH": os.pathsep.join(filter(None, [str(PACKAGES), os.environ.get("PYTHONPATH")])),
    }
    command = [sys.executable, *SERVER, str(port), version.pack_id or ""]
    # Leaving this block closes the server's input, which stops it. So does this process's death.
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        assert server.stdout
        if (said := server.stdout.readline().strip()) != READY:
            raise RehearsalError(said or "The rehearsal's server did not start. Its error is above.")
        yield url
