import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from teachbs_lsp import InputError, Settings, SettingsError
from teachbs_lsp.cli.main import build_parser
from teachbs_lsp.core.settings import FIELDS
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.workspace.configuration import Layer
from teachbs_lsp.workspace.dictionary import add_word
from teachbs_lsp.workspace.project import Workspace

ROOT = Path(__file__).parent.parent


def test_layers_and_overrides(write, project):
    write("../config/teachbs.toml", 'alpha = 0.1\nthreshold = 1\nmidpoint = 1\n[checks]\nspelling = "off"')
    write(
        "pyproject.toml",
        '[tool.teachbs]\nthreshold = 2\nmidpoint = 2\nchecks.run-on = "hint"\n'
        '[[tool.teachbs.overrides]]\nfiles = ["*.tex"]\nsteepness = 9',
    )

    def settings(name):
        return Workspace(pytest.fail).profile(project / name, None, [Layer("flags", {"midpoint": 3})]).settings

    tex = settings("a/b.tex")
    assert (tex.alpha, tex.threshold, tex.midpoint, tex.steepness, settings("b.md").steepness) == (0.1, 2, 3, 9, 0.3)
    assert [tex.severity_of(code) for code in ("spelling", "run-on", "grammar")] == [None, "hint", "information"]


def test_each_wrong_key_or_value_gets_one_message_and_the_rest_applies(cli, write):
    write("teachbs.toml", 'treshold = 1\nsensitivity = "max"\nalpha = true\n[checks]\nspelling = false\ngrammar = 3')
    result = cli("check", "--format=json", write("a.md", "We recieved it."), write("b.md", "Put it on the the table."))
    messages = result.err.splitlines()
    assert result.flagged == ["the the"]
    assert len(messages) == 4
    assert all("teachbs.toml" in message for message in messages)
    assert "'treshold' (did you mean 'threshold'?)" in messages[0]
    assert "sensitivity is 'max', but must be one of low, normal, high" in messages[1]


def test_settings_made_in_python_are_checked_too():
    with pytest.raises(SettingsError, match="one of onnx, torch"):
        Settings(backend="jax")


def test_flags_docs_and_the_extension_agree_with_the_settings():
    assert set(FIELDS) - set(vars(build_parser().parse_args(["check", "-"]))) == {"inlay_hints"}
    rows = dict(re.findall(r"^\| `(\w+)` \| `(.*?)` \|", (ROOT / "docs/settings.md").read_text(), re.MULTILINE))
    assert set(rows) == set(FIELDS)
    assert Settings(**{name: json.loads(default) for name, default in rows.items()}) == Settings()
    manifest = (ROOT / "vscode-extension/package.json").read_text()
    updated = runpy.run_path(ROOT / "editors/vscode_settings.py")["updated"]
    assert json.loads(manifest) == updated(json.loads(manifest)), "run python editors/vscode_settings.py"


def test_dictionaries_cover_possessives_and_plurals(cli, write):
    profile = Profile(dictionaries=(frozenset({"kubelet", "proxy", "regex"}),))
    assert all(map(profile.accepts, ["Kubelet", "kubelets", "kubelet's", "proxies", "regexes"]))
    assert not profile.accepts("kubeletes")
    write(".teachbs/dictionary.txt", "\ufeff# ours\r\nrecieved\r\nthe\r\n")
    write("../config/dictionary.txt", "freind")
    text = "We recieved it. My freinds left. Put it on the the table. It is seperate."
    assert cli("check", "--format=json", write("a.md", text)).flagged == ["the the", "seperate"]


def test_writers_at_once_lose_no_word(project):
    program = (
        "import sys, pathlib; from teachbs_lsp.workspace.dictionary import add_word\n"
        "for n in range(25): add_word(pathlib.Path('.teachbs/dictionary.txt'), f'{sys.argv[1]}{n}', pathlib.Path.cwd())"
    )
    writers = [subprocess.Popen([sys.executable, "-c", program, letter]) for letter in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(set((project / ".teachbs/dictionary.txt").read_text().split())) == 75


def test_a_file_that_cannot_be_parsed_is_left_as_it_is(write, project):
    path = write(".teachbs/file", content := b"caf\xe9\n")
    with pytest.raises(InputError, match="left as it is"):
        add_word(path, "word", project)
    assert path.read_bytes() == content


def test_a_full_disk_loses_no_word(write, project, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    path = write(".teachbs/dictionary.txt", "one\n")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        add_word(path, "two", project)
    assert path.read_text() == "one\n"
    assert not list(path.parent.glob("*.tmp"))


@pytest.mark.parametrize("link", [".teachbs", ".teachbs/dictionary.txt", ".teachbs/.lock"])
def test_a_project_cannot_make_us_write_outside_it(project, tmp_path, link):
    (outside := tmp_path / "outside").mkdir()
    (project / link).parent.mkdir(exist_ok=True)
    (project / link).symlink_to(outside if link == ".teachbs" else outside / "file")
    with pytest.raises(InputError, match="link"):
        add_word(project / ".teachbs/dictionary.txt", "word", project)
    assert list(outside.iterdir()) == []


def test_version_1_files_stay_readable(cli, write):
    write(
        ".teachbs/dismissed.json", '{"format": "teachbs-dismissed", "version": 1, "findings": ["cfdc238a6e300ef6864a"]}'
    )
    write(
        ".teachbs/style.json",
        '{"format": "teachbs-style", "version": 1, "order": 3, "words": 90, "counts": {"recieved": 3}}',
    )
    result = cli("check", "--format=json", write("a.md", "She go to school. We recieved it. He saw the the dog."))
    assert (result.flagged, result.err) == (["the the"], "")


def test_house_style_accepts_its_own_word_twice_but_not_a_small_one(cli, write):
    write("docs/a.md", "Fill the buffer. Each buffer is small. A buffer holds bytes. It returns data. " * 3)
    draft = write("draft.md", "Write the packed bytes into the writable buffer buffer. Fill the the buffer.")
    assert cli("check", "--format=json", draft).flagged == ["buffer buffer", "the the"]
    cli("learn", "docs")
    assert cli("check", "--format=json", draft).flagged == ["the the"]


def test_house_style_learns_what_recurs_but_not_a_rare_slip(cli, write, project):
    write(
        "docs/a.md",
        "The recieved flag is set. Check the recieved flag. No recieved flag exists. Keep it seperate. It is seperate.",
    )
    draft = write("draft.md", "We recieved it. Keep the files seperate.")
    assert cli("check", "--format=json", draft).flagged == ["recieved", "seperate"]
    assert cli("learn", "docs").status == 0
    assert cli("check", "--format=json", draft).flagged == ["seperate"]

    learnt = (project / ".teachbs/style.json").read_text()
    assert cli("learn", "docs", "missing.md").status == 2
    assert (project / ".teachbs/style.json").read_text() == learnt

    write(".teachbs/style.json", learnt[:40])
    result = cli("check", "--format=json", draft)
    assert result.flagged == ["recieved", "seperate"]
    assert "style.json is not valid JSON" in result.err
