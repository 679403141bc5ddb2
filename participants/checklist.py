"""What to look at before real people are sent to a study. Only `versions.launch_problems` stops a launch."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.db import connection
from django.template.defaultfilters import pluralize

from participants import gateway
from participants.intake import intake_of
from participants.models import Version
from participants.protocol.protocol import Protocol
from participants.protocol.steps import Chat
from participants.steps.simple import inference_notice
from participants.versions import bundled_studies, displayed, launch_problems

State = Literal["blocked", "attention", "ready"]
LABELS: dict[State, str] = {"blocked": "Blocks launch", "attention": "Check", "ready": "Ready"}


@dataclass(frozen=True)
class Point:
    name: str
    state: State
    detail: str

    @property
    def label(self) -> str:
        return LABELS[self.state]


@dataclass(frozen=True)
class Checklist:
    points: list[Point]
    """The worst first."""

    @property
    def blocked(self) -> bool:
        return any(point.state == "blocked" for point in self.points)


def checklist(version: Version) -> Checklist:
    protocol = version.protocol
    points = [
        *(Point("Study file", "blocked", problem) for problem in launch_problems(version)),
        *_model(version),
        _codes(protocol),
        _consent(protocol),
        _debrief(protocol),
        *_help(protocol),
        _database(),
        _address(),
    ]
    return Checklist(sorted(points, key=lambda point: list(LABELS).index(point.state)))


def _model(version: Version) -> Iterator[Point]:
    if version.pack is None:
        yield Point("Workers", "ready", "No step uses the model, so no worker is needed.")
        return
    intake, workers = intake_of(version), len(gateway.workers(version.pack_id))
    if intake.paused:
        yield Point("Workers", "attention", f"{intake.paused} Arrivals will wait in line until that changes.")
    else:
        alive = f"{workers} model worker{pluralize(workers, ' is,s are')} alive"
        yield Point("Workers", "ready", f"{alive}. Up to {intake.capacity} people take part at once; others wait.")
    shown = displayed(version.protocol)
    if weak := [f"{one.name} ({one.validity.value:.2f})" for one in shown if one.validity.weak]:
        yield Point("Pack", "attention", f"{version.pack} reads these weakly, and they are shown: {', '.join(weak)}.")
    else:
        readings = "No reading that is shown is weak." if shown else "No real reading is shown."
        yield Point("Pack", "ready", f"{version.pack} is registered. {readings}")


def _codes(protocol: Protocol) -> Point:
    recruitment = protocol.file.recruitment
    codes = list(recruitment.codes.values())
    if shared := [exit for exit, code in recruitment.codes.items() if codes.count(code) > 1]:
        return Point("Completion codes", "attention", f"These exits share a code with another: {', '.join(shared)}.")
    if recruitment.source == "prolific" and "completed" not in recruitment.codes:
        detail = "The codes were made up here. Copy them from the Recruitment tab into your study on Prolific."
        return Point("Completion codes", "attention", detail)
    return Point("Completion codes", "ready", "Each kind of exit has its own code.")


def _consent(protocol: Protocol) -> Point:
    form = " ".join(protocol.steps[0].text.split())
    examples = (" ".join(path.read_text(encoding="utf-8").split()) for path in bundled_studies().values())
    if any(f"text: | {form} - type:" in example for example in examples):
        return Point("Consent", "attention", "This is a bundled study's example form. Put your approved one in.")
    inference = " It names what the model infers about people." if inference_notice(protocol) else ""
    return Point("Consent", "ready", f"The form comes first, and declining has its own exit.{inference}")


def _debrief(protocol: Protocol) -> Point:
    if protocol.file.debrief.strip():
        return Point("Debrief", "ready", "It is shown at every exit after exposure.")
    if protocol.file.between or protocol.model_steps:
        return Point("Debrief", "attention", "There is none, so nobody is told what the study was about.")
    return Point("Debrief", "ready", "There is none, and the study has no hidden arm and no model.")


def _help(protocol: Protocol) -> Iterator[Point]:
    if protocol.file.help.strip():
        yield Point("Help", "ready", "The study's own help is linked from every page.")
    elif any(isinstance(step, Chat) for step in protocol.steps):
        detail = "The help link shows only general advice. Give local crisis lines and your contact under help."
        yield Point("Help", "attention", detail)


def _database() -> Point:
    if connection.vendor == "postgresql":
        return Point("Postgres", "ready", "The data are in Postgres.")
    return Point("Postgres", "attention", "SQLite writes for one person at a time. Use it only for pilots.")


def _address() -> Point:
    if settings.HTTPS:
        return Point("HTTPS", "ready", f"Links begin with {settings.PUBLIC_URL}.")
    detail = f"Links begin with {settings.PUBLIC_URL}, which is not encrypted. Set PUBLIC_URL to an https address."
    return Point("HTTPS", "attention", detail)
