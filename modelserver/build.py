"""A whole pack: the persona part and the probe part, under one manifest and one report."""

from collections.abc import Sequence
from pathlib import Path

from modelserver.building.report import Section, Table, render_report
from modelserver.building.workbench import Part, Workbench
from modelserver.manifest import Validity
from modelserver.pack import save_pack


def assemble(bench: Workbench, name: str, parts: dict[str, Part], folder: Path) -> str:
    """Write the pack, and return its hash. `parts` are keyed by their section of the manifest."""
    model = bench.model
    settings = {"seed": bench.seed, "size": bench.size, "judge": bench.judge.name, "fluency": bench.fluency.reference}
    fields = {
        "name": name,
        "model": model.name,
        "revision": model.revision,
        "chat_template_sha256": model.chat_template_sha256,
        "traits": [trait for part in parts.values() for trait in part.traits],
        "attributes": [attribute for part in parts.values() for attribute in part.attributes],
        "sections": {"build": settings} | {key: part.section for key, part in parts.items()},
    }
    sections = [_summary(bench, list(parts.values())), *(each for part in parts.values() for each in part.report)]
    tensors = {key: tensor for part in parts.values() for key, tensor in part.tensors.items()}
    return save_pack(folder, fields, tensors, render_report(f"Validation report: {name}", sections))


def _summary(bench: Workbench, parts: Sequence[Part]) -> Section:
    measured = [(each.name, each.validity) for part in parts for each in part.traits]
    measured += [(each.name, each.validity) for part in parts for each in part.attributes]
    rows = [
        [
            name,
            "R²" if each.measure == "r2" else each.measure,
            each.value,
            f"{each.low:.2f} to {each.high:.2f}",
            _verdict(each),
        ]
        for name, each in measured
    ]
    return Section(
        "Summary",
        [
            f"This pack reads and steers {bench.model.name} (revision {bench.model.revision[:12]}). It was built with "
            f"seed {bench.seed} at size {bench.size:g}. Test figures come from material that took no part in fitting "
            "or in any choice. Square brackets hold 95% intervals.",
            Table(
                "What a study can display", ["Trait or attribute", "Measure", "Held out", "Interval", "Verdict"], rows
            ),
            *(caveat for part in parts for caveat in part.caveats),
        ],
    )


def _verdict(validity: Validity) -> str:
    if not validity.above_chance:
        return "no better than chance: a study that displays it is refused"
    return "weak" if validity.weak else "usable"
