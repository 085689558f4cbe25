"""One self-contained page, with no script: frequent kinds of error, heat map, findings, chart and weakest sentences."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from teachbs_lsp.cli.reports import Scored, weakest
from teachbs_lsp.cli.reports.kinds import most_frequent
from teachbs_lsp.cli.terminal import counted, visible
from teachbs_lsp.core.lessons import examples
from teachbs_lsp.core.results import Finding, SentenceScore, WordScore
from teachbs_lsp.core.wording import advice, explained
from teachbs_lsp.prose.words import STAND_IN, find_words
from teachbs_lsp.scoring.fluency import HEAT_LEVELS, heat

_STYLE_FILE = Path(__file__).parents[2] / "data" / "report.css"
_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)\s*?[\r\n]|[\r\n] *(?:[-*+|]|\d+\.) ")


def _text(text: str) -> str:
    return html.escape(visible(text)).replace(STAND_IN, '<span class="code" title="Not scored">…</span>')


def _word(text: str, word: WordScore, found: list[Finding]) -> str:
    said = "".join(f"<b>{_text(explained(finding))}</b> " for finding in found)
    numbers = f"ℓ {word.loss:.2f} · rarity {word.rarity:.2f} · adjusted loss {word.adjusted_loss:.2f}"
    classes = f"word heat{heat(word.adjusted_loss)}{' flagged' if found else ''}"
    tip = f'<span class="tip" role="tooltip">{said}{numbers}</span>'
    # Tab stops at the first word of each finding. With -1, a tap still shows any other word's numbers.
    stop = 0 if any(finding.words[0].start == word.start for finding in found) else -1
    return f'<span class="{classes}" tabindex="{stop}">{_text(text)}{tip}</span>'


def _heat_map(file: Scored, prefix: str) -> Iterator[str]:
    flagged: dict[int, list[Finding]] = {}
    for finding in file.findings:
        for covered in finding.words:
            flagged.setdefault(covered.start, []).append(finding)
    previous_end, paragraph_end = 0, re.compile("\n") if file.document.word else _BLANK_LINE
    yield '<div class="prose"><p>'
    for number, sentence in enumerate(file.score.sentences):
        if number and paragraph_end.search(file.document.text, previous_end, sentence.start):
            yield "</p><p>"
        previous_end, done = sentence.end, 0
        yield f'<span class="sentence" id="{prefix}-{number}" tabindex="-1">'
        for word, score in zip(find_words(sentence.prose), sentence.words, strict=True):
            yield _text(sentence.prose[done : word.start]) + _word(word.text, score, flagged.get(score.start, []))
            done = word.end
        yield f"{_text(sentence.prose[done:])}</span> "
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
        yield f'<a href="#{prefix}-{number}" tabindex="-1">{bar}</a>'
    yield "</svg>"


def _heading(anchor: str, title: str) -> str:
    return f'<h2 id="{anchor}" tabindex="-1">{title}</h2>'


def _skip_links(prefix: str, following: str | None) -> str:
    places = {f"{prefix}-text": "text", f"{prefix}-findings": "findings", f"{prefix}-weakest": "weakest sentences"}
    if following:
        places[following] = "next file"
    links = " · ".join(f'<a href="#{anchor}">{name}</a>' for anchor, name in places.items())
    return f'<nav aria-label="Skip links">Skip to: {links}</nav>'


def _findings(file: Scored, prefix: str) -> Iterator[str]:
    yield _heading(f"{prefix}-findings", counted(len(file.findings), "finding"))
    if file.findings:
        yield '<table class="findings"><tr><th>Line</th><th>Kind</th><th>What looks wrong</th><th>Suggestions</th></tr>'
        for finding in file.findings:
            cells = (str(file.document.position(finding.start)[0]), finding.code, finding.message, advice(finding))
            yield f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in cells)}</tr>"
        yield "</table>"


def _frequent_kinds(files: list[Scored]) -> Iterator[str]:
    """It has no links, so that Tab still stops once at each finding."""
    if not (kinds := most_frequent(kind for file in files for kind in file.kinds)):
        return
    yield '<header class="kinds"><h1>Your most frequent kinds of error</h1>'
    for rule, lesson, total, instances in kinds:
        yield f"<h2>{_text(rule.title)} <small>{counted(total, 'finding')} · {rule.id}</small></h2>"
        yield f'<p>{_text(lesson)}</p><p class="examples">{"<br>".join(map(_text, examples(rule)))}</p><ul>'
        for name, line, before, flagged, after, advised in instances:
            place = f"{name}, line {line}" if len(files) > 1 else f"Line {line}"
            yield f"<li>{_text(before)}<mark>{_text(flagged)}</mark>{_text(after)} "
            yield f"<small>{_text(f'{place}. {advised}')}</small></li>"
        yield "</ul>"
    yield "</header>"


def _section(file: Scored, prefix: str, following: str | None) -> Iterator[str]:
    score = file.score
    yield f'<h1 id="{prefix}" tabindex="-1">{_text(file.document.name)}</h1>'
    if not score.sentences:
        yield "<p>This file has no prose.</p>"
        return
    yield _skip_links(prefix, following)
    named = {"overall": score.overall, "fluency": score.fluency, "structure": score.structure}
    tiles = "".join(f"<div><b>{value:.0f}</b>{name}</div>" for name, value in named.items() if value is not None)
    yield f'<div class="scores">{tiles}</div><h2>Sentence scores</h2>'
    yield from _chart(score.sentences, prefix)
    swatches = "".join(f'<span class="swatch heat{level}"></span>' for level in range(HEAT_LEVELS + 1))
    yield _heading(f"{prefix}-text", "Text")
    yield f'<p class="legend">Expected {swatches} surprising. '
    yield "Point at a word, or tap it, for its numbers. Tab goes from finding to finding.</p>"
    yield from _heat_map(file, prefix)
    yield from _findings(file, prefix)
    yield _heading(f"{prefix}-weakest", "Weakest sentences") + "<table>"
    for number, sentence in weakest(score):
        link = f'<a href="#{prefix}-{number}">{_text(sentence.prose)}</a>'
        yield f"<tr><td>{sentence.overall:.0f}</td><td>{link}</td></tr>"
    yield "</table>"


def scores(files: Iterable[Scored]) -> None:
    scored = list(files)
    anchors = [f"f{number}" for number in range(len(scored))]
    sections = map(_section, scored, anchors, [*anchors[1:], None])
    body = "\n".join(f"<section>{''.join(section)}</section>" for section in sections)
    page = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>TeachBS report</title><style>{_STYLE_FILE.read_text(encoding="utf-8")}</style></head>
<body><main>{"".join(_frequent_kinds(scored))}{body}</main></body></html>"""
    print(page.encode("ascii", "xmlcharrefreplace").decode())  # Right whatever the encoding of standard output.
