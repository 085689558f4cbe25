"""What checking and scoring return. Offsets count code points of the source."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self


@dataclass(frozen=True, slots=True)
class WordScore:
    start: int
    end: int
    text: str
    loss: float
    rarity: float
    adjusted_loss: float

    def moved(self, by: int) -> Self:
        return type(self)(self.start + by, self.end + by, self.text, self.loss, self.rarity, self.adjusted_loss)


class Locator(NamedTuple):
    """Names a finding in a stored file, by its words and the two on each side, so that it survives edits elsewhere."""

    rule: str = ""
    words: str = ""
    before: str = ""
    after: str = ""


BETWEEN = "…"


class StoredFinding(NamedTuple):
    """A dismissal, or a record of the baseline."""

    locator: Locator
    path: str = ""  # The file that it was made in.
    # These tell a dismissal's copies apart, and one without `between` applies to them all. A baseline counts copies.
    occurrence: int = 0  # Which time the finding's text stands in the file, from 1.
    between: str = ""


Records = tuple[frozenset[StoredFinding], ...]  # A document's own, and then those of files that are gone.


class InSentence(NamedTuple):
    """A finding's span of its sentence's prose, and its first suggestion there, without markup."""

    start: int = 0
    end: int = 0
    fix: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """Each suggestion is the text to put between `start` and `end`."""

    start: int
    end: int
    text: str
    code: str
    message: str
    severity: str
    suggestions: tuple[str, ...]
    words: tuple[WordScore, ...]
    prose: str = field(repr=False)  # The flagged words as the checks read them.
    fingerprint: str = field(repr=False)  # What `teachbs.dismiss` and SARIF call it.
    cell: int | None = field(default=None, kw_only=True)  # In a notebook: from 1, among cells of every type.
    cell_line: int | None = field(default=None, kw_only=True)  # From 1.
    rule: str = ""  # An id that `teachbs explain` knows.
    is_sure: bool = field(default=False, repr=False)  # Whether the first suggestion can be taken unread.
    # Whether no fix may be made here unread, whatever its rule: the words are a quotation, a name or an anchor, say.
    is_protected: bool = field(default=False, repr=False, kw_only=True)
    locator: Locator = field(default=Locator(), repr=False, kw_only=True)
    in_sentence: InSentence = field(default=InSentence(), repr=False, kw_only=True)
    between: str = field(default="", repr=False, compare=False, kw_only=True)  # The words around its sentence.
    is_recorded: bool = field(default=False, repr=False, kw_only=True)  # Whether the baseline has it.

    @property
    def sure(self) -> bool:
        """The public name, as in JSON."""
        return self.is_sure

    @property
    def _worst(self) -> WordScore:
        return max(self.words, key=lambda word: word.adjusted_loss)

    @property
    def loss(self) -> float:
        return self._worst.loss

    @property
    def rarity(self) -> float:
        return self._worst.rarity

    @property
    def adjusted_loss(self) -> float:
        return self._worst.adjusted_loss

    def moved(self, by: int) -> Self:
        return replace(self, start=self.start + by, end=self.end + by, words=tuple(w.moved(by) for w in self.words))


class Located(NamedTuple):
    """A finding whose offsets count from `offset`. An edit before it moves only that, which is far quicker."""

    offset: int
    finding: Finding

    def absolute(self) -> Finding:
        return self.finding.moved(self.offset)


@dataclass(frozen=True, slots=True)
class SentenceScore:
    """`text` is the source, and `prose` what the model read. Without the tagger, `structure` is None."""

    start: int
    end: int
    text: str
    prose: str
    mean_adjusted_loss: float
    fluency: float
    structure: float | None
    overall: float
    words: tuple[WordScore, ...]

    def moved(self, by: int) -> Self:
        return replace(self, start=self.start + by, end=self.end + by, words=tuple(w.moved(by) for w in self.words))


@dataclass(frozen=True, slots=True)
class DocumentScore:
    """A document without prose has None for every score."""

    mean_adjusted_loss: float | None
    fluency: float | None
    structure: float | None
    overall: float | None
    sentences: tuple[SentenceScore, ...]
