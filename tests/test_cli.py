import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.client import SERVER
from teachbs_lsp import InputError
from teachbs_lsp.workspace.dictionary import add_word

ROOT = Path(__file__).parent.parent
SLIP = "We recieved it.\n"


def test_text_report_and_exit_codes(cli, write):
    write("a.md", "# Title\n\n日本 " + SLIP)
    result = cli("check", "a.md")
    assert result.status == 1
    assert result.out.startswith("a.md:3:7: spelling: “recieved” looks misspelled")
    assert result.out.splitlines()[1:3] == [" 3 | 日本 We recieved it.", "   |         ^^^^^^^^ Try “received”."]
    assert cli("check", write("b.md", "We received it.")).status == 0
    missing = cli("check", "nowhere.md")
    assert (missing.status, missing.err) == (2, "teachbs: nowhere.md: No such file or directory\n")


def test_standard_input_through_the_installed_command():
    command = [Path(SERVER).with_name("teachbs"), "check", "-", "--language-id", "latex", "--format", "json"]
    done = subprocess.run(command, input=b"% teh\nWe \\emph{recieved} it.", capture_output=True)
    (finding,) = json.loads(done.stdout)["files"][0]["findings"]
    assert done.returncode == 1
    assert [finding[key] for key in ("start", "end", "line", "column", "code")] == [15, 23, 2, 10, "spelling"]
    assert finding["adjusted_loss"] == pytest.approx(finding["loss"] - 0.6 * finding["rarity"])


@pytest.mark.parametrize(
    "flag", [("--alpha", "nan"), ("--sensitivity", "max"), ("--language-id", "nope"), ("--checks", "speling=off")]
)
def test_a_wrong_flag_says_what_is_allowed(cli, write, flag):
    result = cli("check", write("a.md", SLIP), *flag)
    assert (result.status, result.out) == (2, "")
    assert "must be" in result.err or "allowed" in result.err


def test_a_folder_walk(cli, write, project):
    for name in (
        "b.md",
        "a/z.tex",
        "a/out.md",
        "a/keep.log.md",
        "x.log.md",
        "build/c.md",
        "drafts/d.md",
        "node_modules/e.md",
    ):
        write(name, SLIP)
    write("code.py", f"# {SLIP}")
    write("binary.txt", b"\0\1\2\3\0\0\0\7")
    write(".gitignore", "build/\n*.log.md\n")
    write("a/.gitignore", "out.md\n!keep.log.md\n")
    write("teachbs.toml", 'exclude = ["drafts"]')
    (project / "a" / "loop").symlink_to(project)
    (project / "self.md").symlink_to(project / "self.md")
    if hasattr(os, "mkfifo"):
        os.mkfifo(project / "pipe.md")

    def paths(*arguments):
        result = cli("check", "--format", "json", *arguments)
        assert result.err == ""
        return result.paths

    assert paths(".") == ["a/keep.log.md", "a/z.tex", "b.md"]
    assert "code.py" in paths(".", "--code-comments")
    assert paths("drafts/d.md", "code.py") == ["drafts/d.md", "code.py"]
    assert paths("drafts/d.md", "--force-exclude") == []


def test_score(cli, write):
    path = write("a.md", "It is sunny\noutside. Run `x` now.")
    (file,) = cli("score", "--format", "json", path).files
    assert [[word["text"] for word in s["words"]] for s in file["sentences"]] == [
        ["It", "is", "sunny", "outside"],
        ["Run", "now"],
    ]
    assert file["sentences"][0]["text"] == "It is sunny\noutside."
    assert f"overall {file['overall']:.1f}" in cli("score", path).out
    assert [cli("score", path, "--fail-under", file["overall"] + step).status for step in (-1, 1)] == [0, 1]


def test_prepare_reports_what_is_in_use(cli):
    facts = json.loads(cli("prepare", "--format", "json", "--threads", "1").out)
    assert [facts[key] for key in ("model", "backend", "threads")] == ["distilbert/distilroberta-base", "onnx", 1]


def test_the_wheel_runs_outside_the_checkout(tmp_path, write):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    subprocess.run(
        ["cp", "-r", *(ROOT / name for name in ("teachbs_lsp", "pyproject.toml", "README.md", "LICENSE")), source],
        check=True,
    )
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, source], check=True)
    program = "import teachbs_lsp.cli.main as m; print(m.__file__); m.main(['score', 'a.md', '--format=html'])"
    write("a.md", SLIP)
    out = subprocess.check_output(
        [sys.executable, "-c", program], env={**os.environ, "PYTHONPATH": str(site)}, text=True
    )
    assert out.startswith(str(site))
    assert "looks misspelled" in out


def test_fail_on_changes_the_exit_status_but_not_the_report(cli, write):
    path = write("a.md", SLIP)
    levels = ("error", "warning", "information", "hint")
    results = [cli("check", path, "--checks=spelling=warning", "--format=json", "--fail-on", at) for at in levels]
    assert [(result.status, result.flagged) for result in results] == [(s, ["recieved"]) for s in (0, 1, 1, 1)]
    assert cli("check", path, "--severity=hint").status == 1
    assert cli("check", path, "missing.md", "--fail-on=error").status == 2


def test_help_has_everyday_flags_first_and_the_models_apart(cli, capsys):
    with pytest.raises(SystemExit):
        cli("check", "--help")
    everyday, model = capsys.readouterr().out.split("model settings:")
    assert all(flag in everyday and flag not in model for flag in ("--format", "--fail-on", "--sensitivity"))
    assert all(flag in model and flag not in everyday for flag in ("--backend", "--alpha", "--threads"))


def test_learn_mends_a_damaged_style_but_leaves_a_newer_one(cli, write):
    write("a.md", "It is sunny. " * 3)
    path = write(".teachbs/style.json", newer := '{"format": "teachbs-style", "version": 2, "phrases": []}')
    result = cli("learn", "a.md")
    assert (result.status, path.read_text()) == (2, newer)
    assert f"{path} has format version 2" in result.err.splitlines()[-1]
    write(path, newer[:20])
    assert cli("learn", "a.md").status == 0
    assert json.loads(path.read_text())["counts"]["sunny"] == 3


def test_a_read_only_dictionary_is_named_and_left(write, project):
    (path := write(".teachbs/dictionary.txt", "one\n")).chmod(0o444)
    with pytest.raises(InputError) as raised:
        add_word(path, "two", project)
    assert str(raised.value) == f"{path} is read-only, and was left as it is"
    assert path.read_text() == "one\n"
