"""Sentences whose errors are known, with what the checks propose for them."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker, is_terse
from teachbs_lsp.models.tagging import UNIT
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.place import ALONE, Place
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.rules.evidence import Evidence, Models
from teachbs_lsp.rules.proposal import Proposal
from training.data.alignment import differences
from training.data.corpora import is_held_out, is_held_out_source, read_correct, scanned
from training.data.corrected import Corrected
from training.data.essays import is_held_out_essay, read_essays
from training.data.example import Example
from training.data.revisions import held_out_revisions
from training.errors.made_up import MadeUp

_TOGETHER = 12  # Sentences of about one length, which the tagger reads in one run.
_ESSAYS, _MADE_UP, _SLIPPED_IN_DOCUMENTS, _DOCUMENTS, _PROSE = 2200, 1000, 700, 4500, 2500  # In sentences.


class NoModels:
    has_tagger = False


@dataclass
class Case:
    text: str
    errors: Sequence[tuple[int, int]] = ()
    correct: str | None = None
    kind: Kind = Kind.PARAGRAPH
    place: Place = ALONE
    is_terse: bool = False
    proposals: list[Proposal] = field(default_factory=list)

    def evidence(self, models: Models) -> Evidence:
        return Evidence(self.text, self.kind, Settings(), models, self.place, is_terse=self.is_terse)

    def is_caught_by(self, start: int, end: int) -> bool:
        """A finding catches an insertion if it comes within one character of it."""
        return any(start < b + 2 * (a == b) and a - 2 * (a == b) < end for a, b in self.errors)

    @cached_property
    def _goal(self) -> list[str]:
        return UNIT.findall(self.correct or self.text)

    def is_mended_by(self, edit: Edit) -> bool:
        """Whether the edit leaves its place, and the words on each side, as the correction has them."""
        after = edit.apply(self.text)
        units = list(UNIT.finditer(after))
        if [unit[0] for unit in units] == UNIT.findall(self.text):  # Only spaces change.
            return after == self.correct
        first = sum(unit.end() <= edit.start for unit in units)
        stop = sum(unit.start() < edit.start + len(edit.text) for unit in units)
        left = differences([unit[0] for unit in units], self._goal)
        return not any(i <= stop and first <= i_end for i, i_end, _, _ in left)


def real_cases(sentences: Iterable[Corrected]) -> list[Case]:
    return [Case(each.text, [correction[:2] for correction in each.corrections], each.mended) for each in sentences]


def document_case(name: str, sentence: Sentence) -> Case:
    return Case(sentence.text, kind=sentence.kind, place=sentence.place, is_terse=is_terse(sentence, Path(name)))


def document_cases(folder: Path) -> Iterator[tuple[str, Case]]:
    """Each with the name of its file."""
    for path in sorted(folder.glob("documents/*.jsonl.gz")):
        for name, sentences in scanned(path):
            yield from ((name, document_case(name, each)) for each in sentences if each.has_words)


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


def held_out_cases(train: Path, wordnet: Path, seed: int) -> dict[str, list[Case]]:
    """By kind. The tagger has seen none of them, and nothing from the sources of the revisions and manuals."""
    rng = random.Random(seed)
    essays = [each for each in read_essays(train / "essays.jsonl.gz") if is_held_out_essay(each)]
    revisions = held_out_revisions(train)
    made_up = MadeUp(train, read_correct(train, wordnet), [*essays, *revisions], held_out=True)
    unseen = {c.text: c for name, c in document_cases(train) if is_held_out_source(name) or is_held_out(c.text, 20)}
    documents = rng.sample(list(unseen.values()), _DOCUMENTS)
    # Documents get errors too, or the judge would learn that a heading or a list item is always right.
    slipped = made_up_cases(made_up.with_one_slip([case.text for case in documents[:_SLIPPED_IN_DOCUMENTS]], rng))
    in_documents = [
        replace(case, kind=was.kind, place=was.place, is_terse=was.is_terse)
        for case in slipped
        if (was := unseen.get(case.correct or ""))
    ]
    return {
        "revisions": real_cases(revisions),
        "essays": real_cases(essays[:_ESSAYS]),
        "made up": [*made_up_cases(made_up.draw(_MADE_UP, rng)), *in_documents],
        "documents": documents,
        "prose": [Case(text) for text in made_up.draw_correct(_PROSE, rng) if text not in unseen],
    }


def propose(checker: Checker, cases: Sequence[Case]) -> None:
    def work(group: Sequence[Case]) -> None:
        checker.models.opinions([case.text for case in group])
        for case in group:
            case.proposals = checker.proposals(case.evidence(checker.models))

    tagger = checker.models.tagger
    assert tagger is not None
    ordered = sorted((case for case in cases if WORD.search(case.text)), key=lambda case: tagger.length(case.text))
    checker.each(work, [ordered[at : at + _TOGETHER] for at in range(0, len(ordered), _TOGETHER)])
    checker.store.flush()
