"""Scores on request: `teachbs/scores` for heat maps and status bars, and inlay hints."""

import asyncio
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from teachbs_lsp.core.results import SentenceScore
from teachbs_lsp.scoring.formulas import heat
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.parameters import named_document, named_range
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis
    from teachbs_lsp.prose.sentences import Sentence

_REMEMBERED = 500


def _score(session: Session, document: Document, span: tuple[int, int] | None) -> asyncio.Future[list[SentenceScore]]:
    """Scores the sentences in `span`, or all of them, one a step."""
    sentences: list[tuple[int, Sentence]] = []
    scores: list[SentenceScore] = []
    start, end = span or (0, len(document.text))

    def step(analysis: "Analysis") -> list[SentenceScore] | None:
        from teachbs_lsp.engine.positions import sentences_in

        if not sentences:
            sentences.extend(sentences_in(analysis.prose, start, end))
        if sentences:
            scores.append(analysis.score(*sentences[len(scores)]))
        return scores if len(scores) == len(sentences) else None

    def remember(future: asyncio.Future[list[SentenceScore]]) -> None:
        if not future.cancelled() and not future.exception() and document.lines is lines:
            document.scores = (scores + document.scores)[:_REMEMBERED]

    lines = document.lines
    future = session.requests.ask(document, Priority.VISIBLE_SCORES if span else Priority.SCORES, step)
    future.add_done_callback(remember)
    return future


def remember_score(session: Session, document: Document, position: int) -> None:
    _score(session, document, (position, position))


async def scores(session: Session, params: Any) -> dict[str, Any] | None:
    document = named_document(session, params)
    if document is None or not await session.requests.until_ready(document):
        return None
    from teachbs_lsp.engine.scores import document_score

    span = named_range(document, params) if params.get("range") is not None else None
    lines, version = document.lines, document.version
    result = document_score(await _score(session, document, span), document.profile.settings)

    def place(start: int, end: int) -> dict[str, Any]:
        corners = (dict(zip(("line", "character"), lines.position(at), strict=True)) for at in (start, end))
        return dict(zip(("start", "end"), corners, strict=True))

    def describe(score: SentenceScore) -> dict[str, Any]:
        words = [
            {
                "range": place(word.start, word.end),
                "loss": word.loss,
                "rarity": word.rarity,
                "adjustedLoss": word.adjusted_loss,
                "heat": heat(word.adjusted_loss),
            }
            for word in (score.words if params.get("words", True) else ())
        ]
        figures = {"overall": score.overall, "fluency": score.fluency, "structure": score.structure}
        return {"range": place(score.start, score.end), **figures, "words": words}

    sentences = await asyncio.to_thread(lambda: [describe(score) for score in result.sentences])
    figures = {"overall": result.overall, "fluency": result.fluency, "structure": result.structure}
    return {"uri": document.uri, "version": version, **figures, "sentences": sentences}


async def inlay_hints(session: Session, params: types.InlayHintParams) -> list[types.InlayHint]:
    document = session.documents.get(params.text_document.uri)
    if (
        document is None
        or not document.profile.settings.inlay_hints
        or not await session.requests.until_ready(document)
    ):
        return []
    start, end = document.span(params.range)
    return [
        types.InlayHint(
            document.range(score.end, score.end).end,
            f"{score.overall:.0f}",
            tooltip="The sentence's overall score, of 100",
            padding_left=True,
        )
        for score in await _score(session, document, (start, end))
        if start <= score.end <= end
    ]
