"""Sentences whose errors are known, with what the checks propose for them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import OSA

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.models.tagging import UNIT
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.place import ALONE, Place
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal
from training.data.alignment import differences
from training.data.essays import EssaySentence
from training.data.example import Example

_TOGETHER = 12  # Sentences of about one length, which the tagger reads in one run.


@dataclass
class Case:
    text: str
    errors: Sequence[tuple[int, int]] = ()
    correct: str | None = None
    kind: Kind = Kind.PARAGRAPH
    place: Place = ALONE
    proposals: list[Proposal] = field(default_factory=list)

    def is_caught_by(self, start: int, end: int) -> bool:
        """A finding catches an insertion if it comes within one character of it."""
        return any(start < b + 2 * (a == b) and a - 2 * (a == b) < end for a, b in self.errors)

    def is_bettered_by(self, edit: Edit) -> bool:
        """Whether the edit lies on a shortest way to the correct sentence."""
        before, after, goal = map(UNIT.findall, (self.text, edit.apply(self.text), self.correct or self.text))
        return OSA.distance(before, after) + OSA.distance(after, goal) == OSA.distance(before, goal) > 0


def essay_cases(essays: Iterable[EssaySentence]) -> list[Case]:
    return [
        Case(essay.text, [correction[:2] for correction in essay.corrections], essay.example().correct)
        for essay in essays
    ]


def made_up_cases(examples: Iterable[Example]) -> Iterator[Case]:
    for example in examples:
        spans = example.spans()
        if example.correct is None:
            if example.fragment not in ("", "whole"):
                yield Case(example.text, [(0, len(example.text))])
            continue
        starts = [start for start, _ in spans] + [len(example.text)]
        changed = differences([unit.text for unit in example.units], UNIT.findall(example.correct))
        yield Case(
            example.text,
            [(starts[i], spans[j - 1][1] if i < j else starts[i]) for i, j, _, _ in changed],
            example.correct,
        )


def propose(checker: Checker, cases: Sequence[Case]) -> None:
    def work(group: Sequence[Case]) -> None:
        checker.models.opinions([case.text for case in group])
        for case in group:
            case.proposals = checker.proposals(Evidence(case.text, case.kind, Settings(), checker.models, case.place))

    tagger = checker.models.tagger
    assert tagger is not None
    ordered = sorted((case for case in cases if WORD.search(case.text)), key=lambda case: tagger.length(case.text))
    checker.each(work, [ordered[at : at + _TOGETHER] for at in range(0, len(ordered), _TOGETHER)])
    checker.store.flush()
