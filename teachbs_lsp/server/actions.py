"""Code actions. Those of a finding come from what the loop already holds, so they never wait for the model."""

from collections import Counter
from collections.abc import Iterator

from lsprotocol import types

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.server import fixes, offers, rephrasing, sentence_fix, silences
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.offers import as_action, change, command
from teachbs_lsp.server.publisher import diagnostic
from teachbs_lsp.server.session import Session

_FIX, _REWRITE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite
_SILENCED = "source.silenced.teachbs"
KINDS = [_FIX, _REWRITE, fixes.FIX_ALL_KIND, _SILENCED]
_MOST_FINDINGS = 10  # A selection can cover hundreds.


def _suggestions(session: Session, document: Document, finding: Finding) -> Iterator[types.CodeAction]:
    shown = [diagnostic(document, finding)]
    for rank, text in enumerate(finding.suggestions):
        title = f"Change to {quoted(text)}" if text.strip() else f"Remove {quoted(finding.text)}"
        for action in change(session, document, title, _FIX, Edit(finding.start, finding.end, text)):
            action.diagnostics = shown
            action.is_preferred = rank == 0 if session.abilities.preferred_actions else None
            yield action


def _silencing(document: Document, finding: Finding) -> Iterator[types.CodeAction]:
    from teachbs_lsp.engine.silencing import belongs_in_a_dictionary

    if belongs_in_a_dictionary(finding):
        for scope in ("project", "user") if document.profile.root or document.path else ("user",):
            title = f"Add {quoted(finding.prose)} to the {scope} dictionary"
            yield as_action(_FIX, command(title, offers.ADD_WORD, document, word=finding.prose, scope=scope))
    yield as_action(_FIX, silences.naming("Dismiss this finding", offers.DISMISS, document, finding))
    title = f"Turn off this rule: {rules()[finding.rule].title}"
    yield as_action(_FIX, command(title, offers.TURN_OFF, document, rule=finding.rule))


def _told_apart(document: Document, offered: list[tuple[Finding, types.CodeAction]]) -> list[types.CodeAction]:
    """Each action once. Where two that differ would read alike, each names its finding."""
    actions = [action for _, action in offered]
    once = [(finding, action) for at, (finding, action) in enumerate(offered) if action not in actions[:at]]
    titles = Counter(action.title for _, action in once)
    for finding, action in once:
        if titles[action.title] > 1:
            action.title += f" ({silences.whereabouts(document, finding)})"
            if action.command:
                action.command.title = action.title
    return [action for _, action in once]


async def _for_findings(session: Session, document: Document, findings: list[Finding]) -> list[types.CodeAction]:
    changes = [(finding, action) for finding in findings for action in _suggestions(session, document, finding)]
    wider = [(finding, action) for finding in findings for action in fixes.fix_all_like(session, document, finding)]
    others = [(finding, action) for finding in findings for action in _silencing(document, finding)]
    first, last = _told_apart(document, changes), _told_apart(document, wider + others)
    return [*first, *await sentence_fix.actions(session, document, findings), *last]


def _for_word(session: Session, document: Document, position: int) -> Iterator[types.CodeAction]:
    offered = [edit for edit in document.alternatives if edit.start <= position <= edit.end]
    suggested = {text for finding in document.findings_in(position, position) for text in finding.suggestions}
    for edit in offered:
        if edit.text not in suggested:
            yield from change(session, document, f"Change to {quoted(edit.text)}", _REWRITE, edit)
    start = max(position - 100, 0)
    for word in WORD.finditer(document.text[start : position + 100].replace("’", "'")):
        if word.start() <= position - start <= word.end():
            if document.profile.accepts(word[0]):
                yield as_action(_FIX, silences.removal(document, word[0]))
            if not offered:
                title, place = f"Show alternatives for {quoted(word[0])}", offers.position(document, position)
                yield as_action(_REWRITE, command(title, offers.ALTERNATIVES, document, position=place))


async def _for_dismissed(session: Session, document: Document, start: int, end: int) -> list[types.CodeAction]:
    if document.prose is None or not (document.profile.dismissals or document.profile.dismissed):
        return []
    dismissed = (each.finding for each in await silences.silenced_so_far(session, document) if each.is_dismissed)
    near = [finding for finding in dismissed if finding.start <= end and start <= finding.end][:_MOST_FINDINGS]
    commands = (silences.naming("Restore this finding", offers.RESTORE, document, finding) for finding in near)
    return _told_apart(
        document, [(finding, as_action(_FIX, each)) for finding, each in zip(near, commands, strict=True)]
    )


def _for_file(session: Session, document: Document) -> Iterator[types.CodeAction]:
    """Helix has no other way to these."""
    yield from fixes.fix_all_later(session, document)
    profile = document.profile
    stored = (profile.dictionaries, profile.dismissals, profile.dismissed, profile.style, profile.baseline)
    if any(stored) or "off" in dict(profile.settings.checks).values():
        yield as_action(_SILENCED, command("List what is silenced in this file", offers.SILENCED, document))


def _is_wanted(kind: object, context: types.CodeActionContext) -> bool:
    def name(each: object) -> str:
        return f"{getattr(each, 'value', each)}."

    # Whoever fixes all on saving, for the sake of a linter, has not asked to have their prose changed.
    names = (each for each in context.only or [""] if kind != fixes.FIX_ALL_KIND or name(each) != "source.fixAll.")
    return any(name(each) == "." or name(kind).startswith(name(each)) for each in names)


async def _menu(session: Session, document: Document, params: types.CodeActionParams) -> list[types.CodeAction]:
    start, end = document.span(params.range)
    # VS Code asks at every cursor move, and would show a light bulb on every word.
    is_invoked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    if is_invoked and document.choices:
        choices, document.choices = document.choices, []
        return [as_action(_FIX, each) for each in choices]
    touched = document.findings_in(start, end)
    wanted = touched[:_MOST_FINDINGS] if _is_wanted(_FIX, params.context) else []
    actions = await _for_findings(session, document, wanted)
    if (touched or is_invoked) and session.requests.is_ready(document):
        if not touched:
            actions += await _for_dismissed(session, document, start, end)
        actions += _for_word(session, document, start)
        actions += rephrasing.actions(session, document, start)
        if is_invoked:
            actions += _for_file(session, document)
    return actions


async def code_actions(
    session: Session, params: types.CodeActionParams
) -> list[types.CodeAction] | list[types.Command]:
    if (document := session.documents.get(params.text_document.uri)) is None:
        return []
    actions = await _menu(session, document, params)
    if fixes.FIX_ALL_KIND in (params.context.only or ()):
        others = [action for action in actions if action.kind != fixes.FIX_ALL_KIND]
        actions = await fixes.fix_all_now(session, document) + others
    actions = [action for action in actions if _is_wanted(action.kind, params.context)]
    return actions if session.abilities.action_literals else [action.command for action in actions if action.command]
