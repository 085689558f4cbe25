"""Fixes of more than one finding: a whole sentence, and all that are sure."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.engine.revision import applied
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.offers import FIX_ALL, NOT_CHECKED, as_action, change, command, replacement
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis
    from teachbs_lsp.prose.document import Prose
    from teachbs_lsp.prose.sentences import Sentence

FIX_ALL_KIND = "source.fixAll.teachbs"
_FIX_ALL_TITLE = "Fix all sure findings"
_PATIENCE_SECONDS = 5  # Saving a file waits for a model that is loading, but not for a download.


def _sentence_of(prose: "Prose", finding: Finding) -> tuple[int, "Sentence"] | None:
    """A footnote's own sentence, and not the one around it."""
    from teachbs_lsp.engine.positions import sentences_in

    inside = finding.words[0].start if finding.words else finding.start
    return max(sentences_in(prose, inside, inside), key=lambda each: each[0] + each[1].source_span()[0], default=None)


def _as_read(offset: int, sentence: "Sentence", edits: Sequence[Edit]) -> str:
    """The sentence after edits of the source, without its markup."""
    starts = sentence.mapped.starts
    own = (
        Edit(bisect_left(starts, start - offset), bisect_left(starts, end - offset), new) for start, end, new in edits
    )
    return applied(sentence.text, own).replace(STAND_IN, "…")


def fix_sentence(session: Session, document: Document, finding: Finding) -> Iterator[types.CodeAction]:
    """Takes the first suggestion of every finding in this one's sentence. The title lets the writer read it first."""
    from teachbs_lsp.engine.fixing import first_suggestions

    if (prose := document.prose) is None or (placed := _sentence_of(prose, finding)) is None:
        return
    first, last = (placed[0] + at for at in placed[1].source_span())
    near = document.findings_in(first, last)
    if edits := first_suggestions(each for each in near if _sentence_of(prose, each) == placed):
        start, end = edits[0].start, edits[-1].end
        text = applied(document.text[start:end], (Edit(a - start, b - start, new) for a, b, new in edits))
        title = f"Fix this sentence: {quoted(_as_read(*placed, edits))}"
        yield from change(session, document, title, types.CodeActionKind.QuickFix, Edit(start, end, text))


def _fix(analysis: "Analysis") -> tuple[Sequence[Edit], int]:
    from teachbs_lsp.engine.fixing import fix

    fixed = fix(analysis.current, analysis.prose)
    return fixed.edits, len(fixed.left)


def _refuses(session: Session, document: Document) -> bool:
    """Whether a settings or silencing file could not be read, and so may not keep fixes away. It tells the writer."""
    session.look_at_files()
    for fault in document.profile.faults[:1]:
        session.connection.show(f"nothing was fixed; mend this first: {fault}", types.MessageType.Error)
    return bool(document.profile.faults)


def fix_all_later(session: Session, document: Document) -> Iterator[types.CodeAction]:
    """For a menu, which must not wait: the edit is worked out once it is chosen."""
    if session.abilities.applies_edits and any(finding.is_sure for _, finding in document.shown):
        yield as_action(FIX_ALL_KIND, command(_FIX_ALL_TITLE, FIX_ALL, document))


async def fix_all_now(session: Session, document: Document) -> list[types.CodeAction]:
    """For an editor that asks for this kind, as on saving."""
    if _refuses(session, document) or not await session.requests.until_checked(document, _PATIENCE_SECONDS):
        return []
    if not session.abilities.action_literals:
        return list(fix_all_later(session, document))
    edits, _ = await session.requests.ask(document, Priority.REQUEST, _fix)
    return (
        [types.CodeAction(_FIX_ALL_TITLE, FIX_ALL_KIND, edit=replacement(session, {document: edits}))] if edits else []
    )


async def fix_all(session: Session, document: Document, _arguments: Any) -> dict[str, int]:
    if not session.abilities.applies_edits:
        raise JsonRpcInvalidParams("The editor did not announce workspace.applyEdit")
    if _refuses(session, document):
        return {"edits": 0, "left": len(document.shown)}
    texts, results = {part: part.lines for part in session.parts_of_file(document)}, {}
    for part in texts:
        if await session.requests.until_checked(part):
            results[part] = await session.requests.ask(part, Priority.REQUEST, _fix)
    if any(part.lines is not lines for part, lines in texts.items()):
        raise JsonRpcContentModified("The text changed meanwhile, so nothing was fixed")
    edits = {part: each for part, (each, _) in results.items()}
    made, left = sum(map(len, edits.values())), sum(count for _, count in results.values())
    if made:
        edit = types.ApplyWorkspaceEditParams(replacement(session, edits), _FIX_ALL_TITLE)
        if not (await session.connection.workspace_apply_edit_async(edit)).applied:
            raise JsonRpcContentModified("The editor refused the edit, so nothing was fixed")
    outcome = f"sure fixes made: {made}. Findings left for you to read: {left}."
    if document.is_of_unknown_type:
        outcome = "nothing was fixed, since this file's type is unknown. If it is prose, choose its language mode."
    session.connection.show(outcome if results else NOT_CHECKED, types.MessageType.Info)
    return {"edits": made, "left": left}
