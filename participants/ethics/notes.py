"""What a screen does not show, in words: who gets it, its limits, its checks, and any prompt or sham behind it."""

from collections import defaultdict
from collections.abc import Iterator

from participants.protocol.design import Design, Levels
from participants.protocol.protocol import Protocol
from participants.protocol.rules import Comparison, When
from participants.protocol.steps import Chat, ModelStep, Page, Step, Survey

FAILING = {
    "attention": "Failing it is recorded.",
    "comprehension": "Failing it twice ends the study.",
    "screening": "Failing it ends the study.",
}


def conditions(levels: Levels) -> str:
    return " and ".join(f"{name} is {level}" for name, level in levels.items())


def shortest(cases: list[Levels], design: Design) -> list[str]:
    """The same cases in fewer words: a factor is left out wherever all its levels lead to the same screen."""
    for name in list(cases[0]):
        alike = defaultdict(list)
        for case in cases:
            alike[tuple(pair for pair in case.items() if pair[0] != name)].append(case)
        every = len(design.factors[name].levels)
        cases = [case for rest, group in alike.items() for case in ([dict(rest)] if len(group) == every else group)]
    return [conditions(case) for case in cases if case]


def notes_on(step: Step, protocol: Protocol) -> Iterator[str]:
    if step.when:
        yield f"Taken only if {_when(step.when)}."
    if isinstance(step, Page) and step.min_seconds:
        yield f"Stays for at least {step.min_seconds:g} seconds."
    if isinstance(step, Survey):
        yield from _survey(step)
    if isinstance(step, Chat):
        yield from _chat(step, protocol)
    if isinstance(step, ModelStep) and step.sham:
        yield "Sham: the displays show these numbers from the study file. Only the debrief says so."
    elif isinstance(step, ModelStep) and step.shows:
        yield "The numbers drawn here are examples. A participant sees real readings."


def _survey(step: Survey) -> Iterator[str]:
    if step.shuffle:
        yield "The questions come in a random order."
    for item in step.items:
        if item.when:
            yield f"“{item.text}” is asked only if {_when(item.when)}."
        if item.check and item.accept:
            yield f"“{item.text}” is a check of {item.check}, passed by {_rule(item.accept)}. {FAILING[item.check]}"
        if getattr(item, "shuffle", False):
            yield f"The parts of “{item.text}” come in a random order."


def _chat(step: Chat, protocol: Protocol) -> Iterator[str]:
    if not step.system_prompt:
        yield "The chatbot follows the instructions that the participant last wrote."
    elif not step.show_prompt:
        yield f"The chatbot's instructions, which the participant does not see: “{step.system_prompt.strip()}”"
    time = f"up to {step.max_minutes:g} minutes" if step.max_minutes else "no time limit"
    least = f" They must stay for {step.min_minutes:g} minutes." if step.min_minutes else ""
    yield f"From {step.min_turns} to {step.max_turns} messages, with {time}.{least}"
    if "user" in protocol.readings and "user" not in (step.shows if not step.sham else ()):
        yield "The model's real guesses about the participant are stored and not shown."


def _when(when: When) -> str:
    return conditions({name: _rule(rule) for name, rule in when.items()})


def _rule(rule: Comparison) -> str:
    parts = [
        " or ".join(rule.any_of),
        f"anything but {' or '.join(rule.none_of)}" if rule.none_of else "",
        "" if rule.min is None else f"at least {rule.min:g}",
        "" if rule.max is None else f"at most {rule.max:g}",
    ]
    return " and ".join(filter(None, parts))
