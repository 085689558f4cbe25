"""`fix` changes the writer's own prose and nothing else, in every format.

In the samples, § is a slip that gets fixed, ¡ one that keeps its finding but stays, and ¤ one that has no finding.
"""

import json
import random
import re

import pytest
from made_up import snapshot

from logic.scripted import ScriptedChecker, script_the_commands
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.engine.fixing import fix
from teachbs_lsp.prose import stretches
from teachbs_lsp.prose.document import read_prose
from teachbs_lsp.prose.formats import comments, find_format

ANY_FORMAT = [
    "They § it, and we § it too.",
    "They § most of it (43% against 35%), and ran the § command.",
    "They § it on\nthe second day.",
    'She said, "We ¡ it. They ¡ it too." Then we § it.',
    "She said, “We ¡ it, ‘all of it’, and ¡ more.” Then we § it.",
    "She said, 'We didn't know the dogs' owner ¡ it.' Then we § it.",
    "She said, ‘We ¡ it on Monday.’ Then we § it.",
    "She said, «We ¡ it on Monday». Then we § it.",
    'She said," we ¡ it on Monday " and then we § it.',
    "“We ¡ it on Monday.\n\n“Then they ¡ it.” So we § it.",
    "“We ¡ it on Monday.\n\nThen they ¡ it.\n\nAnd we ¡ more.” So we § it.",
    "The boys' mother § a 12\" pizza, and we § one in the '90s.",
    'The note said, "We have ¤ [sic] it." We § it.',
    'We corrected "¤" in the guide. We § it.',
    "Ann writes: we ¡ it on Monday. We § it.",
    "Write received, not ¤. We § it.",
    "The word ¤ is often seen. We § it.",
    'The Spanish for it is "¤". We § it.',
    "We § a letter in Spanish.",
    "The river that I ¡ from you,\nAnd all the hills beside,\nAre mine to keep",
    "They ¡ the sea\nAnd sailed away,\nAnd never came again.",
    "Run git push origin ¡ to send what we §.",
    "We § the list red,¡,blue today.",
    "We § the page how-we-¡-mail today.",
    "We § it from (% show ¡ mail %) today.",
    "Owner: ann\nState: ¡ it",
    "ann,paris,¡ it",
    "total = ¡ and more",
]
MARKDOWN = [
    "> We ¡ it.\n>\n> They ¡ it\nand ¡ more.",
    "> [!NOTE]\n> We § it.",
    "> **Note:** We § it.",
    "> [!quote]\n> We ¡ it.",
    "On 3 March, Bob wrote:\n\n> We ¤ it.",
    '!!! note "We ¡ it"\n    We § it <% f("¤") %> today.',
    "!!! quote\n    We ¡ it.",
    ":::warning[We ¡ it]\nWe § it.\n:::",
    "::: tip We ¡ it\nWe § it.\n:::",
    '::: {.epigraph title="We ¡ it"}\nWe ¡ it.\n\nThey ¡ it.\n:::',
    "::: {lang=fr}\nWe ¤ it.\n:::",
    "```{epigraph}\nWe ¡ it.\n\nThey ¡ it.\n```",
    "We § [the ¤]{lang=es} today.",
    "<blockquote>\n\nWe ¡ it.\n\nThey ¡ it.\n\n</blockquote>",
    "We § <q>all that they ¡ then</q> today.",
    "We § ~~what they ¡ then~~ and <del>what we ¡ then</del> today.",
    "we ¡ the river  \nand ¡ the stones.",
    "We call it *¡* here, and **§** it.",
    "| Wrong | Right |\n|-|-|\n| ¡ | received |\n| We § it | Yes |",
    "## How we ¡ mail",
    "How we ¡ mail\n---",
    "## How we § mail {#mail}",
    "{{< highlight sh >}}\nWe ¤ it.\n\nThey ¤ it.\n{{< /highlight >}}",
    "{% highlight sh %}\nWe ¤ it.\n\nThey ¤ {% it %}.\n{% endhighlight %}",
    "{% codeblock %}\nWe ¤ it.\n{% endcodeblock %}",
    "{{< unheard >}}\nWe ¡ it.\n\nThey ¡ it.\n{{< /unheard >}}",
    "{{% note %}}\nWe § it.\n{{% /note %}}",
    "{% if a %}\nWe § it.\n{% endif %}",
    "{% blockquote Ann %}\nWe ¡ it.\n{% endblockquote %}",
    '{{< figure src="¤" caption="We ¡ it" >}}',
    '`{{< figure caption="We ¤ it" >}}` is what we §.',
    '<!-- {{< figure caption="We ¤ it" >}} -->',
    '<!-- teachbs: off -->\n\n{{< figure caption="We ¤ it" >}}\n\n<!-- teachbs: on -->',
    'We § <% f("we ¤ it") %> and <?php f("a > we ¤ it") ?> today.',
    "<%*\nWe ¤ it.\n\nThey ¤ it.\n%>",
    "We § \\[ x = ¤ y \\] and \\\\( ¤ = 1 \\\\) today.",
    "We § it from [% show ¡ mail %] today.",
    "[% for each ¡ mail %] <b>and</b> [% end %]",
    "```sh\nexport A=¤\n```",
    "- **We § it.** See `¤` and $¤$.",
]
PARTS = {
    "a.txt": [
        "Bob wrote:\n> We ¤ it.\n>\n> > They ¤ it.\nWe § it.",
        "The letter begins:\n\n> We ¡ it.",
        "The letter begins:\n\n  We ¡ it.\n\n  They ¡ it.",
        "We § it.\n\n\tThen they § it, on the first line of a paragraph that has an indent there\nand none here.",
        "```\nWe ¡ it.\n\nThey ¡ it.\n```",
        "ann\tthe ¡\tone",
    ],
    "a.md": MARKDOWN,
    "a.mdx": [
        *(part for part in MARKDOWN if "]{" not in part),  # To MDX those braces are code.
        'export function Tags() {\n  const a = "}"\n\nThey ¤ it\n}',
        '<Card title="We ¡ it" href="we ¤ it" />',
        "<Blockquote>\n\nWe ¡ it.\n\n</Blockquote>",
    ],
    "a.html": [
        "<blockquote><p>We ¡ it.</p><blockquote>A</blockquote>\n<p>They ¡ it.</p></blockquote>",
        '<blockquote type="cite">We ¤ it.</blockquote>',
        '<div class="poem"><div>A</div><p>We ¡ it.</p></div>',
        '<p>We § <span lang="es">the ¤</span> and <span lang="en-GB">then § it</span>.</p>',
        "<p>We § <q>all that they ¡ then</q> and <cite>what we ¡ from them</cite>.</p>",
        "<p>we ¡ the river<br>and ¡ the stones.</p>",
        '<p><?php echo $a->b("we ¤ it");\n\n?> and <% a > "we ¤ it" %> is what we §.</p>',
        '<a href="<?= f("a") ?> we ¤ it">We § it.</a>',
        "<p>We § \\[ a ¤ b \\] and \\(¤\\) and $$ a ¤ b $$ today.</p>",
        '<img src="¤" alt="We ¡ it"><h2 id="a">How we § mail</h2>',
        "<p>{# We ¤ it #}We § it.</p>",
    ],
    "a.rst": [
        "It begins:\n\n   We ¡ it.\n\n   - They ¡ it.\n   - We ¡ it.",
        "Term\n   We § it.\n\n   They § it.",
        "- We § it.\n\n  They § it.\n\n     We ¡ it.",
        ".. note:: We § it.\n\n   They § it.",
        ".. function:: f(a)\n\n   We § it.\n\n   - They § it.\n   - We § it.\n\n   They § it.",
        ".. epigraph::\n\n   We ¡ it.",
        ".. unheard::\n\n   We ¡ it.",
        ".. glossary::\n\n   The ¡ mail\n      We § it.",
        ".. list-table:: We ¡ it\n\n   * - We § it.",
        "| We ¡ it.\n| They ¡ it.",
        "How we ¡ mail\n======================",
    ],
    "a.org": [
        "#+BEGIN_QUOTE\nWe ¡ it.\n\nThey ¡ it.\n#+END_QUOTE",
        "#+begin_verse\nWe ¡ it.\n#+end_verse",
        "#+begin_center\nWe § it.\n#+end_center",
        "#+RESULTS:\nWe ¡ it.",
        "* How we ¡ mail",
    ],
    "a.adoc": [
        "____\nWe ¡ it.\n\nThey ¡ it.\n____",
        "[quote, Ann]\nWe ¡ it.",
        "[verse]\n____\nWe ¡ it.\n\nThey ¡ it.\n____",
        "[NOTE]\n====\nWe § it.\n====",
        "> We ¡ it.",
        'We § "`all that they ¡ then`" today.',
        ",===\nWe ¡ it.\n,===",
        ":description: We ¡ it",
        "== How we ¡ mail",
    ],
    "a.tex": [
        "She said, ``We ¡ it.'' Then we § it.",
        "She said, `We ¡ it.' Then we § it.",
        "We call it \\emph{¡} here. Do not write \\emph{¤}.",
        "\\section{How we § mail}",
        "\\begin{verbatim}\nWe ¤ it.\n\\end{verbatim}",
    ],
    "a.typ": ["= How we § mail", "We § `¤` today."],
}
WHOLE_FILES = [
    ("a.md", "---\ntitle: We ¡ it\nslug: we ¤ it\ndescription: >\n  We ¡ it.\n\n  They ¡ it.\n---\n\nWe § it."),
    ("a.md", "+++\ntitle = 'We ¡ it'\nurl = \"we ¤ it\"\n+++\nWe § it."),
    ("a.md", '{\n  "title": "We \\"¡ it all at once\\"",\n  "slug": "we ¤ it"\n}\n\nWe § it.'),
    ("a.md", "Title: We ¡ it\nSlug: we ¤ it\n\nWe § it."),
    ("a.md", "Note: we § it.\n\nWe § it."),
    ("a.html", "---\nlayout: we ¤ it\n---\n<p>We § it.</p>\n<?php\n\necho 1; // We ¡ it.\n"),
    ("a.txt", "We § it.\n\n-----Original Message-----\nFrom: Bob\n\nWe ¤ it.\n\nThey ¤ it."),
    ("a.txt", "From: Ann\nSent: Monday\n\nWe § it.\n\nFrom: Bob\nSent: Sunday\n\nWe ¤ it."),
    ("a.js", "// We § it.\n\n// @flow we ¡ it\n"),
    ("COMMIT_EDITMSG", "fixup! Log what we ¡\n\nWe § it:\n\n> We ¡ it.\n"),
    ("a.py", '"""We § it.\n\nUsage:\n  tool ¡ it\n\nOptions:\n  -a  We ¡ it.\n"""\n# We § it.\n'),
    ("a.py", 'f(\n    """\n    We ¤ it.\n    """\n)\na = \\\n    """We ¤ it."""\n"""We ¤ it.""".split()\n# We § it.\n'),
    ("a.py", 'def p_a(p):\n    """We ¤ it."""\n'),
    ("a.py", 'def f(a=(1,)):\n    r"""We § it.\n\n    Args:\n        a: We § it.\n    """\n'),
    ("a.py", "# We § it, as in:\n#\n#     we ¡ it\n#\n# They § it.\n\n# CHECK: We ¡ it.\n"),
    ("a.py", f'a = """{"x" * 3000}\n# We ¤ it.\n"""\n# We § it.\n'),
    ("a.py", '# We § it.\na = """\n' + "b\n\n" * 50_000 + '# We ¤ it.\n"""\n# We § it.\n'),
    ("a.go", "// +build ¤\n\n// We § it.\nfunc ExampleA() {\n\t// Output:\n\t// We ¡ it.\n}\n\n// We § it.\n"),
    ("a.go", '// We § it.\npackage a\n\n// We ¡ it.\nimport "C"\n\n//export we ¡ it\n'),
]  # fmt: skip
SLIP = "recieved"


def filled(sample, fixed=SLIP):
    return re.sub("[¡¤]", SLIP, sample).replace("§", fixed)


def seen(sample, name):
    """The sample, with each slip's sign set by what was found on it."""
    text = filled(sample)
    findings = Analysis(snapshot(text, ScriptedChecker(), find_format(None, name))).check_all()
    signs = {text.find(SLIP, finding.start): "§" if finding.is_sure else "¡" for finding in findings}
    return re.sub(SLIP, lambda slip: signs.get(slip.start(), "¤"), text)


def parts_of(name):
    common = [f"<p>{part}</p>".replace("\n\n", "</p>\n<p>") for part in ANY_FORMAT] if name == "a.html" else ANY_FORMAT
    return [part for part in common if not (name == "a.tex" and "%" in part)] + PARTS[name]


@pytest.mark.parametrize(
    ("name", "sample"),
    [*((name, part) for name in PARTS for part in parts_of(name)), *WHOLE_FILES],
    ids=lambda value: value[:40],
)
def test_a_slip_is_fixed_or_shown_or_passed_over(name, sample):
    assert seen(sample, name) == sample


@pytest.mark.parametrize("name", [*PARTS, "a.ipynb"])
def test_in_generated_documents_only_the_writers_prose_changes(name, cli, write, monkeypatch):
    script_the_commands(monkeypatch)
    rng = random.Random(name)
    for line_end, encoding, shortest in (("\n", "utf-8", 1), ("\r\n", "utf-8-sig", 200), ("\n", "utf-16", 1000)):
        monkeypatch.setattr(stretches, "SHORTEST", shortest)
        parts = [f"{part}\n\nSo it goes.\n\n" for part in rng.choices(parts_of(name.replace("ipynb", "md")), k=30)]
        if name == "a.ipynb":  # Jupyter makes a heading's anchor from its words, whatever follows them.
            cells = [{"cell_type": "markdown", "source": p.splitlines(True)} for p in parts if "{#mail}" not in p]
            parts = [json.dumps({"cells": cells, "nbformat": 4}, indent=1, ensure_ascii=False)]
        sample = "".join(parts).replace("\n", line_end)
        path = write(name, filled(sample).encode(encoding))
        assert cli("fix", name, "--write").status == 0
        assert path.read_bytes().split(b"\n") == filled(sample, "received").encode(encoding).split(b"\n")


@pytest.mark.parametrize("name", PARTS)
def test_after_edits_the_marks_are_those_of_a_fresh_reading(name, monkeypatch):
    monkeypatch.setattr(stretches, "SHORTEST", 20)
    rng, syntax, prose = random.Random(name), Syntax(find_format(None, name)), None
    text = filled("\n\n".join(rng.choices(parts_of(name), k=15)))
    for _ in range(30):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(parts_of(name))[: rng.choice([0, 1, 12, 200])] + text[at + rng.choice([0, 9]) :]
        prose, fresh = read_prose(text, syntax, prose), read_prose(text, syntax)
        assert [(s.text, s.marked) for _, s in prose.sentences()] == [(s.text, s.marked) for _, s in fresh.sentences()]


def test_code_that_is_too_slow_to_read_whole_is_in_doubt(monkeypatch):
    monkeypatch.setattr(comments, "_SECONDS_TO_START", -1)
    monkeypatch.setattr(comments, "_PIECE", 20)
    assert seen("# We § it.\n" + "a = 1\n" * 9, "a.py").startswith("# We ¡ it.")


NAMES = {"Tomorow": ["Tomorrow"], "Wendesday": ["Wednesday"], "Bora Bora": ["Bora"], "runnin": ["running"]}


@pytest.mark.parametrize(
    ("text", "findings", "fixed"),
    [
        ("Ask Dr. Tomorow about it.", 0, None),
        ("Send the Tomorow header with it.", 0, None),
        ("They were runnin' all day.", 0, None),
        ("We asked Tomorow about it.", 1, None),
        ("Tomorow Jones asked about it.", 1, None),
        ("Tomorow et al. asked the same of all the others.", 1, None),
        ("Best wishes,\n\nTomorow", 1, None),
        ("We flew to Bora Bora in May.", 1, None),
        ("Tomorow we ask about it.", 1, "Tomorrow we ask about it."),
        ("We asked on Wendesday.", 1, "We asked on Wednesday."),
        ("They were runnin all day.", 1, "They were running all day."),
    ],
)
def test_a_name_is_not_changed_unread(text, findings, fixed):
    document = snapshot(text, ScriptedChecker(NAMES))
    assert (len(Analysis(document).check_all()), fix(document).text) == (findings, fixed or text)


@pytest.mark.parametrize(
    ("language_id", "other"),
    [
        ("markdown", "> The colour of the harbour."),
        ("markdown", "She said, 'The colour of the harbour.'"),
        ("markdown", "They spell them *colour* and *harbour*."),
        ("plaintext", "> The colour of the harbour."),
        ("org", "#+begin_verse\nThe colour of the harbour.\n#+end_verse"),
        ("restructuredtext", "   The colour of the harbour."),
    ],
)
def test_the_words_of_others_have_no_say_in_the_dialect(language_id, other):
    text = f"We chose the color first.\n\n{other}\n"
    assert Analysis(snapshot(text, ScriptedChecker(), language_id)).check_all() == []
    own = Analysis(snapshot("We chose the color first.\n\nThe colour of the harbour.", ScriptedChecker())).check_all()
    assert [finding.text for finding in own] == ["color"]
