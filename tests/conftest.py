import re
import threading
from contextlib import nullcontext

import pytest
import uvicorn
from hypothesis import settings as hypothesis_settings

from modelserver.contracts import Heartbeat
from modelserver.manifest import read_manifest
from modelserver.worker import ModelWorker
from participants import gateway, versions
from participants.chat.attempts import settle
from participants.packs import register_pack
from tests.fakes import FakeEngine, save_fake_pack
from tests.plugin import POSTGRES_PORT, PROGRAMS, need
from tests.services import Postgres, Redis, free_port, wait_until

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres_if_installed():
    with Postgres(POSTGRES_PORT) if PROGRAMS["postgres"] else nullcontext() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres_if_installed, django_db_modify_db_settings_parallel_suffix, tmp_path_factory):
    from django.conf import settings

    if not postgres_if_installed:
        # In a file, since threads cannot share SQLite's memory without failing on each other's locks.
        settings.DATABASES["default"]["TEST"]["NAME"] = str(tmp_path_factory.mktemp("sqlite") / "test.sqlite3")


@pytest.fixture(scope="session")
def postgres(postgres_if_installed):
    need("postgres")
    return postgres_if_installed


@pytest.fixture(scope="session")
def redis_server():
    need("redis")
    with Redis() as server:
        yield server


@pytest.fixture(autouse=True)
def quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture(scope="session")
def fake_pack(tmp_path_factory):
    return save_fake_pack(tmp_path_factory.mktemp("pack"))


@pytest.fixture
def owner(django_user_model):
    return django_user_model.objects.create_user("owner", is_staff=True)


@pytest.fixture
def make_study(owner, fake_pack):
    """Save and launch a study, from its text or a bundled study's name, on the fake pack."""
    register_pack(fake_pack)

    def make(text, launch=True, user=owner):
        if text in versions.bundled_studies():
            text = versions.read_study_file(text)[0]
        text = re.sub(r"(?m)^pack: smollm.*$", "pack: fake", text)
        version = versions.save_study(text if "\npack: " in text else f"{text}\npack: fake\n", user)
        if launch:
            versions.launch(version, user)
        return version.study

    return make


class InlineModel(FakeEngine):
    """Answers each request as it is dispatched, or with `held` set to a list, when `release` is called."""

    held = None

    def dispatch(self, request):
        gateway.streams.open(request)
        if self.held is None:
            self.answer(request)
        else:
            self.held.append(request)

    def answer(self, request):
        for event in self.submit(request):
            gateway.streams.publish(request.id, event)
        settle(request.id)

    def release(self):
        held, self.held = self.held, None
        for request in held:
            self.answer(request)


@pytest.fixture
def model(monkeypatch, fake_pack):
    """For tests through Django's test client: a fake model, without Celery."""
    engine = InlineModel(fake_pack)
    engine.workers = [Heartbeat(worker="inline", pack=read_manifest(fake_pack)[1], load=engine.load())]
    monkeypatch.setattr(gateway, "dispatch", engine.dispatch)
    monkeypatch.setattr(gateway.streams, "heartbeats", lambda: engine.workers)
    return engine


@pytest.fixture(scope="session")
def running_site(fake_pack):
    from studyplatform.asgi import application

    port, engine = free_port(), FakeEngine(fake_pack)
    server = uvicorn.Server(uvicorn.Config(application, port=port, lifespan="off", log_level="error", ws="none"))
    threading.Thread(target=server.run, daemon=True).start()
    with ModelWorker(engine, read_manifest(fake_pack)[1], gateway.streams, "").in_background():
        wait_until(lambda: server.started)
        engine.url, engine.server = f"http://127.0.0.1:{port}", server.server_state
        yield engine
    server.should_exit = True


@pytest.fixture
def site(running_site, transactional_db, settings):
    """The ASGI server and a Celery model worker, over the test database. It is the fake engine, with `.url`."""
    running_site.reset()
    settings.PUBLIC_URL = running_site.url
    yield running_site
    # A request that outlived its browser would deadlock with the emptying of the database.
    wait_until(lambda: not (running_site.server.connections or running_site.server.tasks))
