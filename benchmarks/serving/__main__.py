"""python -m benchmarks.serving [--json] [--rows ROW ...] [--random-weights SHAPE]"""

import argparse
import json
import os
import platform
import sys
from importlib.util import find_spec
from typing import Any

lazy import torch

from modelserver.client import OPENMP
lazy from benchmarks.serving import load
lazy from benchmarks.serving.ratios import CHAT_ROWS, Ratios
lazy from benchmarks.serving.workload import SHAPES, Setup
lazy from modelserver.engine.products import fastest_dtype
lazy from modelserver.loading import uses_graphs

ROWS = ["one_stream", "many_streams", "vs_continuous_batching", "readout", "score", "taps", "latency", "endurance"]


def main() -> None:
    os.environ.update(OPENMP | os.environ)  # as in a worker, for every side; torch reads it when imported
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    parser = argparse.ArgumentParser(prog="python -m benchmarks.serving", description="Time the model server.")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rows", nargs="+", choices=ROWS, help="default: all; score needs TransformerLens")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--random-weights", type=str.lower, choices=SHAPES, help="needs no download")
    parser.add_argument("--streams", type=positive, default=64 if device.type == "cuda" else 16)
    parser.add_argument("--turns", type=positive, default=6)
    parser.add_argument("--graphs", action=argparse.BooleanOptionalAction, default=uses_graphs(device))
    options = parser.parse_args()
    rows = options.rows or [name for name in ROWS if name != "score" or find_spec("transformer_lens")]
    model = options.random_weights or options.model
    setup = Setup(model, bool(options.random_weights), device, options.graphs, options.streams, options.turns)

    hardware = torch.cuda.get_device_name() if device.type == "cuda" else platform.machine()
    conditions = {"device": hardware, "threads": torch.get_num_threads(), "dtype": str(fastest_dtype(device))}
    report: dict[str, Any] = {"ratios": {}, "rows": {}, "conditions": vars(setup) | conditions}
    # These go first: their processes size the cache from a GPU's free memory.
    for name in [name for name in ("latency", "endurance") if name in rows]:
        print(f"Measuring {name}", file=sys.stderr)
        report[name] = getattr(load, name)(setup)
    if compared := [name for name in rows if name not in report]:
        ratios = Ratios(setup)
        for name in [name for name in compared if name not in CHAT_ROWS]:
            print(f"Measuring {name}", file=sys.stderr)
            report["rows"][name] = getattr(ratios, name)()
        if chat_rows := [name for name in compared if name in CHAT_ROWS]:
            print(f"Measuring {', '.join(chat_rows)}", file=sys.stderr)
            report["rows"] |= ratios.chats(chat_rows)
    report["ratios"] = {name: row["ratio"] for name, row in report["rows"].items()}
    print(json.dumps(report) if options.json else outline(report))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def outline(report: dict[str, Any], indent: str = "") -> str:
    lines = []
    for name, value in report.items():
        if isinstance(value, dict):
            lines += [f"{indent}{name}", outline(value, indent + "  ")] if value else []
        else:
            lines.append(f"{indent}{name}: {round(value, 2) if isinstance(value, float) else value}")
    return "\n".join(lines)


if __name__ == "__main__":
    main()
