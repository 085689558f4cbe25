"""Finds two flags that mend one fault in different ways, by reading the sentence with their fixes made."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from teachbs_lsp.engine.resolver import Flag
from teachbs_lsp.engine.revision import Revision
from teachbs_lsp.prose.words import WORD

CONSTRUCTIONS = {"grammar", "phrase"}  # Codes whose faults lie between words, and so can be mended at either end.
_MOST_WORDS_BETWEEN = 2


def _may_be_one(text: str, one: Flag, other: Flag) -> bool:
    is_near = len(WORD.findall(text, one.end, other.start)) <= _MOST_WORDS_BETWEEN
    return is_near and {one.code, other.code} <= CONSTRUCTIONS


def one_for_each_fault(text: str, flags: Sequence[Flag], check: Callable[[str], list[Flag]]) -> list[Flag]:
    """Of two neighbours that read wrong together, the likelier that reads right alone. The flags are in order."""
    fixing = [flag for flag in flags if flag.fixes and not flag.is_optional]
    dropped: set[Flag] = set()

    def reads_clean(one: Flag, other: Flag, without: Flag | None) -> bool:
        # The other fixes are made too: a sentence without errors costs the models least.
        revision = Revision(text, [flag.edits()[0] for flag in fixing if flag not in dropped and flag != without])
        if not WORD.search(revision.text):
            return False
        start, end = revision.new_offset(one.start), revision.new_offset(other.end)
        return not any(f.start <= end and start <= f.end and not f.is_optional for f in check(revision.text))

    for one, other in pairwise(fixing):
        if one not in dropped and _may_be_one(text, one, other) and not reads_clean(one, other, None):
            weakest_first = sorted((other, one), key=lambda flag: flag.probability)
            if needless := next((flag for flag in weakest_first if reads_clean(one, other, flag)), None):
                dropped.add(needless)
    return [flag for flag in flags if flag not in dropped]
