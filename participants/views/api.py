"""The JSON calls of a design or chat page, and the browser's own events from any page."""

import json
from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from pydantic import BaseModel, ConfigDict, Field, InstanceOf, StrictBool

from participants.chat import actions, attempts
from participants.chat.state import state_of
from participants.models import Event, Participant
from participants.position import MovedOn, Position, Refusal, locked, position_of
from participants.protocol.steps import ModelStep
from participants.views import session

MAX_BODY_BYTES = 100_000
Short = Annotated[str, Field(max_length=100, pattern=r"^[^\x00]*$")]
Id = Annotated[int, Field(ge=0, lt=2**63)]


class Call(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    visit: Id
    key: str = Field(pattern=r"^[A-Za-z0-9_.-]{1,64}$")


class WithText(Call):
    text: InstanceOf[str]
    """Left unvalidated here, so that an unstorable character gets its own message."""


class PinCall(Call):
    attribute: Short
    label: Short
    to: Literal[0, 100] | None


class PushCall(Call):
    trait: Short
    value: float = Field(ge=-1, le=1)


class BrowserEvent(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    kind: Literal[
        "display_view",
        "display_hover",
        "display_open",
        "history_select",
        "paste",
        "insert",
        "tab_away",
        "offline",
        "help_open",
    ]
    data: dict[Short, StrictBool | Annotated[float, Field(ge=-1e9, le=1e9)] | Short] = Field({}, max_length=8)


class EventsCall(Call):
    events: list[BrowserEvent] = Field(max_length=200)


ACTIONS: dict[str, tuple[type[Call], Any]] = {
    "prompt": (WithText, actions.check_prompt),
    "message": (WithText, actions.send_message),
    "regenerate": (Call, actions.regenerate),
    "retry": (Call, actions.retry),
    "pin": (PinCall, actions.pin),
    "push": (PushCall, actions.push),
}


@never_cache
@require_GET
def state(request: HttpRequest, uid: str) -> HttpResponse:
    session.require(request, uid)
    attempts.recover(participant__uid=uid)
    try:
        with locked(uid=uid) as participant:
            at = _model_position(participant)
            if request.GET.get("visit") != str(at.visit.pk):
                raise MovedOn
            return JsonResponse(state_of(at))
    except MovedOn, Participant.DoesNotExist:
        return JsonResponse({}, status=409)


@require_POST
def act(request: HttpRequest, uid: str, action: str) -> HttpResponse:
    session.require(request, uid)
    if action not in ACTIONS:
        raise Http404
    shape, perform = ACTIONS[action]
    if (call := _read(request, shape)) is None:
        return _unreadable(uid)
    try:
        with locked(uid=uid) as participant:
            at = _model_position(participant, call.visit)
            session.mark_seen(participant)
            perform(at, **{name: value for name, value in call if name != "visit"})
            return JsonResponse(state_of(at))
    except MovedOn, Participant.DoesNotExist:
        return JsonResponse({}, status=409)
    except Refusal as refusal:
        with locked(uid=uid) as participant:
            if participant.visit_id == call.visit:
                participant.log("refused", action=action, reasons=[refusal.word])
        status = 429 if refusal.word == "error_too_fast" else 400
        return JsonResponse({"error": refusal.say(participant.protocol)}, status=status)


@require_POST
def events(request: HttpRequest, uid: str) -> HttpResponse:
    """These may come after their step has ended, as a page unloads."""
    session.require(request, uid)
    if (call := _read(request, EventsCall)) is None:
        return _unreadable(uid)
    try:
        with locked(uid=uid) as participant:
            # A tab that was left open reports its displays and polls its state, and must not hold a place for ever.
            if any(event.kind != "display_view" for event in call.events):
                session.mark_seen(participant)
            may_log = participant.consented_at or participant.mode == Participant.Mode.PREVIEW
            if may_log and participant.visits.filter(pk=call.visit).exists() and participant.has_room_for_events():
                Event.objects.bulk_create(
                    (
                        Event(participant=participant, visit_id=call.visit, key=f"{call.key}/{index}", **dict(event))
                        for index, event in enumerate(call.events)
                    ),
                    ignore_conflicts=True,
                )
    except Participant.DoesNotExist:
        return JsonResponse({}, status=409)
    return HttpResponse(status=204)


def _model_position(participant: Participant, visit: int | None = None) -> Position[ModelStep]:
    at = position_of(participant, visit)
    # Until its page has been sent a step's clock has not started, so nothing may be done on it.
    if not isinstance(at.step, ModelStep) or at.visit.started_at is None:
        raise MovedOn
    return at


def _read[CallT: Call](request: HttpRequest, shape: type[CallT]) -> CallT | None:
    try:
        return shape.model_validate(json.loads(request.body)) if len(request.body) <= MAX_BODY_BYTES else None
    except ValueError, RecursionError:
        return None


def _unreadable(uid: str) -> HttpResponse:
    words = get_object_or_404(Participant.objects.with_position(), uid=uid).protocol.words
    return JsonResponse({"error": words["error_unreadable"]}, status=400)
