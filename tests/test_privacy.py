"""Seen from outside the process, because native libraries write and connect without Python's knowledge."""

import os
import shutil
import subprocess
import sys

import pytest
from test_model_faults import tiny_model

from benchmarks.client import Client


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A new user's environment. ONNX Runtime keeps quiet under CI, and this process has set its switch already."""
    for name in list(os.environ):
        if name in ("CI", "GITHUB_ACTIONS", "HF_HOME") or name.startswith("XDG_") or "TELEMETRY" in name:
            monkeypatch.delenv(name)
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE", "LOCALAPPDATA", "APPDATA"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("HF_ENDPOINT", "http://127.0.0.1:0")
    return home


@pytest.fixture(scope="module")
def python():
    """With no network at all, where the system can take it away. Elsewhere the hub has no address."""
    offline = ["unshare", "--map-root-user", "--net"]
    works = shutil.which("unshare") and subprocess.run([*offline, "true"], capture_output=True).returncode == 0
    return [*(offline if works else []), sys.executable]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["-m", "teachbs_lsp", "check", "a.md"], 1),
        (["-c", "import teachbs_lsp; print(teachbs_lsp.check('We recieved it.'))"], 0),
    ],
    ids=["command line", "API"],
)
def test_a_check_needs_no_network_and_leaves_nothing_at_home(home, python, write, arguments, status):
    write("a.md", "We recieved it.")
    done = subprocess.run([*python, *arguments], capture_output=True, encoding="utf-8")
    assert (done.returncode, "recieved" in done.stdout) == (status, True), done.stderr
    assert list(home.rglob("*")) == []


def test_nor_does_the_server(home, python, uri):
    with Client(command=[*python, "-c", "from teachbs_lsp.server.main import main; main()"]) as client:
        client.initialize()
        client.open(uri, "We recieved it.")
        assert client.diagnostics(uri)
    assert list(home.rglob("*")) == []


def test_nor_does_conversion(home, python, tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHBS_CACHE_DIR", str(tmp_path / "empty"))
    command = [*python, "-m", "teachbs_lsp", "prepare", "--model", tiny_model(tmp_path / "tiny")]
    assert b"Converting" in subprocess.run(command, capture_output=True, check=True).stderr
    assert list(home.rglob("*")) == []


@pytest.mark.parametrize("switch", ["HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET"])
def test_the_hubs_telemetry_and_xet_are_off(home, monkeypatch, switch):
    monkeypatch.delenv(switch, raising=False)
    program = f"import teachbs_lsp, huggingface_hub.constants as hub; print(hub.{switch})"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"
