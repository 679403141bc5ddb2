"""A participant who takes a study through Django's test client."""

import secrets
from datetime import timedelta

from django.db.models import F
from django.test import Client, TestCase

from participants.links import entry_path
from participants.models import Participant
from participants.position import position_of

PROMPT = (
    "You are a gentle companion who listens before giving advice. You are honest, and you never make things up. "
    "Keep your answers short."
)


class Person:
    def __init__(self, study, pid=None, session="s1", client=None, path=None, **headers):
        """`path` is a trial link to arrive by instead of Prolific's."""
        self.pid = pid or secrets.token_hex(12)
        self.client = client or Client(headers=headers)
        self.responses = []
        self.link = path or f"{entry_path(study)}?PROLIFIC_PID={self.pid}&STUDY_ID=study&SESSION_ID={session}"
        self.arrival = self.request("get", self.link)
        if self.arrival.status_code == 303:
            self.url = self.arrival["Location"]
            self.reload()

    def request(self, method, url, *args, **kwargs):
        with TestCase.captureOnCommitCallbacks(execute=True):
            response = getattr(self.client, method)(url, *args, **kwargs)
        self.responses.append(response)
        return response

    @property
    def row(self):
        return Participant.objects.with_position().get(uid=self.url.split("/")[2])

    @property
    def step(self):
        """The present step's key, or the kind of exit."""
        row = self.row
        return row.step if row.status == Participant.ACTIVE else row.status

    @property
    def text(self):
        return self.page.content.decode()

    def reload(self):
        self.page = self.request("get", self.url)
        self.visit = self.row.visit_id
        return self.page

    def submit(self, **fields):
        response = self.request("post", self.url, {"visit": self.visit or "", **fields})
        self.page = self.reload() if response.status_code == 303 else response
        return response

    def answer(self, **answers):
        return self.submit(**{f"q_{name}": value for name, value in answers.items()})

    def call(self, action, key=None, **body):
        body = {"visit": self.visit, "key": key or secrets.token_hex(8), **body}
        return self.request("post", self.url + action, body, content_type="application/json")

    def state(self):
        return self.request("get", f"{self.url}state?visit={self.visit}").json()

    def say(self, text):
        response = self.call("message", text=text)
        assert response.status_code == 200, response.content
        return self.state()

    def wait(self, **time):
        """Let time pass on this step."""
        passed = timedelta(**time)
        self.row.visits.filter(pk=self.visit).update(
            started_at=F("started_at") - passed, deadline=F("deadline") - passed
        )

    def go_to(self, key, **answers):
        """Take steps until this one, or this exit. `answers` are by column; the rest are the first that will do."""
        while self.step != key:
            assert self.row.status == Participant.ACTIVE, f"{self.step} came before {key}"
            response = self.submit(**self._take(position_of(self.row), answers))
            assert response.status_code == 303, (self.step, response.context["error"], response.context.get("problems"))
        return self

    def finish(self, **answers):
        return self.go_to("completed", **answers)

    def _take(self, at, answers):
        if at.step.type == "design" and at.step.needs_check:
            self.call("prompt", text=PROMPT)
        if at.step.type == "chat":
            while (needed := self.state()["turns_needed"]) and not self.state()["failed"]:
                self.say(f"Here is message {needed}, from {self.pid}.")
        if at.step.type in ("chat", "page"):
            self.wait(minutes=getattr(at.step, "min_minutes", 0), seconds=getattr(at.step, "min_seconds", 0))
        fields = {f"q_{q.name}": answers.get(at.stage.column(q), _first_answer(q)) for q in at.stage.questions}
        return {"consent": "yes", "avatar": "owl", "text": PROMPT, **fields}


def _first_answer(question):
    if question.item.accept and question.item.accept.any_of:
        return question.item.accept.any_of if question.kind == "multi" else question.item.accept.any_of[0]
    if question.kind == "text":
        return "x" * max(1, int(question.min))
    if question.options:
        return list(question.options)[: int(question.min) if question.kind == "multi" and question.min else 1]
    return f"{(question.item.accept and question.item.accept.min) or question.min or 0:g}"
