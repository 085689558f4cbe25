"""The baseline, dismissals, and taking back what was silenced."""

import json
import random
import shutil
import subprocess
import tomllib
from pathlib import Path
from unicodedata import normalize

import pytest
from made_up import MadeUpChecker, snapshot

from logic.scripted import ScriptedChecker, script_the_commands
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.engine import records
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.rules import checks
from teachbs_lsp.workspace.baseline import save_baseline
from teachbs_lsp.workspace.dictionary import remove_word
from teachbs_lsp.workspace.dismissals import dismiss, restore
from teachbs_lsp.workspace.project import Workspace
from teachbs_lsp.workspace.switches import switch

OLD, NEW = "We recieved the letter.\n\n", "Nobody has recieved any money.\n\n"
BASELINE, DISMISSALS = ".teachbs/baseline.jsonl", ".teachbs/dismissals.jsonl"


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    script_the_commands(monkeypatch)


@pytest.fixture
def opened(project):
    """A finished analysis, with the project's files as they are now."""

    def opened(text, name="a.md", checker=None):
        profile = Workspace(pytest.fail).profile(name and (project / name).resolve(), project)
        analysis = Analysis(snapshot(text, checker or ScriptedChecker(), profile=profile))
        analysis.shown, analysis.profile = analysis.check_all(), profile
        return analysis

    return opened


def lines(cli, *arguments):
    return [
        (Path(file["path"]).as_posix(), f["line"])
        for file in cli("check", "--format", "json", *arguments).files
        for f in file["findings"]
    ]


def stored(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_check_reports_only_what_is_new(cli, write):
    write("a.md", OLD)
    assert cli("baseline", ".").status == 0
    assert ((result := cli("check", ".")).status, "left out 1 finding " in result.err) == (0, True)
    write("a.md", f"# Title\n\n{NEW}It rained. {OLD}{OLD}")
    write("b.md", OLD)
    assert lines(cli, ".") == [("a.md", 3), ("a.md", 7), ("b.md", 1)]
    assert lines(cli, "a.md", "--no-baseline") == [("a.md", 3), ("a.md", 5), ("a.md", 7)]
    assert "left out" not in cli("check", "a.md", "--no-baseline").err


def test_a_record_outlasts_one_changed_neighbour_but_answers_for_no_other_finding(cli, write):
    write("a.md", OLD)
    cli("baseline", "a.md")
    write("a.md", "We recieved the letters.")
    assert lines(cli, "a.md") == []
    write("a.md", f"We recieved the letters.\n\n{OLD}")
    assert lines(cli, "a.md") == [("a.md", 1)]
    write("a.md", "We recieved a box.")
    assert lines(cli, "a.md") == [("a.md", 1)]


def test_recording_again_drops_what_is_mended_or_gone_and_keeps_the_rest(cli, write, project):
    paths = [write(name, OLD * 2) for name in ("docs/a.md", "docs/gone.md", "docs/unread.md", "other.md")]
    cli("baseline", ".")
    write("docs/a.md", OLD)
    paths[1].unlink()
    write("docs/unread.md", b"\xff\xfe\x00")
    assert cli("baseline", "docs").status == 2
    assert [e["path"] for e in stored(project / BASELINE)[1:]] == [
        "docs/a.md",
        *["docs/unread.md"] * 2,
        *["other.md"] * 2,
    ]
    write("docs/a.md", OLD * 2)
    assert lines(cli, "docs/a.md", "other.md") == [("docs/a.md", 3)]
    for path in (project / "docs").iterdir():
        path.unlink()
    cli("baseline", "docs")
    assert {entry["path"] for entry in stored(project / BASELINE)[1:]} == {"other.md"}


def test_the_record_holds_from_any_folder(cli, write, project, monkeypatch, tmp_path):
    (loose := tmp_path / "loose").mkdir()
    (loose / "b.md").write_text(OLD)
    write("docs/a.md", OLD)
    cli("baseline", "docs", loose / "b.md")
    monkeypatch.chdir(project / "docs")
    assert lines(cli, "a.md", loose) == []
    assert cli("baseline", "-").status == 2


def test_editors_get_recorded_findings_as_hints(cli, write, opened):
    write("a.md", OLD)
    cli("baseline", "a.md")
    analysis = opened(NEW + OLD)
    assert [finding.severity for finding in analysis.shown] == ["information", "hint"]
    assert [(each.by, each.finding) for each in analysis.silenced()] == [("baseline", analysis.shown[1])]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_two_branches_merge_without_a_conflict(cli, write, project, opened):
    def git(*arguments):
        identity = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)

    git("init", "-b", "start")
    git("commit", "--allow-empty", "-m", "Start")
    for branch in ("one", "two"):
        git("checkout", "-b", branch, "start")
        write("same.md", OLD), write(f"{branch}.md", OLD + NEW)
        dismiss((analysis := opened(NEW, f"{branch}.md")).profile, analysis.shown[0], NEW)
        cli("baseline", ".")
        git("add", ".")
        git("commit", "-m", branch)
    git("merge", "one", "-m", "Merge")
    write("same.md", OLD * 2)
    assert lines(cli, ".") == [("same.md", 3)]


@pytest.mark.parametrize("name", [BASELINE, DISMISSALS])
@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ('"version": 2}', "format version 2"),
        ('"version": 1}\n<<<<<<< HEAD', "merge conflict on line 2"),
        ('"version": 1}\n\n{"path": ', "not valid JSON on line 3"),
        ('"version": 1}\n{"path": "a.md", "rule": [], "words": ""}', "no path, rule and words on line 2"),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_left(cli, write, name, rest, cause, monkeypatch):
    path = write(name, text := f'{{"format": "teachbs-{name[9:-6]}", {rest}\n')
    write("a.md", OLD)
    assert ((result := cli("check", "a.md")).status, cause in result.err) == (1, True)
    monkeypatch.setattr("teachbs_lsp.cli.interactive._ask", lambda *_: "d")
    result = cli("baseline", "a.md") if name == BASELINE else cli("fix", "--interactive", "a.md")
    assert (result.status, path.read_text()) == (2, text)


def test_the_first_stored_forms_still_apply(cli, write):
    entry = '{"path": "a.md", "rule": "misspelling", "words": "recieved", "before": "%s", "after": "%s"}\r\n'
    write(BASELINE, '\ufeff{"format": "teachbs-baseline", "version": 1}\r\n' + entry % ("we", "the letter"))
    write(DISMISSALS, '{"format": "teachbs-dismissals", "version": 1}\n' + entry % ("nobody has", "any money"))
    write("a.md", OLD + NEW)
    assert (lines(cli, "a.md"), lines(cli, "a.md", "--no-baseline")) == ([], [("a.md", 1)])


@pytest.mark.parametrize(("written", "read"), [("NFC", "NFD"), ("NFD", "NFC"), ("NFD", "NFD")])
def test_accents_match_however_they_are_spelled(cli, write, project, written, read):
    name, text = "café.md", "The café recieved a naïve letter."
    path = write(normalize(written, name), normalize(written, text))
    cli("baseline", ".")
    path.unlink()
    write(normalize(read, name), normalize(read, text))
    write(BASELINE, normalize(read, (project / BASELINE).read_text(encoding="utf-8")).replace("\n", "\r"))
    assert ((result := cli("check", ".")).status, "left out 1 finding" in result.err) == (0, True)


@pytest.mark.parametrize("name", ["docs/a.md", "../outside.md", None])
def test_a_dismissal_is_for_one_finding_in_one_file_and_can_be_taken_back(opened, write, name):
    text = "We recieved wich letter.\n\n" + NEW
    write(name or "unrelated.md", text)
    dismiss((analysis := opened(text, name)).profile, analysis.shown[0], text)
    assert len(opened(text, "b.md").shown) == 3
    (silenced,) = (after := opened(text, name)).silenced()
    assert (after.shown, silenced.by, silenced.finding) == (analysis.shown[1:], "dismissal", analysis.shown[0])
    restore(after.profile, silenced)
    assert opened(text, name).shown == analysis.shown


def starts(analysis):
    return [finding.start for finding in analysis.shown]


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_dismissal_stays_with_its_own_copy(opened, project, gap):
    rng, wrong = random.Random(gap), "We recieved the letter today."
    for _ in range(25):
        (project / DISMISSALS).unlink(missing_ok=True)
        parts = [wrong] * rng.randint(2, 5)
        mine = rng.randrange(len(parts))
        analysis = opened(text := gap.join(parts))
        dismiss(analysis.profile, analysis.shown[mine], text)
        assert starts(after := opened(text)) == starts(analysis)[:mine] + starts(analysis)[mine + 1 :]
        assert after.findings(100)[1] == len(parts) - 1
        parts[mine] = rng.choice([wrong, wrong.replace("the", "a"), wrong.replace("We", "So we")])
        parts[0] = rng.choice(["", "A heading comes first." + gap]) + parts[0]
        (silenced,) = opened(gap.join(parts)).silenced()
        assert silenced.finding.start == len(gap.join([*parts[:mine], parts[mine].partition("recieved")[0]]))


def test_a_dismissal_stays_with_its_copy_as_others_come_and_go(opened):
    text = f"It rained.\n\n{OLD}It snowed.\n\n{OLD}It cleared.\n\n{OLD}"
    dismiss((analysis := opened(text)).profile, analysis.shown[1], text)
    for later in (OLD + text, text.replace(OLD, "", 1)):
        assert [each.finding.start for each in opened(later).silenced()] == [later.index("snowed") + 12]


def test_every_copy_can_be_dismissed_while_those_above_are_mended(opened):
    dismiss((analysis := opened(OLD * 5)).profile, analysis.shown[2], OLD * 5)
    text = "Mended.\n\n" + OLD * 4
    for left in (3, 2, 1):
        analysis = opened(text)
        assert len(analysis.shown) == left
        dismiss(analysis.profile, analysis.shown[left // 2], text)
    assert opened(text).shown == []


def test_a_released_dismissal_still_hides_every_copy_and_nothing_else(opened, write):
    line = {"path": "a.md", "rule": "misspelling", "words": "recieved", "before": "we", "after": "the letter"}
    write(DISMISSALS, f'{{"format": "teachbs-dismissals", "version": 1}}\n{json.dumps(line)}\n')
    text = f"{OLD * 3}We recieved the parcel."
    analysis = opened(text)
    assert starts(analysis) == [text.rindex("recieved")]
    dismiss(analysis.profile, analysis.shown[0], text)
    assert (opened(text).shown, opened(OLD.replace("the", "a") * 2).shown) == ([], [])


@pytest.fixture(params=["dismissal", "baseline"])
def silence(request, opened, write, project):
    """Silences the first finding of a text, and gives a way to see what counts in a later one."""

    def silence(text, checker=None):
        write("a.md", text)
        analysis = opened(text, checker=checker)
        if request.param == "dismissal":
            dismiss(analysis.profile, analysis.shown[0], text)
        else:
            save_baseline(project, {"a.md": [analysis.shown[0].locator]})
        return lambda *later: [finding.text for finding in opened(*later).shown if not finding.is_recorded]

    return silence


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("We have alot recieved today.", "We have a lot recieved today."),
        ("Then he recieved letter there.", "Then he has recieved a letter there."),
        ("So evryone recieved thier leters in time.", "So everyone recieved their letters in time."),
        ("Thay recieved.", "They recieved."),
    ],
)
def test_silence_outlasts_fixes_to_its_neighbours(silence, before, after):
    counted = silence(before)
    assert (counted(after), counted(NEW)) == ([], ["recieved"])


def test_silence_follows_a_renamed_file_but_not_a_copy(silence, project):
    counted = silence(OLD)
    assert counted(OLD, "docs/b.md") == ["recieved"]
    (project / "a.md").unlink()
    assert (counted(OLD, "docs/b.md"), counted(OLD * 2 + NEW, "docs/b.md")) == ([], ["recieved"] * 2)


def test_a_dismissal_from_before_a_rename_can_be_taken_back(opened):
    dismiss((analysis := opened(OLD, "gone.md")).profile, analysis.shown[0], OLD)
    restore((analysis := opened(OLD)).profile, analysis.silenced()[0])
    assert starts(opened(OLD)) == [3]


@pytest.mark.parametrize(
    ("span", "code", "holds"),
    [
        *((span, "phrase", True) for span in ("of", "depends of", "it all depends of the season", "depends", "the")),
        ("of", "spelling", True),
        ("depends", "spelling", False),
        ("season", "grammar", False),
    ],
)
def test_silence_holds_when_the_fault_gets_another_rule_or_span(silence, rule, span, code, holds):
    text = "So it all depends of the season, as we know."
    rule("of")
    counted = silence(text, MadeUpChecker())
    checks._sentence_checks.clear()
    records._index.cache_clear()  # Made-up rules take the same ids in each test.
    rule(span, code=code)
    assert counted(text, "a.md", MadeUpChecker()) == ([] if holds else [span])


def test_silence_does_not_spread_to_a_neighbour_while_its_own_finding_stands(silence, rule):
    rule("of|the")
    text = "It depends of the season."
    assert silence(text, MadeUpChecker())(text, "a.md", MadeUpChecker()) == ["the"]


def test_what_the_old_file_silences_is_restored_without_changing_it(opened, write):
    write("a.md", OLD)
    finding = opened(OLD).shown[0]
    text = json.dumps({"format": "teachbs-dismissed", "version": 1, "findings": [finding.fingerprint]})
    old = write(".teachbs/dismissed.json", text)
    for _ in range(2):
        restore((analysis := opened(OLD)).profile, analysis.silenced()[0])
        assert (opened(OLD).shown, opened(OLD, "b.md").shown, old.read_text()) == ([finding], [], text)
        dismiss(analysis.profile, finding, OLD)
        assert opened(OLD).shown == []


def test_a_stored_fingerprint_is_dismissed_in_its_own_file(opened, write):
    write("a.md", OLD)
    line = {"path": "a.md", "fingerprint": (analysis := opened(OLD)).shown[0].fingerprint}
    write(DISMISSALS, f'{{"format": "teachbs-dismissals", "version": 1}}\n{json.dumps(line)}\n')
    assert (opened(OLD).shown, opened(OLD, "b.md").shown) == ([], analysis.shown)


def test_removing_a_word_keeps_the_rest_of_both_dictionaries(opened, write, project):
    ours = write(".teachbs/dictionary.txt", "# Terms\r\nFrobnik  # why\r\nKeep\r\nfrobnik Other\r\n")
    mine = write("../config/dictionary.txt", "frobnik\nMine\n")
    (silenced,) = opened("A frobnik fell.").silenced()
    assert silenced[1:3] == ("dictionary", "frobnik")
    remove_word(project, "Frobniks")
    assert (ours.read_bytes(), mine.read_text()) == (b"# Terms\r\n# why\r\nKeep\r\nOther\r\n", "Mine\n")
    assert len(opened("A frobnik fell.").shown) == 1


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("teachbs.toml", '# Ours\nseverity = "error"  # why'),
        ("teachbs.toml", '# Ours\n[checks]\nmisspelling = "error"  # why\n'),
        ("teachbs.toml", '# Ours\nchecks = { grammar = "off" }  # why\n'),
        ("teachbs.toml", '# Ours\nchecks.grammar = "off"  # why\nseverity = "error"\n'),
        ("teachbs.toml", '# Ours\n"checks.misspelling" = "error"  # why\n'),
        ("teachbs.toml", '# Ours\n[[overrides]]\nfiles = "*.md"\nchecks.misspelling = "error"  # why\n'),
        ("pyproject.toml", '# Ours\n[tool.teachbs]\nseverity = "error"  # why\n\n[tool.other]\na = 1\n'),
        ("pyproject.toml", '# Ours\n[tool.teachbs.latex_macros]  # why\na = "text"\n[project]\nname = "a"\n'),
        ("pyproject.toml", '# Ours\n[tool]\nteachbs.severity = "error"  # why\nother.a = 1\n'),
        ("pyproject.toml", '# Ours\n[tool]\nteachbs = { severity = "error" }  # why\n'),
    ],
)
def test_turning_a_rule_off_keeps_the_comments_and_other_settings(opened, write, name, text, line_end):
    path, before = write(name, text.replace("\n", line_end)), opened(OLD).profile
    assert switch(before, "misspelling", "off") == path
    after, written = opened(OLD), path.read_bytes().decode()
    assert after.shown == []
    assert after.profile.settings == before.settings.updated({"checks": {"misspelling": "off"}}, pytest.fail)
    assert (written.startswith("# Ours"), "  # why" in written) == (True, True)
    assert written.count("\n") == written.count(line_end)
    assert tomllib.loads(written).get("tool", {}).get("other") == tomllib.loads(text).get("tool", {}).get("other")
    assert [each[1:3] for each in after.silenced()] == [("settings", "misspelling")]
    switch(after.profile, "misspelling", "on")
    assert starts(opened(OLD)) == [3]


def test_turning_a_rule_off_leaves_files_that_are_not_ours_or_are_broken(opened, write, project):
    other, profile = write("pyproject.toml", "[project]\n"), opened(OLD).profile
    assert (switch(profile, "misspelling", "off"), other.read_text()) == (project / "teachbs.toml", "[project]\n")
    assert not (project / ".lock").exists()
    for text in ("checks = [", "checks = 3"):
        broken = write("teachbs.toml", text)
        with pytest.raises(InputError, match="left as it is"):
            switch(profile, "misspelling", "off")
        assert broken.read_text() == text
