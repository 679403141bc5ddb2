"""The hypothesis tests that a plan can name. Signs follow the order given: first minus second."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from participants.protocol.plan_entry import Entry, Word, Words, any_spelling, value_key

Outcome = Annotated[Word, Field(description="The column that was measured.")]
Grouping = Annotated[Word, Field(description="The column that holds each participant's group.")]
Levels = Annotated[Words, Field(description="The groups to use, in order. The default is all of them.")]
Covariates = Annotated[Words, Field(description="Numeric columns to adjust for.")]
Repeated = Annotated[Words, Field(min_length=2, description="One column for each level of the within factor.")]


class Hypothesis(Entry):
    family: Word | None = Field(None, description="Tests with the same family get Holm's correction together.")

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        for test in self.expanded():
            columns = [named.column.lower() for named in test.measured_columns()]
            if twice := [column for column in columns if columns.count(column) > 1]:
                raise ValueError(f'the column "{twice[0]}" is used twice in one test')
        return self


class Directional(Hypothesis):
    alternative: Literal["two_sided", "greater", "less"] = Field(
        "two_sided", description="`greater` tests whether the signed effect is positive. Intervals stay two-sided."
    )


class TwoGroups(Directional):
    """Compares two groups of participants."""

    numeric_keys = ("outcome",)
    category_keys = ("by",)

    test: Literal["independent_t", "mann_whitney"] = Field(description="Welch's t, or the Mann-Whitney U test.")
    outcome: Outcome
    by: Grouping
    levels: Words = Field((), description="The two groups. The second is subtracted from the first.")
    equal_variance: bool = Field(False, description="Student's t in place of Welch's.")

    @model_validator(mode="after")
    def _check_groups(self) -> Self:
        if len(self.levels) not in (0, 2):
            raise ValueError(f"{self.test} compares two levels, not {len(self.levels)}")
        if self.equal_variance and self.test != "independent_t":
            raise ValueError("equal_variance applies to independent_t only")
        return self


class Pairs(Directional):
    """Relates two measures of the same participants."""

    numeric_keys = ("first", "second")

    test: Literal["paired_t", "wilcoxon"] = Field(description="The paired t-test, or Wilcoxon's signed-rank test.")
    first: Word = Field(description="The first column.")
    second: Word = Field(description="The column that is subtracted from it.")


class OneSample(Directional):
    """Compares a measure with a fixed value."""

    numeric_keys = ("outcome",)

    test: Literal["one_sample_t", "one_sample_wilcoxon"] = Field(description="A t-test, or a signed-rank test.")
    outcome: Outcome
    against: float = Field(0, description="The value that is subtracted, such as a scale's midpoint.")


class Anova(Hypothesis):
    """One-way or factorial analysis of variance or covariance, with type III sums of squares."""

    numeric_keys = ("outcome", "covariates")
    category_keys = ("by",)

    test: Literal["anova", "ancova"] = Field(description="`ancova` needs covariates.")
    outcome: Outcome
    by: Words = Field(min_length=1, max_length=3, description="The grouping column, or a list for a factorial design.")
    levels: Levels = ()
    covariates: Covariates = ()
    equal_variance: bool = Field(True, description="`false` gives Welch's one-way ANOVA.")

    @model_validator(mode="after")
    def _check_design(self) -> Self:
        if self.test == "ancova" and not self.covariates:
            raise ValueError("ancova needs covariates")
        if self.levels and len(self.by) > 1:
            raise ValueError("levels needs a single grouping column; choose a factorial design's groups with where")
        if not self.equal_variance and (self.covariates or len(self.by) > 1):
            raise ValueError("Welch's ANOVA takes one grouping column and no covariates")
        return self


class Contrast(Hypothesis):
    """A planned comparison of group means, on the error term of all the groups."""

    numeric_keys = ("outcome", "covariates")
    category_keys = ("by",)

    test: Literal["contrast"] = Field(description="A planned contrast.")
    outcome: Outcome
    by: Grouping
    weights: dict[Word, float] = Field(
        description="A weight for each group, as in `{live: 1, snapshot: 1, none: -2}`. They sum to zero, and a "
        "group that is left out has weight zero."
    )
    covariates: Covariates = ()

    @model_validator(mode="after")
    def _check_weights(self) -> Self:
        if len({value_key(level) for level in self.weights}) < len(self.weights):
            raise ValueError("weights names a group twice")
        if abs(sum(self.weights.values())) > 1e-9 or not any(self.weights.values()):
            raise ValueError("the weights must sum to zero and not all be zero; whole numbers such as 2, -1, -1 do")
        return self

    def expected_levels(self) -> tuple[str, ...]:
        return tuple(self.weights)


class Tukey(Hypothesis):
    """Every pair of groups, with Tukey's correction."""

    numeric_keys = ("outcome", "covariates")
    category_keys = ("by",)

    test: Literal["tukey"] = Field(description="Tukey's honest significant difference.")
    outcome: Outcome
    by: Grouping
    levels: Levels = ()
    covariates: Covariates = ()

    @model_validator(mode="after")
    def _check_family(self) -> Self:
        if self.family:
            raise ValueError("Tukey's p-values are already corrected, so tukey takes no family")
        return self


class KruskalWallis(Hypothesis):
    """Compares the ranks of several groups."""

    numeric_keys = ("outcome",)
    category_keys = ("by",)

    test: Literal["kruskal_wallis"] = Field(description="The Kruskal-Wallis test.")
    outcome: Outcome
    by: Grouping
    levels: Levels = ()


class RepeatedMeasures(Hypothesis):
    """Compares several measures of the same participants."""

    numeric_keys = ("columns",)

    test: Literal["repeated_anova", "friedman"] = Field(
        description="Repeated-measures ANOVA with the Greenhouse-Geisser correction, or Friedman's test."
    )
    columns: Repeated


class MixedAnova(Hypothesis):
    """One between and one within factor, with type II sums of squares and the Greenhouse-Geisser correction."""

    numeric_keys = ("columns",)
    category_keys = ("by",)

    test: Literal["mixed_anova"] = Field(description="Mixed ANOVA.")
    columns: Repeated
    within: Word = Field("within", description="What the results call the within factor.")
    by: Grouping
    levels: Levels = ()


class ChiSquare(Hypothesis):
    """Tests whether a categorical answer is independent of the group."""

    category_keys = ("outcome", "by")

    test: Literal["chi_square"] = Field(description="Pearson's chi-square test, without continuity correction.")
    outcome: Outcome
    by: Grouping
    levels: Levels = ()


class Correlation(Directional):
    """Measures how two columns go together."""

    numeric_keys = ("first", "second")

    test: Literal["correlation"] = Field(description="A correlation.")
    first: Word = Field(description="The first column.")
    second: Word = Field(description="The second column.")
    method: Literal["pearson", "spearman"] = Field("pearson", description="On the values, or on their ranks.")


class Regression(Hypothesis):
    """Linear regression. It gives a result for the model and one for each coefficient."""

    numeric_keys = ("outcome", "predictors")
    category_keys = ("factors",)

    test: Literal["regression"] = Field(description="Ordinary least squares.")
    outcome: Outcome
    predictors: Words = Field((), description="Numeric predictors.")
    factors: Words = Field((), description="Categorical predictors. Each level is compared with the first.")

    @model_validator(mode="after")
    def _check_predictors(self) -> Self:
        if not self.predictors and not self.factors:
            raise ValueError("regression needs predictors or factors")
        return self


class Describe(Entry):
    """Gives n, mean, standard deviation and median, and tests nothing."""

    numeric_keys = ("outcome",)
    category_keys = ("by",)

    test: Literal["describe"] = Field(description="Descriptive statistics.")
    outcome: Outcome
    by: Word | None = Field(None, description="Describe each group of this column.")
    levels: Levels = ()


Test = Annotated[
    TwoGroups
    | Pairs
    | OneSample
    | Anova
    | Contrast
    | Tukey
    | KruskalWallis
    | RepeatedMeasures
    | MixedAnova
    | ChiSquare
    | Correlation
    | Regression
    | Describe,
    Field(discriminator="test"),
    any_spelling("test"),
]
