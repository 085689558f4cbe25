"""The server's life, and which function handles which method."""

import asyncio
import gc
from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO

import psutil
from lsprotocol import types

from teachbs_lsp import __version__
from teachbs_lsp.server import actions, commands, hover, notebooks, rephrasing, scores
from teachbs_lsp.server.abilities import Abilities
from teachbs_lsp.server.connection import Connection
from teachbs_lsp.server.parameters import named_document, named_range
from teachbs_lsp.server.session import Session

_WATCH_SECONDS = 1.0


def _capabilities(abilities: Abilities) -> types.ServerCapabilities:
    folders = types.WorkspaceFoldersServerCapabilities(supported=True, change_notifications=True)
    return types.ServerCapabilities(
        position_encoding=abilities.encoding,
        text_document_sync=types.TextDocumentSyncOptions(True, types.TextDocumentSyncKind.Incremental, save=True),
        notebook_document_sync=notebooks.SYNC if abilities.notebooks else None,
        hover_provider=True,
        code_action_provider=types.CodeActionOptions(actions.KINDS) if abilities.action_literals else True,
        execute_command_provider=types.ExecuteCommandOptions(list(commands.COMMANDS)),
        inlay_hint_provider=True,
        workspace=types.WorkspaceOptions(folders),
    )


def _visible(session: Session, params: Any) -> None:
    if document := named_document(session, params):
        session.checking.look_at(document, named_range(document, params))


def _is_alive(process_id: int) -> bool:
    try:
        return psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, ValueError):
        return False


def _watch(session: Session, editor_id: int | None) -> None:
    """A few stat calls a second. Not every editor can watch files, and one that dies may leave our pipe open."""
    asyncio.get_running_loop().call_later(_WATCH_SECONDS, _watch, session, editor_id)
    if editor_id and not _is_alive(editor_id):
        session.connection.end()
    session.look_at_all_files()


def _initialize(connection: Connection, params: types.InitializeParams) -> types.InitializeResult:
    session = Session(connection, params)
    handlers: dict[str, Callable[[Any], Any]] = {
        types.INITIALIZED: session.editor.ask,
        types.TEXT_DOCUMENT_DID_OPEN: lambda opened: session.open(opened.text_document),
        types.TEXT_DOCUMENT_DID_CHANGE: lambda edit: session.change(edit.text_document, edit.content_changes),
        types.TEXT_DOCUMENT_DID_CLOSE: lambda closed: session.close(closed.text_document.uri),
        types.NOTEBOOK_DOCUMENT_DID_OPEN: partial(notebooks.open_notebook, session),
        types.NOTEBOOK_DOCUMENT_DID_CHANGE: partial(notebooks.change_notebook, session),
        types.NOTEBOOK_DOCUMENT_DID_CLOSE: partial(notebooks.close_notebook, session),
        types.TEXT_DOCUMENT_DID_SAVE: lambda saved: session.save(saved.text_document.uri),
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: session.look_at_all_files,
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: session.editor.on_configuration,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: session.editor.on_folders,
        types.TEXT_DOCUMENT_HOVER: partial(hover.hover, session),
        types.TEXT_DOCUMENT_CODE_ACTION: partial(actions.code_actions, session),
        types.TEXT_DOCUMENT_INLAY_HINT: partial(scores.inlay_hints, session),
        types.WORKSPACE_EXECUTE_COMMAND: partial(commands.execute, session),
        types.WINDOW_WORK_DONE_PROGRESS_CANCEL: partial(rephrasing.cancel_progress, session),
        "teachbs/scores": partial(scores.scores, session),
        "teachbs/visible": partial(_visible, session),
        types.SHUTDOWN: lambda _: setattr(connection, "shut_down", True),
    }
    for method, handler in handlers.items():
        connection.on(method, handler)
    connection.initialized = True
    # An editor in another container has a process id that means nothing here.
    _watch(session, params.process_id if params.process_id and _is_alive(params.process_id) else None)
    return types.InitializeResult(_capabilities(session.abilities), types.ServerInfo("teachbs", __version__))


async def serve(source: BinaryIO, output: BinaryIO) -> int:
    # A long document is hundreds of thousands of objects; a full collection would stall a keystroke.
    gc.set_threshold(20_000, 20, 100)
    connection = Connection(output)
    connection.on(types.INITIALIZE, partial(_initialize, connection))
    connection.on(types.EXIT, connection.end)
    return await connection.listen(source)
