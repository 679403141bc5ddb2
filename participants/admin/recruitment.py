"""How people get in, and how they are paid. Codes are worth money and ids are personal, so it is all for owners."""

import base64
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from participants import links
from participants.admin.frame import OWNER, current_version, render_study, study_page
from participants.models import Identity, Study
from participants.prolific.exits import codes_of
from participants.spreadsheet import csv_bytes
from participants.versions import audit
lazy from modelserver.tables import MAX_BYTES, TableError
lazy from participants.prolific.reconcile import mark_paid, read_money, reconcile, remarks

MOST_LAB_CODES = 5000
SAMPLE_LAB_CODES = 10
MOST_ROWS = 200


class MoneyField(forms.CharField):
    def clean(self, value: Any) -> Decimal | None:
        try:
            return read_money(super().clean(value))
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None


class ReconcileForm(forms.Form):
    file = forms.FileField(error_messages={"required": "Choose the file from Prolific."})
    bonus = MoneyField(required=False)
    hourly = MoneyField(required=False)


class LabCodesForm(forms.Form):
    count = forms.IntegerField(min_value=1, max_value=MOST_LAB_CODES, initial=100)


@study_page("recruitment/", "recruitment", OWNER, tab=(50, "Recruitment"))
def recruitment(request: HttpRequest, study: Study) -> HttpResponse:
    return _show(request, study)


@study_page("recruitment/reconcile", "reconcile", OWNER, "POST")
def reconcile_file(request: HttpRequest, study: Study) -> HttpResponse:
    form = ReconcileForm(request.POST, request.FILES)
    if not form.is_valid():
        return _show(request, study, 400, form=form)
    file, bonus, hourly = (form.cleaned_data[name] for name in ("file", "bonus", "hourly"))
    try:
        found = reconcile(study, request.user, file.read(MAX_BYTES + 1), file.name, bonus, hourly)
    except TableError as error:
        form.add_error("file", str(error))
        return _show(request, study, 400, form=form)
    review, approve = (
        [(line, remarks(line.record.signals) if line.record else []) for line in found.on(verdict)]
        for verdict in ("review", "approve")
    )
    noted = [(line, signals) for line, signals in approve if signals]
    context = {
        "found": found,
        "file_name": file.name,
        "review": {"rows": review[:MOST_ROWS], "more": len(review[MOST_ROWS:])},
        "noted": {"rows": noted[:MOST_ROWS], "more": len(noted[MOST_ROWS:])},
        # In the page itself, so that making the lists stores nothing of them or of the file.
        "csv": base64.b64encode(found.csv()).decode(),
        "totals": _signer(study).sign_object({person: str(total) for person, total in found.totals_once_paid.items()}),
    }
    return render_study(request, study, "admin/studies/reconciled.html", context)


@study_page("recruitment/paid", "bonuses_paid", OWNER, "POST")
def bonuses_paid(request: HttpRequest, study: Study) -> HttpResponse:
    try:
        totals = _signer(study).unsign_object(request.POST.get("totals", ""))
    except signing.BadSignature:
        messages.error(request, "That list could not be read, so nothing was marked. Make the lists again.")
    else:
        mark_paid(study, request.user, {person: Decimal(total) for person, total in totals.items()})
        messages.success(request, "The bonuses are marked as paid. Later lists leave them out.")
    return redirect("studies:recruitment", study.name)


@study_page("recruitment/codes", "lab_codes", OWNER, "POST")
def lab_codes(request: HttpRequest, study: Study) -> HttpResponse:
    form = LabCodesForm(request.POST)
    if not form.is_valid():
        return _show(request, study, 400, codes_form=form)
    entered = Identity.objects.filter(study=study, batch="", session_id="").select_related("participant")
    exits = {one.platform_id: one.participant.exit_earned for one in entered}
    codes = [links.lab_code(study, number) for number in range(1, form.cleaned_data["count"] + 1)]
    link = settings.PUBLIC_URL + links.entry_path(study)
    rows = [(code, f"{link}?{urlencode({'code': code})}", exits.get(code, "")) for code in codes]
    audit(study, request.user, "downloaded lab codes", f"{len(codes)} codes")
    headers = {"Content-Disposition": content_disposition_header(True, f"{study.name}-codes.csv")}
    return HttpResponse(csv_bytes([("code", "link", "status"), *rows]), "text/csv; charset=utf-8", headers=headers)


def _signer(study: Study) -> signing.Signer:
    return signing.Signer(salt=f"bonuses/{study.secret}")


def _show(request: HttpRequest, study: Study, status: int = 200, **posted: forms.Form) -> HttpResponse:
    version = current_version(study)
    context = {
        "version": version,
        "recruitment": version.protocol.file.recruitment,
        "link": links.study_link(version),
        "is_public": settings.HTTPS,
        "codes": codes_of(version),
        "lab_codes": "\n".join(links.lab_code(study, number + 1) for number in range(SAMPLE_LAB_CODES)),
        "form": ReconcileForm(),
        "codes_form": LabCodesForm(),
    }
    return render_study(request, study, "admin/studies/recruitment.html", context | posted, status)
