"""The general worker's Celery app: its tasks, queues and timers. Import it once Django is set up."""

from typing import Any

from celery.signals import task_postrun
from celery.states import SUCCESS
from django.db import close_old_connections
from django.utils.module_loading import autodiscover_modules

from analysis.exports.jobs import EXPORT_QUEUE
from modelserver.broker import show_health
from modelserver.contracts import GENERAL_QUEUE
from participants.gateway import app

THREADS = {GENERAL_QUEUE: 4, EXPORT_QUEUE: 1}
"""Each queue has threads of its own, so that storing a reply never waits behind an export."""
TIMERS = {"participants.recover_turns": 5, "participants.forget_platform_ids": 600, "analysis.sweep_exports": 60}

autodiscover_modules("tasks")
app.conf.task_routes = {"analysis.*": {"queue": EXPORT_QUEUE}}
app.conf.beat_schedule = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}} for task, seconds in TIMERS.items()
}


@task_postrun.connect
def after_task(state: str, **details: Any) -> None:
    close_old_connections()
    if state == SUCCESS:
        show_health()
