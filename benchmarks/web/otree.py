"""oTree 6 with the same survey pages, from an environment of its own: its pins conflict with the platform's."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from tests.deployed.stack import Stack
from tests.services import Process, free_port, wait_until

REQUIREMENTS = ["otree==6.0.15", "psycopg2-binary"]
PYTHONS = [f"python3.{minor}" for minor in range(14, 9, -1)]
ENVIRONMENT = user_cache_path("studyplatform") / "otree-6.0.15"

SETTINGS = """
SESSION_CONFIGS = [dict(name="survey", app_sequence=["survey"], num_demo_participants=1)]
SESSION_CONFIG_DEFAULTS = dict(real_world_currency_per_point=1, participation_fee=0, doc="")
LANGUAGE_CODE, REAL_WORLD_CURRENCY_CODE, USE_POINTS = "en", "USD", True
ADMIN_USERNAME, ADMIN_PASSWORD, SECRET_KEY = "admin", {secret!r}, {secret!r}
"""
# A round for each page keeps oTree's rows narrow, which is its faster form.
APP = """
from otree.api import *

ROW = widgets.RadioSelectHorizontal

class C(BaseConstants):
    NAME_IN_URL, PLAYERS_PER_GROUP, NUM_ROUNDS = "survey", None, {pages}

class Subsession(BaseSubsession):
    pass

class Group(BaseGroup):
    pass

class Player(BasePlayer):
{fields}
    comment = models.LongStringField(label={comment!r})

class Questions(Page):
    form_model, form_fields = "player", {names!r}

page_sequence = [Questions]
"""
RATING = "    {name} = models.IntegerField(label={text!r}, choices=[*range(1, 8)], widget=ROW)"
TEMPLATE = "{{ block title }}Questions{{ endblock }}{{ block content }}{{ formfields }}{{ next_button }}{{ endblock }}"


def install() -> None:
    if not (done := ENVIRONMENT / "installed").exists():
        if not (python := next(filter(None, map(shutil.which, PYTHONS)), None)):
            sys.exit("oTree needs Python 3.10 to 3.14 on the path. `--only first_token streams` runs without it.")
        print(f"Installing oTree into {ENVIRONMENT}.", file=sys.stderr)
        subprocess.run([python, "-m", "venv", "--clear", ENVIRONMENT], check=True)
        subprocess.run([ENVIRONMENT / "bin/pip", "install", "--quiet", *REQUIREMENTS], check=True, stdout=sys.stderr)
        done.touch()


class OTree:
    def __init__(self, url: str, server: Process, database: str) -> None:
        self.url, self.server, self.database = url, server, database

    def start_paths(self, people: int) -> list[str]:
        session = self._post("/api/sessions", session_config_name="survey", num_participants=people)
        found = self._post(f"/api/get_session/{session['code']}")["participants"]
        return [f"/InitializeParticipant/{participant['code']}" for participant in found]

    def _post(self, path: str, **body: object) -> dict:
        request = urllib.request.Request(
            self.url + path, json.dumps(body).encode(), {"Content-Type": "application/json"}
        )
        return json.load(urllib.request.urlopen(request))


@contextmanager
def running(stack: Stack, pages: int, ratings: dict[str, str], comment: str) -> Iterator[OTree]:
    """Its production server, on the stack's Postgres."""
    project, port = stack.folder / "otree", free_port()
    fields = "\n".join(RATING.format(name=name, text=text) for name, text in ratings.items())
    files = {
        "settings.py": SETTINGS.format(secret=secrets.token_hex(16)),
        "survey/__init__.py": APP.format(pages=pages, fields=fields, comment=comment, names=[*ratings, "comment"]),
        "survey/Questions.html": TEMPLATE,
        "_static/empty.css": "",
    }
    for name, text in files.items():
        Path(project, name).parent.mkdir(parents=True, exist_ok=True)
        Path(project, name).write_text(text)
    database = stack.parts["postgres"].new_database()
    environment = {
        "PATH": f"{ENVIRONMENT / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "DATABASE_URL": database,
        "OTREE_PRODUCTION": "1",
    }
    command = [ENVIRONMENT / "bin/otree", "prodserver", f"127.0.0.1:{port}"]
    server = Process(command, stack.folder / "otree.log", env=environment, cwd=project).start()
    try:
        url = f"http://127.0.0.1:{port}"
        wait_until(lambda: urllib.request.urlopen(f"{url}/api/otree_version").read(), ignore=[OSError])
        yield OTree(url, server, database)
    finally:
        server.kill()
