"""Each cell's steps, with a link that starts a preview at any of them."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize

from participants.admin.frame import VIEWER, is_owner, render_study, study_page
from participants.intake import intake_of
from participants.links import Trial, trial_path
from participants.models import Participant, Study
from participants.protocol.outline import Stage
from participants.protocol.steps import Avatar, Chat, ModelStep, Page

SPEEDS = {1: "Real time", 10: "10 times faster"}


@study_page("preview/", "preview", VIEWER, tab=(30, "Preview"))
def preview(request: HttpRequest, study: Study) -> HttpResponse:
    def chosen[T](name: str, options: Sequence[T]) -> T:
        """The first, unless another is asked for. A cell may not outlive a change of version."""
        return next((option for option in options if str(option) == request.GET.get(name)), options[0])

    numbers = list(study.versions.order_by("-number").values_list("number", flat=True))
    version = study.versions.get(number=chosen("version", numbers))
    protocol, design = version.protocol, version.protocol.design
    cell, order = chosen("cell", list(design.cells)), chosen("order", range(len(design.orders)))
    speed, owner = chosen("speed", list(SPEEDS)), is_owner(request, study)
    # A batch of its own, so that earlier previews cannot have filled the cells.
    batch = f"preview-{secrets.token_hex(4)}"

    def link(**start: Any) -> str:
        trial = Trial(
            version=version.number, mode=Participant.Mode.PREVIEW, batch=batch, clock_scale=1 / speed, **start
        )
        return trial_path(study, trial) if owner else ""

    differing = {slot.name for slot in protocol.outline.slots if slot.differs}
    rows = [
        {
            "stage": stage,
            "differs": stage.name in differing,
            "facts": list(_facts(stage)),
            "link": link(cell=cell, order=order, step=stage.key),
        }
        for stage in protocol.route(cell, design.orders[order])
    ]
    context = {
        "numbers": numbers,
        "version": version,
        "cells": list(design.cells),
        "cell": cell,
        "design": design,
        "order": order,
        "speeds": SPEEDS.items(),
        "speed": speed,
        "rows": rows,
        "as_arrival": link(),
        "no_model": intake_of(version).paused,
    }
    return render_study(request, study, "admin/studies/preview.html", context)


def _facts(stage: Stage) -> Iterator[str]:
    step = stage.step
    if earlier := [name for name in step.when if name not in stage.levels]:
        yield f"Only for some answers to {', '.join(earlier)}"
    if stage.questions:
        yield f"{len(stage.questions)} question{pluralize(len(stage.questions))}"
    if isinstance(step, Avatar):
        yield f"{len(step.choices)} to choose from"
    if isinstance(step, Page) and step.min_seconds:
        yield f"At least {step.min_seconds:g} s"
    if isinstance(step, ModelStep):
        yield f"Displays {', '.join(step.display) or 'nothing'}"
    if isinstance(step, Chat):
        yield "Given prompt" if step.system_prompt else "The participant's prompt"
        yield f"{step.min_turns} to {step.max_turns} messages"
        if step.min_minutes:
            yield f"At least {step.min_minutes:g} min"
        if step.max_minutes:
            yield f"At most {step.max_minutes:g} min"
