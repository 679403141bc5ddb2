"""An export's life: asked for, built by the general worker, stored, sent, and erased."""

import logging
import shutil
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Count, Q
from django.http import Http404, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from kombu.exceptions import OperationalError

from analysis.models import Export, ExportPart
from analysis.plans import Refused, check_pack, record_look
from analysis.tables.catalogue import REPORT, check_choice
from participants import gateway
from participants.models import Study
lazy from analysis.exports import bundle
lazy from analysis.tables.dataset import Dataset

BUILD_TASK, EXPORT_QUEUE = "analysis.build_export", "exports"
PART_BYTES = 4 * 2**20
MAX_PENDING = 5
SCRATCH = "building-export-"
KEPT_FOR = timedelta(days=7)
SILENT_FOR = timedelta(minutes=10)
"""A build that has reported no progress for this long has lost its worker."""
TYPES = {
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "pdf": "application/pdf",
    "svg": "image/svg+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}

log = logging.getLogger(__name__)


class Stopped(Exception):
    """The export was erased or given up while it was being built."""


@transaction.atomic
def request_export(study: Study, user: Any, table: str, format: str, pack: str = "") -> Export:
    """Queue an export in place of this researcher's last one of the kind. Raises `ValueError` with the reason."""
    check_choice(table, format)
    check_pack(study, pack)
    get_user_model().objects.select_for_update(no_key=True).get(pk=user.pk)
    _give_up_silent()
    theirs = study.exports.filter(user=user)
    same = theirs.filter(table=table, format=format, pack=pack)
    # One that has begun would miss what has come in since.
    if export := same.filter(status=Export.Status.QUEUED).first():
        return export
    if theirs.filter(status__in=Export.PENDING).count() >= MAX_PENDING:
        raise ValueError(f"You have {MAX_PENDING} exports under way. Wait until one is ready.")
    same.exclude(status__in=Export.PENDING).delete()
    export = Export.objects.create(study=study, user=user, table=table, format=format, pack=pack)
    record_look(study, user, results=table == REPORT, detail="" if table == REPORT else str(export))
    transaction.on_commit(lambda: dispatch(export.pk))
    return export


def dispatch(pk: int) -> None:
    """If Redis is away, the sweep sends it again."""
    try:
        gateway.app.send_task(BUILD_TASK, [pk], queue=EXPORT_QUEUE)
    except OperationalError as error:
        log.warning("Could not queue an export: %s", error)


def build(pk: int) -> None:
    """Whoever claims the export builds it, so a task that is sent twice does no harm."""
    running = Export.objects.filter(pk=pk, status=Export.Status.RUNNING)

    def progress(percent: int, detail: str) -> None:
        if not running.update(percent=percent, detail=detail, updated_at=timezone.now()):
            raise Stopped

    queued = Export.objects.filter(pk=pk, status=Export.Status.QUEUED)
    if not queued.update(status=Export.Status.RUNNING, updated_at=timezone.now()):
        return
    try:
        export = Export.objects.select_related("study").get(pk=pk)
        before = _tally(export.study)
        with TemporaryDirectory(prefix=SCRATCH, dir=settings.DATA_DIR) as folder:
            data = Dataset(export.study)
            files = bundle.build(data, export.table, export.format, export.pack, Path(folder), progress)
            _store(export, files, before)
    except Stopped, Export.DoesNotExist:
        pass
    except Exception as error:
        known = isinstance(error, Refused)
        running.update(status=Export.Status.FAILED, detail=str(error)[:300] if known else "The server's log says why.")
        if not known:
            raise


def _tally(study: Study) -> dict[str, int]:
    counts = {status: Count("pk", filter=Q(status=status)) for status in ("completed", "withdrawn")}
    return study.participants.live().aggregate(**counts)


@transaction.atomic
def _store(export: Export, files: dict[str, Path], before: dict[str, int]) -> None:
    running = Export.objects.filter(pk=export.pk, status=Export.Status.RUNNING)
    # The lock waits for a withdrawal that is erasing exports, and the tally then shows it.
    if not running.select_for_update().exists():
        return
    if _tally(export.study)["withdrawn"] != before["withdrawn"]:
        running.update(status=Export.Status.QUEUED, percent=0, detail="Starting again after a withdrawal")
        transaction.on_commit(lambda: dispatch(export.pk))
        return
    for name, path in files.items():
        with path.open("rb") as file:
            for _ in range(0, path.stat().st_size or 1, PART_BYTES):
                ExportPart.objects.create(export=export, name=name, content=file.read(PART_BYTES))
    name, path = next(iter(files.items()))
    about = {"filename": name, "size": path.stat().st_size, "completed": before["completed"]}
    running.update(status=Export.Status.DONE, percent=100, detail="", updated_at=timezone.now(), **about)


def content_of(export: Export, name: str) -> Iterator[bytes]:
    """Raises `Http404` at once if there is no such file. One part is in memory at a time."""
    parts = list(export.parts.filter(name=name).order_by("pk").values_list("pk", flat=True))
    if not parts:
        raise Http404
    return (bytes(ExportPart.objects.values_list("content", flat=True).get(pk=pk)) for pk in parts)


def download(export: Export, name: str = "") -> StreamingHttpResponse:
    name = name or export.filename
    kind = TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    response = StreamingHttpResponse(content_of(export, name), content_type=kind)
    response["Content-Disposition"] = content_disposition_header(True, name.rpartition("/")[2]) or ""
    response["Cache-Control"] = "private, no-store"
    if name == export.filename:
        response["Content-Length"] = str(export.size)
    return response


def erase_exports(study: Study, why: str, unfinished: bool = True) -> None:
    """Call it inside the transaction that erases the data."""
    exports = list(study.exports.select_for_update().order_by("pk").values_list("pk", flat=True))
    ExportPart.objects.filter(export__in=exports).delete()
    states = [Export.Status.DONE, *([Export.Status.RUNNING] if unfinished else [])]
    Export.objects.filter(pk__in=exports, status__in=states).update(status=Export.Status.ERASED, detail=why, size=None)


def _give_up_silent() -> None:
    silent = Export.objects.filter(status=Export.Status.RUNNING, updated_at__lt=timezone.now() - SILENT_FOR)
    silent.update(status=Export.Status.FAILED, detail="Its worker stopped. Ask for it again.")


def sweep() -> None:
    """Drop old exports, clear up after workers that died, and send again those whose task was lost."""
    Export.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    _give_up_silent()
    if not Export.objects.filter(status=Export.Status.RUNNING).exists():
        for folder in settings.DATA_DIR.glob(f"{SCRATCH}*"):
            if folder.stat().st_mtime < (timezone.now() - SILENT_FOR).timestamp():
                shutil.rmtree(folder, ignore_errors=True)
    for pk in Export.objects.filter(status=Export.Status.QUEUED).order_by("pk").values_list("pk", flat=True):
        dispatch(pk)
