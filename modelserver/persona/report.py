"""The persona half of the validation report."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from torch import Tensor

from modelserver.building.report import Chart, Section, Table
from modelserver.persona import charts
from modelserver.persona.replies import REPLY_TOKENS, TRUSTED_AGREEMENT

METHODS = {
    "ridge": "a direction fitted by ridge regression on graded prompts, with zero at the mean neutral prompt",
    "projection": "the persona vector at one layer, with zero at the mean neutral prompt",
    "paper": "the persona vector at one layer, uncentred and scaled by the extremes, as published",
}
BASELINES = {
    "ridge": "Ridge direction",
    "projection": "Vector at its best place",
    "paper": "The paper's way",
    "words": "Bag of words",
}


def report_sections(section: Mapping[str, Any], vectors: Tensor, judge: str, fluency_rule: str) -> list[Section]:
    return [
        _scores(section),
        _behaviour(section, judge),
        _live(section),
        _steering(section, fluency_rule),
        _making(section, vectors),
    ]


def caveats(section: Mapping[str, Any]) -> list[str]:
    doubtful = [name for name, each in section["behaviour"].items() if each["verdict"] != "established"]
    if not doubtful:
        return []
    return [f"These scores were not shown to predict how the model replies: {', '.join(doubtful)}."]


def _scores(section: Mapping[str, Any]) -> Section:
    prompts, baselines = section["prompts"], section["baselines"]
    rows = [
        [name, len(each["levels"]), each["r2"], each["right_pole"], *(other[name] for other in baselines.values())]
        for name, each in prompts["traits"].items()
    ]
    means = [fmean(each.values()) for each in baselines.values()]
    rows.append(["All", sum(row[1] for row in rows), prompts["mean_r2"], prompts["right_pole"], *means])
    columns = [
        "Trait",
        "Prompts",
        "R²",
        "Right pole at levels 1 and 5",
        *(f"R²: {BASELINES[each]}" for each in baselines),
    ]
    mixed = (
        f"In prompts that describe several traits at once, {prompts['mixed_right_pole']} of "
        f"{prompts['mixed_labels']} stated leanings fall on the right side of zero. "
    )
    return Section(
        "Persona: does the score follow the prompt?",
        [
            "Held-out system prompts were written at five levels of each trait. R² is the share of the score's "
            "variance that a rising line through those levels explains. The prompts and their levels are by "
            f"{' and '.join(section['written_by'])}, as are those used for fitting, so expect lower figures on "
            "what participants write.",
            Table("Held-out prompts, beside other ways to score them", columns, rows),
            Chart("Score against level. Each point is a held-out prompt", charts.level_chart(prompts["traits"])),
            f"{mixed if prompts['mixed_labels'] else ''}Held-out neutral prompts lie {prompts['neutral_distance']} "
            "from zero on average, so read smaller scores than that as no leaning.",
        ],
    )


def _behaviour(section: Mapping[str, Any], judge: str) -> Section:
    behaviour = section["behaviour"]
    rows = [
        [
            name,
            section["replies"][name]["agreement"],
            len(each["scores"]),
            each["r"] or "none",
            each["level_r"],
            each["verdict"],
        ]
        for name, each in behaviour.items()
    ]
    columns = [
        "Trait",
        "Judge's agreement",
        "Prompts",
        "r: score and rating",
        "r: level and rating",
        "Behavioural validity",
    ]
    return Section(
        "Persona: does the score predict the replies?",
        [
            f"The model answered held-out questions under each held-out prompt, in up to {REPLY_TOKENS} tokens, and "
            f"{judge} rated each reply beside its question. Validity is established where the judge puts at least "
            f"{TRUSTED_AGREEMENT:.0%} of the replies of known pole on the right side, and the interval of r lies above "
            "zero. The correlation with the written level shows how far the model obeys such prompts at all. Where "
            "validity is not established, a score describes the prompt and should not be presented as a forecast.",
            Table("A prompt's score and the judged behaviour of its replies", columns, rows),
            Chart("Judged behaviour against score. Each point is a held-out prompt", charts.behaviour_chart(behaviour)),
        ],
    )


def _live(section: Mapping[str, Any]) -> Section:
    rows = [[name, each["live_r2"], each["live_gap"]] for name, each in section["behaviour"].items()]
    return Section(
        "Persona: live scores",
        [
            "A turn's score is read like a prompt's, after the conversation so far. Here each held-out prompt was "
            "followed by a question, the model's reply and a second message. Longer chats were not tested.",
            Table("The second turn", ["Trait", "R² against the prompt's level", "Mean gap from its score"], rows),
        ],
    )


def _steering(section: Mapping[str, Any], fluency_rule: str) -> Section:
    rows, examples = [], []
    for name, each in section["steering"].items():
        own, strengths = each["vector"], section["strengths"][name]
        ratings = " / ".join("none" if rating is None else str(rating) for rating in own["ratings"])
        pushed = f"{strengths['low']} / {strengths['high']}"
        rows.append([name, pushed, own["questions"], own["success"], each["random"]["success"], own["fluent"], ratings])
        examples.append([name, *own["example"]])
    columns = ["Trait", "Strength down / up", "Questions", "Success", "Random direction", "Fluent", "Rating down / up"]
    layers = section["push_layers"]
    return Section(
        "Persona: pushing a trait",
        [
            f"The persona vector is added at layers {layers[0]} to {layers[-1]}, at the strongest push that stayed "
            "fluent on other questions. A held-out question succeeds if the replies pushed down and up are both "
            f"fluent, and the judge rates the second higher. Chance is 0.5 at most. {fluency_rule}",
            Table("Steering success", columns, rows),
            Table("The first test question of each trait", ["Trait", "Question", "Pushed down", "Pushed up"], examples),
        ],
    )


def _making(section: Mapping[str, Any], vectors: Tensor) -> Section:
    rows = [
        [name, each["written"], each["refused"], each["unrated"], *each["on_side"].values(), _filtering(each)]
        for name, each in section["replies"].items()
    ]
    columns = ["Trait", "Replies", "Refused or empty", "Unrated", "Low, judged low", "High, judged high", "Filtered"]
    layers, counts = section["layers"], section["fitted_prompts"]
    layer = layers[len(layers) // 2]
    origin = "were imported" if section["imported"] else "are differences of mean activations over the kept replies"
    return Section(
        "Persona: how it was made",
        [
            f"A score is the projection on {METHODS[section['method']]}. It is read at layers "
            f"{', '.join(map(str, layers))}, and at: {'; '.join(place['name'] for place in section['places'])}. "
            f"These were chosen with {counts['written']} written prompts and {counts['variants']} variants of them "
            f"(restyled, combined, or inside a chat). The persona vectors {origin}.",
            Chart("Where to read: mean R² on the fitting prompts", charts.layer_chart(section["choices"], layers)),
            Table("Replies under opposite system prompts", columns, rows),
            Chart(f"The persona vectors at layer {layer}", charts.heatmap(section["traits"], vectors[:, layer])),
        ],
    )


def _filtering(replies: Mapping[str, Any]) -> str:
    if replies["filtered"]:
        return "yes"
    return "no: too few passed" if replies["trusted"] else "no: the judge failed its test"
