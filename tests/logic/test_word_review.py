"""`teachbs review`: what it changes in a Word file, and what it leaves."""

import contextlib
import io
import os
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_files import (
    BOLD,
    ITALIC,
    W,
    around,
    comments,
    control,
    docx,
    field,
    formula,
    link,
    p,
    part,
    r,
    rejected,
    shown,
    table,
    text_box,
    tracked,
    unzipped,
    val,
    zipped,
)

from logic.scripted import ScriptedChecker
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.registry import lesson
from teachbs_lsp.prose.docx.document import WordDocument
from teachbs_lsp.prose.docx.package import Package

SCRIPT = {
    "recieved": ["received"],
    "the the": ["the"],
    "goverment": ["government", "governments"],
    "However(?!,)": ["However,"],
    "to shop": ["to the shop"],
    "alot": ["a lot"],
    "more big": ["bigger"],
    "dont": ["don't"],
    "always is": ["is always"],
    "the end$": ["the end."],
    "frobnik": [],
}
NOTE_MARK = '<w:r><w:footnoteReference w:id="2"/></w:r>'


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    monkeypatch.setattr("teachbs_lsp.cli.run.open_checker", lambda *_: ScriptedChecker(SCRIPT))


def assert_is_sound(data):
    """Word calls a file corrupt for ids that clash, or for a comment that lacks a part."""
    roots = [part(data, name[5:-4]) for name in unzipped(data) if re.fullmatch(r"word/\w+\.xml", name)]
    every = [each for root in roots for each in root.iter()]
    signed = Counter(each.get(f"{W}id") for each in every if each.get(f"{W}author"))
    assert set(signed.values()) <= {1}
    kinds = ("comment", "commentRangeStart", "commentRangeEnd", "commentReference")
    ids = [sorted(each.get(f"{W}id") for each in every if each.tag == W + kind) for kind in kinds]
    assert ids[0] == ids[1] == ids[2] == ids[3]
    for each in every:
        if each.tag in (f"{W}ins", f"{W}commentReference"):
            assert next(each.iterancestors(f"{W}ins", f"{W}del", f"{W}moveTo"), None) is None


@pytest.fixture
def review(cli, write):
    """Each review is also checked for all that must hold of any."""

    def review(data):
        original = write("a.docx", data)
        assert cli("review", "a.docx", "--force").status == 0
        assert original.read_bytes() == data
        result = Path("a.reviewed.docx").read_bytes()
        before, after = unzipped(data), unzipped(result)
        for name, content in before.items():
            if story := re.fullmatch(r"word/(document|footnotes|endnotes)\.xml", name):
                assert rejected(result, story[1]) == rejected(data, story[1])
            elif not re.search(r"comments|document.xml.rels|Content_Types", name):
                assert after[name] == content
        assert_is_sound(result)
        assert cli("review", "a.reviewed.docx", "--output", "again.docx", "--force").status == 0
        assert unzipped(Path("again.docx").read_bytes()) == after
        return result

    return review


def inserted(data):
    """Each insertion of ours: its text, the names of its formatting, and the element that holds it."""
    return [
        (
            "".join(each.itertext()),
            [e.tag[len(W) :] for e in each.iterfind(f".//{W}rPr/*")],
            each.getparent().tag[len(W) :],
        )
        for each in part(data).iter(f"{W}ins")
        if each.get(f"{W}author") == "TeachBS"
    ]


@pytest.mark.parametrize("is_strict", [False, True])
@pytest.mark.parametrize(
    ("parts", "marked"),
    [
        (["We recieved it."], "We rec[-ie-]{+ei+}ved it."),
        (["We reci", r("eved", BOLD), " it."], "We rec[-ie-]{+ei+}ved it."),
        (["On the the table."], "On the[- the-] table."),
        (["However it is alot more big."], "However{+,+} it is a{+ +}lot [-more big-]{+bigger+}."),
        (["We dont go, and it’s late."], "We don{+’+}t go, and it’s late."),
        (["A\tgoverment\vand <b> & more."], "A\tgover{+n+}ment\vand <b> & more."),
        (["We re\xadcieved it."], "We re\xadc[-ie-]{+ei+}ved it."),
        (["On the\tthe table."], "On the[-\tthe-] table."),
        (["On the", NOTE_MARK, " the table."], "On the[- the-] table."),
        (["We ", link("recieved"), " it."], "We rec[-ie-]{+ei+}ved it."),
        (["We ", around("smartTag", "reci"), control("<w:text/>", "eved"), " it."], "We rec[-i-]{+ei+}[-e-]ved it."),
        (["We ", tracked("ins", "recieved alot"), "."], "We rec[-ie-]{+ei+}ved a{+ +}lot."),
        (
            ["We ", tracked("moveTo", "recieved"), tracked("moveFrom", "alot", number=901), "."],
            "We rec[-ie-]{+ei+}ved.",
        ),
        (["We reci", tracked("del", "x"), "eved it."], "We rec[-ie-]{+ei+}ved it."),
        (["On the ", field("ADDIN ZOTERO_ITEM", "[1]"), " the table."], "On [-the -][1] the table."),
        (["We ", control(val("lock", "contentLocked"), "re\xadcieved"), " it."], "We re\xadcieved it."),
        (["We recieved ", formula("x"), " alot."], "We rec[-ie-]{+ei+}ved  a{+ +}lot."),
        (["We ", control(val("lock", "sdtContentLocked"), "recieved"), " it."], "We recieved it."),
    ],
)
def test_changes_are_small(review, parts, marked, is_strict):
    assert shown(review(docx(p(*parts), is_strict=is_strict))) == [marked]


def test_new_text_has_the_formatting_of_its_word_and_stays_out_of_links(review):
    changed = BOLD + tracked("rPrChange", "<w:rPr/>")
    body = (
        p("A ", r("goverment", changed), " ", link(r("recieved", ITALIC)), " it."),
        p(link(r("However", BOLD)), " we go to ", r("shop", ITALIC), " at ", link(r("the end", BOLD))),
        p(field("HYPERLINK x", r("However", BOLD)), " we go."),
    )
    assert inserted(review(docx(*body))) == [
        ("n", ["b"], "p"),
        ("ei", ["i"], "hyperlink"),
        (",", [], "p"),
        ("the ", [], "p"),
        (".", [], "p"),
        (",", [], "p"),
    ]


def test_a_lesson_comes_once_and_a_finding_without_a_change_has_a_comment(review):
    bound = control('<w:dataBinding w:xpath="/title"/>', "A goverment")
    said = comments(review(docx(p("We recieved it."), p("We recieved a frobnik, and a frobnik."), p(bound))))
    assert [author for author, _ in said] == ["TeachBS"] * 4
    assert lesson("misspelling", "none") in said[0][1]
    assert [text for _, text in said[1:]] == ["Wrong.", "Wrong.", "Wrong. Try “government” or “governments”."]


def test_a_comment_is_on_the_words_of_its_finding(review):
    root = part(review(docx(p("Then ", tracked("ins", "we saw a frobnik there"), "."))))
    start, end = (root.find(f".//{W}commentRange{edge}") for edge in ("Start", "End"))
    assert "".join(start.getnext().itertext()) == "frobnik" and start.getnext().getnext() is end


def test_tables_notes_and_both_copies_of_a_text_box(review):
    notes = {
        name: around(name[:-1], p("See the the map."), attributes='w:id="2"') for name in ("footnotes", "endnotes")
    }
    result = review(
        docx(table(table(p("Not alot.")) + p()), p("Look.", NOTE_MARK, text_box(p("We dont frobnik."))), **notes)
    )
    assert shown(result) == ["Not a{+ +}lot.", "", "Look.", *["We don{+'+}t frobnik."] * 2]
    assert shown(result, "footnotes") == shown(result, "endnotes") == ["See the[- the-] map."]
    assert ("TeachBS", "In the text box, at “frobnik”: Wrong.") in comments(result)
    assert part(result).find(f".//{W}txbxContent//{W}commentReference") is None


def test_a_comment_about_a_note_is_at_its_mark(review):
    result = review(docx(p("Look.", NOTE_MARK), footnotes=around("footnote", p("A frobnik."), attributes='w:id="2"')))
    assert comments(result)[0][1].startswith("In the footnote, at “frobnik”: Wrong.")
    assert part(result).find(f".//{W}commentRangeStart").getnext()[0].tag == f"{W}footnoteReference"


def test_others_comments_and_bookmarks_stay(review):
    start = '<w:bookmarkStart w:id="2" w:name="a"/><w:commentRangeStart w:id="1"/>'
    end = '<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r><w:bookmarkEnd w:id="2"/>'
    theirs = around("comment", p("I recieved it too."), attributes='w:id="1" w:author="Ann"')
    result = review(docx(p("We reci", start, "eved", end, " it."), comments=theirs))
    assert [author for author, _ in comments(result)] == ["Ann", "TeachBS"]
    assert comments(result)[0][1] == "I recieved it too."


def test_a_later_review_marks_only_what_is_new(review, cli, write):
    first = unzipped(review(docx(p("We recieved a frobnik."))))
    first["word/document.xml"] = first["word/document.xml"].replace(b">We <", b">The goverment and we <")
    write("b.docx", zipped(first))
    assert "1 tracked change and 0 comments; 2 findings marked already" in cli("review", "b.docx").out
    assert shown(Path("b.reviewed.docx").read_bytes()) == ["The gover{+n+}ment and we rec[-ie-]{+ei+}ved a frobnik."]


@given(st.integers())
def test_however_the_runs_are_cut(review, seed):
    chance = random.Random(seed)
    pairs = [*((k, v[0]) for k, v in SCRIPT.items() if v and k.replace(" ", "").isalpha()), ("frobnik", "frobnik")]
    chosen = chance.sample(pairs, 4)
    text, right = (f"So {' and '.join(words)} now." for words in zip(*chosen, strict=True))
    cuts = sorted(chance.sample(range(1, len(text)), 12))
    parts = []
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        run, number = r(text[start:end], chance.choice(["", BOLD, ITALIC])), 100 + start
        wrapped = (link(run), control("", run), around("smartTag", run), run + NOTE_MARK, field("HYPERLINK x", run))
        theirs = (tracked(kind, run, number=number) for kind in ("ins", "moveTo"))
        parts.append(chance.choice([run, run, run + tracked("del", "x", number=number), *wrapped, *theirs]))
    (marked,) = shown(review(docx(p(*parts))))
    assert re.sub(r"\[-.*?-\]|\{\+|\+\}", "", marked) == right


@given(st.data())
def test_a_damaged_archive_gives_only_our_error(data):
    whole = bytearray(docx(p("We recieved it."), styles=""))
    for _ in range(3):
        whole[data.draw(st.integers(0, len(whole) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(InputError):
        word = WordDocument(Package(bytes(whole)), "en")
        word.package.save(io.BytesIO())
        assert word.text == "We recieved it.\n"


def test_no_file_is_replaced_unasked(cli, write, project):
    original, earlier = write("a.docx", data := docx(p("We recieved it."))), write("a.reviewed.docx", "Mine.")
    original.chmod(0o600)
    (project / "link.docx").symlink_to(original)
    for flags, cause in [
        ([], "--force replaces it"),
        (["--force", "--output", "a.docx"], "never changed"),
        (["--force", "--output", "link.docx"], "never changed"),
        (["--output", "missing/b.docx"], "a folder that exists"),
    ]:
        result = cli("review", "a.docx", *flags)
        assert (result.status, original.read_bytes(), earlier.read_text()) == (2, data, "Mine.")
        assert cause in result.err
    assert cli("review", "a.docx", "--force").out == "Wrote a.reviewed.docx with 1 tracked change and 1 comment.\n"
    assert earlier.stat().st_mode == original.stat().st_mode


def test_a_damaged_picture_leaves_no_half_copy(cli, write, project):
    data = bytearray(docx(p("We recieved it.")))
    data[data.index(b"image1.png") + 50] ^= 1
    write("a.docx", bytes(data))
    assert "is damaged" in cli("review", "a.docx").err
    assert {each.name for each in project.iterdir()} == {".git", "a.docx"}


def test_a_folder_has_its_word_files_reviewed(cli, write, project):
    for name in ("a.docx", "b.reviewed.docx", "~$a.docx"):
        write(f"docs/{name}", docx(p("We recieved it.")))
    notes = write("docs/notes.md", "We recieved it.")
    assert cli("review", "docs").out == f"Wrote docs{os.sep}a.reviewed.docx with 1 tracked change and 1 comment.\n"
    assert "is not a Word file" in cli("review", notes).err
    assert [cli("review", *more).status for more in (["-"], ["docs", "--output", "c.docx"])] == [2, 2]
