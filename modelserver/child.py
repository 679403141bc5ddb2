"""The engine's process: `python -m modelserver.child PACK`. Orders come on stdin, updates leave on stdout."""

import logging
import os
import signal
import sys
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from modelserver import extra
from modelserver.client import Order, Update
lazy from modelserver.service import Service  # slow, so only once the listener can notice a dead parent


def main(pack_folder: Path) -> int:
    # Ctrl-C reaches the whole process group, but the parent decides when its requests may end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    updates = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not land among the updates
    orders: SimpleQueue[Order] = SimpleQueue()
    threading.Thread(target=_listen, args=[orders], daemon=True).start()

    try:
        service = Service.open(pack_folder)
    except Exception as error:
        _send(updates, Update(refusal=(str(error) or type(error).__name__) if extra.installed() else extra.MISSING))
        return 1
    _send(updates, Update(load=service.load()))
    while True:
        for _ in range(max(orders.qsize(), not service.busy)):
            order = orders.get()
            if order.request:
                service.submit(order.key, order.request)
            else:
                service.cancel(order.key)
        _send(updates, Update(events=service.step(), load=service.load()))


def _listen(orders: SimpleQueue[Order]) -> None:
    """The system closes stdin however the parent ends, SIGKILL included."""
    try:
        # A handle of its own: at exit, Python aborts if a daemon thread holds the lock of sys.stdin.
        for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
            orders.put(Order.decode(line))
    finally:
        os._exit(0)


def _send(updates: BinaryIO, update: Update) -> None:
    updates.write(update.encode())
    updates.flush()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
