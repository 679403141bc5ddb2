"""Throwaway Postgres and Redis servers on loopback, from the system's own programs, with or without root."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import redis


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60, ignore=()):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(*ignore):
            if result := condition():
                return result
        time.sleep(0.05)
    raise TimeoutError(f"Still waiting after {seconds} s")


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(found[-1]) if found else shutil.which(name)


class Process:
    """A program that can be killed with all its children, and started again."""

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = [str(part) for part in command], Path(log), options
        self.process = None

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)
        return self

    def family(self):
        return [parent := psutil.Process(self.process.pid), *parent.children(recursive=True)]

    def kill(self):
        if self.process and self.process.poll() is None:
            for process in self.family():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()


class Server(Process):
    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)


class Postgres(Server):
    def __init__(self, port=None, durable=False, options=()):
        self.port = port or free_port()
        self.url = self.url_for(self.port)
        self.folder = Path(tempfile.mkdtemp(prefix="postgres-"))
        # Postgres refuses to run as root.
        account = {"user": "nobody", "cwd": self.folder} if os.geteuid() == 0 else {}
        if account:
            shutil.chown(self.folder, "nobody")
        data = self.folder / "data"
        initdb = [postgres_program("initdb"), "-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([*initdb, "--locale=C"], check=True, capture_output=True, **account)
        command = [postgres_program("postgres"), "-D", data, "-p", self.port, "-h", "127.0.0.1", "-k", self.folder]
        super().__init__([*command, *options, *([] if durable else ["-F"])], self.folder / "log", **account)

    @staticmethod
    def url_for(port, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{port}/{database}"

    def start(self):
        def ready():
            if self.process is None or self.process.poll() is not None:
                Process.start(self)  # After a kill it refuses to start until the last old backend has gone.
            return psycopg.connect(self.url, connect_timeout=2).close() is None

        wait_until(ready, ignore=[psycopg.OperationalError])
        return self

    def new_database(self):
        name = f"db_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url_for(self.port, name)

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)  # Unlike a kill, this frees its shared memory.
            self.process.wait()
        super().__exit__(*error)


class Redis(Server):
    def __init__(self, command=None, password=None):
        self.port, password = free_port(), password or secrets.token_hex(8)
        self.url = f"redis://:{password}@127.0.0.1:{self.port}/0"
        self.folder = Path(tempfile.mkdtemp(prefix="redis-"))
        command = command or ["redis-server", "--requirepass", password, "--save", ""]
        super().__init__([*command, "--port", self.port, "--bind", "127.0.0.1"], self.folder / "log", cwd=self.folder)

    def start(self):
        super().start()
        wait_until(redis.Redis.from_url(self.url).ping, ignore=[redis.ConnectionError])
        return self
