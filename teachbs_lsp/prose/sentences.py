"""Splits a block into sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import sentencex

from teachbs_lsp.core.limits import MAX_SENTENCE_CHARACTERS
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.english.word_classes import FUNCTION_WORDS, word_set
from teachbs_lsp.prose.blocks import Kind, Marked, Origin, RawBlock
from teachbs_lsp.prose.cleaning import Mapped, clean
from teachbs_lsp.prose.origins import origins
from teachbs_lsp.prose.place import ALONE, Place, places
from teachbs_lsp.prose.words import STAND_IN, Word, find_words

_ABBREVIATION = re.compile(
    r"\b(?:eqs?|eqn|figs?|tabs?|secs?|sect|ch|chap|refs?|app|alg|thm|def|prop|lem|nos?|vols?|pp?|art|ed|eds|ex"
    r"|approx|ca|resp|incl|dept|est|al|etc|inc|ltd|co|jr|sr|spp?|min|max|viz|(?:[a-z]\.)+[a-z])\.$",
    re.IGNORECASE,
)
_NEVER_ENDS = re.compile(r"\b(?:e\.g|i\.e|cf|vs|Eqs?|Figs?|Mrs?|Ms|Dr|Prof)\.$")
_NO_WORD = re.compile(r".|.*\d.*")  # A letter alone, a number, or a label such as "Q3".
_PLAIN = Syntax()
_PART_CHARACTERS = 200
_PART = re.compile(rf".{{,{_PART_CHARACTERS}}} |.{{,{_PART_CHARACTERS}}}[^\w']")
_QUOTE = re.compile(r"\"|(?<!\w)'|'(?!\w)")
_AFTER_STAND_IN = re.compile(rf"{STAND_IN}[.!?] (?=[A-Z{STAND_IN}])|[a-z]{{3}}[.!?] (?={STAND_IN} )")

_STOP = re.compile(r"\b(?P<word>[A-Za-z]++)\.(?P<closers>[\"')]*+) (?=[\"'(]?(?P<next>[A-Za-z]++\b(?!\.\s*[A-Z])))")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)")
# sentencex takes these for abbreviations, such as "Me." for Maine.
_WORDS_TOO = word_set("me no may art miss ill ok id fed con arc ore ark ken mar re")
_BEFORE_A_NAME = word_set(
    "mr mrs ms dr drs prof st mt messrs rev hon gen col capt lt sgt maj adm gov sen rep pres fr v vs cf viz eg ie esp"
)


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """Clean prose. Its source offsets count from the start of its block."""

    mapped: Mapped
    words: tuple[Word, ...]
    kind: Kind
    syntax: Syntax = _PLAIN  # Of its source.
    place: Place = ALONE
    marked: tuple[Marked, ...] = ()  # Spans of its text.

    @property
    def text(self) -> str:
        return self.mapped.text

    @property
    def has_words(self) -> bool:
        """False where there is nothing to check, as in a cell of numbers or of code, or in a quoted mail."""
        if (0, len(self.text), Origin.REPLY) in self.marked:
            return False
        return not all(_NO_WORD.fullmatch(word.text) for word in self.words)

    def origin(self, start: int, end: int) -> Origin:
        """All that is marked on any part of a span of the text; false for the writer's own prose."""
        found = Origin(0)
        for first, last, origin in self.marked:
            if first < end and start < last:
                found |= origin
        return found

    def source_span(self, start: int = 0, end: int = 0) -> tuple[int, int]:
        """Where a span of the text, or else all of it, lies in the block's source."""
        return self.mapped.starts[start], self.mapped.ends[end - 1]


def _is_a_full_stop(stop: re.Match[str]) -> bool:
    """Whether a dot that sentencex may take for an abbreviation's, or miss before a bracket, ends a sentence."""
    word, following = stop["word"], stop["next"]
    if word in _WORDS_TOO:
        return True
    if not following[0].isupper() or word.lower() in _BEFORE_A_NAME:
        return False
    return following.lower() in FUNCTION_WORDS or (")" in stop["closers"] and not _ABBREVIATION.search(word + "."))


def _ends(text: str) -> Iterator[int]:
    # sentencex keeps a quotation whole however many sentences it has, so it must not see the marks.
    unquoted = _QUOTE.sub(" ", text).replace(STAND_IN, "X")
    ends = {match.end() - 1 for match in _AFTER_STAND_IN.finditer(text)}
    sure = {stop.end() - 1 for stop in _STOP.finditer(text) if _is_a_full_stop(stop)}
    brackets = [found.span() for found in _BRACKETS.finditer(text)]
    for boundary in sentencex.get_sentence_boundaries("en", unquoted):
        end = boundary["start_index"] + len(boundary["text"].rstrip())
        while text[end : end + 1] in ("'", '"', ")"):
            end += 1
        ends.add(end)
    for end in sorted((ends | sure) - {0}):
        if any(start < end < stop for start, stop in brackets):
            continue
        before, after = text[max(end - 12, 0) : end], text[end : end + 3]
        if not after.startswith(" ") and before[-1:].isascii():
            continue
        after = after.lstrip()
        if end in sure and not _NEVER_ENDS.search(before):
            yield end
            continue
        carries_on = after[:1].islower() and not re.search(r"[^.]\.$", before)
        abbreviated = _ABBREVIATION.search(before) and not after[:1].isupper()
        if after and not (carries_on or abbreviated or _NEVER_ENDS.search(before)):
            yield end


def _cuts(text: str, stop: int) -> Iterator[int]:
    """Where to cut `text[:stop]` into parts of about a sentence's length, which cost the model least."""
    at = 0
    while stop - at > _PART_CHARACTERS:
        at = part.end() if (part := _PART.match(text, at, stop)) else at + _PART_CHARACTERS
        yield at


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Long blocks are split a stretch at a time, which keeps the cost linear and caps a sentence."""
    start, was_endless = 0, False
    while start < len(text):
        stretch = text[start : start + MAX_SENTENCE_CHARACTERS]
        ends = list(_ends(stretch))
        if start + len(stretch) == len(text):
            ends.append(len(stretch))
        is_endless = not ends
        if is_endless or was_endless:
            ends[:0] = _cuts(stretch, min(ends, default=len(stretch)))
        was_endless = is_endless
        for begin, end in zip([0, *ends], ends, strict=False):
            part = stretch[begin:end]
            yield start + end - len(part.lstrip()), start + begin + len(part.rstrip())
        start += ends[-1]


def split_block(block: RawBlock, syntax: Syntax = _PLAIN) -> tuple[Sentence, ...]:
    prose = clean(block.pieces)
    sentences, ignored = [], iter(block.ignored)
    skip = next(ignored, None)
    spans = list(_spans(prose.text))
    texts = [prose.text[start:end] for start, end in spans]
    each = zip(spans, texts, places(texts, block.resumes, block.leads_on), origins(block, prose, spans), strict=True)
    for (start, end), text, place, share in each:
        if words := find_words(text):
            is_a_part = (block.resumes and not prose.text[:start].strip()) or (
                block.leads_on and not prose.text[end:].strip()
            )
            kind = Kind.ITEM if is_a_part else block.kind
            sentence = Sentence(prose[start:end], words, kind, syntax, place, share)
            first, last = sentence.source_span()
            while skip is not None and skip[1] <= first:
                skip = next(ignored, None)
            if skip is None or last <= skip[0]:
                sentences.append(sentence)
    return tuple(sentences)
