"""A rehearsal's own server: `PORT PACK_HASH`. It prints one line, "ready" or why not, and stops when its input ends."""

import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import django

from modelserver.client import EngineError, EngineProcess
from modelserver.worker import Engine
lazy from participants import gateway
lazy from studyplatform.runner import serve

READY = "ready"
LOOK_SECONDS = 0.05


def main(make_engine: Callable[[Path], Engine] = EngineProcess) -> None:
    django.setup()

    def start_engine(folder: Path) -> Engine:
        engine = make_engine(folder)
        try:
            engine.wait_ready()
        except EngineError as error:
            print("The model did not start:", *str(error).split(), flush=True)
            raise
        return engine

    port, pack = int(sys.argv[1]), sys.argv[2]
    threading.Thread(target=_stop_with_input, daemon=True).start()
    threading.Thread(target=_announce, args=(port, pack), daemon=True).start()
    serve("127.0.0.1", port, make_engine=start_engine)


def _announce(port: int, pack: str) -> None:
    def listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    while (pack and not gateway.workers(pack)) or not listening():
        time.sleep(LOOK_SECONDS)
    print(READY, flush=True)


def _stop_with_input() -> None:
    """Nothing here is worth saving, and the engine's process follows when its own input ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
