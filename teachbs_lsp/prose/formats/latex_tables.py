"""What LaTeX's common macros and environments mean for prose."""

from typing import NamedTuple

from teachbs_lsp.english.word_classes import word_set


class Macro(NamedTuple):
    """`skipped` arguments in braces are not prose (-1: all that follow). The role says what comes next."""

    role: str
    skipped: int = 0


def _all(role: str, skipped: int, names: str) -> dict[str, Macro]:
    return dict.fromkeys(names.split(), Macro(role, skipped))


# As babel and polyglossia name them.
ENGLISH = word_set("english american british canadian australian newzealand usenglish ukenglish en")
OTHER_LANGUAGES = word_set(
    "arabic basque bengali brazilian bulgarian catalan chinese croatian czech danish dutch esperanto estonian farsi "
    "finnish french german greek hebrew hindi hungarian icelandic irish italian japanese korean latin latvian "
    "lithuanian ngerman norsk norwegian persian polish portuguese romanian russian sanskrit serbian slovak slovenian "
    "spanish swedish syriac tamil thai turkish ukrainian urdu vietnamese welsh"
)

# Their first argument names a language. If that is English, what follows the skipped arguments is text.
LANGUAGE_FIRST = {
    **_all("text", 1, """foreignlanguage textlang foreignquote hyphenquote foreigntextquote hyphentextquote
        foreignblockquote hyphenblockquote hybridblockquote"""),
    **_all("text", 2, "foreigntextcquote hyphentextcquote foreignblockcquote hyphenblockcquote hybridblockcquote"),
}  # fmt: skip
# What they show is a noun within a sentence, and otherwise nothing.
FILES = word_set(
    "input include subfile subfileinclude import subimport inputfrom subinputfrom includefrom subincludefrom "
    "includegraphics lstinputlisting verbatiminput VerbatimInput inputminted SweaveInput"
)

MACROS = {
    # The next argument goes on with the sentence.
    **_all("text", 0, """emph textbf textit textsl textsf textrm textup textmd textnormal text underline uline mbox
        hbox textenglish hl alert added centerline fbox MakeUppercase hyperref uncover only"""),
    **_all("text", 1, "textcolor colorbox href hyperlink parbox raisebox scalebox rotatebox"),
    **_all("text", 2, "multicolumn multirow resizebox"),
    **_all("text", 0, "enquote textquote blockquote say"),
    **_all("text", 1, "textcquote blockcquote"),
    # The next argument is a block of its own.
    **_all("heading", 0, """part chapter section subsection subsubsection paragraph subparagraph title subtitle
        frametitle framesubtitle"""),
    **_all("aside", 0, "footnote footnotetext caption subcaption thanks marginpar abstract intertext"),
    **_all("epigraph", 0, "epigraph qitem dictum chapquote"),  # Each argument is a block of its own.
    **_all("aside", 1, "captionof"),
    # An entry of a glossary. Its prose is in the argument after those skipped, or under the keys in `PROSE_KEYS`.
    **_all("entry", 1, "newglossaryentry provideglossaryentry DeclareAcronym acro acrodef newacro nomenclature"),
    **_all("entry", 2, "longnewglossaryentry longprovideglossaryentry newacronym newabbreviation"),
    **_all("noun", -1, " ".join(f"text{language}" for language in OTHER_LANGUAGES)),
    **_all("noun", -1, """ref eqref pageref cref Cref autoref vref nameref crefrange subref Sexpr
        texttt textsc code SI si qty num unit ang SIrange gls Gls glspl
        Glspl ac acp acs acl acrshort acrlong acrfull ensuremath ce email doi today"""),
    **_all("reference", -1, "citet Citet textcite Textcite citeauthor citeyear citealt citetitle"),  # Always nouns.
    **_all("citation", -1, "cite citep citealp autocite Autocite parencite footcite supercite smartcite cites"),
    **dict.fromkeys(LANGUAGE_FIRST, Macro("noun", -1)),
    **dict.fromkeys(FILES, Macro("ignore", -1)),
    **_all("ignore", -1, """label index vspace hspace usepackage includeonly documentclass nocite
        bibliography bibliographystyle addbibresource setlength addtolength setcounter addtocounter pagestyle
        thispagestyle pagenumbering hypersetup graphicspath geometry author date institute affiliation address
        keywords todo color rule cline cmidrule phantom textsuperscript footnotemark lstset tikzset
        addcontentsline fontsize captionsetup rowcolor cellcolor definecolor tikz markboth
        SweaveOpts"""),
    **_all("ignore", 0, """noindent indent centering raggedright raggedleft maketitle tableofcontents listoffigures
        listoftables appendix newpage clearpage cleardoublepage pagebreak linebreak nolinebreak smallskip medskip
        bigskip hfill vfill hline toprule midrule bottomrule tiny scriptsize footnotesize small normalsize large Large
        LARGE huge Huge bf it em sl rm sf sc bfseries itshape scshape normalfont selectfont protect relax xspace
        printbibliography pause frontmatter mainmatter backmatter makeatletter makeatother fi else qed
        leavevmode ignorespaces unskip begingroup endgroup sffamily rmfamily upshape slshape mdseries nobreak"""),
    **_all("verbatim", 0, "verb Verb lstinline url path nolinkurl"),
    **_all("verbatim", 1, "mintinline mint"),
}  # fmt: skip
QUOTING = frozenset(name for name in MACROS if name.endswith("quote") or name == "say")
# A class redefines `\section` or `\cite` for the sake of looks, and they stay what they were.
FIXED = QUOTING | {name for name in MACROS if MACROS[name].role != "text"} | word_set("begin end item par \\ [ ] ( )")

# Each starts a step of an algorithm. The packages differ in their capitals, so these are in lower case.
STEPS = {
    **_all("text", 0, """state statex require ensure input output return print if elsif elseif eif uif lif for forall
        foreach while until kwin kwout kwdata kwresult kwret"""),
    **_all("aside", 0, "comment tcp tcc"),
    **_all("ignore", 2, "procedure function"),
    **_all("ignore", 0, "else loop repeat endif endfor endwhile endloop endprocedure endfunction ;"),
}  # fmt: skip
PROSE_KEYS = word_set("description long first text plural longplural long-plural-form title caption")
TYPEWRITER = word_set("tt ttfamily")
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
    **{"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "onedot": ".", "textquoteright": "'", "textquoteleft": "'"},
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
    "prooftree Sinput Soutput Scode thebibliography filecontents CCSXML BVerbatim LVerbatim SaveVerbatim "
    "VerbatimOut spverbatim verbatimtab boxedverbatim semiverbatim tcblisting pycode pyblock pyverbatim pyconsole "
    "sageblock sagesilent luacode asy"
)
UNSEEN = word_set("comment thebibliography filecontents CCSXML")
NOT_SENTENCES = word_set(
    "algorithm algorithmic itemize enumerate description tabular tabularx tabulary longtable tblr frame"
)
QUOTES = word_set("quote quotation quoting displayquote displaycquote savequote epigraphs")
VERSE = word_set("verse poem")
# The language is their first argument.
IN_A_LANGUAGE = word_set(
    "otherlanguage foreigndisplayquote hyphendisplayquote foreigndisplaycquote hyphendisplaycquote"
)
# What stands in brackets after these is their title.
TITLED = word_set(
    "theorem thm lemma lem corollary cor proposition prop definition defn example remark conjecture claim exercise "
    "proof"
)
_RANKED = (UNSEEN, MATHS | NOT_PROSE, OTHER_LANGUAGES, VERSE, QUOTES, NOT_SENTENCES, TITLED)


def rank(environment: str) -> int:
    """Of several environments around a text, the one of least rank says most about how to read it."""
    return next((at for at, names in enumerate(_RANKED) if environment in names), len(_RANKED))


def is_special(environment: str) -> bool:
    return rank(environment) < len(_RANKED)


def is_skipped(environment: str) -> bool:
    return environment in MATHS or environment in NOT_PROSE
