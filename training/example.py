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
    slip: str = ""  # One of adapter.KINDS, "choice", "fused", "comma", "any" (a real slip) or "unsure".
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
    fragment: str = ""  # One of adapter.FRAGMENTS; empty where unknown.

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


def capitalised(unit: Unit) -> Unit:
    return replace(unit, text=unit.text[0].upper() + unit.text[1:])


def uncapitalised(unit: Unit) -> Unit:
    keeps_capital = unit.tag == "NNP" or unit.text.split("'")[0] == "I" or unit.text[1:] != unit.lower[1:]
    return replace(unit, text=unit.text if keeps_capital else unit.lower, gap=" ")
