"""A participant's one address, which always shows where the server says that they are."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from participants import clocks, enrolment, erasure, flow, intake, links
from participants.markdown import image_names, page_html
from participants.models import Participant, Upload
from participants.position import MovedOn, Position, Refusal, locked, position_of, route_of
from participants.protocol.steps import ModelStep
from participants.steps import STEPS
from participants.steps.handler import Invalid
from participants.views import session
from participants.views.entry import notice

WAITING_RELOAD_SECONDS = 5


@never_cache
@require_http_methods(["GET", "POST"])
def page(request: HttpRequest, uid: str) -> HttpResponse:
    try:
        if session.is_them(request, uid):
            return _submit(request, uid) if request.method == "POST" else _show(request, uid)
    except Participant.DoesNotExist:
        pass
    return notice(request, "unknown", 403)


@never_cache
@require_http_methods(["GET", "POST"])
def withdraw(request: HttpRequest, uid: str) -> HttpResponse:
    session.require(request, uid)
    participant = get_object_or_404(Participant.objects.with_position(), uid=uid)
    if request.method == "GET" and participant.status != "withdrawn":
        return render(request, "participants/withdraw.html", frame(participant))
    with locked(uid=uid) as participant:
        erasure.withdraw(participant)
    return HttpResponseRedirect(session.page_path(uid), status=303)


@require_POST
def give_up(request: HttpRequest, uid: str) -> HttpResponse:
    session.require(request, uid)
    with suppress(Participant.DoesNotExist), locked(uid=uid) as participant:
        if intake.may_give_up(participant):
            flow.leave(participant, "technical")
    return HttpResponseRedirect(session.page_path(uid), status=303)


@require_POST
def tablet(request: HttpRequest, uid: str) -> HttpResponse:
    session.require(request, uid)
    with suppress(Participant.DoesNotExist), locked(uid=uid) as participant:
        enrolment.change_device(participant, "tablet")
    return HttpResponseRedirect(session.page_path(uid), status=303)


@require_GET
@cache_control(private=True, max_age=3600)
def upload(request: HttpRequest, uid: str, name: str) -> HttpResponse:
    session.require(request, uid)
    participant = get_object_or_404(Participant.objects.with_position(), uid=uid)
    file = participant.protocol.file
    steps = [stage.step for stage in route_of(participant)]
    texts = [file.help, file.debrief if participant.has_left else "", *(step.text for step in steps)]
    pictured = any(name in image_names(text) for text in texts if name in text)
    if not pictured and not any(name in getattr(step, "choices", ()) for step in steps):
        raise Http404  # Another arm's image would give that arm away.
    image = get_object_or_404(Upload, study=participant.study_id, name=name)
    return HttpResponse(image.content, content_type=image.content_type)


def frame(participant: Participant) -> dict[str, Any]:
    """What every one of a participant's pages gets."""
    protocol = participant.protocol
    return {
        "words": protocol.words,
        "language": protocol.file.language,
        "study_title": protocol.file.title,
        "help": page_html(protocol.file.help.strip() or protocol.words["help_default"]),
        "page_url": session.page_path(participant.uid),
        "uid": participant.uid,
        "preview": participant.mode == Participant.Mode.PREVIEW,
        "may_be_ipad": participant.device == "desktop" and enrolment.device_decides(participant),
        "can_withdraw": participant.consented_at is not None and participant.status != "withdrawn",
    }


def step_context(at: Position[Any], form: QueryDict | None = None, problem: Exception | None = None) -> dict[str, Any]:
    errors = problem.errors if isinstance(problem, Invalid) else {}
    return frame(at.participant) | {
        "visit": at.visit.pk,
        "title": at.step.title,
        "text": page_html(at.step.text),
        "progress": _progress(at),
        "error": problem.say(at.protocol) if isinstance(problem, Refusal) else "",
        **STEPS[at.step.type].context(at, form, errors),
    }


def exit_context(participant: Participant) -> dict[str, Any]:
    protocol, exit = participant.protocol, participant.status
    code = links.completion_code(participant.version, participant.exit_earned)
    on_prolific = protocol.file.recruitment.source == "prolific"
    return frame(participant) | {
        "exit": exit,
        "title": protocol.words[f"exit_{exit}_title"],
        "message": protocol.words[f"exit_{exit}"],
        "debrief": page_html(protocol.file.debrief) if participant.exposed else "",
        "code": code,
        "return_url": links.PROLIFIC_RETURN.format(code=code) if on_prolific else "",
    }


def _show(request: HttpRequest, uid: str) -> HttpResponse:
    participant = Participant.objects.with_position().get(uid=uid)
    if not _only_reads(participant):
        with locked(uid=uid) as participant:
            return _render(request, participant)
    return _render(request, participant)


def _only_reads(participant: Participant) -> bool:
    if participant.status != Participant.ACTIVE:
        return participant.has_left
    at = position_of(participant)
    return at.visit.started_at is not None and not isinstance(at.step, ModelStep)


def _render(
    request: HttpRequest, participant: Participant, form: QueryDict | None = None, problem: Exception | None = None
) -> HttpResponse:
    session.mark_seen(participant)
    if participant.status == Participant.WAITING and (place := intake.admit(participant)):
        context = frame(participant) | {"place": place, "reload_seconds": WAITING_RELOAD_SECONDS}
        context["may_give_up"] = intake.may_give_up(participant)
        return render(request, "participants/waiting.html", context)
    if participant.has_left:
        return render(request, "participants/exit.html", exit_context(participant))
    at = position_of(participant)
    if at.visit.started_at is None:
        clocks.start(at)
    context = step_context(at, form, problem)
    return render(request, f"participants/{at.step.type}.html", context, status=400 if problem else 200)


def _submit(request: HttpRequest, uid: str) -> HttpResponse:
    form, visit = request.POST, request.POST.get("visit", "")
    try:
        with locked(uid=uid) as participant:
            at = position_of(participant)
            if visit != str(at.visit.pk) or at.visit.started_at is None:
                raise MovedOn
            if form.get("action") == "skip" and participant.mode == Participant.Mode.PREVIEW:
                flow.advance(at)
            else:
                flow.submit(at, form)
    except MovedOn:
        pass
    except (Refusal, Invalid) as problem:
        with locked(uid=uid) as participant:
            if visit == str(participant.visit_id):
                reasons = problem.errors.values() if isinstance(problem, Invalid) else [problem]
                participant.log("refused", reasons=sorted({reason.word for reason in reasons}))
                return _render(request, participant, form, problem)
    return HttpResponseRedirect(session.page_path(uid), status=303)


def _progress(at: Position[Any]) -> int:
    """A percentage, since a count of steps could tell arms apart."""
    route = route_of(at.participant) if at.participant.place else at.protocol.sample_routes[0]
    return round(100 * [stage.key for stage in route].index(at.stage.key) / len(route))
