"""The services of docker/compose.yaml as processes on loopback, with the file's own commands and environment.

Only addresses and paths are changed.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import ExitStack
from pathlib import Path

import psycopg
from psycopg.rows import namedtuple_row
from ruamel.yaml import YAML

from modelserver.manifest import read_manifest
from modelserver.streams import RedisStreams
from tests.fakes import save_fake_pack
from tests.services import Postgres, Process, Redis, free_port, postgres_program, wait_until

ROOT = Path(__file__).parents[2]
DOCKER = ROOT / "docker"


def configure(folder, domain="study.example.org"):
    """Run docker/configure in a folder, and return what it wrote."""
    subprocess.run([shutil.copy(DOCKER / "configure", folder), domain], check=True, capture_output=True)
    return dict(line.split("=", 1) for line in (folder / ".env").read_text().splitlines())


def compose_services(variables):
    def value(match):
        name, kind, otherwise = match.groups()
        return "$" if not name else variables[name] if kind == "?" else variables.get(name) or otherwise

    text = re.sub(r"\$\$|\$\{(\w+):([-?])([^}]*)\}", value, (DOCKER / "compose.yaml").read_text())
    return YAML(typ="safe").load(text)["services"]


class Stack:
    """`parts` holds postgres, redis, web, general and model. The model is fake; `add_model` adds a real one."""

    def __init__(self, durable=False, **settings):
        self.durable, self.settings = durable, {name: str(value) for name, value in settings.items()}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.parts = {}

    def __enter__(self):
        with ExitStack() as self._exit:
            self.folder = Path(self._exit.enter_context(tempfile.TemporaryDirectory(prefix="stack-")))
            secrets = configure(self.folder)
            self.services = compose_services(secrets | self.settings)
            postgres = Postgres(durable=self.durable, options=self.services["postgres"]["command"][1:])
            self.parts["postgres"] = self._exit.enter_context(postgres)
            redis = Redis(self.services["redis"]["command"], secrets["REDIS_PASSWORD"])
            self.parts["redis"] = self._exit.enter_context(redis)
            self.streams = RedisStreams(redis.url)
            with psycopg.connect(postgres.url, autocommit=True) as connection:
                connection.execute("CREATE ROLE studies LOGIN")
                connection.execute("CREATE DATABASE studies OWNER studies")

            self.pack = save_fake_pack(self.folder / "fake")
            self._start("model", "model-cpu", [sys.executable, "-m", "tests.fake_process", "worker", self.pack])
            self.run(*self.services["migrate"]["command"], service="migrate")
            self._start("web", "web")
            self._start("general", "general")
            self.wait_for("web")
            self.wait_for("model")
            self._exit = self._exit.pop_all()
        return self

    def __exit__(self, *error):
        self._exit.close()

    def environment(self, service):
        declared = {
            name: str(value)
            .replace("@postgres:5432", f"@127.0.0.1:{self.parts['postgres'].port}")
            .replace("@redis:6379", f"@127.0.0.1:{self.parts['redis'].port}")
            for name, value in self.services[service]["environment"].items()
        }
        local = {"PUBLIC_URL": self.url, "WEB_HOST": "127.0.0.1", "WEB_PORT": str(self.port)}
        local["HEALTH_FILE"] = str(self.folder / f"{service}.healthy")
        programs = [Path(sys.executable).parent, Path(postgres_program("postgres")).parent, os.environ["PATH"]]
        image = {"PATH": os.pathsep.join(map(str, programs)), "DATA_DIR": str(self.folder / service)}
        image["PYTHONPATH"] = str(ROOT)
        home = {name: value for name, value in os.environ.items() if name.startswith(("HOME", "HF_", "LD_"))}
        return home | image | self.settings | {name: local.get(name, value) for name, value in declared.items()}

    def run(self, *command, service="web", check=True):
        """As `docker compose exec` would."""
        done = subprocess.run(command, env=self.environment(service), capture_output=True, text=True, cwd=ROOT)
        assert not (check and done.returncode), done.stderr
        return done

    def launch(self, *texts, packs=()):
        """Open studies. One process does what `add_researcher`, `add_pack` and `load_study` do, to save start-ups."""
        commands = [["add_researcher", "owner"], *(["add_pack", str(pack)] for pack in (self.pack, *packs))]
        for number, text in enumerate(texts):
            (file := self.folder / f"study-{number}.yaml").write_text(text)
            commands.append(["load_study", str(file), "--launch"])
        script = f"from django.core.management import call_command\nfor line in {commands!r}: call_command(*line)"
        self.run("studyplatform", "shell", "--no-imports", "--command", script)

    def add_model(self, pack):
        """Start a real model worker, which is ready once `serves(pack)`."""
        return self._start(f"model-{pack.name}", "model-gpu", PACK=str(pack))

    def restart_model(self, **settings):
        """Give the fake model other settings."""
        model, before = self.parts["model"], {beat.worker for beat in self.streams.heartbeats()}
        model.kill()
        model.options["env"] |= {name: str(value) for name, value in settings.items()}
        model.start()
        wait_until(lambda: {beat.worker for beat in self.streams.heartbeats()} - before)

    def serves(self, pack):
        return any(beat.pack == read_manifest(pack)[1] for beat in self.streams.heartbeats())

    def healthy(self, service):
        """By the Compose file's own check."""
        kind, *command = self.services[service]["healthcheck"]["test"]
        shell = ["sh", "-c"] if kind == "CMD-SHELL" else []
        return self.run(*shell, *command, service=service, check=False).returncode == 0

    def wait_for(self, part):
        def ready():
            assert self.parts[part].process.poll() is None, self.parts[part].log.read_text()
            if part == "web":
                return urllib.request.urlopen(f"{self.url}/health").read()
            return self.serves(self.pack) if part == "model" else self.healthy(part)

        wait_until(ready, 120, ignore=[OSError])

    def rows(self, query, *parameters):
        with psycopg.connect(self.environment("web")["DATABASE_URL"], row_factory=namedtuple_row) as connection:
            return connection.execute(query, parameters or None).fetchall()

    def threads(self, part):
        return sum(process.num_threads() for process in self.parts[part].family())

    def connections(self):
        return self.rows("SELECT count(*) FROM pg_stat_activity WHERE usename = 'studies'")[0].count

    def logs(self):
        return {name: part.log.read_text() for name, part in self.parts.items()}

    def _start(self, name, service, command=None, **settings):
        command = command or self.services[service]["command"]
        process = Process(command, self.folder / f"{name}.log", env=self.environment(service) | settings, cwd=ROOT)
        self._exit.callback(process.kill)
        self.parts[name] = process.start()
        return process
