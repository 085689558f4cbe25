"""Keeps each open LaTeX document's inherited macros up to date. The files are read on a thread of their own."""

import asyncio
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from teachbs_lsp.server.connection import log_failure
from teachbs_lsp.server.document import Document

if TYPE_CHECKING:
    from teachbs_lsp.workspace.includes import Part
    from teachbs_lsp.workspace.roots import Roots

_PAUSE_SECONDS = 0.5

_Wanted = Mapping[Document, tuple[Path, str, str, Path | None]]  # Its path, text, format and project.


class Projects:
    def __init__(
        self, documents: Mapping[str, Document], show: Callable[[str], None], recheck: Callable[[list[Document]], None]
    ) -> None:
        self._documents, self._show, self._recheck = documents, show, recheck
        self._roots: Roots | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_due = False
        self._texts: dict[Document, str] = {}
        self._to_report: set[Document] = set()
        self._reported: set[tuple[Path, str]] = set()

    def look(self, report_on: Document | None = None) -> None:
        """A keystroke never calls this. Nor is a missing file reported until saving, as its name may be half typed."""
        self._is_due = True
        self._to_report.update([report_on] if report_on else [])
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_up())

    async def _keep_up(self) -> None:
        while self._is_due:
            self._is_due, to_report, self._to_report = False, self._to_report, set()
            documents = [each for each in self._documents.values() if each.may_be_in_a_project]
            self._texts = {each: each.text if each in to_report else self._text_at_rest(each) for each in documents}
            wanted = {
                each: (each.path, text, each.format_name, each.profile.root)
                for each, text in self._texts.items()
                if each.path
            }
            try:
                parts = await asyncio.to_thread(self._read, wanted) if wanted else {}
            except Exception as error:  # The documents are still checked, with the macros that they had.
                log_failure("a project could not be read", error)
                parts = {}
            changed = [each for each in wanted if self._take(each, parts.get(each), each in to_report)]
            if changed := [each for each in changed if self._documents.get(each.uri) is each]:
                self._recheck(changed)

    def _text_at_rest(self, document: Document) -> str:
        """While it is being typed in, the text that was last read, so that no keystroke shares its time with this."""
        is_typing = time.monotonic() - document.typed_when < _PAUSE_SECONDS
        return self._texts.get(document, document.text) if is_typing else document.text

    def _read(self, wanted: _Wanted) -> dict[Document, "Part"]:
        from teachbs_lsp.workspace.roots import Roots  # Imports the parsers.

        roots = self._roots = self._roots or Roots()
        roots.refresh({path: text for path, text, _, _ in wanted.values()})
        return {each: roots.part(path, name, project) for each, (path, _, name, project) in wanted.items()}

    def _take(self, document: Document, part: "Part | None", reports: bool) -> bool:
        """Whether the document must be checked again."""
        old = document.seeks_root, document.inherited, document.is_preamble
        document.seeks_root = False
        if part:
            document.inherited, document.is_preamble = part.definitions, part.is_preamble
            new = [(line, note) for line, note in part.notes if (part.path, note) not in self._reported]
            if reports and new and not document.profile.excluded:
                self._reported.update((part.path, note) for _, note in new)
                self._show("; ".join(f"{part.path.name}:{line}: {note}" for line, note in new))
        return old != (False, document.inherited, document.is_preamble)
