"""Times every researcher's page on Postgres, at a small and a large study, and each command's start-up.

Pages go through Django's whole stack in this process, without a network. CPU time counts Postgres too, and moves less
than wall time on a busy machine.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django
import psutil
from django.core.management import get_commands

from tests.services import Postgres, postgres_program
lazy from benchmarks.admin_site import Site

PAGE_LIMIT_MS, COMMAND_LIMIT_MS = 300, 2000
COMMANDS = {
    "add_pack": ["{pack}"],
    "add_researcher": ["colleague"],
    "analyze": ["no-such-study"],
    "export": ["no-such-study"],
    "load_study": ["{file}", "--check"],
    "reconcile": ["no-such-study", "{file}"],
    "rehearse": ["no-such-study"],
    "schema": [],
}
"""These do a small job or refuse, so that their imports count. Those that serve or load a model get --help."""


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.admin_pages", description=__doc__)
    parser.add_argument("--study", default="persona-drift", help="a bundled study")
    parser.add_argument("--participants", type=int, nargs="+", default=[50, 5000])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not postgres_program("postgres"):
        sys.exit("Install Postgres: this benchmark starts a server of its own.")
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        os.environ.pop("REDIS_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="studyplatform.settings", DATABASE_URL=postgres.url, DATA_DIR=folder)
        django.setup()
        site, report = Site(options.study, Path(folder)), {"pages": {}}
        server = psutil.Process(postgres.process.pid)
        for size in sorted(options.participants):
            print(f"Filling the study to {size} participants.", file=sys.stderr)
            site.grow_to(size)
            for name, request in site.requests().items():
                figures = measure(request, lambda: time.process_time() + cpu_of(server), options.repeats)
                report["pages"].setdefault(name, {})[size] = figures
        report["commands"] = time_commands(site, options.repeats)
        site.close()
    report["load_average"] = os.getloadavg()[0]
    print(json.dumps(report) if options.json else as_table(report))


def measure(work, cpu_clock, repeats):
    """The first run, which fills caches, is given apart. `work` may return figures of its own."""
    walls = []
    for run in range(repeats + 1):
        if run == 1:
            cpu = cpu_clock()
        start = time.perf_counter()
        figures = work()
        walls.append(1000 * (time.perf_counter() - start))
    times = {"ms": statistics.median(walls[1:]), "cpu_ms": 1000 * (cpu_clock() - cpu) / repeats, "first_ms": walls[0]}
    return {name: round(value) for name, value in times.items()} | figures


def cpu_of(server):
    return sum(sum(process.cpu_times()[:4]) for process in [server, *server.children()] if process.is_running())


def time_commands(site, repeats):
    def children():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def run(name):
        arguments = [part.format(pack=site.pack, file=site.file) for part in COMMANDS.get(name, ["--help"])]
        done = subprocess.run([sys.executable, "manage.py", name, *arguments], capture_output=True, input=b"")
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return {"arguments": " ".join(COMMANDS.get(name, ["--help"]))}

    ours = sorted(name for name, app in get_commands().items() if Path(app).is_dir())
    return {name: measure(lambda name=name: run(name), children, min(repeats, 3)) for name in ours}


def as_table(report):
    def line(name, figures, limit):
        times = "".join(f"{one['ms']:7} ({one['cpu_ms']:5})" for one in figures)
        last = figures[-1]
        extra = f"{last['queries']:4} queries {last['kb']:5} kB" if "queries" in last else f"  {last['arguments']}"
        return f"{name:38}{times}{extra}{'  over the limit' * (last['ms'] > limit)}"

    pages = sorted(report["pages"].items(), key=lambda page: -list(page[1].values())[-1]["ms"])
    sizes = "".join(f"{size:15}" for size in pages[0][1])
    return "\n".join(
        [
            f"{'Median ms (CPU ms)':38}{sizes}",
            *(line(name, list(sized.values()), PAGE_LIMIT_MS) for name, sized in pages),
            *(line(f"studyplatform {name}", [one], COMMAND_LIMIT_MS) for name, one in report["commands"].items()),
            f"Load average: {report['load_average']:.1f}",
        ]
    )


if __name__ == "__main__":
    main()
