"""Word files that other programs wrote, reviewed with the real models and read back by those programs."""

import os
import shutil
import subprocess
from pathlib import Path

import docx
import pytest
import word_files
from lxml import etree
from word_files import around, field, p, rejected, text_box, tracked

DRAFT = """\
# Soil in the upland feilds

We rec**iev**ed the the samples on Monday.[^1] The [goverment](https://example.com) ran `recieved` with $x^2$ values.

- The second batch was definately late.

| Site | Note |
|---|---|
| North | It was wet in the begining. |

    recieved = definately

[^1]: We recieved them late.
"""
RIGHT = (
    DRAFT.replace("feilds", "fields")
    .replace("**iev**", "**eiv**")
    .replace("the the", "the")
    .replace("goverment", "government")
    .replace("was definately", "was definitely")
    .replace("begining", "beginning")
    .replace("We recieved", "We received")
)
FAULTS = ["feilds", "recieved", "the the", "goverment", "definately", "begining", "recieved"]


def run(program, *arguments):
    if not shutil.which(program) and not os.environ.get("NEED_OFFICE"):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], check=True, capture_output=True, text=True, timeout=120).stdout


def pandoc(name, changes="accept"):
    return run("pandoc", name, f"--track-changes={changes}", "--to=gfm", "--wrap=none")


@pytest.fixture
def libreoffice(tmp_path_factory):
    profile = (tmp_path_factory.getbasetemp() / "libreoffice").as_uri()

    def convert(to, *names):
        run("soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", to, "--outdir", "lo", *names)

    return convert


@pytest.fixture
def drafts(write):
    for name, text in {"draft": DRAFT, "right": RIGHT}.items():
        run("pandoc", write(f"{name}.md", text), "-o", f"{name}.docx")


@pytest.mark.parametrize("folder", [".", "lo"], ids=["pandoc", "LibreOffice"])
def test_accepting_mends_and_rejecting_restores(cli, drafts, libreoffice, folder):
    if folder == "lo":
        libreoffice("docx:MS Word 2007 XML", "draft.docx", "right.docx")
    draft, right, reviewed = (f"{folder}/{name}.docx" for name in ("draft", "right", "draft.reviewed"))
    assert cli("check", draft, "--format", "json").flagged == FAULTS
    assert "7 tracked changes" in cli("review", draft).out
    assert pandoc(reviewed, "accept") == pandoc(right)
    assert pandoc(reviewed, "reject") == pandoc(draft)
    assert rejected(Path(reviewed).read_bytes()) == rejected(Path(draft).read_bytes())
    assert cli("check", reviewed).status == 0
    assert "0 tracked changes and 0 comments" in cli("review", reviewed).out


def test_a_file_from_python_docx(cli):
    document = docx.Document()
    paragraph = document.add_paragraph("We reci")
    document.add_comment(paragraph.add_run("eved"), "Is it late?", author="Ann")
    paragraph.add_run(" the samples.").italic = True
    document.add_paragraph("It was definately wet.", style="List Bullet")
    document.save("a.docx")
    assert cli("review", "a.docx").status == 0
    assert pandoc("a.reviewed.docx") == pandoc("a.docx").replace("cie", "cei").replace("nately", "nitely")
    assert [comment.author for comment in docx.Document("a.reviewed.docx").comments][:2] == ["Ann", "TeachBS"]


def test_scores_are_those_of_the_same_text(cli, write):
    lines = ["We recieved the samples.", "It was late."]
    write("a.docx", word_files.docx(*map(p, lines)))
    write("a.txt", "\n\n".join(lines))
    word, plain = cli("score", "a.docx", "a.txt", "--format", "json").files
    assert word["overall"] == plain["overall"]
    assert [sentence["text"] for sentence in word["sentences"]] == lines
    assert "</p><p>" in cli("score", "a.docx", "--format", "html").out


def test_libreoffice_shows_every_change_and_comment(cli, write, libreoffice):
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    body = (
        p("We ", tracked("ins", "recieved it"), " late ", field("ADDIN ZOTERO_ITEM {}", "(Smiht 2020)"), ".", note),
        p(text_box(p("The goverment was late."))),
    )
    footnotes = around("footnote", p("See the the map."), attributes='w:id="2"')
    for name, is_strict in {"usual": False, "strict": True}.items():
        write(f"{name}.docx", word_files.docx(*body, footnotes=footnotes, is_strict=is_strict))
    assert cli("review", ".").out.count("3 tracked changes and 3 comments") == 2
    libreoffice("fodt", "usual.reviewed.docx", "strict.reviewed.docx")
    for name in ("usual", "strict"):
        root = etree.parse(f"lo/{name}.reviewed.fodt")
        assert [each.text for each in root.iterfind(".//{*}annotation/{*}creator")] == ["TeachBS"] * 3
        authors = [each.text for each in root.iterfind(".//{*}changed-region//{*}creator")]
        assert authors.count("TeachBS") == 4 and "Ann" in authors
