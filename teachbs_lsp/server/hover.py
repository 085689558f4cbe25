"""Hover: a plain-language line, the word's numbers, and the sentence's score when it is known."""

import re
from typing import TYPE_CHECKING, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.core.results import Finding, SentenceScore, WordScore
from teachbs_lsp.core.wording import explained, quoted
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.scores import remember_score
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis

_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~$#!]")
_PATIENCE_SECONDS = 5  # For a model that is loading; a download is not waited for.
_RARE = 13  # About two uses in a million words.


class _Looked(NamedTuple):
    word: WordScore | None = None
    sentence: SentenceScore | None = None
    finding: Finding | None = None


def _verdict(word: WordScore, finding: Finding | None, threshold: float) -> str:
    name = quoted(word.text)
    if finding and finding.code != "awkward" and word.adjusted_loss <= threshold:
        return f"{explained(finding)}\n\nThis comes from the {finding.code} check, not from the word's loss."
    if finding:
        return explained(finding)
    if word.adjusted_loss > threshold:
        return f"{name} is unexpected here, but it is not flagged: surprising is not always wrong."
    if word.rarity > _RARE:
        return f"{name} is a rare word, and no more surprising here than that explains."
    return f"{name} fits here." if word.adjusted_loss > threshold / 2 else f"{name} reads naturally here."


def _render(session: Session, document: Document, word: WordScore, looked: _Looked) -> types.Hover:
    paragraphs = [
        _verdict(word, looked.finding, document.profile.settings.threshold),
        f"Loss ℓ {word.loss:.2f} · rarity {word.rarity:.2f} · adjusted loss {word.adjusted_loss:.2f}",
    ]
    if score := looked.sentence:
        parts = "" if score.structure is None else f" (fluency {score.fluency:.0f}, structure {score.structure:.0f})"
        paragraphs.append(f"Sentence score {score.overall:.0f} of 100{parts}")
    text, kind = "\n\n".join(paragraphs), types.MarkupKind.PlainText
    if session.abilities.markdown_hover:
        text, kind = _MARKDOWN.sub(r"\\\g<0>", text), types.MarkupKind.Markdown
    return types.Hover(types.MarkupContent(kind, text), document.range(word.start, word.end))


def _look(analysis: "Analysis", position: int) -> _Looked:
    from teachbs_lsp.engine.placement import word_score
    from teachbs_lsp.engine.positions import word_at

    if (found := word_at(analysis.prose, position)) is None:
        return _Looked()
    (offset, sentence, index), snapshot = found, analysis.current
    evidence = snapshot.checker.evidence(sentence, snapshot.profile)
    numbers = evidence.numbers([evidence.words[index]])[0]
    word = word_score(snapshot.text, offset, sentence, index, numbers)
    return _Looked(word, analysis.known_score(offset, sentence), analysis.finding_on(word))


def _known(document: Document, position: int) -> _Looked:
    """A flagged word carries its numbers with it, so it never waits for the worker."""
    for finding in document.findings:
        for word in finding.words:
            if word.start <= position <= word.end:
                return _Looked(word, next((s for s in document.scores if s.start <= position <= s.end), None), finding)
    return _Looked()


async def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    if (document := session.documents.get(params.text_document.uri)) is None:
        return None
    position = document.offset(params.position)
    looked = _known(document, position)
    if looked.word is None and await session.requests.until_ready(document, _PATIENCE_SECONDS):
        try:
            looked = await session.requests.ask(document, Priority.REQUEST, lambda analysis: _look(analysis, position))
        except (JsonRpcContentModified, TeachBSError):
            return None
    if looked.word is None:
        return None
    if looked.sentence is None and session.requests.is_ready(document):
        remember_score(session, document, position)  # For the next hover.
    return _render(session, document, looked.word, looked)
