"""A correction with the words around it."""

import re
from collections.abc import Container
from dataclasses import dataclass

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.forms import lemmas
from teachbs_lsp.english.word_classes import ARTICLES, POSSESSIVES, SUBJECTS, word_set
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.evidence import Evidence

Named = tuple[str, str] | None  # A rule's id and the message, if the correction is the family's.

OBJECTS = word_set("me you him her it us them")
QUESTION_WORDS = word_set("what where when why how who which")
NOUN_TAGS = word_set("NN NNS NNP")
MODIFIER_TAGS = word_set("JJ JJR JJS CD")
_CLAUSE_ENDS = word_set(", ; : ( ) . ? !")


@dataclass(frozen=True)
class Change:
    """A correction as units: those from `first` up to `stop` give way to `new`. For an insertion the two are equal."""

    first: int
    stop: int
    old: tuple[str, ...]  # As they are written.
    new: tuple[str, ...]
    actions: tuple[str, ...]  # The tagger's, of `tagging.ACTIONS` and "insert", in the order in which they were made.


def _shown(units: tuple[str, ...]) -> str:
    text = re.sub(" ?- ?", "-", " ".join(units)).replace(" ,", ",")
    return quoted(text.replace(STAND_IN, "…"))


class Context:
    """Places count units from the correction: -1 is the one before it, 1 the one after it, and 0 its first."""

    def __init__(self, evidence: Evidence, change: Change) -> None:
        self.evidence, self.change = evidence, change
        self.old, self.new = " ".join(change.old).lower(), " ".join(change.new).lower()
        self.was, self.now = _shown(change.old), _shown(change.new)
        self.is_one_for_one = len(change.old) == len(change.new) == 1
        self.added, self.removed = "" if self.old else self.new, "" if self.new else self.old

    def index(self, place: int) -> int:
        return self.change.stop + place - 1 if place > 0 else self.change.first + place

    def word(self, place: int) -> str:
        return self.evidence.lower(self.index(place))

    def tag(self, place: int) -> str:
        return self.evidence.tag(self.index(place))

    def written(self, place: int) -> str:
        return self.evidence.units[self.index(place)].text if self.word(place) else ""

    def quote(self, first: int, last: int | None = None) -> str:
        """The units from one place to another, as a message shows them."""
        stop = self.index(first if last is None else last) + 1
        return _shown(tuple(unit.text for unit in self.evidence.units[max(self.index(first), 0) : stop]))

    @property
    def where(self) -> str:
        if self.word(1)[:1].isalnum():
            return f"before {self.quote(1)}"
        return f"after {self.quote(-1)}" if self.word(-1)[:1].isalnum() else "here"

    @property
    def is_question(self) -> bool:
        return self.evidence.text.rstrip("\"')").endswith("?")

    def swaps(self, words: Container[str]) -> bool:
        return self.old in words and self.new in words

    def shares_root(self, part_of_speech: str) -> bool:
        old, new = (lemmas(word).get(part_of_speech, ()) for word in (self.old, self.new))
        return self.is_one_for_one and not set(old).isdisjoint(new)

    def past(self, tags: Container[str], start: int) -> int:
        """The first place from `start`, going away from the correction, whose tag is not one of `tags`."""
        while self.tag(start) in tags:
            start += 1 if start > 0 else -1
        return start

    @property
    def lead(self) -> int:
        """The place of the nearest word before it that is not an adverb."""
        return self.past({"RB"}, -1)

    @property
    def head(self) -> int | None:
        """The place of the main noun in the phrase that follows."""
        at, head = 1, None
        while True:
            if "-" in (self.word(at), self.word(at + 1)) and self.word(at + 1):
                head = None
            elif self.tag(at) in NOUN_TAGS:
                head = at
                if self.word(at).endswith("'s"):
                    return None  # A word before it may belong to the owner or to what is owned.
            elif head or self.tag(at) not in MODIFIER_TAGS | {"RB", "VBN", "VBG"}:
                return head
            at += 1

    def clause(self, step: int) -> list[str]:
        """The words before it (-1) or after it (1) as far as the next mark, the nearest first."""
        words, at = [], step
        while self.word(at) and self.word(at) not in _CLAUSE_ENDS:
            words.append(self.word(at))
            at += step
        return words

    def is_verb(self, place: int) -> bool:
        return self.tag(place).startswith("V") and "VERB" in lemmas(self.word(place))

    def roots(self, place: int) -> set[str]:
        """The verbs of which a word may be a form."""
        return set(lemmas(self.word(place)).get("VERB", ()))

    @property
    def is_noun(self) -> bool:
        """Whether the word changes as a noun, where "plan" to "plans" could be either."""
        if not self.shares_root("NOUN") or "AUX" in lemmas(self.old):
            return False
        if not self.shares_root("VERB"):
            return True
        if self.word(-1) in ARTICLES | POSSESSIVES - {"her"}:
            return True
        return self.word(self.lead) not in SUBJECTS - {"it", "you"} and self.tag(0) in NOUN_TAGS
