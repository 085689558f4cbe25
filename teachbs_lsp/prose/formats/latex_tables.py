"""What LaTeX's common macros and environments mean for prose."""

from typing import NamedTuple

from teachbs_lsp.english.word_classes import word_set


class Macro(NamedTuple):
    """`skipped` arguments in braces are not prose (-1: all that follow). The role says what comes next."""

    role: str
    skipped: int = 0


def _all(role: str, skipped: int, names: str) -> dict[str, Macro]:
    return dict.fromkeys(names.split(), Macro(role, skipped))


MACROS = {
    # The next argument goes on with the sentence.
    **_all("text", 0, """emph textbf textit textsl textsf textrm textup textmd textnormal text underline uline mbox
        hbox enquote textquote hl alert added centerline fbox MakeUppercase hyperref uncover only"""),
    **_all("text", 1, "textcolor colorbox href hyperlink parbox raisebox scalebox rotatebox"),
    **_all("text", 2, "multicolumn multirow resizebox"),
    # The next argument is a block of its own.
    **_all("heading", 0, """part chapter section subsection subsubsection paragraph subparagraph title subtitle
        frametitle framesubtitle"""),
    **_all("aside", 0, "footnote footnotetext caption subcaption thanks marginpar abstract intertext epigraph"),
    **_all("aside", 1, "captionof"),
    **_all("noun", -1, """ref eqref pageref cref Cref autoref vref nameref crefrange subref Sexpr
        texttt textsc code SI si qty num unit ang SIrange gls Gls glspl
        Glspl ac acp acs acl acrshort acrlong acrfull ensuremath ce email doi foreignlanguage today"""),
    **_all("reference", -1, "citet Citet textcite Textcite citeauthor citeyear citealt citetitle"),  # Always nouns.
    **_all("citation", -1, "cite citep citealp autocite Autocite parencite footcite supercite smartcite cites"),
    **_all("ignore", -1, """label index vspace hspace includegraphics input include usepackage documentclass nocite
        bibliography bibliographystyle addbibresource setlength addtolength setcounter addtocounter pagestyle
        thispagestyle pagenumbering hypersetup graphicspath geometry author date institute affiliation address
        keywords todo color rule cline cmidrule phantom textsuperscript footnotemark lstinputlisting lstset tikzset
        addcontentsline selectlanguage fontsize captionsetup rowcolor cellcolor definecolor tikz markboth
        SweaveOpts SweaveInput"""),
    **_all("ignore", 0, """noindent indent centering raggedright raggedleft maketitle tableofcontents listoffigures
        listoftables appendix newpage clearpage cleardoublepage pagebreak linebreak nolinebreak smallskip medskip
        bigskip hfill vfill hline toprule midrule bottomrule tiny scriptsize footnotesize small normalsize large Large
        LARGE huge Huge bf it em sl rm sf sc bfseries itshape scshape normalfont selectfont protect relax xspace
        printbibliography pause frontmatter mainmatter backmatter makeatletter makeatother fi else qed"""),
    **_all("definition", 2, """newcommand renewcommand providecommand DeclareMathOperator DeclareRobustCommand
        newtheorem"""),
    **_all("definition", 3, "newenvironment renewenvironment NewDocumentCommand newacronym"),
    **_all("definition", 1, "def gdef edef"),
    **_all("verbatim", 0, "verb lstinline url path nolinkurl"),
    **_all("verbatim", 1, "mintinline"),
}  # fmt: skip

# Each starts a step of an algorithm. The packages differ in their capitals, so these are in lower case.
STEPS = {
    **_all("text", 0, """state statex require ensure input output return print if elsif elseif eif uif lif for forall
        foreach while until kwin kwout kwdata kwresult kwret"""),
    **_all("aside", 0, "comment tcp tcc"),
    **_all("ignore", 2, "procedure function"),
    **_all("ignore", 0, "else loop repeat endif endfor endwhile endloop endprocedure endfunction ;"),
}  # fmt: skip
JOINERS = {"hyp": "-", "fshyp": "/", "slash": "/", "nobreakdash": ""}
THIN_SPACES = frozenset((",", ";", ":", "quad", "qquad", "thinspace"))
SYMBOLS = {
    **JOINERS,
    **{mark: mark for mark in "%$&#_{}"},
    **dict.fromkeys((" ", "\n", "\t", "newline", "space", "enspace"), " "),
    **dict.fromkeys(("-", "/", "@", "!"), ""),
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "..."),
    **dict(zip(("ss", "ae", "AE", "oe", "OE", "o", "O", "aa", "AA", "l", "L", "i", "j"), "ßæÆœŒøØåÅłŁij", strict=True)),
    **{"LaTeX": "LaTeX", "TeX": "TeX", "textendash": "–", "textemdash": "—", "S": "§", "pounds": "£"},
    **{"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "textquoteright": "'", "textquoteleft": "'"},
}
LIGATURES = {"``": '"', "''": '"', "`": "'", "~": " ", "--": "–", "---": "—"}
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        strict=True,
    )
)

MATHS = word_set("equation align alignat flalign gather multline eqnarray displaymath math split dmath IEEEeqnarray")
NOT_PROSE = word_set(
    "verbatim Verbatim lstlisting minted alltt comment tikzpicture tikzcd pgfpicture picture circuitikz axis forest "
    "prooftree Sinput Soutput Scode thebibliography filecontents CCSXML otherlanguage"
)
UNSEEN = word_set("comment thebibliography filecontents CCSXML")
NOT_SENTENCES = word_set(
    "algorithm algorithmic itemize enumerate description tabular tabularx tabulary longtable tblr frame"
)
