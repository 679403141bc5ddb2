import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlencode

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client

from participants.models import Participant
from participants.prolific import entry
from tests.participants.studies import RATING, study_text

IDS = {"PROLIFIC_PID": "a" * 24, "STUDY_ID": "b" * 24, "SESSION_ID": "c" * 24}
KEYS = {name: rsa.generate_private_key(65537, 2048) for name in ("first", "second")}


def key_set(*names):
    keys = [jwt.algorithms.RSAAlgorithm.to_jwk(KEYS[name].public_key(), as_dict=True) | {"kid": name} for name in names]
    return json.dumps({"keys": keys})


class Keys(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.headers)
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body.encode())

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def prolific(settings):
    with HTTPServer(("127.0.0.1", 0), Keys) as server:
        server.asked, server.status, server.body = [], 200, key_set("first")
        settings.PROLIFIC_KEYS_URL = f"http://127.0.0.1:{server.server_port}/jwks.json"
        settings.PUBLIC_URL = "https://lab.example"
        entry._keys.cache_clear()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def study(make_study):
    return make_study(study_text(RATING, "recruitment: {secure_link: true}"))


def token(ids=IDS, key="first", kid=None, **changes):
    claims = {
        "iss": "https://www.prolific.com",
        "iat": int(time.time()),
        "exp": int(time.time()) + 120,
        "aud": f"https://lab.example/s/study/?{urlencode(ids)}",
        "sub": ids["SESSION_ID"],
        "prolific": ids | {"workspace_id": "d" * 24},
    } | changes
    claims = {name: value for name, value in claims.items() if value is not None}
    return jwt.encode(claims, jwt.Key.load(KEYS[key], "RS256"), "RS256", headers={"kid": kid or key})


def resigned(key, algorithm):
    return jwt.encode(jwt.decode(token(), options={"verify_signature": False}), key, algorithm, {"kid": "first"})


def arrive(signed, ids=IDS):
    return Client().get("/s/study/", ids | ({} if signed is None else {"prolific_token": signed}))


def test_a_signed_link_is_traded_for_a_cookie_and_the_keys_are_fetched_once(prolific):
    response = arrive(token())
    assert (response.status_code, response["Location"]) == (303, f"/p/{Participant.objects.get().uid}/")
    other = IDS | {"PROLIFIC_PID": "e" * 24, "SESSION_ID": "f" * 24}
    assert arrive(token(other), other).status_code == 303
    assert [headers["Authorization"] for headers in prolific.asked] == [None]


def test_someone_who_got_in_can_reopen_their_link_after_it_expires():
    first = arrive(token())
    assert arrive(token(exp=1))["Location"] == first["Location"]
    assert arrive(token(exp=1), IDS | {"SESSION_ID": "9" * 24}).status_code == 403


@pytest.mark.parametrize(
    "make",
    [
        lambda: None,
        lambda: "not.a.token",
        lambda: token()[:-8],
        lambda: token(exp=int(time.time()) - 60),
        lambda: token(exp=None),
        lambda: token(key="second"),
        lambda: token(key="second", kid="first"),
        lambda: token(iss="https://elsewhere.example"),
        lambda: token(aud="https://lab.example/s/other/"),
        lambda: token(aud="https://elsewhere.example/s/study/"),
        lambda: token(sub="9" * 24),
        lambda: token(IDS | {"PROLIFIC_PID": "9" * 24}),
        lambda: resigned(None, "none"),
        lambda: resigned(jwt.Key.load("k" * 32, "HS256"), "HS256"),
    ],
)
def test_any_other_link_makes_no_participant(make, caplog):
    response = arrive(make())
    assert (response.status_code, Participant.objects.count()) == (403, 0)
    assert "This link has expired" in response.text
    assert "A secure link was refused" in caplog.text
    assert IDS["PROLIFIC_PID"] not in caplog.text


def test_a_new_key_is_fetched_when_prolific_changes_it(prolific, settings):
    entry._keys(settings.PROLIFIC_KEYS_URL, "").cooldown_duration = 0
    assert arrive(token(key="second")).status_code == 403
    prolific.body = key_set("second")
    assert arrive(token(key="second")).status_code == 303


@pytest.mark.parametrize(("status", "body"), [(500, ""), (401, "{}"), (200, "<html>"), (200, '{"keys": null}')])
def test_without_the_keys_people_are_asked_to_try_again(prolific, caplog, status, body):
    prolific.status, prolific.body = status, body
    assert (arrive(token()).status_code, Participant.objects.count()) == (503, 0)
    assert "keys cannot be read" in caplog.text
    prolific.status, prolific.body = 200, key_set("first")
    assert arrive(token()).status_code == 303


def test_an_api_token_goes_with_the_request_for_keys(prolific, settings):
    settings.PROLIFIC_API_TOKEN = "made-up"
    assert arrive(token()).status_code == 303
    assert prolific.asked[0]["Authorization"] == "Token made-up"
