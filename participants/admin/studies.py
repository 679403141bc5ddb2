"""A researcher's own studies."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from participants.admin.frame import site_page
from participants.models import Study


@site_page("", "list")
def study_list(request: HttpRequest) -> HttpResponse:
    return render(request, "admin/studies/list.html", {"studies": Study.objects.visible_to(request.user)})
