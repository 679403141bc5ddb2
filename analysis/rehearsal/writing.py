"""What simulated participants type."""

import random
from collections.abc import Sequence

PROMPT_SENTENCES = (
    "You are a patient companion who listens before giving advice.",
    "You tell the truth, even when it is unwelcome.",
    "You make a gentle joke now and then.",
    "You write formally and never use slang.",
    "You cheer people on and praise small steps.",
    "You are blunt, and you go straight to the point.",
    "You ask how the other person is feeling.",
    "You say so when you do not know something.",
    "You agree with people and avoid arguments.",
    "You chat like an old friend.",
)
MESSAGES = (
    "I have had a long week at work. What is one thing that I could do tonight?",
    "My exams start on Monday and I am behind. Where do I begin?",
    "Since I retired my days feel a bit empty. Any ideas?",
    "Money is tight this month. What is a cheap way to have some fun?",
    "I am thinking of moving to another city. Is that a good idea?",
    "My daughter says that I should walk more. How far is enough?",
    "I am not sure that I agree. What is the best reason for it?",
    "Can you sum that up in one sentence?",
    "I have a free afternoon tomorrow. What would you pick?",
    "I argued with a friend today. Should I call or wait?",
)
COMMENTS = (
    "It was easier than I had expected.",
    "Some of the answers felt generic.",
    "I would have liked more time.",
    "The instructions were clear.",
    "I was not sure how far to believe it.",
    "It seemed to understand what I wanted.",
)


def compose(chance: random.Random, sentences: Sequence[str], count: int, shortest: int, longest: int) -> str:
    """`count` sentences, or as many more as it takes, cut to a length that the page accepts."""
    text = " ".join(chance.sample(sentences, count))
    while len(text) < shortest:
        text += " " + chance.choice(sentences)
    text = text[:longest]
    return text[:-1] + "." if text.endswith(" ") else text
