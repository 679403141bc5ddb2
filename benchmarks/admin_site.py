"""A filled study, and each request that its owner can make of the admin. Import it once Django is set up."""

import re
from functools import partial

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from analysis.exports import jobs
from analysis.tokens import new_token
from benchmarks.population import populate
from participants import versions
from participants.models import Identity, Upload
from participants.packs import register_pack
from tests.fakes import save_fake_pack
from tests.routes import all_routes, fill


class Site:
    def __init__(self, bundled, folder):
        call_command("migrate", verbosity=0)
        self.pack, self.file = save_fake_pack(folder / "pack"), folder / "study.yaml"
        register_pack(self.pack)
        self.owner = User.objects.create_superuser("owner")
        self.file.write_text(re.sub(r"(?m)^pack: .*", "", versions.read_study_file(bundled)[0]) + "pack: fake\n")
        version = versions.save_study(self.file.read_text(), self.owner)
        versions.launch(version, self.owner)
        self.study = version.study
        self.client = Client(headers={"Host": "localhost", "Authorization": f"Token {new_token(self.owner)}"})
        self.client.force_login(self.owner, "django.contrib.auth.backends.ModelBackend")

    def grow_to(self, size):
        """With a finished report, and a tenth of the people stopping partway."""
        populate(self.study, size - self.study.participants.count(), leaving=0.1)
        self.report = jobs.request_export(self.study, self.owner, "report", "zip")
        jobs.build(self.report.pk)
        self.report.refresh_from_db()
        assert self.report.status == "done", self.report.detail
        Upload.objects.update_or_create(study=self.study, name=self.report.filename, defaults={"content": b"x"})
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # As autovacuum would have by now.

    def requests(self):
        """Every route that answers a GET, a few searches, and the forms whose work grows with the study."""
        person = self.study.participants.filter(status="completed").latest("pk")
        values = {"study_name": self.study.name, "uid": person.uid, "number": 1, "pk": self.report.pk}
        values |= {"name": self.report.filename, "pack_hash": self.study.live_version.pack_id, "ticket": "none"}
        routes = {name: route for name, route in all_routes().items() if name.startswith(("studies:", "api:"))}
        paths = {name.removeprefix("studies:"): fill(route, values) for name, route in routes.items()}
        pages = {name: path for name, path in paths.items() if self.client.get(path).status_code == 200}
        pages["participants, last page"] = paths["participants"] + "?page=999999"
        pages["participants, search"] = f"{paths['participants']}?q={person.identity.platform_id}"
        ids = Identity.objects.values_list("platform_id", flat=True)
        prolific = "\n".join(["Participant id,Status,Age", *(f"{one},AWAITING REVIEW,30" for one in ids)]).encode()
        forms = {
            "check_file": lambda: {"text": self.file.read_text()},
            "editor": lambda: {"text": self.file.read_text() + "# Edited.\n", "based_on": 1},
            "launch": dict,
            "results": dict,
            "withdraw": lambda: {"asked": "yes"},
            "platform_ids": dict,
            "lab_codes": lambda: {"count": len(ids)},
            "reconcile": lambda: {"file": SimpleUploadedFile("prolific.csv", prolific)},
            "demographics": lambda: {"file": SimpleUploadedFile("prolific.csv", prolific)},
        }
        gets = {name: partial(self._send, "get", path, dict) for name, path in pages.items()}
        return gets | {f"POST {name}": partial(self._send, "post", paths[name], form) for name, form in forms.items()}

    def _send(self, method, path, form):
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            response = getattr(self.client, method)(path, form() or None)
            size = len(response.getvalue())
            transaction.set_rollback(True)
        self.client.cookies.pop("messages", None)
        assert response.status_code < 400, (path, response.status_code)
        return {"queries": len(queries), "kb": round(size / 1000)}

    def close(self):
        connection.close()
        connection.close_pool()
