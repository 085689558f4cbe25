"""What the server hands an editor to act on: commands, edits and questions."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcException, JsonRpcInvalidParams

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.session import Session

ALTERNATIVES, PAUSE, REPLACE, FIX_ALL = "teachbs.alternatives", "teachbs.pause", "teachbs.replace", "teachbs.fixAll"
ADD_WORD, REMOVE_WORD, TURN_OFF = "teachbs.addWord", "teachbs.removeWord", "teachbs.turnOff"
DISMISS, RESTORE, SILENCED = "teachbs.dismiss", "teachbs.restore", "teachbs.silenced"
FIX_SENTENCE, TURN_ON = "teachbs.fixSentence", "teachbs.turnOn"
REPHRASE, STOP_REPHRASING = "teachbs.rephrase", "teachbs.stopRephrasing"
NOT_CHECKED = "this file is not being checked"


def command(title: str, name: str, document: Document, **arguments: object) -> types.Command:
    return types.Command(title=title, command=name, arguments=[{"uri": document.uri, **arguments}])


def position(document: Document, offset: int) -> dict[str, int]:
    """For a command's arguments."""
    return dict(zip(("line", "character"), document.lines.position(offset), strict=True))


def as_action(kind: str, offered: types.Command) -> types.CodeAction:
    return types.CodeAction(offered.title, kind, command=offered)


def replacement(session: Session, edits: Mapping[Document, Sequence[Edit]]) -> types.WorkspaceEdit:
    """One edit for the editor, and so one step to undo."""
    changes = {
        document: [types.TextEdit(document.range(start, end), text) for start, end, text in each]
        for document, each in edits.items()
        if each
    }
    if not session.abilities.versioned_edits:
        return types.WorkspaceEdit(changes={document.uri: each for document, each in changes.items()})
    name = types.OptionalVersionedTextDocumentIdentifier  # Then the editor refuses it if the text has moved on.
    return types.WorkspaceEdit(
        document_changes=[types.TextDocumentEdit(name(part.uri, part.version), each) for part, each in changes.items()]
    )


async def apply(session: Session, edits: Mapping[Document, Sequence[Edit]], label: str) -> None:
    if not session.abilities.applies_edits:
        raise JsonRpcInvalidParams("The editor did not announce workspace.applyEdit")
    params = types.ApplyWorkspaceEditParams(replacement(session, edits), label)
    if not (await session.connection.workspace_apply_edit_async(params)).applied:
        raise JsonRpcContentModified("The editor refused the edit")


@contextlib.contextmanager
def telling_of_changes(session: Session) -> Iterator[None]:
    """Editors pass over ContentModified in silence, as they should for a hover but not for a command."""
    try:
        yield
    except JsonRpcContentModified:
        session.connection.show("nothing was fixed, since the text changed meanwhile or is read-only. Try again.")
        raise


def replacing(title: str, document: Document, edit: Edit) -> types.Command:
    where = document.range(edit.start, edit.end)
    return command(title, REPLACE, document, version=document.version, range=where, text=edit.text)


def change(session: Session, document: Document, title: str, kind: str, edit: Edit) -> Iterator[types.CodeAction]:
    """An action that makes the edit, if the editor can take one."""
    if session.abilities.action_literals:
        yield types.CodeAction(title, kind, edit=replacement(session, {document: [edit]}))
    elif session.abilities.applies_edits:
        yield as_action(kind, replacing(title, document, edit))


def ask(session: Session, message: str, titles: Sequence[str], on_choice: Callable[[str], Awaitable[object]]) -> None:
    """It returns at once: Emacs gives up on a command that waits for the writer."""

    async def question() -> None:
        choices = [types.MessageActionItem(title) for title in titles]
        params = types.ShowMessageRequestParams(types.MessageType.Info, f"TeachBS: {message}", choices)
        with contextlib.suppress(JsonRpcException):
            chosen = await session.connection.window_show_message_request_async(params)
            if chosen and chosen.title in titles:
                await on_choice(chosen.title)

    session.questions.add(task := asyncio.create_task(question()))
    task.add_done_callback(session.questions.discard)
