"""One sentence as checks see it. What the models say of it is computed when it is first asked for."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.models.masked import Filler, Masked
from teachbs_lsp.models.opinion import Opinion
from teachbs_lsp.models.tagging import UNIT
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.place import ALONE, Place
from teachbs_lsp.prose.words import STAND_IN, WORD, Word
from teachbs_lsp.rules.patterns.book import Book
from teachbs_lsp.scoring.formulas import adjusted_loss, rarity


class Numbers(NamedTuple):
    loss: float
    rarity: float
    adjusted_loss: float


class Models(Protocol):
    """The same question always gets the same answer, and a second time it costs nothing."""

    @property
    def has_tagger(self) -> bool: ...

    def opinion(self, text: str) -> Opinion: ...

    def masked(self, text: str, words: Sequence[Word]) -> list[Masked]: ...

    def fillers(self, text: str, word: Word) -> list[Filler]: ...

    def similarity(self, first: str, second: str) -> float: ...


@dataclass(frozen=True)
class Evidence:
    """Indexes count `units`, which are the sentence's words and marks."""

    text: str
    kind: Kind
    settings: Settings
    models: Models
    place: Place = ALONE
    phrases: Book | None = None  # The team's own entries.
    is_terse: bool = False  # Whether it is from a changelog or a commit message, where small words are left out.
    units: tuple[Word, ...] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "units", tuple(Word(*unit.span(), unit[0]) for unit in UNIT.finditer(self.text)))

    def edited(self, edit: Edit) -> "Evidence":
        return replace(self, text=edit.apply(self.text))

    # The text.

    @cached_property
    def words(self) -> list[int]:
        """The indexes of the units that are words or numbers."""
        return [index for index, unit in enumerate(self.units) if WORD.match(unit.text)]

    @property
    def is_whole(self) -> bool:
        """Whether it is punctuated as a sentence, unlike a heading or a note."""
        return self.kind is not Kind.HEADING and self.text.rstrip("\"')")[-1:] in tuple(".!?:")

    @property
    def is_label(self) -> bool:
        """A word or two, as in a table cell: too little context for grammar or word choice."""
        return len(self.words) < 3 and self.text[-1] not in ".!?"

    @cached_property
    def repeats(self) -> list[int]:
        """The words that are the same as the one before."""
        return [at for at in self.words if self.lower(at) == self.lower(at - 1)]

    @property
    def is_mostly_doubled(self) -> bool:
        """That is one fault, such as a bad paste, and so one finding."""
        return len(self.repeats) > max(3, len(self.words) / 3)

    @cached_property
    def _lower(self) -> list[str]:
        return [unit.text.lower() for unit in self.units]

    def lower(self, index: int) -> str:
        """A unit in lower case, or "" beyond either end."""
        return self._lower[index] if 0 <= index < len(self.units) else ""

    def unit_at(self, offset: int) -> int:
        """The index of the unit at an offset, or of the next one."""
        return bisect_right(self.units, offset, key=lambda unit: unit.end)

    def is_spaced(self, index: int) -> bool:
        """Whether white space stands before a unit."""
        return 0 < index < len(self.units) and self.units[index - 1].end < self.units[index].start

    def is_word(self, index: int) -> bool:
        return self.lower(index)[:1].isalnum()

    def beside_stand_in(self, index: int) -> bool:
        return STAND_IN in (self.lower(index - 1), self.lower(index + 1))

    def opens_clause(self, index: int) -> bool:
        """Whether a capital here says nothing about the word."""
        before = index - 1
        while self.lower(before) in ("(", "[", "'"):
            before -= 1
        return before < 0 or self.lower(before) in ('"', ":", ".", "!", "?")

    def is_ordinary(self, index: int) -> bool:
        """A word of the language: not a mark, name, number, acronym, identifier or unit."""
        text = self.units[index].text
        if not text.replace("'", "").isalpha() or (len(text) == 1 and text not in "aAIi"):
            return False
        if text[0].isupper() and text.split("'")[0] != "I":
            may_be_capital = self.opens_clause(index) or self.kind is Kind.HEADING
            return (
                may_be_capital and text[1:] == text[1:].lower() and familiarity(text.lower()) is not Familiarity.UNKNOWN
            )
        return text[1:] == text[1:].lower()

    # The tagger.

    @property
    def has_tagger(self) -> bool:
        return self.models.has_tagger

    @property
    def opinion(self) -> Opinion:
        return self.models.opinion(self.text)

    def tag(self, index: int) -> str:
        """A unit's part of speech, one of `tagging.TAGS`; "" beyond either end, or while the tagger is missing."""
        return self.opinion.tags[index] if 0 <= index < len(self.units) and self.has_tagger else ""

    # The masked LM. Each word costs a run, about as much as the tagger takes for the sentence.

    def numbers(self, indexes: Iterable[int]) -> list[Numbers]:
        words = [self.units[index] for index in indexes]
        rarities = [rarity(word.text, self.settings.base_language) for word in words]
        return [
            Numbers(masked.loss, word_rarity, adjusted_loss(masked.loss, word_rarity, self.settings.alpha))
            for masked, word_rarity in zip(self.models.masked(self.text, words), rarities, strict=True)
        ]

    def surprise(self, index: int) -> float:
        """−log P of the whole word, where ℓ is its mean over tokens."""
        masked = self.models.masked(self.text, [self.units[index]])[0]
        return masked.loss * masked.tokens

    def fillers(self, index: int) -> list[Filler]:
        """The words that the model would put in a word's place, the likeliest first."""
        return self.models.fillers(self.text, self.units[index])
