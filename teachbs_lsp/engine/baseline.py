"""Tells the findings that a baseline recorded from those that are new."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from teachbs_lsp.core.results import Mark


def _is_nearly(mark: Mark, other: Mark) -> bool:
    """Whether the words around them differ by one, as they do once a neighbour has been mended."""
    own, others = (Counter(f"{each.before} {each.after}".split()) for each in (mark, other))
    return bool(own & others) and max((own - others).total(), (others - own).total()) <= 1


def recorded(marks: Sequence[Mark], baseline: Iterable[Mark]) -> set[int]:
    """The indexes of the marks that the baseline has. Each of its entries answers for one."""
    unused, found = Counter(baseline), set()
    for at, mark in enumerate(marks):
        if unused[mark]:
            unused[mark] -= 1
            found.add(at)
    by_words = defaultdict(list)
    for mark in unused.elements():
        by_words[mark.rule, mark.words].append(mark)
    for at, mark in enumerate(marks):
        candidates = [] if at in found else by_words[mark.rule, mark.words]
        if near := next((other for other in candidates if _is_nearly(mark, other)), None):
            candidates.remove(near)
            found.add(at)
    return found
