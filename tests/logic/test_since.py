"""`check --since`, in real repositories."""

import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logic.scripted import ScriptedChecker, script_the_commands
from teachbs_lsp.cli.since import new_among

OLD, NEW = "We recieved the letter.", "It is the the end."
PAGE = f"# Notes\n\n{OLD} It rained all day.\n\nThe post came late, and so did the milk.\n"


def git(*arguments):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "protocol.file.allow=always"]
    subprocess.run(["git", *identity, *map(str, arguments)], check=True, capture_output=True)


def commit(folder="."):
    git("-C", folder, "add", ".")
    git("-C", folder, "commit", "--allow-empty", "-m", "More")


@pytest.fixture(autouse=True)
def repository(write, monkeypatch, tmp_path):
    script_the_commands(monkeypatch)
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    git("init", "-b", "main")
    write("docs/a.md", PAGE), write("docs/same.md", "So wich one is it?")
    commit()


@pytest.fixture
def since(cli):
    def since(revision, *paths):
        result = cli("check", "--format=json", "--since", revision, *(paths or ["."]))
        files = zip(result.paths, result.files, strict=True)
        found = [(path, each["line"], each["text"]) for path, file in files for each in file["findings"]]
        assert result.status == bool(found), result.err
        return found

    return since


def test_only_changed_sentences_are_checked(since, write, monkeypatch):
    asked, proposals = set(), ScriptedChecker.proposals
    monkeypatch.setattr(ScriptedChecker, "proposals", lambda self, each: asked.add(each.text) or proposals(self, each))
    write("docs/a.md", PAGE.replace("It rained all day.", NEW))
    assert (since("HEAD"), asked) == ([("docs/a.md", 3, "the the")], {NEW})


def test_committed_staged_unstaged_and_new_files_all_count(since, write):
    write("committed.md", NEW)
    commit()
    git("add", write("staged.md", NEW))
    write("docs/a.md", f"{PAGE}\n{NEW}"), write("new é.md", NEW)
    assert [path for path, _, _ in since("HEAD~")] == ["committed.md", "docs/a.md", "new é.md", "staged.md"]
    assert [path for path, _, _ in since("HEAD", "docs/a.md", "docs/same.md", "committed.md")] == ["docs/a.md"]


@pytest.mark.parametrize("how", ["moved", "staged", "committed"])
def test_a_rename_is_followed(since, write, project, how):
    (project / "docs/a.md").unlink()
    write("guide/b.md", f"{PAGE}\n{NEW}")
    if how != "moved":
        commit() if how == "committed" else git("add", ".")
    assert since("HEAD~" if how == "committed" else "HEAD") == [("guide/b.md", 7, "the the")]


@pytest.mark.parametrize(
    "text",
    [PAGE.replace("recieved the", "recieved\nthe"), PAGE.replace("\n", "\r\n"), "\n\n".join(PAGE.split("\n\n")[::-1])],
)
def test_a_sentence_that_is_wrapped_or_moved_has_not_changed(since, write, text):
    write("docs/a.md", text)
    assert since("HEAD") == []


def test_an_old_fault_counts_in_a_changed_sentence_and_in_a_new_copy(since, write):
    write("docs/a.md", PAGE.replace("letter", "parcel"))
    assert since("HEAD") == [("docs/a.md", 3, "recieved")]
    write("docs/a.md", f"{PAGE}\n{OLD}")
    assert since("HEAD") == [("docs/a.md", 7, "recieved")]


def test_a_new_sentence_is_held_to_the_whole_documents_spelling(since, write):
    write("docs/a.md", text := "The colour of our neighbour is odd, as is his behaviour. The center holds.\n\n")
    commit()
    write("docs/a.md", text + "I like the flavor.")
    assert since("HEAD") == [("docs/a.md", 3, "flavor")]


def test_what_the_other_branch_mended_meanwhile_is_not_ours(since, write):
    git("branch", "mine")
    write("docs/a.md", PAGE.replace("recieved", "received"))
    commit()
    git("checkout", "mine")
    assert since("main") == []


def test_an_unchanged_root_brings_its_changed_chapter(since, write):
    write("main.tex", f"\\documentclass{{book}}\\begin{{document}}\n{OLD}\n\n\\input{{one}}\\end{{document}}")
    write("one.tex", OLD)
    commit()
    write("one.tex", f"{OLD}\n{NEW}")
    assert since("HEAD", "main.tex") == [("one.tex", 2, "the the")]


def test_a_submodule_is_compared_with_the_commit_it_stood_at(since, write, tmp_path):
    write(tmp_path / "lib/a.md", OLD)
    git("-C", tmp_path / "lib", "init")
    commit(tmp_path / "lib")
    git("submodule", "add", tmp_path / "lib")
    commit()
    write("lib/a.md", f"{OLD}\n{NEW}")
    assert since("main") == [("lib/a.md", 2, "the the")]


def test_before_the_first_commit_everything_is_new(since):
    git("checkout", "--orphan", "fresh")
    assert [text for _, _, text in since("HEAD")] == ["recieved", "wich"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--since=nowhere .", "no such commit"),
        ("--since=--output=x .", "no such commit"),
        ("--since= .", "no such commit"),
        ("--since=HEAD -", "standard input"),
        ("--since=HEAD ../loose.md", "needs a git repository"),
        ("--since=HEAD gone.md", "gone.md"),
    ],
)
def test_a_question_without_an_answer_is_an_error(cli, write, arguments, cause):
    write("../loose.md", OLD)
    result = cli("check", *arguments.split())
    assert (result.status, cause in result.err) == (2, True)


@given(st.lists(st.sampled_from(["One.", "Two.", "Three."])), st.lists(st.sampled_from(["One.", "Two.", "Four."])))
def test_a_sentence_is_new_as_often_as_it_gained_copies(old, new):
    added = [new[at] for at in new_among(old, new)]
    assert all(added.count(each) == max(new.count(each) - old.count(each), 0) for each in new)
