"""The form for an exploratory test. Which fields a test takes comes from the plan's own schema."""

import re
from typing import Any, get_args, get_origin

from django import forms

from participants.protocol.plan_tests import Test

KINDS = {name: kind for kind in get_args(get_args(Test)[0]) for name in get_args(kind.model_fields["test"].annotation)}
NAMES = {
    "independent_t": "Welch’s t-test for two groups",
    "mann_whitney": "Mann-Whitney test",
    "paired_t": "Paired t-test",
    "wilcoxon": "Wilcoxon signed-rank test",
    "one_sample_t": "One-sample t-test",
    "one_sample_wilcoxon": "One-sample Wilcoxon test",
    "anova": "ANOVA",
    "ancova": "ANCOVA",
    "contrast": "Contrast of group means",
    "tukey": "Tukey’s pairwise comparisons",
    "kruskal_wallis": "Kruskal-Wallis test",
    "repeated_anova": "Repeated-measures ANOVA",
    "friedman": "Friedman’s test",
    "mixed_anova": "Mixed ANOVA",
    "chi_square": "Chi-square test",
    "describe": "Descriptive statistics",
}
PAIRS = {"weights": "live = 1, none = -1", "where": "condition = control"}
SEVERAL = "Separate them with commas."


def _field(label: str, hint: str = "", columns: bool = True) -> forms.CharField:
    attributes = {"class": "input", "autocomplete": "off", "spellcheck": "false"} | (
        {"list": "columns"} if columns else {}
    )
    return forms.CharField(
        label=label, help_text=hint, required=False, max_length=1000, widget=forms.TextInput(attributes)
    )


class AddedTestForm(forms.Form):
    test = forms.ChoiceField(
        choices=[(name, NAMES.get(name, name.capitalize())) for name in KINDS], widget=forms.Select({"class": "input"})
    )
    outcome = _field("Outcome")
    first = _field("First column")
    second = _field("Second column", "A difference is the first minus the second.")
    columns = _field("Repeated measures", SEVERAL)
    by = _field("Groups", "The column that holds them. A factorial ANOVA takes several, with commas.")
    levels = _field("Levels (optional)", "The groups to use, in order, with commas.", columns=False)
    weights = _field("Weights", f"As in {PAIRS['weights']}. They sum to zero.", columns=False)
    against = _field("Compare with", "A number. The default is 0.", columns=False)
    covariates = _field("Covariates", SEVERAL)
    predictors = _field("Numeric predictors", SEVERAL)
    factors = _field("Categorical predictors", SEVERAL)
    method = forms.ChoiceField(
        choices=[("pearson", "Pearson"), ("spearman", "Spearman")],
        required=False,
        widget=forms.Select({"class": "input"}),
    )
    where = _field("Only these participants (optional)", f"As in {PAIRS['where']}.", columns=False)
    label = _field("Name in the report (optional)", columns=False)

    def rows(self) -> list[tuple[forms.BoundField, str]]:
        """Each field, with the tests that take it."""
        return [(field, " ".join(n for n, kind in KINDS.items() if field.name in kind.model_fields)) for field in self]

    def entry(self) -> dict[str, Any]:
        """As it would stand in a plan, without a name. Raises `ValueError`."""
        keys, entry = KINDS[self.cleaned_data["test"]].model_fields, {}
        for name, text in self.cleaned_data.items():
            if name in keys and text:
                several = get_origin(keys[name].annotation) is tuple
                entry[name] = _pairs(name, text) if name in PAIRS else _words(text) if several else text
            elif name in keys and keys[name].is_required():
                raise ValueError(f"This test needs “{self.fields[name].label}”.")
        named = (self.cleaned_data[name] for name in ("outcome", "first", "second", "columns", "by") if name in entry)
        return {"label": ", ".join(named)[:300]} | entry


def _words(text: str) -> list[str]:
    return [word.strip() for word in re.split("[,;]", text) if word.strip()]


def _pairs(name: str, text: str) -> dict[str, Any]:
    """A word without a sign is one more value for the name before it."""
    pairs: dict[str, list[str]] = {}
    key = ""
    for word in _words(text.replace("−", "-")):
        *named, value = (part.strip() for part in re.split("==?|:", word, maxsplit=1))
        if not (key := named[0] if named else key if name == "where" else ""):
            raise ValueError(f"Write “{word}” as in {PAIRS[name]}.")
        pairs.setdefault(key, []).append(value)
    return {key: values[0] if len(values) == 1 else values for key, values in pairs.items()}
