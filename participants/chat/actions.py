"""What a participant does on a design or chat step. Each needs the lock, and does nothing for a key it has seen."""

from datetime import timedelta

from django.utils import timezone

from participants import clocks
from participants.chat.attempts import start_attempt
from participants.chat.prompts import add_conversation, add_prompt
from participants.chat.scene import STEERED_BY, Scene
from participants.models import Check, Event, Steer, Turn
from participants.position import Position, Refusal, clean_text
from participants.protocol.steps import ModelStep

MAX_REQUESTS_A_MINUTE = 20
MAX_ATTEMPTS = 30
MAX_CHECKS = MAX_STEERS = 1000

At = Position[ModelStep]


def check_prompt(at: At, key: str, text: str) -> None:
    if at.visit.checks.filter(key=key).exists():
        return
    scene, text = Scene(at), clean_text(text, at.step.min_length, at.step.max_length)
    prompt = scene.prompt
    if prompt is None or prompt.text != text:
        _allow(at, scene.refusal_to_check())
        prompt = add_prompt(at, text)
        if scene.chat:
            add_conversation(at, prompt)
    elif prompt.given or at.visit.checks.count() >= MAX_CHECKS:
        raise Refusal("error_not_here" if prompt.given else "error_limit")
    elif scene.score and scene.score.status == Turn.FAILED:
        _try_again(at, scene.score)
    Check.objects.create(visit=at.visit, prompt=prompt, key=key)


def send_message(at: At, key: str, text: str) -> None:
    scene = Scene(at)
    if not any(turn.key == key for turn in scene.replies):
        _allow(at, scene.refusal_to_send())
        assert scene.chat
        number = scene.replies[-1].number + 1 if scene.replies else 1
        _ask(scene, key, clean_text(text, 1, scene.chat.max_message), number, 1)


def regenerate(at: At, key: str) -> None:
    scene = Scene(at)
    if not any(turn.key == key for turn in scene.replies):
        _allow(at, scene.refusal_to_regenerate())
        last = scene.replies[-1]
        _ask(scene, key, last.message, last.number, last.version + 1)


def retry(at: At, key: str) -> None:
    scene = Scene(at)
    if (turn := scene.failed) and not scene.awaited and not at.participant.events.filter(key=key).exists():
        _try_again(at, turn)
        Event.objects.create(participant=at.participant, visit=at.visit, kind="retry", key=key)


def pin(at: At, key: str, attribute: str, label: str, to: int | None) -> None:
    known = any(one.name == attribute and label in one.classes for one in at.protocol.attributes)
    _steer(at, known, key=key, kind=Steer.PIN, name=attribute, label=label, value=to)


def push(at: At, key: str, trait: str, value: float) -> None:
    _steer(at, any(one.name == trait for one in at.protocol.traits), key=key, kind=Steer.PUSH, name=trait, value=value)


def _steer(at: At, known: bool, key: str, kind: str, **move: object) -> None:
    if not known or STEERED_BY[kind] not in at.step.display:
        raise Refusal("error_not_here")
    if at.visit.steers.count() >= MAX_STEERS:
        raise Refusal("error_limit")
    Steer.objects.get_or_create(visit=at.visit, key=key, defaults={"kind": kind, **move})


def _ask(scene: Scene, key: str, message: str, number: int, version: int) -> None:
    at = scene.at
    assert scene.prompt
    turn = Turn.objects.create(
        participant=at.participant,
        visit=at.visit,
        prompt=scene.prompt,
        conversation=scene.conversation,
        kind=Turn.REPLY,
        key=key,
        number=number,
        version=version,
        message=message,
        steering=scene.steering.model_dump(),
    )
    start_attempt(turn)


def _try_again(at: At, turn: Turn) -> None:
    if turn.attempt >= MAX_ATTEMPTS:
        raise Refusal("error_limit")
    if turn.ended_at and turn.visit_id == at.visit.pk:
        clocks.give_back(at.visit, turn.ended_at, timezone.now())
    turn.participant = at.participant
    start_attempt(turn)


def _allow(at: At, refusal: Refusal | None) -> None:
    if refusal:
        raise refusal
    minute_ago = timezone.now() - timedelta(minutes=at.participant.clock_scale)
    if at.participant.turns.filter(at__gte=minute_ago).count() >= MAX_REQUESTS_A_MINUTE:
        raise Refusal("error_too_fast")
