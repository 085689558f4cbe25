"""Makes many fixes at once, round after round, and keeps those whose result reads clean."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.limits import MAX_DIAGNOSTICS
from teachbs_lsp.core.results import Finding
from teachbs_lsp.engine.analysis import Analysis, Progress, Snapshot
from teachbs_lsp.engine.positions import blocks_in, sentences_in
from teachbs_lsp.engine.resolver import CONSTRUCTIONS
from teachbs_lsp.engine.revision import Revision
from teachbs_lsp.prose.document import Prose
from teachbs_lsp.prose.sentences import Sentence

_MOST_ROUNDS = 8

_Word = tuple[int, int]  # The number of a sentence, and of a word in it, before any edit.


@dataclass(frozen=True)
class Fixed:
    edits: Sequence[Edit]  # Of the snapshot's text: in order, and apart.
    text: str
    left: list[Finding]  # In `text`.
    analysis: Analysis  # Of `text`. The sentences that could not be checked are in its `failures`.


def first_suggestions(findings: Iterable[Finding]) -> list[Edit]:
    """Of findings that are in order, without any edit that overlaps an earlier one."""
    edits: list[Edit] = []
    for finding in findings:
        if finding.suggestions and not (edits and finding.start < edits[-1].end):
            edits.append(Edit(finding.start, finding.end, finding.suggestions[0]))
    return edits


def can_fix_by_rule(finding: Finding, names: Collection[str]) -> bool:
    """Whether choosing these rules or codes takes its first suggestion."""
    return (finding.rule in names or finding.code in names) and bool(finding.suggestions) and not finding.is_protected


class _Rounds:
    """Takes the findings that are wanted, checks again, and starts afresh without any change that does not hold."""

    def __init__(self, text: str, sentences: Iterable[tuple[int, Sentence]]) -> None:
        self._sentences, self._revision = sentences, Revision(text)
        self._changed: dict[_Word, str] = {}  # With the code of the finding that changed each.

    @cached_property
    def _places(self) -> list[tuple[int, _Word]]:
        return sorted(
            (offset + sentence.source_span(word.start, word.end)[0], (number, index))
            for number, (offset, sentence) in enumerate(self._sentences)
            for index, word in enumerate(sentence.words)
        )

    def _words(self, finding: Finding) -> set[_Word]:
        starts = (self._revision.original_offset(word.start) for word in finding.words)
        return {self._places[max(bisect_right(self._places, at, key=lambda p: p[0]) - 1, 0)][1] for at in starts}

    def _changes_at(self, findings: Iterable[Finding]) -> set[_Word]:
        """The changed words on or beside these findings, and in turn those beside them.

        The halves of one correction of grammar may have a word between them, as in "like [that] you [send]".
        """
        waiting, found = [(word, each.code) for each in findings for word in self._words(each)], set[_Word]()
        while waiting:
            (sentence, index), code = waiting.pop()
            for step in range(-2, 3):
                other = self._changed.get(word := (sentence, index + step))
                if other and word not in found and (abs(step) < 2 or {code, other} <= CONSTRUCTIONS):
                    found.add(word)
                    waiting.append((word, other))
        return found

    def _changes_in_sentences_of(self, findings: Iterable[Finding]) -> set[_Word]:
        sentences = {sentence for finding in findings for sentence, _ in self._words(finding)}
        return {word for word in self._changed if word[0] in sentences}

    def settle(
        self,
        first: list[Finding],
        check: Callable[[Revision], list[Finding]],
        wants: Callable[[Finding], bool],
        accepted: Iterable[Finding] = (),
        dismissed: Iterable[Finding] = (),
    ) -> tuple[Revision, list[Finding]]:
        """The edits, and the findings that they leave. One that is `accepted` stays, and holds back no change."""
        if not any(map(wants, first)):
            return self._revision, first
        staying = {(word, finding.code) for finding in accepted for word in self._words(finding)}
        silent = {(word, finding.prose) for finding in dismissed for word in self._words(finding)}
        findings, rounds, spared = first, 0, set[_Word]()
        while True:
            open_ = [each for each in findings if staying.isdisjoint((w, each.code) for w in self._words(each))]
            back = [each for each in findings if not silent.isdisjoint((w, each.prose) for w in self._words(each))]
            spared.update(*map(self._words, back))
            wanted = [each for each in open_ if wants(each) and spared.isdisjoint(self._words(each))]
            faulty = self._changes_in_sentences_of(back + wanted if rounds >= _MOST_ROUNDS else back)
            if faulty := faulty or (set() if wanted else self._changes_at(open_)):
                self._revision, self._changed, rounds = Revision(self._revision.original), {}, 0
                spared |= faulty
                findings = first
            elif wanted:
                self._changed.update((word, each.code) for each in wanted for word in self._words(each))
                self._revision, rounds = self._revision.after(first_suggestions(wanted)), rounds + 1
                findings = check(self._revision)
            else:
                return self._revision, findings


def fix(
    snapshot: Snapshot, prose: Prose | None = None, progress: Progress = lambda *_: None, rules: Collection[str] = ()
) -> Fixed:
    """Makes the sure fixes, or else all those of the `rules` or codes that the writer chose.

    Fixing the result changes nothing. So words are left as they were if a finding remains on or beside them, and a
    whole sentence if its edits never settle, or would bring back a dismissed finding.
    """
    analysis = Analysis(snapshot, prose)

    def check(revision: Revision) -> list[Finding]:
        analysis.update(replace(snapshot, text=revision.text))
        return analysis.check_all(progress)

    def wants(finding: Finding) -> bool:
        return can_fix_by_rule(finding, rules) if rules else finding.is_sure

    first = analysis.check_all(progress)
    others = [finding for finding in first if rules and not wants(finding)]
    dismissed = [each.finding for each in analysis.silenced() if each.is_dismissed]
    revision, left = _Rounds(snapshot.text, analysis.prose.sentences()).settle(first, check, wants, others, dismissed)
    if analysis.current.text != revision.text:
        left = check(revision)
    return Fixed(revision.edits, revision.text, left, analysis)


def fix_sentence(snapshot: Snapshot, prose: Prose, span: tuple[int, int], shown: list[Finding]) -> tuple[Revision, str]:
    """Takes the first suggestions of a sentence's `shown` findings, and of any that those bring up.

    `span` is the sentence's source. It also returns the corrected sentence, without markup.
    """
    start, end = span
    analysis = Analysis(snapshot, prose)

    def read(revision: Revision) -> list[tuple[int, Sentence]]:
        analysis.update(replace(snapshot, text=revision.text))
        return list(sentences_in(analysis.prose, revision.new_offset(start) + 1, revision.new_offset(end) - 1))

    def check(revision: Revision) -> list[Finding]:
        own = {sentence for _, sentence in read(revision)}
        first, last = revision.new_offset(start), revision.new_offset(end)
        blocks = blocks_in(analysis.prose, first, last)
        analysis.check([(block, each) for block in blocks for each in analysis.unchecked(block) if each in own])
        found = (each.absolute() for each in analysis.findings(MAX_DIAGNOSTICS)[0])
        return [finding for finding in found if first < finding.end and finding.start < last]

    # Here, a term or a copy that is silent in the whole document has a finding again.
    fixable = {(finding.start, finding.end) for finding in shown if finding.suggestions}
    others = [each for each in check(Revision(snapshot.text)) if (each.start, each.end) not in fixable]
    rounds = _Rounds(snapshot.text, sentences_in(prose, start, end))
    revision, _ = rounds.settle(shown, check, lambda finding: bool(finding.suggestions), others)
    parts, reach = list[str](), revision.new_offset(start)
    for offset, sentence in read(revision):
        first, last = (offset + at for at in sentence.source_span())
        if reach <= first or not parts:  # Not a footnote inside it.
            parts.append(sentence.text)
            reach = last
    return revision, " ".join(parts)
