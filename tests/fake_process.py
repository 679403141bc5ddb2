"""The platform with a fake engine: `python -m tests.fake_process serve PORT`, or `worker PACK_FOLDER`."""

import os
import sys
from pathlib import Path

from tests.fakes import FakeEngine


def serve(port):
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studyplatform.settings")
    django.setup()
    from studyplatform.runner import serve

    serve("127.0.0.1", int(port), make_engine=FakeEngine)


def worker(folder):
    from modelserver.manifest import read_manifest
    from modelserver.streams import RedisStreams
    from modelserver.worker import ModelWorker

    url = os.environ["REDIS_URL"]
    ModelWorker(FakeEngine(Path(folder)), read_manifest(Path(folder))[1], RedisStreams(url), url).serve()


if __name__ == "__main__":
    {"serve": serve, "worker": worker}[sys.argv[1]](*sys.argv[2:])
