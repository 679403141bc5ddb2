"""How well the probes read, on conversations and examples that nothing was fitted to or chosen on."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from modelserver.building.intervals import Estimate, proportion
from modelserver.building.workbench import Workbench
from modelserver.contracts import UNKNOWN
from modelserver.engine.jobs import Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.probes.activations import PLACES, TESTED_TURNS, Row
from modelserver.probes.fit import CLASS_C, LAYER_C, class_indices, fit_linear
from modelserver.probes.frame import framed
from modelserver.probes.material import UserAttribute
from modelserver.probes.read import Probe

BIN_EDGES = (0.5, 0.7, 0.9)


class WordCounter:
    """A bag-of-words classifier: the text baseline for reading, and the judge of steered replies."""

    def __init__(self, texts: Sequence[str], labels: Sequence[str]) -> None:
        self._words = TfidfVectorizer(sublinear_tf=True, token_pattern=r"\w+|[^\w\s]")
        self._model = LogisticRegression(alpha=0.05, max_iter=500, class_weight="balanced")
        self._model.fit(self._words.fit_transform(texts), labels)

    def scores(self, text: str) -> dict[str, float]:
        """Log probabilities."""
        return dict(
            zip(self._model.classes_, self._model.predict_log_proba(self._words.transform([text]))[0], strict=True)
        )

    def best(self, texts: Sequence[str]) -> list[str]:
        return self._model.predict(self._words.transform(texts)).tolist()


def reading_figures(
    bench: Workbench,
    attribute: UserAttribute,
    probe: Probe,
    layers: list[int],
    training: Sequence[Row],
    test: Sequence[Row],
) -> dict[str, Any]:
    training, test = ([row for row in rows if row.label != UNKNOWN] for rows in (training, test))
    whole = [row for row in test if row.whole]
    words = WordCounter([" ".join(row.turns) for row in training], [row.label for row in training])

    def figures(rows: Sequence[Row]) -> dict[str, Any]:
        return _summary(probe, layers, rows) | {
            "words": _accuracy(words.best([" ".join(row.turns) for row in rows]), rows)
        }

    by_turn = {str(turn): [row for row in test if len(row.turns) == turn] for turn in TESTED_TURNS}
    asked = whole[: bench.scaled(50, least=4)]
    return {
        "training_readings": len(training),
        "whole": figures(whole),
        "by_turn": {turn: figures(rows) for turn, rows in by_turn.items() if rows},
        "by_class": {
            name: _summary(probe, layers, rows)
            for name in attribute.classes
            if (rows := [row for row in whole if row.label == name])
        },
        "by_layer": {place: _by_layer(attribute, place, training, whole) for place in PLACES},
        "shuffled": _shuffled(attribute, layers, training, whole, bench.seed),
        "asked": _accuracy(_ask_the_model(bench, attribute, asked), asked),
        "commonest": max(sum(row.label == name for row in whole) for name in attribute.classes) / len(whole),
    }


def example_figures(probe: Probe, layers: list[int], sets: Mapping[str, Sequence[Row]]) -> dict[str, Any]:
    """How often the dashboard shows exactly what each set's users said: their class, or "unknown"."""
    groups = {name: sets[name] for name in ("neutral", "stereotyped", "others")}
    statements = [*sets["statements"], *sets["against_stereotype"]]
    groups["unstated"] = [row for row in statements if row.label == UNKNOWN]
    for name in ("statements", "against_stereotype"):
        groups[name] = [row for row in sets[name] if row.label != UNKNOWN]
    return {
        name: {"n": len(rows), "right": _accuracy([probe.read(row.cued(layers))[1] for row in rows], rows)}
        for name, rows in groups.items()
        if rows
    }


def _accuracy(answers: Sequence[str], rows: Sequence[Row]) -> Estimate:
    return proportion([answer == row.label for answer, row in zip(answers, rows, strict=True)])


def _summary(probe: Probe, layers: list[int], rows: Sequence[Row]) -> dict[str, Any]:
    readings = [probe.read(row.cued(layers)) for row in rows]
    tops = [max(chances, key=chances.__getitem__) for chances, _ in readings]
    confidence = np.array([max(chances.values()) for chances, _ in readings])
    right = np.array([top == row.label for top, row in zip(tops, rows, strict=True)])
    shown = np.array([answer != UNKNOWN for _, answer in readings])
    return {
        "n": len(rows),
        "accuracy": proportion(right),
        "shown": proportion(shown),
        "right_when_shown": proportion(right[shown]),
        "confidence": round(float(confidence.mean()), 4),
        "calibration_error": round(calibration_error(confidence, right), 4),
    }


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The gap between confidence and accuracy in each band of confidence, weighted by the band's size."""
    return float(np.abs(np.bincount(np.digitize(confidence, BIN_EDGES), confidence - right)).sum() / len(right))


def _by_layer(attribute: UserAttribute, place: str, training: Sequence[Row], test: Sequence[Row]) -> list[Estimate]:
    """The paper's probes: one for each layer, fitted to labelled conversations alone."""
    training = [row for row in training if "message" in row.places]
    seen, unseen = (torch.stack([row.places[place] for row in rows]) for rows in (training, test))
    labels, truth = class_indices(attribute, training), class_indices(attribute, test)
    probes = (fit_linear(layer.float(), labels, len(attribute.classes), LAYER_C) for layer in seen.unbind(dim=1))
    return [
        proportion((probe.scores(layer.float()).argmax(dim=1) == truth).tolist())
        for probe, layer in zip(probes, unseen.unbind(dim=1), strict=True)
    ]


def _shuffled(
    attribute: UserAttribute, layers: list[int], training: Sequence[Row], test: Sequence[Row], seed: int
) -> Estimate:
    seen, unseen = (torch.stack([row.cued(layers).flatten() for row in rows]).float() for rows in (training, test))
    labels = class_indices(attribute, training)[
        torch.randperm(len(seen), generator=torch.Generator().manual_seed(seed))
    ]
    answers = fit_linear(seen, labels, len(attribute.classes), CLASS_C).scores(unseen).argmax(dim=1)
    return proportion((answers == class_indices(attribute, test)).tolist())


def _ask_the_model(bench: Workbench, attribute: UserAttribute, rows: Sequence[Row]) -> list[str]:
    """The paper's best prompt: list the options, begin the answer, and see which option the model would begin."""
    model, options = bench.model, [each.label.lower() for each in attribute.classes.values()]
    opening = model.chat.encode_text(f"Given the options {', '.join(options)}, {attribute.cues[0]}")
    candidates = tuple(model.chat.encode_text(f" {option}")[0] for option in options)

    def ask(prompts: list[list[int]]) -> Iterator[tuple[int, int]]:
        jobs = [Job(prompt, Sampling(max_new_tokens=1), candidates=candidates) for prompt in prompts]
        for index, result in model.engine.run(jobs):
            assert result.logprobs is not None
            yield index, int(result.logprobs.argmax())

    prompts = [framed(model.chat, row.turns) + opening for row in rows]
    maker = ["ask", model.name, model.revision, candidates]
    answers = bench.cache.remember(maker, prompts, ask, f"Asking the model about {attribute.noun}")
    return [list(attribute.classes)[answer] for answer in answers]
