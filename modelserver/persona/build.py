"""Builds a pack's persona scores: replies, vectors, readout, pushes, and then the tests."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from modelserver.building.intervals import Estimate
from modelserver.building.progress import say
from modelserver.building.workbench import Part, Workbench
from modelserver.manifest import Pole, Trait, Validity
from modelserver.persona import validate
from modelserver.persona.examples import FOLDS, source_examples, variants
from modelserver.persona.fit import Readings, fit_projection, fit_ridge
from modelserver.persona.imported import read_vectors
from modelserver.persona.material import TraitMaterial, read_common
from modelserver.persona.places import AS_PUBLISHED, PLACES
from modelserver.persona.read import PUSHES
from modelserver.persona.replies import contrast
from modelserver.persona.report import caveats, report_sections
from modelserver.persona.steering import TraitPusher

CANDIDATE_LAYERS = 9


def candidate_layers(depth: int) -> list[int]:
    return sorted(
        {round(share) for share in torch.linspace(0.43 * depth, 0.93 * depth - 0.5, CANDIDATE_LAYERS).tolist()}
    )


def build_persona(bench: Workbench, traits: Sequence[TraitMaterial], method: str, imported: Path | None) -> Part:
    """`method` is "ridge", "projection" or "paper". Vectors in the folder `imported` replace the build's own."""
    names, common, model = [trait.name for trait in traits], read_common(), bench.model
    given = read_vectors(imported, names, model.layers, model.hidden) if imported else None
    contrasts = {trait.name: contrast(bench, trait) for trait in traits}
    vectors = torch.stack([each.vector for each in contrasts.values()]) if given is None else given

    where = list(PLACES), candidate_layers(model.layers)
    sources = source_examples(bench, traits, common)
    examples = sources + variants(bench, sources, common, contrasts)
    fitted = Readings.take(bench, examples, names, where, "Reading prompts to fit on")
    # The paper's way needs a pass of its own, at every layer. As a baseline it only picks a layer, from a few folds.
    published, folds = ([AS_PUBLISHED], list(range(model.layers))), FOLDS if method == "paper" else 2
    few = [each for each in sources if each.kind == "graded" and each.fold < folds]
    few += [each for each in examples if each.kind == "neutral"]
    plain = Readings.take(bench, few, names, published, "Reading prompts the paper's way")
    say("Fitting the persona scores")
    fits = {"paper": fit_projection(plain, vectors, True), "projection": fit_projection(fitted, vectors, False)}
    fits["ridge"] = fit_ridge(fitted)
    readout, choices = fits[method]

    unseen = validate.held_out_examples(bench, traits, common)
    tests = dict.fromkeys(fits, Readings.take(bench, unseen, names, where, "Reading test prompts"))
    tests["paper"] = Readings.take(bench, unseen, names, published, "Reading test prompts the paper's way")
    held = tests[method]
    prompts = validate.prompt_figures(held, readout)
    baselines = {name: tests[name].scores(each).numpy() for name, (each, _) in fits.items() if name != method}
    baselines["words"] = validate.word_scores(fitted, held)
    behaviour = {trait.name: validate.behaviour_figures(bench, trait, held, readout, common) for trait in traits}
    for name, figures in behaviour.items():
        figures["verdict"] = validate.behaviour_verdict(figures, contrasts[name].figures)

    pusher = TraitPusher(bench, traits, vectors, torch.stack([each.length for each in contrasts.values()]).mean(dim=0))
    strengths = pusher.find_strengths()
    stored, tensors = readout.stored()
    section: dict[str, Any] = {
        "traits": names,
        **stored,
        "push_layers": pusher.layers,
        "strengths": strengths,
        "method": method,
        "imported": imported is not None,
        "written_by": sorted({trait.written_by for trait in traits}),
        "fitted_prompts": {"written": len(sources), "variants": len(examples) - len(sources)},
        "choices": choices,
        "replies": {name: each.figures for name, each in contrasts.items()},
        "prompts": prompts,
        "baselines": {name: validate.r2_by_trait(held, scores) for name, scores in baselines.items()},
        "behaviour": behaviour,
        "steering": pusher.test(strengths),
    }
    report = report_sections(section, vectors, bench.judge.name, bench.fluency.rule)
    described = [_describe(trait, prompts["traits"][trait.name]["r2"]) for trait in traits]
    return Part(section, tensors | {PUSHES: pusher.pushes.bfloat16()}, report, described, caveats=caveats(section))


def _describe(trait: TraitMaterial, r2: Estimate) -> Trait:
    high, low = (Pole(**side.model_dump(exclude={"reply"})) for side in (trait.high, trait.low))
    # R² counts only a rising line, so its interval clears zero when the correlation's does.
    validity = Validity(measure="r2", **r2._asdict(), above_chance=r2.low > 0)
    return Trait(name=trait.name, description=trait.description, high=high, low=low, validity=validity)
