"""An analysis plan: a study file's `analysis:` key, or a file of its own."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from participants.protocol.base import Spec
from participants.protocol.plan_entry import Entry, NamedColumn, Word, Words, any_spelling
from participants.protocol.plan_tests import Levels, Outcome, Repeated, Test

MAX_TESTS = 500
MAX_PANELS = 16


class Exclusion(Spec):
    """Leaves participants out of the tests. Results are given with and without the plan's exclusions."""

    name: Word = Field(description="Identifies the rule.")
    reason: str = Field("", max_length=300, description="What the report says. The default is the rule's name.")
    column: Word = Field(description="The column that the rule looks at.")
    below: float | None = Field(None, description="Exclude values below this one.")
    above: float | None = Field(None, description="Exclude values above this one.")
    equals: Words = Field((), description="Exclude this value, or any in a list.")
    missing: bool = Field(False, description="Exclude participants with no value. No other condition does.")

    @property
    def numeric(self) -> bool:
        return self.below is not None or self.above is not None

    @model_validator(mode="after")
    def _check_conditions(self) -> Self:
        if not (self.numeric or self.equals or self.missing):
            raise ValueError("an exclusion needs below, above, equals or missing")
        if self.below is not None and self.above is not None and self.below > self.above:
            raise ValueError("every value is below the first limit or above the second; swap them")
        return self


class Plot(Entry):
    name: Word = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", description="The figure's file name, without ending.")

    @model_validator(mode="after")
    def _check_panels(self) -> Self:
        if len(self.combinations()) > MAX_PANELS:
            raise ValueError(f"a figure has at most {MAX_PANELS} panels")
        return self


class GroupedPlot(Plot):
    category_keys = ("by",)

    by: Word | None = Field(None, description="Show each group of this column.")
    levels: Levels = ()


class Raincloud(GroupedPlot):
    """Each group's distribution, participants, and mean with its 95% interval."""

    numeric_keys = ("outcome",)

    figure: Literal["raincloud"] = Field(description="A raincloud plot.")
    outcome: Outcome


class PairedPlot(GroupedPlot):
    """A line for each participant across repeated measures, and the means."""

    numeric_keys = ("columns",)

    figure: Literal["paired"] = Field(description="A paired plot.")
    columns: Repeated


class LikertBars(GroupedPlot):
    """The share of each answer, diverging from the middle of the scale."""

    numeric_keys = ("columns",)

    figure: Literal["likert"] = Field(description="Diverging Likert bars.")
    columns: Words = Field(min_length=1, max_length=20, description="Items on the same scale.")
    scale: tuple[int, int] = Field((1, 7), description="The lowest and the highest answer.")
    anchors: tuple[Word, Word] | None = Field(None, description="What the lowest and the highest answer mean.")

    @model_validator(mode="after")
    def _check_scale(self) -> Self:
        if not 1 <= self.scale[1] - self.scale[0] <= 10:
            raise ValueError("scale runs from a lower to a higher answer, with at most 11 points")
        return self


class Forest(Plot):
    """Effect sizes with their 95% intervals."""

    figure: Literal["forest"] = Field(description="A forest plot.")
    tests: Words = Field(min_length=1, description="Names of tests, or of families.")
    sort: bool = Field(False, description="Order the tests by their effect size.")

    @model_validator(mode="after")
    def _check_rows(self) -> Self:
        if self.where:
            raise ValueError("a forest plot shows its tests' results, so put where on the tests")
        return self


class PredictedActual(Plot):
    """Each participant's prediction against the actual value, with the fitted line and the line of agreement."""

    numeric_keys = ("predicted", "actual")

    figure: Literal["predicted_actual"] = Field(description="A scatter plot.")
    predicted: Word = Field(description="The column of predictions.")
    actual: Word = Field(description="The column of actual values, on the same scale.")


class ByTurn(GroupedPlot):
    """The mean over participants at each turn of a chat, with its 95% interval."""

    figure: Literal["accuracy_by_turn", "drift"] = Field(description="A share from 0 to 1, or a signed score.")
    measures: Words = Field(min_length=1, max_length=8, description="Columns of the table of turns.")
    turns: dict[Word, Words] = Field(
        default_factory=dict, description="Use only the turns with these values, as in `{step: chat}`."
    )
    last_turn: int = Field(20, ge=1, le=200, description="Leave out later turns.")

    @model_validator(mode="after")
    def _check_lines(self) -> Self:
        if self.by and len(self.measures) > 1:
            raise ValueError("draw a line for each measure or for each group; for_each gives each measure a panel")
        return self


Figure = Annotated[
    Raincloud | PairedPlot | LikertBars | Forest | PredictedActual | ByTurn,
    Field(discriminator="figure"),
    any_spelling("figure"),
]


class Plan(Spec):
    """The tests, exclusions and figures of a study, which are frozen when it is launched."""

    tests: tuple[Test, ...] = Field((), max_length=MAX_TESTS, description="The tests, in the report's order.")
    exclusions: tuple[Exclusion, ...] = Field((), max_length=50, description="Rules that leave participants out.")
    figures: tuple[Figure, ...] = Field((), max_length=30, description="The report's figures.")
    notes: tuple[str, ...] = Field((), max_length=20, description="Printed at the top of the report.")
    participant: Word | None = Field(
        None, description="The column that identifies participants, where its name does not show it."
    )

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if sum(len(test.combinations()) for test in self.tests) > MAX_TESTS:
            raise ValueError(f"a plan has at most {MAX_TESTS} tests")
        tests = self.expanded_tests()
        for kind, entries in ("tests", tests), ("figures", self.figures), ("exclusions", self.exclusions):
            names = [entry.name.lower() for entry in entries]
            if twice := [name for name in names if names.count(name) > 1]:
                raise ValueError(f'two {kind} are named "{twice[0]}"; with for_each, put its <word> in the name')
        known = {test.name for test in tests} | {getattr(test, "family", None) for test in tests}
        for forest in (panel for figure in self.figures if isinstance(figure, Forest) for panel in figure.expanded()):
            if unknown := [name for name in forest.tests if name not in known]:
                raise ValueError(f'figure "{forest.name}" shows "{unknown[0]}", which is no test and no family')
        return self

    def expanded_tests(self) -> list[Test]:
        return [test for entry in self.tests for test in entry.expanded()]

    def named_columns(self) -> Iterator[NamedColumn]:
        """Every column that the plan needs in the table of participants, with a path such as ("tests", 2, "by")."""
        for key, entries in ("tests", self.tests), ("figures", self.figures):
            for index, entry in enumerate(entries):
                for expanded in entry.expanded():
                    for named in expanded.named_columns():
                        yield named._replace(path=(key, index, *named.path))
        for index, rule in enumerate(self.exclusions):
            yield NamedColumn(("exclusions", index, "column"), rule.column, rule.numeric)
        if self.participant:
            yield NamedColumn(("participant",), self.participant)

    def named_turn_columns(self) -> Iterator[NamedColumn]:
        """Every column that the plan needs in the table of turns."""
        for index, figure in enumerate(self.figures):
            for panel in figure.expanded() if isinstance(figure, ByTurn) else ():
                for measure in panel.measures:
                    yield NamedColumn(("figures", index, "measures"), measure, numeric=True)
                for column, values in panel.turns.items():
                    yield NamedColumn(("figures", index, "turns", column), column, values=values)
