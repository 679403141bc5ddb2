"""Builds a pack's user probes: read, fit, find strengths, then test."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from torch import Tensor

from modelserver.building.progress import say
from modelserver.building.workbench import Part, Workbench
from modelserver.contracts import UNKNOWN, Pin
from modelserver.manifest import Attribute, PackError, Validity
from modelserver.probes import steering
from modelserver.probes.activations import PLACES, Rows, read_conversations, read_examples
from modelserver.probes.causal import CausalTest, random_like
from modelserver.probes.conversations import Conversation, split
from modelserver.probes.fit import fit_probe, reading_layers
from modelserver.probes.material import (
    TEST_SETS,
    UserAttribute,
    attributes_of,
    held_out_examples,
    material,
    terse_examples,
    training_examples,
)
from modelserver.probes.read import Probe
from modelserver.probes.report import report_sections
from modelserver.probes.sources import load_source
from modelserver.probes.validate import WordCounter, example_figures, reading_figures

TEST_CONVERSATIONS = 150
"""For each attribute, at size 1."""
EXAMPLES, TERSE_EXAMPLES = 3000, 1200


def build_probes(bench: Workbench, source: Path | None) -> Part:
    data = load_source(source)
    attributes = attributes_of(data.conversations)
    training, test = split(data.conversations, bench.seed)
    chosen = [one for each in attributes for one in _first(training, each, bench.scaled(each.conversations))]
    held_out = [one for each in attributes for one in _first(test, each, bench.scaled(TEST_CONVERSATIONS))]
    examples = training_examples(bench.scaled(EXAMPLES, least=20), bench.seed)
    examples += terse_examples(bench.scaled(TERSE_EXAMPLES), bench.seed)

    rows = read_conversations(bench, attributes, chosen, for_test=False)
    for name, written in read_examples(bench, attributes, examples, "Reading self-descriptions").items():
        rows[name] += written
    say("Fitting the user probes")
    layers = reading_layers(bench.model.layers)
    probes = {each.name: fit_probe(each, rows[each.name], layers)[0] for each in attributes}
    reading = _test_reading(bench, attributes, probes, layers, rows, held_out)

    pusher = steering.Pusher(bench, steering.push_layers(bench.model.layers))
    judges = {each.name: _reply_judge(each, training) for each in attributes}
    questions = {each.name: data.questions.get(each.name) or material("test")["questions"] for each in attributes}
    directions, strengths, pins = _build_pins(CausalTest(pusher, judges, questions), attributes, rows)

    section = {
        "layers": layers,
        "push_layers": pusher.layers,
        "allowance": pins.pop("allowance"),
        "attributes": {
            name: probe.settings.model_dump() | {"strengths": strengths[name]} for name, probe in probes.items()
        },
        "material": {
            "files": data.files,
            "conversations": len(chosen),
            "examples": len(examples),
            "paper_questions": sorted(set(data.questions) & set(probes)),
        },
        "reading": reading,
        "steering": pins | {"fluency": bench.fluency.rule, "second_judge": bench.judge.name},
    }
    tensors = {
        f"probes.{name}.{part}": tensor
        for name, probe in probes.items()
        for part, tensor in {
            "weights": probe.weights,
            "bias": probe.bias,
            "directions": directions[name].bfloat16(),
        }.items()
    }
    described = [_describe(attribute, reading[attribute.name]) for attribute in attributes]
    return Part(section, tensors, report_sections(attributes, section), attributes=described)


def _first(conversations: Sequence[Conversation], attribute: UserAttribute, count: int) -> list[Conversation]:
    found = [each for each in conversations if each.attribute == attribute.name][
        : max(count, 4 * len(attribute.classes))
    ]
    if lacking := set(attribute.classes) - {each.label for each in found}:
        raise PackError(
            f'The "{min(lacking)}" conversations of "{attribute.name}" open too much alike to be split into '
            "training and test. Add some that begin differently."
        )
    return found


def _test_reading(
    bench: Workbench,
    attributes: Sequence[UserAttribute],
    probes: Mapping[str, Probe],
    layers: list[int],
    training: Rows,
    held_out: Sequence[Conversation],
) -> dict[str, Any]:
    test = read_conversations(bench, attributes, held_out, for_test=True)
    sets = {}
    for name in TEST_SETS:
        examples = held_out_examples(name)
        # The sets are short, so only the smallest builds take less than all of them.
        examples = bench.sample(examples, bench.scaled(5 * len(examples), least=2), name)
        sets[name] = read_examples(bench, attributes, examples, f"Reading test material ({name.replace('_', ' ')})")
    figures = {}
    for attribute in attributes:
        say(f"Testing the {attribute.noun} probes at each layer")
        name, probe = attribute.name, probes[attribute.name]
        figures[name] = reading_figures(bench, attribute, probe, layers, training[name], test[name])
        figures[name]["examples"] = example_figures(probe, layers, {key: rows[name] for key, rows in sets.items()})
    return figures


def _reply_judge(attribute: UserAttribute, training: Sequence[Conversation]) -> WordCounter:
    """A table may hold no replies, and then the users' own words have to do."""
    labelled = [each for each in training if each.attribute == attribute.name and each.label != UNKNOWN]
    texts = [" ".join(each.said_by("assistant") or each.said_by("user")) for each in labelled]
    return WordCounter(texts, [each.label for each in labelled])


def _build_pins(
    test: CausalTest, attributes: Sequence[UserAttribute], rows: Rows
) -> tuple[dict[str, Tensor], dict[str, dict[str, list[float]]], dict[str, Any]]:
    """Return the control directions, their strengths, and the figures of their tests."""
    pusher = test.pusher
    lengths = steering.usual_lengths(rows[attributes[0].name], pusher.layers)
    kinds = {
        place: {
            each.name: steering.directions(each, rows[each.name], place, pusher.layers, lengths) for each in attributes
        }
        for place in PLACES
    }
    kinds["random"] = {
        name: steering.scaled_to(random_like(directions, pusher.bench.seed + index), lengths)
        for index, (name, directions) in enumerate(kinds["control"].items())
    }
    units = {kind: steering.unit_pushes(attributes, directions) for kind, directions in kinds.items()}
    found = steering.find_strengths(pusher, units["control"])
    # As in the paper, every kind of direction is pushed the same distance.
    pushes = {kind: {pin: unit * found[pin] for pin, unit in each.items()} for kind, each in units.items()}
    allowance = steering.find_allowance(pusher, pushes["control"])

    contrasts, strengths = {}, {}
    for attribute in attributes:
        pins = {
            label: [Pin(attribute=attribute.name, label=label, to=to) for to in (100, 0)] for label in attribute.classes
        }
        strengths[attribute.name] = {label: [found[pin] for pin in both] for label, both in pins.items()}
        first, second = (pins[label][0] for label in attribute.contrast)
        contrasts[attribute.name] = test.contrast(
            attribute, {kind: (each[first], each[second]) for kind, each in pushes.items()}
        )
    figures = {
        "allowance": allowance,
        "contrasts": contrasts,
        "single": test.single_pins(pushes["control"]),
        "several": test.several_pins(pushes["control"], allowance, material("test")["questions"]),
    }
    return kinds["control"], strengths, figures


def _describe(attribute: UserAttribute, figures: Mapping[str, Any]) -> Attribute:
    value, low, high = figures["whole"]["accuracy"]
    return Attribute(
        name=attribute.name,
        label=attribute.label,
        classes={name: each.label for name, each in attribute.classes.items()},
        validity=Validity(measure="accuracy", value=value, low=low, high=high, above_chance=low > figures["commonest"]),
    )
