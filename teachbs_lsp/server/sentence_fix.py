"""“Fix this sentence”: all of a sentence's fixes in one edit, checked together."""

import asyncio
import contextlib
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.server import offers
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.parameters import field, named_offset
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis
    from teachbs_lsp.prose.document import Prose
    from teachbs_lsp.prose.sentences import Sentence

_TITLE, _KIND = "Fix this sentence", types.CodeActionKind.QuickFix
_PATIENCE_SECONDS = 2  # Long enough to load the models, for a file whose findings were all stored.
_PREVIEW_CHARACTERS = 60  # A menu cuts off a longer row.


class _SentenceFixes(NamedTuple):
    span: tuple[int, int]
    text: str
    findings: list[Finding]


def sentence_at(prose: "Prose", position: int) -> tuple[int, "Sentence"] | None:
    """A footnote's own sentence, and not the one around it."""
    from teachbs_lsp.engine.positions import sentences_in

    around = sentences_in(prose, position, position)
    return max(around, key=lambda each: each[0] + each[1].source_span()[0], default=None)


def _fixable(document: Document, position: int) -> _SentenceFixes | None:
    if (prose := document.prose) is None or (placed := sentence_at(prose, position)) is None:
        return None
    first, last = (placed[0] + at for at in placed[1].source_span())
    own = [each for each in document.findings_in(first, last) if sentence_at(prose, each.words[0].start) == placed]
    return _SentenceFixes((first, last), placed[1].text, own) if any(each.suggestions for each in own) else None


def preview(old: str, new: str) -> str:
    """The corrected sentence, or if that is long its changes, with as many words around them as fit."""
    words = new.replace(STAND_IN, "…").split()
    steps = SequenceMatcher(None, old.split(), new.split(), autojunk=False).get_opcodes()
    changes = [(start, end) for kind, _, _, start, end in steps if kind != "equal"] or [(0, 0)]
    text = " ".join(words)
    for reach in range(5, 0, -1):
        if len(text) > _PREVIEW_CHARACTERS:
            kept = {at for start, end in changes for at in range(start - reach, end + reach)}
            shown = (word if at in kept else "…" for at, word in enumerate(words) if kept & {at - 1, at} or not at)
            text = " ".join(shown)
    return text


def _work_out(session: Session, document: Document, sentence: _SentenceFixes) -> asyncio.Future[list[tuple[Edit, str]]]:
    """The edit with its preview, or nothing if no change reads clean."""

    def step(analysis: "Analysis") -> list[tuple[Edit, str]]:
        from teachbs_lsp.engine.fixing import fix_sentence

        revision, text = fix_sentence(analysis.current, analysis.prose, sentence.span, sentence.findings)
        if not revision.edits:
            return []
        start, end = revision.edits[0].start, revision.edits[-1].end
        return [(Edit(start, end, revision.text[start : revision.new_offset(end)]), preview(sentence.text, text))]

    return session.requests.ask(document, Priority.REQUEST, step)


async def actions(session: Session, document: Document, findings: Sequence[Finding]) -> list[types.CodeAction]:
    """One for each sentence. A menu does not wait behind a check, so then the edit is worked out once it is chosen."""
    found, deadline = list[types.CodeAction](), asyncio.get_running_loop().time() + _PATIENCE_SECONDS
    sentences = {each.span: each for finding in findings if (each := _fixable(document, finding.words[0].start))}
    version, lines = document.version, document.lines
    for sentence in sentences.values():
        if document.lines is lines and session.requests.is_ready(document) and session.requests.is_idle:
            with contextlib.suppress(TimeoutError, JsonRpcContentModified, TeachBSError):
                async with asyncio.timeout_at(deadline):
                    for edit, text in await _work_out(session, document, sentence):
                        found += offers.change(session, document, f"{_TITLE}: {quoted(text)}", _KIND, edit)
                continue
        if session.abilities.applies_edits and document.lines is lines:
            at = offers.position(document, sentence.findings[0].words[0].start)
            later = offers.command(_TITLE, offers.FIX_SENTENCE, document, version=version, position=at)
            found.append(offers.as_action(_KIND, later))
    return found


async def fix_sentence(session: Session, document: Document, arguments: Any) -> None:
    position = named_offset(document, arguments, "position")
    with offers.telling_of_changes(session):
        if field(arguments, "version", int) != document.version or not session.requests.is_ready(document):
            raise JsonRpcContentModified()
        sentence = _fixable(document, position)
        if fixes := sentence and await _work_out(session, document, sentence):
            await offers.apply(session, {document: [edit for edit, _ in fixes]}, _TITLE)
        else:
            session.connection.show("no fix leaves this sentence right, so it was not changed", types.MessageType.Info)
