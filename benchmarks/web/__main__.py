import argparse
import asyncio
import json
import os
import resource
import shutil
import subprocess
import sys
from typing import Any

from benchmarks.serving.__main__ import outline, positive
from benchmarks.web import chats, otree, pages
from tests.deployed.stack import Stack
from tests.services import postgres_program

PARTS = ["pages", "first_token", "streams"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.web", description="The web side under load.")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--people", type=positive, default=100, help="turning pages at once")
    parser.add_argument("--rounds", type=positive, default=3, help="of page turns, for each side")
    parser.add_argument("--chatting", type=positive, default=50, help="people whose first tokens are timed")
    parser.add_argument("--streams", type=positive, default=500)
    parser.add_argument("--processes", type=positive, default=2, help="web processes; oTree can run only one")
    options = parser.parse_args()
    if not (postgres_program("postgres") and shutil.which("redis-server")):
        sys.exit("Install Postgres and Redis: this benchmark starts servers of its own.")
    if "pages" in options.only:
        try:
            otree.install()
        except subprocess.CalledProcessError:
            sys.exit("oTree could not be installed. `--only first_token streams` runs without it.")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))

    report: dict[str, Any] = {"ratios": {}, "cores": os.cpu_count(), "web_processes": options.processes}
    with Stack(durable=True, WEB_PROCESSES=options.processes, ARRIVALS_PER_MINUTE=10**6) as stack:
        stack.launch(pages.study(), chats.study())
        if "pages" in options.only:
            print("Turning pages on both platforms.", file=sys.stderr)
            report["pages"] = pages.compare(stack, options.people, options.rounds)
            ours, theirs = report["pages"]["studyplatform"], report["pages"]["otree"]
            report["ratios"]["vs_otree"] = ours["turns_per_second"] / theirs["turns_per_second"]
            report["ratios"]["vs_otree_cpu"] = theirs["server_cpu_ms_per_turn"] / ours["server_cpu_ms_per_turn"]
        if "first_token" in options.only:
            print("Timing first tokens.", file=sys.stderr)
            report["first_token"] = asyncio.run(chats.first_tokens(stack, options.chatting, turns=4))
        if "streams" in options.only:
            print("Holding streams open.", file=sys.stderr)
            report["streams"] = asyncio.run(chats.open_streams(stack, options.streams))
    report["load_average"] = os.getloadavg()[0]
    print(json.dumps(report) if options.json else outline(report))


if __name__ == "__main__":
    main()
