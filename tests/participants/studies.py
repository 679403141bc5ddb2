"""Small study files for tests."""

from textwrap import dedent, indent

CONSENT = "- {type: consent, text: Do you agree?}\n"
CHAT = "- {type: chat, system_prompt: You are kind.}\n"
RATING = "- {type: survey, items: [{name: trust, type: likert, text: Trust?}]}\n"


def study_text(steps, top="", name="study"):
    """`top` begins on line 3."""
    top = dedent(top).strip("\n")
    steps = indent(CONSENT + dedent(steps).strip("\n"), "  ")
    return f"name: {name}\ntitle: A study\n{top}\nsteps:\n{steps}\n"
