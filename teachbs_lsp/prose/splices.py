"""The ways to make an edit of prose in its source, each as small splices that leave the markup between them."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, product

import regex
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.prose.cleaning import Mapped
from teachbs_lsp.prose.words import STAND_IN, WORD

_TOKEN = regex.compile(rf"{WORD.pattern}|.", regex.DOTALL)
_MOST_WAYS = 12
_REACH = 300
_LINE_END = re.compile(r"[\r\n]")
_SPACE = re.compile(r"[^\S\r\n]+|~|&nbsp;|\\[ ,]|[ \t]?(?:\r\n?|\n)[\s>#*/;%!-]*")
_MARGIN = re.compile(r"[ \t]*+(?:(?:>|[#*;%!/-]++(?=[ \t]))[ \t]*+)*+")
_SPELLED = re.compile(r"[\\&`'-]")  # How markup that only spells a character starts, like `\&` and `&eacute;`.
_OPENERS = regex.compile(r"(?r)(?:[*_~/+\[`]|\\[a-zA-Z]+\{|#[a-z]+\[|<[a-z]+>)+")
_CLOSERS = regex.compile(r"((?: <[^<>]*>)?`_*|[*_~/+#}]|\](?:\([^()]*\)|\[[^\[\]]*\])?|</[a-z]+>)+")
_EMPHASIS = regex.compile(
    r"(?r)(?P<mark>[*_~/+#])|(?P<brace>\\(?:emph|text(?:bf|it|sl|sf|rm|up|md)|underline|uline)\{)"
    r"|<(?P<tag>em|strong|[bius]|mark)>|(?P<bracket>#(?:emph|strong|underline)\[)"
)
_ENCLOSES = re.compile(r"\[\]|\{\}|></|`[` ]")


def hunks(text: str, edit: Edit) -> Iterator[Edit]:
    """The runs of words and marks that `edit` really changes. Its stand-ins stay, and must pair up."""
    at = edit.start
    for old, new in zip(text[edit.start : edit.end].split(STAND_IN), edit.text.split(STAND_IN), strict=True):
        before, after = _TOKEN.findall(old), _TOKEN.findall(new)
        done = written = 0
        for same in Levenshtein.opcodes(before, after).as_matching_blocks():
            gone, come = "".join(before[done : same.a]), "".join(after[written : same.b])
            if gone != come:
                start, head = at + len("".join(before[:done])), Prefix.similarity(gone, come)
                tail = Postfix.similarity(gone[head:], come[head:])
                yield Edit(start + head, start + len(gone) - tail, come[head : len(come) - tail])
            done, written = same.a + same.size, same.b + same.size
        at += len(old) + 1


def _equivalents(text: str, hunk: Edit) -> Iterator[Edit]:
    """A deletion of whole words gives the same prose from several places: "of [the ]the", "of[ the] the"."""
    yield hunk
    if hunk.text or " " not in text[hunk.start : hunk.end]:
        return
    size, left = hunk.end - hunk.start, text[: hunk.start] + text[hunk.end :]
    for start in range(max(hunk.start - size - 1, 0), min(hunk.end + 1, len(left)) + 1):
        splits_a_word = start > 0 and text[start - 1 : start + 1].isalnum()
        if start != hunk.start and not splits_a_word and text[:start] + text[start + size :] == left:
            yield Edit(start, start + size, "")


class Splicer:
    """`escape` writes prose as source, given the character before it."""

    def __init__(self, source: str, offset: int, prose: Mapped, escape: Callable[[str, str], str | None]) -> None:
        self._source, self._text, self._editable, self._escape = source, prose.text, prose.editable, escape
        self._starts, self._ends = [offset + at for at in prose.starts], [offset + at for at in prose.ends]

    def ways(self, edit: Edit) -> Iterator[Edit]:
        """Edits of the source, the least intrusive first. Whether they read as meant is still to be seen."""
        if self._text.count(STAND_IN, edit.start, edit.end) != edit.text.count(STAND_IN):
            return
        choices = [self._choices(hunk) for hunk in hunks(self._text, edit)]
        for chosen in islice(product(*choices), _MOST_WAYS):
            splices = self._without_empty_emphasis(sorted(splice for each in chosen for splice in each))
            if splices and (whole := self._joined(splices)):
                yield whole

    def _choices(self, hunk: Edit) -> list[list[Edit]]:
        found = [way for each in _equivalents(self._text, hunk) for way in self._splices(self._whole_characters(each))]
        return sorted(
            found, key=lambda way: (len(way), bool(_LINE_END.search(self._source, way[0].start, way[-1].end)))
        )

    def _whole_characters(self, hunk: Edit) -> Edit:
        """Widened so as not to cut a ligature, or anything else that is one in the source and several in prose."""
        start, end = hunk.start, hunk.end
        while 0 < start < len(self._text) and self._starts[start] < self._ends[start - 1]:
            start -= 1
        while 0 < end < len(self._text) and self._starts[end] < self._ends[end - 1]:
            end += 1
        return Edit(start, end, self._text[start : hunk.start] + hunk.text + self._text[hunk.end : end])

    def _splices(self, hunk: Edit) -> Iterator[list[Edit]]:
        start, end = hunk.start, hunk.end
        if (new := self._escape(hunk.text, self._text[start - 1 : start])) is None:
            return
        if start == end:
            yield from ([Edit(at, at, new)] for at in dict.fromkeys(self._places(start, hunk.text)))
            return
        runs: list[Edit] = []
        for at in range(start, end):
            if (span := self._span(at)) is None:
                return
            first = runs.pop().start if runs and span[0] <= runs[-1].end else span[0]
            runs.append(Edit(first, span[1], ""))
        chosen = next((at for at, run in enumerate(runs) if WORD.search(self._source, run.start, run.end)), 0)
        yield [run._replace(text=new) if at == chosen else run for at, run in enumerate(runs)]

    def _span(self, at: int) -> tuple[int, int] | None:
        """The source that goes when a character goes; None if it holds more than the character."""
        source, start, end = self._source, self._starts[at], self._ends[at]
        if self._text[at] == " ":
            if not _SPACE.fullmatch(source, start, end):
                return None
            if _LINE_END.search(source, start, end) or source[end : end + 1] in ("\r", "\n"):
                while at and start > self._ends[at - 1] and source[start - 1] in " \t\r":
                    start -= 1
                following = self._starts[at + 1] if at + 1 < len(self._text) else end
                margin = _MARGIN.match(source, end, following)
                end = margin.end() if margin else end
                if _LINE_END.search(source, end, following) or "|" in source[end:following]:
                    return None
            return start, end
        if self._text[at] == STAND_IN:
            return None
        if not self._editable[at]:
            return (start, end) if _SPELLED.match(source, start) else None
        is_escaped = source[start - 1 : start] == "\\" and self._text[at - 1 : at] != "\\"
        return start - is_escaped, end

    def _places(self, at: int, new: str) -> Iterator[int]:
        """Letters join their word inside its markup. Marks and words stay outside it where they can."""
        text, source = self._text, self._source
        if 0 < at < len(text) and text[at - 1] == STAND_IN and text[at] != " " and self._span(at) is None:
            return  # A full stop that stands inside a formula.
        leans_left = at == len(text) or (at > 0 and text[at - 1] != " " and (text[at] == " " or not new[-1].isalnum()))
        if leans_left:
            inside = self._ends[at - 1]
            if not (WORD.match(new.lstrip("'")) and text[at - 1].isalnum()):
                beyond = inside if at == len(text) else self._ends[at] if text[at] == " " else self._starts[at]
                if (markup := source[inside:beyond].rstrip()) and not _LINE_END.search(markup):
                    yield inside + len(markup)
                reach = inside + _REACH if at == len(text) else self._starts[at]
                if closers := _CLOSERS.match(source, inside, reach):
                    yield from reversed(closers.ends(1))
        else:
            inside = self._starts[at]
            if not (new[-1].isalnum() and text[at].isalnum()):
                reach = self._ends[at - 1] if at else max(inside - _REACH, 0)
                if at and not _LINE_END.search(source, self._starts[at - 1], inside):
                    yield reach
                if openers := _OPENERS.match(source, reach, inside):
                    yield openers.start()
            inside -= source[inside - 1 : inside] == "\\" and text[at - 1 : at] != "\\"
        yield inside

    def _without_empty_emphasis(self, splices: list[Edit]) -> list[Edit]:
        """Emphasis goes with the last of its words. There is no way to empty a link or the like."""
        source, kept = self._source, list[Edit]()
        for start, end, text in splices:
            while True:
                if kept and kept[-1].end == start:
                    start, text = kept[-1].start, kept.pop().text + text
                opener = None if text.strip() else _EMPHASIS.match(source, max(start - _REACH, 0), start)
                if opener is None or opener.start() in self._starts:
                    break
                closer = opener["mark"] or (f"</{opener['tag']}>" if opener["tag"] else "}" if opener["brace"] else "]")
                if not source.startswith(closer, end) or not source[start:end].strip():
                    break
                start, end = opener.start(), end + len(closer)
            if (
                not text.strip()
                and source[start:end].strip()
                and _ENCLOSES.match(source[start - 1 : start] + source[end : end + 2])
            ):
                return []
            kept.append(Edit(start, end, text))
        return kept

    def _joined(self, splices: list[Edit]) -> Edit | None:
        parts, done = [], splices[0].start
        for start, end, text in splices:
            if start < done:
                return None
            parts += [self._source[done:start], text]
            done = end
        return Edit(splices[0].start, done, "".join(parts))
