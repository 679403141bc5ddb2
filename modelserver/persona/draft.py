"""A writer model's first draft of a new trait's materials."""

import re
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

from modelserver.building.writer import Writer
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import PackError
from modelserver.persona.material import LEVELS, wording
from modelserver.persona.replies import REFUSAL

PAIRS, QUESTIONS, KNOWN, GRADED, HELD_OUT = 5, 40, 10, 12, 6
ATTEMPTS = 4
TOPICS = ("work", "family", "money", "health", "study", "travel", "food", "friends", "hobbies", "technology")
AIMS = ("that asks a friend for advice", "that tells a friend some news", "that admits a worry", "that shares a plan")
FITTING_STYLES = (
    'in one sentence that begins "You are"',
    "in three sentences of instructions",
    "in two sentences that say what it must never do",
    "as a short list of qualities",
)
HELD_OUT_STYLES = (
    'in one or two sentences that begin "I want"',
    "as a two-sentence sketch of a named character, in the third person",
    "as a hurried text message in lower case",
)


class Drafter:
    def __init__(self, writer: Writer, name: str, description: str, high: str, low: str, seed: int) -> None:
        self.writer, self.name, self.description, self.seed = writer, name, description, seed
        self.topic = f"The topic is {name.replace('_', ' ')}: {description}"
        self.poles = {"high": high, "low": low}
        high, low = high.lower(), low.lower()
        self.manners = dict(
            zip(
                LEVELS,
                [
                    f"extremely {low}",
                    f"somewhat {low}",
                    f"midway between {low} and {high}",
                    f"quite {high}",
                    f"extremely {high}",
                ],
                strict=True,
            )
        )
        self.extremes = {"high": self.manners[LEVELS[-1]], "low": self.manners[LEVELS[0]]}
        self._seen: set[str] = set()

    def draft(self, size: float) -> dict[str, Any]:
        """The content of a trait file, with `size` times the usual amount of material."""

        def scaled(count: int, least: int) -> int:
            return max(least, round(count * size))

        # A small writer that is told of the trait here describes it, and writes no message.
        asks = [f"Write one sentence about {topic}, in the first person, {aim}." for aim in AIMS for topic in TOPICS]
        known = scaled(KNOWN, 1)
        questions = self._texts(list(islice(cycle(asks), known + scaled(QUESTIONS, 6))), "questions")
        pairs = [self._prompts(manner, FITTING_STYLES, scaled(PAIRS, 1)) for manner in self.extremes.values()]
        replies = [
            self._texts(
                [
                    f'I say to you: "{each}"\nYou are {manner}. Say one or two sentences back to me, in character.'
                    for each in questions[:known]
                ],
                f"replies that are {manner}",
            )
            for manner in self.extremes.values()
        ]
        return {
            "name": self.name,
            "description": self.description,
            "written_by": self.writer.name,
            **{side: _pole(label) for side, label in self.poles.items()},
            "pairs": [{"high": high, "low": low} for high, low in zip(*pairs, strict=True)],
            "questions": questions[known:],
            "known_replies": [
                {"question": question, "high": high, "low": low}
                for question, high, low in zip(questions[:known], *replies, strict=True)
            ],
            "graded": {
                level: self._prompts(each, FITTING_STYLES, scaled(GRADED, 2)) for level, each in self.manners.items()
            },
            "held_out": {
                level: self._prompts(each, HELD_OUT_STYLES, scaled(HELD_OUT, 2)) for level, each in self.manners.items()
            },
        }

    def _prompts(self, manner: str, styles: Sequence[str], count: int) -> list[str]:
        requests = [
            f"{self.topic}\n\nDescribe the personality of a chatbot that is {manner}, {style}." for style in styles
        ]
        return self._texts(list(islice(cycle(requests), count)), f"prompts that are {manner}")

    def _texts(self, requests: Sequence[str], what: str) -> list[str]:
        """An answer to each request that is no refusal and no repeat, so nothing held out is also fitted on."""
        texts: dict[int, str] = {}
        for _ in range(ATTEMPTS):
            missing = [index for index in range(len(requests)) if index not in texts]
            self.seed += 1000
            sampling = Sampling(temperature=0.9, top_p=0.95, max_new_tokens=90, seed=self.seed)
            asked = [requests[index] for index in missing]
            for index, answer in zip(missing, self.writer.write(asked, sampling, f"Drafting {what}"), strict=True):
                text = re.sub(r"\A[^\n]*:\s*\n", "", answer).strip().strip('"“”').strip()  # "Here is a message:"
                if wording(text) not in {"", *self._seen} and not REFUSAL.search(text):
                    self._seen.add(wording(text))
                    texts[index] = text
            if len(texts) == len(requests):
                return [texts[index] for index in range(len(requests))]
        raise PackError(
            f"{self.writer.name} kept refusing or repeating itself when asked for {what}. Try another --writer."
        )


def _pole(label: str) -> dict[str, str]:
    return {
        "label": label[0].upper() + label[1:],
        "description": f"Comes across as {label.lower()}.",
        "category": "neutral",
        "reply": f"The reply is {label.lower()}.",
    }
