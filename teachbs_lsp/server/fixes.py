"""Fixes throughout a file: all that are sure, or all of one rule."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.registry import CODES, rules
from teachbs_lsp.core.results import Finding
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.offers import FIX_ALL, NOT_CHECKED, apply, as_action, command, replacement, telling_of_changes
from teachbs_lsp.server.parameters import field
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis

FIX_ALL_KIND = "source.fixAll.teachbs"
_FIX_ALL_TITLE, _LIKE_THIS_TITLE = "Fix all sure findings", "Fix all like this"
_PATIENCE_SECONDS = 5  # Saving a file waits for a model that is loading, but not for a download.


def _fix(analysis: "Analysis", chosen: Sequence[str] = ()) -> tuple[Sequence[Edit], int]:
    from teachbs_lsp.engine.fixing import fix

    fixed = fix(analysis.current, analysis.prose, rules=chosen)
    return fixed.edits, len(fixed.left)


def _refuses(session: Session, document: Document) -> bool:
    """Whether a settings or silencing file could not be read, and so may not keep fixes away. It tells the writer."""
    session.look_at_files()
    for fault in document.profile.faults[:1]:
        session.connection.show(f"nothing was fixed; mend this first: {fault}", types.MessageType.Error)
    return bool(document.profile.faults)


def fix_all_like(session: Session, document: Document, finding: Finding) -> Iterator[types.CodeAction]:
    """Where the finding's rule has more than one fix to make in the file."""
    from teachbs_lsp.engine.fixing import can_fix_by_rule

    chosen, shown = [finding.rule], (each for part in session.parts_of_file(document) for _, each in part.shown)
    is_possible = session.abilities.applies_edits and can_fix_by_rule(finding, chosen)
    if is_possible and sum(can_fix_by_rule(each, chosen) for each in shown) > 1:
        title = f"{_LIKE_THIS_TITLE}: {rules()[finding.rule].title}"
        yield as_action(types.CodeActionKind.QuickFix, command(title, FIX_ALL, document, rule=finding.rule))


def fix_all_later(session: Session, document: Document) -> Iterator[types.CodeAction]:
    """For a menu, which must not wait: the edit is worked out once it is chosen."""
    if session.abilities.applies_edits and any(finding.is_sure for _, finding in document.shown):
        yield as_action(FIX_ALL_KIND, command(_FIX_ALL_TITLE, FIX_ALL, document))


async def fix_all_now(session: Session, document: Document) -> list[types.CodeAction]:
    """For an editor that asks for this kind, as on saving."""
    if _refuses(session, document) or not await session.requests.until_checked(document, _PATIENCE_SECONDS):
        return []
    if not session.abilities.action_literals:
        return list(fix_all_later(session, document))
    edits, _ = await session.requests.ask(document, Priority.REQUEST, _fix)
    return (
        [types.CodeAction(_FIX_ALL_TITLE, FIX_ALL_KIND, edit=replacement(session, {document: edits}))] if edits else []
    )


async def fix_all(session: Session, document: Document, arguments: Any) -> dict[str, int]:
    if not session.abilities.applies_edits:
        raise JsonRpcInvalidParams("The editor did not announce workspace.applyEdit")
    chosen = [field(arguments, "rule", str)] if "rule" in arguments else []
    if not {*chosen} <= {*rules(), *CODES}:
        raise JsonRpcInvalidParams("rule must be the id of a rule, or a code")
    if _refuses(session, document):
        return {"edits": 0, "left": len(document.shown)}
    texts, results = {part: part.lines for part in session.parts_of_file(document)}, {}
    with telling_of_changes(session):
        for part in texts:
            if await session.requests.until_checked(part):
                results[part] = await session.requests.ask(part, Priority.REQUEST, partial(_fix, chosen=chosen))
        if any(part.lines is not lines for part, lines in texts.items()):
            raise JsonRpcContentModified("The text changed meanwhile, so nothing was fixed")
        edits = {part: each for part, (each, _) in results.items()}
        made, left = sum(map(len, edits.values())), sum(count for _, count in results.values())
        if made:
            await apply(session, edits, _LIKE_THIS_TITLE if chosen else _FIX_ALL_TITLE)
    outcome = f"{'fixes' if chosen else 'sure fixes'} made: {made}. Findings left for you to read: {left}."
    if document.is_of_unknown_type:
        outcome = "nothing was fixed, since this file's type is unknown. If it is prose, choose its language mode."
    session.connection.show(outcome if results else NOT_CHECKED, types.MessageType.Info)
    return {"edits": made, "left": left}
