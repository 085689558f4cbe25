"""A text's findings as a learner meets them: in their sentences, and by kind of error."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from teachbs_lsp.cli.run import InputFile
from teachbs_lsp.core.registry import Rule, lesson, rules
from teachbs_lsp.core.results import Finding
from teachbs_lsp.core.wording import advice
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


class RuleFindings(NamedTuple):
    rule: Rule
    lesson: str
    total: int
    instances: list[Instance]


class Marked(NamedTuple):
    """A sentence with its findings, in order."""

    start: int  # In the source.
    prose: str
    opens_a_block: bool
    findings: list[Finding]

    def pieces(self) -> Iterator[tuple[str, Finding | None]]:
        """All of the prose, cut at the findings."""
        done = 0
        for finding in self.findings:
            start, end, _ = finding.in_sentence
            yield from ((self.prose[done:start], None), (self.prose[start:end], finding))
            done = end
        yield self.prose[done:], None


class Text(NamedTuple):
    """A checked file, as the reports that teach need it."""

    document: InputFile
    sentences: list[Marked]
    words: int
    kinds: list[RuleFindings]


def _instance(document: InputFile, text: str, finding: Finding) -> Instance:
    start, end, _ = finding.in_sentence
    left, right = max(start - _CONTEXT, 0), end + _CONTEXT
    before, after = "…" * (left > 0) + text[left:start], text[end:right] + "…" * (right < len(text))
    return Instance(document.name, document.position(finding.start)[0], before, text[start:end], after, advice(finding))


def _marked(prose: Prose, findings: Sequence[Finding]) -> Iterator[Marked]:
    """By its first word, since a footnote's findings lie within the span of another sentence."""
    by_word = defaultdict(list)
    for finding in findings:
        by_word[finding.words[0].start].append(finding)
    for offset, block in prose.blocks:
        for number, sentence in enumerate(block.sentences):
            starts = (offset + sentence.source_span(word.start, word.end)[0] for word in sentence.words)
            own = [finding for start in starts for finding in by_word.pop(start, ())]
            yield Marked(offset + sentence.source_span()[0], sentence.text, number == 0, own)


def study(document: InputFile, prose: Prose, findings: Sequence[Finding], first_language: str) -> Text:
    sentences, by_rule = list(_marked(prose, findings)), defaultdict(list)
    for sentence in sentences:
        for finding in sentence.findings:
            by_rule[finding.rule].append(_instance(document, sentence.prose, finding))
    kinds = [
        RuleFindings(rules()[rule], lesson(rule, first_language), len(instances), instances[:_MOST_SENTENCES])
        for rule, instances in by_rule.items()
    ]
    return Text(document, sentences, sum(len(sentence.words) for _, sentence in prose.sentences()), kinds)


def most_frequent(kinds: Iterable[RuleFindings]) -> list[RuleFindings]:
    """Of all files' kinds together. Those as frequent as each other stay in the order of the text."""
    merged: dict[str, RuleFindings] = {}
    for kind in kinds:
        if known := merged.get(kind.rule.id):
            instances = (known.instances + kind.instances)[:_MOST_SENTENCES]
            kind = known._replace(total=known.total + kind.total, instances=instances)
        merged[kind.rule.id] = kind
    return sorted(merged.values(), key=lambda kind: -kind.total)[:_MOST_KINDS]
