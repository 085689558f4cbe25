"""`--output FILE`."""

import os
from pathlib import Path

import pytest
from made_up import MadeUpChecker, Models

from teachbs_lsp.cli.run import Run

TEXT = "Put it on the the table in the café.\n"
REPORTS = [
    *(("check", f"--format={name}") for name in ("text", "json", "sarif", "github", "html")),
    *(("score", f"--format={name}") for name in ("text", "json", "html")),
    ("check", "--summary"),
    ("perplexity", "--train=é.md"),
    ("fix",),
]


@pytest.fixture(autouse=True)
def draft(write, monkeypatch):
    monkeypatch.setattr(Run, "checker", lambda *_, **__: MadeUpChecker(Models()))
    return write("é.md", TEXT)


@pytest.mark.parametrize("command", [*((*each, "é.md") for each in REPORTS), ("explain", "word-twice")], ids=" ".join)
def test_the_file_has_what_would_be_printed_as_utf_8_without_colour(cli, write, monkeypatch, command):
    printed, report = cli(*command), write("out", "An older report.\n" * 10_000)
    monkeypatch.setenv("FORCE_COLOR", "1")
    written = cli(*command, "--output", "out")
    assert (written.status, written.out, written.err) == (printed.status, "", printed.err)
    assert report.read_bytes() == printed.out.encode() != b""


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (each, "r.html" if "html" in each[-1] else "r.txt")
        for each in REPORTS
        if each[-1].endswith(("text", "html", "y", "md"))
    ],
)
def test_a_report_in_the_folder_is_not_taken_for_a_text(cli, command, name):
    cli(*command, ".", "--output", name)
    first = Path(name).read_bytes()
    assert cli(*command, ".", "--output", name).status != 2
    assert Path(name).read_bytes() == first
    assert [file["path"] for file in cli("check", "--format=json", ".").files] == ["é.md"]
    assert [file["path"] for file in cli("check", "--format=json", name).files] == [name]


@pytest.mark.parametrize("output", ["é.md", "./é.md", "link", "twin"])
@pytest.mark.parametrize(
    "command", [("check", "é.md"), ("check", "."), ("fix", "é.md"), ("perplexity", "b.md", "--train=é.md")]
)
def test_a_text_is_never_written_over(cli, write, draft, command, output):
    write("b.md", TEXT)
    Path("link").symlink_to(draft)
    os.link(draft, "twin")
    result = cli(*command, "--output", output)
    assert (result.status, draft.read_bytes()) == (2, TEXT.encode()) and "one of the texts" in result.err


@pytest.mark.parametrize(
    ("output", "cause"), [("no/r.txt", "folder that exists"), (".", "a file"), ("", "a file"), ("r", "read-only")]
)
def test_a_place_that_cannot_be_written_is_refused_before_the_work(cli, write, monkeypatch, output, cause):
    write("r", "").chmod(0o444)
    monkeypatch.setattr(Run, "documents", lambda *_: pytest.fail("it began to check"))
    result = cli("check", "é.md", "--output", output)
    assert result.status == 2 and cause in result.err


def test_the_last_report_stays_unless_there_is_a_new_one(cli, write):
    report = write("r.txt", "The last report.")
    for wrong in (
        ("check", "missing.md"),
        ("explain", "no-such-rule"),
        ("fix", "é.md", "--write"),
        ("fix", "é.md", "--interactive"),
    ):
        assert (cli(*wrong, "--output", report).status, report.read_text()) == (2, "The last report.")
    assert cli("check", "missing.md", "é.md", "--output", report).status == 2
    assert report.read_bytes().endswith(b"1 finding in 1 file.\n")


def test_a_dash_is_standard_output(cli):
    assert cli("check", "é.md", "--output", "-").out == cli("check", "é.md").out
