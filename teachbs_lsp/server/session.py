"""The open documents and the settings of each. Everything here runs on the event loop."""

import asyncio
from collections.abc import Sequence

from lsprotocol import types

from teachbs_lsp.prose.lines import Lines
from teachbs_lsp.server.abilities import Abilities
from teachbs_lsp.server.checking import Checking
from teachbs_lsp.server.connection import Connection
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.editor_settings import EditorSettings, path_of
from teachbs_lsp.server.projects import Projects
from teachbs_lsp.server.requests import Requests
from teachbs_lsp.workspace.project import Workspace


class Session:
    def __init__(self, connection: Connection, params: types.InitializeParams) -> None:
        self.connection, self.abilities = connection, Abilities.of(params.capabilities)
        self.documents: dict[str, Document] = {}
        self.editor = EditorSettings(connection, params, self.abilities.configuration, self._reconfigure)
        self._workspace = Workspace(connection.show, self.editor.trusts_workspace)
        self.checking = Checking(connection, lambda: self.editor.is_ready, self.abilities)
        self.projects = Projects(self.documents, connection.show, self._recheck)
        self.requests = Requests(self.checking)
        self.questions: set[asyncio.Task[None]] = set()  # Those that the writer has yet to answer.

    def open(self, item: types.TextDocumentItem, notebook: str | None = None) -> None:
        if old := self.documents.pop(item.uri, None):
            old.stop_rephrasing()
            self.checking.forget(old)
        self.look_at_files()
        language_id, lines = (
            getattr(item.language_id, "value", item.language_id),
            Lines(item.text, self.abilities.encoding),
        )
        document = Document(item.uri, path_of(notebook or item.uri), language_id, item.version, lines, notebook)
        self.documents[item.uri] = document
        document.paused = any(part.paused for part in self.parts_of_file(document))
        self._configure(document)
        if document.may_be_in_a_project:
            document.seeks_root = True
            self.projects.look(document)
        self.checking.add(document)

    def change(
        self, target: types.VersionedTextDocumentIdentifier, changes: Sequence[types.TextDocumentContentChangeEvent]
    ) -> None:
        if document := self.documents.get(target.uri):
            self.checking.stop(document)
            for change in changes:
                document.apply(change)
            document.version = target.version
            self.checking.start_soon(document)
            self.look_at_files()

    def save(self, uri: str) -> None:
        self.look_at_files()
        self.projects.look(self.documents.get(uri))

    def close(self, uri: str) -> None:
        if document := self.documents.pop(uri, None):
            document.stop_rephrasing()
            self.checking.forget(document)
            self.connection.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def parts_of_file(self, document: Document) -> list[Document]:
        """The document, or all the Markdown cells of its notebook."""
        if document.notebook is None:
            return [document]
        return [each for each in self.documents.values() if each.notebook == document.notebook]

    def look_at_all_files(self, _params: object = None) -> None:
        """Those of LaTeX projects too, which are too many for each keystroke."""
        self.look_at_files()
        self.projects.look()

    def look_at_files(self) -> None:
        if self._workspace.refresh():
            self._reconfigure()

    def _configure(self, document: Document) -> bool:
        """Whether the document's profile changed."""
        folder, old = self.editor.folder_of(document.path), document.profile
        document.profile = self._workspace.profile(document.path, folder, self.editor.layers(folder))
        return document.profile != old

    def _reconfigure(self) -> None:
        self._recheck([document for document in self.documents.values() if self._configure(document)])

    def _recheck(self, changed: list[Document]) -> None:
        for document in changed:
            self.checking.stop(document)
        self.checking.start_waiting()
        if changed and self.abilities.hint_refresh:
            self.connection.workspace_inlay_hint_refresh(None)
