"""A study's participants, and each one's timeline. Only an owner's pages ever read a platform id."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.templatetags.static import static

from participants import links, support
from participants.admin.frame import OWNER, VIEWER, current_version, go_to, is_owner, page_url, render_study, study_page
from participants.admin.legend import legend, weak
from participants.counts import UNFINISHED
from participants.models import Identity, Participant, Study
from participants.protocol.steps import AVATARS
from participants.protocol.study import EXITS
from participants.timeline import Timeline

PEOPLE_A_PAGE = 50
STATUSES = (*UNFINISHED, *EXITS)


class SearchForm(forms.Form):
    q = forms.CharField(required=False)
    status = forms.CharField(required=False)
    cell = forms.CharField(required=False)
    mode = forms.ChoiceField(choices=Participant.Mode, required=False)


@study_page("participants/", "participants", VIEWER, tab=(40, "Participants"))
def participants(request: HttpRequest, study: Study) -> HttpResponse:
    form = SearchForm(request.GET)
    found = (
        _search(study, is_owner(request, study), **form.cleaned_data) if form.is_valid() else study.participants.none()
    )
    rows = found.order_by("-arrived_at", "-pk").values(
        "uid",
        "status",
        "step",
        "arrived_at",
        cell=F("assignment__cell"),
        number=F("version__number"),
        time=F("ended_at") - F("admitted_at"),
    )
    context = {
        "page": Paginator(rows, PEOPLE_A_PAGE).get_page(request.GET.get("page")),
        "search": form.cleaned_data,
        "is_filtered": any(request.GET.get(name) for name in ("q", "status", "cell")),
        "statuses": STATUSES,
        "cells": current_version(study).protocol.design.cells.keys(),
        "modes": Participant.Mode.choices,
    }
    return render_study(request, study, "admin/studies/participants.html", context)


def _search(study: Study, by_platform_id: bool, q: str, status: str, cell: str, mode: str) -> QuerySet[Participant]:
    found = study.participants.filter(mode=mode or Participant.Mode.LIVE)
    if q:
        # Prolific's messages give an id as an address: ID@email.prolific.com.
        known = Identity.objects.filter(study=study, platform_id__iexact=q.partition("@")[0]).values("participant")
        found = found.filter(Q(uid__contains=q.lower()) | (Q(pk__in=known) if by_platform_id else Q()))
    if status:
        found = found.filter(status=status)
    return found.filter(assignment__cell=cell) if cell else found


def _find(study: Study, uid: str) -> Participant:
    return get_object_or_404(study.participants.with_position(), uid=uid)


@study_page("participants/<slug:uid>/", "participant", VIEWER)
def participant(request: HttpRequest, study: Study, uid: str) -> HttpResponse:
    return _timeline(request, study, _find(study, uid))


@study_page("participants/<slug:uid>/resume-link", "resume_link", OWNER, "POST")
def resume_link(request: HttpRequest, study: Study, uid: str) -> HttpResponse:
    """Shown in this response alone, since the link is a credential."""
    person = _find(study, uid)
    link = support.issue_resume_link(person, request.user)
    return _timeline(request, study, person, resume_link=link, link_days=links.LINK_LIFETIME.days)


@study_page("participants/<slug:uid>/withdraw", "withdraw", OWNER, "POST")
def withdraw(request: HttpRequest, study: Study, uid: str) -> HttpResponse:
    person = _find(study, uid)
    if request.POST.get("asked"):
        support.withdraw_on_request(person, request.user)
        messages.success(request, f"{uid} is withdrawn. Their answers and chats are erased.")
    else:
        messages.error(request, "Nothing was erased. Tick the box to confirm that they asked to withdraw.")
    return go_to("participant", study, uid)


def _timeline(request: HttpRequest, study: Study, person: Participant, **more: Any) -> HttpResponse:
    protocol, avatar = person.protocol, person.avatar or "robot"
    traits = protocol.traits if "persona" in protocol.readings else []
    attributes = protocol.attributes if "user" in protocol.readings else []
    picture = static(f"participants/avatars/{avatar}.svg") if avatar in AVATARS else page_url("image", study, avatar)
    context = {
        "person": person,
        "timeline": Timeline(person),
        "identity": Identity.objects.filter(participant=person).first() if is_owner(request, study) else None,
        "time": person.ended_at and person.admitted_at and person.ended_at - person.admitted_at,
        "legend": legend(traits, attributes, protocol.words) | {"avatar": picture},
        "weak": weak(traits, attributes),
    }
    return render_study(request, study, "admin/studies/participant.html", context | more)
