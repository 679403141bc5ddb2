"""Builds one export in a folder: a table, a workbook, a zip of the data, or the report."""

import ctypes
import json
import sys
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from django.utils import timezone

from analysis.exports.formats import WRITERS, Workbook
from analysis.plans import check_pack
from analysis.tables.catalogue import ALL, FORMATS, PAGE, REPORT, TABLES, ZIP
from analysis.tables.dataset import Dataset
from analysis.tables.table import Table
from participants.models import Pack
lazy from analysis.results import report_of

Progress = Callable[[int, str], None]
"""Takes a percentage, and what is being done."""
FILES = "files/"
"""Where the admin's page finds the figures, from its own address."""
README = """\
{title} ({name}), exported on {when:%Y-%m-%d at %H:%M} UTC

csv/, jsonl/, sav/, {name}.xlsx   The same tables in four formats. The codebook describes every column.
study/       Each version of the study file, and versions.json with their launch times and sampling settings.
packs/       The manifest of each pack that answered and was read.
results.csv, results.json   The plan's results at full precision; notes.txt says whom they are about.
recompute.R  Recomputes them from csv/participants.csv in base R, and fails if one differs: Rscript recompute.R

participants has everyone who arrived. The tests use those whose status is completed.
No table holds a platform id, but what participants typed may identify them.

In CSV, a text that a spreadsheet would run as a formula has an apostrophe in front; the other formats hold every text
exactly. Only an empty cell is missing, so read CSV with
  R:       read.csv(file, na.strings = "", fileEncoding = "UTF-8-BOM")
  pandas:  pd.read_csv(file, keep_default_na=False, na_values="")
"""


def filename(study: str, table: str, format: str) -> str:
    if table == ALL:
        return f"{study}.{format}" if format in (ZIP, "xlsx") else f"{study}-{format}.zip"
    return f"{study}-{table}.{format}"


def build(data: Dataset, table: str, format: str, pack: str, folder: Path, progress: Progress) -> dict[str, Path]:
    """The files by name, with the one to download first. Raises `Refused` for a pack that nobody met."""
    name = filename(data.study.name, table, format)
    path = folder / name
    check_pack(data.study, pack)
    progress(2, "Reading the participants")
    if table == REPORT:
        return {name: path} | _report(data, pack, path, progress)
    if table != ALL:
        found = data.table(table)
        progress(60, f"Writing {len(found.rows):,} rows")
        WRITERS[format](found, path)
    elif format == "xlsx":
        workbook = Workbook(path, TABLES)
        for found in _tables(data, progress):
            workbook.add(found)
            del found
        workbook.close()
    else:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            _data_zip(data, list(FORMATS) if format == ZIP else [format], pack, archive, folder, progress)
    return {name: path}


def _tables(data: Dataset, progress: Progress) -> Iterator[Table]:
    """The messages take most memory, so they come and go before the readings are loaded."""
    for place, name in enumerate(sorted(TABLES, key=lambda name: name != "messages")):
        progress(5 + 85 * place // len(TABLES), f"Writing {name}")
        yield data.table(name)
        # glibc keeps the pages that long texts were freed from, and Python's small objects cannot reuse them.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)


def _data_zip(
    data: Dataset, formats: list[str], pack: str, archive: zipfile.ZipFile, folder: Path, progress: Progress
) -> None:
    study, scratch = data.study, folder / "scratch"
    whole = len(formats) > 1
    workbook = Workbook(folder / "book.xlsx", TABLES) if whole else None
    for table in _tables(data, progress):
        for format in (format for format in formats if format != "xlsx"):
            WRITERS[format](table, scratch)
            archive.write(scratch, f"{format}/" * whole + f"{table.name}.{format}")
        if workbook:
            workbook.add(table)
        del table
    if workbook:
        progress(88, "Closing the workbook")
        workbook.close()
        archive.write(folder / "book.xlsx", f"{study.name}.xlsx", zipfile.ZIP_STORED)
        # Last, so that the statistics libraries and the messages are not in memory together.
        progress(94, "Running the tests")
        for name, content in (_results(data, pack) | dict(_provenance(data))).items():
            archive.writestr(name, content)


def _results(data: Dataset, pack: str) -> dict[str, bytes]:
    report = report_of(data, pack, exported_as="csv/participants.csv")
    readme = README.format(title=data.study.title, name=data.study.name, when=timezone.now())
    notes = "".join(f"{note}\n" for note in report.notes)
    return {"README.txt": readme.encode(), "notes.txt": notes.encode(), **report.numbers()}


def _provenance(data: Dataset) -> Iterator[tuple[str, str]]:
    versions = list(data.study.versions.order_by("number"))
    listed = []
    for version in versions:
        yield f"study/version-{version.number}.yaml", version.source
        launched = version.launched_at and version.launched_at.isoformat()
        listed.append(
            {"number": version.number, "sha256": version.sha256, "launched_at": launched}
            | {"pack": version.pack_id, "sampling": version.sampling}
        )
    # The seed tells the next arrival's cell, so it stays here while anyone can still arrive.
    seed = data.study.seed if data.study.status == data.study.Status.CLOSED else None
    yield "study/versions.json", json.dumps({"seed": seed, "versions": listed}, indent=2)
    for pack in Pack.objects.filter(pk__in={version.pack_id for version in versions}):
        yield f"packs/{pack.hash}/pack.json", pack.manifest_json


def _report(data: Dataset, pack: str, path: Path, progress: Progress) -> dict[str, Path]:
    progress(10, f"Running the tests on {len(data.people):,} participants")
    report = report_of(data, pack)
    progress(40, "Drawing the figures")
    for place, drawing in enumerate(report.drawings):
        progress(60 + 20 * place // len(report.drawings), f"Saving figure {place + 1} of {len(report.drawings)}")
        if not drawing.reason:
            drawing.saved("svg")
    progress(80, "Writing the report")
    files = report.files() | {report.data_file: report.data_csv()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    paths = {}
    for place, (name, content) in enumerate((files | {PAGE: report.body(linked=FILES).encode()}).items()):
        paths[name] = path.with_name(str(place))
        paths[name].write_bytes(content)
    return paths
