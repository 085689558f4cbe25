import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked import prose

from teachbs_lsp.core.limits import MAX_SENTENCE_CHARACTERS
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.prose.formats import find_format

CASES = {
    "plaintext": [
        ("We met\nhere. It rained.", ["We met here.", "It rained."]),
        ('See Eq. 4 now. "It rained. We left," he said.', ["See Eq. 4 now.", '"It rained.', 'We left," he said.']),
        (
            "Dear Sam,\nThe parcel arrived this morning.\n\n- one\n- two",
            ["Dear Sam,", "The parcel arrived this morning.", "one", "two"],
        ),
        ("> We met\n> here.", ["We met here."]),
        ("Open a/b.txt, snake_case and me@example.org, and/or not.", ["Open ▢, ▢ and ▢, and/or not."]),
        ("It was great 🎉. A\u200bB\u00a0ﬁne “day”.", ["It was great.", 'AB fine "day".']),
        ("A " + "x" * 500 + " word.", ["A ▢ word."]),
    ],
    "markdown": [
        ("---\ntitle: x\n---\n# Head\nText $x$ and\n\n$$\na = b\n$$\n", ["x", "Head", "Text ▢ and ▢"]),
        ("It works [@smith20, p. 3]. See [@jones] or @lee.", ["It works.", "See ▢ or ▢."]),
        ("One[^1] two.^[An aside.]\n\n[^1]: The note.", ["One two.", "An aside.", "The note."]),
        ("::: {.callout-note}\nInside it.\n:::\n\n```{r}\nx <- 1\n```", ["Inside it."]),
        ('!!! note "Title"\n    Inside it.\n\nAfter.', ["Title", "Inside it.", "After."]),
        (
            "<details>\n<summary>More</summary>\nHidden text.\n</details>\n\nPress <kbd>Ctl</kbd>.",
            ["More", "Hidden text.", "Press ▢."],
        ),
        ("A [link](u) ![An image](p.png) here. It costs $5 or $6.", ["A link here.", "It costs $5 or $6.", "An image"]),
        ("- [x] Done\n  - Inner", ["Done", "Inner"]),
    ],
    "mdx": [
        (
            "import A from './a'\n\n<Note a={{b: 1}}>\nHello {user.nme} there.\n</Note>\n\n{/* nte */}",
            ["Hello ▢ there."],
        )
    ],
    "latex": [
        ("\\documentclass{x}\n\\title{My title}\n\\begin{document}Body.\\end{document}junk", ["My title", "Body."]),
        (r"Caf\'e na\"{\i}ve ``Gar\c{c}on''~here.", ['Café naïve "Garçon" here.']),
        (r"As shown in~\cite{a}, it works~\cite{b}.", ["As shown in ▢, it works."]),
        ("We get\n\\begin{equation}x=1.\\end{equation}\nThen we stop.", ["We get ▢.", "Then we stop."]),
        (
            r"\begin{itemize}\item One \item[b] Two\end{itemize}\begin{tabular}{ll}A cell & Next\\\end{tabular}",
            ["One", "Two", "A cell", "Next"],
        ),
        (r"Run \verb|a{b| or \url{a%b}. \mine{This is real prose} too.", ["Run ▢ or ▢.", "This is real prose too."]),
        ("\\newcommand{\\a}{x\n\ny}\n\\def\\b#1{z}Text.", ["Text."]),
    ],
    "restructuredtext": [
        ("Try this::\n\n    cod here\n\nAfter it.\n\n>>> x\ny", ["Try this:", "After it."]),
        (".. note:: Take\n   care.\n\n.. code-block:: py\n\n   cod\n\n.. a commnt\n", ["Take care."]),
        (".. function:: f(x)\n   :noindex:\n\n   Does it.\n\n   :param x: The size.", ["Does it.", "The size."]),
        ("* One\n  item\n* Two [1]_", ["One item", "Two"]),
        ("+-----+-----+\n| One | Two |\n| big | red |\n+-----+-----+", ["One big", "Two red"]),
        ("=====  =====\nLeft   Right\n=====  =====", ["Left", "Right"]),
    ],
    "typst": [
        (
            "#set page(\n  width: 1cm,\n)\n= Title\nSome *bold* text#footnote[A note.] here.",
            ["Title", "Some bold text here.", "A note."],
        ),
        ('#figure(image("a.png"), caption: [A caption.]) <fig>\n\n- One\n- Two `cod`', ["A caption.", "One", "Two ▢"]),
        ("#let f(x) = {\n  x\n\n  y\n}\nText /* gone */ stays.", ["Text stays."]),
    ],
    "org": [
        (
            "#+title: Hi\n- One /two/ =cod=\n| A cell | B |\n|---+---|\n\nText[fn:1] $x$.",
            ["Hi", "One two ▢", "A cell", "B", "Text ▢."],
        )
    ],
    "asciidoc": [
        (
            "== Head\n\n* One *two* `cod`\n\n|===\n|A cell |B\n|===\n\nSee https://a.b[the site].footnote:[A note.]",
            ["Head", "One two ▢", "A cell", "B", "See the site.", "A note."],
        )
    ],
    "html": [
        ("<h1>Head</h1><p>One <em>two</em> <code>cod</code><br>three.<li>Item", ["Head", "One two ▢ three.", "Item"])
    ],
    "git-commit": [("Add it\n\nIt was\nneeded.\n\nCo-authored-by: A <a@b.c>\n# note", ["Add it", "It was needed."])],
    "python": [
        ('x = "not this"  # Trailing one\n# y = f(x)\n# Wrapped\n# comment.\n', ["Trailing one", "Wrapped comment."])
    ],
    "javascript": [
        (
            "/**\n * Adds two\n * numbers.\n * @param {number} a The first.\n */\nf('// no') // Yes",
            ["Adds two numbers.", "The first.", "Yes"],
        )
    ],
    "rust": [("/// Says hello.\n/// ```\n/// cod();\n/// ```\nfn a() {}", ["Says hello."])],
}


@pytest.mark.parametrize(
    ("name", "text", "sentences"), [(name, *case) for name, cases in CASES.items() for case in cases]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_prose(name, text, sentences, line_end):
    assert prose(text.replace("\n", line_end), name) == sentences


HALF_TYPED = {
    "markdown": ["$x", "$$", "`a", "<span", "<!-- a", "\n```py\na", "\n<script>", "\n<!-- a", "{{< a", "[a](", "%% a"],
    "mdx": ["<Note a={", "{a"],
    "latex": [
        "$x",
        "$$x",
        "\\[",
        "\\emph{a",
        "\\ref{a",
        "\\footnote{a",
        "\\begin{equation}",
        "\\begin{verbatim}",
        "\\cite[a",
        "\\begin{",
        "\\def\\a{",
    ],
    "restructuredtext": ["``a", ":ref:`a", "*a"],
    "typst": ["$x", "#emph[a", "#f(a", '#f("a', "`a", "```", "/* a", "#let a = {", "#footnote[a"],
    "org": ["[[a", "\n#+begin_src", "\n:PROPERTIES:"],
    "asciidoc": ["`a", "\n----", "\n////"],
    "html": ["<b", '<a href="x', "<!-- a", "<script>", "<code>", "{{ a"],
}


@pytest.mark.parametrize(("name", "markup"), [(name, markup) for name, each in HALF_TYPED.items() for markup in each])
def test_half_typed_markup_costs_at_most_its_paragraph(name, markup):
    sentences = prose(f"Before it.\n\nOpen {markup}\n\nAfter it.\n\nThe end.", name)
    assert sentences[0] == "Before it."
    assert sentences[-2].endswith("After it.")
    assert sentences[-1] == "The end."


COMMENTS = {
    "plaintext": "{}", "markdown": "<!-- {} -->", "mdx": "{{/* {} */}}", "latex": "% {}", "restructuredtext": ".. {}",
    "typst": "// {}", "org": "# {}", "asciidoc": "// {}", "html": "<!-- {} -->", "git-commit": "# {}", "python": "# {}",
}  # fmt: skip


@pytest.mark.parametrize("name", COMMENTS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_comments_switch_checking_off(name, gap):
    lines = ["One.", "teachbs: off", "Two.", "teachbs: on", "Three.", "teachbs: ignore-next", "Four.", "Five."]
    text = gap.join(COMMENTS[name].format(line) if "teachbs" in line or name == "python" else line for line in lines)
    assert " ".join(prose(text, name)) == "One. Three. Five."


def test_a_directive_in_a_code_block_is_only_code():
    assert prose("```\n<!-- teachbs: off -->\n```\nText.", "markdown") == ["Text."]


def test_a_parameter_of_a_sphinx_signature_is_code():
    text = ".. function:: copy(src, symlinks=False)\n\n   If *symlinks* is *really* true."
    assert prose(text, "restructuredtext") == ["If ▢ is really true."]


def test_a_badge_is_not_prose():
    assert prose("[![build](a.svg)](b) It works. ![A cat sits.](c.png)", "markdown") == ["It works.", "A cat sits."]


def test_users_add_latex_macros_and_environments():
    text = r"A \my{word} \note{about many things} here.\begin{listing}cod\end{listing}"
    macros = (("\\my", "text"), ("note", "ignore"))
    assert prose(text, "latex", latex_macros=macros, latex_environments=(("listing", "ignore"),)) == ["A word here."]


@pytest.mark.parametrize(
    ("language_id", "file_name", "expected"),
    [
        ("text", "a.tex", "latex"),
        ("latex", "a.md", "latex"),
        ("plaintext", "a", "plaintext"),
        (None, "COMMIT_EDITMSG", "git-commit"),
        ("markdown", "a.mdx", "mdx"),
        (None, "a.rst.txt", "restructuredtext"),
        (None, "a.py", "python"),
        (None, "a.zzz", None),
    ],
)
def test_the_format_goes_by_language_id_then_file_name(language_id, file_name, expected):
    assert find_format(language_id, file_name) == expected


PIECES = [
    *"\\{}[]()<>$%#*_`~|@:;=-+/'\"&!^. \t\n\r\f\0é\u0301\u00ad\u200b\ufeff\u2028ﬁ😀\ud83d",
    *sorted({markup for each in HALF_TYPED.values() for markup in each}),
    *[
        "\n\n",
        "word ",
        "It is. ",
        "    ",
        ".. note:: ",
        "::\n",
        "+--+\n",
        "=== ===\n",
        "-->",
        "&amp;",
        '"""',
        "teachbs: ignore-next",
    ],
]


def assert_well_formed(text, name):
    for offset, sentence in read_prose(text, Syntax(name)).sentences():
        spans = [sentence.source_span(word.start, word.end) for word in sentence.words]
        assert spans == sorted(spans)
        for word, (start, end) in zip(sentence.words, spans, strict=True):
            assert 0 <= offset + start < offset + end <= len(text)
            if (
                end - start == len(word.text)
                and (source := text[offset + start : offset + end]).isascii()
                and source.isalpha()
            ):
                assert source == word.text


@pytest.mark.parametrize("name", CASES)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join))
def test_any_input_gives_ordered_spans_inside_the_source(name, text):
    assert_well_formed(text, name)


@pytest.mark.parametrize("name", ["plaintext", "markdown", "latex"])
def test_a_long_run_of_one_mark_comes_to_an_end(name):
    for mark in "\"'.)!":
        assert prose("\n\n" + mark * 9000 + "\n\nThe end.", name) == ["The end."]


@pytest.mark.parametrize("gap", [" ", "  ", ",", "-"])
def test_text_without_a_sentence_end_is_read_whole_in_short_parts(gap):
    words = ["river", "didn't", "a", "thermometer"] * 700
    text = f"It began. Then {gap.join(words)}. It ended."
    sentences = [sentence for _, sentence in read_prose(text, Syntax()).sentences()]
    assert [word.text for s in sentences for word in s.words] == ["It", "began", "Then", *words, "It", "ended"]
    assert max(len(sentence.text) for sentence in sentences) <= 201
    assert sentences[-1].text == "It ended."


def test_a_long_sentence_below_the_limit_stays_whole():
    text = "We walked on and " * 200 + "stopped."
    assert prose(f"{text} {text}", "plaintext") == [text, text]


def count_calls(text, name):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        list(read_prose(text, Syntax(name)).sentences())
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("name", CASES)
def test_work_is_linear_in_size(name):
    """Counts calls; `python -m benchmarks.scanners` times the same, which also sees inside the patterns."""
    for unit in [*HALF_TYPED.get(name, ()), "{", "[", "a b\n"]:
        # A first run compiles patterns, and a sentence costs more once it is long enough to be cut.
        repeats = 2 * MAX_SENTENCE_CHARACTERS // len(f"{unit} ")
        _, small, large = (count_calls(f"{unit} " * times, name) for times in (10, repeats, 4 * repeats))
        assert large < 5 * small + 500, unit


def test_an_edit_leaves_the_other_blocks_in_place():
    before = read_prose("One.\n\nTwo.\n\nThree.", Syntax("markdown"))
    after = read_prose("One more.\n\nTwo.\n\nThree.", Syntax("markdown"), before)
    assert [a is b for (_, a), (_, b) in zip(before.blocks, after.blocks, strict=True)] == [False, True, True]


def test_numbers_and_code_are_no_words_to_check():
    table = "| 12.5 | `a` 3% | Q3, 5 m | two | 3 apples |\n|-|-|-|-|-|"
    sentences = [sentence for _, sentence in read_prose(table, Syntax("markdown")).sentences()]
    assert [sentence.has_words for sentence in sentences] == [False, False, False, True, True]
