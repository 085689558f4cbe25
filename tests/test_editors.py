"""Real editors against the real model. Outside CI, a test whose editor is not installed is skipped."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from urllib.parse import urlencode

import pytest
from chat_server import ChatServer

from benchmarks.client import SERVER
from teachbs_lsp.core.settings import CODES

ROOT = Path(__file__).parent.parent
SCRIPTS, EXTENSION, SCREENSHOTS = (ROOT / "tests/editors", ROOT / "vscode-extension", ROOT / "build/screenshots")
TEXT = "😀 Après lunch we recieved the parcel.\n\nIt is the the end.\n\nMy freind left early.\n"


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    monkeypatch.setenv(
        "PATH", os.pathsep.join([str(Path(SERVER).parent), os.environ["PATH"], str(ROOT / ".editors/bin")])
    )
    for name in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path / name.lower()))
    monkeypatch.setenv("LANG", "C.UTF-8")
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)


def need(name):
    found = str(name) if Path(name).is_absolute() and Path(name).exists() else shutil.which(name)
    if not found:
        (pytest.fail if os.environ.get("CI") or os.environ.get("NEED_EDITORS") else pytest.skip)(
            f"{name} is missing; see docs/development.md"
        )
    return found


def expect_pass(*command):
    """An editor may exit with 0 in mid-script, so the script's last line is the proof."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=400, stdin=subprocess.DEVNULL)
    assert done.stdout.strip().endswith("PASSED"), done.stdout + done.stderr


def until(condition, describe):
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)
    return result


def test_neovim(write):
    expect_pass(
        need("nvim"), "--headless", "--clean", "-l", SCRIPTS / "neovim.lua", ROOT / "editors/nvim", write("a.md", TEXT)
    )


def small_wheel(path, folder):
    """Stands in for the real wheel, whose dependencies take minutes to install. Its program starts the real server."""
    program = f"""
import os, pathlib, sys
def main():
    pathlib.Path({str(folder / "pid")!r}).write_text(str(os.getpid()))
    return os.path.exists({str(folder / "broken")!r}) or os.execv({SERVER!r}, [{SERVER!r}])
def command():
    os.execv({sys.executable!r}, [{sys.executable!r}, "-m", "teachbs_lsp", *sys.argv[1:]])
"""
    name, version, *_ = path.name.split("-")
    files = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
        "entry_points.txt": "[console_scripts]\nteachbs-lsp = starter:main\nteachbs = starter:command\n",
    }
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr("starter.py", program)
        for file, content in files.items():
            wheel.writestr(f"{name}-{version}.dist-info/{file}", content)


def test_vs_code(write, project, tmp_path):
    prefix, chromium = Path(need("code-server")).resolve().parent.parent, need("chromium")
    entry = next(prefix.glob("**/out/node/entry.js"))
    node = next(path for path in (entry.parents[2] / "lib/node", prefix / "bin/node") if path.exists())
    server = [node, entry, "--user-data-dir", tmp_path / "user", "--extensions-dir", tmp_path / "extensions"]
    (tmp_path / "bin").mkdir()
    bare = {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path)}  # No server and no Python.
    quiet = {**os.environ, **bare, "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}  # Or a login shell would reset PATH.
    subprocess.run([*server, "--install-extension", need(EXTENSION / "teachbs.vsix")], check=True, env=quiet)
    (wheel,) = tmp_path.glob("extensions/*/dist/teachbs_lsp-*.whl")
    small_wheel(wheel, tmp_path)
    settings = {
        "workbench.startupEditor": "none",
        "workbench.secondarySideBar.defaultVisibility": "hidden",
        "workbench.editor.useModal": "off",
        "workbench.reduceMotion": "on",
        "chat.disableAIFeatures": True,
        "editor.minimap.enabled": False,
        "git.enabled": False,
        "terminal.integrated.gpuAcceleration": "off",  # So that its text is in the page.
        "telemetry.telemetryLevel": "off",
        "files.autoSave": "off",
        "editor.fontSize": 13,
        "editor.wordWrap": "on",
        "editor.hover.above": False,
        "security.workspace.trust.startupPrompt": "never",
        "security.workspace.trust.banner": "never",
        "workbench.colorTheme": os.environ.get("VSCODE_THEME", "Default Light Modern"),
        "teachbs.checks": {code: "off" for code in CODES if code not in ("spelling", "repeated-word")},
    }
    write(tmp_path / "user/User/settings.json", json.dumps(settings))
    theirs = {"model": "theirs", "overrides": [{"files": "*", "model": "theirs"}], "serverPath": "/bin/false"}
    write(".vscode/settings.json", json.dumps({f"teachbs.{key}": value for key, value in theirs.items()}))
    write("teachbs.toml", 'model = "theirs"')
    write("theirs/config.json", "")
    cells = [
        ("markdown", "My freind left."),
        ("code", "# We know the adress."),
        *[("markdown", "It is the the way.")] * 2,
    ]
    cells = [{"cell_type": kind, "source": [source], "metadata": {}, "outputs": []} for kind, source in cells]
    write("study.ipynb", json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
    text = "# Notes\n\nWe recieved the permit in April.\n\nIt is the the end. They live in a big house.\n\n"
    path, log = write("draft.md", text), tmp_path / "log"
    flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"]
    rewrites = (
        "It was not possible for us to measure the effect of the new pump on the price of water.",
        "We could not measure the effect of the new pump on the price of water.",
        "We measured it.",
    )
    with (
        ChatServer(*rewrites) as chat,
        log.open("w") as output,
        subprocess.Popen([*server, *flags], stdout=output, env=quiet, start_new_session=True) as process,
    ):
        try:
            host = until(lambda: re.search(r"http://(127\.0\.0\.1:\d+)", log.read_text()), log.read_text)[1]
            query = urlencode(
                {"folder": project, "payload": json.dumps([["openFile", f"vscode-remote://{host}{path}"]])}
            )
            script, python = EXTENSION / "test/drive.mjs", Path(sys.executable).resolve()
            url = f"http://{host}/?{query}"
            expect_pass(need("node"), script, url, chromium, SCREENSHOTS, tmp_path, python, chat.url)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def test_the_html_report_in_chromium(cli, write):
    need(EXTENSION / "node_modules")
    draft = write("<script>.md", (ROOT / "examples/draft.md").read_text()).name
    pages = [write(name, "") for name in ("score.html", "check.html")]
    cli("score", "--format=html", draft, "--output", pages[0])
    cli("check", "--format=html", draft, write("later" * 20 + ".txt", "We recieved it."), "--output", pages[1])
    addresses = (page.as_uri() for page in pages)
    expect_pass(need("node"), SCRIPTS / "report.mjs", EXTENSION, need("chromium"), *addresses, SCREENSHOTS)


@pytest.mark.more_editors
def test_eglot(write):
    expect_pass(
        need("emacs"),
        "-Q",
        "--batch",
        "-l",
        ROOT / "editors/emacs/teachbs.el",
        "-l",
        SCRIPTS / "eglot.el",
        write("a.md", TEXT),
    )


@pytest.mark.more_editors
@pytest.mark.parametrize("name", ["a.txt", "a.mdown", "a.qmd"])
def test_helix(write, tmp_path, name):
    write(tmp_path / "config/helix/languages.toml", (ROOT / "editors/helix/languages.toml").read_text())
    path = write(name, TEXT)

    def tmux(*arguments):
        return subprocess.check_output([need("tmux"), "-u", "-S", tmp_path / "tmux", *arguments], text=True)

    def see(text, *keys, is_shown=True):
        tmux("send-keys", *keys)
        until(lambda: (text in tmux("capture-pane", "-p")) == is_shown, lambda: tmux("capture-pane", "-p"))

    tmux("new-session", "-d", "-x", "120", "-y", "30", need("hx"), path)
    try:
        see("●   5  My freind")
        see("looks misspelled", "]", "d")
        see("adjusted loss", "Space", "k")
        (SCREENSHOTS / "helix.txt").write_text(tmux("capture-pane", "-p"))
        see("adjusted loss", "Escape", is_shown=False)
        see("Change to “received”", "Space", "a")
        see("we received the", "Enter")
        see("    1  😀")  # The mark in the margin has gone.
        see("Fix all sure findings", "Space", "a")
        tmux("send-keys", "Up", "Enter")
        see("It is the end.")
        see("It is the the end.", "u")
    finally:
        tmux("kill-server")
