"""`teachbs fix`, and the rounds of edits under it."""

import io
import json
import random
import re
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import MadeUpChecker, snapshot

import teachbs_lsp
from logic.scripted import ScriptedChecker, script_the_commands
from teachbs_lsp.cli.main import main
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import Locator, StoredFinding
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.engine.fixing import fix, fix_sentence
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.records import fingerprint
from teachbs_lsp.engine.revision import Revision, applied

WRONG, RIGHT = "We recieved the the letter.\n", "We received the letter.\n"
TRAP = "we recieved the the code"
# Prose goes in the place of each @. Whatever is not prose has the same slips.
LAYOUTS = {
    "a.txt": "@\n\nteachbs: off\n\n!\n\nteachbs: on\n\n@\n",
    "a.md": "# !\n\n> !\n\n@ See `!` and $!$.\n\n```\n!\n```\n\n- **@**\n\n[@](< !>)\n\n<!-- ! -->\n",
    "a.mdx": 'export const a = "!"\n\n@\n\n<Note title={"!"} />\n\n@\n',
    "a.tex": "\\section{@}\n\n@ See $!$.\n% !\n\n\\begin{verbatim}\n!\n\\end{verbatim}\n\n\\emph{@}\\label{!}\n",
    "a.rst": "@ See ``!``.\n\n.. code::\n\n   !\n\n- *@*\n",
    "a.typ": "= @\n\n@ See `!` and $!$.\n\n// !\n\n- *@*\n",
    "a.org": "* !\n\n@ See ~!~.\n\n#+begin_src sh\n!\n#+end_src\n",
    "a.adoc": "@ See `!`.\n\n----\n!\n----\n\n* @\n",
    "a.html": '<p class="!">@ See <code>!</code>.</p>\n<pre>!</pre>\n<p><b>@</b></p>\n',
    "COMMIT_EDITMSG": "@\n\n@\n# !\n",
    "a.py": '# @\nx = "!"\n\n\ndef f():\n    """@"""\n',
    "a.ipynb": json.dumps(
        {
            "cells": [
                {"cell_type": "markdown", "source": ["@ See `!`.\n", "\n", "@"]},
                {"cell_type": "code", "source": ["!"], "outputs": [{"text": "!"}]},
            ],
            "nbformat": 4,
        },
        indent=1,
    ),
}
PIECES = [("recieved", "received"), ("the the", "the"), ("wich", "wich"), ("café", "café"), ("it", "it")]


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    script_the_commands(monkeypatch)


@pytest.fixture
def typed(monkeypatch):
    return lambda data: monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


def documents(name, rng):
    """With slips, and without those that are sure."""
    first, *rest = re.sub("(?<!<)!", TRAP, LAYOUTS[name]).split("@")
    wrong = right = first
    for part in rest:
        pieces = [PIECES[0], *rng.choices(PIECES, k=rng.randrange(4))]
        rng.shuffle(pieces)
        written, meant = (f"They had {' and '.join(side)} there." for side in zip(*pieces, strict=True))
        wrong, right = wrong + written + part, right + meant + part
    return wrong, right


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_write_changes_only_prose_and_only_once(cli, write, name):
    rng = random.Random(name)
    for mark, encoding in (("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-be"), ("", "cp1252")):
        for line_end in ("\n", "\r\n"):
            wrong, right = ((mark + text).replace("\n", line_end).encode(encoding) for text in documents(name, rng))
            (path := write(name, wrong)).chmod(0o750)
            mode = path.stat().st_mode
            assert (cli("fix", name, "--write").status, path.read_bytes(), path.stat().st_mode) == (0, right, mode)
            again = cli("fix", name)
            assert (again.status, again.out) == (0, "")


@pytest.mark.parametrize("tool", [["git", "-c", "core.autocrlf=false", "apply"], ["patch", "-p1", "--binary"]])
def test_the_diff_applies(write, project, capfdbinary, tool):
    if not shutil.which(tool[0]):
        pytest.skip(f"needs {tool[0]}")
    rng, expected = random.Random(1), {}
    for name in LAYOUTS:
        for folder, mark, line_end, encoding in (("é b", "\ufeff", "\r\n", "utf-8"), ("c", "", "\n", "cp1252")):
            wrong, right = ((mark + t.rstrip()).replace("\n", line_end).encode(encoding) for t in documents(name, rng))
            expected[write(f"{folder}/{name}", wrong)] = right
    before = {path: path.read_bytes() for path in expected}
    assert main(["fix", *map(str, expected)]) == 1
    assert {path: path.read_bytes() for path in expected} == before
    subprocess.run(tool, input=capfdbinary.readouterr().out, check=True)
    assert {path: path.read_bytes() for path in expected} == expected


@given(st.text("abc", max_size=12), st.randoms(use_true_random=False))
def test_rounds_of_edits_make_one_list_of_edits(original, rng):
    revision, text = Revision(original), original
    for _ in range(4):
        ends = sorted(rng.choices(range(len(text) + 1), k=4))
        edits = [Edit(*ends[at : at + 2], "xyz"[: rng.randrange(4)]) for at in (0, 2)]
        revision, text = revision.after(edits), applied(text, edits)
        assert revision.text == text
        assert all(one.end <= two.start for one, two in zip(revision.edits, revision.edits[1:], strict=False))
        kept = [at for at in range(len(original)) if not any(edit.start <= at < edit.end for edit in revision.edits)]
        assert {(at, original[at]) for at in kept} <= {(revision.original_offset(at), c) for at, c in enumerate(text)}


def test_an_edit_that_brings_up_another_is_followed_to_the_end():
    fixed = fix(snapshot("We saw teh the cat.", ScriptedChecker({"teh": ["the"], "the the": ["the"]})))
    assert (fixed.text, len(fixed.edits), fixed.left) == ("We saw the cat.", 1, [])


@pytest.mark.parametrize("endless", [{"cta": ["cat"], "cat": ["cta"]}, {"cta": ["big cta"]}])
def test_a_sentence_that_never_settles_is_left_whole(endless):
    checker = ScriptedChecker({"teh": ["the"], **endless})
    fixed = fix(snapshot("We saw teh dog. We saw a cta there. It ate teh food.", checker))
    assert fixed.text == "We saw the dog. We saw a cta there. It ate the food."
    assert [finding.text for finding in fixed.left] == ["cta"]
    assert not fix(snapshot(fixed.text, checker)).edits


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("We saw a cta and teh dog.", {"cta": ["owl"], "a(?= owl)": []}, "We saw a cta and the dog."),
        ("We saw a cta and teh dog.", {"cta": ["owl"], "owl": ["cat", "cow"]}, "We saw a cta and the dog."),
        ("We saw teh cta frobnik.", {"cta": ["cat"], "frobnik": []}, "We saw teh cta frobnik."),
        ("We saw teh big frobnik.", {"frobnik": []}, "We saw the big frobnik."),
        ("We saw teh. Frobnik fell.", {"Frobnik": []}, "We saw the. Frobnik fell."),
        ("We saw teh wich there.", {"(?<=teh )wich": ["which", "witch"]}, "We saw the wich there."),
    ],
)
def test_words_stay_as_they_were_if_a_finding_would_be_left_on_or_beside_them(text, script, expected):
    checker = ScriptedChecker({"teh": ["the"], **script})
    assert fix(snapshot(text, checker)).text == expected
    assert not fix(snapshot(expected, checker)).edits


def test_half_of_a_correction_is_not_made(rule):
    rule("that ", "", chance=0.6)
    half = rule("(?<=you )send", "to send", chance=0.99)
    text = "We would like that you send it. We ask you send it."
    assert fix(snapshot(text, MadeUpChecker())).text == text.replace("ask you", "ask you to")
    assert fix(snapshot(text, MadeUpChecker()), rules=[half]).text == text.replace("you", "you to")


def test_a_sentence_takes_what_its_fixes_bring_up_and_leaves_what_they_would_spoil():
    script = {
        "cta": ["owl"],
        "a(?= owl)": ["an", "the"],
        "dgo": ["egg"],
        "a(?= egg)": [],
        "frobnik": [],
        "teh": ["the"],
    }
    sentence = "A **cta** saw a cta near a dgo and teh frobnik."
    analysis = Analysis(snapshot(f"See teh end. {sentence} See teh end.", ScriptedChecker(script), "markdown"))
    span = (13, 13 + len(sentence))
    revision, read = fix_sentence(analysis.current, analysis.prose, span, analysis.check_all()[1:-1])
    assert revision.text == "See teh end. A **owl** saw an owl near a dgo and the frobnik. See teh end."
    assert read == "A owl saw an owl near a dgo and the frobnik."


def test_a_dismissed_finding_is_not_brought_back_and_mended():
    profile = Profile(dismissals=(frozenset({StoredFinding(Locator("misspelling", "recieved", "we", "the the"))}),))
    fixed = fix(snapshot(WRONG + "\nThey recieved it.", ScriptedChecker(), profile=profile))
    assert fixed.text == "We recieved the letter.\n\nThey received it."
    profile = Profile(dismissed=(frozenset({fingerprint("spelling", WRONG, 3, 11)}),))  # It cannot follow a change.
    fixed = fix(snapshot(WRONG + "\nThey recieved it.", ScriptedChecker(), profile=profile))
    assert fixed.text == WRONG + "\nThey received it."


def test_what_is_unsure_or_needs_markup_repaired_is_counted_and_left(cli, write):
    text = "We recieved it.\n\n+-------------------+\n| It is in the the. |\n+-------------------+\n\nSo wich one?\n"
    path = write("a.rst", text)
    result = cli("fix", "--write", path)
    assert path.read_text() == text.replace("recieved", "received")
    assert "made 1 sure change in 1 file" in result.err
    assert "2 findings left" in result.err


def test_a_file_that_fails_does_not_stop_the_others(cli, write):
    locked, other = write("a.md", WRONG), write("b.md", WRONG)
    locked.chmod(0o444)
    result = cli("fix", "--write", "missing.md", locked, other)
    assert (result.status, locked.read_text(), other.read_text()) == (2, WRONG, RIGHT)
    assert "a.md: is read-only" in result.err


def test_a_link_stays_a_link_and_is_patched_once(cli, write, project):
    target = write("a.md", WRONG)
    try:
        (project / "b.md").symlink_to(target)
    except OSError:
        pytest.skip("needs symbolic links")
    assert [line for line in cli("fix", "b.md", "a.md").out.splitlines() if "+++" in line] == ["+++ b/a.md"]
    assert cli("fix", "--write", "b.md").status == 0
    assert ((project / "b.md").is_symlink(), target.read_text()) == (True, RIGHT)


def test_sure_findings_are_marked(cli, write):
    path = write("a.md", "So wich one have we recieved?")
    assert [finding["sure"] for finding in cli("check", path, "--format=json").files[0]["findings"]] == [False, True]
    assert ["(sure fix)" in line for line in cli("check", path).out.splitlines() if "a.md" in line] == [False, True]


def test_a_chosen_rule_is_fixed_sure_or_not_and_no_other(cli, write, typed):
    text = "So wich the the one? See `wich`. A frobnik fell.\n\n> So wich one?\n"
    path, spelt = write("a.md", text), text.replace("wich", "which", 1)
    assert ((result := cli("fix", "--rule", "misspelling", path)).status, path.read_text()) == (1, text)
    assert "1 change in 1 file" in result.err
    assert (cli("fix", "--rule=misspelling", "--write", path).status, path.read_text()) == (0, spelt)
    cli("fix", "--rule=spelling", "--rule=word-twice", "--write", write("a.md", text))
    assert path.read_text() == spelt.replace("the the", "the")
    typed(b"1\n1\n")
    cli("fix", "--rule=word-twice", "--interactive", write("a.md", text))
    assert path.read_text() == text.replace("the the", "the")


def test_a_chosen_rule_that_is_unknown_or_off_is_named(cli, write):
    path = write("a.md", WRONG)
    result = cli("fix", "--write", "--rule=word-twice", "--rule=mispelling", path)
    assert (result.status, "did you mean 'misspelling'" in result.err, path.read_text()) == (2, True, WRONG)
    assert "misspelling is switched off" in cli("fix", "--rule=misspelling", "--checks=spelling=off", path).err


def test_an_everyday_word_is_not_offered_for_the_dictionary(cli, write, typed, monkeypatch):
    monkeypatch.setattr("teachbs_lsp.cli.run.open_checker", lambda *_: ScriptedChecker({"of": [], "frobnik": []}))
    typed(b"s\ns\n")
    prompts = re.findall("Type (.*?) and", cli("fix", "--interactive", write("a.md", "It is of a frobnik.")).out)
    assert prompts == ["s, d, q", "s, d, a, q"]


def test_standard_input(cli, typed):
    typed(WRONG.encode())
    assert ((result := cli("fix", "-")).status, f"-{WRONG}+{RIGHT}" in result.out) == (1, True)
    typed(WRONG.encode())
    assert ((result := cli("fix", "--write", "-")).status, result.out) == (0, RIGHT)
    assert ((result := cli("fix", "--interactive", "-")).status, "must be in a file" in result.err) == (2, True)


def test_the_api(monkeypatch):
    monkeypatch.setattr("teachbs_lsp.api._checker", lambda *_, **__: ScriptedChecker())
    assert "fix" in teachbs_lsp.__all__
    assert [finding.sure for finding in teachbs_lsp.check("So wich one have we recieved?")] == [False, True]
    assert teachbs_lsp.fix(f"`{TRAP}` {WRONG}", language_id="markdown") == f"`{TRAP}` {RIGHT}"
    assert (
        teachbs_lsp.fix(WRONG, settings=teachbs_lsp.Settings(checks={"spelling": "off"})) == "We recieved the letter.\n"
    )


def test_interactive_takes_skips_dismisses_and_adds(cli, write, typed, project):
    path = write("a.md", "A wich flew. I recieved it. So wich one? A frobnik fell. My frobnik is in the the box.\r\n")
    typed(b"9\n2\ns\nd\na\n1\n")
    result = cli("fix", "--interactive", path)
    assert (
        path.read_bytes() == b"A witch flew. I recieved it. So wich one? A frobnik fell. My frobnik is in the box.\r\n"
    )
    assert (result.status, "2 changes made, 1 finding left" in result.out) == (0, True)
    assert rules()["word-twice"].lesson in " ".join(result.out.split())
    assert (project / ".teachbs/dictionary.txt").read_text() == "frobnik\n"
    assert cli("check", path, "--format", "json").flagged == ["recieved"]


def test_a_dismissal_outlasts_a_change_beside_it(cli, write, typed):
    path = write("a.md", WRONG)
    typed(b"d\n1\n")
    cli("fix", "--interactive", path)
    assert (path.read_text(), cli("check", path).status) == ("We recieved the letter.\n", 0)


@pytest.mark.parametrize("answers", [b"1\nq\n1\n1\n", b"1\n"])
def test_quitting_saves_what_was_chosen(cli, write, typed, answers):
    first, second = write("a.md", WRONG), write("b.md", WRONG)
    typed(answers)
    assert cli("fix", "--interactive", ".").status == 0
    assert (first.read_text(), second.read_text()) == ("We received the the letter.\n", WRONG)


def test_choices_for_a_file_that_changed_meanwhile_come_as_a_diff(cli, write, monkeypatch):
    path = write("a.md", WRONG)
    monkeypatch.setattr("teachbs_lsp.cli.interactive._ask", lambda *_: write("a.md", "Newer.") and "1")
    result = cli("fix", "--interactive", path)
    assert (result.status, path.read_text(), f"+{RIGHT}" in result.out) == (2, "Newer.", True)
    assert "has changed since it was read" in result.err
