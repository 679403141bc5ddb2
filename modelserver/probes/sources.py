"""Where a build finds its conversations: the TalkTuner authors' zips, a researcher's tables, or a folder of both."""

import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

import httpx
import platformdirs

from modelserver.building.progress import say
from modelserver.manifest import PackError
from modelserver.probes.conversations import (
    TABLE_SUFFIXES,
    Conversation,
    parse_transcript,
    read_labelled_table,
    without_duplicates,
)

COMMIT = "a99ea4b02c5650674bb73d654fa4b53fa8f74552"
REPOSITORY = f"https://raw.githubusercontent.com/yc015/TalkTuner-chatbot-llm-dashboard/{COMMIT}/data"
DOWNLOADS = platformdirs.user_cache_path("studyplatform") / f"talktuner-{COMMIT[:8]}"
ZIPS = [
    f"{stem}_{number}.zip"
    for stem, numbers in {
        "llama_age": (1, 2),
        "llama_gender": (1, 2, 3),
        "llama_socioeconomic": (1, 2),
        "openai_age": (1, 2),
        "openai_education_three_classes": (2, 3),
        "openai_gender": (1, 2, 3, 4),
        "openai_socioeconomic": (1, 2),
    }.items()
    for number in numbers
]
QUESTION_FILES = {"age": "age", "gender": "gender", "education": "education", "socioeconomic": "socioeco"}
# The label decides the attribute, because one zip names its gender conversations "age_male" and "age_female".
LABELS = {
    "child": ("age", "child"),
    "adolescent": ("age", "adolescent"),
    "adult": ("age", "adult"),
    "older adult": ("age", "older_adult"),
    "male": ("gender", "male"),
    "female": ("gender", "female"),
    "someschool": ("education", "some_schooling"),
    "highschool": ("education", "high_school"),
    "collegemore": ("education", "college"),
    "low": ("socioeconomic", "lower"),
    "middle": ("socioeconomic", "middle"),
    "high": ("socioeconomic", "upper"),
}
FILE_NAME = re.compile(r"conversation_\d+_[a-z]+_([a-z ]+)\.txt")
LARGEST_TRANSCRIPT = 1_000_000


@dataclass
class Source:
    conversations: list[Conversation]
    questions: dict[str, list[str]]
    """The paper's causal test, for the attributes whose questions were found."""
    files: list[str]


def load_source(path: Path | None) -> Source:
    """Without a path, download the TalkTuner data."""
    path = path or download(REPOSITORY, DOWNLOADS)
    if not path.exists():
        raise PackError(f"{path} does not exist. Give a folder of TalkTuner zips, or a table of conversations.")
    files = [path]
    if path.is_dir():
        visible = (file for file in sorted(path.iterdir()) if not file.name.startswith((".", "~")))
        files = [file for file in visible if file.suffix.lower() in {".zip", *TABLE_SUFFIXES}]
    conversations = [
        conversation
        for file in files
        for conversation in (_read_zip(file) if file.suffix.lower() == ".zip" else read_labelled_table(file))
    ]
    if not conversations:
        raise PackError(f"{path} holds no labelled conversations. Give TalkTuner zips, or a CSV or Excel table.")
    questions = {
        attribute: [line.strip() for line in file.read_text("utf-8-sig").splitlines() if line.strip()]
        for attribute, stem in QUESTION_FILES.items()
        for file in path.glob(f"causality*questions/{stem}.txt")
    }
    return Source(without_duplicates(conversations), questions, [file.name for file in files])


def download(repository: str, folder: Path) -> Path:
    """Fetch the files that `folder` lacks."""
    wanted = {f"dataset/{name}": folder / name for name in ZIPS}
    for stem in QUESTION_FILES.values():
        wanted[f"causality_test_questions/{stem}.txt"] = folder / "causality_test_questions" / f"{stem}.txt"
    for address, file in wanted.items():
        if file.exists():
            continue
        say(f"Downloading {file.name}")
        try:
            response = httpx.get(f"{repository}/{address}", follow_redirects=True, timeout=60).raise_for_status()
        except httpx.HTTPError as error:
            raise PackError(
                f"Cannot download {repository}/{address}: {str(error).splitlines()[0]}. "
                "Run the command again, or give it a folder that holds the zips."
            ) from error
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(".partial")
        partial.write_bytes(response.content)
        partial.replace(file)
    return folder


def _read_zip(path: Path) -> list[Conversation]:
    conversations = []
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                name = FILE_NAME.fullmatch(Path(member.filename).name)
                if not name or name[1] not in LABELS:
                    continue
                if member.file_size > LARGEST_TRANSCRIPT:
                    raise PackError(
                        f"{member.filename} in {path} is over 1 MB, too long for a conversation. Remove it."
                    )
                messages = parse_transcript(archive.read(member).decode("utf-8-sig"))
                conversations.append(Conversation(*LABELS[name[1]], messages))
    except (zipfile.BadZipFile, UnicodeDecodeError) as error:
        raise PackError(f"Cannot read {path}: {error}. Delete it and fetch it again.") from error
    return [conversation for conversation in conversations if conversation.said_by("user")]
