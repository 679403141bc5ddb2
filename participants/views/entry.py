"""The ways in: a study's link, and a resume link from the researcher."""

import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.signing import BadSignature
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from participants import enrolment, links
from participants.enrolment import Credentials, TurnedAway
from participants.models import Participant, Study, Version
from participants.prolific import entry as prolific
from participants.protocol.study import Device
from participants.protocol.words import platform_words
from participants.views.session import let_in, remember

ANONYMOUS_COOKIE = "anonymous"


def notice(request: HttpRequest, name: str, status: int, version: Version | None = None) -> HttpResponse:
    """Without a version, it is in the language of the study that the address belongs to, and does not name it."""
    context: dict[str, Any] = _frame(version) if version else _frame(_version_at(request)) | {"study_title": ""}
    words = context["words"]
    context |= {"title": words[f"notice_{name}_title"], "message": words[f"notice_{name}"], "again": status == 500}
    return render(request, "participants/notice.html", context, status=status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return notice(request, "forbidden", 403)


def missing(request: HttpRequest, exception: Exception) -> HttpResponse:
    return notice(request, "missing", 404)


def fault(request: HttpRequest) -> HttpResponse:
    # The fault may be the database's, or this study's. Asking again would then fail again, after another wait.
    if not isinstance(sys.exception(), DatabaseFault):
        with suppress(Exception):
            return notice(request, "fault", 500)
    request.resolver_match = None
    return notice(request, "fault", 500)


def cookies_needed(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.path.startswith("/admin/"):
        return render(request, "admin/studies/expired.html", status=403)
    return notice(request, "unknown", 403)


@never_cache
@require_http_methods(["GET", "POST"])
def enter(request: HttpRequest, name: str) -> HttpResponse:
    study = Study.objects.select_related("live_version").defer("live_version__source").filter(name=name).first()
    version = study.live_version if study else None
    try:
        if study and "trial" in request.GET:
            return _enter_trial(request, study)
        if not (study and version):
            raise TurnedAway("not_open", 404)
        version.study = study
        source = version.protocol.file.recruitment.source
        return {"prolific": _from_prolific, "anonymous": _anonymous, "codes": _with_code}[source](request, version)
    except TurnedAway as refusal:
        return notice(request, refusal.notice, refusal.status, version)


@never_cache
@require_GET
def resume(request: HttpRequest) -> HttpResponse:
    try:
        return let_in(enrolment.resume(_device(request), uid=links.read_resume(request.GET.get("token", ""))))
    except BadSignature, Participant.DoesNotExist:
        return notice(request, "expired_link", 403)


def _from_prolific(request: HttpRequest, version: Version) -> HttpResponse:
    who = prolific.read_link(request.GET)
    if version.protocol.file.recruitment.secure_link and not enrolment.is_known(version, who):
        prolific.verify(request.GET.get("prolific_token", ""), who, settings.PUBLIC_URL + request.path)
    return _enrol(request, version, who)


def _anonymous(request: HttpRequest, version: Version) -> HttpResponse:
    returning = request.get_signed_cookie(ANONYMOUS_COOKIE, None)
    who = Credentials(returning) if returning else Credentials()
    response = _enrol(request, version, who)
    remember(response, ANONYMOUS_COOKIE, who.platform_id, request.path)
    return response


def _with_code(request: HttpRequest, version: Version) -> HttpResponse:
    typed = request.POST.get("code") or request.GET.get("code", "")
    if code := links.read_lab_code(version.study, typed):
        return _enrol(request, version, Credentials(code))
    error = version.protocol.words["error_code"] if typed or request.method == "POST" else ""
    context = _frame(version) | {"code": typed, "error": error}
    return render(request, "participants/code.html", context, status=400 if error else 200)


def _enter_trial(request: HttpRequest, study: Study) -> HttpResponse:
    try:
        trial = links.read_trial(study, request.GET["trial"])
    except BadSignature:
        raise TurnedAway("expired_link", 403) from None
    who = prolific.read_link(request.GET) if "PROLIFIC_PID" in request.GET else Credentials()
    return _enrol(request, study.versions.defer("source").get(number=trial.version), who, trial)


def _enrol(request: HttpRequest, version: Version, who: Credentials, trial: links.Trial | None = None) -> HttpResponse:
    return let_in(enrolment.enrol(version, who, _device(request), request.META.get("REMOTE_ADDR", ""), trial))


def _device(request: HttpRequest) -> Device:
    return enrolment.device_of(request.headers.get("User-Agent", ""))


def _version_at(request: HttpRequest) -> Version | None:
    found = request.resolver_match
    if not found or found.namespace != "participants":
        return None
    if "uid" in found.kwargs:
        chosen = Participant.objects.filter(uid=found.kwargs["uid"]).values("version")
    else:
        chosen = Study.objects.filter(name=found.kwargs.get("name")).values("live_version")  # type: ignore[assignment]
    return Version.objects.defer("source").filter(pk__in=chosen).first()


def _frame(version: Version | None) -> dict[str, Any]:
    if version is None:
        return {"words": platform_words(), "language": "en"}
    file = version.protocol.file
    return {"words": version.protocol.words, "language": file.language, "study_title": file.title}
