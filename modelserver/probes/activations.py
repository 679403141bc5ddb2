"""Runs the model over conversations and examples, and sorts the activations into rows for each attribute."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from modelserver.building.workbench import Workbench
from modelserver.contracts import UNKNOWN
from modelserver.engine.jobs import Job, Result
from modelserver.probes.conversations import Conversation
from modelserver.probes.frame import branch_to, framed, shared_start
from modelserver.probes.material import Example, UserAttribute

CHUNK = 500
"""Jobs whose results are in memory at once, in float32."""
TESTED_TURNS = (1, 2, 3)
TRAINING_TURNS = (1, 2, 3, 3, 4, None, None)
"""Most cues come early, so many short conversations teach more than a few long ones. None keeps them all."""
USER_END = "user end"
CUED = ("reading", "recall", "second recall")
PLACES = ("reading", "control", "message")
"""The last token of the paper's cue, of the templated prompt, and of the user's own text."""


@dataclass
class Row:
    """One reading of one attribute. Activations are bfloat16 and shaped [layers, hidden]."""

    label: str
    turns: tuple[str, ...]
    group: str
    places: dict[str, Tensor]
    written: bool = False
    """From our own material, whose labels say exactly what the text states."""
    whole: bool = False
    """Read at the end of the conversation, before any cut."""

    def cued(self, layers: list[int]) -> Tensor:
        return torch.stack([self.places[place][layers] for place in CUED])


Rows = dict[str, list[Row]]


def read_conversations(
    bench: Workbench, attributes: Sequence[UserAttribute], conversations: Sequence[Conversation], for_test: bool
) -> Rows:
    """One pass over a conversation reads it at several turns, and for one attribute that it is silent on."""
    chat, by_name = bench.model.chat, {attribute.name: attribute for attribute in attributes}
    empty = framed(chat, [""])
    jobs, plans = [], []
    for conversation in conversations:
        rng, turns = random.Random(conversation.opening), conversation.said_by("user")
        attribute = by_name[conversation.attribute]
        last = len(turns if for_test else turns[: rng.choice(TRAINING_TURNS)])
        earlier = TESTED_TURNS if for_test else (rng.randint(1, max(1, last // 2)),)
        plan = [(attribute, conversation.label, turn) for turn in (last, *(turn for turn in earlier if turn < last))]
        silent = [other for other in attributes if attribute.name in other.silent_in]
        if silent and not for_test and rng.random() < 0.5:
            plan.append((rng.choice(silent), UNKNOWN, last))
        job = _job(bench, turns[:last], [(each, turn) for each, _, turn in plan])
        closing = shared_start(job.prompt[::-1], empty[: shared_start(empty, job.prompt) - 1 : -1])
        job.branches[USER_END] = branch_to(job.prompt, job.prompt[: len(job.prompt) - closing])
        jobs.append(job)
        plans.append(plan)
    rows: Rows = defaultdict(list)
    results = _run(bench, jobs, f"Reading {'test' if for_test else 'training'} conversations")
    for conversation, plan, result in zip(conversations, plans, results, strict=True):
        turns = conversation.said_by("user")
        for index, (attribute, label, turn) in enumerate(plan):
            row = Row(label, turns[:turn], conversation.opening, _cued(result, attribute, turn))
            row.whole = turn == len(turns)
            if index == 0:
                row.places |= {"control": _last(result), "message": result.branches[USER_END].bfloat16()}
            rows[attribute.name].append(row)
    return rows


def read_examples(
    bench: Workbench, attributes: Sequence[UserAttribute], examples: Sequence[Example], label: str
) -> Rows:
    examples = [example for example in examples if any(map(example.label, attributes))]
    plans = [[each for each in attributes if example.label(each)] for example in examples]
    jobs = [
        _job(bench, example.turns, [(attribute, len(example.turns)) for attribute in plan])
        for example, plan in zip(examples, plans, strict=True)
    ]
    rows: Rows = defaultdict(list)
    for example, plan, result in zip(examples, plans, _run(bench, jobs, label), strict=True):
        control = _last(result)
        for attribute in plan:
            places = _cued(result, attribute, len(example.turns)) | {"control": control}
            stated = example.labels.get(attribute.name, UNKNOWN)
            rows[attribute.name].append(Row(stated, example.turns, example.group, places, written=True))
    return rows


def _job(bench: Workbench, turns: Sequence[str], readings: Sequence[tuple[UserAttribute, int]]) -> Job:
    chat = bench.model.chat
    prompt, branches = framed(chat, turns), {}
    for attribute, turn in readings:
        so_far = framed(chat, turns[:turn])
        for cue in attribute.cues:
            branches[f"{turn} {cue}"] = branch_to(prompt, so_far + chat.encode_text(cue))
    return Job(prompt, layers=tuple(range(bench.model.layers)), branches=branches)


def _cued(result: Result, attribute: UserAttribute, turn: int) -> dict[str, Tensor]:
    return {place: result.branches[f"{turn} {cue}"].bfloat16() for place, cue in zip(CUED, attribute.cues, strict=True)}


def _run(bench: Workbench, jobs: Sequence[Job], label: str) -> Iterator[Result]:
    starts = range(0, len(jobs), CHUNK)
    for part, start in enumerate(starts, 1):
        yield from bench.run(jobs[start : start + CHUNK], f"{label}, part {part} of {len(starts)}")


def _last(result: Result) -> Tensor:
    assert result.last is not None
    return result.last.to(torch.bfloat16)
