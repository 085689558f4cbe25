"""The commands that silence findings, list what is silenced, and bring it back."""

import asyncio
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.offers import NOT_CHECKED, REMOVE_WORD, RESTORE, TURN_ON, ask, command, position
from teachbs_lsp.server.parameters import field, named_offset
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority
from teachbs_lsp.workspace import dictionary, dismissals, switches
from teachbs_lsp.workspace.baseline import BASELINE
from teachbs_lsp.workspace.house_style import STYLE_FILE
from teachbs_lsp.workspace.places import PROJECT_FOLDER, stored_file

if TYPE_CHECKING:
    from teachbs_lsp.engine.silencing import Silenced

# What cannot be taken back one finding at a time: its name in a list, and what to do instead.
_FOR_THE_PROJECT = {
    "house-style": (
        "House style",
        f"is usual in this project. Delete {PROJECT_FOLDER}/{STYLE_FILE} to have it flagged.",
    ),
    "baseline": ("Baseline", f"shows as a hint. Delete its line in {PROJECT_FOLDER}/{BASELINE.name} to make it count."),
}

P = ParamSpec("P")
T = TypeVar("T")


async def _store(session: Session, write: Callable[P, T], *arguments: P.args, **more: P.kwargs) -> T | None:
    try:
        return await asyncio.to_thread(write, *arguments, **more)
    except InputError as error:
        session.connection.show(str(error), types.MessageType.Error)
        return None
    finally:
        session.look_at_files()


def _fingerprint(arguments: Any) -> str:
    if not (found := re.fullmatch(r"[0-9a-f]{20}", field(arguments, "fingerprint", str))):
        raise JsonRpcInvalidParams("fingerprint must come from a code action")
    return found[0]


def naming(title: str, name: str, document: Document, finding: Finding) -> types.Command:
    """A command for this one finding."""
    return command(title, name, document, fingerprint=finding.fingerprint, position=position(document, finding.start))


def _named(document: Document, arguments: Any, findings: list[Finding]) -> list[Finding]:
    """The copy that is nearest to the command's position, or without one every copy."""
    fingerprint = _fingerprint(arguments)
    copies = [finding for finding in findings if finding.fingerprint == fingerprint]
    if "position" not in arguments:
        return copies
    at = named_offset(document, arguments, "position")
    return sorted(copies, key=lambda finding: abs(finding.start - at))[:1]


async def add_word(session: Session, document: Document, arguments: Any) -> None:
    scope, root = (field(arguments, "scope", str), document.profile.root or (document.path and document.path.parent))
    if scope not in ("user", "project") or (scope == "project" and root is None):
        raise JsonRpcInvalidParams('scope must be "user", or "project" for a document in a folder')
    word, owner = field(arguments, "word", str), root if scope == "project" else None
    await _store(session, dictionary.add_word, stored_file(owner, dictionary.DICTIONARY_FILE), word, owner)


async def remove_word(session: Session, document: Document, arguments: Any) -> None:
    await _store(session, dictionary.remove_word, document.profile.root, field(arguments, "word", str))


async def dismiss(session: Session, document: Document, arguments: Any) -> None:
    def shown() -> list[Finding]:
        return _named(document, arguments, [each.absolute() for each in document.shown])

    if not shown():  # It may be on its way.
        await session.requests.until_checked(document)
    named, text = shown(), document.text
    for finding in named:
        await _store(session, dismissals.dismiss, document.profile, finding, text)
    if not named:
        session.connection.show("nothing was dismissed: this file has no such finding now", types.MessageType.Info)


async def _switch(session: Session, document: Document, rule: str, level: str) -> None:
    if path := await _store(session, switches.switch, document.profile, rule, level):
        if (now := "on" if document.profile.settings.severity_of(rule) else "off") != level:
            other = f"another setting, such as the editor's, keeps it {now}"
            session.connection.show(f"{path} now turns {level} {rule}, but {other}.")
        else:
            undo = " The list of what is silenced can turn it on again." * (level == "off")
            session.connection.show(f"{rule} is {level} in {path}.{undo}", types.MessageType.Info)


async def turn_off(session: Session, document: Document, arguments: Any) -> None:
    await _switch(session, document, field(arguments, "rule", str), "off")


async def turn_on(session: Session, document: Document, arguments: Any) -> None:
    await _switch(session, document, field(arguments, "rule", str), "on")


async def silenced_so_far(session: Session, document: Document) -> list["Silenced"]:
    return await session.requests.ask(document, Priority.REQUEST, lambda analysis: analysis.silenced())


async def _all_silenced(session: Session, document: Document) -> list["Silenced"]:
    return await silenced_so_far(session, document) if await session.requests.until_checked(document) else []


async def restore(session: Session, document: Document, arguments: Any) -> None:
    everything = {each.finding: each for each in await _all_silenced(session, document)}
    named = [everything[finding] for finding in _named(document, arguments, list(everything))]
    for each in named:
        if each.is_dismissed:
            await _store(session, dismissals.restore, document.profile, each)
        elif each.by == "settings":
            await _switch(session, document, each.word, "on")
        else:
            why = "is in a dictionary." if each.by == "dictionary" else _FOR_THE_PROJECT[each.by][1]
            session.connection.show(f"{quoted(each.word or each.finding.prose)} {why}", types.MessageType.Info)
    if not named:
        session.connection.show("this file has no such silenced finding now", types.MessageType.Info)


def removal(document: Document, word: str) -> types.Command:
    return command(f"Remove {quoted(word)} from the dictionary", REMOVE_WORD, document, word=word)


def whereabouts(document: Document, finding: Finding) -> str:
    line, column = document.lines.position(finding.start)
    return f"{quoted(finding.prose)} at {line + 1}:{column + 1}"


def _undoing(document: Document, silenced: "Silenced") -> types.Command:
    if silenced.by == "dictionary":
        return removal(document, silenced.word)
    if silenced.by == "settings":
        what = f"rule: {rules()[silenced.word].title}" if silenced.word in rules() else f"code: {silenced.word}"
        return command(f"Turn on this {what}", TURN_ON, document, rule=silenced.word)
    finding = silenced.finding
    what = f"{whereabouts(document, finding)} ({rules()[finding.rule].title})"
    title = f"Restore {what}" if silenced.is_dismissed else f"{_FOR_THE_PROJECT[silenced.by][0]}: {what}"
    return naming(title, RESTORE, document, finding)


def _offer(session: Session, document: Document, undoings: list[types.Command]) -> None:
    by_title = {each.title: each for each in undoings}
    off = ", ".join(name for name, level in document.profile.settings.checks if level == "off")
    also = f" Turned off in the settings: {off}." if off else ""

    async def undo(title: str) -> None:
        arguments: Any = (by_title[title].arguments or [])[0]
        if part := session.documents.get(arguments["uri"]):
            undoers = {RESTORE: restore, REMOVE_WORD: remove_word, TURN_ON: turn_on}
            await undoers[by_title[title].command](session, part, arguments)

    if document.prose is None or document.why_skipped():
        session.connection.show(NOT_CHECKED, types.MessageType.Info)
    elif not by_title:
        session.connection.show(f"no finding is silenced in this file.{also}", types.MessageType.Info)
    elif session.abilities.questions:
        ask(session, f"silenced in this file. Choose what to bring back.{also}", list(by_title), undo)
    else:
        document.choices = list(by_title.values())
        session.connection.show(f"open the code actions again to see what is silenced.{also}", types.MessageType.Info)


async def list_silenced(session: Session, document: Document, arguments: Any) -> list[dict[str, object]]:
    is_asked = field(arguments, "ask", bool) if "ask" in arguments else True
    entries, undoings = [], []
    for part in session.parts_of_file(document):
        for each in await _all_silenced(session, part):
            finding, undoing = each.finding, _undoing(part, each)
            where = {"uri": part.uri, "range": part.range(finding.start, finding.end)}
            by = "dismissal" if each.is_dismissed else each.by
            entries.append({**where, "text": finding.prose, "rule": finding.rule, "by": by, "command": undoing})
            undoings.append((each.by in _FOR_THE_PROJECT, undoing))
    if is_asked:
        _offer(session, document, [undoing for _, undoing in sorted(undoings, key=lambda pair: pair[0])])
    return entries
