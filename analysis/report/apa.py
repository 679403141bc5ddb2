"""Numbers and sentences in APA style."""

import math

from analysis.report.text import SYMBOLS, Symbol, Text, joined, plain
from analysis.stats.result import ALPHA, Estimate, Result, Summary

UNBOUNDED = {"d", "d_z", "t", "F", "H", "U", "V", "chi_square"}
"""The statistics that can pass 1, and so keep their leading zero."""
RANK_TESTS = {"wilcoxon", "one_sample_wilcoxon", "mann_whitney", "kruskal_wallis", "friedman"}
ABSENT = "–"


def number(value: float | None, digits: int = 2, leading_zero: bool = True) -> str:
    if value is None:
        return ABSENT
    text = f"{abs(value):.{digits}f}"
    sign = "−" if value < 0 and float(text) else ""
    return sign + (text if leading_zero else text.removeprefix("0"))


def measured(value: float | None) -> str:
    """A value in the outcome's units, which may be small: it keeps two significant digits, down to 0.000001."""
    small = value is not None and 1e-6 < abs(value) < 0.1
    return number(value, 1 - math.floor(math.log10(abs(value or 1))) if small else 2)


def p_value(p: float | None) -> str:
    if p is None:
        return ABSENT
    if p < 0.001 or p > 0.999:
        return "< .001" if p < 0.001 else "> .999"
    # .0496 must not be printed as .050 beside the word "significant".
    digits = next((digits for digits in range(3, 9) if (round(p, digits) < ALPHA) == (p < ALPHA)), 3)
    return number(p, digits, leading_zero=False)


def p_text(p: float | None, symbol: str = "p") -> list[str | Symbol]:
    value = p_value(p)
    return [SYMBOLS[symbol], f" {value}" if value[0] in "<>" else f" = {value}"]


def _whole_or(value: float, digits: int) -> str:
    return number(value, 0 if abs(value - round(value)) < 1e-9 else digits)


def statistic(result: Result) -> list[str | Symbol]:
    assert result.statistic is not None
    inside: list[Text] = [_whole_or(df, 2) for df in result.df]
    if result.test == "chi_square":
        inside.append([SYMBOLS["N"], f" = {result.n}"])
    if result.symbol in ("U", "V"):
        value = _whole_or(result.statistic, 1)
    else:
        value = number(result.statistic, leading_zero=result.symbol in UNBOUNDED)
    return [SYMBOLS[result.symbol], *(["(", *joined(inside), ")"] if inside else []), f" = {value}"]


def effect_value(effect: Estimate) -> list[str | Symbol]:
    return [SYMBOLS[effect.name], f" = {number(effect.value, leading_zero=effect.name in UNBOUNDED)}"]


def interval(estimate: Estimate, in_units: bool = False) -> str:
    if estimate.interval is None:
        return ABSENT
    zero = estimate.name in UNBOUNDED
    return f"[{', '.join(measured(end) if in_units else number(end, 2, zero) for end in estimate.interval)}]"


def _numbers(result: Result) -> list[str | Symbol]:
    parts: list[Text] = [statistic(result), p_text(result.p)]
    if result.p_holm is not None:
        parts.append(p_text(result.p_holm, "p_holm"))
    if result.effect and result.effect.name != result.symbol:
        parts.append(effect_value(result.effect))
    if result.effect and result.effect.interval:
        parts.append(f"95% CI {interval(result.effect)}")
    return joined(parts)


def _described(group: Summary, result: Result) -> list[str | Symbol]:
    parts = [("M", measured(group.mean)), ("SD", measured(group.sd)), ("n", str(group.n))]
    if result.test in RANK_TESTS:
        parts.insert(0, ("Mdn", measured(group.median)))
    return [f"{group.name} (", *joined([SYMBOLS[name], f" = {value}"] for name, value in parts), ")"]


def _claim(result: Result) -> list[str | Symbol]:
    assert result.effect and result.deciding_p is not None
    significant, groups, estimate = result.deciding_p < ALPHA, result.descriptives, result.estimate
    verdict = "significant" if significant else "not significant"
    adjusted = estimate is not None and estimate.name.startswith("adjusted")
    if result.direction == " − ".join(group.name for group in groups) and len(groups) == 2 and not adjusted:
        if significant:
            verb = f"was significantly {'higher' if result.effect.value > 0 else 'lower'} than"
        elif result.alternative == "two_sided":
            verb = "did not differ significantly from"
        else:
            verb = f"was not significantly {'higher' if result.alternative == 'greater' else 'lower'} than"
        return [*_described(groups[0], result), f" {verb} ", *_described(groups[1], result)]
    if estimate:
        what = "the coefficient" if estimate.name == "b" else f"the {estimate.name} ({result.direction})"
        return [f"{what} of {measured(estimate.value)}, 95% CI {interval(estimate, in_units=True)}, was {verdict}"]
    if result.test in ("correlation", "chi_square", "regression"):
        return [f"the {'model' if result.test == 'regression' else 'association'} was {verdict}"]
    if result.term:
        return [f"the {'interaction' if ' × ' in result.term else 'main effect'} was {verdict}"]
    if result.direction:
        return [f"the difference ({result.direction}) was {verdict} for ", *_described(groups[0], result)]
    return ["the difference among ", *joined(_described(group, result) for group in groups), f" was {verdict}"]


def rich_sentence(result: Result) -> list[str | Symbol]:
    about = ["" if result.reason else result.method, result.where, "" if result.planned else "exploratory"]
    opening = f"{result.title} ({plain(joined(about, '; '))}): " if any(about) else f"{result.title}: "
    if result.reason:
        return [opening, f"not tested, because {result.reason}."]
    if result.p is None:
        body = joined(_described(group, result) for group in result.descriptives)
    else:
        body = joined([_claim(result), _numbers(result)])
    gaps = f" Left out for missing values: {result.missing}." if result.missing else ""
    return [opening, *body, ".", gaps]


def sentence(result: Result) -> str:
    return plain(rich_sentence(result))
