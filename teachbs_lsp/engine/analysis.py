"""One document's findings and scores, redone only where its text has changed, for the server, CLI and API."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from teachbs_lsp.core.errors import SentenceError
from teachbs_lsp.core.results import DocumentScore, Finding, SentenceScore, WordScore
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.baseline import recorded
from teachbs_lsp.engine.checker import Checker, Outcome, failing_one_sentence, what_checks_see
from teachbs_lsp.engine.placement import Placement, place
from teachbs_lsp.engine.positions import Placed, blocks_in
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.resolver import Flag, resolve
from teachbs_lsp.engine.scores import document_score, sentence_score
from teachbs_lsp.engine.silencing import Cause, Silenced, silencer
from teachbs_lsp.engine.usage import Summary, Usage, summarise
from teachbs_lsp.english.other_languages import is_other_language
from teachbs_lsp.prose.document import Block, Prose, read_prose
from teachbs_lsp.prose.sentences import Sentence

Progress = Callable[[int, int], None]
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


@dataclass(slots=True)
class _Result:
    """What is known of a block, and so of each of its copies."""

    words: int
    sentences: tuple[Sentence, ...]  # Those that have anything to check.
    unchecked: list[Sentence]
    summary: Summary
    copies: int = 0  # How many times the summary is counted.
    objections: tuple[object, ...] | None = ()  # Those that its findings follow.
    shown: dict[Sentence, Placement] = field(default_factory=dict)
    silenced: dict[Sentence, list[tuple[Flag, str, Cause]]] = field(default_factory=dict)


class Analysis:
    """`check_all` does everything. A caller with priorities uses `unchecked` and `check`, then `finish`."""

    def __init__(self, snapshot: Snapshot | None = None, prose: Prose | None = None) -> None:
        """`prose` is that of the snapshot's text, if the caller has it already."""
        self._snapshot, self.prose = snapshot, prose or Prose([], {})
        if snapshot and not prose:
            self.prose = read_prose(snapshot.text, snapshot.syntax)
        self.analysed = 0
        self.has_findings = False
        self.failures: dict[Sentence, SentenceError] = {}
        self._results: dict[Block, _Result] = {}
        self._flags: dict[object, tuple[Flag, ...]] = {}
        self._scores: dict[Sentence, SentenceScore] = {}
        self._usage = Usage()
        self._changed: set[Block] = set()
        self._unsettled: set[Block] = set()  # Blocks that `finish` has yet to look at; it may be interrupted.
        self._tidy_at = 0

    @property
    def current(self) -> Snapshot:
        assert self._snapshot is not None
        return self._snapshot

    def update(self, snapshot: Snapshot) -> None:
        """Parse the snapshot's text, keeping whatever still holds."""
        old = self._snapshot
        if snapshot is old:
            return
        known = self.prose.by_content
        if old is None or (old.text, old.syntax) != (snapshot.text, snapshot.syntax):
            self.prose = read_prose(snapshot.text, snapshot.syntax, self.prose)
        before = self._results
        if old is not None and (old.profile != snapshot.profile or old.checker is not snapshot.checker):
            self._results, self._scores, self._usage = {}, {}, Usage()
            if (old.checker, old.profile.flag_key) != (snapshot.checker, snapshot.profile.flag_key):
                self._flags = {}
        self._snapshot = snapshot
        kept = {block: result for _, block in self.prose.blocks if (result := self._results.get(block))}
        for block in self._results.keys() - kept.keys():
            self._usage.count(self._results[block].summary, -self._results[block].copies)
        self._results = kept
        if self.failures:
            self.failures = {
                s: self.failures[s] for each in kept.values() for s in each.sentences if s in self.failures
            }
        blocks = self.prose.by_content.values() if old and self._flags else ()
        self._changed = {b for b in blocks if b not in kept and (b in before or known.get(b.raw) is not b)}
        self._forget_what_is_gone()

    def _forget_what_is_gone(self) -> None:
        if len(self._flags) + len(self._scores) > self._tidy_at:
            live = [sentence for _, block in self.prose.blocks if block.is_split for sentence in block.sentences]
            self._flags = {key: self._flags[key] for s in live if (key := what_checks_see(s)) in self._flags}
            self._scores = {s: self._scores[s] for s in live if s in self._scores}
            self._tidy_at = len(self._flags) + len(self._scores) + max(200, len(live) // 4)

    def is_changed(self, block: Block) -> bool:
        """Whether the last update made the block, or made its findings out of date."""
        return block in self._changed

    def is_done(self, block: Block) -> bool:
        return block in self._results and not self._results[block].unchecked

    def unchecked(self, placed: Placed) -> list[Sentence]:
        """The block's sentences that wait for the models. Those that an edit left alone keep their findings."""
        block = placed[1]
        if (result := self._results.get(block)) is None:
            snapshot, words = self.current, [word.text for s in block.sentences for word in s.words]
            is_foreign = snapshot.profile.settings.base_language == "en" and is_other_language(words)
            sentences = () if is_foreign else tuple(s for s in block.sentences if s.has_words)
            summary = summarise(sentences) if snapshot.checker.has_all_rules(snapshot.profile.settings) else ()
            result = self._results[block] = _Result(len(words), sentences, [], summary)
            for sentence in sentences:
                if (flags := self._flags.get(what_checks_see(sentence))) is None:
                    result.unchecked.append(sentence)
                else:
                    self._show(result, sentence, flags)
        return result.unchecked

    def _show(self, result: _Result, sentence: Sentence, flags: Sequence[Flag]) -> None:
        profile, shown, silenced = self.current.profile, [], []
        for flag in flags:
            if severity := profile.settings.severity_of(flag.rule):
                if cause := silencer(sentence, flag, profile):
                    silenced.append((flag, severity, cause))
                else:
                    shown.append((flag, severity))
        result.silenced.pop(sentence, None)
        if silenced:
            result.silenced[sentence] = silenced
        result.shown.pop(sentence, None)
        if shown:
            result.shown[sentence] = Placement(sentence, shown)
            self.has_findings = True

    def check(self, waiting: Sequence[tuple[Placed, Sentence]], on_each: Callable[[], None] = lambda: None) -> None:
        """The sentences come from `unchecked`."""
        checker = self.current.checker
        results = {s: result for (_, block), s in waiting if s in (result := self._results[block]).unchecked}
        fresh = {s for s in results if checker.stored_flags(s, self.current.profile) is None}

        def take(sentence: Sentence, outcome: Outcome) -> None:
            if isinstance(outcome, SentenceError):
                self.failures[sentence], outcome = outcome, ()
            else:
                self._flags[what_checks_see(sentence)] = outcome
            self.analysed += sentence in fresh
            results[sentence].unchecked.remove(sentence)
            self._show(results[sentence], sentence, outcome)
            on_each()

        checker.check_all(list(results), self.current.profile, take)

    def finish(self) -> None:
        """Apply the rules that look across the document, once no sentence is unchecked."""
        snapshot, new = self.current, set()
        for block, copies in Counter(block for _, block in self.prose.blocks).items():
            if (result := self._results[block]).copies != copies:
                self._usage.count(result.summary, copies - result.copies)
                result.copies = copies
                new.add(block)
        if self._usage.decide(snapshot.profile.settings):
            new.update(self._results)
        self._unsettled |= new
        for block in list(self._unsettled):
            if block in self._results:
                self._settle(self._results[block])
            self._unsettled.remove(block)

    def _settle(self, result: _Result) -> None:
        if (objections := self._usage.objections_to(result.summary)) == result.objections:
            return
        result.objections = None  # If it is interrupted, its sentences follow neither the old ones nor the new.
        for sentence in result.sentences:
            try:
                with failing_one_sentence():
                    self._show(result, sentence, self._with_document_rules(sentence, result.summary))
            except SentenceError as error:
                self.failures[sentence] = error
        result.objections = objections

    def _with_document_rules(self, sentence: Sentence, summary: Summary) -> list[Flag]:
        snapshot, text, own = self.current, sentence.text, self._flags.get(what_checks_see(sentence), ())
        own = tuple(flag for flag in own if not (flag.may_be_term and self._usage.is_term(text[flag.start : flag.end])))
        more = resolve(text, self._usage.proposals(sentence, summary), snapshot.profile.settings.sensitivity, own)
        numbered = snapshot.checker.with_numbers(sentence, snapshot.profile, more) if more else ()
        kept = [flag for flag in own if not any(map(flag.overlaps, more))]
        return sorted([*kept, *numbered], key=lambda flag: flag.start)

    def check_all(self, progress: Progress = lambda *_: None) -> list[Finding]:
        """All findings, in order. The sentences that failed are in `failures`."""
        waiting = list({s: (placed, s) for placed in self.prose.blocks for s in self.unchecked(placed)}.values())
        done = iter(range(1, len(waiting) + 1))
        try:
            for at in range(0, len(waiting), _SENTENCES_AT_ONCE):
                self.check(waiting[at : at + _SENTENCES_AT_ONCE], lambda: progress(next(done), len(waiting)))
            self.finish()
        finally:
            self.current.checker.store.flush()
        return self.prose.with_cells(self.current.text, self.findings()[0])

    def findings(self, limit: int | None = None) -> tuple[list[Finding], int]:
        """The first `limit` findings so far, in order, and how many there are in all. The baseline's are hints."""
        text, found = self.current.text, list[tuple[int, Finding]]()
        for offset, block in self.prose.blocks:
            if (result := self._results.get(block)) and result.shown:
                found += [
                    (offset, finding) for each in result.shown.values() for finding in each.findings(text, offset)
                ]
        found.sort(key=lambda pair: pair[0] + pair[1].start)
        baseline = self.current.profile.baseline if found else ()
        for at in recorded([finding.mark for _, finding in found], baseline) if baseline else ():
            found[at] = found[at][0], replace(found[at][1], severity="hint", is_recorded=True)
        return [finding.moved(offset) for offset, finding in found[:limit]], len(found)

    def silenced(self) -> list[Silenced]:
        """What the writer's files have ruled out so far, in order."""
        snapshot = self.current
        found = [
            Silenced(place(snapshot.text, offset, sentence, flag, severity), *cause)
            for offset, block in self.prose.blocks
            if (result := self._results.get(block))
            for sentence, each in result.silenced.items()
            for flag, severity, cause in each
        ]
        if snapshot.profile.baseline:
            found += [Silenced(finding, "baseline") for finding in self.findings()[0] if finding.is_recorded]
        return sorted(found, key=lambda each: each.finding.start)

    def finding_on(self, word: WordScore) -> Finding | None:
        """Checks the word's sentence now if it was still waiting, so that no later underline contradicts a hover."""
        for placed in blocks_in(self.prose, word.start, word.start):
            offset, block = placed
            spans = ((sentence, *sentence.source_span()) for sentence in self.unchecked(placed))
            self.check([(placed, sentence) for sentence, start, end in spans if start <= word.start - offset < end])
            placements = self._results[block].shown.values()
            for finding in (f for each in placements for f in each.findings(self.current.text, offset)):
                if any(offset + flagged.start == word.start for flagged in finding.words):
                    return finding.moved(offset)
        return None

    def word_count(self) -> int:
        return sum(result.words for _, block in self.prose.blocks if (result := self._results.get(block)))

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
