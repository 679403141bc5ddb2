import statistics
from contextlib import suppress

import psutil

from tests.services import Process


def cpu_seconds(parts: list[Process]) -> float:
    total = 0.0
    for part in parts:
        for process in part.family():
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


def milliseconds(seconds: list[float]) -> dict[str, float]:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return {"p50_ms": 1000 * cuts[49], "p95_ms": 1000 * cuts[94], "max_ms": 1000 * max(seconds)}
