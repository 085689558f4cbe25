"""Finds where a LaTeX file defines macros and environments, and puts all the ways to do that in one form."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

import regex

from teachbs_lsp.core.limits import MAX_NESTING

LONGEST = 10_000
NAME = r"\\(?:[a-zA-Z@]++|[^\sa-zA-Z@])"

_GAP = r"(?:\s|%[^\n]*+)*+"
_GROUP = r"(?(DEFINE)(?P<group>\{(?:[^{}\\%]++|\\.|%[^\n]*+|(?&group))*+\}))"
_OPTIONS = rf"(?:{_GAP}\[(?P<option>(?:[^\[\]{{}}]|(?&group))*+)\])*+"


def _taking(count: int) -> regex.Pattern[str]:
    return regex.compile(rf"(?s){_GROUP}\*?(?:{_OPTIONS}{_GAP}(?P<argument>(?&group)|{NAME})){{{count}}}")


_DEF = regex.compile(rf"(?s){_GROUP}\s*+(?P<argument>{NAME})(?P<option>[^{{}}\n]{{0,80}}+)\s*+(?P<argument>(?&group))")
_LET = regex.compile(rf"\s*+(?P<argument>{NAME}) *+=? *+(?P<argument>{NAME})")
_MARK = regex.compile(rf"{_GROUP}\*?{_OPTIONS} ?\{{?\\?(?P<argument>[^\w\s{{}}\\])\}}?")
_THEOREM = regex.compile(rf"(?s){_taking(2).pattern}(?:\[\w++\])?")
_ONE, _TWO, _THREE, _FOUR = map(_taking, (1, 2, 3, 4))
_XPARSE = "New Renew Provide Declare".split()  # noqa: SIM905

# Each command that defines, with its kind and the shape of what follows it.
DEFINERS = {
    name: (kind, shape)
    for kind, shape, names in (
        ("command", _TWO, "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd"),
        ("command", _TWO, "NewCommandCopy RenewCommandCopy DeclareCommandCopy LetLtxMacro"),
        ("command", _LET, "let"),
        ("def", _DEF, "def gdef edef xdef"),
        ("xparse", _THREE, " ".join(f"{x}DocumentCommand {x}ExpandableDocumentCommand" for x in _XPARSE)),
        ("operator", _TWO, "DeclareMathOperator"),
        ("environment", _THREE, "newenvironment renewenvironment provideenvironment"),
        ("xparse environment", _FOUR, " ".join(f"{x}DocumentEnvironment" for x in _XPARSE)),
        ("environ", _TWO, "NewEnviron RenewEnviron"),
        ("tcolorbox", _TWO, "newtcolorbox renewtcolorbox"),
        ("theorem", _THEOREM, "newtheorem"),
        ("theorem", _ONE, "declaretheorem"),
        ("comment", _ONE, "excludecomment excludeversion"),
        ("listing", _TWO, "newtcblisting renewtcblisting"),
        ("listing", _THREE, "lstnewenvironment " + " ".join(f"{x}TCBListing" for x in _XPARSE)),
        ("listing", _THREE, "DefineVerbatimEnvironment CustomVerbatimEnvironment RecustomVerbatimEnvironment"),
        ("minted", _TWO, "newminted newmint newmintinline newmintedfile"),
        ("verb", _TWO, "DeclareUrlCommand"),
        ("verb", _THREE, "CustomVerbatimCommand RecustomVerbatimCommand newverbcommand renewverbcommand"),
        ("box", _THREE, " ".join(f"{x}TCBox" for x in _XPARSE)),
        ("box", _FOUR, " ".join(f"{x}TotalTCBox" for x in _XPARSE)),
        ("short verb", _MARK, "MakeShortVerb DefineShortVerb lstMakeShortInline"),
    )
    for name in names.split()
}
# What minted adds to a language's name, and what the result is like.
_MINTED = {
    "newminted": ("{}code", r"\begin{verbatim}"),
    "newmint": ("\\{}", r"\lstinline"),
    "newmintinline": ("\\{}inline", r"\lstinline"),
    "newmintedfile": ("\\{}file", r"\lstinputlisting"),
}
_LIKE = {"theorem": r"\begin{theorem}", "comment": r"\begin{comment}", "listing": r"\begin{verbatim}"}
_XPARSE_ARGUMENT = regex.compile(rf"(?s){_GROUP}[\s+!]*+(?:>(?&group)\s*+)*+(?:(?P<type>O)\s*+(?&group)|(?P<type>\S))")
_COMMENTED = re.compile(r"(?<!\\)(?:\\\\)*+%")
# To look at the first two letters before trying each name is several times as fast.
_FIRST, _SECOND = ("".join(sorted({name[at] for name in DEFINERS})) for at in (0, 1))
_ANY_DEFINER = rf"(?=[{_FIRST}][{_SECOND}])(?P<definer>{'|'.join(DEFINERS)})(?![a-zA-Z@])"
_DEFINER = re.compile(rf"\\{_ANY_DEFINER}")
_FI = re.compile(r"\\fi(?![a-zA-Z])")
_INERT = (
    r"(?P<never>iffalse\b)|verb\*?(?P<mark>[^\w\s*])"
    r"|begin\{(?P<inert>(?:[vV]erbatim|lstlisting|minted|comment|filecontents)\*?)\}"
)


class Definition(NamedTuple):
    """`name` is a macro's with its backslash, an environment's, or a mark that encloses code."""

    name: str
    body: str  # For an environment, what begins it.
    arguments: str | None = ""  # As in xparse: "m" in braces, "o" in brackets, "s" a star. None for any other kind.
    until: str = ""  # The macro that ends the argument, as in `\def\bal#1\eal{...}`.


def finder(more: str = "(?!)") -> re.Pattern[str]:
    """A pattern for `commands`, which finds definitions and the commands that `more` matches after the backslash."""
    return re.compile(rf"\\(?:{_INERT}|{_ANY_DEFINER}|{more})")


def definition_end(source: str, definer: str, at: int) -> int | None:
    """`at` is just after the command that defines. None if the definition is not whole."""
    found = DEFINERS[definer][1].match(source, at, at + LONGEST)
    return found.end() if found else None


def is_unclosed(source: str, at: int) -> bool:
    """Of a definition that is not whole: whether a brace is to blame. Only those are costly to find out."""
    brace = source.find("{", at, at + 100)
    while brace >= 0 and (group := _ONE.match(source, brace, at + LONGEST)):
        brace = source.find("{", group.end(), group.end() + 20)
    return brace >= 0


def commands(source: str, pattern: re.Pattern[str]) -> Iterator[str | re.Match[str]]:
    """The text of each definition, and the other matches of a `finder`, outside comments, listings and definitions."""
    at = unclosed = 0
    while found := pattern.search(source, at):
        start, at = found.span()
        line = source[max(start - 500, 0) : start].rpartition("\n")[2]
        if _COMMENTED.search(line) or unclosed > MAX_NESTING:
            continue
        if found["mark"]:
            at = source.find(found["mark"], at, at + 500) + 1 or at
        elif found["inert"] or found["never"]:
            end = (_FI if found["never"] else re.compile(re.escape(f"\\end{{{found['inert']}}}"))).search(source, at)
            at, unclosed = end.end() if end else at, unclosed + (end is None)
        elif not found["definer"]:
            yield found
        elif past := definition_end(source, found["definer"], at):
            yield source[start : (at := past)]
        else:
            unclosed += is_unclosed(source, at)


def _xparse(specification: str) -> str | None:
    types = "".join(found["type"] for found in _XPARSE_ARGUMENT.finditer(specification)).replace("O", "o")
    return None if types.strip("mos") else types


@lru_cache(maxsize=8192)
def parse(text: str) -> Definition:
    """`text` comes from `commands`."""
    definer = re.split("[^a-zA-Z]", text[1:], maxsplit=1)[0]
    kind, shape = DEFINERS[definer]
    found = shape.match(text, len(definer) + 1)
    assert found
    name, *rest = (each[1:-1] if each[0] == "{" else each for each in found.captures("argument"))
    name, options = name.strip(), found.capturesdict().get("option", [])
    if kind in ("command", "environment", "environ", "tcolorbox"):
        options = list(dropwhile(lambda option: not re.fullmatch(r" *[0-9] *", option), options))
        count = int(options[0]) if options else 0
        arguments = "o" + "m" * (count - 1) if len(options) > 1 else "m" * count
        if kind == "environ":
            return Definition(name, rest[0].partition("\\BODY")[0] if "\\BODY" in rest[0] else _LIKE["comment"], None)
        return Definition(name, f"\\begin{{tcolorbox}}[{rest[0]}]" if kind == "tcolorbox" else rest[0], arguments)
    if kind == "def":
        if delimited := re.fullmatch(rf"\s*#1\s*({NAME})\s*", options[0]):
            return Definition(name, rest[0], None, delimited[1])
        is_plain = re.fullmatch(r"\s*(?:#\d)*\s*(?:%.*)?", options[0])
        return Definition(name, rest[0], "m" * options[0].count("#") if is_plain else None)
    if kind == "verb" or (kind in ("xparse", "box") and rest[0].strip().endswith("v")):
        return Definition(name, r"\lstinline")
    if kind == "xparse":
        return Definition(name, rest[1], _xparse(rest[0]))
    if kind == "xparse environment":
        return Definition(name, re.split(r"#\d(?!.*#\d)", rest[1])[0] if "b" in rest[0] else rest[1], _xparse(rest[0]))
    if kind == "minted":
        form, like = _MINTED[definer]
        return Definition(form.partition("{")[0] + options[0] if options else form.format(name), like, None)
    return Definition(name, _LIKE.get(kind, ""), None)


def overrides(text: str) -> bool:
    """Whether a definition replaces an earlier one of its name."""
    return not text.startswith(("\\provide", "\\Provide"))


def in_force(texts: Iterable[str]) -> dict[str, str]:
    """By name."""
    found: dict[str, str] = {}
    for text in texts:
        if (name := parse(text).name) not in found or overrides(text):
            found[name] = text
    return found


_DEFINITIONS = finder()


@lru_cache(maxsize=8)
def _shared(texts: tuple[str, ...]) -> frozenset[str]:
    """While the definitions stay the same, so does this very set, which spares comparing it for each stretch."""
    return frozenset(in_force(texts).values())


@lru_cache(maxsize=4)
def _defined(head: str) -> frozenset[str]:
    head = head.replace("\r\n", "\n").replace("\r", "\n")
    return _shared(tuple(each for each in commands(head, _DEFINITIONS) if isinstance(each, str)))


def definitions_in(source: str) -> frozenset[str]:
    """This runs on each keystroke, so text that lies beyond the last definition's reach is only glanced at."""
    last = max((found.end() for found in _DEFINER.finditer(source)), default=None)
    return frozenset() if last is None else _defined(source[: last + LONGEST])
