"""`fix --interactive`: the writer decides on each finding, with its lesson in view."""

import textwrap
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from teachbs_lsp.cli.diff import print_diff
from teachbs_lsp.cli.reports.text import print_finding
from teachbs_lsp.cli.run import InputFile, Run
from teachbs_lsp.cli.streams import standard_input
from teachbs_lsp.cli.terminal import ProgressBar, counted, say, shown_path, styled, visible
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.registry import lesson
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.engine.analysis import Analysis
from teachbs_lsp.engine.revision import Revision
from teachbs_lsp.engine.silencing import belongs_in_a_dictionary
from teachbs_lsp.workspace.dictionary import DICTIONARY_FILE, add_word
from teachbs_lsp.workspace.dismissals import dismiss
from teachbs_lsp.workspace.files import require_writable
from teachbs_lsp.workspace.places import stored_file
from teachbs_lsp.workspace.rewriting import rewrite

_WIDTH = 78


def _ask(finding: Finding, first_language: str) -> str:
    """The key of one of the choices. The end of the input is "q"."""
    suggestions = {str(n): quoted(s) if s.strip() else "remove it" for n, s in enumerate(finding.suggestions, 1)}
    adding = {"a": "add the word"} if belongs_in_a_dictionary(finding) else {}
    others = {"s": "skip", "d": "dismiss", **adding, "q": "save and quit"}
    choices = suggestions | others
    print(textwrap.fill(lesson(finding.rule, first_language), _WIDTH), end="\n\n")
    for row in filter(None, (suggestions, others)):
        print("  ".join(f"{styled(f'[{key}]', 'bold')} {visible(label)}" for key, label in row.items()))
    while True:
        print(f"Type {', '.join(choices)} and press Enter: ", end="", flush=True)
        line = standard_input().readline()
        if (answer := (line.decode(errors="replace").strip().lower() or "s") if line else "q") in choices:
            print()
            return answer


class _Dialogue:
    """One document. Its findings are known by where they were at the start, so none is asked about twice."""

    def __init__(self, run: Run, document: InputFile, path: Path, analysis: Analysis) -> None:
        self._run, self._document, self._path, self._analysis = run, document, path, analysis
        self._revision, self._taken = Revision(document.text), 0
        with ProgressBar(document.name) as bar:
            self.findings = analysis.check_all(bar.advance)
        run.report_failures(document, analysis)
        self._dismissed = {self._place(each.finding) for each in analysis.silenced() if each.is_dismissed}
        self._passed: set[tuple[int, str]] = set()

    def _place(self, finding: Finding) -> tuple[int, str]:
        return self._revision.original_offset(finding.start), finding.prose

    def go_through(self, chosen: list[str]) -> bool:
        """False if the writer quit."""

        def is_open(finding: Finding) -> bool:
            is_chosen = not chosen or finding.rule in chosen or finding.code in chosen
            return is_chosen and self._place(finding) not in self._passed

        while waiting := list(filter(is_open, self.findings)):
            if self._place(finding := waiting[0]) in self._dismissed:  # A change beside it has brought it back.
                answer = "d"
            else:
                print(styled(f"── {counted(len(waiting), 'finding')} to go in this file", "dim"))
                print_finding(self._document.with_text(self._revision.text), finding)
                answer = _ask(finding, self._analysis.current.profile.settings.first_language)
            if answer == "q":
                return False
            try:
                self._obey(answer, finding)
            except InputError as error:
                self._run.fail(self._document.name, error)
                self._passed.add(self._place(finding))
        return True

    def _obey(self, answer: str, finding: Finding) -> None:
        snapshot, place = self._analysis.current, self._place(finding)
        root = snapshot.profile.root
        if answer == "s":
            self._passed.add(place)
            return
        if answer == "d":
            dismiss(snapshot.profile, finding, snapshot.text)
            self._dismissed.add(place)
        elif answer == "a":
            add_word(stored_file(root, DICTIONARY_FILE), finding.prose, root)
        else:
            edit = Edit(finding.start, finding.end, finding.suggestions[int(answer) - 1])
            self._revision, self._taken = self._revision.after([edit]), self._taken + 1
        self._analysis.update(replace(snapshot, text=self._revision.text, profile=self._run.reread(snapshot.profile)))
        self.findings = self._analysis.check_all()
        if answer in ("d", "a") and place in map(self._place, self.findings):
            self._passed.add(place)

    def save(self) -> None:
        try:
            rewrite(self._path, self._document.source, self._revision.text)
        except InputError as error:
            self._run.fail(self._document.name, f"{error}; the changes that you chose are in this diff")
            with suppress(UnicodeEncodeError):
                print_diff(self._document, self._revision.text)
            return
        made, left = counted(self._taken, "change"), counted(len(self.findings), "finding")
        print(f"{shown_path(self._document.name)}: {made} made, {left} left.")


def fix_interactively(run: Run, chosen: list[str]) -> None:
    """If any rules or codes are `chosen`, it asks only about their findings."""
    if "-" in run.arguments.paths:
        raise InputError("--interactive reads your answers from standard input, so the text must be in a file")
    for document, prose, profile in run.documents():
        assert document.path
        each = _Dialogue(run, document, document.path, run.analysis(document, prose, profile))
        try:
            if each.findings:
                require_writable(document.path)
            goes_on = each.go_through(chosen)
        except InputError as error:
            run.fail(document.name, error)
            continue
        except KeyboardInterrupt:
            print()
            say(f"{document.name} was left as it is")
            raise
        each.save()
        if not goes_on:
            return
