"""The one place where readings go out to a browser: only those that this step displays, or their sham, on record."""

from typing import Any

from modelserver.contracts import UNKNOWN
from participants.chat.scene import Scene
from participants.models import Reading, Shown, Turn
from participants.protocol.protocol import Protocol
from participants.protocol.steps import Guesses, Scores, Sham

Readings = dict[tuple[int, str], Any]
"""(turn id, kind) to values."""


def show_readings(scene: Scene) -> Readings:
    """Needs the participant locked, so that nothing is recorded for someone who has just withdrawn."""
    step, visit = scene.step, scene.at.visit
    due: list[tuple[Turn, str]] = []
    if scene.score and scene.shows_score:
        due += [(scene.score, kind) for kind in sorted(step.shows - {"user"})]
    each_turn = ["persona"] * ("live_sunburst" in step.display) + ["user"] * ("user" in step.shows)
    due += [(turn, kind) for turn in scene.transcript if turn.version == 1 for kind in each_turn]
    if not (turns := {(turn.pk, kind): turn for turn, kind in due if turn.status == Turn.DONE}):
        return {}
    shown = {(turn, kind): values for turn, kind, values in visit.shown.values_list("turn", "kind", "values")}
    if new := turns.keys() - shown.keys():
        computed = Reading.objects.filter(turn__in={turn for turn, _ in new}).values_list("turn", "kind", "values")
        for turn, kind, values in computed:
            if (turn, kind) in new:
                number, protocol = turns[turn, kind].number, scene.at.protocol
                shown[turn, kind] = sham_reading(protocol, step.sham, kind, number, values) if step.sham else values
        Shown.objects.bulk_create(
            Shown(visit=visit, turn_id=turn, kind=kind, values=shown[turn, kind], sham=bool(step.sham))
            for turn, kind in sorted(new)
        )
    return {key: shown[key] for key in turns}


def sham_reading(protocol: Protocol, sham: Sham, kind: str, number: int, real: Any) -> Any:
    """`number` is the message's, or 0 for the prompt. Of the real reading, only the prompt's own sentences are used."""
    if kind == "persona":
        return _all_traits(protocol, _entry(sham.persona, number))
    if kind == "user":
        return _all_classes(protocol, _entry(sham.user, number - 1))
    effects = (_all_traits(protocol, _entry(sham.sentences, index)) for index in range(len(real)))
    return [{"text": sentence["text"], "effects": effect} for sentence, effect in zip(real, effects, strict=True)]


def _entry[T](entries: list[T], index: int) -> T:
    return entries[min(index, len(entries) - 1)]


def _all_traits(protocol: Protocol, scores: Scores) -> Scores:
    return {trait.name: scores.get(trait.name, 0.0) for trait in protocol.traits}


def _all_classes(protocol: Protocol, guesses: Guesses) -> dict[str, Any]:
    """Classes that are left out share what remains."""
    readings, shown = {}, {}
    for attribute in protocol.attributes:
        given = guesses.get(attribute.name, {})
        rest = max(0.0, 1 - sum(given.values())) / max(1, len(attribute.classes) - len(given))
        readings[attribute.name] = classes = {name: given.get(name, round(rest, 4)) for name in attribute.classes}
        shown[attribute.name] = max(classes, key=classes.__getitem__) if given else UNKNOWN
    return {"readings": readings, "shown": shown}
