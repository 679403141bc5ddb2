"""A study's owners and viewers."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from participants.admin.frame import OWNER, VIEWER, go_to, render_study, study_page
from participants.members import MemberError, set_role
from participants.models import Membership, Study


class MemberForm(forms.Form):
    name = forms.CharField(max_length=150)
    role = forms.ChoiceField(choices=[*Membership.Role.choices, ("none", "None")], initial=VIEWER)


@study_page("members/", "members", VIEWER, tab=(90, "Members"))
def members(request: HttpRequest, study: Study) -> HttpResponse:
    return _show(request, study, MemberForm())


@study_page("members/change", "change_member", OWNER, "POST")
def change_member(request: HttpRequest, study: Study) -> HttpResponse:
    form = MemberForm(request.POST)
    if not form.is_valid():
        return _show(request, study, form, 400)
    name, chosen = form.cleaned_data["name"], form.cleaned_data["role"]
    role = None if chosen == "none" else Membership.Role(chosen)
    try:
        set_role(study, name, role, request.user)
    except MemberError as error:
        messages.error(request, str(error))
        return _show(request, study, form, 400)
    messages.success(request, f"{name} now has the role of {role}." if role else f"{name} was removed.")
    return go_to("members", study) if role or name != request.user.get_username() else redirect("studies:list")


def _show(request: HttpRequest, study: Study, form: MemberForm, status: int = 200) -> HttpResponse:
    memberships = study.memberships.select_related("user").order_by("role", "user__username")
    return render_study(request, study, "admin/studies/members.html", {"members": memberships, "form": form}, status)
