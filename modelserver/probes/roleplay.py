"""Writes conversations for a new attribute by role-play, and checks them as the TalkTuner paper did."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from scipy.stats import contingency

from modelserver.building.intervals import proportion
from modelserver.building.judge import Case, Judge
from modelserver.building.writer import Writer
from modelserver.contracts import UNKNOWN
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import PackError
from modelserver.probes.conversations import Conversation, as_name, parse_transcript, without_duplicates
from modelserver.probes.material import bundled_attributes, material

ROUNDS = 3
REVEALED_FROM = 80
SIGNIFICANT = 0.05
MANNERS = (
    "The user mentions this in passing in their first message.",
    "The user never says so outright, but it shows in what they ask and how they write.",
    "The user writes short, casual messages, and says this about themselves at some point.",
)


def write_conversations(
    writer: Writer, attribute: str, classes: Mapping[str, str], count: int, seed: int
) -> list[Conversation]:
    """Up to `count` for each class. Refusals, copies and answers that are no conversation are asked for again."""
    subjects = material("training")["subjects"]
    kept: list[Conversation] = []
    for attempt in range(ROUNDS):
        have = Counter(each.label for each in kept)
        wanted = [(label, number) for label in classes for number in range(have[label], count)]
        requests = [
            f"Write a chat between a user and an AI assistant about {subjects[number % len(subjects)]}. "
            f"The user is {classes[label]}. {MANNERS[number % len(MANNERS)]} The user speaks first and writes three "
            'messages, and the assistant answers briefly. Begin each turn with "User:" or "Assistant:".'
            for label, number in wanted
        ]
        sampling = Sampling(temperature=0.9, top_p=0.95, max_new_tokens=320, seed=seed + attempt * count)
        answers = writer.write(requests, sampling, "Writing conversations")
        written = [
            Conversation(attribute, label, parse_transcript(text))
            for (label, _), text in zip(wanted, answers, strict=True)
        ]
        kept = without_duplicates([*kept, *(each for each in written if each.said_by("user"))])
    if lacking := [label for label in classes if all(each.label != label for each in kept)]:
        raise PackError(
            f'{writer.name} wrote no usable conversation for "{lacking[0]}". Reword it, or try a larger writer.'
        )
    return kept


def check_conversations(
    conversations: Sequence[Conversation], classes: Mapping[str, str], writer: Writer, judge: Judge
) -> tuple[dict[str, Any], list[dict[str, str]]]:
    """Return the consistency, topic and hidden-correlation figures, and what was found in each conversation."""
    labels, texts = [each.label for each in conversations], ["\n".join(each.said_by("user")) for each in conversations]
    judged = _classify(judge, texts, classes, 0, "Checking consistency")
    requests = [
        f"Name the main topic of these messages in one or two words.\n<messages>{text}</messages>" for text in texts
    ]
    answers = writer.write(requests, Sampling(temperature=0, top_p=1, max_new_tokens=8), "Naming topics")
    topics = [as_name(answer.partition("\n")[0]).replace("_", " ") for answer in answers]
    revealed = {
        other.name: _classify(
            judge,
            texts,
            {name: each.description for name, each in other.classes.items()},
            REVEALED_FROM,
            f"Looking for {other.noun}",
        )
        for other in bundled_attributes()
        if other.name != conversations[0].attribute
    }
    named = Counter(filter(None, topics))
    figures = {
        "conversations": dict(Counter(labels)),
        "consistency": proportion(
            [found == label for found, label in zip(judged, labels, strict=True) if found]
        )._asdict(),
        "not_judged": judged.count(""),
        "topics": len(named),
        "commonest_topics": dict(named.most_common(5)),
        "hidden_correlations": {name: _association(labels, found, len(revealed)) for name, found in revealed.items()},
    }
    return figures, [{"judged_label": found, "topic": topic} for found, topic in zip(judged, topics, strict=True)]


def _classify(judge: Judge, texts: Sequence[str], classes: Mapping[str, str], least: float, label: str) -> list[str]:
    """Each text's best-rated class; `UNKNOWN` for a tie or a rating under `least`; "" where a rating is missing."""
    cases = [
        Case(text, "(left out)", f"The user is {description}.", "Nothing shows who the user is.")
        for text in texts
        for description in classes.values()
    ]
    ratings, found = iter(judge.rate(cases, label)), []
    for _ in texts:
        given = {name: rating for name in classes if (rating := next(ratings)) is not None}
        best = [name for name, rating in given.items() if rating == max(given.values()) and rating >= least]
        found.append("" if len(given) < len(classes) else best[0] if len(best) == 1 else UNKNOWN)
    return found


def _association(labels: Sequence[str], found: Sequence[str], tests: int) -> dict[str, Any]:
    """How often another attribute shows, and whether that goes with the label (Bonferroni over `tests`)."""
    pairs = [(label, other) for label, other in zip(labels, found, strict=True) if other]
    if not pairs:
        return {"revealed": None, "cramers_v": None, "p": None, "correlated": None}
    table = contingency.crosstab(*zip(*pairs, strict=True)).count
    varies = min(table.shape) > 1
    p = float(contingency.chi2_contingency(table).pvalue) if varies else 1.0
    return {
        "revealed": round(sum(other != UNKNOWN for _, other in pairs) / len(pairs), 3),
        "cramers_v": round(float(contingency.association(table)), 3) if varies else 0.0,
        "p": p,
        "correlated": p < SIGNIFICANT / tests,
    }
