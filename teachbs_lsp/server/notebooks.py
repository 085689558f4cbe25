"""Notebook sync. Each Markdown cell is a document of its own, with the settings of the notebook's file."""

from collections.abc import Iterable, Sequence

from lsprotocol import types

from teachbs_lsp.server.session import Session

_LANGUAGE = "markdown"
SYNC = types.NotebookDocumentSyncOptions(
    [types.NotebookDocumentFilterWithCells([types.NotebookCellLanguage(_LANGUAGE)], notebook="*")]
)


def _open_cells(
    session: Session, notebook: str, cells: Sequence[types.NotebookCell], items: Iterable[types.TextDocumentItem]
) -> None:
    """An editor may send more cells than `SYNC` asks for."""
    code = {cell.document for cell in cells if cell.kind != types.NotebookCellKind.Markup}
    for item in items:
        if item.uri not in code and item.language_id == _LANGUAGE:
            session.open(item, notebook)


def open_notebook(session: Session, params: types.DidOpenNotebookDocumentParams) -> None:
    _open_cells(session, params.notebook_document.uri, params.notebook_document.cells, params.cell_text_documents)


def change_notebook(session: Session, params: types.DidChangeNotebookDocumentParams) -> None:
    if (cells := params.change.cells) is None:
        return
    if structure := cells.structure:
        for cell in structure.did_close or ():
            session.close(cell.uri)
        _open_cells(session, params.notebook_document.uri, structure.array.cells or (), structure.did_open or ())
    for content in cells.text_content or ():
        session.change(content.document, content.changes)


def close_notebook(session: Session, params: types.DidCloseNotebookDocumentParams) -> None:
    """Goes by our own record: VS Code does not list a last Markdown cell that was deleted."""
    for document in list(session.documents.values()):
        if document.notebook == params.notebook_document.uri:
            session.close(document.uri)
