"""Folder walks, with git itself as the oracle."""

import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from teachbs_lsp.cli.walk import walk

FOLDERS = ["", "docs/", "docs/a/", "a/", "a/docs/", "b.md/"]
FILES = ["keep.md", "A.txt", "1.md", "a-b", "é.md", "#a", "!a", "[a]", "a b"]
PARTS = [
    *["*", "**", "***", "*.md", "?.md", "??.md", "docs", "Docs", "a", "keep.md", "a*", "*b", "b.md", "#a", "\\#a"],
    *["\\!a", "a\\ b", "[a]", "\\[a]", "[[]a]", "[!a]*", "[^k1]*", "[a-k]*", "[k-a]*", "a[-]b", "a[]-]b", "*[]]", "[a"],
    *["[[:digit:]]*", "[[:upper:][:punct:]]*", "[![:alpha:]]*", "*[[:space:]]*", "[[:no:]a]*", "a\\", "docs[!x]a"],
]
RULE = st.tuples(
    st.sampled_from(["", "", "!"]),
    st.sampled_from(["", "", "/"]),
    st.lists(st.sampled_from(PARTS), min_size=1, max_size=2).map("/".join),
    st.sampled_from(["", "", "", "/", "/**", " ", "\r"]),
).map("".join)
RULES = st.lists(RULE, max_size=6)


def git(*arguments):
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True).stdout.decode()


def assert_agrees(folder="."):
    listed = git("-C", folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")[:-1]
    assert sorted(path.as_posix() for path in walk(Path(folder).absolute(), pytest.fail)) == sorted(listed)
    return listed


@pytest.fixture(autouse=True)
def repository(write, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg"))
    git("init")
    for name in (folder + file for folder in FOLDERS for file in FILES):
        write(name, "")


@settings(max_examples=80)
@given(RULES, RULES)
@example(["*", "!*/", "!*.md"], [])
@example(["docs/**", "!docs/keep.md"], [])
@example(["docs/", "!docs/keep.md"], ["!*"])
@example(["\ufeff*.md"], ["!keep.md"])
def test_any_rules_take_what_git_takes(write, outer, inner):
    write(".gitignore", "\n".join(outer))
    write("docs/.gitignore", "\n".join(inner))
    if any(name.startswith("docs/") for name in assert_agrees()):
        assert_agrees("docs")


@pytest.mark.parametrize("part", PARTS)
def test_each_kind_of_pattern(write, part):
    write(".gitignore", part)
    assert_agrees()


def test_tracked_files_and_rules_from_outside_the_tree(write):
    write(".gitignore", "/a/\n1.md\n")
    write("../xdg/git/ignore", "a-b\nKEEP.md\n")
    write(".git/info/exclude", "*.txt\n!docs/a-b\n")
    git("config", "core.ignoreCase", "false")
    git("add", "--force", "a/docs/keep.md", "docs/1.md")
    assert {"a/docs/keep.md", "docs/1.md", "docs/a-b", "keep.md"} <= set(assert_agrees())
    assert "1.md" in assert_agrees("docs")
    git("config", "core.ignoreCase", "true")
    assert "keep.md" not in assert_agrees()
    git("config", "core.excludesFile", write("../mine", "a b"))
    assert "a b" not in assert_agrees()


def test_a_linked_work_tree_shares_the_rules_of_its_clone(write):
    git("commit", "--allow-empty", "-m", "First")
    git("worktree", "add", "../tree")
    write(".git/info/exclude", "out.md")
    write("../tree/out.md", "")
    write("../tree/in.md", "")
    assert assert_agrees(Path("../tree").resolve()) == ["in.md"]


def test_rules_hold_without_git_and_a_named_folder_is_never_ignored(write, project, monkeypatch):
    write(".gitignore", "*\n!*/\n!*.md\n/a")
    expected = sorted(map(Path, assert_agrees()))
    assert len(list(walk(project / "a" / "docs", pytest.fail))) == len(FILES)
    monkeypatch.setenv("PATH", "")
    assert sorted(walk(project, pytest.fail)) == expected
    assert len(list(walk(project / "a" / "docs", pytest.fail))) == len(FILES)


def test_a_walk_that_finds_nothing_says_so(cli, write):
    write(".gitignore", "*.md\n*.txt")
    result = cli("check", "docs")
    assert result.status == 0
    assert result.err.startswith("teachbs: docs: found no file to check")


def test_many_stars_do_not_stall(cli, write, project, monkeypatch):
    glob, kept, dropped = "*a" * 12 + "*b.md", "a" * 200 + ".md", "a" * 200 + "b.md"
    write(f"long/{kept}", ""), write(f"long/{dropped}", "")
    write("teachbs.toml", f'exclude = ["{glob}"]\n[[overrides]]\nfiles = "{glob}"\nalpha = 1')
    assert cli("check", "long", "--format=json").paths == [f"long/{kept}"]
    write(".gitignore", glob)
    monkeypatch.setattr("teachbs_lsp.cli.walk._PATIENCE_SECONDS", 0.5)
    assert list(walk(project / "long", pytest.fail)) == [Path(kept)]
    monkeypatch.setenv("PATH", "")
    assert list(walk(project / "long", pytest.fail)) == [Path(kept)]


def test_a_repository_inside_follows_its_own_rules(write, project):
    write(".gitignore", "keep.md")
    git("-C", "docs", "init")
    write("docs/.gitignore", "1.md")
    found = set(walk(project, pytest.fail))
    assert [Path(name) in found for name in ("keep.md", "1.md", "docs/keep.md", "docs/1.md")] == [
        False,
        True,
        True,
        False,
    ]
