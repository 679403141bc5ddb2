"""What every researcher's page shares: its route, who may open it, and the tabs around it.

A page is a function under `@study_page`, in a module that `urls` or an app's `admin` imports.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_http_methods

from participants.models import Membership, Study, Version

OWNER, VIEWER = Membership.Role.OWNER, Membership.Role.VIEWER


@dataclass(frozen=True)
class Tab:
    order: int
    label: str
    name: str
    access: Membership.Role


routes: list[URLPattern] = []
tabs: list[Tab] = []


def site_page[View: Callable[..., HttpResponseBase]](
    route: str, name: str, methods: str = "GET"
) -> Callable[[View], View]:
    """A page for any researcher who is logged in."""

    def register(view: View) -> View:
        guarded: Any = require_http_methods(methods.split())(view)
        routes.append(path(route, admin.site.admin_view(guarded), name=name))
        return view

    return register


def study_page[View: Callable[..., HttpResponseBase]](
    route: str, name: str, access: Membership.Role, methods: str = "GET", tab: tuple[int, str] | None = None
) -> Callable[[View], View]:
    """A page of one study, called as `view(request, study, ...)`. To anyone without `access` it does not exist."""

    def register(view: View) -> View:
        allowed: Any = require_http_methods(methods.split())(view)

        def fetch(request: HttpRequest, study_name: str, **parts: Any) -> HttpResponse:
            studies = Study.objects.owned_by if access == OWNER else Study.objects.visible_to
            return allowed(request, get_object_or_404(studies(request.user), name=study_name), **parts)

        pattern = f"studies/<slug:study_name>/{route}"
        routes.append(path(pattern, admin.site.admin_view(fetch), name=name))
        if tab:
            tabs.append(Tab(*tab, name, access))
        return view

    return register


def page_url(name: str, study: Study, *parts: Any) -> str:
    return reverse(f"studies:{name}", args=[study.name, *parts])


def go_to(name: str, study: Study, *parts: Any) -> HttpResponse:
    return HttpResponseRedirect(page_url(name, study, *parts), status=303)


def is_owner(request: HttpRequest, study: Study) -> bool:
    return Study.objects.owned_by(request.user).filter(pk=study.pk).exists()


def current_version(study: Study) -> Version:
    """The one that arrivals get, or before launch the latest."""
    return study.live_version or study.latest_version


def render_study(
    request: HttpRequest, study: Study, template: str, context: dict[str, Any] | None = None, status: int = 200
) -> HttpResponse:
    """Render a template that extends `admin/studies/study.html`."""
    owner = is_owner(request, study)
    links = [
        {"label": tab.label, "url": page_url(tab.name, study)}
        for tab in sorted(tabs, key=lambda tab: tab.order)
        if owner or tab.access == VIEWER
    ]
    current = max((link for link in links if request.path.startswith(link["url"])), key=lambda link: len(link["url"]))
    frame = {"study": study, "is_owner": owner, "tabs": links, "tab": current}
    return render(request, template, frame | (context or {}), status=status)
