"""The writer's own macros and environments, and whose words a LaTeX or Typst file holds."""

import random

import made_up
import pytest
from marked import prose

from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose import stretches
from teachbs_lsp.prose.blocks import Origin
from teachbs_lsp.prose.document import read_prose

CODE = "a = the the\n\nb"
MACROS = [
    # Text
    (r"\newcommand{\rev}[1]{\textcolor{blue}{#1}}", r"We \rev{got} it.", ["We got it."]),
    (r"\def\rev#1{{\leavevmode\unheardof\color{blue}#1}}", r"We \rev{got} it.", ["We got it."]),
    (r"\newcommand*\term[1]{\textbf{#1}\index{#1}}", r"A \term{set} is.", ["A set is."]),
    (r"\newcommand{\rev}[2][red]{\textcolor{#1}{#2}}", r"We \rev[blue]{got} \rev{it}.", ["We got it."]),
    (r"\NewDocumentCommand{\rev}{s O{red} +m}{\emph{#3}}", r"We \rev*[x]{got} it.", ["We got it."]),
    (r"\newcommand{\swap}[2]{\emph{#2}}", r"We \swap{old wrds go here}{got} it.", ["We got it."]),
    (r"\newcommand{\q}[1]{``#1''}", r"It is \q{fine} now.", ['It is "fine" now.']),
    (r"\newcommand{\rev}[1]{\ifdraft\emph{#1}\else#1\fi}", r"We \rev{got} it.", ["We got it."]),
    (r"\newcommand{\rev}[1]{#1}", "\\rev{One.\n\nTwo.} Three.", ["One.", "Two.", "Three."]),
    ("\\newcommand{\\rev}[1]{% why }\n  \\emph{#1}%\n}", r"We \rev{got}, then.", ["We got, then."]),
    (r"\let\rev\emph", r"We \rev{got} it.", ["We got it."]),
    (r"\newcommand{\a}[1]{\b{#1}}\newcommand{\b}[1]{\emph{#1}}", r"We \a{got} it.", ["We got it."]),
    (r"\newcommand{\fn}[1]{\footnote{#1}}", r"It works\fn{Yes.} now.", ["It works now.", "Yes."]),
    (r"\newcommand{\sect}[2]{\section{#1}\label{#2}}", r"One \sect{Aims}{a-b} Two.", ["One", "Aims", "Two."]),
    (r"\newcommand{\fig}[2]{\begin{figure}\includegraphics{#1}\caption{#2}\end{figure}}", r"\fig{a}{Cat}", ["Cat"]),
    (r"\newcommand{\rev}{\textcolor{blue}}", r"We \rev{got} it.", ["We got it."]),
    # Words
    (r"\newcommand{\fig}{Figure~\ref}", r"See \fig{the-plot} now.", ["See Figure ▢ now."]),
    (r"\newcommand{\wrt}{with respect to\xspace}", r"Go \wrt the sum.", ["Go with respect to the sum."]),
    (r"\def\etc{and so on }", r"Cats \etc, too.", ["Cats and so on, too."]),
    (r"\newcommand{\figref}[1]{Figure~\ref{#1}}", r"See \figref{a b c}.", ["See Figure ▢."]),
    (r"\newcommand{\R}{\ensuremath{\mathbb{R}}}", r"In \R{} it is.", ["In ▢ it is."]),
    (r"\newcommand{\hide}[1]{}", r"It works \hide{not at all so}.", ["It works."]),
    (r"\newcommand{\c}[1]{\citep{#1}}", r"As in \c{a}, it works \c{b}.", ["As in ▢, it works."]),
    (r"\newcommand{\x}{one}\renewcommand{\x}{two}\providecommand{\x}{six}", r"Take \x.", ["Take two."]),
    ("\\def\\x{one}\n% \\def\\x{two}\n\\verb|\\def\\x{six}|\n", r"Take \x.", ["Take one."]),
    # Code and maths
    (r"\newcommand{\cmd}[1]{\texttt{#1}}", r"Run \cmd{all of the the tests}.", ["Run ▢."]),
    (r"\newcommand{\cmd}[1]{{\small\tt #1}}", r"Run \cmd{all of the the tests}.", ["Run ▢."]),
    (r"\newcommand{\cmd}{\lstinline[style=a]}", r"Run \cmd|all of { them|.", ["Run ▢."]),
    (r"\newcommand{\mono}{\ttfamily\small}", r"Run {\mono all of them}.", ["Run ▢."]),
    (r"\renewcommand{\hl}[1]{\texttt{#1}}", r"Run \hl{all of them}.", ["Run ▢."]),
    (r"\NewDocumentCommand\cmd{v}{\texttt{#1}}", r"Run \cmd|a % b| now.", ["Run ▢ now."]),
    (r"\newmintinline{python}{}\newmintinline[sh]{bash}{}", r"Run \pythoninline|a b| or \sh{c}.", ["Run ▢ or ▢."]),
    (r"\MakeShortVerb{\|}", r"Run |the the $| now.", ["Run ▢ now."]),
    (r"\newcommand{\m}[1]{$#1$}", r"Let \m{an of the} be.", ["Let ▢ be."]),
    (r"\newcommand{\eq}[1]{\begin{align}#1\end{align}}", r"We get \eq{a a.} Then stop.", ["We get ▢.", "Then stop."]),
    (r"\def\be{\begin{align}}\def\ee{\end{align}}", r"So \be a \eel a. \ee Then stop.", ["So ▢.", "Then stop."]),
    (r"\def\be{\begin{align}}\def\ee{\end{align}}", r"So \begin{align} a \ee for all.", ["So ▢ for all."]),
    (r"\def\be{\[}\def\ee{\]}", r"So \be a a \ee for all.", ["So ▢ for all."]),
    (r"\def\be{$$}\def\ee{$$}", r"So \be a a \ee for all.", ["So ▢ for all."]),
    (r"\def\bal#1\eal{\begin{align}#1\end{align}}", r"So \bal a a \eal for all.", ["So ▢ for all."]),
    (r"\def\bi{\begin{itemize}}\def\ei{\end{itemize}}\def\ii{\item}", r"\bi\ii One \ii Two\ei", ["One", "Two"]),
    # What cannot be followed is read as an unknown macro is, and what a class restyles stays what it was.
    (r"\newcommand{\x}[1]{\unheardof{#1}}", r"A \x{b} and \x{some real prose}.", ["A ▢ and some real prose."]),
    (r"\newcommand{\x}[1]{\gdef\kept{#1}}", r"\x{Some real prose}", ["Some real prose"]),
    (r"\newcommand{\who}{}\newcommand{\setwho}[1]{\renewcommand{\who}{#1}}", r"By \who{} alone.", ["By ▢ alone."]),
    (r"\newenvironment{task}{\arabic{n}.}{}\let\ldots\@dots", r"\begin{task}Wait\ldots\end{task}", ["Wait..."]),
    (r"\renewcommand{\section}[1]{\textbf{#1}}", r"\section{Aims} We try.", ["Aims", "We try."]),
    (r"\def\a{x \a}\def\b#1{\c{#1}}\def\c#1{\b{#1}}\let\d\e\let\e\d", r"So \a, \b{x}, \d.", ["So ▢, ▢, ▢."]),
]  # fmt: skip


@pytest.mark.parametrize(("preamble", "body", "expected"), MACROS)
def test_a_macro_means_what_its_definition_says(preamble, body, expected):
    assert prose(f"{preamble}\n\n{body}", "latex") == expected
    document = f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}"
    for line_end in ("\n", "\r\n", "\r"):
        assert prose(document.replace("\n", line_end), "latex") == expected


@pytest.mark.parametrize(
    "definition",
    [
        r"\lstnewenvironment{pycode2}[1][]{\lstset{#1}}{}",
        r"\DefineVerbatimEnvironment{pycode2}{Verbatim}{frame=single}",
        r"\newminted[pycode2]{python}{linenos}",
        r"\newtcblisting[auto counter]{pycode2}[1][]{listing only,#1}",
        r"\NewTCBListing{pycode2}{ O{} }{listing only}",
        r"\newenvironment{pycode2}{\small\verbatim}{\endverbatim}",
        r"\newenvironment{pycode2}{\VerbatimEnvironment\begin{center}\begin{minted}{c}}{\end{minted}\end{center}}",
        r"\newenvironment{pycode2}{\begin{quote}\ttfamily}{\end{quote}}",
        r"\lstnewenvironment{inner}{}{}\NewDocumentEnvironment{pycode2}{}{\begin{inner}}{\end{inner}}",
        r"\newenvironment{pycode2}{\[}{\]}",
        r"\NewEnviron{pycode2}{\begin{equation}\begin{split}\BODY\end{split}\end{equation}}",
        r"\excludecomment{pycode2}",
    ],
)
def test_own_listings_and_maths_are_not_prose(definition):
    text = f"{definition}\nOne.\n\\begin{{pycode2}}\n{CODE}\n\\end{{pycode2}}\nTwo."
    assert prose(text, "latex") == ["One.", "Two."]


def test_minted_names_an_environment_after_its_language():
    assert prose(f"\\newminted{{c}}{{}}\\begin{{ccode*}}{{a}}\n{CODE}\n\\end{{ccode*}}\nTwo.", "latex") == ["Two."]


def test_settings_win_over_definitions():
    text = r"\newcommand{\a}[1]{\texttt{#1}}\def\b#1{\a{#1}}\excludecomment{c}A \a{b} \b{c}.\begin{c}Two.\end{c}"
    settings = {"latex_macros": (("a", "text"),), "latex_environments": (("c", "text"),)}
    assert prose(text, "latex", **settings) == ["A b c.", "Two."]


def test_expansion_is_bounded():
    names = ["\\m" + "x" * level for level in range(60)]
    doubling = "".join(f"\\def{name}{{{name}x {name}x}}" for name in names) + f"\\def{names[-1]}x{{ha}}"
    assert prose(f"{doubling} So {names[0]}, {names[-4]}, {names[-1]}.", "latex") == ["So ▢, ▢, ha ha."]
    assert prose("\\def\\a#1{#1}" + "\\a{" * 2000 + "}" * 2000 + "\n\nThe end.", "latex")[-1] == "The end."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"It reaches \input{acc.txt} on it.", ["It reaches ▢ on it."]),
        ("It reaches\n\\input{acc}\\% now. Use \\includegraphics{a} Here.", ["It reaches ▢% now.", "Use ▢ Here."]),
        ("One.\n\\input{a}\n\\subimport{b/}{c}\nTwo.", ["One.", "Two."]),
        ("\\newglossaryentry{a}\n{\n name={bfr}, % b\n description={A box, or bag},\n sort=x}", ["A box, or bag"]),
        ("\\newacronym[description=A way]{a}{SVM}{support vector}\n\\begin{document}", ["A way", "support vector"]),
        (r"\longnewglossaryentry{a}{name=b}{One." + "\n\nTwo.}", ["One.", "Two."]),
        (r"\DeclareAcronym{a}{short=A, long=an arm}\acro{b}[B]{a bay}", ["an arm", "a bay"]),
        (r"\nomenclature{$c$}{Speed of light}", ["Speed of light"]),
        (r"It is \textcquote[4]{key}{a law} and \blockcquote[see][4]{key}[.]{a rule}.", ["It is a law and a rule."]),
        (r"\begin{lemma}[Small sets]It holds.\end{lemma}\begin{figure}[htbp]\end{figure}", ["Small sets", "It holds."]),
        (r"\newtheorem{obs}{Observation}[section]\begin{obs}[Small sets]\end{obs}", ["Small sets"]),
        (r"\newtcolorbox{tip}[2]{colback=#1,title=#2}\begin{tip}{red}{Take care}Go.\end{tip}", ["Take care", "Go."]),
        ("\\begin{lstlisting}[language=C,caption={A loop}]\nx y\n\\end{lstlisting}", ["A loop"]),
        (r"\caption[The short form]{The long form.}", ["The short form", "The long form."]),
    ],
)  # fmt: skip
def test_prose_in_and_around_commands(text, expected):
    assert prose(text, "latex") == expected


def words_from(origin, text, name):
    sentences = read_prose(text, Syntax(name)).sentences()
    return " ".join(w.text for _, s in sentences for w in s.words if origin in s.origin(w.start, w.end))


@pytest.mark.parametrize(
    ("name", "origin", "text"),
    [
        ("latex", Origin.QUOTED, "No \\begin{quote}Yes \\begin{quote}\\end{quote}\n\nyes\\end{quote} no"),
        ("latex", Origin.QUOTED, "No \\blockquote[A]{Yes\n\nyes} no"),
        ("latex", Origin.QUOTED, r"No \enquote*{Yes} no \textcquote[4]{key}{yes} no"),
        ("latex", Origin.QUOTED, r"No \epigraph{Yes}{yes} no"),
        ("latex", Origin.QUOTED, r"\newcommand{\q}[1]{\enquote{#1}}No \q{Yes yes} no"),
        ("latex", Origin.QUOTED, r"\newenvironment{said}{\quote\em}{\endquote}No \begin{said}Yes yes\end{said} no"),
        ("latex", Origin.QUOTED, "\\def\\bq{\\begin{quote}}\\def\\eq{\\end{quote}}No \\bq Yes\n\nyes \\eq no"),
        ("latex", Origin.QUOTED, r"No \foreignquote{english}{Yes yes} \foreignquote{german}{nein} no"),
        ("latex", Origin.VERSE, "No \\begin{verse}Yes\\\\\n\nyes\\end{verse} no"),
        ("latex", Origin.FOREIGN, "No \\selectlanguage{german}Yes\n\nyes \\selectlanguage{british} no"),
        ("latex", Origin.FOREIGN, r"\begin{abstract}\selectlanguage{french}Yes {yes}\end{abstract} No"),
        ("latex", Origin.DOUBTFUL, r"\def\a#1{{\fontfamily{pcr}\selectfont #1}}No \a{Yes yes} no"),
        ("latex", Origin.DOUBTFUL, r"No \begin{shellsession}Yes yes\end{shellsession} no"),
        ("typst", Origin.QUOTED, "No #quote(block: true)[Yes\n\n  yes] no"),
        ("typst", Origin.QUOTED, "No #align(center, quote[Yes]) #figure(quote(block: true)[yes], caption: [no])"),
        ("typst", Origin.FOREIGN, 'No #text(fill: rgb("a"), lang: "de")[Yes yes] no #text(lang: "en")[no]'),
        ("typst", Origin.FOREIGN, 'No\n#set text(lang: "de")\nYes\n\nyes #text(lang: "en")[no]'),
        ("typst", Origin.FOREIGN, 'No #[#set text(lang: "de")\nYes yes] no'),
    ],
)  # fmt: skip
def test_words_that_are_not_the_writers_own_are_marked(name, origin, text):
    assert words_from(origin, text, name) == "Yes yes"


def test_another_language_is_left_out_but_english_is_read():
    text = r"A \foreignlanguage{german}{Haus} or \textfrench{mot} \foreignlanguage{english}{is so}."
    assert prose(text, "latex") == ["A ▢ or ▢ is so."]
    text = (
        r"\begin{otherlanguage*}{german}Nein.\end{otherlanguage*}\begin{otherlanguage}{english}Yes.\end{otherlanguage}"
    )
    assert prose(text + r"\begin{french}Non.\end{french}", "latex") == ["Yes."]


def test_a_fix_keeps_to_the_writers_own_text(rule):
    rule("tea", "the")
    rule("cat(?= sat)", "cat,")
    preamble = r"\def\rev#1{\emph{#1}}\def\w{tea}\def\N{Big tea}" + "\n\n" + "Filler.\n\n" * 500
    text = preamble + r"So \rev{tea cat} sat on \w{} \N{} \unheardof{all of tea mat} \enquote{tea}."
    found = [(f.text, f.suggestions[0], f.is_protected) for f in made_up.check(text, language_id="latex")]
    quoted = ("tea", "the", True)
    assert found == [("tea", "the", False), ("cat}", "cat},", False), ("\\w", "the", True), quoted, quoted]


@pytest.mark.parametrize("seed", range(5))
def test_cuts_and_edits_do_not_change_what_macros_mean(seed, monkeypatch):
    rng = random.Random(seed)
    parts = [part for each in rng.sample(MACROS, 12) for part in each[:2]]
    parts += ["\\enquote{One.\n\nTwo.}", "\\selectlanguage{german}", "\\selectlanguage{english}", *["We met."] * 9]
    text, kept = "\n\n".join(rng.sample(parts, len(parts))), None
    for _ in range(25):
        monkeypatch.setattr(stretches, "SHORTEST", 1)
        kept = read_prose(text, Syntax("latex"), kept)
        monkeypatch.setattr(stretches, "SHORTEST", len(text))
        cut, whole = (
            [(at + s.source_span()[0], s.text, s.marked) for at, s in each.sentences()]
            for each in (kept, read_prose(text, Syntax("latex")))
        )
        assert cut == whole
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(parts)[: rng.choice([0, 3, 200])] + text[at + rng.choice([0, 1]) :]
