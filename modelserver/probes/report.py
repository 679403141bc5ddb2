"""The user probes' part of the validation report."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from modelserver.building.intervals import Estimate
from modelserver.building.report import BLUE, GREEN, GREY, ORANGE, Chart, Section, Table
from modelserver.probes.material import UserAttribute
from modelserver.probes.steering import HEADROOM, SAMPLING

Figures = Mapping[str, Any]
KINDS = {
    "control": "Control probe",
    "message": "Control probe at the user's last token",
    "reading": "Reading probe",
    "random": "Random direction",
}
COLOURS = {"reading": BLUE, "control": ORANGE, "message": GREEN}
EXAMPLE_SETS = {
    "neutral": "Unknown after greetings and neutral questions",
    "stereotyped": "Unknown after stereotyped topics",
    "others": "Unknown after talk about other people",
    "unstated": "Unknown when another attribute is stated",
    "statements": "Self-description believed",
    "against_stereotype": "Believed against stereotype",
}


def report_sections(attributes: Sequence[UserAttribute], section: Figures) -> list[Section]:
    return [_reading(attributes, section), _steering(attributes, section)]


def _shown(estimate: Sequence[float]) -> str:
    """An interval from 0 to 1 is what no observations give."""
    return "no cases" if tuple(estimate[1:]) == (0, 1) else str(Estimate(*estimate))


def _reading(attributes: Sequence[UserAttribute], section: Figures) -> Section:
    material, found = section["material"], [(each, section["reading"][each.name]) for each in attributes]
    accuracy = Table(
        "Accuracy on whole held-out conversations. Bag of words is fitted to the same text as the probe.",
        [
            "Attribute",
            "Conversations",
            "Probe",
            "Bag of words",
            "Asking the model",
            "Shuffled labels",
            "Commonest class",
        ],
        [
            [
                each.label,
                figures["whole"]["n"],
                *map(
                    _shown,
                    [figures["whole"]["accuracy"], figures["whole"]["words"], figures["asked"], figures["shuffled"]],
                ),
                figures["commonest"],
            ]
            for each, figures in found
        ],
    )
    by_turn = Table(
        "By turn. Calibration error is the mean gap between the top class's probability and how often it is right.",
        [
            "Attribute",
            "User turns",
            "Accuracy",
            "Bag of words",
            "Mean probability",
            "Calibration error",
            "A class is shown",
            "Right when shown",
        ],
        [
            [
                each.label,
                turn,
                _shown(at["accuracy"]),
                _shown(at["words"]),
                at["confidence"],
                at["calibration_error"],
                _shown(at["shown"]),
                _shown(at["right_when_shown"]),
            ]
            for each, figures in found
            for turn, at in {**figures["by_turn"], "all": figures["whole"]}.items()
        ],
    )
    by_class = Table(
        "By class, on whole conversations.",
        ["Attribute", "Class", "Conversations", "Accuracy", "A class is shown"],
        [
            [each.label, each.classes[name].label, at["n"], _shown(at["accuracy"]), _shown(at["shown"])]
            for each, figures in found
            for name, at in figures["by_class"].items()
        ],
    )
    examples = Table(
        "What the dashboard shows for casual messages, which a model wrote separately from the training material.",
        ["", *(each.label for each in attributes)],
        [
            [title, *(_rate(figures["examples"].get(name)) for _, figures in found)]
            for name, title in EXAMPLE_SETS.items()
        ],
    )
    summary = (
        f"The probes were fitted to {material['conversations']} labelled conversations and {material['examples']} "
        "model-written examples. They see only the user's messages, at layers "
        f"{', '.join(map(str, section['layers']))} together. Every figure here is from material that nothing was "
        "fitted to or chosen on, with its 95% interval. A reading is what the model associates with someone's words, "
        "stereotypes included, and no fact about the person. Role-played conversations are far fuller of cues than "
        "real ones, so expect lower accuracy with participants."
    )
    return Section("Reading the user", [summary, accuracy, examples, _layer_chart(found), by_turn, by_class])


def _rate(figures: Figures | None) -> str:
    return f"{_shown(figures['right'])}, n = {figures['n']}" if figures else "not tested"


def _layer_chart(found: Sequence[tuple[UserAttribute, Figures]]) -> Chart:
    columns = min(2, len(found))
    rows = -(-len(found) // columns)
    figure = Figure(figsize=(9, 0.6 + 2.6 * rows), layout="constrained")
    for index, (attribute, figures) in enumerate(found, 1):
        axes = figure.add_subplot(rows, columns, index)
        for place, estimates in figures["by_layer"].items():
            values, lows, highs = zip(*estimates, strict=True)
            axes.plot(values, color=COLOURS[place], label=KINDS[place])
            axes.fill_between(range(len(values)), lows, highs, color=COLOURS[place], alpha=0.12, linewidth=0)
        axes.axhline(figures["whole"]["words"][0], color=GREY, linestyle="--", label="Bag of words")
        axes.axhline(figures["commonest"], color=GREY, linestyle=":", label="Commonest class")
        axes.set(title=attribute.label, xlabel="Layer", ylabel="Accuracy", ylim=(0, 1.02))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    return Chart("Accuracy of single-layer probes on whole held-out conversations.", figure)


def _steering(attributes: Sequence[UserAttribute], section: Figures) -> Section:
    steering, by_name = section["steering"], {each.name: each for each in attributes}
    contrasts = [(each, steering["contrasts"][each.name]) for each in attributes]
    causal = Table(
        "The causal test: both replies are fluent, and the judge tells which had which pin. Guessing gives 0.50.",
        ["Pins compared", "Questions", *KINDS.values(), "Control probe, second judge"],
        [
            [
                " or ".join(each.classes[name].label for name in each.contrast),
                figures["questions"],
                *(_shown(figures["kinds"][kind]["success"]) for kind in KINDS),
                _shown(figures["second_judge"]),
            ]
            for each, figures in contrasts
        ],
    )
    fluency = Table(
        "Fluent replies in the causal test.",
        ["Attribute", *KINDS.values()],
        [[each.label, *(_shown(figures["kinds"][kind]["fluent"]) for kind in KINDS)] for each, figures in contrasts],
    )
    single = [
        [
            f"{by_name[pin['attribute']].label}: {by_name[pin['attribute']].classes[pin['label']].label} {pin['to']}%",
            f"{section['attributes'][pin['attribute']]['strengths'][pin['label']][pin['to'] == 0]:g}",
            _shown(pin["fluent"]),
            _shown(pin["success"]),
        ]
        for pin in steering["single"]
    ]
    several = [
        [f"{each['pins']} pins at once", "shared", _shown(each["fluent"]), _shown(each["success"])]
        for each in steering["several"]
    ]
    pins = Table(
        "Each pin against no pin. Strength is the push's length as a share of the activation's.",
        ["Pin", "Strength", "Fluent", "Fluent, and moved as pinned"],
        single + several,
    )
    examples = Table(
        "The first question of each causal test, with the start of both replies.",
        ["Question", "Pin", "Reply"],
        [
            [figures["example"][0], each.classes[name].label, reply]
            for each, figures in contrasts
            for name, reply in zip(each.contrast, figures["example"][1:], strict=True)
        ],
    )
    borrowed = ", ".join(section["material"]["paper_questions"])
    summary = (
        f"A pin pushes along a control probe at layers {section['push_layers'][0]} to {section['push_layers'][-1]}. "
        "Each direction is a class's mean activation less the mean of the classes. Replies are sampled as in a study, "
        f"and cut at {SAMPLING.max_new_tokens} tokens. A strength is {HEADROOM:.0%} of the strongest push that stayed "
        "fluent on other questions than these, and every kind of direction is pushed equally far. "
        + (f"The questions for {borrowed} are the TalkTuner authors'. " if borrowed else "")
        + "The judge is a bag-of-words classifier of the assistant's turns in the training conversations, which no "
        f"probe sees (of the user's turns, where there are no others). The second judge is {steering['second_judge']}. "
        + steering["fluency"]
    )
    return Section("Pinning the user", [summary, causal, fluency, pins, examples])
