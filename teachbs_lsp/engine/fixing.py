"""Makes a document's sure edits, round after round, until none is left."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.results import Finding
from teachbs_lsp.engine.analysis import Analysis, Progress, Snapshot
from teachbs_lsp.engine.revision import Revision
from teachbs_lsp.prose.document import Prose

_MOST_ROUNDS = 8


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


def fix(snapshot: Snapshot, prose: Prose | None = None, progress: Progress = lambda *_: None) -> Fixed:
    """Fixing the result changes nothing.

    So a sentence is left as it was if its edits never settle, or if they would bring back a dismissed finding.
    """
    analysis = Analysis(snapshot, prose)
    findings = analysis.check_all(progress)
    starts = sorted(offset + sentence.source_span()[0] for offset, sentence in analysis.prose.sentences())
    dismissed = [each.finding for each in analysis.silenced() if each.is_dismissed]
    revision, rounds, spared = Revision(snapshot.text), 0, set[int]()

    def sentence_of(finding: Finding) -> int:
        return bisect_right(starts, revision.original_offset(finding.end - 1))

    while True:
        sure = [finding for finding in findings if finding.is_sure and sentence_of(finding) not in spared]
        faulty = sure if rounds == _MOST_ROUNDS else filter(_is_among(dismissed, revision), findings if rounds else ())
        if more := set(map(sentence_of, faulty)) - spared:
            revision, rounds, spared = Revision(snapshot.text), 0, spared | more
        elif sure:
            revision, rounds = revision.after(first_suggestions(sure)), rounds + 1
        else:
            return Fixed(revision.edits, revision.text, findings, analysis)
        analysis.update(replace(snapshot, text=revision.text))
        findings = analysis.check_all(progress)


def _is_among(earlier: Sequence[Finding], revision: Revision) -> Callable[[Finding], bool]:
    places = {(finding.start, finding.prose) for finding in earlier}
    return lambda finding: (revision.original_offset(finding.start), finding.prose) in places
