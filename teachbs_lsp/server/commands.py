"""`workspace/executeCommand`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.server import fixes, offers, rephrasing, sentence_fix, silences
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.parameters import field, named_document, named_offset, named_range
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis


async def _pause(session: Session, document: Document, arguments: Any) -> bool:
    paused: bool = field(arguments, "paused", bool) if "paused" in arguments else not document.paused
    for part in session.parts_of_file(document):
        part.paused = paused
        session.checking.start(part)
    if session.abilities.hint_refresh:
        session.connection.workspace_inlay_hint_refresh(None)
    return paused


def _apply(session: Session, document: Document, edit: Edit) -> None:
    params = types.ApplyWorkspaceEditParams(offers.replacement(session, {document: [edit]}))
    session.connection.workspace_apply_edit(params)


async def _replace(session: Session, document: Document, arguments: Any) -> None:
    if not session.abilities.applies_edits:
        raise JsonRpcInvalidParams("The editor did not announce workspace.applyEdit")
    if field(arguments, "version", int) != document.version:
        raise JsonRpcContentModified()
    _apply(session, document, Edit(*named_range(document, arguments), field(arguments, "text", str)))


def _find_alternatives(analysis: "Analysis", position: int) -> list[Edit]:
    from teachbs_lsp.engine.alternatives import alternatives_at

    return alternatives_at(analysis, position)


async def _alternatives(session: Session, document: Document, arguments: Any) -> list[str]:
    position, edits, connection = named_offset(document, arguments, "position"), [], session.connection
    if await session.requests.until_ready(document):
        edits = await session.requests.ask(
            document, Priority.REQUEST, lambda analysis: _find_alternatives(analysis, position)
        )
    misspelled = (each for each in document.findings_in(position, position) if each.code == "spelling")
    corrections = [Edit(each.start, each.end, text) for each in misspelled for text in each.suggestions]
    edits = corrections + [edit for edit in edits if edit not in corrections]
    document.alternatives, words = edits, [edit.text for edit in edits]

    async def take(word: str) -> None:
        if document.alternatives is edits:  # Otherwise the text has changed.
            _apply(session, document, edits[words.index(word)])

    if not edits:
        connection.show("no alternatives for this word", types.MessageType.Info)
    elif session.abilities.questions and session.abilities.applies_edits:
        written = quoted(document.text[edits[0].start : edits[0].end])
        offers.ask(session, f"words that fit instead of {written}", words, take)
    else:
        connection.show(f"{', '.join(words)}. Open the code actions again to choose one.", types.MessageType.Info)
    return words


COMMANDS: dict[str, Callable[[Session, Document, Any], Awaitable[object]]] = {
    offers.ADD_WORD: silences.add_word,
    offers.DISMISS: silences.dismiss,
    offers.ALTERNATIVES: _alternatives,
    offers.PAUSE: _pause,
    offers.REPLACE: _replace,
    offers.FIX_ALL: fixes.fix_all,
    offers.FIX_SENTENCE: sentence_fix.fix_sentence,
    offers.REPHRASE: rephrasing.rephrase,
    offers.STOP_REPHRASING: rephrasing.stop,
    offers.REMOVE_WORD: silences.remove_word,
    offers.RESTORE: silences.restore,
    offers.TURN_OFF: silences.turn_off,
    offers.TURN_ON: silences.turn_on,
    offers.SILENCED: silences.list_silenced,
}


async def execute(session: Session, params: types.ExecuteCommandParams) -> Any:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"Unknown command; there are {', '.join(COMMANDS)}")
    arguments = params.arguments[0] if params.arguments else None
    if (document := named_document(session, arguments)) is None:
        raise JsonRpcInvalidParams("The document is not open")
    return await COMMANDS[params.command](session, document, arguments)
