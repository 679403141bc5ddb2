"""The printable protocol for an ethics board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from participants.admin.frame import VIEWER, page_url, render_study, study_page
from participants.ethics import stored
from participants.ethics.screens import Screens
from participants.models import Study, Version
from participants.protocol.study import EXITS
from participants.views.pages import frame


@study_page("protocol/", "protocol", VIEWER, tab=(80, "Ethics"))
def latest_protocol(request: HttpRequest, study: Study) -> HttpResponse:
    return _protocol(request, study, study.latest_version)


@study_page("protocol/<int:number>/", "version_protocol", VIEWER)
def version_protocol(request: HttpRequest, study: Study, number: int) -> HttpResponse:
    return _protocol(request, study, get_object_or_404(study.versions, number=number))


def _protocol(request: HttpRequest, study: Study, version: Version) -> HttpResponse:
    protocol, words = version.protocol, version.protocol.words
    screens = Screens(version, page_url("uploads", study))
    notices = [key for key in words if key.startswith("notice_") and f"{key}_title" in words]
    context = {
        "version": version,
        "launched": study.versions.exclude(launched_at=None).order_by("number").values_list("number", flat=True),
        "file": protocol.file,
        "protocol": protocol,
        "screens": screens,
        "displays": {screen.number: screen.displays for screen in screens.all if screen.displays},
        "help": screens.with_images(frame(screens.person)["help"]),
        "exits": [(exit, words[f"exit_{exit}_title"], words[f"exit_{exit}"]) for exit in EXITS],
        "notices": [(words[f"{key}_title"], words[key]) for key in notices],
        "records": [(record, stored.fields_of(label)) for label, record in stored.records().items()],
    }
    return render_study(request, study, "admin/studies/protocol.html", context)
