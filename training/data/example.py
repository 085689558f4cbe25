"""A training sentence: its words and punctuation, with their labels."""

from dataclasses import dataclass, replace

import regex

from teachbs_lsp.prose.words import WORD

_UNIT = regex.compile(rf"(\s*)({WORD.pattern}|\S)")


@dataclass(frozen=True, slots=True)
class Unit:
    """A word or a punctuation mark."""

    text: str
    tag: str = ""  # Empty where unknown.
    gap: str = " "  # The white space before it.
    slip: str = ""  # The kind of slip that was put here, so that the next one keeps its distance.
    misfits: tuple[str, ...] = ()  # Related words that the masked LM finds far less likely here.

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()

    @property
    def lower(self) -> str:
        return self.text.lower()


@dataclass(frozen=True, slots=True)
class Example:
    units: tuple[Unit, ...]
    source: str
    fragment: str = ""  # One of tagging.FRAGMENTS; empty where unknown.
    correct: str | None = None  # The sentence without its errors; None where that is unknown.
    unsure: tuple[tuple[int, int], ...] = ()  # Spans of the text that may or may not be right.

    @property
    def text(self) -> str:
        return "".join(unit.gap + unit.text for unit in self.units).lstrip()

    def spans(self) -> list[tuple[int, int]]:
        spans, end = [], -len(self.units[0].gap)
        for unit in self.units:
            end += len(unit.gap) + len(unit.text)
            spans.append((end - len(unit.text), end))
        return spans


def parse(text: str, source: str) -> Example:
    return Example(tuple(Unit(unit, gap=gap) for gap, unit in _UNIT.findall(text)), source)


def as_correct(example: Example) -> Example:
    return replace(example, correct=example.text)


def put(example: Example, at: int, length: int, words: list[str], slip: str) -> Example:
    """The example with `words` in place of `length` units. A sentence keeps its first capital."""
    old, rest = example.units[at], list(example.units[at + length :])
    new = [Unit(word, gap="" if word in ",.;:?!'" else " ", slip=slip) for word in words]
    if rest and rest[0].is_word and (new or not old.is_word):
        rest[0] = replace(rest[0], gap=" ")
    if not new:
        if not rest:
            return example
        new = [replace(rest.pop(0), slip=slip)]
    if not at and old.text[0].isupper():
        new[0] = capitalised(new[0])
        if not length:
            rest[0] = uncapitalised(rest[0])
    if old.is_word and new[0].is_word:
        new[0] = replace(new[0], gap=old.gap)
    return replace(example, units=(*example.units[:at], *new, *rest))


def is_free(example: Example, at: int, length: int = 1) -> bool:
    """Whether no slip has been put at or beside these units."""
    return not any(unit.slip for unit in example.units[max(at - 1, 0) : at + length + 2])


def capitalised(unit: Unit) -> Unit:
    return replace(unit, text=unit.text[0].upper() + unit.text[1:])


def uncapitalised(unit: Unit) -> Unit:
    keeps_capital = unit.tag == "NNP" or unit.text.split("'")[0] == "I" or unit.text[1:] != unit.lower[1:]
    return replace(unit, text=unit.text if keeps_capital else unit.lower, gap=" ")
