"""Puts flags back in the source, with the edits that leave its markup whole."""

from collections.abc import Iterable, Sequence

from teachbs_lsp.core.results import Finding, InSentence, WordScore
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.engine.ownership import is_protected
from teachbs_lsp.engine.records import between, fingerprint, locator
from teachbs_lsp.engine.resolver import MOST_WORDS, Flag
from teachbs_lsp.prose.fragile import names_at_stake
from teachbs_lsp.prose.rewriting import Rewriting, rewrite
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import WORD, Word
from teachbs_lsp.rules.evidence import Numbers

Span = tuple[int, int]
_AROUND = 300  # Characters on each side of a sentence that hold its underline, or its row of a table.


def covered(words: Sequence[Word], start: int, end: int) -> range:
    """The words that a span touches. A span on a mark or a gap has the word before it, or else the first."""
    inside = [at for at, word in enumerate(words) if word.start < end and start < word.end]
    beside = max(sum(word.end <= start for word in words) - 1, 0)
    return range(inside[0], inside[-1] + 1) if inside else range(beside, beside + 1)


def word_score(source: str, offset: int, sentence: Sentence, index: int, numbers: Numbers) -> WordScore:
    word = sentence.words[index]
    start, end = (offset + at for at in sentence.source_span(word.start, word.end))
    return WordScore(start, end, source[start:end], *numbers)


def _span(offset: int, sentence: Sentence, flag: Flag) -> Span:
    start, end = sentence.source_span(flag.start, flag.end)
    return offset + start, offset + end


def _around(span: Span, ways: Iterable[Rewriting]) -> Span:
    spans = [span, *(way.edit[:2] for way in ways)]
    return min(start for start, _ in spans), max(end for _, end in spans)


def place(
    source: str, offset: int, sentence: Sentence, flag: Flag, severity: str, taken: Sequence[Span] = ()
) -> Finding:
    """`offset` is where the sentence's block starts in `source`. No suggestion reaches into a span that is `taken`."""
    span = _span(offset, sentence, flag)

    def fits(way: Rewriting) -> bool:
        start, end = _around(span, [way])
        is_small = not way.repairs_markup or len(WORD.findall(source, start, end)) <= MOST_WORDS
        return is_small and not any(start < other_end and other_start < end for other_start, other_end in taken)

    found = [rewrite(source, offset, sentence, edit) for edit in flag.edits()]
    # Without the best fix, a second best must not pass for it.
    ways = [way for way in found if way and fits(way)] if found and found[0] and fits(found[0]) else []
    start, end = _around(span, ways)
    suggestions = tuple(source[start : edit.start] + edit.text + source[edit.end : end] for edit, _ in ways)
    message = flag.message
    if flag.fixes and not ways:
        change = f"Change it to {quoted(flag.fixes[0])}" if flag.fixes[0].strip() else "Remove it"
        message = f"{message} {change} by hand, since markup is in the way."
    indexes = covered(sentence.words, flag.start, flag.end)
    words = tuple(
        word_score(source, offset, sentence, at, each) for at, each in zip(indexes, flag.numbers, strict=True)
    )
    identity = fingerprint(flag.code, sentence.text, sentence.words[indexes[0]].start, sentence.words[indexes[-1]].end)
    prose, protected = sentence.text[flag.start : flag.end].strip(), is_protected(source, offset, sentence, flag)
    is_sure = flag.is_sure and bool(ways) and not (ways[0].repairs_markup or protected)
    return Finding(
        start,
        end,
        source[start:end],
        flag.code,
        message,
        severity,
        suggestions,
        words,
        prose,
        identity,
        flag.rule,
        is_sure,
        is_protected=protected,
        locator=locator(flag.rule, sentence.text, flag.start, flag.end),
        in_sentence=InSentence(flag.start, flag.end, flag.fixes[0] if flag.fixes else None),
        between=between(source, *(offset + at for at in sentence.source_span())),
    )


def place_all(source: str, offset: int, sentence: Sentence, flags: Sequence[tuple[Flag, str]]) -> list[Finding]:
    """Each flag comes with its severity. The findings do not overlap, so their suggestions can be applied together."""
    spans, findings = [_span(offset, sentence, flag) for flag, _ in flags], []
    for at, (flag, severity) in enumerate(flags):
        findings.append(finding := place(source, offset, sentence, flag, severity, spans[:at] + spans[at + 1 :]))
        spans[at] = (finding.start, finding.end)
    return findings


class Placement:
    """A sentence's findings wherever it stands. Copies of a block share their prose, but not the markup around it."""

    def __init__(self, sentence: Sentence, flags: Sequence[tuple[Flag, str]]) -> None:
        self._sentence, self.flags, self._source = sentence, flags, ""
        # By their surroundings, in this version of the source and in the last. Offsets count from the block's start.
        self._now: dict[object, list[Finding]] = {}
        self._before: dict[object, list[Finding]] = {}

    def findings(self, source: str, offset: int) -> list[Finding]:
        """With offsets from `offset`, where the sentence's block starts."""
        if source is not self._source:
            self._source, self._now, self._before = source, {}, self._now
        sentence = self._sentence
        first, last = sentence.source_span()
        start, end = max(offset + first - _AROUND, 0), offset + last + _AROUND
        key = (offset - start, source[start:end], names_at_stake(source, sentence.syntax.format, sentence.kind))
        if (found := self._now.get(key) or self._before.get(key)) is None:
            found = [finding.moved(-offset) for finding in place_all(source, offset, sentence, self.flags)]
        if start <= offset + found[0].start and offset + found[-1].end <= end:
            self._now[key] = found
        return found
