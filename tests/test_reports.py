import json
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

NAME = "::error a,b%\x1b[31m\n<script>.txt"
TEXT = "😀 <script>alert(1)</script> \x1b[2J ##[error]x\n::error::boom\n\nWe recieved it.\n"


@pytest.fixture
def hostile(write):
    return write(NAME, TEXT).name


@pytest.mark.parametrize("command", [("check",), ("score",), ("perplexity", "--kind=masked")])
def test_text_reports_hold_no_escapes_or_workflow_commands(cli, hostile, command):
    out = cli(*command, hostile).out
    assert "recieved" in out
    assert "\x1b" not in out
    assert "##[" not in out
    assert not any(line.lstrip().startswith("::") for line in out.splitlines())


def test_github(cli, hostile):
    lines = cli("check", "--format=github", hostile).out.splitlines()
    assert all(line.startswith("::notice file=%3A%3Aerror a%2Cb%25") and line.count("::") == 2 for line in lines)
    assert lines[-1].endswith(
        ",line=4,endLine=4,col=4,endColumn=12,title=TeachBS spelling::“recieved” looks misspelled. Try “received”."
    )


def test_a_sarif_fix_applies_at_its_region(cli, hostile):
    report = json.loads(cli("check", "--format=sarif", hostile).out)
    (run,) = report["runs"]
    result = run["results"][-1]
    (change,) = result["fixes"][0]["artifactChanges"]
    region, inserted = (
        change["replacements"][0]["deletedRegion"],
        change["replacements"][0]["insertedContent"]["text"],
    )
    line = TEXT.split("\n")[region["startLine"] - 1]
    assert report["version"] == "2.1.0"
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "spelling"
    assert unquote(change["artifactLocation"]["uri"]) == NAME
    assert line[: region["startColumn"] - 1] + inserted + line[region["endColumn"] - 1 :] == "We received it."


def test_the_page_is_self_contained_and_text_stays_text(cli, hostile):
    tags, links, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, pairs: (
        tags.add(tag),
        links.extend(v for k, v in pairs if k in ("src", "href")),
    )
    page = cli("score", "--format=html", hostile).out
    parser.feed(page)
    assert "&lt;script&gt;.txt" in page
    assert "svg" in tags
    assert not tags & {"script", "link", "img"}
    assert links
    assert all(link.startswith("#") for link in links)
