"""One self-contained page, with no script: a summary, then each text with its findings and weakest sentences."""

import html
from collections.abc import Iterable, Iterator
from pathlib import Path

from teachbs_lsp.cli.reports import WEAKEST, weakest
from teachbs_lsp.cli.reports.html_summary import as_text, summary
from teachbs_lsp.cli.reports.kinds import Marked, Text
from teachbs_lsp.cli.terminal import counted, visible
from teachbs_lsp.core.results import DocumentScore, Finding, SentenceScore, WordScore
from teachbs_lsp.core.wording import advice, explained
from teachbs_lsp.prose.words import find_words
from teachbs_lsp.scoring.formulas import HEAT_LEVELS, heat

_STYLE_FILE = Path(__file__).parents[2] / "data" / "report.css"


def _with_tip(text: str, classes: str, tip: str, is_a_stop: bool = True) -> str:
    """Where Tab does not stop, a tap still shows the tip."""
    tip = f'<span class="tip" role="tooltip">{tip}</span>'
    return f'<span class="word {classes}" tabindex="{0 if is_a_stop else -1}">{as_text(text)}{tip}</span>'


def _underlined(sentence: Marked, lessons: dict[str, str]) -> Iterator[str]:
    for piece, finding in sentence.pieces():
        if finding:
            yield _with_tip(piece, "flagged", f"<b>{as_text(explained(finding))}</b> {as_text(lessons[finding.rule])}")
        else:
            yield as_text(piece)


def _word(text: str, word: WordScore, found: list[Finding]) -> str:
    said = "".join(f"<b>{as_text(explained(finding))}</b> " for finding in found)
    numbers = f"ℓ {word.loss:.2f} · rarity {word.rarity:.2f} · adjusted loss {word.adjusted_loss:.2f}"
    classes = f"heat{heat(word.adjusted_loss)}{' flagged' if found else ''}"
    return _with_tip(text, classes, said + numbers, any(finding.words[0].start == word.start for finding in found))


def _heat_map(sentence: Marked, score: SentenceScore) -> Iterator[str]:
    done = 0
    for word, numbers in zip(find_words(sentence.prose), score.words, strict=True):
        found = [each for each in sentence.findings if any(numbers.start == covered.start for covered in each.words)]
        yield as_text(sentence.prose[done : word.start]) + _word(word.text, numbers, found)
        done = word.end
    yield as_text(sentence.prose[done:])


def _prose(text: Text, score: DocumentScore | None, prefix: str) -> Iterator[str]:
    scores = {sentence.start: sentence for sentence in score.sentences} if score else {}
    lessons = {kind.rule.id: kind.lesson for kind in text.kinds}
    swatches = "".join(f'<span class="swatch heat{level}"></span>' for level in range(HEAT_LEVELS + 1))
    legend = (
        f"Expected {swatches} surprising. Point at a word, or tap it, for its numbers."
        if score
        else "Point at an underline, or tap it, for its lesson."
    )
    yield f'{_heading(f"{prefix}-text", "Text")}<p class="legend">{legend} Tab goes from finding to finding.</p>'
    yield '<div class="prose"><p>'
    for number, sentence in enumerate(text.sentences):
        yield "</p><p>" if number and sentence.opens_a_block else ""
        yield f'<span class="sentence" id="{prefix}-{sentence.start}" tabindex="-1">'
        yield from _heat_map(sentence, scores[sentence.start]) if score else _underlined(sentence, lessons)
        yield "</span> "
    yield "</p></div>"


def _chart(sentences: tuple[SentenceScore, ...], prefix: str) -> Iterator[str]:
    step = 660 / max(len(sentences), 12)
    yield '<svg viewBox="-6 0 706 145" role="img" aria-label="The overall score of each sentence, in order">'
    for level in (0, 50, 100):
        y = 130 - 1.2 * level
        yield f'<line x1="34" x2="700" y1="{y}" y2="{y}"/><text x="28" y="{y + 4}">{level}</text>'
    for number, sentence in enumerate(sentences):
        height = max(1.2 * sentence.overall, 1)
        title = html.escape(visible(f"{sentence.overall:.0f}: {sentence.prose[:80]}"))
        place = f'x="{38 + number * step:.2f}" y="{130 - height:.1f}" width="{step * 0.8:.2f}" height="{height:.1f}"'
        kind = "weak" if sentence.overall < 50 else "fine"
        bar = f'<rect class="{kind}" {place}><title>{title}</title></rect>'
        yield f'<a href="#{prefix}-{sentence.start}" tabindex="-1">{bar}</a>'
    yield "</svg>"


def _scores(score: DocumentScore, prefix: str) -> Iterator[str]:
    named = {"overall": score.overall, "fluency": score.fluency, "structure": score.structure}
    tiles = "".join(f"<div><b>{value:.0f}</b>{name}</div>" for name, value in named.items() if value is not None)
    yield f'<div class="scores">{tiles}</div><h2>Sentence scores</h2>'
    yield from _chart(score.sentences, prefix)


def _heading(anchor: str, title: str) -> str:
    return f'<h2 id="{anchor}" tabindex="-1">{title}</h2>'


def _skip_links(prefix: str, following: str | None) -> str:
    places = {f"{prefix}-text": "text", f"{prefix}-findings": "findings", f"{prefix}-weakest": "weakest sentences"}
    if following:
        places[following] = "next file"
    links = " · ".join(f'<a href="#{anchor}">{name}</a>' for anchor, name in places.items())
    return f'<nav aria-label="Skip links">Skip to: {links}</nav>'


def _findings(text: Text, prefix: str) -> Iterator[str]:
    found = sorted((finding for each in text.sentences for finding in each.findings), key=lambda each: each.start)
    yield _heading(f"{prefix}-findings", counted(len(found), "finding") if found else "No findings")
    if found:
        yield '<table class="findings"><tr><th>Line</th><th>Kind</th><th>What looks wrong</th><th>Suggestions</th></tr>'
        for finding in found:
            cells = (str(text.document.position(finding.start)[0]), finding.code, finding.message, advice(finding))
            yield f"<tr>{''.join(f'<td>{as_text(cell)}</td>' for cell in cells)}</tr>"
        yield "</table>"


def _corrected(sentence: Marked) -> Iterator[str]:
    """With the first suggestion of each finding. What has none is left to the writer, and said so."""
    unmended = [finding for finding in sentence.findings if finding.in_sentence.fix is None]
    if len(unmended) < len(sentence.findings):
        yield f'<p class="corrected"><small>{"Partly corrected" if unmended else "Corrected"}:</small> '
        for piece, finding in sentence.pieces():
            fix = finding.in_sentence.fix if finding else None
            yield as_text(piece) if fix is None else f"<ins>{as_text(fix)}</ins>"
        yield "</p>"
    for finding in unmended:
        yield f"<p><small>For you to mend: {as_text(finding.message)}</small></p>"
    if not sentence.findings:
        yield "<p><small>Nothing to correct was found.</small></p>"


def _weakest(text: Text, score: DocumentScore | None, prefix: str) -> Iterator[str]:
    """Without scores, which take several times as long as checking, they are those with the most findings."""
    if score:
        by_start = {sentence.start: sentence for sentence in text.sentences}
        rows = [(f"{each.overall:.0f}", by_start[each.start]) for each in weakest(score)]
    else:
        ranked = sorted((each for each in text.sentences if each.findings), key=lambda each: -len(each.findings))
        rows = [(counted(len(each.findings), "finding"), each) for each in ranked[:WEAKEST]]
    yield _heading(f"{prefix}-weakest", "Weakest sentences")
    yield '<table class="weakest">' if rows else "<p>No sentence has a finding.</p>"
    for label, sentence in rows:
        written = "".join(
            f"<mark>{as_text(part)}</mark>" if found else as_text(part) for part, found in sentence.pieces()
        )
        yield f'<tr><td>{label}</td><td><a href="#{prefix}-{sentence.start}">{written}</a>'
        yield f"{''.join(_corrected(sentence))}</td></tr>"
    yield "</table>" if rows else ""


def _section(text: Text, score: DocumentScore | None, prefix: str, following: str | None) -> Iterator[str]:
    yield f'<h1 id="{prefix}" tabindex="-1">{as_text(text.document.name)}</h1>'
    if not text.sentences:
        yield "<p>This file has no prose.</p>"
        return
    yield _skip_links(prefix, following)
    yield from _scores(score, prefix) if score else ()
    yield from _prose(text, score, prefix)
    yield from _findings(text, prefix)
    yield from _weakest(text, score, prefix)


def page(files: Iterable[tuple[Text, DocumentScore | None]]) -> None:
    """A text with scores gets their chart and a heat map too."""
    listed = list(files)
    texts, anchors = [text for text, _ in listed], [f"f{number}" for number in range(len(listed))]
    sections = map(_section, texts, (score for _, score in listed), anchors, [*anchors[1:], None])
    body = "\n".join(f"<section>{''.join(section)}</section>" for section in sections) or "<p>No file was checked.</p>"
    whole = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>TeachBS report</title><style>{_STYLE_FILE.read_text(encoding="utf-8")}</style></head>
<body><main>{"".join(summary(texts))}{body}</main></body></html>"""
    print(whole.encode("ascii", "xmlcharrefreplace").decode())  # Right whatever the encoding of standard output.
