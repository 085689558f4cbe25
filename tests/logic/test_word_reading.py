"""What is prose in a Word file, and which files are refused."""

import io
import json
import sys
import zipfile

import pytest
from word_files import (
    BOLD,
    RAISED,
    around,
    begin,
    control,
    docx,
    field,
    formula,
    link,
    mark,
    p,
    r,
    style,
    table,
    text_box,
    tracked,
    unzipped,
    val,
    zipped,
)

from logic.scripted import script_the_commands
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.blocks import Kind, Origin
from teachbs_lsp.prose.docx.document import WordDocument
from teachbs_lsp.prose.docx.package import Package

STYLES = "".join(
    [
        style("Normal", "Normal"),
        style("berschrift1", "heading 1", based_on="Normal"),
        style("Chapter", "Chapter", based_on="berschrift1"),
        style("Bullet", "List Bullet"),
        style("Source", "Source Code"),
        style("Verbatim", "Verbatim Char", kind="character"),
        style("Zitat", "Quote"),
        style("Refs", "EndNote Bibliography"),
        style("French", "Résumé", val("lang", "fr-FR")),
        style("SmallFrench", "Small", based_on="French"),
        style("Loop", "Loop", based_on="Loop"),
    ]
)
PLAIN = "We saw the lake from the top of the hill."
GERMAN = "Wir haben die Proben am Montag erhalten und sie danach im Labor getrocknet."
COURIER = '<w:rFonts w:ascii="Courier New"/>'


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    script_the_commands(monkeypatch)


def sentences(*body, language="en", styles=STYLES, **parts):
    word = WordDocument(Package(docx(*body, styles=styles, **parts)), language)
    return [sentence for _, sentence in word.prose(Syntax("docx")).sentences()]


def prose(*body, **how):
    return [sentence.text.replace("\ufffc", "X") for sentence in sentences(*body, **how)]


def styled(key, *parts):
    return p(*parts, properties=val("pStyle", key))


def default_language(language):
    return around("docDefaults", around("rPrDefault", around("rPr", val("lang", language)))) + STYLES


@pytest.mark.parametrize("is_strict", [False, True])
@pytest.mark.parametrize(
    ("middle", "read"),
    [
        (r("o") + '<w:proofErr w:type="spellStart"/>' + r("l", BOLD) + "<!-- -->" + r("d"), "old"),
        (link("old"), "old"),
        (field('HYPERLINK "https://example.com/citation"', "old"), "old"),
        (around("smartTag", around("customXml", "old")), "old"),
        (control("<w:text/>", "old"), "old"),
        (tracked("del", "new") + tracked("ins", "old"), "old"),
        (tracked("ins", "old", tracked("del", "er")), "old"),
        (tracked("moveFrom", "new") + tracked("moveTo", "old"), "old"),
        (tracked("del", field("REF a", "new")) + r("old"), "old"),
        (r("old") + r(" secret", "<w:vanish/>"), "old"),
        (r("old", val("noProof", "0") + val("lang", "en-GB")), "old"),
        (r("an\xadcient\tand\vwell\u2011kept"), "ancient and well-kept"),
        (r("old") + '<w:r><w:footnoteReference w:id="2"/></w:r>', "old"),
        (r("old") + r("12,13", RAISED), "old"),
        (r("19") + r("th", RAISED), "19th"),
        (r("new ", "<w:strike/>") + r("old"), "old"),
        (mark("begin") + "<w:r><w:instrText>XE old</w:instrText></w:r>" + mark("end") + r("old"), "old"),
        (mark("begin") + r("old"), "old"),
        (r("old ") + field("ADDIN ZOTERO_ITEM CSL_CITATION {}", "(Smiht 2020)"), "old"),
        (r("old ") + field("ADDIN EN.CITE <EndNote/>", field("HYPERLINK x", "[1]")), "old"),
        (r("old ") + field("ADDIN CSL_CITATION {}", "[2]"), "old"),
        (r("old ") + control(val("tag", "MENDELEY_CITATION_v3_e30="), "(Smiht)"), "old"),
        (r("old ") + control("<w:citation/>", field("CITATION Smi20", "(Smiht)")), "old"),
        (
            r("old ") + f'<w:bookmarkStart w:id="1" w:name="ZOTERO_BREF_a"/>{r("(Smiht)")}<w:bookmarkEnd w:id="1"/>',
            "old",
        ),
        (field("ADDIN ZOTERO_ITEM {}", "Smiht (2020)"), "X"),
        (field(r"REF _Ref1 \h", "Tabel ", field("SEQ Table", "1")), "X"),
        (around("fldSimple", "Tabel", attributes='w:instr="TITLE"'), "X"),
        (control("<w:showingPlcHdr/>", "Click here"), "X"),
        (formula("x+y"), "X"),
        (r("CO") + r("2", val("vertAlign", "subscript")), "X"),
        ("<w:r><w:drawing><wp:inline/></w:drawing></w:r>", "X"),
        ("<w:r><w:drawing><wp:anchor/></w:drawing></w:r>" + r("old"), "old"),
        (r("teh", val("rStyle", "Verbatim")), "X"),
        (r("teh", COURIER), "X"),
        (r("teh", "<w:noProof/>"), "X"),
        (r("très vieux ", val("lang", "fr-FR")) + r("old"), "X old"),
        (r("old") + r(", ", val("lang", "fr-FR")) + r("grey"), "old, grey"),
    ],
)
def test_what_stands_within_a_sentence(middle, read, is_strict):
    assert prose(p("We saw the ", middle, " house from the hill."), is_strict=is_strict) == [
        f"We saw the {read} house from the hill."
    ]


@pytest.mark.parametrize(
    "other",
    [
        styled("Source", "recieved = teh"),
        styled("Refs", "Smiht, J. Teh title."),
        styled("SmallFrench", "Le chat dort."),
        p(begin(r"TOC \o"), link("Teh start")) + p(link("Teh end"), field("PAGEREF a", "3")) + p(mark("end")),
        p(begin("ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY"), "Smiht.") + p("Jnoes.", mark("end")),
        control("<w:bibliography/>", p("Smiht.")),
        table(p("Gone.")).replace("<w:tr>", f"<w:tr><w:trPr>{tracked('del')}</w:trPr>"),
        p("teachbs: off") + p("Teh end.") + p("teachbs: on"),
    ],
)
def test_paragraphs_that_are_not_prose(other):
    assert prose(p(PLAIN), other, styled("Loop", PLAIN)) == [PLAIN, PLAIN]


@pytest.mark.parametrize(
    ("paragraph", "kind"),
    [
        (p("Some words"), Kind.PARAGRAPH),
        (styled("Chapter", "Some words"), Kind.HEADING),
        (p("Some words", properties=val("outlineLvl", 1)), Kind.HEADING),
        (p(r("Some words", BOLD)), Kind.HEADING),
        (styled("Bullet", "Some words"), Kind.ITEM),
        (p("Some words", properties=around("numPr", val("numId", 3))), Kind.ITEM),
        (p("•\tSome words"), Kind.ITEM),
        (table(table(p("Some words")) + p()), Kind.ITEM),
        (p(text_box(p("Some words"))), Kind.ITEM),
    ],
)
def test_kinds_of_paragraph(paragraph, kind):
    assert [(each.text, each.kind) for each in sentences(paragraph)] == [("Some words", kind)]


def test_sentences_that_run_over_paragraphs():
    deleted_mark, dropped = around("rPr", tracked("del")), '<w:framePr w:dropCap="drop"/>'
    assert prose(p("We saw ", properties=deleted_mark), p("the lake.")) == ["We saw the lake."]
    assert prose(table(p("North", properties=deleted_mark), p("South"))) == ["North", "South"]
    assert prose(p("W", properties=dropped), p("e saw the lake.")) == ["We saw the lake."]
    display = p(f"<m:oMathPara>{formula('x=1,')}</m:oMathPara>")
    assert prose(p("We know that"), display, p("where the lake is deep.")) == [
        "We know that X, where the lake is deep."
    ]


def test_breaks_part_the_lines_of_an_address_but_not_a_sentence():
    assert prose(p("Dear Ann,\vThank you for the\vLondon trip.")) == ["Dear Ann,", "Thank you for the London trip."]


def test_a_quotation_is_not_the_writers_own():
    own, quoted = sentences(p(PLAIN), styled("Zitat", PLAIN))
    assert (own.origin(0, 2), quoted.origin(0, 2)) == (Origin(0), Origin.QUOTED)


def test_a_note_goes_with_its_deleted_mark():
    deleted = tracked("del", '<w:r><w:footnoteReference w:id="2"/></w:r>')
    assert prose(p(PLAIN, deleted), footnotes=around("footnote", p("Gone."), attributes='w:id="2"')) == [PLAIN]


def test_a_typescript_is_prose():
    assert prose(p(r(PLAIN, COURIER))) == [PLAIN]


def test_the_default_language_counts_only_if_the_text_is_in_it():
    styles = default_language("de-DE")
    assert prose(p(PLAIN), styled("Chapter", "Results"), styles=styles) == [PLAIN, "Results"]
    german = (styled("Chapter", "Ergebnisse"), p(GERMAN), p(r(PLAIN, val("lang", "en-US"))))
    assert prose(*german, styles=styles) == [PLAIN]
    assert prose(*german, styles=styles, language="de") == ["Ergebnisse", GERMAN]


def test_a_file_that_is_mostly_skipped_says_so(cli, write):
    write("a.docx", docx(p(r("We recieved it.", val("lang", "de-DE")))))
    write("b.docx", docx(p(PLAIN), "<w:altChunk/>"))
    assert "a.docx: most of it is marked as another language" in cli("check", "a.docx").err
    assert "b.docx: embeds another document" in cli("check", "b.docx").err


def test_a_findings_line_is_its_paragraph(cli, write):
    separator = around("footnote", p(), attributes='w:id="0" w:type="separator"')
    body = (p("One\vtwo."), p(), p("We rec", r("iev", BOLD), "ed it.", text_box(p("A frobnik."))), table(p("wich")))
    notes = {
        "footnotes": separator + around("footnote", p("See the the map.")),
        "endnotes": around("endnote", p("wich")),
    }
    write("a.docx", docx(*body, main="document2", **notes))
    found = cli("check", "a.docx", "--format", "json").files[0]["findings"]
    assert [(each["line"], each["column"], each["text"]) for each in found] == [
        (3, 4, "recieved"),
        (4, 3, "frobnik"),
        (5, 1, "wich"),
        (6, 5, "the the"),
        (7, 1, "wich"),
    ]
    results = json.loads(cli("check", "a.docx", "--format", "sarif").out)["runs"][0]["results"]
    assert ["fixes" in each for each in results] == [False] * 5


def test_folders_baselines_and_standard_input(cli, write, monkeypatch):
    write("docs/a.DOCX", data := docx(p("We recieved it.")))
    for name in ("~$a.docx", "._a.docx", "old.doc", "print.pdf"):
        write(f"docs/{name}", b"\x03Ann\0\0")
    for paths in (["docs"], ["docs/a.DOCX", "docs/~$a.docx"], ["docs", "--language-id", "markdown"]):
        result = cli("check", *paths, "--format", "json")
        assert (result.status, result.flagged, result.err) == (1, ["recieved"], "")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert cli("check", "-", "--language-id", "docx", "--format", "json").flagged == ["recieved"]
    assert (cli("baseline", "docs").status, cli("check", "docs").status) == (0, 0)


@pytest.mark.parametrize("flags", [[], ["--write"], ["--interactive"]])
def test_fix_points_to_review(cli, write, flags):
    path = write("docs/a.docx", data := docx(p("We recieved it.")))
    named, walked = cli("fix", path, *flags), cli("fix", "docs", *flags)
    assert (named.status, walked.status, path.read_bytes()) == (2, 0, data)
    assert "teachbs review" in named.err and "teachbs review" in walked.err


def with_part(name, change):
    members = unzipped(docx(p(PLAIN), styles=STYLES))
    return zipped(members | {name: change(members.get(name))})


def padded(name, megabytes):
    with zipfile.ZipFile(data := io.BytesIO(docx(p(PLAIN), styles="")), "a") as archive:
        archive.getinfo(name).file_size = megabytes * 10**6  # The stated size is all that is looked at.
        archive.writestr("more.txt", "")
    return data.getvalue()


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
REFUSED = {
    "old.doc": (COMPOUND, "save it as .docx"),
    "open.odt": (zipped({"mimetype": "text"}), "save it as .docx"),
    "rich.rtf": (rb"{\rtf1 Hello}", "save it as .docx"),
    "print.pdf": (b"%PDF-1.4", "is a PDF"),
    "renamed.docx": (COMPOUND, "old .doc format"),
    "secret.docx": (COMPOUND + "EncryptedPackage".encode("utf-16-le"), "without the password"),
    "empty.docx": (b"", "is damaged"),
    "half.docx": (docx(p(PLAIN))[:700], "is damaged"),
    "other.docx": (zipped({"mimetype": "text"}), "holds no document"),
    "sheet.docx": (with_part("word/document.xml", lambda _: "<workbook/>"), "another kind"),
    "broken.docx": (with_part("word/document.xml", lambda xml: xml[:-9]), "word/document.xml"),
    "deep.docx": (docx(p("<w:smartTag>" * 999 + "</w:smartTag>" * 999)), "is damaged"),
    "entity.docx": (with_part("word/styles.xml", lambda xml: b'<!DOCTYPE a [<!ENTITY e "x">]>' + xml), "entities"),
    "laughs.docx": (
        with_part("word/document.xml", lambda _: f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a b="&e9;"/>'),
        "entities",
    ),
    "long.docx": (padded("word/document.xml", 51), "limit of 50 MB"),
    "heavy.docx": (padded("word/media/image1.png", 201), "limit of 200 MB"),
}


@pytest.mark.parametrize("command", ["check", "review", "fix"])
@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_gets_one_line(cli, write, project, command, name):
    content, advice = REFUSED[name]
    path = write(name, content)
    result = cli(command, name)
    assert result.status == 2 and result.err.count("\n") == 1
    assert ("teachbs review" if (command, path.suffix) == ("fix", ".docx") else advice) in result.err
    assert {each.name for each in project.iterdir()} == {".git", name}
