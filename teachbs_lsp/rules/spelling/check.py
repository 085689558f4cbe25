"""Gives each word to the first kind of spelling slip that explains it."""

from collections.abc import Iterator

from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.rules.spelling.contractions import with_another_mark, without_apostrophe
from teachbs_lsp.rules.spelling.irregular import regular_ending
from teachbs_lsp.rules.spelling.letters import look_alike, two_capitals
from teachbs_lsp.rules.spelling.misspelling import misspelling
from teachbs_lsp.rules.spelling.spaces import stray_space

_CERTAIN_KINDS = (look_alike, stray_space, without_apostrophe, regular_ending, two_capitals)


def certain_slips(evidence: Evidence) -> list[Proposal]:
    found = list(with_another_mark(evidence.text))
    for index in evidence.words:
        if found and _is_covered(evidence, index, found):
            continue
        for kind in _CERTAIN_KINDS:
            if proposal := kind(evidence, index):
                found.append(proposal)
                break
    return found


def _is_covered(evidence: Evidence, index: int, proposals: list[Proposal]) -> bool:
    return any(each.start <= evidence.units[index].start < each.end for each in proposals)


def unexplained(evidence: Evidence, certain: list[Proposal]) -> list[int]:
    return [index for index in evidence.words if not (certain and _is_covered(evidence, index, certain))]


@sentence_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    yield from (certain := certain_slips(evidence))
    yield from filter(None, (misspelling(evidence, index) for index in unexplained(evidence, certain)))
