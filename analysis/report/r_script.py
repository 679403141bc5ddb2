"""Writes the R script that recomputes an analysis from the exported table."""

from collections.abc import Mapping
from pathlib import Path

from analysis.stats.run import Analysis

FUNCTIONS = Path(__file__).with_name("recompute.R")


def literal(value: object) -> str:
    """A value as R source. Strings are escaped to ASCII, so no text can end one, and the locale does not matter."""
    if value is None:
        return "NULL"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        safe = (c if " " <= c <= "~" and c not in '"\\' else f"\\U{{{ord(c) or 32:x}}}" for c in value)
        return f'"{"".join(safe)}"'
    if isinstance(value, Mapping):
        if all(key.isascii() and key.isidentifier() for key in value):
            return f"list({', '.join(f'{literal(key)} = {literal(item)}' for key, item in value.items())})"
        return f"setNames(list({', '.join(map(literal, value.values()))}), {literal(list(value))})"
    if isinstance(value, list | tuple):
        nested = any(isinstance(item, Mapping) for item in value)
        return f"{'list' if nested else 'c'}({', '.join(map(literal, value))})"
    return repr(value)


def r_script(analysis: Analysis, data_file: str, only: Mapping[str, str] | None = None) -> str:
    computed = {
        sample: {result.name for result in results if not result.reason}
        for sample, results in (("analysed", analysis.results), ("everyone", analysis.unexcluded))
    }
    tests = []
    orders: dict[str, list[str]] = {}
    for test, exclusions, planned in analysis.steps:
        samples = [sample for sample, names in computed.items() if test.name in names]
        if not samples:
            continue
        columns = list(test.measured_columns())
        groups = [named.column for named in columns if not named.numeric]
        orders |= {column: list(analysis.sample.categories(column).categories) for column in groups}
        entry = test.model_dump(exclude={"label", "note", "for_each"}) | {
            "numeric": [named.column for named in columns if named.numeric],
            "groups": groups,
            "exclusions": [rule.model_dump(exclude={"name", "reason"}, exclude_defaults=True) for rule in exclusions],
            "planned": planned,
            "samples": samples,
        }
        tests.append(literal({key: value for key, value in entry.items() if value not in (None, (), [], {})}))
    listed = ",\n".join(f"  {test}" for test in tests)
    return (
        f"{FUNCTIONS.read_text(encoding='utf-8')}\n"
        "# The plan ----\n\n"
        f"level_order <- {literal(orders)}\n\n"
        f"plan <- list(\n{listed}\n)\n\n"
        f"main(plan, {literal(data_file)}, only = {literal(only)})\n"
    )
