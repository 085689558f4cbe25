"""One self-contained page, with no script: heat map, findings, chart and weakest sentences."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from teachbs_lsp.cli.reports import Scored
from teachbs_lsp.cli.terminal import counted, visible
from teachbs_lsp.core.results import Finding, SentenceScore, WordScore
from teachbs_lsp.core.wording import advice, explained
from teachbs_lsp.prose.words import STAND_IN, find_words
from teachbs_lsp.scoring.fluency import HEAT_LEVELS, heat

_STYLE_FILE = Path(__file__).parents[2] / "data" / "report.css"
_WEAKEST = 5
_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)\s*?[\r\n]|[\r\n] *(?:[-*+|]|\d+\.) ")


def _text(text: str) -> str:
    return html.escape(visible(text)).replace(STAND_IN, '<span class="code" title="Not scored">…</span>')


def _word(text: str, word: WordScore, finding: Finding | None) -> str:
    said = f"<b>{_text(explained(finding))}</b> " if finding else ""
    numbers = f"ℓ {word.loss:.2f} · rarity {word.rarity:.2f} · adjusted loss {word.adjusted_loss:.2f}"
    classes = f"word heat{heat(word.adjusted_loss)}{' flagged' if finding else ''}"
    tip = f'<span class="tip" role="tooltip">{said}{numbers}</span>'
    return f'<span class="{classes}" tabindex="0">{_text(text)}{tip}</span>'


def _heat_map(file: Scored, prefix: str) -> Iterator[str]:
    flagged = {word.start: finding for finding in file.findings for word in finding.words}
    previous_end = 0
    yield '<div class="prose"><p>'
    for number, sentence in enumerate(file.score.sentences):
        if number and _BLANK_LINE.search(file.document.text, previous_end, sentence.start):
            yield "</p><p>"
        previous_end, done = sentence.end, 0
        yield f'<span class="sentence" id="{prefix}-{number}">'
        for word, score in zip(find_words(sentence.prose), sentence.words, strict=True):
            yield _text(sentence.prose[done : word.start]) + _word(word.text, score, flagged.get(score.start))
            done = word.end
        yield f"{_text(sentence.prose[done:])}</span> "
    yield "</p></div>"


def _chart(sentences: tuple[SentenceScore, ...], prefix: str) -> Iterator[str]:
    step = 660 / max(len(sentences), 12)
    yield '<svg viewBox="0 0 700 145" role="img" aria-label="The overall score of each sentence, in order">'
    for level in (0, 50, 100):
        y = 130 - 1.2 * level
        yield f'<line x1="34" x2="700" y1="{y}" y2="{y}"/><text x="28" y="{y + 4}">{level}</text>'
    for number, sentence in enumerate(sentences):
        height = max(1.2 * sentence.overall, 1)
        title = html.escape(visible(f"{sentence.overall:.0f}: {sentence.prose[:80]}"))
        place = f'x="{38 + number * step:.2f}" y="{130 - height:.1f}" width="{step * 0.8:.2f}" height="{height:.1f}"'
        kind = "weak" if sentence.overall < 50 else "fine"
        yield f'<a href="#{prefix}-{number}"><rect class="{kind}" {place}><title>{title}</title></rect></a>'
    yield "</svg>"


def _findings(file: Scored) -> Iterator[str]:
    yield f"<h2>{counted(len(file.findings), 'finding')}</h2>"
    if file.findings:
        yield "<table><tr><th>Line</th><th>Kind</th><th>What looks wrong</th><th>Suggestions</th></tr>"
        for finding in file.findings:
            cells = (str(file.document.position(finding.start)[0]), finding.code, finding.message, advice(finding))
            yield f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in cells)}</tr>"
        yield "</table>"


def _section(file: Scored, prefix: str) -> Iterator[str]:
    score = file.score
    yield f"<h1>{_text(file.document.name)}</h1>"
    if not score.sentences:
        yield "<p>This file has no prose.</p>"
        return
    named = {"overall": score.overall, "fluency": score.fluency, "structure": score.structure}
    tiles = "".join(f"<div><b>{value:.0f}</b>{name}</div>" for name, value in named.items() if value is not None)
    yield f'<div class="scores">{tiles}</div><h2>Sentence scores</h2>'
    yield from _chart(score.sentences, prefix)
    swatches = "".join(f'<span class="swatch heat{level}"></span>' for level in range(HEAT_LEVELS + 1))
    yield f'<h2>Text</h2><p class="legend">Expected {swatches} surprising. '
    yield "Point at a word, or tab to it, for its numbers.</p>"
    yield from _heat_map(file, prefix)
    yield from _findings(file)
    yield "<h2>Weakest sentences</h2><table>"
    for number, sentence in sorted(enumerate(score.sentences), key=lambda pair: pair[1].overall)[:_WEAKEST]:
        link = f'<a href="#{prefix}-{number}">{_text(sentence.prose)}</a>'
        yield f"<tr><td>{sentence.overall:.0f}</td><td>{link}</td></tr>"
    yield "</table>"


def scores(files: Iterable[Scored]) -> None:
    body = "\n".join(f"<section>{''.join(_section(file, f'f{number}'))}</section>" for number, file in enumerate(files))
    page = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>TeachBS report</title><style>{_STYLE_FILE.read_text(encoding="utf-8")}</style></head>
<body>{body}</body></html>"""
    print(page.encode("ascii", "xmlcharrefreplace").decode())  # Right whatever the encoding of standard output.
