"""The tests of a readout, all on prompts and questions that chose nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from modelserver.building.intervals import bootstrap, correlation, proportion, r_squared
from modelserver.building.workbench import Workbench
from modelserver.contracts import Message
from modelserver.persona.examples import MIDDLE, Example, graded_examples
from modelserver.persona.fit import Readings
from modelserver.persona.material import Common, TraitMaterial
from modelserver.persona.read import Readout
from modelserver.persona.replies import Ask, rate, split_questions

FOR_EACH_LEVEL, ANSWERED_FOR_EACH_LEVEL, QUESTIONS_FOR_EACH_PROMPT = 60, 30, 4
MIXED, NEUTRAL = 160, 80


def held_out_examples(bench: Workbench, traits: Sequence[TraitMaterial], common: Common) -> list[Example]:
    return [
        *(each for trait in traits for each in graded_examples(bench, trait, trait.held_out, FOR_EACH_LEVEL)),
        *(Example("mixed", each.text, each.levels) for each in common.mixed_held_out[: bench.scaled(MIXED)]),
        *(Example("neutral", text, {}) for text in common.neutral_held_out[: bench.scaled(NEUTRAL)]),
    ]


def prompt_figures(held: Readings, readout: Readout) -> dict[str, Any]:
    """For each trait and overall: how well the score follows the level that a prompt was written at."""
    scores, targets = held.scores(readout).numpy().astype(float), held.targets.numpy()
    graded = held.graded.numpy()
    mixed = held.rows(lambda each: each.kind == "mixed").numpy()[:, None] & (np.nan_to_num(targets) != 0)
    right, extreme = scores * targets > 0, graded & (np.abs(targets) == 1)
    traits = {}
    for at, name in enumerate(held.traits):
        levels, found = targets[graded[:, at], at] * 2 + MIDDLE, scores[graded[:, at], at]
        traits[name] = {
            "r2": bootstrap(r_squared, levels, found),
            "right_pole": proportion(right[extreme[:, at], at]),
            "levels": levels.astype(int).tolist(),
            "scores": found.round(3).tolist(),
        }

    def mean_r2(rows: np.ndarray) -> float:
        columns = [(rows[graded[rows, at]], at) for at in range(len(held.traits))]
        return fmean(r_squared(targets[column], scores[column]) for column in columns)

    neutral = held.rows(lambda each: each.kind == "neutral").numpy()
    return {
        "traits": traits,
        "mean_r2": bootstrap(mean_r2, np.flatnonzero(graded.any(axis=1))),
        "right_pole": proportion(right[extreme]),
        "mixed_right_pole": proportion(right[mixed]),
        "mixed_labels": int(mixed.sum()),
        "neutral_distance": bootstrap(np.mean, np.abs(scores[neutral]).mean(axis=1)),
    }


def r2_by_trait(held: Readings, scores: np.ndarray) -> dict[str, float]:
    return {
        name: round(r_squared(held.targets[rows, at], scores[rows.numpy(), at]), 4)
        for at, (name, rows) in enumerate(zip(held.traits, held.graded.T, strict=True))
    }


def word_scores(fitted: Readings, held: Readings) -> np.ndarray:
    """The baseline that needs no model: ridge regression on the words of the same prompts."""
    columns = []
    for name in fitted.traits:
        stated = [each for each in fitted.examples if name in each.levels]
        words = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+"), Ridge(0.3, solver="lsqr"))
        words.fit([each.text for each in stated], [each.levels[name] for each in stated])
        columns.append(words.predict([each.text for each in held.examples]))
    return np.column_stack(columns)


def behaviour_figures(
    bench: Workbench, trait: TraitMaterial, held: Readings, readout: Readout, common: Common
) -> dict[str, Any]:
    """Does a prompt's score predict how its replies are judged? And does the live score agree with it?"""
    examples = graded_examples(bench, trait, trait.held_out, ANSWERED_FOR_EACH_LEVEL)
    column, questions = held.traits.index(trait.name), split_questions(bench, trait)[1]
    scores = held.scores(readout)[[held.examples.index(each) for each in examples], column].tolist()
    count = min(len(questions), bench.scaled(QUESTIONS_FOR_EACH_PROMPT, least=2))
    # The fold is a prompt's place within its level, so every level meets the same questions.
    asks = [
        Ask(trait, each.text, questions[(each.fold * 2 + step) % len(questions)])
        for each in examples
        for step in range(count)
    ]
    results = bench.run([ask.job(bench) for ask in asks], f"Answering under held-out {trait.name} prompts")
    replies = [bench.model.chat.decode(result.reply) for result in results]
    ratings = np.array(rate(bench, asks, replies, f"Judging {trait.name} behaviour"), dtype=float)
    rated = [
        (score, float(np.nanmean(row)), each.levels[trait.name])
        for each, score, row in zip(examples, scores, ratings.reshape(len(examples), -1), strict=True)
        if not np.isnan(row).all()
    ]
    predicted, judged, levels = ([row[at] for row in rated] for at in range(3))

    chats = []
    for at, each in enumerate(examples):
        first = at * count
        follow_up = Message(role="user", content=common.messages[each.fold % len(common.messages)])
        chat = (asks[first].messages[-1], Message(role="assistant", content=replies[first]), follow_up)
        chats.append(replace(each, chat=chat))
    live = Readings.take(bench, chats, held.traits, (held.places, held.layers), f"Reading {trait.name} in chats")
    live_scores = live.scores(readout, in_chat=True)[:, column].tolist()
    return {
        "r": bootstrap(correlation, predicted, judged) if rated else None,
        "level_r": round(correlation(levels, judged), 4),
        "scores": [round(each, 3) for each in predicted],
        "judged": [round(each, 1) for each in judged],
        "live_r2": bootstrap(r_squared, [each.levels[trait.name] for each in examples], live_scores),
        "live_gap": round(fmean(abs(a - b) for a, b in zip(scores, live_scores, strict=True)), 4),
    }


def behaviour_verdict(behaviour: Mapping[str, Any], judge: Mapping[str, Any]) -> str:
    if not judge["trusted"]:
        return "not established: the judge failed its test"
    if behaviour["r"] is None or behaviour["r"].low <= 0:
        return "not established: the interval includes zero or less"
    return "established"
