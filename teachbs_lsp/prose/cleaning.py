"""Turns a block's pieces into clean prose, keeping each character's place in the source."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import regex

from teachbs_lsp.core.limits import MAX_WORD_CHARACTERS
from teachbs_lsp.prose.blocks import OMITTED, Piece
from teachbs_lsp.prose.words import STAND_IN

_PLAINER = str.maketrans("‘’‚‛ʼ“”„‟‐‑", "'''''\"\"\"\"--")
_UNUSUAL = regex.compile(
    r"(?P<emoji>[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\ufe0f\u20e3]++)"
    r"|(?P<hidden>[\p{Cf}\x01-\x08\x0e-\x1b\x7f]++)"
    r"|\P{M}\p{M}++|[\ufb00-\ufb06…]|(?<=\p{L})´(?=\p{L})"
)
_LEFT_OUT = rf"{OMITTED}(?:[\s{OMITTED}]|[,;–-](?=\s*+{OMITTED}))*+"  # The marks between citations go with them.
_EMPTIED = rf"\(\s*+{_LEFT_OUT}[,;]?\s*+\)\s*+"
_SPACING = re.compile(
    rf"(?=[\s({OMITTED}])(?![ \n]?\w)"
    rf"(?:(?P<gone>\s*+(?:{_LEFT_OUT}|{_EMPTIED})(?=[.,;:!?)\]]|[\"'](?:\s|$))|(?<=[(\[])\s*+{_LEFT_OUT})"
    rf"|\s*+(?:{_EMPTIED}|{_LEFT_OUT})|\s{{2,}}+|[^\S \n])"
)
_ODD_SPACING = re.compile(r"\s(?:\s++|(?<![ \n]))")  # All that `_SPACING` finds where nothing was left out.
_END = r"""[^\s<>"]*[^\s<>".,;:!?')\]]"""
_CODE = regex.compile(
    rf"""
    `[^`]{{1,200}}+`
    | (?<![\p{{L}}\p{{N}}]) (?: [a-zA-Z][a-zA-Z0-9+]{{1,15}}:// | www\. | mailto: | doi:\ ?10\. ) {_END}
    | (?<![^\s(\["']) (?: ~/ | \.{{1,2}}/ | /(?=\w) | [A-Z]:\\
                       | --?(?=[a-zA-Z]) | [#@$](?=[a-zA-Z_]) | \.(?=[a-z]{{2}}) )
      (?:{_END})?
    | (?<![\w.@/\\+:=-]) (?=[\w./\\+:-]{{0,120}}?
        (?: \w[@=\\]\w | [^\W_]_+[^\W_] | \w::\w | \w\(\)
          | [\w/]\w\.[a-z]{{2}} | \w\w\.[ch]\b | [a-z]/[\w.-]++/[\w.-]++/ | __\w ))
      \w (?:[\w.@/\\+:=-]{{0,200}}\w)? (?:\(\))?
    | [\p{{L}}\p{{N}}\p{{M}}](*SKIP)(?:'?[\p{{L}}\p{{N}}\p{{M}}]){{{MAX_WORD_CHARACTERS},}}+
    """,
    regex.VERBOSE,
)
# "`list`s" and "$k$-th" are one thing to a reader.
_STAND_INS = regex.compile(rf"(?<![\p{{L}}\p{{N}}])[\p{{L}}\p{{N}}]*+(?:{STAND_IN}++(?:-th\b|'?[\p{{L}}\p{{N}}]++)?)++")

# The two patterns above are slow, so they are tried only on words in which one of these is found.
_SIGN_OF_CODE = re.compile(r"[/\\@=_#$.:(-](?:(?<![.:(-])|(?<=[.:])\S|(?<=\()\)|(?<=-)(?<!\w-))")
_SIGN_OF_JOINING = re.compile(rf"{STAND_IN}(?:(?<=\w.)|[\w{STAND_IN}'-])")
_OFFSETS = array("i", range(8192))  # To slice this is far quicker than to count.
Match = TypeVar("Match", re.Match[str], regex.Match[str])


@dataclass(frozen=True, slots=True)
class Mapped:
    """Text in which character i came from `starts[i]` to `ends[i]` of the source."""

    text: str
    starts: "array[int]"
    ends: "array[int]"
    editable: bytearray  # 0 for a character that stands for markup or a line end.

    def __getitem__(self, part: slice) -> "Mapped":
        return Mapped(self.text[part], self.starts[part], self.ends[part], self.editable[part])

    def contiguous(self, start: int, end: int) -> bool:
        return all(self.ends[at] >= self.starts[at + 1] for at in range(start, end - 1))


def _join(parts: Iterable[Mapped]) -> Mapped:
    texts, starts, ends, editable = [], array("i"), array("i"), bytearray()
    for part in parts:
        texts.append(part.text)
        starts += part.starts
        ends += part.ends
        editable += part.editable
    return Mapped("".join(texts), starts, ends, editable)


def _spread(text: str, start: int, end: int, editable: bool) -> Mapped:
    size = len(text)
    return Mapped(text, array("i", [start]) * size, array("i", [end]) * size, bytearray([editable]) * size)


def _from_piece(piece: Piece) -> Mapped:
    if not piece.verbatim:
        return _spread(piece.text, piece.start, piece.end, False)
    start, stop = piece.start, piece.end + 1
    edges = _OFFSETS[start:stop] if stop <= len(_OFFSETS) else array("i", range(start, stop))
    return Mapped(piece.text, edges[:-1], edges[1:], bytearray(b"\1") * len(piece.text))


def _in_words_with(sign: re.Pattern[str], pattern: regex.Pattern[str], text: str) -> Iterator[regex.Match[str]]:
    end = 0
    while found := sign.search(text, end):
        start, end = text.rfind(" ", 0, found.start()) + 1, text.find(" ", found.end())
        end = len(text) if end < 0 else end
        yield from pattern.finditer(text, start, end)


def _code(text: str) -> Iterator[regex.Match[str]]:
    if "`" in text or "doi: " in text or max(map(len, text.split(" "))) > MAX_WORD_CHARACTERS:
        return _CODE.finditer(text)
    return _in_words_with(_SIGN_OF_CODE, _CODE, text)


def _rewrite(old: Mapped, matches: Iterable[Match], replace: Callable[[Match], str]) -> Mapped:
    parts: list[Mapped] = []
    done = 0
    for match in matches:
        start, end = match.span()
        text = replace(match)
        if match.lastgroup == "hidden" and 0 < start < end < len(old.text) and old.contiguous(start - 1, end):
            old.ends[start - 1] = old.ends[end - 1]  # So that a word with a soft hyphen can still be fixed.
        plain = STAND_IN not in text and "\n" not in match[0] and OMITTED not in match[0]
        editable = plain and all(old.editable[start:end]) and old.contiguous(start, end)
        parts += [old[done:start], _spread(text, old.starts[start], old.ends[end - 1], editable)]
        done = end
    return _join([*parts, old[done:]]) if parts else old


def _usual(match: regex.Match[str]) -> str:
    if match.lastgroup:
        return OMITTED + " " if match.lastgroup == "emoji" else ""
    return "'" if match[0] == "´" else unicodedata.normalize("NFKC", match[0][:8]).replace("\ufe0f", "")


def _space(match: re.Match[str]) -> str:
    return "" if match.lastgroup == "gone" or match[0].split() == [match[0]] else " "


def plainly(text: str) -> str:
    """`text` with the characters that clean prose has for its quotes, accents and ligatures."""
    return _UNUSUAL.sub(_usual, text.translate(_PLAINER))


def clean(pieces: Iterable[Piece]) -> Mapped:
    """One space between words, straight quotes, composed accents, no emoji, and stand-ins for code."""
    prose = _join(map(_from_piece, pieces))
    if not (prose.text.isascii() and prose.text.replace("\n", "").isprintable()):
        prose = Mapped(prose.text.translate(_PLAINER), prose.starts, prose.ends, prose.editable)
        prose = _rewrite(prose, _UNUSUAL.finditer(prose.text), _usual)
    prose = _rewrite(prose, (_SPACING if OMITTED in prose.text else _ODD_SPACING).finditer(prose.text), _space)
    at = 0
    while at := prose.text.find("\n", at) + 1:
        prose.editable[at - 1] = 0
    prose = Mapped(prose.text.replace("\n", " "), prose.starts, prose.ends, prose.editable)
    prose = _rewrite(prose, _code(prose.text), lambda _: STAND_IN)
    return _rewrite(prose, _in_words_with(_SIGN_OF_JOINING, _STAND_INS, prose.text), lambda _: STAND_IN)
