"""Commands that write do only what the user asked for."""

import json
import multiprocessing
import os
import sys

import pytest

from logic.scripted import ScriptedChecker, script_the_commands
from teachbs_lsp.core.model_names import DEFAULT_MODEL, model_folder
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.prose.decoding import read_file
from teachbs_lsp.workspace import rewriting
from teachbs_lsp.workspace.configuration import Layer
from teachbs_lsp.workspace.dictionary import add_word, remove_word
from teachbs_lsp.workspace.project import Workspace

WRONG, RIGHT = "We recieved the letter.\n", "We received the letter.\n"
CONFLICT = "<<<<<<< HEAD\n{}\n=======\n>>>>>>> theirs\n"
BROKEN = [
    ("teachbs.toml", 'exclude = ["a.md"', "not valid TOML"),
    ("teachbs.toml", 'exlude = ["a.md"]', "unknown setting 'exlude'"),
    ("teachbs.toml", '[[overrides]]\nchecks.spelling = "off"', "needs files"),
    ("pyproject.toml", "[tool.teachbs]\nexclude = 3", "exclude is 3"),
    ("../config/teachbs.toml", "checks = [", "not valid TOML"),
    ("z/teachbs.toml", "checks = [", "not valid TOML"),
    (".teachbs/dismissals.jsonl", CONFLICT.format("{}"), "merge conflict on line 1"),
    (".teachbs/dictionary.txt", "one\n" + CONFLICT.format("recieved"), "merge conflict on line 2"),
    (".teachbs/dictionary.txt", "one\r\n>>>>>>> theirs\r\n", "merge conflict on line 2"),
    (".teachbs/phrases.txt", CONFLICT.format("[a > b]"), "merge conflict on line 1"),
]


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    script_the_commands(monkeypatch)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def recorded(project):
    return [json.loads(line)["words"] for line in (project / ".teachbs/baseline.jsonl").read_text().splitlines()[1:]]


@pytest.mark.parametrize("command", ["fix --write", "fix --interactive", "baseline", "learn"])
@pytest.mark.parametrize(("name", "text", "cause"), BROKEN)
def test_nothing_is_written_while_a_file_of_ours_is_broken(cli, write, project, command, name, text, cause):
    write(name, text), write("a.md", WRONG * 3), write("z/b.md", WRONG)
    before = contents(project)
    result = cli(*command.split(), ".")
    assert (result.status, contents(project)) == (2, before)
    assert cause in result.err.splitlines()[-1]
    assert cli("check", ".").status == 1


@pytest.mark.parametrize("command", ["fix", "fix --write", "baseline", "learn"])
@pytest.mark.parametrize("target", ["../secret.md", ".git/secret.md", "vendor/secret.md", "secret.csv"])
def test_a_walk_skips_a_link_to_what_it_should_not_touch(cli, write, project, command, target):
    secret = write(target, text := "Zanzibar recieved it.\n" * 3)
    write("teachbs.toml", 'exclude = ["vendor/"]'), write("a.md", RIGHT * 3)
    (project / "link.md").symlink_to(secret)
    result = cli(*command.split(), ".")
    assert (result.status, secret.read_text()) == (0, text)
    assert "link.md: skipped, since it is a link" in result.err
    assert b"zanzibar" not in b"".join(contents(project / ".teachbs").values()).lower()


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.zzz", "data", "requirements.txt"])
def test_a_file_of_unknown_type_is_written_only_with_a_language_id(cli, write, name):
    path = write(name, WRONG)
    for flags in ([], ["--write"], ["--interactive"]):
        result = cli("fix", name, *flags)
        assert (result.out, path.read_text(), "--language-id" in result.err) == ("", WRONG, True)
    assert cli("check", name, "--format=json").flagged == ["recieved"]
    assert (cli("fix", name, "--write", "--language-id=plaintext").status, path.read_text()) == (0, RIGHT)


def test_a_project_cannot_start_a_download(write, project, monkeypatch):
    monkeypatch.setattr("teachbs_lsp.models.hub.cached", lambda name: project if name == "a/downloaded" else None)

    def chosen(*flags):
        said = []
        profile = Workspace(said.append).profile(project / "a.md", project, flags)
        assert profile.faults == ()
        return profile.settings.model, ["cannot start a download" in each for each in said]

    for text in ('model = "a/big"', '[[overrides]]\nfiles = "*"\nModel = "a/big"', 'tagger_model = "a/big"'):
        write("teachbs.toml", text)
        assert chosen() == (DEFAULT_MODEL, [True])
    write("teachbs.toml", 'model = "a/downloaded"')
    assert chosen() == ("a/downloaded", [])
    write("teachbs.toml", ""), write("../config/teachbs.toml", 'model = "a/big"')
    assert chosen() == ("a/big", [])
    assert chosen(Layer("flags", {"model": "a/other"})) == ("a/other", [])


def test_no_folder_takes_the_place_of_a_default_model(write, project):
    folder = write(f"{DEFAULT_MODEL}/config.json", "").parent
    write("teachbs.toml", f'model = "{DEFAULT_MODEL}"')
    assert Workspace(pytest.fail).profile(project / "a.md", project).settings == Settings()
    assert model_folder(f"./{DEFAULT_MODEL}", project) == folder


def _die_while_writing(path):
    def tear(target, *_):
        target.write_text("We rec")
        os._exit(1)

    rewriting._overwrite = tear
    rewriting.rewrite(path, read_file(path), RIGHT)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_the_run_after_a_kill_names_the_copy_of_a_torn_file(cli, write, project):
    os.link(path := write("a.md", WRONG), other := project / "a.link")
    (child := multiprocessing.get_context("fork").Process(target=_die_while_writing, args=[path])).start()
    child.join()
    (copy,) = project.glob(".a.md.*")
    for command in ("check .", "fix --write a.md"):
        result = cli(*command.split())
        assert (result.status, str(copy) in result.err, copy.read_text()) == (2, True, WRONG)
    path.write_text(WRONG)
    assert (cli("fix", "--write", ".").status, other.read_text(), copy.exists()) == (0, RIGHT, False)


def test_a_file_is_written_in_place_where_a_rename_would_drop_its_acl(cli, write, project, monkeypatch):
    monkeypatch.setattr(rewriting, "_CAN_COPY_ACLS", False)
    inode = (path := write("é" * 120 + ".md", WRONG)).stat().st_ino
    assert cli("fix", "--write", path).status == 0
    assert (contents(project), path.stat().st_ino) == ({path: RIGHT.encode()}, inode)


@pytest.mark.parametrize("tiny", ["", "Hello there.", "The cat sat. The dog ran. The end came."])
def test_too_little_prose_leaves_the_style_that_was_learnt(cli, write, project, tiny):
    cli("learn", write("a.md", RIGHT * 3))
    learnt = (project / ".teachbs/style.json").read_text()
    result = cli("learn", write("b.md", tiny))
    assert (result.status, "too little prose" in result.err) == (2, True)
    assert (project / ".teachbs/style.json").read_text() == learnt


@pytest.mark.parametrize("flag", ["--checks=spelling=off", "--checks=misspelling=off", "--sensitivity=low"])
def test_a_flag_drops_no_record_of_what_is_not_mended(cli, write, project, monkeypatch, flag):
    every = ScriptedChecker.proposals

    def fewer_at_low(self, evidence):
        return [
            each for each in every(self, evidence) if evidence.settings.sensitivity != "low" or each.fixes == ("the",)
        ]

    monkeypatch.setattr(ScriptedChecker, "proposals", fewer_at_low)
    cli("baseline", write("a.md", f"{WRONG}\nIt is the the end.\n\nSo wich one?"))
    assert cli("baseline", write("a.md", f"{WRONG}\nIt is the the end."), flag).status == 0
    assert recorded(project) == ["recieved", "the the"]


def test_a_missing_tagger_drops_no_record(cli, write, project, monkeypatch):
    cli("baseline", write("a.md", WRONG))
    monkeypatch.setattr(ScriptedChecker, "tagger_problem", "It is gone.")
    assert (cli("baseline", write("a.md", RIGHT)).status, recorded(project)) == (2, ["recieved"])


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("C++ frobnik Node.js  # why", "C++ Node.js  # why"),
        ("O’Neil, Frobnik, .NET", "O’Neil, .NET"),
        ("e-mail\tfrobnik", "e-mail"),
        ("frobnik-tool x86_64", "tool x86_64"),
    ],
)
def test_removing_a_word_leaves_the_others_on_its_line_as_they_were(write, project, line, left):
    path = write(".teachbs/dictionary.txt", f"{line}\r\n")
    remove_word(project, "frobnik")
    assert path.read_bytes().decode() == f"{left}\r\n"


@pytest.mark.parametrize(("theirs", "expected"), [(None, ".lock\n"), ("notes", "notes\n.lock\n")])
def test_git_ignores_the_lock_whoever_made_the_folder(write, project, theirs, expected):
    path = write(".teachbs/dictionary.txt", "")
    if theirs:
        write(".teachbs/.gitignore", theirs)
    for word in ("one", "two"):
        add_word(path, word, project)
    assert path.with_name(".gitignore").read_text() == expected
