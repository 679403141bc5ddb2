"""A design or chat step as its page gets it."""

from itertools import groupby
from typing import Any

from participants import clocks
from participants.chat.displays import Readings, show_readings
from participants.chat.scene import Scene
from participants.markdown import reply_html
from participants.models import Turn
from participants.position import Position
from participants.protocol.steps import ModelStep


def state_of(at: Position[ModelStep]) -> dict[str, Any]:
    """Needs the participant locked."""
    scene = Scene(at)
    readings = show_readings(scene)
    return {
        "clock": {"left": clocks.seconds_left(at.visit), "wait": 0 if scene.time_up else clocks.seconds_to_wait(at)},
        "can": {
            "send": not scene.refusal_to_send(),
            "continue": not scene.refusal_to_go_on(),
            "revise": not scene.refusal_to_check(),
            "regenerate": not scene.refusal_to_regenerate(),
            "leave": scene.may_leave,
        },
        "turns_needed": scene.turns_needed,
        "turns_left": scene.turns_left,
        "pending": [turn.pk for turn in scene.awaited],
        "failed": scene.failed is not None,
        "prompt": _prompt(scene, readings),
        "messages": [
            _message(list(turns), readings) for _, turns in groupby(scene.transcript, lambda turn: turn.number)
        ],
        "steering": scene.steering.model_dump(),
    }


def _prompt(scene: Scene, readings: Readings) -> dict[str, Any] | None:
    if scene.prompt is None:
        return None
    score = scene.score
    status = score.status if score and (score in scene.awaited or score == scene.failed) else Turn.DONE
    prompt: dict[str, Any] = {"status": status, "checked": scene.checked}
    if not scene.prompt.given or (scene.chat and scene.chat.show_prompt):
        prompt["text"] = scene.prompt.text
    if score:
        names = {"persona": "scores", "sentences": "sentences"}
        prompt |= {name: readings[score.pk, kind] for kind, name in names.items() if (score.pk, kind) in readings}
    return prompt


def _message(versions: list[Turn], readings: Readings) -> dict[str, Any]:
    first, replies = versions[0], []
    previous = first.reply
    for turn in versions:
        done = turn.status == Turn.DONE
        replies.append(
            {
                "turn": turn.pk,
                "status": turn.status,
                "html": reply_html(turn.reply),
                "steering": turn.steering,
                "changed": done and turn.reply != previous,
            }
        )
        previous = turn.reply if done else previous
    shown = {kind: readings[first.pk, kind] for kind in ("persona", "user") if (first.pk, kind) in readings}
    return {"number": first.number, "text": first.message, "replies": replies, **shown}
