"""The Compose file's services as separate processes."""

import asyncio
import io
import os
import socket
import stat
import subprocess
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import httpx
import pytest
import redis
from yarl import URL

from tests.deployed.guest import Guest
from tests.deployed.stack import DOCKER, configure
from tests.plugin import PROGRAMS, need
from tests.services import Process, free_port, wait_until

PROMPT = "You are a warm and helpful companion who listens."
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
    server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {site}; }} }}
}}
"""


def words(count):
    """The fake model echoes them, ten a second."""
    return " ".join("a" * count)


def turns(stack, guest):
    query = """SELECT t.*, (SELECT array_agg(values) FROM participants_reading WHERE turn_id = t.id) AS readings
        FROM participants_turn t JOIN participants_participant p ON p.id = participant_id
        WHERE uid = %s ORDER BY t.id"""
    return stack.rows(query, guest.uid)


def answers(stack, guest):
    query = """SELECT item, value FROM participants_answer a JOIN participants_participant p ON p.id = participant_id
        WHERE uid = %s ORDER BY a.id"""
    return stack.rows(query, guest.uid)


async def to_the_chat(guest):
    await guest.arrive("fake")
    await guest.submit(q_trust=5)


@pytest.mark.parametrize("part", ["web", "model", "general", "redis", "postgres"])
def test_a_part_killed_during_a_reply_loses_nothing(stack, part):
    async def take_part():
        async with Guest(stack.url, patient=True) as guest:
            await to_the_chat(guest)
            tokens = await guest.start_reply(words(8))
            stack.parts[part].kill()
            await tokens.aclose()
            stack.parts[part].start()
            state = await guest.settled()
            while state["failed"]:
                await guest.call("retry")
                state = await guest.settled()
            await guest.submit()
            await guest.submit(q_after=2)
            return guest

    guest = asyncio.run(take_part())
    assert 'id="code"' in guest.page
    assert answers(stack, guest) == [("trust", 5), ("after", 2)]
    [reply] = [turn for turn in turns(stack, guest) if turn.kind == "reply"]
    assert (reply.message, reply.reply, len(reply.readings)) == (words(8), f"You said: {words(8)}", 1)
    assert (reply.attempt > 1) == (part in ("model", "redis"))


def test_a_reply_that_nobody_follows_is_stored_by_the_general_worker(stack):
    async def send_and_leave():
        async with Guest(stack.url, patient=True) as guest:
            await to_the_chat(guest)
            await guest.call("message", text="Hello")
            return guest

    guest = asyncio.run(send_and_leave())
    assert wait_until(lambda: turns(stack, guest)[-1].reply) == "You said: Hello"


def test_a_participant_finishes_with_a_real_model(stack, tiny_pack):
    async def take_part():
        async with Guest(stack.url) as guest:
            await guest.arrive("real")
            await guest.call("prompt", text=PROMPT)
            scores = (await guest.settled())["prompt"]["scores"]
            await guest.submit(text=PROMPT)
            state = await guest.call("message", text="What should I do with my day?")
            streamed = "".join([text async for text in guest.tokens(state["pending"][0])])
            await guest.settled()
            await guest.submit()
            await guest.submit(q_trust=6)
            return guest, scores, streamed

    wait_until(lambda: stack.serves(tiny_pack), 200)
    guest, scores, streamed = asyncio.run(take_part())
    score, reply = turns(stack, guest)
    assert score.readings == [scores] and 0 < abs(scores["empathy"]) < 1
    assert reply.status == "done" and reply.reply and reply.reply.endswith(streamed.strip()[-1:])
    assert 'id="code"' in guest.page and answers(stack, guest) == [("trust", 6)]


def test_every_health_check_passes_and_a_stale_worker_fails_its_own(stack):
    for service in ("web", "general", "model-cpu"):
        wait_until(lambda service=service: stack.healthy(service))

    def looks_stale():
        os.utime(stack.environment("general")["HEALTH_FILE"], (0, 0))
        return not stack.healthy("general")

    wait_until(looks_stale)


def test_the_first_token_passes_a_default_nginx_before_the_reply_ends(stack, tmp_path):
    async def chat(site):
        async with Guest(site, patient=True) as guest:
            await to_the_chat(guest)
            tokens = await guest.start_reply(words(200))
            assert turns(stack, guest)[-1].status == "pending"
            await tokens.aclose()
            await withdraw(guest)

    need("nginx")
    port = free_port()
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, site=stack.url))
    nginx = Process([PROGRAMS["nginx"], "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], tmp_path / "log").start()
    try:
        asyncio.run(chat(f"http://127.0.0.1:{port}"))
    finally:
        nginx.kill()


async def withdraw(guest):
    await guest.request(
        "POST", guest.url + "withdraw", data={"csrfmiddlewaretoken": guest.hidden("csrfmiddlewaretoken")}
    )


def test_two_hundred_open_streams_hold_no_thread_or_connection_that_pages_need(stack):
    async def crowd():
        async with AsyncExitStack() as open_until_the_end:
            chatting, surveyed = [await open_until_the_end.enter_async_context(Guest(stack.url)) for _ in range(2)]
            await to_the_chat(chatting)
            turn = (await chatting.call("message", text=words(900)))["pending"][-1]
            streams = [chatting.tokens(turn) for _ in range(200)]
            await asyncio.gather(*map(anext, streams))

            await to_the_chat(surveyed)
            assert answers(stack, surveyed) == [("trust", 5)]
            assert turns(stack, chatting)[-1].status == "pending"
            assert stack.connections() < 40
            assert stack.threads("web") < 50
            await asyncio.gather(*map(anext, streams))
            await asyncio.gather(*(stream.aclose() for stream in streams))
            await withdraw(chatting)

    asyncio.run(crowd())


def test_stalled_uploads_hold_no_thread_and_a_huge_one_is_refused(stack):
    async def visit():
        async with Guest(stack.url) as guest:
            await guest.arrive("fake")
            cookies = guest.http.cookie_jar.filter_cookies(URL(guest.url)).output(header="", sep=";")
            headers = f"Cookie: {cookies}\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 900"
            with ExitStack() as stalled:
                for _ in range(30):
                    upload = stalled.enter_context(socket.create_connection(("127.0.0.1", stack.port)))
                    upload.sendall(f"POST /p/{guest.uid}/ HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\nq".encode())
                await guest.submit(q_trust=3)
            assert answers(stack, guest) == [("trust", 3)]
            async with guest.http.post(guest.url, data=io.BytesIO(bytes(3 * 2**20 + 1))) as response:
                assert (response.status, await response.text()) == (413, "A request can hold at most 3 MB.")

    asyncio.run(visit())


def test_a_model_workers_account_cannot_configure_redis(stack):
    account = redis.Redis.from_url(stack.environment("model-cpu")["REDIS_URL"])
    assert account.ping()
    for refused in (lambda: account.config_get("dir"), lambda: account.llen("exports")):
        with pytest.raises(redis.exceptions.NoPermissionError):
            refused()


def test_secrets_are_private_random_and_never_replaced(tmp_path):
    first = configure(tmp_path)
    assert len({value for value in first.values() if len(value) == 64}) == 4
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600
    again = subprocess.run([tmp_path / "configure", "example.org"], capture_output=True, text=True)
    assert again.returncode and first["SECRET_KEY"] in (tmp_path / ".env").read_text()


def test_a_restore_brings_back_every_row_and_a_damaged_backup_changes_nothing(stack, tmp_path):
    async def take_part():
        async with Guest(stack.url, patient=True) as guest:
            await to_the_chat(guest)
            await guest.call("message", text="Grüße, 你好")
            await guest.settled()
            return guest

    def restore(file):
        return stack.run(DOCKER / "restore", file, service="backup", check=False)

    def contents():
        tables = stack.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        query = "SELECT t::text FROM {} t ORDER BY 1"
        return {name: stack.rows(query.format(name)) for (name,) in tables}

    guest = asyncio.run(take_part())
    (old := tmp_path / "studies-old.dump").touch()
    os.utime(old, (0, 0))
    backup = stack.run(DOCKER / "backup", tmp_path, service="backup").stdout.strip()
    assert not old.exists() and "in use" in restore(backup).stderr

    for part in ("web", "general"):
        stack.parts[part].kill()
    saved, backup = contents(), stack.run(DOCKER / "backup", tmp_path, service="backup").stdout.strip()
    stack.rows("DELETE FROM participants_answer RETURNING id")
    (tmp_path / "cut.dump").write_bytes(Path(backup).read_bytes()[:-2000])
    assert "not a whole backup" in restore(tmp_path / "cut.dump").stderr and turns(stack, guest)
    wait_until(lambda: restore(backup).returncode == 0)
    assert contents() == saved

    for part in ("web", "general"):
        stack.parts[part].start()
    assert turns(stack, asyncio.run(take_part()))[-1].reply == turns(stack, guest)[-1].reply == "You said: Grüße, 你好"


def test_the_general_worker_builds_an_export_that_the_web_process_sends(stack):
    async def answer():
        async with Guest(stack.url, patient=True) as guest:
            await to_the_chat(guest)
            return guest.uid

    uid = asyncio.run(answer())
    script = (
        "from django.contrib.auth.models import User; from analysis.tokens import new_token;"
        "print(new_token(User.objects.get(username='owner')))"
    )
    token = stack.run("studyplatform", "shell", "--no-imports", "--command", script).stdout.strip()
    with httpx.Client(headers={"Authorization": f"Token {token}"}, trust_env=False) as api:
        asked = api.post(f"{stack.url}/api/studies/fake/exports/", json={"table": "answers"}).json()
        assert (
            f"{uid},survey,trust,trust,1,5," in api.get(wait_until(lambda: api.get(asked["url"]).json()["file"])).text
        )
