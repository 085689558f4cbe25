import contextlib
import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.client import Client
from teachbs_lsp.cli.main import main

pytest.register_assert_rewrite("marked", "real_models")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Give each parallel worker, and the servers that it starts, one core and so one model thread."""
    if hasattr(config, "workerinput") and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[int(config.workerinput["workerid"][2:]) % len(cores)]})


@pytest.fixture(scope="session")
def models(tmp_path_factory, worker_id):
    """The real default model, converted once for the whole run, or kept between runs in TEACHBS_TEST_CACHE."""
    base = tmp_path_factory.getbasetemp()
    cache = Path(os.environ.get("TEACHBS_TEST_CACHE") or (base if worker_id == "master" else base.parent) / "cache")
    command = [sys.executable, "-m", "teachbs_lsp", "prepare"]
    subprocess.run(
        command, check=True, env={**os.environ, "TEACHBS_CACHE_DIR": str(cache), "TEACHBS_CONFIG_DIR": str(cache)}
    )
    return cache / "models"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, models):
    """An empty project as the working directory, with no stored results and no user files."""
    for name in ("cache", "project/.git"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "cache" / "models").symlink_to(models)
    monkeypatch.setenv("TEACHBS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("TEACHBS_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


@pytest.fixture
def compare(request):
    """`real_models.compare`, which is told whether this case is a known miss."""
    from real_models import compare  # Not above, so that pytest rewrites its assertions.

    return partial(compare, is_known_miss=bool(request.node.get_closest_marker("xfail")))


@pytest.fixture
def write(project):
    def write(name, content):
        path = Path(project, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


class Result:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def files(self):
        return json.loads(self.out, parse_constant=pytest.fail)["files"]

    @property
    def paths(self):
        """With forward slashes on every system."""
        return [Path(file["path"]).as_posix() for file in self.files]

    @property
    def flagged(self):
        return [finding["text"] for file in self.files for finding in file["findings"]]


@pytest.fixture
def cli(capsys):
    return lambda *arguments: Result(main([str(argument) for argument in arguments]), *capsys.readouterr())


@pytest.fixture
def start(project):
    """Starts a real server process."""
    with contextlib.ExitStack() as stack:

        def start(settings=None, environment=None, params=None, **more):
            client = stack.enter_context(Client(environment, settings, **more))
            client.result = client.initialize({"rootUri": project.as_uri(), **(params or {})})
            return client

        yield start


@pytest.fixture
def uri(project):
    return (project / "draft.md").as_uri()
