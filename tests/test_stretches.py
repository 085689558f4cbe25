"""A document is read a stretch at a time: that must not show, except in what an edit costs."""

import random
import tracemalloc

import pytest

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose import stretches
from teachbs_lsp.prose.document import read_prose

PROSE = ["We met\nhere #. It rained.\n\n", "So we run\n\n", "and it ends #.\n\n", "- Item #\n- Other\n- Third #\n\n"]
PARTS = {
    "plaintext": ["> Quoted #\n\n", "teachbs: off\n\nNot this.\n\nteachbs: on\n\n", "teachbs: ignore-next\n\n"],
    "markdown": [
        "```\nCode #\n\nMore code\n- a\n```\n\n", "<!--\n\nHidden #\n\n-->\n\n", "See [the site] #.\n\n",
        "[the site]: u\n\n", "| A | B |\n|-|-|\n| One # | Two |\n| Three | Four # |\n| Five | Six |\n\n",
        "````{note}\nInside #.\n\nStill inside.\n````\n\n", "$$\nx,\n- y\n$$\n\n", "## Head #\n\n",
        "%% Hidden\n\nToo # %%\n\n", "<pre>\n\nCode #\n</pre>\n\n", "1. One\n\n   Two #\n2. Three\n\n",
    ],
    "latex": [
        "\\begin{verbatim}\n\nCode #\n\\end{verbatim}\n\n", "\\section{Head #}\n\n", "<<>>=\n\nCode #\n@\n\n",
        "\\begin{itemize}\n\\item One #\n\nMore.\n\\item Two\n\\end{itemize}\n\n", "\\newcommand{\\a}{x\n\nY #}\n\n",
        "\\begin{tabular}{ll}\nOne & Two # \\\\\nThree & Four \\\\\n\\end{tabular}\n\n", "A line \\\\\nbroken #.\n\n",
        "\\begin{align}\nx \\\\\ny.\n\\end{align}\n\n", "\\begin{document}\n\n",
    ],
    "restructuredtext": [
        "Head #\n=======\n\n", "Try::\n\n  - code #\n  - more\n\n", ".. function:: f(size)\n\n", "The *size* #.\n\n",
        "+--------+\n| One    |\n+--------+\n| Two    |\n+--------+\n\n", "A dash\n- is here #.\n\n",
    ],
    "typst": ["/*\n\nHidden #\n*/\n\n", "```\n\nCode #\n```\n\n", "= Head #\n\n", "#box[\n- One #\n- Two\n]\n\n"],
    "org": ["#+BEGIN_SRC\n\nCode #\n| a\n#+END_SRC\n\n", "* Head #\n", "| One # |\n| Two |\n\n"],
    "asciidoc": ["----\n\nCode #\n----\n\n", "== Head #\n\n", "|===\n|One #\n|Two\n|===\n\n", " literal\n* a #\n\n"],
    "html": ["<p>One #\n", "<pre><p>Code #</p></pre>", "<!-- <li>No # -->", "<tr><td>Cell #</td></tr>", "<li>Two"],
}  # fmt: skip


def document(name, rng):
    parts = rng.choices(PROSE + PARTS[name], k=40)
    text = "".join(part.replace(" #", f" {rng.randrange(100)}") for part in parts)
    return text.replace("\n", rng.choice(["\n", "\r\n"]))


def contents(prose):
    return [(offset, block.raw) for offset, block in prose.blocks]


def sentences(prose):
    return [(offset + s.source_span()[0], s.text, s.kind) for offset, s in prose.sentences()]


@pytest.mark.parametrize("name", PARTS)
def test_cuts_do_not_change_the_prose(name, monkeypatch):
    rng = random.Random(name)
    for _ in range(10):
        text = document(name, rng)
        monkeypatch.setattr(stretches, "SHORTEST", len(text))
        whole = read_prose(text, Syntax(name))
        monkeypatch.setattr(stretches, "SHORTEST", 1)
        cut = read_prose(text, Syntax(name))
        assert len(cut.kept.read) > len(whole.kept.read) == 1
        assert sentences(cut) == sentences(whole)


@pytest.mark.parametrize("name", PARTS)
def test_after_any_edits_the_prose_is_that_of_a_fresh_reading(name, monkeypatch):
    monkeypatch.setattr(stretches, "SHORTEST", 20)
    rng = random.Random(name)
    text, prose = document(name, rng), None
    for _ in range(60):
        at, part = rng.randrange(len(text)), rng.choice(PROSE + PARTS[name])
        text = text[:at] + part[: rng.choice([0, 1, 4, 12, 200])] + text[at + rng.choice([0, 0, 1, 30]) :]
        prose, fresh = read_prose(text, Syntax(name), prose), read_prose(text, Syntax(name))
        assert contents(prose) == contents(fresh)
        assert prose.by_content == {block.raw: block for _, block in prose.blocks}


LONG = [
    *((name, "", "We met {} times.\n\n", "") for name in PARTS if name != "html"),
    *((name, "", "- Item {} here\n", "") for name in ("plaintext", "markdown", "restructuredtext", "typst", "org")),
    ("markdown", "| A | B |\n|-|-|\n", "| Row {} | here |\n", ""),
    ("latex", "\\begin{tabular}{ll}\n", "Row {} & here \\\\\n", "\\end{tabular}"),
    ("restructuredtext", "", "+------------+\n| Row {:6} |\n", "+------------+"),
    ("org", "", "| Row {} | here |\n", ""),
    ("asciidoc", "|===\n", "|Row {} |here\n", "|==="),
    ("html", "<table>", "<tr><td>Row {}</td></tr>", "</table>"),
]


@pytest.mark.parametrize(("name", "head", "unit", "foot"), LONG)
def test_an_edit_reads_only_its_surroundings_again(name, head, unit, foot):
    text = head + "".join(map(unit.format, range(2000))) + foot
    before = read_prose(text, Syntax(name))
    after = read_prose(text.replace(" 700", " 700 or more"), Syntax(name), before)
    assert 0 < sum(len(key.text) for key in after.kept.read.keys() - before.kept.read.keys()) < len(text) / 5
    assert len({block for _, block in after.blocks} - {block for _, block in before.blocks}) == 1


@pytest.mark.parametrize("name", [*PARTS, "git-commit"])
def test_line_ends_take_no_more_memory_than_copies_of_the_text(name):
    text = "One.\n" + "\n" * 100_000 + "Two."
    read_prose("One.", Syntax(name))
    tracemalloc.start()
    read_prose(text, Syntax(name))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12 * len(text)
