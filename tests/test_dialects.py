"""Prose in the corners of each format, and sentences that flow around markup."""

import pytest
from marked import prose

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.document import read_prose

MD, TEX, RST = "markdown", "latex", "restructuredtext"
CORNERS = [
    (MD, "```{note}\nWe got it.\n```\nAfter.", ["We got it.", "After."]),
    (MD, "```{note} We got\nit.\n```", ["We got it."]),
    (MD, ":::{tip}\n:class: dropdwn\n:open:\n\nKeep a key.\n:::", ["Keep a key."]),
    (MD, "~~~{admonition} My title\n---\nclass: tp\n---\nThe body.\n~~~", ["My title", "The body."]),
    (MD, "````{warning}\nRun it.\n```py\ncod\n```\nThen stop.\n````", ["Run it.", "Then stop."]),
    (MD, "```{figure} a pic.png\n:name: fg\n\nThe caption.\n```", ["The caption."]),
    (MD, ":::{code-block} py\ncod here\n:::\n\n```{toctree}\nintro\n```\n```{r}\ncod\n```\nEnd.", ["End."]),
    (MD, "````md\n```{note}\nAn example.\n```\n````\nEnd.", ["End."]),
    (MD, "- One.\n\n  ```{note}\n  Two.\n  ```", ["One.", "Two."]),
    (MD, "(my-lbl)=\n# Head\n\n% a commnt\nSee {ref}`lbl`, it works {cite}`a`.", ["Head", "See ▢, it works."]),
    (MD, "# Head\n:label:`sec_a`\n\nAs in\n:numref:`sec_b`, it works :cite:`a,b`.", ["Head", "As in ▢, it works."]),
    (MD, r"As \citet{lee} say in Table~\ref{t_1}, it works~\citep[p.~3]{a}.", ["As ▢ say in Table ▢, it works."]),
    (MD, r"It works \cite[see the proof in][]{a}\label{b}.", ["It works.", "see the proof in"]),
    (MD, "It works [for a survey see @a, p. 3; @b].", ["It works.", "for a survey see"]),
    (MD, "Let $ x_1 $ be it, for $ 5 or $ 6.", ["Let ▢ be it, for $ 5 or $ 6."]),
    (TEX, "<<>>=\nmean(a$b)\n@\nWe got \\Sexpr{n} replies.", ["We got ▢ replies."]),
    (TEX, "One.\n<<a, echo=FALSE>>=\nx@y\n\nprnt\n<<b>>=\nz\n@ % end\nTwo.", ["One.", "Two."]),
    (TEX, "\\author{A. Wrtr\\thanks{No funds.} \\and B\n\\thanks{None.}}\n\\begin{document}", ["No funds.", "None."]),
    (
        TEX,
        "\\begin{algorithmic}[1]\\Procedure{Fnd}{$a$}\n\\State Wait a bit \\Comment{For now}\n"
        "\\IF{it is empty}\\STATE Stop\\ENDIF\\EndProcedure\\end{algorithmic}",
        ["Wait a bit", "For now", "it is empty", "Stop"],
    ),
    (TEX, r"It works \citep[see the proof in][ch.~2]{a}.", ["It works.", "see the proof in"]),
    (TEX, r"A low\hyp{}cost, high\hyp speed on\slash off valve.", ["A low-cost, high-speed on/off valve."]),
    (TEX, "One.\n\\[\\begin{tikzpicture}\n\n\\node [below of] {x};\\end{tikzpicture}\\]\nTwo.", ["One.", "Two."]),
    ("typst", '#figure(image("a b.png"), caption: "The \\"big\\" shop.")', ['The "big" shop.']),
    (
        "typst",
        '#show: paper.with(title: "My title", font: "Some Font")\nIt works @a20[as they prove].',
        ["My title", "It works.", "as they prove"],
    ),
    ("org", "It works [cite:for a survey see @a p. 3].", ["It works.", "for a survey see"]),
    ("asciidoc", "Press the ` key and type it in the `Nme` box.", ["Press the ▢ key and type it in the ▢ box."]),
    ("asciidoc", 'The dogs`\' bowl is "`very big`" now.', ["The dogs' bowl is very big now."]),
]
AROUND_A_DISPLAY = [
    (
        TEX,
        "Running\n\\begin{verbatim}\nmake\n\\end{verbatim}\nat the prompt works.",
        ["Running ▢ at the prompt works."],
    ),
    (
        TEX,
        "We get\n\n\\[ x, \\]\n\nwhere it holds. So\n\\[ y \\right. \\]\nThen stop.",
        ["We get ▢, where it holds.", "So ▢", "Then stop."],
    ),
    (
        TEX,
        "So\n\\begin{mine}\\Axiom$a$\\end{mine}\nis a proof of $x.$ Then stop.",
        ["So ▢ is a proof of ▢.", "Then stop."],
    ),
    (MD, "We get\n\n$$\nx,\n$$\n:eqlabel:`a`\n\nwhere it holds.", ["We get ▢, where it holds."]),
    (MD, "We get\n$$x.$$\nThen stop.", ["We get ▢.", "Then stop."]),
    (
        MD,
        "Run:\n\n```\na\n```\n\n```\nb\n```\n\nand wait. Or:\n\n    c\n\nThen stop.",
        ["Run: ▢ and wait.", "Or:", "Then stop."],
    ),
    (MD, "- run\n  ```\n  a\n  ```\n- then stop", ["run ▢", "then stop"]),
    (RST, "Running::\n\n  make\n\nworks, as\n\n.. math:: x,\n\nwhich holds.", ["Running: ▢ works, as ▢, which holds."]),
    ("typst", "We get\n\n$ x, $\n\nwhich holds for\n```\na\n```\nand more.", ["We get ▢, which holds for ▢ and more."]),
    ("org", "Running\n#+begin_src sh\nmake\n#+end_src\nworks.", ["Running ▢ works."]),
    ("asciidoc", "Running\n\n[source]\n----\nmake\n----\n\nworks.", ["Running ▢ works."]),
    ("html", "<p>Running</p><pre>make</pre><p>works.</p>", ["Running ▢ works."]),
]
NO_MADE_UP_SLIPS = [
    (TEX, r"It is (say $f(x))$ in $[0, 1)$, with $.$ and $y$.", ["It is (say ▢) in ▢, with ▢ and ▢."]),
    (MD, "If $f(x)$ is a _random_ one, $ y $ is too.", ["If ▢ is a random one, ▢ is too."]),
    (TEX, r"It works \cite{a}, \cite{b}. As in \cite{a}, \cite{b}.", ["It works.", "As in ▢, ▢."]),
    (
        TEX,
        r"Later, \cite{a} showed it (\cite{b}). So did Li et al.~\cite{c}.",
        ["Later, ▢ showed it.", "So did Li et al. ▢."],
    ),
    (
        TEX,
        r"It is $x$\,, they say \footnote{Yes.}. ``Go \cite{a}'' (\label{a} now).",
        ["It is ▢, they say.", '"Go" (now).', "Yes."],
    ),
    (MD, "It works [^1]. So <!-- a -->, it does [1]-[3].\n\n[^1]: Yes.", ["It works.", "So, it does.", "Yes."]),
    (RST, "See `the site <u>`_, and :term:`words <word>`.", ["See the site, and words."]),
    ("typst", 'It works #footnote[Yes.]. So /* a */, it does #label("a").', ["It works.", "So, it does.", "Yes."]),
]


@pytest.mark.parametrize(("name", "text", "sentences"), CORNERS + AROUND_A_DISPLAY + NO_MADE_UP_SLIPS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_prose(name, text, sentences, line_end):
    assert prose(text.replace("\n", line_end), name) == sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Please contact me. |Thank you.",
        "He said no. |Sam was ill. |it is modern art. |John may. |We left.",
        "It costs 5 min. |The rest is in Jan. |We met Li et al. |It is by Acme Inc. |They left.",
        "See no. 5 and art. 3, by Dr. Who vs. The Rest, e.g. The Times, in Fig. A. |It ended.",
        "(It rained.) |Sam left (with pens etc.) Monday.",
        "(If it is `a`. Then it is so.) |We left.",
        "It is by J. A. Smith and Prof. May.",
    ],
)
def test_where_sentences_end(marked):
    expected = [part.strip().replace("`a`", "▢") for part in marked.split("|")]
    assert prose(marked.replace("|", ""), MD) == expected


@pytest.mark.parametrize(
    ("name", "text", "whole"),
    [
        (MD, "It is so. We need\n\n- pens,\n- ink,\n\nand little else. That is all.", ["It is so.", "That is all."]),
        (TEX, "He says that\n\\begin{quote}\nwe are told so. It is true.\n\\end{quote}", ["It is true."]),
        (MD, "It is so.\n\n$$x$$\n\nwhere it holds.", ["It is so."]),
        (MD, "It is so\n\nthe end.\n\n- A list.\n\nthe end.", ["It is so", "the end.", "the end."]),
    ],
)
def test_a_part_of_a_sentence_is_not_held_to_be_a_whole_one(name, text, whole):
    sentences = [sentence for _, sentence in read_prose(text, Syntax(name)).sentences()]
    assert [sentence.text for sentence in sentences if sentence.kind is Kind.PARAGRAPH] == whole
