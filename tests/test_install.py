"""The package works outside the checkout, with only the dependencies that it declares."""

import os
import re
import runpy
import subprocess
import sys
import sysconfig
import venv
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path

import httpx
import pytest
from packaging.specifiers import SpecifierSet

from tests.services import Process, free_port, wait_until

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]
SURVEY = "name: plain\ntitle: Plain\nrecruitment: {source: anonymous}\nsteps: [{type: consent, text: Take part?}]\n"
needed = runpy.run_path(str(ROOT / "scripts/pin"))["needed"]


def run(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def build(source, folder):
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--wheel-dir", folder, source)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(ROOT, tmp_path_factory.mktemp("wheel"))


@pytest.fixture
def git_url(tmp_path):
    """A repository of the working tree, so that the test sees uncommitted work too."""
    git = ["git", f"--git-dir={tmp_path}/repository.git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    run(*git, "init", "--bare")
    run(*git, f"--work-tree={ROOT}", "add", "--all", cwd=ROOT)
    run(*git, f"--work-tree={ROOT}", "commit", "--message=Everything", cwd=ROOT)
    return f"git+file://{tmp_path}/repository.git"


class Installed:
    """A new environment. Its dependencies are links to this one's, which saves installing them again."""

    def __init__(self, source, folder, extra):
        self.folder, prefix = folder, folder / "venv"
        venv.create(prefix)
        packages = Path(sysconfig.get_path("purelib", vars={"base": prefix}))
        for name in (needed("studyplatform", extra) | needed("hatchling", "")) - {"studyplatform"}:
            found = distribution(name)
            for entry in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
                if not (packages / entry).exists():
                    (packages / entry).symlink_to(found.locate_file(entry))
        run(*PIP, "--python", prefix / "bin/python", "install", "--no-deps", "--no-build-isolation", source)
        self.program = prefix / "bin/studyplatform"
        inherited = {key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "PYTHONPATH")}
        self.options = {"cwd": folder, "env": inherited | {"DATA_DIR": str(folder / "data")}}

    @contextmanager
    def serving(self, command):
        port = free_port()
        server = Process([self.program, command, "--port", port], self.folder / "log", **self.options).start()
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", follow_redirects=True, timeout=60) as client:
                wait_until(lambda: client.get("/admin/"), ignore=[httpx.ConnectError])
                yield client
        finally:
            server.kill()

    def prints(self, words):
        return wait_until(lambda: words in (log := (self.folder / "log").read_text()) and log, seconds=240)


def opens_whole(client, address):
    """The page's text, once it and each static file that it names have been served."""
    page = client.get(address).raise_for_status()
    files = re.findall(r'"(/static/[^"]+)"', page.text)
    assert files and {client.get(file).status_code for file in files} == {200}
    return page.text


def test_every_dependency_installs_on_the_oldest_python_that_we_promise():
    names = {name for extra in ("model", "dev") for name in needed("studyplatform", extra)}
    wanted = {name: distribution(name).metadata.get("Requires-Python", "") for name in names}
    assert {name: pythons for name, pythons in wanted.items() if "3.15.0" not in SpecifierSet(pythons)} == {}


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_the_demo_runs_from_an_install(source, request, tmp_path):
    installed = Installed(request.getfixturevalue(source), tmp_path, "model")
    with installed.serving("demo") as client:
        printed = installed.prints("Ctrl-C stops")
        links = dict(re.findall(r"  ([a-z-]+)\n  (http\S+)", printed))
        assert list(links) == ["neural-transparency", "persona-drift", "starter", "talktuner"]
        for link in links.values():
            assert "I agree to take part" in opens_whole(client, link)
        form = {"username": "demo", "password": re.search(r"Password: (\S+)", printed)[1], "next": "/admin/"}
        client.post("/admin/login/", data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})
        assert "Planning a weekend with a chatbot" in opens_whole(client, "/admin/")


def test_the_web_side_runs_without_the_model_libraries(wheel, tmp_path):
    installed = Installed(wheel, tmp_path, "")
    assert not list(tmp_path.glob("venv/lib/*/site-packages/torch*"))
    (tmp_path / "plain.yaml").write_text(SURVEY)
    for command in (["add_researcher", "lab"], ["load_study", "plain.yaml", "--launch"], ["load_study", "talktuner"]):
        run(installed.program, *command, **installed.options)
    with installed.serving("serve") as client:
        assert "Take part?" in opens_whole(client, "/s/plain/")
        assert "Traceback" not in installed.prints("with its extra, [model]")
    scoring = [installed.program, "score_prompts", "-"]
    refused = subprocess.run(scoring, input='{"prompt": "Hi"}', capture_output=True, text=True, **installed.options)
    assert refused.returncode == 1 and refused.stderr.endswith("with its extra, [model].\n")
