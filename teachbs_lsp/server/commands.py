"""`workspace/executeCommand`."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.server.actions import ADD_WORD, ALTERNATIVES, DISMISS, PAUSE, REPLACE, replacement
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.parameters import field, named_document, named_offset, named_range
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority
from teachbs_lsp.workspace.dictionary import DICTIONARY_FILE, add_word
from teachbs_lsp.workspace.dismissed import DISMISSED_FILE, dismiss
from teachbs_lsp.workspace.project import stored_file

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis


async def _store(
    session: Session, write: Callable[[Path, str, Path | None], None], name: str, entry: str, root: Path | None
) -> None:
    try:
        await asyncio.to_thread(write, stored_file(root, name), entry, root)
    except InputError as error:
        session.connection.show(str(error), types.MessageType.Error)
    session.look_at_files()


async def _add_word(session: Session, document: Document, arguments: Any) -> None:
    scope, root = (field(arguments, "scope", str), document.profile.root or (document.path and document.path.parent))
    if scope not in ("user", "project") or (scope == "project" and root is None):
        raise JsonRpcInvalidParams('scope must be "user", or "project" for a document in a folder')
    await _store(
        session, add_word, DICTIONARY_FILE, field(arguments, "word", str), root if scope == "project" else None
    )


async def _dismiss(session: Session, document: Document, arguments: Any) -> None:
    if not re.fullmatch(r"[0-9a-f]{20}", entry := field(arguments, "fingerprint", str)):
        raise JsonRpcInvalidParams("fingerprint must come from a code action")
    await _store(session, dismiss, DISMISSED_FILE, entry, document.profile.root)


async def _pause(session: Session, document: Document, arguments: Any) -> bool:
    paused: bool = field(arguments, "paused", bool) if "paused" in arguments else not document.paused
    for part in session.parts_of_file(document):
        part.paused = paused
        session.checking.start(part)
    return paused


async def _replace(session: Session, document: Document, arguments: Any) -> None:
    if not session.abilities.applies_edits:
        raise JsonRpcInvalidParams("The editor did not announce workspace.applyEdit")
    if field(arguments, "version", int) != document.version:
        raise JsonRpcContentModified()
    edit = replacement(session, document, *named_range(document, arguments), field(arguments, "text", str))
    session.connection.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))


def _find_alternatives(analysis: "Analysis", position: int) -> list[Edit]:
    from teachbs_lsp.engine.alternatives import alternatives_at

    return alternatives_at(analysis, position)


async def _alternatives(session: Session, document: Document, arguments: Any) -> list[str]:
    position, edits, connection = named_offset(document, arguments, "position"), [], session.connection
    if await session.requests.until_ready(document):
        edits = await session.requests.ask(
            document, Priority.REQUEST, lambda analysis: _find_alternatives(analysis, position)
        )
    document.alternatives, words = edits, [edit.text for edit in edits]

    def apply(answer: Any) -> None:
        chosen = None if answer.cancelled() or answer.exception() else answer.result()
        if chosen and chosen.title in words and document.alternatives is edits:  # Otherwise the text has changed.
            edit = replacement(session, document, *edits[words.index(chosen.title)])
            connection.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))

    if not edits:
        connection.show("no alternatives for this word", types.MessageType.Info)
    elif session.abilities.questions and session.abilities.applies_edits:
        choices = [types.MessageActionItem(word) for word in words]
        message = f"TeachBS: words that fit instead of {quoted(document.text[edits[0].start : edits[0].end])}"
        question = types.ShowMessageRequestParams(types.MessageType.Info, message, choices)
        connection.window_show_message_request(question).add_done_callback(apply)
    else:
        connection.show(f"{', '.join(words)}. Open the code actions again to choose one.", types.MessageType.Info)
    return words


COMMANDS = {ADD_WORD: _add_word, DISMISS: _dismiss, ALTERNATIVES: _alternatives, PAUSE: _pause, REPLACE: _replace}


async def execute(session: Session, params: types.ExecuteCommandParams) -> Any:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"Unknown command; there are {', '.join(COMMANDS)}")
    arguments = params.arguments[0] if params.arguments else None
    if (document := named_document(session, arguments)) is None:
        raise JsonRpcInvalidParams("The document is not open")
    return await COMMANDS[params.command](session, document, arguments)
