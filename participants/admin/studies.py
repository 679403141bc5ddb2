"""A researcher's own studies."""

from django.db.models import F, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from participants.admin.frame import site_page
from participants.counts import status_counts
from participants.models import Participant, Study


@site_page("", "list")
def study_list(request: HttpRequest) -> HttpResponse:
    last_arrival = Max("participants__arrived_at", filter=Q(participants__mode=Participant.Mode.LIVE))
    studies = Study.objects.visible_to(request.user).annotate(
        role=F("memberships__role"), last_arrival=last_arrival, **status_counts("participants__")
    )
    return render(request, "admin/studies/list.html", {"studies": studies.order_by("-created_at")})
