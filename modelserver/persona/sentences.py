"""Cutting a system prompt into sentences, so that each can be left out in turn."""

import re
from itertools import pairwise

MOST_SENTENCES = 16
"""Each costs a pass over the prompt, so beyond this number neighbours are left out together."""

_BREAK = re.compile(r"""[.!?…]["'”’)\]]*\s+|[。！？]+\s*|\s*\n\s*""")
_NOT_AN_END = re.compile(r"(?:\b(?:e\.g|i\.e|vs|dr|mr|mrs|ms|prof|st)|^\s*\d+)\.\s*\Z", re.IGNORECASE)


def sentence_spans(prompt: str) -> list[tuple[int, int]]:
    """Start and end of each sentence or line, with its trailing space. Joined, they are the prompt."""
    starts = [0]
    for gap in _BREAK.finditer(prompt):
        piece = prompt[starts[-1] : gap.end()]
        ends_line = "\n" in gap[0]
        if gap.end() < len(prompt) and piece.strip() and (ends_line or not _NOT_AN_END.search(piece[-16:])):
            starts.append(gap.end())
    count = min(len(starts), MOST_SENTENCES)
    return list(pairwise([*(starts[index * len(starts) // count] for index in range(count)), len(prompt)]))


def leave_one_out(prompt: str) -> list[tuple[str, str]]:
    """Each sentence, and the prompt without it."""
    return [
        (prompt[start:end].strip(), (prompt[:start] + prompt[end:]).strip()) for start, end in sentence_spans(prompt)
    ]
