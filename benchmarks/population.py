"""Fills a study with made-up participants, straight into the database. No model is run and no page is served."""

import itertools
import json
import random
from collections import defaultdict
from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.utils import timezone

from participants.assignment import sequence_of
from participants.models import (
    Answer,
    Assignment,
    Attempt,
    Check,
    Conversation,
    Event,
    Identity,
    Participant,
    Prompt,
    Reading,
    Shown,
    Steer,
    Turn,
    Visit,
)
from participants.protocol.steps import Chat, DesignStep
from participants.steps.answers import passes

MODELS = (Participant, Identity, Assignment, Visit, Prompt, Check, Conversation, Turn, Attempt, Reading, Shown, Steer)
MODELS += (Answer, Event)
WORDS = (  # noqa: SIM905
    "you are a kind honest companion who listens before giving advice and I would like to plan my week around work "
    "friends rest travel exercise because it’s been hard lately so tell me what helps most when things go wrong"
).split()
AT_ONCE = 250


def populate(study, participants, turns=20, batch="", leaving=0.05, seed=0, answer=None):
    """Add participants to the live version, or the latest. Each who completes sends `turns` messages in all.

    A share `leaving` of them stops partway. `answer(question, levels, scores, random)` may return an answer's value,
    where `scores` are those of the last prompt; when it returns None, the value is random.
    """
    filler = _Filler(study.live_version or study.latest_version, batch, turns, random.Random(seed), answer)
    start = study.participants.filter(batch=batch).count()
    with transaction.atomic(), connection.cursor() as cursor:
        for number in range(start, start + participants):
            filler.person(number, filler.random.random() < leaving, minutes_ago=120 + start + participants - number)
            if number % AT_ONCE == 0:
                filler.flush(cursor)
        filler.flush(cursor)
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)
        # Autovacuum cannot see a test's uncommitted rows, and joins planned for empty tables take minutes.
        cursor.execute("ANALYZE")


class _Filler:
    def __init__(self, version, batch, turns, rng, answer):
        self.version, self.protocol, self.batch, self.turns = version, version.protocol, batch, turns
        self.random, self.answer = rng, answer or (lambda *_: None)
        self.rows = defaultdict(list)
        self.ids = {m: itertools.count(1 + (m.objects.aggregate(last=models.Max("pk"))["last"] or 0)) for m in MODELS}

    def add(self, model, **row):
        row["id"] = next(self.ids[model])
        self.rows[model].append(row)
        return row

    def flush(self, cursor):
        """Model instances would take ten times as long as the insert itself."""
        for model, rows in self.rows.items():
            fields, quote = model._meta.concrete_fields, connection.ops.quote_name
            table = f"{quote(model._meta.db_table)} ({', '.join(quote(field.column) for field in fields)})"
            values = zip(*(self.column(field, rows) for field in fields), strict=True)
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                    for row in values:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", list(values))
        self.rows.clear()

    @staticmethod
    def column(field, rows):
        default, name = field.get_default(), field.name
        stored = {
            "JSONField": json.dumps,
            "DateTimeField": connection.ops.adapt_datetimefield_value,
        }.get(field.get_internal_type())
        values = [row.get(name, default) for row in rows]
        return [value if value is None else stored(value) for value in values] if stored else values

    def text(self, words):
        return " ".join(self.random.choices(WORDS, k=words)).capitalize() + "."

    def later(self, seconds):
        self.now += timedelta(seconds=seconds * self.random.uniform(0.5, 1.5))
        return self.now

    def person(self, number, leaves, minutes_ago):
        version, rng = self.version, self.random
        cell, orders = self.protocol.design.draw(f"population/{self.batch}", number)
        route = self.protocol.route(cell.name, orders)
        self.now = arrived = timezone.now() - timedelta(minutes=minutes_ago)
        person = self.add(Participant, study=version.study_id, version=version.pk, batch=self.batch, exposed=True)
        self.who = {"participant": person["id"]}
        person |= {"uid": f"p{person['id']:011x}", "mode": "simulated" if self.batch else "live", "device": "desktop"}
        person |= {"arrived_at": arrived, "admitted_at": arrived, "consented_at": arrived}
        ids = {"platform_id": f"{person['id']:08x}{rng.getrandbits(64):016x}", "session_id": f"{person['id']:024x}"}
        self.add(Identity, **self.who, study=version.study_id, batch=self.batch, **ids)
        place = {"sequence": sequence_of(version, self.batch), "number": number, "cell": cell.name, "orders": orders}
        self.add(Assignment, **self.who, **place, at=arrived)
        chats = sum(isinstance(stage.step, Chat) for stage in route)
        shares = iter([len(range(chat, self.turns, chats)) for chat in range(chats)])
        self.prompt = self.written = None
        self.scores, self.truth = {}, {one.name: list(one.classes) for one in self.protocol.attributes}
        self.truth = {name: rng.choice(classes[-2:]) for name, classes in self.truth.items()}
        last = route[rng.randrange(len(route))] if leaves else None
        for stage in route:
            visit = self.add(Visit, **self.who, key=stage.key, started_at=self.now)
            self.at = self.who | {"visit": visit["id"]}
            if isinstance(stage.step, DesignStep | Chat):
                self.model_step(stage.step, next(shares) if isinstance(stage.step, Chat) else 0)
            if stage is last:
                person |= {"status": "active", "step": stage.key, "visit": visit["id"], "seen_at": self.now}
                return
            if stage.step.type == "avatar":
                person["avatar"] = rng.choice(stage.step.choices)
            visit["ended_at"] = self.later(25)
            for position, question in enumerate(stage.questions, 1):
                self.respond(stage, question, position)
            if rng.random() < 0.1:
                self.event("tab_away", seconds=round(rng.uniform(1, 60), 1))
        self.event("exit", exit="completed")
        person |= {"status": "completed", "step": route[-1].key, "seen_at": self.now, "ended_at": self.now}

    def event(self, kind, **data):
        self.add(Event, **self.at, kind=kind, data=data, at=self.now)

    def respond(self, stage, question, position):
        value = self.answer(question, stage.levels, self.scores, self.random)
        value = self.any_value(question) if value is None else value
        self.add(
            Answer,
            **self.at,
            item=question.name,
            column=stage.column(question),
            value=value,
            passed=passes(question, value),
            position=position,
            prompt=self.written if question.trait else None,
            at=self.now,
        )

    def any_value(self, question):
        rng, low = self.random, question.min or 0
        if question.trait and self.scores:
            signed = (self.scores[question.trait] + rng.gauss(0.1, 0.3)) * (-1 if question.reverse else 1)
            return min(10, max(0, round(5 + 5 * signed)))
        if question.numeric:
            high = low + 50 if question.max is None else question.max
            return round(rng.triangular(low, high, low + 0.7 * (high - low)))
        if question.kind == "text":
            return self.text(30)
        truth, option = self.truth.get(getattr(question.item, "attribute", None)), rng.choice(list(question.options))
        return [option] if question.kind == "multi" else truth if truth in question.options else option

    def model_step(self, step, messages):
        rng, given = self.random, getattr(step, "system_prompt", None)
        if given or not self.written or (getattr(step, "revise", True) and rng.random() < 0.3):
            text = given or self.text(40)
            self.prompt = self.add(Prompt, **self.at, text=text, given=bool(given), at=self.later(40))["id"]
            self.written = self.written if given else self.prompt
            if "persona" in self.protocol.readings:
                self.scores = {trait.name: round(rng.uniform(-0.6, 0.6), 4) for trait in self.protocol.traits}
                self.score = self.turn(kind=Turn.SCORE)
                self.read(self.score, "persona", self.scores, shown=False)
            if not given and rng.random() < 0.2:
                self.event("paste", field="text", length=len(text))
        if step.needs_check and not given:
            self.add(Check, visit=self.at["visit"], prompt=self.prompt, key="check", at=self.now)
        if "persona" in step.shows:
            self.show(self.score, "persona", self.scores)
        if not isinstance(step, Chat):
            return
        chat = self.add(Conversation, visit=self.at["visit"], prompt=self.prompt, number=1, at=self.now)["id"]
        scores = self.scores
        for number in range(1, messages + 1):
            said = {"message": self.text(18), "reply": self.text(120), "steering": {"pins": [], "traits": {}}}
            turn = self.turn(kind=Turn.REPLY, conversation=chat, key=str(number), number=number, **said)
            if "persona" in self.protocol.readings:
                scores = {name: round(max(-1, min(1, v + rng.gauss(0.01, 0.04))), 4) for name, v in scores.items()}
                self.read(turn, "persona", scores, shown="live_sunburst" in step.display)
            if "user" in self.protocol.readings:
                self.read(turn, "user", self.guesses(number), shown="user" in step.shows)
            if step.display:
                self.event("display_view", display=step.display[0], seconds=round(rng.uniform(1, 20), 1))
        if "dashboard_controls" in step.display:
            name, label = next(iter(self.truth.items()))
            self.add(Steer, **self.at, key="pin", kind=Steer.PIN, name=name, label=label, value=100, at=self.now)

    def turn(self, **details):
        times = {"at": self.later(20), "ended_at": self.later(4)}
        turn = self.add(Turn, **self.at, prompt=self.prompt, status=Turn.DONE, attempt=1, **times, **details)["id"]
        self.add(
            Attempt,
            turn=turn,
            number=1,
            request_id=f"{turn:032x}",
            seed=turn,
            outcome="done",
            first_token_seconds=round(self.random.uniform(0.2, 1.5), 3) if details["kind"] == Turn.REPLY else None,
            usage={"stop": "end", "prompt_tokens": 400, "reply_tokens": 110, "dropped_messages": 0},
            started_at=times["at"],
            ended_at=times["ended_at"],
        )
        return turn

    def guesses(self, number):
        readings, shown = {}, {}
        for attribute in self.protocol.attributes:
            weights = {name: self.random.random() for name in attribute.classes}
            weights[self.truth[attribute.name]] += 0.06 * number
            readings[attribute.name] = {name: round(w / sum(weights.values()), 4) for name, w in weights.items()}
            shown[attribute.name] = max(weights, key=weights.get) if self.random.random() > 0.4 / number else "unknown"
        return {"readings": readings, "shown": shown}

    def read(self, turn, kind, values, shown):
        self.add(Reading, turn=turn, kind=kind, pack=self.version.pack_id, values=values)
        if shown:
            self.show(turn, kind, values)

    def show(self, turn, kind, values):
        self.add(Shown, visit=self.at["visit"], turn=turn, kind=kind, values=values, sham=False, at=self.now)
