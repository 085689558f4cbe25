"""One document's findings and scores, redone only where its text has changed, for the server, CLI and API."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from teachbs_lsp.core.errors import SentenceError
from teachbs_lsp.core.results import DocumentScore, Finding, Located, SentenceScore, WordScore
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.checker import Checker, Outcome, failing_one_sentence, what_checks_see
from teachbs_lsp.engine.listing import Listing
from teachbs_lsp.engine.positions import BlockIndex, Placed, blocks_in
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.resolver import Flag, resolve
from teachbs_lsp.engine.scores import document_score, sentence_score
from teachbs_lsp.engine.silencing import Silenced
from teachbs_lsp.engine.usage import Summary, Usage, has_a_regional_fix, is_touched, respelled, summarise
from teachbs_lsp.english.lexicon import is_other_language
from teachbs_lsp.english.regional import Variety
from teachbs_lsp.prose.document import Block, Prose, read_prose
from teachbs_lsp.prose.sentences import Sentence

Progress = Callable[[int, int], None]
Waiting = tuple[Placed, Sentence]
_SENTENCES_AT_ONCE = 500
_SORTED_AT_THE_END = 16


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One version of a document, with all that its findings depend on."""

    text: str
    syntax: Syntax
    profile: Profile
    checker: Checker
    edited_at: int | None = None
    only: frozenset[str] | None = None  # The texts of the sentences to check. The others are merely counted.


@dataclass(slots=True)
class _Result:
    """What is known of a block, and so of each of its copies."""

    words: int
    sentences: tuple[Sentence, ...]  # Those that have anything to check.
    unchecked: list[Sentence]
    summary: Summary
    copies: int = 0  # How many times the summary is counted.
    objections: tuple[object, ...] | None = ()  # Those that its findings follow.


class Analysis:
    """`check_all` does everything. A caller with priorities uses `unchecked` and `check`, then `finish`."""

    def __init__(self, snapshot: Snapshot | None = None, prose: Prose | None = None) -> None:
        """`prose` is that of the snapshot's text, if the caller has it already."""
        self.prose = prose or Prose([], {})
        self.analysed = 0
        self.words = 0  # In the blocks that have been looked at.
        self.failures: dict[Sentence, SentenceError] = {}
        self._snapshot: Snapshot | None = None
        self._index = BlockIndex()
        self._listing = Listing(self._index, Profile())
        self._results: dict[Block, _Result] = {}
        self._flags: dict[object, tuple[Flag, ...]] = {}
        self._scores: dict[Sentence, SentenceScore] = {}
        self._usage = Usage()
        self._varieties: list[Variety] = []
        self._waiting: set[Block] = set()  # Blocks that are not done.
        self._changed: set[Block] = set()
        self._uncounted: set[Block] = set()  # Blocks of which `_usage` has too few copies or too many.
        self._unsettled: set[Block] = set()  # Blocks that `finish` has yet to look at; it may be interrupted.
        self._gone = 0  # Sentences of blocks that have left since `_flags` and `_scores` were last tidied.
        if snapshot:
            self._move_to(snapshot, prose or read_prose(snapshot.text, snapshot.syntax))

    @property
    def current(self) -> Snapshot:
        assert self._snapshot is not None
        return self._snapshot

    def update(self, snapshot: Snapshot) -> None:
        """Parse the snapshot's text, keeping whatever still holds."""
        old = self._snapshot
        if snapshot is not old:
            is_same = old is not None and (old.text, old.syntax) == (snapshot.text, snapshot.syntax)
            self._move_to(snapshot, self.prose if is_same else read_prose(snapshot.text, snapshot.syntax, self.prose))

    def _move_to(self, snapshot: Snapshot, prose: Prose) -> None:
        old, self._snapshot, self.prose = self._snapshot, snapshot, prose
        self._changed = set()
        for block, gain in self._index.follow(prose).items():
            self._recount(block, gain)
        if old is None or old.profile != snapshot.profile or old.checker is not snapshot.checker:
            self._changed.update(self._results)
            self._results, self._scores, self.failures, self._usage, self.words = {}, {}, {}, Usage(), 0
            self._listing = Listing(self._index, snapshot.profile)
            self._waiting, self._uncounted = set(self._index.copies), set(self._index.copies)
            if old and (old.checker, old.profile.flag_key) != (snapshot.checker, snapshot.profile.flag_key):
                self._flags = {}
        if not self._flags:
            self._changed = set()
        self._forget_what_is_gone()

    def _recount(self, block: Block, gain: int) -> None:
        copies, result = self._index.copies[block], self._results.get(block)
        self.words += gain * result.words if result else 0
        if copies:
            self._uncounted.add(block)
            if copies == gain:
                self._waiting.add(block)
                self._changed.add(block)
            return
        self._waiting.discard(block)
        self._uncounted.discard(block)
        self._gone += len(block.sentences) if block.is_split else 0
        if result:
            self._usage.count(result.summary, -result.copies)
            self._listing.forget(block)
            for sentence in self._results.pop(block).sentences:
                self.failures.pop(sentence, None)

    def _forget_what_is_gone(self) -> None:
        if self._gone > max(200, len(self._flags) // 4):
            live = [sentence for _, block in self.prose.blocks if block.is_split for sentence in block.sentences]
            self._flags = {key: self._flags[key] for s in live if (key := what_checks_see(s)) in self._flags}
            self._scores = {s: self._scores[s] for s in live if s in self._scores}
            self._gone = 0

    @property
    def has_findings(self) -> bool:
        return self._listing.has_findings

    def changed(self) -> list[Placed]:
        """The blocks that the last update made, or whose findings it made out of date."""
        return self._index.where(self._changed)

    def waiting(self) -> list[Placed]:
        """The blocks that are not done, in order."""
        return self._index.where(self._waiting)

    def is_done(self, block: Block) -> bool:
        return block not in self._waiting

    def unchecked(self, placed: Placed) -> list[Sentence]:
        """The block's sentences that wait for the models. Those that an edit left alone keep their findings."""
        block = placed[1]
        if (result := self._results.get(block)) is None:
            snapshot, words = self.current, [word.text for s in block.sentences for word in s.words]
            is_foreign = snapshot.profile.settings.base_language == "en" and is_other_language(words)
            sentences = () if is_foreign else tuple(s for s in block.sentences if s.has_words)
            summary = summarise(sentences) if snapshot.checker.has_all_rules(snapshot.profile.settings) else ()
            if snapshot.only is not None:
                sentences = tuple(s for s in sentences if s.text in snapshot.only)
            result = self._results[block] = _Result(len(words), sentences, [], summary)
            self.words += len(words) * self._index.copies[block]
            for sentence in sentences:
                if (flags := self._flags.get(what_checks_see(sentence))) is None:
                    result.unchecked.append(sentence)
                else:
                    self._listing.put(block, sentence, flags)
            if not result.unchecked:
                self._waiting.discard(block)
        return result.unchecked

    def check(self, waiting: Sequence[Waiting], on_each: Callable[[], None] = lambda: None) -> None:
        """The sentences come from `unchecked`."""
        self.compute(self.take_stored(waiting, on_each), on_each)

    def take_stored(self, waiting: Sequence[Waiting], on_each: Callable[[], None] = lambda: None) -> list[Waiting]:
        """Takes the flags that the store has, and returns the sentences that it lacks."""
        checker, profile, missing = self.current.checker, self.current.profile, []
        checker.prepare_tagger(profile.settings)  # Stored flags depend on whether there is one.
        for placed, sentence in waiting:
            if sentence not in self._results[placed[1]].unchecked:
                continue
            if (flags := checker.stored_flags(sentence, profile)) is None:
                missing.append((placed, sentence))
            else:
                self._take(placed[1], sentence, flags)
                on_each()
        return missing

    def compute(self, missing: Sequence[Waiting], on_each: Callable[[], None] = lambda: None) -> None:
        """The sentences come from `take_stored`."""
        blocks = {s: block for (_, block), s in missing if s in self._results[block].unchecked}

        def take(sentence: Sentence, outcome: Outcome) -> None:
            self.analysed += 1
            self._take(blocks[sentence], sentence, outcome)
            on_each()

        self.current.checker.compute_all(list(blocks), self.current.profile, take)

    def _take(self, block: Block, sentence: Sentence, outcome: Outcome) -> None:
        if isinstance(outcome, SentenceError):
            self.failures[sentence], outcome = outcome, ()
        else:
            self._flags[what_checks_see(sentence)] = outcome
        (unchecked := self._results[block].unchecked).remove(sentence)
        if not unchecked:
            self._waiting.discard(block)
        self._listing.put(block, sentence, outcome)

    def finish(self) -> None:
        """Apply the rules that look across the document, once no sentence is unchecked."""
        for block in self._uncounted:
            result, copies = self._results[block], self._index.copies[block]
            self._usage.count(result.summary, copies - result.copies)
            result.copies = copies
        self._unsettled |= self._uncounted
        self._uncounted = set()
        if changes := self._usage.decide(self.current.profile.settings):
            self._unsettled.update(block for block, each in self._results.items() if is_touched(each.summary, changes))
        if (varieties := self._usage.varieties(self.current.profile.settings)) != self._varieties:
            self._unsettled.update(self._results)
            self._varieties = varieties
        for block in list(self._unsettled):
            if block in self._results:
                self._settle(block, self._results[block])
            self._unsettled.remove(block)
        self._waiting, self._unsettled = set(), set()  # An emptied set keeps its size, and is slow to go through.

    def _settle(self, block: Block, result: _Result) -> None:
        objections = self._usage.objections_to(result.summary)
        if any(has_a_regional_fix(flag) for s in result.sentences for flag in self._flags.get(what_checks_see(s), ())):
            objections += tuple(self._varieties)
        if objections == result.objections:
            return
        result.objections = None  # If it is interrupted, its sentences follow neither the old ones nor the new.
        for sentence in result.sentences:
            try:
                with failing_one_sentence():
                    self._listing.put(block, sentence, self._with_document_rules(sentence, result.summary))
            except SentenceError as error:
                self.failures[sentence] = error
        result.objections = objections

    def is_term(self, sentence: Sentence, flag: Flag) -> bool:
        """Whether the flag only objects to a word that the document keeps using."""
        return flag.may_be_term and self._usage.is_term(sentence, flag.start, flag.end)

    def _with_document_rules(self, sentence: Sentence, summary: Summary) -> list[Flag]:
        snapshot, text, own = self.current, sentence.text, self._flags.get(what_checks_see(sentence), ())
        own = tuple(flag for flag in own if not self.is_term(sentence, flag))
        more = resolve(text, self._usage.proposals(sentence, summary), snapshot.profile.settings.sensitivity, own)
        numbered = snapshot.checker.with_numbers(sentence, snapshot.profile, more) if more else ()
        kept = [respelled(sentence, flag, self._varieties) for flag in own if not any(map(flag.overlaps, more))]
        return sorted([*kept, *numbered], key=lambda flag: flag.start)

    def check_all(self, progress: Progress = lambda *_: None) -> list[Finding]:
        """All findings, in order. The sentences that failed are in `failures`."""
        waiting = list({s: (placed, s) for placed in self.waiting() for s in self.unchecked(placed)}.values())
        done = iter(range(1, len(waiting) + 1))
        try:
            for at in range(0, len(waiting), _SENTENCES_AT_ONCE):
                self.check(waiting[at : at + _SENTENCES_AT_ONCE], lambda: progress(next(done), len(waiting)))
            self.finish()
        finally:
            self.current.checker.store.flush()
        text = self.current.text
        return self.prose.with_cells(text, (each.absolute() for each in self._listing.findings(text)))

    def findings(self, limit: int) -> tuple[list[Located], int]:
        """At most `limit` of the findings so far, in order, and how many there are in all."""
        return self._listing.findings(self.current.text, limit), self._listing.total()

    def silenced(self) -> list[Silenced]:
        """What the writer's files have ruled out so far, in order."""
        return self._listing.silenced(self.current.text)

    def finding_on(self, word: WordScore) -> Finding | None:
        """Checks the word's sentence now if it was still waiting, so that no later underline contradicts a hover."""
        for placed in blocks_in(self.prose, word.start, word.start):
            offset = placed[0]
            spans = ((sentence, *sentence.source_span()) for sentence in self.unchecked(placed))
            self.check([(placed, sentence) for sentence, start, end in spans if start <= word.start - offset < end])
            for each in self._listing.in_block(self.current.text, placed):
                if any(offset + flagged.start == word.start for flagged in each.finding.words):
                    return each.absolute()
        return None

    def known_score(self, offset: int, sentence: Sentence) -> SentenceScore | None:
        return self.score(offset, sentence) if sentence in self._scores else None

    def score(self, offset: int, sentence: Sentence) -> SentenceScore:
        if sentence not in self._scores:
            snapshot = self.current
            snapshot.checker.prepare_tagger(snapshot.profile.settings)
            found = sentence_score(snapshot.checker, snapshot.text, offset, sentence, snapshot.profile)
            self._scores[sentence] = found.moved(-offset)
        found = self._scores[sentence].moved(offset)
        text = self.current.text[found.start : found.end]  # A copy may have other code or maths in it.
        return found if found.text == text else replace(found, text=text)

    def score_all(self, progress: Progress = lambda *_: None) -> DocumentScore:
        checker, placed, scores = self.current.checker, list(self.prose.sentences()), list[SentenceScore]()
        # The last sentences go longest first, so that the threads end together.
        placed[-_SORTED_AT_THE_END:] = sorted(placed[-_SORTED_AT_THE_END:], key=lambda each: -len(each[1].text))

        def score(each: tuple[int, Sentence]) -> None:
            scores.append(self.score(*each))
            progress(len(scores), len(placed))

        try:
            checker.each(score, placed)
        finally:
            checker.store.flush()
        return document_score(scores, self.current.profile.settings)
