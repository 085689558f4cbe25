"""What the editor announced that it can do."""

from dataclasses import dataclass
from typing import Self

from lsprotocol import types

_ENCODINGS = ("utf-8", "utf-16", "utf-32")


@dataclass(frozen=True)
class Abilities:
    encoding: str
    configuration: bool
    progress: bool
    markdown_hover: bool
    hint_refresh: bool
    versioned_edits: bool
    applies_edits: bool
    questions: bool
    action_literals: bool
    preferred_actions: bool
    notebooks: bool

    @classmethod
    def of(cls, announced: types.ClientCapabilities) -> Self:
        general = announced.general or types.GeneralClientCapabilities()
        window = announced.window or types.WindowClientCapabilities()
        workspace = announced.workspace or types.WorkspaceClientCapabilities()
        text = announced.text_document or types.TextDocumentClientCapabilities()
        markups = [kind for kind in (text.hover and text.hover.content_format) or () if kind in list(types.MarkupKind)]
        return cls(
            encoding=next(
                (n for offer in general.position_encodings or () for n in _ENCODINGS if offer == n), "utf-16"
            ),
            configuration=bool(workspace.configuration),
            progress=bool(window.work_done_progress),
            markdown_hover=markups[:1] == [types.MarkupKind.Markdown],
            hint_refresh=bool(workspace.inlay_hint and workspace.inlay_hint.refresh_support),
            versioned_edits=bool(workspace.workspace_edit and workspace.workspace_edit.document_changes),
            applies_edits=bool(workspace.apply_edit),
            questions=window.show_message is not None,
            # Scripts that describe neither way of taking a fix rely on literals: no other form could carry one.
            action_literals=bool(
                text.code_action.code_action_literal_support if text.code_action else not workspace.apply_edit
            ),
            preferred_actions=bool(text.code_action and text.code_action.is_preferred_support),
            notebooks=announced.notebook_document is not None,
        )
