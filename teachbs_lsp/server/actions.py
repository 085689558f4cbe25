"""Code actions. They come from what the loop already holds, so they never wait for the model."""

from collections.abc import Iterator

from lsprotocol import types

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.server.diagnostics import diagnostic
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.session import Session

ADD_WORD, DISMISS, ALTERNATIVES = "teachbs.addWord", "teachbs.dismiss", "teachbs.alternatives"
PAUSE, REPLACE = "teachbs.pause", "teachbs.replace"
_MOST_FINDINGS = 10  # A selection can cover hundreds.


def replacement(session: Session, document: Document, start: int, end: int, text: str) -> types.WorkspaceEdit:
    edit = types.TextEdit(document.range(start, end), text)
    if session.abilities.versioned_edits:  # Then the editor refuses it if the text has moved on.
        target = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, [edit])])
    return types.WorkspaceEdit(changes={document.uri: [edit]})


def _command(title: str, kind: types.CodeActionKind, name: str, **arguments: object) -> types.CodeAction:
    return types.CodeAction(title, kind, command=types.Command(title=title, command=name, arguments=[arguments]))


def _change(
    session: Session, document: Document, title: str, kind: types.CodeActionKind, edit: Edit
) -> Iterator[types.CodeAction]:
    if session.abilities.action_literals:
        yield types.CodeAction(title, kind, edit=replacement(session, document, *edit))
    elif session.abilities.applies_edits:
        where = document.range(edit.start, edit.end)
        yield _command(title, kind, REPLACE, uri=document.uri, version=document.version, range=where, text=edit.text)


def _for_finding(session: Session, document: Document, finding: Finding) -> Iterator[types.CodeAction]:
    from teachbs_lsp.engine.silencing import is_about_the_word

    fix, shown = types.CodeActionKind.QuickFix, [diagnostic(document, finding)]
    for rank, text in enumerate(finding.suggestions):
        title = f"Change to {quoted(text)}" if text.strip() else f"Remove {quoted(finding.text)}"
        for action in _change(session, document, title, fix, Edit(finding.start, finding.end, text)):
            action.diagnostics = shown
            action.is_preferred = rank == 0 if session.abilities.preferred_actions else None
            yield action
    if " " not in finding.prose and is_about_the_word(finding.rule, finding.prose):
        for scope in ("project", "user") if document.profile.root or document.path else ("user",):
            title = f"Add {quoted(finding.prose)} to the {scope} dictionary"
            yield _command(title, fix, ADD_WORD, uri=document.uri, word=finding.prose, scope=scope)
    yield _command("Dismiss this finding", fix, DISMISS, uri=document.uri, fingerprint=finding.fingerprint)


def _for_word(session: Session, document: Document, position: int) -> Iterator[types.CodeAction]:
    rewrite = types.CodeActionKind.RefactorRewrite
    if offered := [edit for edit in document.alternatives if edit.start <= position <= edit.end]:
        for edit in offered:
            yield from _change(session, document, f"Change to {quoted(edit.text)}", rewrite, edit)
        return
    start = max(position - 100, 0)
    for word in WORD.finditer(document.text[start : position + 100].replace("’", "'")):
        if word.start() <= position - start <= word.end():
            at = document.range(position, position).start
            place = {"line": at.line, "character": at.character}
            yield _command(
                f"Show alternatives for {quoted(word[0])}", rewrite, ALTERNATIVES, uri=document.uri, position=place
            )


def code_actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction] | list[types.Command]:
    if (document := session.documents.get(params.text_document.uri)) is None:
        return []
    start, end = document.span(params.range)
    touched = [finding for finding in document.findings if finding.start <= end and start <= finding.end]
    actions = [action for finding in touched[:_MOST_FINDINGS] for action in _for_finding(session, document, finding)]
    # VS Code asks at every cursor move, and would show a light bulb on every word.
    is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    if (touched or not is_automatic) and session.requests.is_ready(document):
        actions += _for_word(session, document, start)
    wanted = [getattr(kind, "value", kind) for kind in params.context.only or [""]]
    actions = [
        a
        for a in actions
        if any(not kind or f"{getattr(a.kind, 'value', '')}.".startswith(f"{kind}.") for kind in wanted)
    ]
    return actions if session.abilities.action_literals else [action.command for action in actions if action.command]
