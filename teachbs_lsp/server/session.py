"""The open documents and the settings of each. Everything here runs on the event loop."""

from lsprotocol import types

from teachbs_lsp.prose.lines import Lines
from teachbs_lsp.server.abilities import Abilities
from teachbs_lsp.server.checking import Checking
from teachbs_lsp.server.connection import Connection
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.editor_settings import EditorSettings, path_of
from teachbs_lsp.server.requests import Requests
from teachbs_lsp.workspace.project import Workspace


class Session:
    def __init__(self, connection: Connection, params: types.InitializeParams) -> None:
        self.connection, self.abilities = connection, Abilities.of(params.capabilities)
        self.documents: dict[str, Document] = {}
        self.editor = EditorSettings(connection, params, self.abilities.configuration, self._reconfigure)
        self._workspace = Workspace(connection.show, self.editor.trusts_workspace)
        self.checking = Checking(connection, lambda: self.editor.is_ready, self.abilities.progress)
        self.requests = Requests(self.checking)

    def open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if old := self.documents.pop(item.uri, None):
            self.checking.forget(old)
        self.look_at_files()
        language_id = getattr(item.language_id, "value", item.language_id)
        document = Document(
            item.uri, path_of(item.uri), language_id, item.version, Lines(item.text, self.abilities.encoding)
        )
        self.documents[item.uri] = document
        self._configure(document)
        self.checking.add(document)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self.documents.get(params.text_document.uri):
            self.checking.stop(document)
            for change in params.content_changes:
                document.apply(change)
            document.version = params.text_document.version
            self.checking.start_soon(document)
            self.look_at_files()

    def close(self, params: types.DidCloseTextDocumentParams) -> None:
        if document := self.documents.pop(params.text_document.uri, None):
            self.checking.forget(document)
            self.connection.text_document_publish_diagnostics(types.PublishDiagnosticsParams(document.uri, []))

    def look_at_files(self, _params: object = None) -> None:
        if self._workspace.refresh():
            self._reconfigure()

    def _configure(self, document: Document) -> bool:
        """Whether the document's profile changed."""
        folder, old = self.editor.folder_of(document.path), document.profile
        document.profile = self._workspace.profile(document.path, folder, self.editor.layers(folder))
        return document.profile != old

    def _reconfigure(self) -> None:
        changed = [document for document in self.documents.values() if self._configure(document)]
        for document in changed:
            self.checking.stop(document)
        self.checking.start_waiting()
        if changed and self.abilities.hint_refresh:
            self.connection.workspace_inlay_hint_refresh(None)
