"""The general worker's slow tasks, which have a queue of their own."""

from analysis.exports import jobs
from participants.gateway import app


@app.task(name=jobs.BUILD_TASK, shared=False)
def build_export(pk: int) -> None:
    jobs.build(pk)


@app.task(name="analysis.sweep_exports", shared=False)
def sweep_exports() -> None:
    jobs.sweep()
