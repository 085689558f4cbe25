"""A writer's most frequent kinds of error, with their own sentences."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from teachbs_lsp.core.lessons import lesson
from teachbs_lsp.core.registry import Rule, rules
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import advice

if TYPE_CHECKING:
    from teachbs_lsp.cli.run import Document
    from teachbs_lsp.prose.document import Prose

_MOST_KINDS = 5
_MOST_SENTENCES = 3
_CONTEXT = 120  # Characters of a sentence that are shown on each side of a finding.


class Instance(NamedTuple):
    """A finding in its sentence's prose."""

    file: str
    line: int
    before: str
    flagged: str
    after: str
    advice: str


class Kind(NamedTuple):
    rule: Rule
    lesson: str
    total: int
    instances: list[Instance]


def _instance(document: "Document", prose: "Prose", finding: Finding) -> Instance:
    parts, word = ("", finding.prose, ""), finding.words[0].start
    for offset, sentence in prose.sentences():
        start, end = sentence.source_span()
        if start <= word - offset < end:
            text, low, high = sentence.text, finding.start - offset, finding.end - offset
            spans = [sentence.source_span(at, at + 1) for at in range(len(text))]
            first, stop = sum(end <= low for _, end in spans), sum(start < high for start, _ in spans)
            left, right = max(first - _CONTEXT, 0), stop + _CONTEXT
            parts = (
                "…" * (left > 0) + text[left:first],
                text[first:stop],
                text[stop:right] + "…" * (right < len(text)),
            )
            break
    return Instance(document.name, document.position(finding.start)[0], *parts, advice(finding))


def kinds_in(document: "Document", prose: "Prose", findings: Sequence[Finding], first_language: str) -> list[Kind]:
    by_rule = defaultdict(list)
    for finding in findings:
        by_rule[finding.rule].append(finding)
    return [
        Kind(
            rules()[rule],
            lesson(rule, first_language),
            len(found),
            [_instance(document, prose, finding) for finding in found[:_MOST_SENTENCES]],
        )
        for rule, found in by_rule.items()
    ]


def most_frequent(kinds: Iterable[Kind]) -> list[Kind]:
    """Of all files' kinds together. Those as frequent as each other stay in the order of the text."""
    merged: dict[str, Kind] = {}
    for kind in kinds:
        if known := merged.get(kind.rule.id):
            instances = (known.instances + kind.instances)[:_MOST_SENTENCES]
            kind = known._replace(total=known.total + kind.total, instances=instances)
        merged[kind.rule.id] = kind
    return sorted(merged.values(), key=lambda kind: -kind.total)[:_MOST_KINDS]
