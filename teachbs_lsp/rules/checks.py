"""Where checks sign up. A check is the code behind one or more rules of the registry."""

import pkgutil
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

SentenceCheck = Callable[[Evidence], Iterable[Proposal]]


@dataclass(frozen=True)
class DocumentCheck:
    """A check across a document. It sees only counts, so that a keystroke need not read the document again."""

    # The few things in a sentence that the check counts. They are kept for each block.
    summarise: Callable[[Sentence], Iterable[Hashable]]
    # From the whole document's counts, an objection to each thing that is wrong. It runs after every edit.
    decide: Callable[[Mapping[Any, int], Settings], Mapping[Any, Any]]
    # A sentence's proposals, given the objections. It runs only where a block has something objected to.
    propose: Callable[[Sentence, Mapping[Any, Any]], Iterable[Proposal]]


_sentence_checks: list[SentenceCheck] = []
_document_checks: list[DocumentCheck] = []


def sentence_check(check: SentenceCheck) -> SentenceCheck:
    _sentence_checks.append(check)
    return check


def tagger_check(check: SentenceCheck) -> SentenceCheck:
    """A sentence check that is left out while the tagger is missing."""
    sentence_check(lambda evidence: check(evidence) if evidence.has_tagger else ())
    return check


def document_check(check: DocumentCheck) -> DocumentCheck:
    _document_checks.append(check)
    return check


@cache
def _import_all() -> None:
    for module in pkgutil.walk_packages(import_module(__package__).__path__, f"{__package__}."):
        import_module(module.name)


def sentence_checks() -> list[SentenceCheck]:
    _import_all()
    return _sentence_checks


def document_checks() -> list[DocumentCheck]:
    _import_all()
    return _document_checks


def plain_rule(evidence: Evidence) -> Iterator[Proposal]:
    """The only check with `detector = "threshold"`, another model or another language."""
    indexes = [at for at in evidence.words if not evidence.beside_stand_in(at)]
    for index, numbers in zip(indexes, evidence.numbers(indexes), strict=True):
        if numbers.adjusted_loss > evidence.settings.threshold:
            start, end, text = evidence.units[index]
            yield Proposal("surprising-word", start, end, f"{quoted(text)} reads awkwardly here.")
