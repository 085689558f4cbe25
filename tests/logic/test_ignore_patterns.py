import json
import random

import pytest
from marked import prose

from logic.scripted import script_the_commands
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose import ignoring, stretches
from teachbs_lsp.prose.document import read_prose

PATTERNS = (r"BUG-\d+ \w+", r"(?s)<<<.*?>>>", r"^Draft.*here$", "z*")


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    script_the_commands(monkeypatch)


@pytest.mark.parametrize("name", ["plaintext", "markdown", "latex", "restructuredtext", "org", "html"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_match_counts_as_code(name, line_end):
    text = "We met.\nSee BUG-12 recieved now.\nDraft ends here\nand so on.".replace("\n", line_end)
    assert " ".join(prose(text, name, ignore_patterns=PATTERNS)) == "We met. See ▢ now. ▢ and so on."


def test_fix_leaves_a_match_in_a_file_a_notebook_or_a_comment(cli, write):
    write("teachbs.toml", "ignore_patterns = ['BUG-\\d+ \\w+']")
    text = "We recieved BUG-1 recieved, and NEW recieved."
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": [text]}], "nbformat": 4})
    for name, content in {"a.md": text, "a.ipynb": notebook, "a.py": f"# {text}"}.items():
        path = write(name, content)
        assert cli("fix", "--write", "--ignore-patterns", r"NEW \w+", path).status == 0
        assert path.read_text() == content.replace("recieved", "received", 1)


def test_a_match_over_many_paragraphs_follows_edits(monkeypatch):
    monkeypatch.setattr(stretches, "SHORTEST", 10)
    rng, syntax, read = random.Random(1), Syntax(ignore_patterns=PATTERNS), None
    parts = [f"We met {at} times.\n\n" for at in range(40)]
    for _ in range(20):
        first, last = sorted(rng.sample(range(40), 2))
        read = read_prose(
            "".join([*parts[:first], "<<<", *parts[first:last], "End>>>\n\n", *parts[last:]]), syntax, read
        )
        assert [s.text for _, s in read.sentences()] == [part.strip() for part in parts[:first] + parts[last:]]


def test_a_bad_pattern_is_named_and_nothing_is_written(cli, write):
    path = write("a.md", "We recieved it.")
    result = cli("check", "--ignore-patterns", "ok", "--ignore-patterns", "BUG-(1", path)
    assert (result.status, "'BUG-(1'" in result.err, "missing )" in result.err) == (2, True, True)
    write("teachbs.toml", "ignore_patterns = ['ok', 'BUG-(1']")
    result = cli("fix", "--write", path)
    assert (result.status, "'BUG-(1'" in result.err, path.read_text()) == (2, True, "We recieved it.")


def test_a_slow_pattern_is_named_and_nothing_is_written(cli, write, monkeypatch):
    monkeypatch.setattr(ignoring, "_SECONDS", 0.05)
    path = write("a.md", text := f"We recieved {'a' * 60}!")
    result = cli("fix", "--write", "--ignore-patterns", "(a|aa)+$", path)
    assert (result.status, "'(a|aa)+$'" in result.err, path.read_text()) == (2, True, text)
