"""Points the settings at throwaway storage before Django reads them, and names what a machine cannot test."""

import atexit
import os
import shutil
import tempfile

import pytest

from tests.services import Postgres, free_port, postgres_program

PROGRAMS = {
    "postgres": postgres_program("postgres"),
    "redis": shutil.which("redis-server"),
    "chromium": shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome"),
    "R": shutil.which("Rscript"),
    "nginx": shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"),
}
POSTGRES_PORT = free_port()

os.environ["DATA_DIR"] = tempfile.mkdtemp(prefix="studyplatform-")
atexit.register(shutil.rmtree, os.environ["DATA_DIR"], ignore_errors=True)
os.environ["DATABASE_URL"] = Postgres.url_for(POSTGRES_PORT) if PROGRAMS["postgres"] else ""
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop on the tests' thread.
os.environ.setdefault("GOMP_SPINCOUNT", "10000")
if not shutil.which("nvidia-smi"):
    os.environ["TRITON_INTERPRET"] = "1"  # Runs the GPU's attention kernel on the CPU. Read when Triton is imported.
for name in ("REDIS_URL", "PUBLIC_URL", "SECRET_KEY", "DEBUG"):
    os.environ.pop(name, None)


def need(*programs):
    """Skip a test on a machine without these programs. In CI, fail it."""
    if missing := [name for name in programs if not PROGRAMS[name]]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Left out: this machine has no {', '.join(missing)}.")
