"""Every route, tried as everyone. A route that is not listed here must be open to its study's owners alone."""

import re
from copy import deepcopy
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from analysis.models import AddedTest, Export, ExportPart
from analysis.tokens import new_token
from participants import links, playground
from participants.models import Membership, Turn, Upload
from tests.participants.studies import study_text
from tests.people import Person
from tests.routes import PARAMETER, all_routes, fill

MEMBERS = {"owner", "viewer"}
RESEARCHERS = MEMBERS | {"other researcher", "superuser"}
EVERYONE = RESEARCHERS | {"participant", "other participant", "deactivated owner", "stranger"}
OPEN_TO = [
    (r"/|health|admin:log(in|out)|participants:(enter|resume)", EVERYONE),
    (r"participants:\w+", {"participant"}),
    (r"admin:(autocomplete|view_on_site|axes_\w+_add)|/admin/<url>", set()),
    (r"admin:(auth_|axes_|app_list).*", {"superuser"}),
    (r"/admin/(auth|axes)/\w+/<path:object_id>/", RESEARCHERS),  # These only redirect to the pages above.
    (r"admin:(index|password_change|password_change_done|jsi18n)", RESEARCHERS),
    (r"studies:(list|new|check_file|packs|pack_report|playground(_start|_ask|_events)?)", RESEARCHERS),
    (r"studies:(token|api_reference|api_schema)|api:(schema|studies)", RESEARCHERS),
    (r"studies:(overview|version_file|image|preview|monitor|participants?|protocol|version_protocol)", MEMBERS),
    (r"studies:(members|results|export)|api:exports", MEMBERS),
]
STEPS = """
- {type: survey, text: "![Picture](private.png)", items: [{name: story, type: text, text: Tell us.}]}
- {type: chat, system_prompt: Confidential orders.}
"""
ROW = 10**6
METHODS = ("get", "post", "delete")
INLINE = re.compile(
    r'<style|<script(?![^>]*(src=|type="application/json"))|<[^>]*\s(style|on[a-z]+)=|(src|action)="http'
)
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(participants|analysis|auth)')


@pytest.fixture
def world(transactional_db, make_study, model, owner, django_user_model):
    """A study with one of everything, another lab's study, and a browser for each kind of person."""
    users = {name: django_user_model.objects.create_user(name, is_staff=True) for name in RESEARCHERS - {"owner"}}
    users |= {"owner": owner, "deactivated owner": django_user_model.objects.create_user("gone", is_staff=True)}
    django_user_model.objects.filter(username="superuser").update(is_superuser=True)
    study = make_study(study_text(STEPS).replace("A study", "Confidential title"), launch=False)
    Upload.objects.create(study=study, name="private.png", content_type="image/png", content=b"Confidential picture")
    study = make_study(study.latest_version.source)
    make_study(study_text("- {type: page}", name="rival"), user=users["other researcher"])
    for name, role in (("viewer", "viewer"), ("deactivated owner", "owner")):
        Membership.objects.create(study=study, user=users[name], role=role)
    person, other = Person(study).go_to("chat", story="Confidential story"), Person(study).go_to("chat")
    person.say("Confidential message")
    file = {"status": "done", "filename": "private.png", "size": 17}
    export = Export.objects.create(pk=ROW, study=study, user=owner, table="report", format="zip", **file)
    ExportPart.objects.create(export=export, name=export.filename, content=b"Confidential data")
    entry = {"name": "Confidential", "test": "describe", "outcome": "story"}
    AddedTest.objects.create(pk=ROW, study=study, entry=entry)
    django_user_model.objects.create_user("colleague", pk=ROW)
    for record in (AccessAttempt(failures_since_start=1), AccessFailureLog(), AccessLog()):
        record.pk = ROW
        record.save()

    clients = {"participant": person.client, "other participant": other.client, "stranger": Client()}
    for name, user in users.items():
        clients[name] = Client(headers={"Authorization": f"Token {new_token(user)}"})
        clients[name].force_login(user, "django.contrib.auth.backends.ModelBackend")
    django_user_model.objects.filter(username="gone").update(is_active=False)
    pack = study.live_version.pack
    values = {
        "study_name": study.name,
        "uid": person.row.uid,
        "turn": Turn.objects.get().pk,
        "number": 1,
        "pk": ROW,
        "name": "private.png",
        "pack_hash": pack.pk,
        "ticket": playground.ask(pack, owner, playground.Ask(kind="reply", prompt="Echo.", said=["Confidential"])),
        "action": "message",
        "id": ROW,
        "object_id": ROW,
        "content_type_id": 1,
        "app_label": "auth",
        "url": "nowhere",
    }
    paths = {name: fill(pattern, values) for name, pattern in all_routes().items()}
    paths["participants:enter"] = f"{links.entry_path(study)}?PROLIFIC_PID={'f' * 24}&STUDY_ID=s&SESSION_ID=s"
    paths["participants:resume"] = links.resume_link(other.row)
    return SimpleNamespace(study=study, person=person, other=other, clients=clients, values=values, paths=paths)


def attempt(client, method, path):
    """A request that leaves the database and the browser's cookies as they were."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(path)
        streamed = response.streaming and not response.is_async
        response.body = (
            b"".join(response.streaming_content) if streamed else getattr(response, "content", b"")
        ).decode()
        transaction.set_rollback(True)
    client.cookies = cookies
    response.wrote = any(WRITE.match(query["sql"]) for query in queries)
    to_log_in = response.get("Location", "").startswith("/admin/login/")
    response.admitted = response.status_code not in (401, 403, 404, 405) and not to_log_in
    return response


def open_to(route):
    return next((people for names, people in OPEN_TO if re.fullmatch(names, route)), {"owner"})


def insider(route):
    return next((who for who in ("owner", "participant", "superuser") if who in open_to(route)), "owner")


def test_each_route_admits_its_own_people_and_tells_the_others_nothing(world):
    study, pid = world.study, world.person.pid
    owners_only = [pid, study.secret, links.completion_code(study.live_version, "completed"), "?trial="]
    wrong, leaks = {}, []
    for route, path in world.paths.items():
        admitted = set()
        for method in METHODS:
            for who in sorted(world.clients, key=lambda who: who != insider(route)):
                response = attempt(world.clients[who], method, path)
                if response.status_code == 405 and who == insider(route):
                    break
                admitted |= {who} if response.admitted else set()
                secrets = [] if who == "owner" else owners_only + ["Confidential"] * (who not in MEMBERS)
                if route.startswith("participants:") and response.admitted:
                    secrets = [*owners_only, "Confidential orders"]
                found = [secret for secret in secrets if secret in response.body]
                if found or (response.wrote and not response.admitted):
                    leaks.append((route, who, method, found))
                assert response.status_code < 500, (route, who, method)
        if admitted != open_to(route):
            wrong[route] = admitted
    assert not wrong, f"Guard these routes, or list them in OPEN_TO: {wrong}"
    assert not leaks, str(leaks)


def test_ones_own_study_or_place_opens_nothing_of_anothers(world):
    """The address names what the caller may open, and after it something of someone else's."""
    tried = set()
    for who, key, own in (
        ("other researcher", "study_name", "rival"),
        ("other participant", "uid", world.other.row.uid),
    ):
        for route, pattern in all_routes().items():
            names = set(PARAMETER.findall(pattern))
            if key in names and names & {"uid", "pk", "turn", "name"} - {key} and route != "participants:upload":
                tried.add(route)
                path = fill(pattern, world.values | {key: own})
                assert not any(attempt(world.clients[who], method, path).admitted for method in METHODS), route
    assert {"participants:stream", "studies:participant", "studies:image", "api:export_file"} <= tried


def test_every_page_has_a_strict_policy_keeps_to_it_and_stays_out_of_shared_caches(world):
    pages = 0
    for route, path in world.paths.items():
        response = attempt(world.clients[insider(route)], "get", path)
        policy = dict(part.strip().partition(" ")[::2] for part in response["Content-Security-Policy"].split(";"))
        assert policy.get("script-src", policy["default-src"]) in ("'self'", "'none'"), route
        assert policy["frame-ancestors"] == "'self'" and response["X-Content-Type-Options"] == "nosniff", route
        if "sandbox" not in policy:
            assert "unsafe" not in str(policy) and policy["form-action"] == "'self'", route
            assert not INLINE.search(response.body), route
        if response.status_code == 200 and route.startswith(("studies:", "participants:")):
            pages += 1
            assert re.search("private|no-store", response.get("Cache-Control", "")), route
    assert pages > 25


def test_no_cookie_alone_can_change_anything(world):
    """Another site can make a browser send its cookies, but neither the form's token nor the API's."""
    client = Client(enforce_csrf_checks=True)
    for route, path in world.paths.items():
        client.cookies = world.clients[insider(route)].cookies
        for method in ("post", "delete"):
            response = attempt(client, method, path)
            assert (response.status_code, response.wrote) == (401 if route.startswith("api:") else 403, False), route
