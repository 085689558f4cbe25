"""What Windows needs, as far as any system can show it."""

import os
import subprocess
import sys
from pathlib import Path

import colorama
import pytest
from test_model_faults import PROGRESS, tiny_model

from benchmarks.client import SERVER
from teachbs_lsp.cli.streams import prepare_streams

ADVICE = "Install the latest Microsoft Visual C++ Redistributable"


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.md", ["a2.md", "a10.md"]),
        ("a?.md", ["a2.md"]),
        ("**/*.md", ["[x]/b.md", "a2.md", "a10.md", "x/c.md"]),
        ("[x]/*.md", ["[x]/b.md"]),
    ],
)
def test_a_pattern_that_the_shell_left_is_expanded(cli, write, pattern, names):
    for name in ("a10.md", "a2.md", "a.txt", "[x]/b.md", "x/c.md"):
        write(name, "")
    assert cli("check", "--format=json", pattern).paths == names


def test_a_pattern_without_a_match_is_an_error_and_the_rest_is_checked(cli, write):
    result = cli("check", "--format=json", "*.tex", write("a.md", "It rained.").name)
    assert (result.status, result.err, result.paths) == (2, "teachbs: *.tex: no file matches this pattern\n", ["a.md"])


@pytest.mark.skipif(os.name == "nt", reason="no name has a star")
def test_a_file_with_a_star_in_its_name_is_no_pattern(cli, write):
    write("a.md", ""), write("*.md", "")
    assert cli("check", "--format=json", "*.md").paths == ["*.md"]


def test_the_console_is_told_to_obey_colour_codes(monkeypatch):
    calls = []
    with monkeypatch.context() as patch:
        patch.setattr(colorama, "just_fix_windows_console", lambda: calls.append(True))
        patch.setattr(sys, "platform", "win32")
        prepare_streams()
    assert calls == [True]


@pytest.fixture
def break_library(tmp_path, monkeypatch):
    """In child processes, it then fails to load as it does without the Visual C++ runtime."""

    def break_library(name):
        cause = f"DLL load failed while importing {name}: The specified module could not be found."
        Path(tmp_path, f"{name}.py").write_text(f"raise ImportError({cause!r})")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    return break_library


@pytest.mark.parametrize("library", ["re2", "onnxruntime"])
def test_a_missing_runtime_is_named_by_a_command(break_library, write, library):
    break_library(library)
    command = [sys.executable, "-m", "teachbs_lsp", "check", write("a.md", "We recieved it.")]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, ADVICE in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr


def test_a_missing_runtime_is_named_in_an_editor(break_library, start, uri):
    break_library("onnxruntime")
    client = start(params=PROGRESS)
    client.open(uri, "We recieved it.")
    assert ADVICE in client.status(uri, "error")["params"]["message"]
    break_library("re2")
    assert ADVICE.encode() in subprocess.run([SERVER], stdin=subprocess.DEVNULL, capture_output=True).stderr


def test_a_missing_runtime_is_named_at_the_first_conversion(break_library, cli, tmp_path, monkeypatch):
    break_library("onnx")
    monkeypatch.setenv("TEACHBS_CACHE_DIR", str(tmp_path / "empty"))
    assert ADVICE in cli("prepare", "--model", tiny_model(tmp_path / "tiny")).err
