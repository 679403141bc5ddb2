"""The packs with their validation, and the playground for trying one."""

import json
from collections import Counter

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from modelserver.manifest import REPORT, bundled_packs
from participants import gateway, playground
from participants.admin.frame import site_page
from participants.admin.legend import legend, weak
from participants.models import Pack, PackFile
from participants.packs import register_pack
from participants.position import Refusal
from participants.protocol.words import default_words, platform_words

# A pack may come from another lab, so its report gets no scripts, no requests and none of our cookies.
REPORT_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


def _register_bundled() -> None:
    for folder in bundled_packs():
        register_pack(folder)


@site_page("packs/", "packs")
def packs(request: HttpRequest) -> HttpResponse:
    _register_bundled()
    reports = PackFile.objects.filter(pack=OuterRef("pk"), name=REPORT)
    found = list(Pack.objects.annotate(has_report=Exists(reports)).order_by("-created_at"))
    newest = {pack.name: pack for pack in reversed(found)}
    workers = Counter(worker.pack for worker in gateway.workers())
    entries = [
        {"pack": pack, "manifest": pack.manifest, "workers": workers[pack.pk], "superseded": pack != newest[pack.name]}
        for pack in sorted(found, key=lambda pack: not workers[pack.pk])
    ]
    return render(request, "admin/studies/packs.html", {"packs": entries})


@site_page("packs/<slug:pack_hash>/report", "pack_report")
def report(request: HttpRequest, pack_hash: str) -> HttpResponse:
    file = get_object_or_404(PackFile, pack=pack_hash, name=REPORT)
    return HttpResponse(file.content, headers={"Content-Security-Policy": REPORT_POLICY})


@site_page("playground/", "playground_start")
def playground_start(request: HttpRequest) -> HttpResponse:
    _register_bundled()
    served = Pack.objects.filter(pk__in=[worker.pack for worker in gateway.workers()]).order_by("created_at").last()
    return redirect("studies:playground", served.pk) if served else redirect("studies:packs")


@site_page("playground/<slug:pack_hash>/", "playground")
def playground_page(request: HttpRequest, pack_hash: str) -> HttpResponse:
    pack = get_object_or_404(Pack, pk=pack_hash)
    manifest = pack.manifest
    context = {
        "pack": pack,
        "has_worker": bool(gateway.workers(pack.pk)),
        "legend": legend(manifest.traits, manifest.attributes, default_words(manifest)),
        "weak": weak(manifest.traits, manifest.attributes),
    }
    return render(request, "admin/studies/playground.html", context)


@site_page("playground/<slug:pack_hash>/ask", "playground_ask", "POST")
def ask(request: HttpRequest, pack_hash: str) -> HttpResponse:
    pack = get_object_or_404(Pack, pk=pack_hash)
    try:
        ticket = playground.ask(pack, request.user, playground.Ask.model_validate(json.loads(request.body)))
    except Refusal as refusal:
        return JsonResponse({"error": platform_words().say(refusal.word, **refusal.values)}, status=400)
    except ValueError, RecursionError:
        return JsonResponse({"error": platform_words()["error_unreadable"]}, status=400)
    except playground.Unavailable as error:
        return JsonResponse({"error": str(error)}, status=error.status)
    return JsonResponse({"follow": reverse("studies:playground_events", args=[ticket])})


@site_page("playground-requests/<slug:ticket>", "playground_events", "GET DELETE")
def events(request: HttpRequest, ticket: str) -> HttpResponse:
    if request.method == "DELETE":
        playground.cancel(request.user, ticket)
        return HttpResponse(status=204)
    try:
        return JsonResponse(playground.progress(request.user, ticket))
    except playground.Unavailable as error:
        return JsonResponse({"error": str(error)}, status=error.status)
