"""The only check with `detector = "threshold"`, another model or another language."""

from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal


def plain_rule(evidence: Evidence) -> Iterator[Proposal]:
    """Every word whose adjusted loss is over the threshold."""
    indexes = [at for at in evidence.words if not evidence.beside_stand_in(at)]
    for index, numbers in zip(indexes, evidence.numbers(indexes), strict=True):
        if numbers.adjusted_loss > evidence.settings.threshold:
            start, end, text = evidence.units[index]
            yield Proposal("surprising-word", start, end, f"{quoted(text)} reads awkwardly here.")
