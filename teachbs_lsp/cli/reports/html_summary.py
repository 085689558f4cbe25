"""The top of the page, about all the texts together. It has no links, so that Tab still stops once at each finding."""

import html
from collections.abc import Iterator, Sequence

from teachbs_lsp.cli.reports.kinds import Text, most_frequent
from teachbs_lsp.cli.reports.progress import ErrorCounts, Trend, progress
from teachbs_lsp.cli.terminal import counted, visible
from teachbs_lsp.core.registry import examples
from teachbs_lsp.prose.words import STAND_IN


def as_text(text: str) -> str:
    return html.escape(visible(text)).replace(STAND_IN, '<span class="code" title="Not checked">…</span>')


def _frequent_kinds(texts: Sequence[Text]) -> Iterator[str]:
    if not (kinds := most_frequent(kind for text in texts for kind in text.kinds)):
        return
    yield '<header class="kinds"><h1>Your most frequent kinds of error</h1>'
    for rule, lesson, total, instances in kinds:
        yield f"<h2>{as_text(rule.title)} <small>{counted(total, 'finding')} · {rule.id}</small></h2>"
        yield f'<p>{as_text(lesson)}</p><p class="examples">{"<br>".join(map(as_text, examples(rule)))}</p><ul>'
        for name, line, before, flagged, after, advised in instances:
            place = f"{name}, line {line}" if len(texts) > 1 else f"Line {line}"
            yield f"<li>{as_text(before)}<mark>{as_text(flagged)}</mark>{as_text(after)} "
            yield f"<small>{as_text(f'{place}. {advised}')}</small></li>"
        yield "</ul>"
    yield "</header>"


def _bar(text: ErrorCounts, made: Trend) -> Iterator[str]:
    """Only the bar is drawn, so that names and numbers wrap, and stay readable on a narrow screen."""
    yield f"<li><p><span>{as_text(text.name)} <small>{text.size()}</small></span><strong>{text.rate():.1f}</strong></p>"
    yield f'<svg role="img" aria-label="{text.rate():.1f} errors per 1,000 words">'
    left = 0.0
    for code, rate in text.by_code().items():
        yield f'<rect class="kind-{code}" x="{left:.2%}" width="{made.share(rate):.2%}" height="100%">'
        yield f"<title>{code} {rate:.1f}</title></rect>"
        left += made.share(rate)
    keys = (f'<span class="key kind-{code}">{code} {rate:.1f}</span>' for code, rate in text.by_code().items())
    yield f"</svg><small>{' '.join(keys)}</small></li>"


def _progress(made: Trend) -> Iterator[str]:
    yield '<article class="progress"><h1>Your progress</h1><h2>Errors per 1,000 words, text by text</h2><ol>'
    for text in made.texts:
        yield from _bar(text, made)
    yield f"</ol><p>{as_text(made.comparison())}</p>"
    for heading, lines in made.advice().items():
        yield f"<h2>{heading}</h2><ul>{''.join(f'<li>{as_text(line)}</li>' for line in lines)}</ul>"
    yield "</article>"


def summary(texts: Sequence[Text]) -> Iterator[str]:
    yield from _frequent_kinds(texts)
    if made := progress(texts):
        yield from _progress(made)
