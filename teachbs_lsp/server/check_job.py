"""Checks one version of a document: the edit first, then what is visible, then the rest."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from teachbs_lsp.core.limits import MAX_DIAGNOSTICS
from teachbs_lsp.core.results import Located
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.positions import Placed, blocks_in
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.server.worker import Job, Priority

_EDITED_SENTENCES = 3
_NEAR_THE_EDIT = 2  # Characters, so that an edit between two blocks counts for both.
_REPORT_SECONDS = 0.25
_MOST_AT_ONCE = 128


@dataclass(frozen=True)
class Report:
    findings: list[Located]
    total: int
    words: int
    analysed: int
    is_final: bool
    problem: str | None


class CheckJob:
    def __init__(
        self,
        analysis: Analysis,
        snapshot: Snapshot,
        visible: tuple[int, int] | None,
        report: Callable[[Report], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        self._analysis, self._snapshot, self._report = analysis, snapshot, report
        self._visible = visible
        self._scheduled_view: tuple[int, int] | None = None
        self._edited: deque[tuple[Placed, Sentence]] = deque()
        self._in_view: deque[Placed] = deque()
        self._rest: deque[Placed] | None = None
        self._at_once = 1
        self._reported_when = 0.0
        self._reported_count = -1
        self.job = Job(Priority.EDITED, self._step, on_error)

    def look_at(self, visible: tuple[int, int]) -> None:
        """Called from the loop."""
        self._visible = visible

    def _plan(self) -> deque[Placed]:
        analysis, at = self._analysis, self._snapshot.edited_at
        analysis.update(self._snapshot)
        if at is not None:
            near = blocks_in(analysis.prose, at - _NEAR_THE_EDIT, at + _NEAR_THE_EDIT)
            waiting = {s: (offset, block) for offset, block in near for s in analysis.unchecked((offset, block))}

            def distance(sentence: Sentence) -> int:
                start, end = sentence.source_span()
                return max(waiting[sentence][0] + start - at, at - waiting[sentence][0] - end)

            self._edited.extend((waiting[s], s) for s in sorted(waiting, key=distance)[:_EDITED_SENTENCES])
        for placed in analysis.changed():  # Other blocks must not lose the findings of their untouched sentences.
            analysis.unchecked(placed)
        return deque(analysis.waiting())

    def _step(self) -> bool:
        if self._rest is None:
            self._rest = self._plan()
        if self._visible and self._visible != self._scheduled_view:
            self._scheduled_view = self._visible
            self._in_view = deque(blocks_in(self._analysis.prose, *self._scheduled_view))
        stage = self.job.priority
        if self._edited:
            self._analysis.check([self._edited[0]])
            self._edited.popleft()
        elif stage is not Priority.EDITED and self._rest:
            self._analysis.check(self._next_sentences(self._in_view or self._rest))
        for queue in (self._in_view, self._rest):
            while queue and self._analysis.is_done(queue[0][1]):
                queue.popleft()
        if self._edited:
            return True
        if not self._rest:
            self._analysis.finish()
        self.job.priority = Priority.VISIBLE if self._in_view else Priority.REST
        self._send(is_final=not self._rest, is_due=stage < self.job.priority)
        return bool(self._rest)

    def _next_sentences(self, queue: deque[Placed]) -> list[tuple[Placed, Sentence]]:
        """Few at first, so that a first finding comes soon; then many, which the engine checks side by side."""
        # Start at the top of the view: a file without blank lines is one long block, of which little is visible.
        top = self._scheduled_view[0] if self._in_view and self._scheduled_view else 0
        waiting = ((placed, s) for placed in islice(queue, _MOST_AT_ONCE) for s in self._analysis.unchecked(placed))
        found = sorted(
            islice(waiting, None if top else self._at_once),
            key=lambda each: each[0][0] + each[1].source_span()[1] < top,
        )
        found, self._at_once = found[: self._at_once], min(2 * self._at_once, _MOST_AT_ONCE)
        return found

    def _send(self, is_final: bool, is_due: bool) -> None:
        analysis, now = self._analysis, time.monotonic()
        is_first_finding = self._reported_count <= 0 and analysis.has_findings
        if not (is_final or is_due or is_first_finding or now - self._reported_when > _REPORT_SECONDS):
            return
        findings, total = analysis.findings(MAX_DIAGNOSTICS)
        if is_final or total != self._reported_count or is_due:
            if is_final and self._snapshot.edited_at is None:
                self._snapshot.checker.store.flush()
            if is_final or total or self._snapshot.edited_at is not None:
                problem = next(map(str, analysis.failures.values()), None)
                self._report(Report(findings, total, analysis.words, analysis.analysed, is_final, problem))
        self._reported_when, self._reported_count = now, total
