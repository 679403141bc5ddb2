"""The live monitor."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from participants import gateway
from participants.admin.frame import VIEWER, current_version, render_study, study_page
from participants.assignment import open_cells
from participants.counts import cell_counts
from participants.intake import intake_of
from participants.models import Study
from participants.monitor import service
from participants.monitor.people import Census


@study_page("monitor", "monitor", VIEWER, tab=(35, "Monitor"))
def monitor(request: HttpRequest, study: Study) -> HttpResponse:
    version = current_version(study)
    census, record = Census(version), service.Record(study)
    context = {
        "now": timezone.now(),
        "version": version,
        "intake": intake_of(version),
        "full": not open_cells(version, ""),
        "totals": census.totals(),
        "whereabouts": census.whereabouts(),
        "dropout": census.dropout(),
        "cells": cell_counts(version),
        "arms": record.arms(),
        "timed_replies": service.TIMED_REPLIES,
        "reasons": record.reasons.most_common(),
        "queue": service.queue(study),
        "workers": sorted(gateway.workers(version.pack_id), key=lambda beat: beat.worker) if version.pack_id else [],
    }
    return render_study(request, study, "admin/studies/monitor.html", context)
