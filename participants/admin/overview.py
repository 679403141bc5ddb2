"""A study's first page."""

from django.http import HttpRequest, HttpResponse

from participants.admin.frame import VIEWER, render_study, study_page
from participants.models import Study


@study_page("", "overview", VIEWER, tab=(10, "Overview"))
def overview(request: HttpRequest, study: Study) -> HttpResponse:
    return render_study(request, study, "admin/studies/study.html")
