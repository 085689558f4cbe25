"""What a sentence's neighbours say about it. For most sentences that is nothing, so they share their results."""

import re
from typing import NamedTuple

_PAIRED = re.compile(r'[()\[\]"]')
_OPENER = {")": "(", "]": "[", "”": "“"}
Bracket = tuple[int, str]  # An offset, and a bracket or a curly quotation mark.


class Place(NamedTuple):
    resumes: bool = False  # It began before its block, ahead of a list or a display.
    leads_on: bool = False  # It ends after its block, in a list or a display.
    # The word before it in its block, with its stop. Given only where it lacks a capital or a closing mark.
    after: str = ""
    opened: str = ""  # The brackets and quotations of its block that are open when it starts.
    closed: str = ""  # The marks that close, later in its block, what was open at its end.


ALONE = Place()


def paired_marks(text: str) -> list[Bracket]:
    """A quotation mark opens or closes by the space around it. One that could do either is left out."""
    marks = []
    for found in _PAIRED.finditer(text):
        at, mark = found.start(), found[0]
        if mark == '"':
            before, after = text[at - 1 : at].strip(" ([—–-/="), text[at + 1 : at + 2].strip()
            opens, closes = bool(after) and (not before or after.isalpha()), bool(before) and not after.isalpha()
            if not before and text[at - 1 : at].strip() and not after.isalnum():  # As in “But I—” she said.
                opens, closes = False, True
            mark = "“" if opens else "”" if closes else ""
        if mark:
            marks.append((at, mark))
    return marks


def unpaired(marks: list[Bracket]) -> list[Bracket]:
    left: list[Bracket] = []
    for at, mark in marks:
        partners = (index for index in range(len(left) - 1, -1, -1) if left[index][1] == _OPENER.get(mark))
        if mark in _OPENER and (partner := next(partners, None)) is not None:
            del left[partner]
        else:
            left.append((at, mark))
    return left


def _open_at_the_end(carried: str, marks: list[Bracket]) -> str:
    left = unpaired([*((-1, mark) for mark in carried), *marks])
    return "".join(mark for _, mark in left if mark not in _OPENER)[-8:]


def _closed_at_the_start(marks: list[Bracket], carried: str) -> str:
    left = unpaired([*marks, *((-1, mark) for mark in carried)])
    return "".join(mark for _, mark in left if mark in _OPENER)[:8]


def places(texts: list[str], resumes: bool, leads_on: bool) -> list[Place]:
    """For each of a block's sentences."""
    marks = [unpaired(paired_marks(text)) if _PAIRED.search(text) else [] for text in texts]
    opened, closed = [""] * len(texts), [""] * len(texts)
    for at in range(1, len(texts)) if any(marks) else ():
        opened[at] = _open_at_the_end(opened[at - 1], marks[at - 1])
        closed[-at - 1] = _closed_at_the_start(marks[-at], closed[-at])
    found = []
    for at, text in enumerate(texts):
        is_odd = at and (text.lstrip("\"'(")[:1].islower() or text[-1:].isalnum())
        after = texts[at - 1].rpartition(" ")[2] if is_odd else ""
        later = closed[at] if marks[at] else ""
        facts = (resumes and not at, leads_on and at == len(texts) - 1, after, opened[at], later)
        found.append(Place(*facts) if any(facts) else ALONE)
    return found
