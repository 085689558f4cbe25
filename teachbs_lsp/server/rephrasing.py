"""“Rephrase this sentence”. The user's server is asked on a thread of its own, so checking goes on meanwhile."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from teachbs_lsp.core.errors import RephraseError, TeachBSError
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.server import offers
from teachbs_lsp.server.connection import log_failure
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.parameters import named_offset
from teachbs_lsp.server.progress import WorkDoneProgress
from teachbs_lsp.server.sentence_fix import sentence_at
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis
    from teachbs_lsp.rephrase.offers import Offer

_TITLE, _STOP, _KEEP = "Rephrase this sentence", "Stop rephrasing", "Keep my sentence"
_KIND = types.CodeActionKind.RefactorRewrite
_CHANGED = "the sentence changed meanwhile, so it was not rephrased"


def actions(session: Session, document: Document, position: int) -> Iterator[types.CodeAction]:
    from teachbs_lsp.rephrase.offers import why_not

    if document.rephrasing:
        yield offers.as_action(_KIND, offers.command(_STOP, offers.STOP_REPHRASING, document))
    elif session.abilities.applies_edits:
        located = document.prose and sentence_at(document.prose, position)
        if document.prose is None or (located and not why_not(located[1], document.profile.settings.base_language)):
            place = offers.position(document, position)
            yield offers.as_action(_KIND, offers.command(_TITLE, offers.REPHRASE, document, position=place))


async def _sentence(session: Session, document: Document, position: int) -> tuple[str, str]:
    """As it is written, and as it is sent."""
    from teachbs_lsp.rephrase.offers import mended, why_not

    def step(analysis: "Analysis") -> tuple[str, str]:
        if (located := sentence_at(analysis.prose, position)) is None:
            raise RephraseError("put the cursor in a sentence to rephrase it")
        if reason := why_not(located[1], analysis.current.profile.settings.base_language):
            raise RephraseError(reason)
        return located[1].text, mended(analysis, located[1])

    if not await session.requests.until_ready(document):
        raise RephraseError(offers.NOT_CHECKED)
    return await session.requests.ask(document, Priority.REQUEST, step)


async def _offers(
    session: Session, document: Document, sentence: str, near: int, rewrites: Sequence[str]
) -> list["Offer"]:
    """For the text as it is now: the writer may have gone on typing elsewhere."""
    from teachbs_lsp.rephrase.offers import offers as vetted

    def step(analysis: "Analysis") -> list["Offer"]:
        copies = [each for each in analysis.prose.sentences() if each[1].text == sentence]
        if not copies:
            raise RephraseError(_CHANGED)
        located = min(copies, key=lambda each: max(abs(each[0] + at - near) for at in each[1].source_span()))
        return vetted(analysis, located, rewrites)

    while True:
        lines = document.lines
        if await session.requests.until_ready(document):
            with contextlib.suppress(JsonRpcContentModified):
                found = await session.requests.ask(document, Priority.REQUEST, step)
                if document.lines is lines:
                    return found
        elif document.lines is lines:
            raise RephraseError(offers.NOT_CHECKED)


def _offer(session: Session, document: Document, sentence: str, found: list["Offer"]) -> None:
    titled = {f"{each.before:.0f} → {each.after:.0f}: {each.marked}": each for each in found}

    async def take(title: str) -> None:
        if chosen := titled.get(title):
            try:
                for offer in await _offers(session, document, sentence, chosen.edit.start, [chosen.prose]):
                    if offer.prose == chosen.prose:  # Checked again, it may have been mended into words unread.
                        return await offers.apply(session, {document: [offer.edit]}, _TITLE)
            except (TeachBSError, JsonRpcContentModified):
                pass
            session.connection.show(_CHANGED)

    if not found:
        session.connection.show("no rewrite both kept the meaning and read better", types.MessageType.Info)
    elif session.abilities.questions:
        # The list may open while the writer types, so its first row, which Enter takes, changes nothing.
        offers.ask(session, "rewrites, with the score before and after", [_KEEP, *titled], take)
    else:
        document.choices = [offers.replacing(title, document, each.edit) for title, each in titled.items()]
        best = quoted(found[0].marked)
        session.connection.show(f"{best} Open the code actions again to choose a rewrite.", types.MessageType.Info)


async def _rephrase(session: Session, document: Document, position: int, progress: WorkDoneProgress) -> None:
    from teachbs_lsp.rephrase.chat import Chat
    from teachbs_lsp.rephrase.prompt import TEMPERATURES, ask

    with contextlib.closing(Chat(document.profile.settings)) as chat:
        (sentence, sent), rewrites = await _sentence(session, document, position), list[str]()
        await asyncio.to_thread(chat.require_server)
        for attempt in range(len(TEMPERATURES)):
            progress.report(f"Rephrasing: try {attempt + 1} of {len(TEMPERATURES)}")
            rewrites += await asyncio.to_thread(ask, chat, sent, attempt)
    _offer(session, document, sentence, await _offers(session, document, sentence, position, rewrites))


async def rephrase(session: Session, document: Document, arguments: Any) -> None:
    """It returns at once: Emacs gives up on a slow command."""
    position, connection = named_offset(document, arguments, "position"), session.connection
    progress = WorkDoneProgress(
        connection, session.abilities.progress, f"{quoted(_STOP)} is among the code actions.", True
    )

    def finish(task: asyncio.Task[None]) -> None:
        progress.end()
        if document.rephrasing is task:
            document.rephrasing = None
        if not task.cancelled() and (error := task.exception()):
            if isinstance(error, TeachBSError | JsonRpcContentModified):
                connection.show(str(error) if isinstance(error, TeachBSError) else _CHANGED)
            else:
                log_failure("rephrasing failed", error)
                connection.show("rephrasing failed; the log says where", types.MessageType.Error)

    document.stop_rephrasing()
    document.rephrasing = asyncio.create_task(_rephrase(session, document, position, progress), name=progress.token)
    document.rephrasing.add_done_callback(finish)


async def stop(_session: Session, document: Document, _arguments: Any) -> None:
    document.stop_rephrasing()


def cancel_progress(session: Session, params: types.WorkDoneProgressCancelParams) -> None:
    for document in session.documents.values():
        if document.rephrasing and document.rephrasing.get_name() == params.token:
            document.stop_rephrasing()
