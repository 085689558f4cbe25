import json
import os
import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

from teachbs_lsp.cli.reports.sarif import line_hashes

NAME, NAME_FOR_GITHUB, NAME_IN_HTML = (
    ("a,b% &lt;.txt", "a%2Cb%25", "&amp;lt;.txt")  # The worst that Windows allows.
    if os.name == "nt"
    else ("::error a,b%\x1b[31m\n<script>.txt", "%3A%3Aerror a%2Cb%25", "&lt;script&gt;.txt")
)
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
    assert all(line.startswith(f"::notice file={NAME_FOR_GITHUB}") and line.count("::") == 2 for line in lines)
    assert ",line=4,endLine=4,col=4,endColumn=12,title=TeachBS spelling::“recieved” looks misspelled" in lines[-1]
    assert lines[-1].endswith(" Try “received”.")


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


@pytest.mark.parametrize("command", ["score", "check"])
def test_the_page_is_self_contained_and_text_stays_text(cli, hostile, write, command):
    tags, links, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, pairs: (
        tags.add(tag),
        links.extend(v for k, v in pairs if k in ("src", "href")),
    )
    page = cli(command, "--format=html", hostile, write("b.txt", "We left.")).out
    parser.feed(page)
    assert NAME_IN_HTML in page
    assert "svg" in tags
    assert not tags & {"script", "link", "img"}
    assert links
    assert all(link.startswith("#") for link in links)


def hosted_paths(cli, name):
    (run,) = json.loads(cli("check", "--format=sarif", name).out)["runs"]
    uri = run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    return {unquote(uri), re.search("file=(.*?),", cli("check", "--format=github", name).out)[1]}


@pytest.mark.parametrize(("folder", "name"), [("docs", "a b.md"), ("docs", "."), ("..", "project"), (".", None)])
def test_github_gets_paths_from_the_top_of_the_repository(cli, write, monkeypatch, folder, name):
    path = write("docs/a b.md", "We recieved it.")
    write("docs/teachbs.toml", "")
    monkeypatch.chdir(folder)
    assert hosted_paths(cli, name or path) == {"docs/a b.md"}


def test_paths_in_a_submodule_and_in_a_checkout_without_git(cli, write, project, monkeypatch):
    write("sub/.git", "gitdir: ../.git/modules/sub\n")
    path = write("sub/a.md", "We recieved it.")
    assert hosted_paths(cli, path) == {"sub/a.md"}
    (project / "sub/.git").unlink()
    (project / ".git").rmdir()
    monkeypatch.setenv("GITHUB_WORKSPACE", str(project))
    assert hosted_paths(cli, path) == {"sub/a.md"}


def test_the_log_has_the_total_and_the_findings_that_github_hides(cli, write):
    result = cli("check", "--format=github", write("a.md", "We recieved it.\n\n" * 12))
    *hidden, total = result.err.splitlines()
    assert len(result.out.splitlines()) == 12
    assert [line.split()[1] for line in hidden] == ["a.md:21:4:", "a.md:23:4:"]
    assert total == "teachbs: 12 findings in 1 file. GitHub annotates 10 of each level; this log has the other 2."


def test_sarif_has_what_code_scanning_requires(cli, write):
    def report(text):
        (run,) = json.loads(cli("check", "--format=sarif", write("a.md", text)).out)["runs"]
        assert all(rule["fullDescription"]["text"] and rule["help"]["text"] for rule in run["tool"]["driver"]["rules"])
        return [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]

    text = "We recieved it.\n\n" * 12
    assert len(set(report(text))) == 12
    assert report("# A new title\r\n\r\n" + text.replace("\n", "\r\n")) == report(text)


def test_line_hashes_are_those_of_the_upload_action():
    assert line_hashes("", {1}) == {1: "c129715d7a2bc9a3:1"}
    expected = ["271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"]
    assert list(line_hashes(" a\nb\n  \t\tc\n d", range(9)).values()) == expected


def test_score_leads_with_every_files_scores_and_weakest_sentences(cli, write):
    write("a.md", "It is sunny.\nWe left.\nIt rained.\nThe the of.\nShe sang.\nHe ran.\n")
    write("b.md", "We left.")
    files = cli("score", "--format=json", ".").files
    lead, words = cli("score", ".").out.split("Every sentence, word by word")
    first, second = (part.splitlines() for part in lead.strip().split("\n\n"))
    assert first[0].startswith(f"a.md: overall {files[0]['overall']:.1f}")
    assert second[0].startswith(f"b.md: overall {files[1]['overall']:.1f}")
    ranked = sorted(files[0]["sentences"], key=lambda sentence: sentence["overall"])
    assert [line.split(": ")[1] for line in first[2:]] == [sentence["text"] for sentence in ranked[:5]]
    assert words.count("mean adjusted loss") == 7


def test_the_page_has_skip_links_and_one_tab_stop_for_each_finding(cli, write):
    write("a.md", "We recieved the letter. It is in the the house. It is sunny outside.")
    write("b.md", "`code`")
    elements, parser = [], HTMLParser()
    parser.handle_starttag = lambda _, pairs: elements.append(dict(pairs))
    parser.feed(cli("score", "--format=html", ".").out)
    stops = [e.get("href", "finding") for e in elements if e.get("tabindex", "0" if "href" in e else "") == "0"]
    findings = cli("check", "--format=json", ".").flagged
    assert len(findings) >= 2
    assert stops[:-3] == ["#f0-text", "#f0-findings", "#f0-weakest", "#f1", *["finding"] * len(findings)]
    assert {e["href"][1:] for e in elements if "href" in e} <= {e.get("id") for e in elements}
