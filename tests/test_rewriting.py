"""Edits of prose as edits of the source, judged by the real renderers where there is one."""

import html
import random
import re

import pytest
from docutils.core import publish_parts
from markdown_it import MarkdownIt

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.prose.rewriting import rewrite

MD, RST = "markdown", "restructuredtext"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def rendered(source, name):
    """The tags with their targets, and the text."""
    if name == MD:
        page = MARKDOWN.render(source)
    else:
        settings = {"halt_level": 2, "doctitle_xform": False, "_disable_config": True, "embed_stylesheet": False}
        page = publish_parts(source, writer="html5", settings_overrides=settings)["body"]
    tags = [re.sub(r' (?:id|alt)="[^"]*"', "", tag) for tag in re.findall(r"<[^<>]+>", page)]
    return tags, " ".join(html.unescape(re.sub(r"<[^<>]+>", "", page)).split())


def spliced(text, edit):
    return text[: edit.start] + edit.text + text[edit.end :]


def rewriting(source, name, old, new):
    old, new = old.replace("▢", "\ufffc"), new.replace("▢", "\ufffc")
    offset, sentence = next(each for each in read_prose(source, Syntax(name)).sentences() if old in each[1].text)
    at = sentence.text.index(old)
    return rewrite(source, offset, sentence, Edit(at, at + len(old), new))


PLAIN = [
    (MD, "We **re**cieved it.", "recieved", "received", "We **re**ceived it."),
    (MD, "He *go* to **a** office.", "go to a", "goes to an", "He *goes* to **an** office."),
    (MD, "> One of the\n> the best.", "the the", "the", "> One of\n> the best."),
    (MD, "> More inform\n> ation here.", "inform ation", "information", "> More information here."),
    (MD, "- A well\n  known fact.", "well known", "well-known", "- A well-known fact."),
    (MD, "See *the* the cat.", "the the", "the", "See *the* cat."),
    (MD, "It is ***very*** unique.", "very ", "", "It is unique."),
    (MD, "It is *quite very* unique.", "very ", "", "It is *quite* unique."),
    (MD, "*However* it works.", "However", "However,", "*However*, it works."),
    (MD, "Read [guide](u) first.", "guide", "the guide", "Read the [guide](u) first."),
    (MD, "Read [this](u)", "this", "this.", "Read [this](u)."),
    (MD, "Read [this](u) now.", "this ", "", None),
    (MD, "It is a x b.", "x", "*x*", "It is a \\*x\\* b."),
    (MD, "It is a \\* b.", "* ", "", "It is a b."),
    (MD, "Use `a` a `b`.", "▢ a ▢", "▢ and ▢", "Use `a` and `b`."),
    (MD, "Use `a` now.", "▢ now", "it now", None),
    (MD, "So it\nis - really - so.", "is ", "", "So it - really - so."),
    (MD, "One line  \nand two.", "line and", "lineand", None),
    (MD, "It’s fine, I dont mind.", "dont", "don't", "It’s fine, I don’t mind."),
    (MD, "The ﬁrts day.", "firts", "first", "The ﬁrst day."),
    (MD, "A ﬁne day.", "fine", "fun", "A fun day."),
    (MD, "[the Guide] is it.\n\n[the guide]: u", "the", "The", "[The Guide] is it.\n\n[the guide]: u"),
    (MD, "# Instalation\n\nSee [it](#instalation).", "Instalation", "Installation", None),
    (MD, "1. One.\n\n    the end.", "the end.", "The end!", "1. One.\n\n    The end!"),
    ("mdx", "So.\n\nimprot it now.", "improt", "import", None),
    ("latex", r"It is \emph{very} unique.", "very ", "", "It is unique."),
    ("latex", r"It works~\cite{a} but not.", "works", "works,", r"It works~\cite{a}, but not."),
    ("latex", r"A caf\'ee here.", "cafée", "café", r"A caf\'e here."),
    ("latex", "Ten percent and more.", " percent and", "% &", r"Ten\% \& more."),
    ("latex", "He said no then.", "no", '"no"', "He said ``no'' then."),
    ("latex", r"\caption{A \emph{cat}}", "cat", "cat.", r"\caption{A \emph{cat}.}"),
    ("latex", r"We get \[x.\] Then stop.", "▢.", "▢,", None),
    ("latex", "Of the % note\nthe cat.", "the the", "the", "Of % note\nthe cat."),
    (RST, "Two way::\n\n  cod", "way", "ways", "Two ways::\n\n  cod"),
    (MD, "Run\n```\na\n```\nand stop.", "▢ and", "▢and", None),
    (RST, "A **big** dog.", "big dog", "bigdog", None),
    (RST, "A `gide <u>`_ here.", "gide", "guide", "A `guide <u>`_ here."),
    (RST, "A `gide <u>`_ and gide_.", "gide", "guide", None),
    (RST, "Gide\n====\n\nSee `Gide`_.", "Gide", "Guide", None),
    ("html", "<p>Salt n <b>very</b> hot", "n very", "&", "<p>Salt &amp; hot"),
    ("typst", "It is #emph[very] good, No 1.", "very good, No ", "good, #", "It is good, \\#1."),
    ("org", "* Instalation\nSee [[*Instalation]].", "Instalation", "Installation", None),
    ("asciidoc", "== The gide\n\nSee <<_the_gide>>.", "gide", "guide", None),
    ("python", "# One of the\n# the best.\n", "the the", "the", "# One of\n# the best.\n"),
    ("python", "def f():\n    '''For the dogs'''\n", "dogs", "dogs'", None),
    ("c", "/* More inform\n * ation here. */\n", "inform ation", "information", "/* More information here. */\n"),
    ("plaintext", "> It is\n> , I think.", " ,", ",", "> It is, I think."),
    ("plaintext", "It is so.", "is", "is", None),
]


@pytest.mark.parametrize(("name", "source", "old", "new", "expected"), PLAIN)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_edit_of_prose_in_the_source(name, source, old, new, expected, line_end):
    source = source.replace("\n", line_end)
    result = rewriting(source, name, old, new)
    assert (result and spliced(source, result.edit)) == (expected and expected.replace("\n", line_end))
    assert not (result and result.repairs_markup)


def test_only_what_differs_is_replaced():
    assert rewriting("We *recieved* it.", MD, "We recieved it", "We received it").edit == Edit(7, 9, "ei")


GRID = "+------{0}+----+\n| A gide{1}| ok |\n+======{0}+====+\n| Two   {1}| no |\n+------{0}+----+\n"
FRAGILE = [
    (MD, "Read the [short gide] first.\n\n[short gide]: https://example.org"),
    (MD, "Read the [gide][] first.\n\n[gide]: https://example.org"),
    (MD, "> Read [the\n> gide] first.\n\n[The Gide]: https://example.org"),
    (RST, "Read the `short gide`_ first.\n\n.. _short gide: https://example.org"),
    (RST, "The gide\n========\n\nIt is short."),
    (RST, "=========\n The gide\n=========\n\nIt is short."),
    (RST, "The `gide`_\n===========\n\n.. _gide: https://example.org"),
    (RST, GRID.format("-----", "    ").replace("=-----", "======")),
    (RST, GRID.format("--", " ").replace("=--", "===")),
    (RST, "+-----------+----+\n| 日本 gide | ok |\n+-----------+----+\n"),
    (RST, "======  ==\nA gide  ok\nTwo     no\n======  ==\n"),
    (RST, "========  ==\nHead      it\n========  ==\nTwo       no\n\nA gide    ok\n========  ==\n\nAfter it."),
]


@pytest.mark.parametrize(("name", "source"), FRAGILE)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_fragile_markup_is_repaired_in_the_same_edit(name, source, line_end):
    source = source.replace("\n", line_end)
    result = rewriting(source, name, "gide", "guide")
    tags, text = rendered(source, name)
    assert result.repairs_markup
    assert rendered(spliced(source, result.edit), name) == (tags, text.replace("gide", "guide"))


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        (RST, "A :term:`gide` here.", "A :term:`guide <gide>` here."),
        (RST, "=  =\na  b\n=  =\n\nThe gide   is here.", "=  =\na  b\n=  =\n\nThe guide   is here."),
        (MD, "![A gide]\n\n[a gide]: u", "![A guide][A gide]\n\n[a gide]: u"),
        ("asciidoc", "The gide\n~~~~~~~~\n", "The guide\n~~~~~~~~~\n"),
    ],
)
def test_other_markup_that_depends_on_its_words(name, source, expected):
    assert spliced(source, rewriting(source, name, "gide", "guide").edit) == expected


# For each format: what starts the first line and the others, and what may wrap words.
LAYOUTS = {
    "plaintext": ([("", ""), ("> ", "> "), ("- ", "  ")], ["*{}*"]),
    MD: (
        [("", ""), ("> ", "> "), ("- ", "  "), ("> 1. ", ">    ")],
        ["*{}*", "**{}**", "_{}_", "[{}](u)", "[{}]", "`k`"],
    ),
    "mdx": ([("", ""), ("> ", "> ")], ["*{}*", "{{k}}"]),
    "latex": ([("", ""), ("\\item ", "  ")], ["\\emph{{{}}}", "\\href{{u}}{{{}}}", "$k$"]),
    RST: ([("", ""), ("* ", "  "), (".. note:: ", "   ")], ["*{}*", "**{}**", "`{}`_", "``k``"]),
    "typst": ([("", ""), ("- ", "  ")], ["*{}*", "_{}_", "#emph[{}]", "$k$"]),
    "org": ([("", ""), ("- ", "  ")], ["*{}*", "/{}/", "[[u][{}]]", "~k~"]),
    "asciidoc": ([("", ""), ("* ", "")], ["*{}*", "_{}_", "`k`"]),
    "html": ([("<p>", "  ")], ["<em>{}</em>", '<a href="u">{}</a>', "<code>k</code>"]),
    "git-commit": ([("Subject\n\n", "")], ["*{}*"]),
    "python": ([("# ", "# ")], ["`k`"]),
    "rust": ([("/// ", "/// ")], ["`k`"]),
}
WORDS = ["river", "the", "old", "boats", "went", "slowly"]
EMPHASIS = re.compile(r"</?(?:em|strong)>")


def random_document(name, rng):
    margins, wrappers = LAYOUTS[name]
    first, other = rng.choice(margins)
    text, labels = first + "Then", set()
    for _ in range(rng.randint(3, 8)):
        words, wrapper = " ".join(rng.choices(WORDS, k=rng.randint(1, 2))), rng.choice([*wrappers, *["{}"] * 4])
        labels |= {words} if wrapper in ("[{}]", "`{}`_") else set()
        text += rng.choice([" ", " ", " ", ", ", "\n" + other]) + wrapper.format(words)
    definition = "\n[{}]: u{}\n" if name == MD else "\n.. _{}: u{}\n"
    return text + " today.\n" + "".join(definition.format(label, at) for at, label in enumerate(sorted(labels)))


def random_edit(sentence, rng):
    at = rng.randrange(1, len(sentence.words) - 1)
    first, last = sentence.words[at], sentence.words[min(at + rng.choice([0, 0, 1, 3]), len(sentence.words) - 2)]
    old = sentence.text[first.start : last.end]
    return rng.choice(
        [
            Edit(first.start, last.end, " ".join(rng.choices(WORDS, k=rng.randint(1, 3)))),
            Edit(first.start, last.end, re.sub("[aeo]", "i", old) + "s"),
            Edit(first.start - 1, last.end, ""),
            Edit(first.start, first.start, "new "),
            Edit(last.end, last.end, rng.choice([";", "'s", " &", " 5%", " *"])),
            Edit(first.start - 1, first.start, "-"),
        ]
    )


@pytest.mark.parametrize("name", LAYOUTS)
def test_any_edit_reads_as_meant_and_keeps_the_markup(name):
    rng, made, tries = random.Random(name), 0, 60 if name == RST else 150
    for _ in range(tries):
        source = random_document(name, rng)
        offset, sentence = list(read_prose(source, Syntax(name)).sentences())[-1]
        edit = random_edit(sentence, rng)
        if (result := rewrite(source, offset, sentence, edit)) is None:
            continue
        made, new, meant = made + 1, spliced(source, result.edit), spliced(sentence.text, edit)
        assert list(read_prose(new, Syntax(name)).sentences())[-1][1].text == meant, (source, new)
        assert re.findall(r"\Wk\W", new) == re.findall(r"\Wk\W", source)
        assert not re.search(r"\{\}|\[\]|<em></|(?<!\S)(\*\*|__|//)(?!\S)", new), (source, new)
        if name in (MD, RST):
            (tags, _), (new_tags, text) = rendered(source, name), rendered(new, name)
            assert text.removeprefix("Note ") == meant.replace("\ufffc", "k"), (source, new)
            assert [t for t in new_tags if not EMPHASIS.match(t)] == [t for t in tags if not EMPHASIS.match(t)]
    assert made > 0.6 * tries
