"""Times the statistics and the report without a database: python -m benchmarks.report PARTICIPANTS"""

import argparse
import json
import resource
import time

from analysis.report.page import Report
from analysis.stats.run import run_plan
from tests.analysis.simulated import EVERYTHING, extras, participants, plan

TURNS_EACH = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("participants", type=int)
    table = participants(parser.parse_args().participants)
    study_extras, start = extras(table, TURNS_EACH), time.perf_counter()
    report = Report(run_plan(table, plan(EVERYTHING)), "Benchmark", study_extras)
    measured = {"tests_s": time.perf_counter() - start}
    measured["html_kb"] = len(report.html().encode()) / 1000
    measured["with_html_s"] = time.perf_counter() - start
    report.files()
    measured["with_all_files_s"] = time.perf_counter() - start
    measured["peak_mb"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps({name: round(value, 1) for name, value in measured.items()}))


if __name__ == "__main__":
    main()
