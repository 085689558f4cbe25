"""Hover: what is wrong and its lesson, the word's numbers, and the sentence's score when it is known."""

import math
from typing import TYPE_CHECKING, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.core.registry import examples, lesson, rules
from teachbs_lsp.core.results import Finding, SentenceScore, WordScore
from teachbs_lsp.core.wording import escaped_for_markdown, explained, quoted
from teachbs_lsp.scoring.formulas import heat
from teachbs_lsp.server.document import Document
from teachbs_lsp.server.scores import remember_score
from teachbs_lsp.server.session import Session
from teachbs_lsp.server.worker import Priority

if TYPE_CHECKING:
    from teachbs_lsp.engine.analysis import Analysis

_PATIENCE_SECONDS = 5  # For a model that is loading; a download is not waited for.
_LIKELY, _POSSIBLE = math.log(3), math.log(100)  # Losses: the model's chance for the word is 1 in 3, and 1 in 100.
_UNCOUNTED = math.log(1e8)  # wordfreq lists no word that is rarer.


class _Looked(NamedTuple):
    word: WordScore | None = None
    sentence: SentenceScore | None = None
    finding: Finding | None = None


def _touches(span: WordScore | Finding | SentenceScore, position: int) -> bool:
    return span.start <= position <= span.end


def _overlap(word: WordScore, finding: Finding) -> bool:
    """A finding on a mark or a gap carries the word beside it, only for its numbers."""
    return word.start < finding.end and finding.start < word.end


def _teaching(finding: Finding, first_language: str) -> list[str]:
    rule = rules()[finding.rule]
    return [explained(finding), f"{rule.title} ({rule.id}). {lesson(rule.id, first_language)}", *examples(rule)]


def _in_plain_words(word: WordScore, threshold: float, finding: Finding | None) -> str:
    """What each of the three numbers says of this word."""
    if word.loss <= _LIKELY:
        loss = "the model expected this word here"
    else:
        loss = f"the model finds this word {'possible' if word.loss <= _POSSIBLE else 'unlikely'} here"
    if word.rarity > _UNCOUNTED:
        rarity = "people hardly ever write it"
    else:
        rarity = f"people write it about once in {float(f'{math.exp(word.rarity):.1g}'):,.0f} words"
    if word.adjusted_loss > threshold:
        adjusted = "a big surprise"
    elif finding and finding.code == "spelling":
        adjusted = "little surprise, as is usual for a misspelling"
    else:
        adjusted = "a small surprise" if heat(word.adjusted_loss) else "no surprise"
    return f"Loss: {loss}. Rarity: {rarity}. Adjusted loss: allowing for its rarity, it is {adjusted}."


def _unflagged(word: WordScore, threshold: float) -> str:
    """An error can have a low loss, so no word is said to be right."""
    if word.adjusted_loss > threshold:
        return f"{quoted(word.text)} surprises the model, but has no finding: surprising is not always wrong."
    return f"{quoted(word.text)} has no finding. The checks do not catch every error."


def _render(session: Session, document: Document, position: int, word: WordScore, looked: _Looked) -> types.Hover:
    settings, finding = document.profile.settings, looked.finding
    paragraphs = _teaching(finding, settings.first_language) if finding else [_unflagged(word, settings.threshold)]
    numbers = f"Loss ℓ {word.loss:.2f} · rarity {word.rarity:.2f} · adjusted loss {word.adjusted_loss:.2f}"
    subject = finding if finding and not (_touches(word, position) and _overlap(word, finding)) else word
    paragraphs.append(numbers if subject is word else f"{numbers} (of {quoted(word.text)})")
    paragraphs.append(_in_plain_words(word, settings.threshold, finding))
    if finding and finding.is_sure:
        paragraphs.append("This is a sure fix: “Fix all sure findings” can make it for you.")
    if score := looked.sentence:
        parts = "" if score.structure is None else f" (fluency {score.fluency:.0f}, structure {score.structure:.0f})"
        paragraphs.append(f"Sentence score {score.overall:.0f} of 100{parts}")
    text, kind = "\n\n".join(paragraphs), types.MarkupKind.PlainText
    if session.abilities.markdown_hover:
        text, kind = escaped_for_markdown(text), types.MarkupKind.Markdown
    return types.Hover(types.MarkupContent(kind, text), document.range(subject.start, subject.end))


def _look(analysis: "Analysis", position: int) -> _Looked:
    from teachbs_lsp.engine.placement import word_score
    from teachbs_lsp.engine.positions import word_at

    if (found := word_at(analysis.prose, position)) is None:
        return _Looked()
    (offset, sentence, index), snapshot = found, analysis.current
    evidence = snapshot.checker.evidence(sentence, snapshot.profile)
    numbers = evidence.numbers([evidence.words[index]])[0]
    word = word_score(snapshot.text, offset, sentence, index, numbers)
    finding = analysis.finding_on(word)
    is_here = finding and (_touches(finding, position) or _overlap(word, finding))
    return _Looked(word, analysis.known_score(offset, sentence), finding if is_here else None)


def _known(document: Document, position: int) -> _Looked:
    """A flagged word carries its numbers with it, so it never waits for the worker."""
    touched = document.findings_in(position, position)
    if not touched:
        return _Looked()
    finding = touched[-1]  # Where one ends and the next starts, the character at the position is the next one's.
    word = min(finding.words, key=lambda word: max(word.start - position, position - word.end + 1))
    return _Looked(word, next((s for s in document.scores if _touches(s, position)), None), finding)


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
    return _render(session, document, position, looked.word, looked)
