"""What the worker knows of one document. Only the worker's thread touches it."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from teachbs_lsp.checker import Checker, checkable, findings_of
from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.core.errors import SentenceError
from teachbs_lsp.core.results import Finding, SentenceScore, WordScore
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.builder import Kind
from teachbs_lsp.prose.document import Block, Prose, read_prose
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.workspace.project import Profile

Placed = tuple[int, Block]
_FARTHEST_OUTER_BLOCK = 50  # Blocks to look back for the paragraph that a footnote interrupts.


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All that crosses from the loop to the worker."""

    text: str
    syntax: Syntax
    profile: Profile
    checker: Checker
    edited_at: int | None


@dataclass
class _Result:
    """A block's findings, with offsets from its start; right only while its source is `source`."""

    source: str
    words: int
    unchecked: list[Sentence]
    findings: list[Finding] = field(default_factory=list)


class Analysis:
    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self.prose = Prose([], {})
        self.analysed = 0
        self.has_findings = False
        self.failure: SentenceError | None = None
        self._results: dict[Block, _Result] = {}
        self._flags: dict[tuple[str, Kind], tuple[Flag, ...]] = {}
        self._scores: dict[Sentence, SentenceScore] = {}
        self._changed: set[Block] = set()
        self._tidy_at = 0

    def update(self, snapshot: Snapshot) -> None:
        """Parse the snapshot's text, keeping whatever still holds."""
        old = self.snapshot
        if snapshot is old:
            return
        known, had_results = self.prose.by_content, set(self._results)
        if old is None or (old.text, old.syntax) != (snapshot.text, snapshot.syntax):
            self.prose = read_prose(snapshot.text, snapshot.syntax, self.prose)
        if old is not None and (old.profile != snapshot.profile or old.checker is not snapshot.checker):
            self._results, self._scores = {}, {}
            if (old.checker, old.profile.settings.flag_key) != (snapshot.checker, snapshot.profile.settings.flag_key):
                self._flags = {}
        self.snapshot = snapshot
        self._results = {
            block: result
            for offset, block in self.prose.blocks
            if (result := self._results.get(block)) and snapshot.text.startswith(result.source, offset)
        }
        blocks = self.prose.by_content.values() if old and self._flags else ()
        self._changed = {
            b for b in blocks if b not in self._results and (b in had_results or known.get(b.raw) is not b)
        }
        self._forget_what_is_gone()

    def _forget_what_is_gone(self) -> None:
        if len(self._flags) + len(self._scores) > self._tidy_at:
            live = [sentence for _, block in self.prose.blocks if block.is_split for sentence in block.sentences]
            self._flags = {key: self._flags[key] for s in live if (key := (s.text, s.kind)) in self._flags}
            self._scores = {s: self._scores[s] for s in live if s in self._scores}
            self._tidy_at = len(self._flags) + len(self._scores) + max(200, len(live) // 4)

    @property
    def current(self) -> Snapshot:
        assert self.snapshot is not None
        return self.snapshot

    def unchecked(self, placed: Placed) -> list[Sentence]:
        """The block's sentences that wait for the model. Those that an edit left alone keep their findings."""
        offset, block = placed
        if (result := self._results.get(block)) is None:
            source = self.current.text[offset : offset + block.length]
            result = self._results[block] = _Result(source, sum(len(s.words) for s in block.sentences), [])
            for sentence in checkable(block, self.current.profile.settings):
                if (flags := self._flags.get((sentence.text, sentence.kind))) is None:
                    result.unchecked.append(sentence)
                elif flags:
                    result.findings += findings_of(source, 0, sentence, flags, self.current.profile)
        return result.unchecked

    def is_changed(self, block: Block) -> bool:
        """Whether the last update made the block, or made its findings out of date."""
        return block in self._changed

    def is_done(self, block: Block) -> bool:
        return block in self._results and not self._results[block].unchecked

    def check(self, block: Block, sentence: Sentence) -> None:
        checker, profile, result = self.current.checker, self.current.profile, self._results[block]
        if sentence not in result.unchecked:
            return
        runs, flags = checker.evidence.runs, tuple[Flag, ...]()
        try:
            flags = checker.flags(sentence, profile.settings)
        except SentenceError as error:
            self.failure = error
        self.analysed += checker.evidence.runs > runs
        self._flags[sentence.text, sentence.kind] = flags
        result.unchecked.remove(sentence)
        result.findings += findings_of(result.source, 0, sentence, flags, profile)
        self.has_findings = self.has_findings or bool(result.findings)

    def findings(self, limit: int) -> tuple[list[Finding], int]:
        """The first `limit` findings so far, in order, and how many there are in all."""
        found = [
            (offset, f) for offset, block in self.prose.blocks if (r := self._results.get(block)) for f in r.findings
        ]
        found.sort(key=lambda pair: pair[0] + pair[1].start)
        return [finding.moved(offset) for offset, finding in found[:limit]], len(found)

    def finding_on(self, word: WordScore) -> Finding | None:
        """Checks the word's sentence now if it was still waiting, so that no later underline contradicts a hover."""
        for offset, block in self.blocks_in(word.start, word.start):
            for sentence in list(self.unchecked((offset, block))):
                start, end = sentence.source_span()
                if start <= word.start - offset < end:
                    self.check(block, sentence)
            for finding in self._results[block].findings:
                if any(offset + flagged.start == word.start for flagged in finding.words):
                    return finding.moved(offset)
        return None

    def word_count(self) -> int:
        return sum(result.words for _, block in self.prose.blocks if (result := self._results.get(block)))

    def blocks_in(self, start: int, end: int) -> list[Placed]:
        blocks = self.prose.blocks
        first = max(bisect_right(blocks, start, key=lambda placed: placed[0]) - _FARTHEST_OUTER_BLOCK, 0)
        stop = bisect_right(blocks, end, key=lambda placed: placed[0])
        return [(offset, block) for offset, block in blocks[first:stop] if offset + block.length >= start]

    def sentences_in(self, start: int, end: int) -> Iterator[tuple[int, Sentence]]:
        for offset, block in self.blocks_in(start, end):
            for sentence in block.sentences:
                first, last = sentence.source_span()
                if offset + first <= end and start <= offset + last:
                    yield offset, sentence

    def word_at(self, position: int) -> tuple[int, Sentence, int] | None:
        """The block's offset, the sentence and the index of the word at a position or just before it."""
        found = None
        for offset, sentence in self.sentences_in(position, position):
            for index, word in enumerate(sentence.words):
                start, end = sentence.source_span(word.start, word.end)
                if offset + start <= position <= offset + end:
                    found = (offset, sentence, index)
        return found

    def known_score(self, offset: int, sentence: Sentence) -> SentenceScore | None:
        return self.score(offset, sentence) if sentence in self._scores else None

    def score(self, offset: int, sentence: Sentence) -> SentenceScore:
        if sentence not in self._scores:
            snapshot = self.current
            self._scores[sentence] = snapshot.checker.score_sentence(
                snapshot.text, offset, sentence, snapshot.profile
            ).moved(-offset)
        return self._scores[sentence].moved(offset)
