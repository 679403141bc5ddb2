"""The general worker's tasks."""

from modelserver.contracts import STORE_TASK
from participants import erasure
from participants.chat import attempts
from participants.gateway import app


@app.task(name=STORE_TASK, shared=False)
def store_result(request_id: str) -> None:
    attempts.settle(request_id)


@app.task(name="participants.recover_turns", shared=False)
def recover_turns() -> None:
    attempts.recover()


@app.task(name="participants.forget_platform_ids", shared=False)
def forget_platform_ids() -> None:
    erasure.forget_platform_ids()
