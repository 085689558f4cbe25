"""`check --since`: the sentences that have changed since a commit."""

import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from rapidfuzz.distance import LCSseq

from teachbs_lsp.cli.office import read_word
from teachbs_lsp.cli.run import InputFile, Run
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.decoding import decode
from teachbs_lsp.prose.document import Prose, read_prose
from teachbs_lsp.prose.formats import DOCX
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.workspace.history import History, starting_commit, submodule_commit
from teachbs_lsp.workspace.repository import find_root, is_submodule


def new_among(old: Sequence[str], new: Sequence[str]) -> list[int]:
    """The indexes of the sentences that were added. One that was only moved was not."""
    steps = LCSseq.editops(old, new)
    removed, added = Counter(old[step.src_pos] for step in steps if step.tag == "delete"), []
    for at in (step.dest_pos for step in steps if step.tag == "insert"):
        removed[new[at]] -= 1
        if removed[new[at]] < 0:
            added.append(at)
    return added


def within(sentences: Sequence[tuple[int, Sentence]], findings: Sequence[Finding]) -> list[Finding]:
    """A sentence's copies are checked with it, but may be old."""
    starts = {offset + each.source_span(word.start, word.end)[0] for offset, each in sentences for word in each.words}
    return [finding for finding in findings if finding.words[0].start in starts]


def _as_git_knows(path: Path) -> Path:
    """What a link leads to, or the link itself if that is in no repository."""
    real = Path(os.path.realpath(path))
    return Path(os.path.realpath(path.parent), path.name) if real != path and not find_root(real.parent) else real


class Changes:
    def __init__(self, run: Run) -> None:
        if "-" in run.arguments.paths:
            raise InputError("--since compares files with their history, so it cannot take standard input")
        self._run = run
        self._history_in, self._history = cache(self._find_history), cache(self._read_history)
        self._sentences = cache(self._read_sentences)

    def _find_history(self, folder: Path) -> History:
        if (root := find_root(folder)) is None:
            raise InputError(f"--since needs a git repository, and {folder} is in none")
        return self._history(root)

    def _read_history(self, root: Path) -> History:
        """Seen from outside, a submodule is compared with the commit at which it then stood."""
        if is_submodule(root) and not Path.cwd().resolve().is_relative_to(root):
            return History(root, submodule_commit(self._history_in(root.parent), root))
        return History(root, starting_commit(root, self._run.arguments.since))

    def _read_sentences(self, history: History, name: str, syntax: Syntax, language: str) -> list[str]:
        try:
            if syntax.format == DOCX:
                with tempfile.TemporaryDirectory() as folder:
                    (copy := Path(folder, "old.docx")).write_bytes(history.content(name))
                    prose = read_word(copy, language).prose(syntax)
            else:
                prose = read_prose(decode(history.content(name), self._run.arguments.encoding).text, syntax)
        except InputError:  # None of it was checked then.
            return []
        return [sentence.text for sentence in prose.sentences_once()]

    def touch(self, path: Path) -> bool:
        """Whether a file has changed. One that is missing is left for its reader to report."""
        real = _as_git_knows(path)
        return not real.is_file() or self._history_in(real.parent).has_changed(real)

    def sentences(self, document: InputFile, prose: Prose, profile: Profile) -> list[tuple[int, Sentence]]:
        """Each with the offset of its block."""
        assert document.path
        history, language = (
            self._history_in((real := _as_git_knows(document.path)).parent),
            profile.settings.base_language,
        )
        names, placed = history.earlier_names(real), list(prose.sentences())
        old = [text for name in names for text in self._sentences(history, name, prose.syntax, language)]
        return [placed[at] for at in new_among(old, [sentence.text for _, sentence in placed])]
