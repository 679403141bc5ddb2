"""Times the full zip and the report on a throwaway Postgres: python -m benchmarks.exports [--participants N ...]

Each is built as the general worker builds it, stored in the database, in a fresh process whose imports are timed too.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
lazy from django.contrib.auth.models import User

from tests.services import Postgres, free_port
lazy from analysis.exports import jobs
lazy from analysis.models import Export
lazy from benchmarks.population import populate
lazy from participants import versions
lazy from participants.models import Study
lazy from participants.packs import register_pack
lazy from tests.fakes import save_fake_pack

WHAT = {"zip": "all", "report": "report"}


def fill(name: str, participants: int, turns: int) -> None:
    call_command("migrate", verbosity=0)
    register_pack(save_fake_pack(Path(settings.DATA_DIR, "pack")))
    text = re.sub(r"(?m)^pack: .*$", "", versions.read_study_file(name)[0]) + "\npack: fake\n"
    version = versions.save_study(text, User.objects.get_or_create(username="owner")[0])
    versions.launch(version, None)
    populate(version.study, participants - version.study.participants.count(), turns, leaving=0, seed=participants)


def measure(table: str) -> dict[str, float]:
    export = Export.objects.create(study=Study.objects.get(), user=User.objects.get(), table=table, format="zip")
    started, cpu = time.perf_counter(), time.process_time()
    with CaptureQueriesContext(connection) as queries:
        # Logging a query would copy each stored part as text.
        connection.ops.last_executed_query = lambda cursor, sql, params: sql
        jobs.build(export.pk)
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    export.refresh_from_db()
    assert export.status == Export.Status.DONE, export.detail
    stores = sum("INSERT" in query["sql"] for query in queries)
    return {
        "seconds": round(seconds, 1),
        "cpu_seconds": round(cpu, 1),
        "queries": len(queries) - stores,
        "parts_stored": stores,
        "peak_mb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024),
        "file_mb": round(export.size / 1e6, 1),
        "load_average": round(os.getloadavg()[0], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--study", default="neural-transparency")
    parser.add_argument("--child", choices=["fill", *WHAT], help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        django.setup()
        if options.child == "fill":
            fill(options.study, options.participants[0], options.turns)
        else:
            print(json.dumps(measure(WHAT[options.child])))
        return
    results: dict[int, dict[str, object]] = {}
    with Postgres(port := free_port()), tempfile.TemporaryDirectory() as folder:
        settings = {"DJANGO_SETTINGS_MODULE": "studyplatform.settings", "DATA_DIR": folder, "REDIS_URL": ""}
        environment = os.environ | settings | {"DATABASE_URL": Postgres.url_for(port)}
        for size in sorted(options.participants):
            for job in ("fill", *WHAT):
                print(f"{size:,} participants: {job}", file=sys.stderr)
                command = [
                    sys.executable,
                    "-m",
                    __spec__.name,
                    *sys.argv[1:],
                    f"--participants={size}",
                    f"--child={job}",
                ]
                if output := subprocess.check_output(command, env=environment):
                    results.setdefault(size, {})[job] = json.loads(output)
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
