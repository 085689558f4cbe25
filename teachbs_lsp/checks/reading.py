"""One sentence as the checks see it."""

from collections.abc import Iterable

from teachbs_lsp.checks.evidence import Evidence, Opinion
from teachbs_lsp.checks.flag import Numbers
from teachbs_lsp.checks.thresholds import CROWDED, THRESHOLDS
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.models.masked import Filler
from teachbs_lsp.prose.builder import Kind
from teachbs_lsp.prose.words import STAND_IN, Word, find_words
from teachbs_lsp.scoring.fluency import adjusted_loss, rarity

_ONE_TOKEN = "the"
_NEARBY = 25


class Reading:
    def __init__(self, text: str, kind: Kind, settings: Settings, evidence: Evidence) -> None:
        self.text, self.kind, self.settings, self.evidence = text, kind, settings, evidence
        self.words = find_words(text)
        self.thresholds = THRESHOLDS[settings.sensitivity]
        self.claimed: dict[int, str] = {}  # The code of each word that is flagged so far.
        self._opinion: Opinion | None = None

    @property
    def opinion(self) -> Opinion:
        if self._opinion is None:  # In Python 3.11, `cached_property` would hold a lock while the model runs.
            self._opinion = self.evidence.opinion(self.text)
        return self._opinion

    @property
    def is_whole(self) -> bool:
        """Whether it is punctuated as a sentence, unlike a heading or a note."""
        return self.kind is not Kind.HEADING and self.text.rstrip("\"')")[-1] in ".!?:"

    @property
    def is_label(self) -> bool:
        """A word or two, as in a table cell: too little context for grammar or word choice."""
        return len(self.words) < 3 and self.text[-1] not in ".!?"

    def is_crowded(self, index: int) -> bool:
        """Whether the words around this one, beyond its neighbours, are doubtful too."""
        doubts = self.opinion.slip
        return sum(doubts[max(index - _NEARBY, 0) : max(index - 1, 0)] + doubts[index + 2 : index + _NEARBY]) > CROWDED

    def edited(self, edit: Edit) -> "Reading":
        return Reading(edit.apply(self.text), self.kind, self.settings, self.evidence)

    def replacing(self, index: int, text: str) -> Edit:
        return Edit(self.words[index].start, self.words[index].end, text)

    def lower(self, index: int) -> str:
        """The word in lower case, or "" beyond either end."""
        return self.words[index].text.lower() if 0 <= index < len(self.words) else ""

    def gap_before(self, index: int) -> str:
        """What lies between a word and the one before it; `index` may be one past the last word."""
        start = self.words[index - 1].end if index else 0
        return self.text[start : self.words[index].start if index < len(self.words) else None]

    def spaced(self, first: int, last: int) -> bool:
        """Whether these words exist, with nothing but spaces between them."""
        inside = range(first + 1, last + 1)
        return first >= 0 and last < len(self.words) and all(self.gap_before(at) == " " for at in inside)

    def beside_stand_in(self, index: int) -> bool:
        return STAND_IN in self.gap_before(index) + self.gap_before(index + 1)

    def is_obscured(self, index: int) -> bool:
        """Whether the word is flagged already, or stands beside a stand-in or a misspelling that would mislead."""
        beside_misspelling = "spelling" in (self.claimed.get(index - 1), self.claimed.get(index + 1))
        return index in self.claimed or beside_misspelling or self.beside_stand_in(index)

    def opens_clause(self, index: int) -> bool:
        return index == 0 or any(mark in self.gap_before(index) for mark in '":.!?')

    def is_ordinary(self, index: int) -> bool:
        """A word of the language: not a name, number, acronym, identifier or unit."""
        text = self.words[index].text
        if not text.replace("'", "").isalpha() or (len(text) == 1 and text not in "aAIi"):
            return False
        if text[0].isupper() and text != "I":
            may_be_capital = self.opens_clause(index) or self.kind is Kind.HEADING
            return may_be_capital and text[1:] == text[1:].lower() and standing(text.lower()) is not Standing.UNKNOWN
        return text.islower() or text == "I"

    def numbers(self, indexes: Iterable[int]) -> list[Numbers]:
        words = [self.words[index] for index in indexes]
        numbers = []
        for word, masked in zip(words, self.evidence.masked(self.text, words), strict=True):
            word_rarity = rarity(word.text, self.settings.language)
            numbers.append(
                Numbers(masked.loss, word_rarity, adjusted_loss(masked.loss, word_rarity, self.settings.alpha))
            )
        return numbers

    def surprise(self, index: int) -> float:
        """−log P of the whole word, where ℓ is its mean over tokens."""
        masked = self.evidence.masked(self.text, [self.words[index]])[0]
        return masked.loss * masked.tokens

    def fillers(self, index: int) -> list[Filler]:
        """The words that the model would put in a word's place, the likeliest first."""
        word = self.words[index]
        if len(self.evidence.model.tokens(self.text).group(word.start, word.end)) == 1:
            return self._fillers(self.text, word)
        return self._slot(self.replacing(index, _ONE_TOKEN))

    def insertions(self, index: int) -> list[Filler]:
        """The words that the model would put before a word."""
        word = self.words[index]
        following = word.text.lower() if index == 0 and self.is_ordinary(0) and word.text != "I" else word.text
        return self._slot(self.replacing(index, f"{_ONE_TOKEN} {following}"))

    def _slot(self, edit: Edit) -> list[Filler]:
        return self._fillers(edit.apply(self.text), Word(edit.start, edit.start + len(_ONE_TOKEN), _ONE_TOKEN))

    def _fillers(self, text: str, word: Word) -> list[Filler]:
        first = text[word.start - 1 : word.start] != " "
        return self.evidence.model.fillers(self.evidence.masked(text, [word])[0], first)
