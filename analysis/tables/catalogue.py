"""The tables and formats on offer. Kept apart so that pages and commands can list them without reading anything."""

TABLES = {
    "participants": "A row for each participant, with answers and derived measures",
    "answers": "A row for each question shown",
    "prompts": "A row for each system prompt",
    "messages": "A row for each message and its reply",
    "readings": "A row for each turn's computed scores and guesses",
    "shown": "A row for each reading that went to a browser",
    "sentences": "A row for each sentence's effect on a trait",
    "pins": "A row for each move of a pin or slider",
    "steps": "A row for each visit to a step",
    "failures": "A row for each failed attempt at a reply or score",
    "events": "A row for each paste, view, hover and other event",
    "codebook": "A row for each column of the other tables",
}
FORMATS = {"csv": "CSV", "xlsx": "Excel", "sav": "SPSS", "jsonl": "JSON Lines"}
ALL, REPORT, ZIP = "all", "report", "zip"
PAGE = "page.html"
"""Among a report's files, the part that the admin's page shows."""


def default_format(table: str) -> str:
    return ZIP if table in (ALL, REPORT) else "csv"


def check_choice(table: str, format: str) -> None:
    if table not in (*TABLES, ALL, REPORT):
        raise ValueError(f'There is no table "{table[:40]}". Choose from {", ".join([ALL, *TABLES, REPORT])}.')
    allowed = [ZIP] if table == REPORT else [ZIP, *FORMATS] if table == ALL else list(FORMATS)
    if format not in allowed:
        raise ValueError(f'"{table}" does not come as "{format[:40]}". Choose from {", ".join(allowed)}.')
