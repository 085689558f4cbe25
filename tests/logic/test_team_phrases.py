"""A team's entries in .teachbs/phrases.txt."""

import pytest
from made_up import MadeUpChecker, check, snapshot

from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.workspace.project import Workspace

SIGN_IN = "to/please [login > sign in] | Please [login > sign in]. | Our buttons say “Sign in”."


@pytest.fixture
def project(tmp_path):
    class Project:
        def __init__(self):
            self.problems, self.file = [], tmp_path / ".teachbs" / "phrases.txt"
            self.workspace = Workspace(self.problems.append)
            self.file.parent.mkdir()

        def profile(self, content):
            self.file.write_bytes(content if isinstance(content, bytes) else content.encode())
            self.workspace.refresh()
            return self.workspace.profile(tmp_path / "a.md", tmp_path)

        def found(self, content, text):
            return [each for each in check(text, profile=self.profile(content)) if each.rule == "team-phrase"]

    return Project()


def test_an_entry_gives_its_fix_and_its_reason(project):
    [finding] = project.found(SIGN_IN, "You need to login first.")
    assert (finding.code, finding.text, finding.suggestions) == ("phrase", "login", ("sign in",))
    assert finding.message == "Write “to sign in”, not “to login”. Our buttons say “Sign in”."
    assert project.problems == []


@pytest.mark.parametrize(
    ("entry", "text", "fix"),
    [
        ("[whitelist* > allowlist*]", "We whitelisted the host.", "allowlisted"),
        ("[acme cloud > Acme One] | It has a new name.", "Try Acme Cloud for free.", "Acme One"),
        ("[github > GitHub]", "It is on Github, and GitHub is up.", "GitHub"),
        ("[iphone > iPhone]", "Iphone sales rose.", "iPhone"),
        ("[don’t > do not]", "We don’t sell it.", "do not"),
        ("[e-mail > email]", "Send an e-mail to us.", "email"),
        (r"[backreference > \1]", "Use a backreference here.", r"\1"),
    ],
)
def test_an_entry_may_change_a_term_or_a_name(project, entry, text, fix):
    assert [finding.suggestions for finding in project.found(entry, text)] == [(fix,)]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("login -> sign in", "needs one change in brackets"),
        ("[log.*in > sign in]", "no regular expression"),
        ("[log(in|on) > sign in]", "needs one change in brackets"),
        ("[@thing > it]", "unknown class '@thing'"),
        ("[@noun > it]", "at least one word"),
        ("[login > sign* in]", "no word with a star"),
        ("[log in > @(3)]", "fewer words before it"),
        ("[login > @(1:bold)]", "unknown form 'bold'"),
        ("[log ... in > sign in]", "in the brackets"),
        ("a? a? a? a? a? [b > c]", "optional words"),
        ("[a b c d e f g h i > j]", "too long"),
        ("[logon > sign in] | Please [login > sign in].", "does not match it"),
        ("[logon > sign on] | Please [logon > sign in].", "turns it into 'Please sign on.'"),
        ("[logon > sign in] | Please logon. | Why.", "has an example that needs"),
    ],
)
def test_a_bad_entry_gets_one_message_and_the_others_go_on(project, entry, cause):
    assert len(project.found(f"# Ours\n{entry}\n{SIGN_IN}\n", "You need to login first.")) == 1
    project.workspace.profile(project.file.parent.parent / "b.md", None)
    [problem] = project.problems
    assert problem.startswith(f"{project.file} line 2 ")
    assert cause in problem


@pytest.mark.parametrize(
    ("entry", "right", "wrong"),
    [
        ("[Acme > Acme Inc]", "We sued Acme Inc today.", "We sued Acme Income today."),
        ("[acme > Acme Inc.]", "WE SUED ACME INC.", "We sued acme, sadly."),
        ("[Code > Visual Studio Code ; VS Code]", "Open VS Code now.", "Open CVS Code now."),
        ("[Studio > Visual Studio Code]", "Open Visual Studio Code now.", "Open the Studio now."),
        ("Acme [> Inc]", "We sued Acme Inc today.", "We sued Acme today."),
        ("[Acme Inc > Acme]", "We sued Acme today.", "We sued Acme Inc today."),
    ],
)
def test_an_entry_is_silent_where_the_text_reads_as_its_fix(project, entry, right, wrong):
    assert [len(project.found(entry, text)) for text in (right, wrong)] == [0, 1]


def test_a_file_saved_on_windows_reads_the_same(project):
    content = f"\ufeffversion: 1\r\n\r\n\t{SIGN_IN}  \r\n".encode()
    assert len(project.found(content, "You need to login first.")) == 1
    assert project.problems == []


def test_a_later_version_is_reported_and_left_unread(project):
    assert project.found(f"version: 2\nsomething new\n{SIGN_IN}", "You need to login first.") == []
    [problem] = project.problems
    assert "format version '2'" in problem


def test_stored_flags_follow_the_file(project):
    checker = MadeUpChecker()
    for fix in ("sign in", "log on to it"):
        analysis = Analysis(snapshot("You need to login first.", checker, profile=project.profile(f"[login > {fix}]")))
        assert [finding.suggestions for finding in analysis.check_all()] == [(fix,)]
