"""A sentence as entries see it, and the word classes that they may name."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from teachbs_lsp.english.forms import inflections, lemmas
from teachbs_lsp.english.names import is_a_place
from teachbs_lsp.english.word_classes import BE, FUNCTION_WORDS, MODALS, POSSESSIVES, PREPOSITIONS, SUBJECTS, word_set
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.patterns.endings import plural

# A hyphenated word, a file name or a number is one token, so that no entry matches a part of it.
TOKEN = re.compile(r"\w+(?:['.\-]\w+)*|\S")
_SPACED_TOKEN = re.compile(rf"(\s?)({TOKEN.pattern})")
AFTER_SPACE, BEFORE_NO_SPACE = "@space ", " !@space"
_EDGE = ""  # The token before the first and after the last.

LISTED = {
    "start": word_set('" : ; ( ! ?') | {_EDGE},
    "end": word_set('" : ; ) . ! ? — ,') | {_EDGE},
    "be": BE | word_set("isn't aren't wasn't weren't i'm you're we're they're he's she's it's that's"),
    "have": word_set("have has had having haven't hasn't hadn't i've you've we've they've"),
    "modal": MODALS | word_set("cannot can't couldn't mightn't mustn't shouldn't won't wouldn't i'll you'll we'll"),
    "not": word_set(
        "not never cannot don't doesn't didn't can't couldn't won't wouldn't shouldn't isn't aren't wasn't weren't "
        "haven't hasn't hadn't ain't"
    ),
    "subject": SUBJECTS,
    "object": word_set("me you him her us them"),
    "my": POSSESSIVES,
    "the": POSSESSIVES | word_set("a an the this these those"),
    "self": word_set("myself yourself himself herself itself ourselves yourselves themselves"),
    "wh": word_set("what which who whom whose where when why how"),
    "preposition": PREPOSITIONS,
    "very": word_set("very really so too quite extremely rather pretty not more most less also always still"),
    "day": word_set("monday tuesday wednesday thursday friday saturday sunday"),
    "month": word_set("january february april june july august september october november december"),
    "language": word_set("english french german spanish italian russian chinese japanese portuguese arabic korean"),
}
_NUMBER_WORDS = word_set(
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_HELPERS = word_set("am is are was were been being has had having does did") | MODALS


def _is_verb(word: str, tag: str) -> bool:
    is_content = word not in FUNCTION_WORDS or word in ("be", "have", "do", "being", "having", "doing")
    return is_content and inflections(word, "VERB").get(tag) == word and (tag == "VBG" or word not in _HELPERS)


def _is_noun(word: str) -> bool:
    """A word that the dictionary lacks is most likely a name or a term."""
    is_word = word[:1].isalpha() and "'" not in word and word not in FUNCTION_WORDS
    return word == STAND_IN or (is_word and ("NOUN" in lemmas(word) or not lemmas(word)))


# Whether a word can be of the class, and the tags that the tagger may then give it.
OPEN: dict[str, tuple[Callable[[str], bool], tuple[str, ...]]] = {
    "word": (lambda word: word[:1].isalnum() or word == STAND_IN, ()),
    "number": (lambda word: word[:1].isdigit() or word.partition("-")[0] in _NUMBER_WORDS, ()),
    "year": (lambda word: len(word) == 4 and word.isdigit() and word[:2] in ("18", "19", "20"), ()),
    "noun": (_is_noun, ("NN", "NNS", "NNP")),
    "plural": (lambda word: _is_noun(word) and word not in lemmas(word).get("NOUN", (word,)), ("NNS",)),
    "adjective": (lambda word: word not in FUNCTION_WORDS and "ADJ" in lemmas(word), ("JJ", "JJR", "JJS")),
    "comparative": (lambda word: word.endswith("er") and word not in lemmas(word).get("ADJ", (word,)), ()),
    "superlative": (lambda word: word.endswith("est") and word not in lemmas(word).get("ADJ", (word,)), ()),
    "verb": (lambda word: word == "be" or _is_verb(word, "VB"), ("VB", "VBP")),
    "base": (lambda word: word == "be" or _is_verb(word, "VB"), ()),  # For places where the tagger is misled.
    "ing": (lambda word: word.endswith("ing") and _is_verb(word, "VBG"), ("VBG", "NN")),
    "done": (lambda word: word == "been" or _is_verb(word, "VBN"), ("VBN", "VBD")),
}

_AUXILIARIES = (_HELPERS | LISTED["not"] | {"do", "have"}) - word_set("been being having not never")
_CLAUSE_OPENERS = LISTED["subject"] | LISTED["the"] | word_set("there some many most people if when")


def _is_known(word: str) -> bool:
    from teachbs_lsp.english.lexicon import Familiarity, familiarity  # It loads numpy, which `initialize` need not.

    return word[1:].replace("'", "").isalpha() and word[1:].islower() and familiarity(word) is Familiarity.COMMON


def _is_possessive(word: str) -> bool:
    """Of a word that also has a form in -s, for which it may be a slip."""
    owner = word.removesuffix("'s")
    if owner == word or len(owner) < 2 or owner in FUNCTION_WORDS | {"let", "other", "people", "here", "men"}:
        return False
    return owner.isupper() or (owner.islower() and _is_known(plural(word)))


# Tests of a token as it is written. They ask no tagger, and a fix repeats such a token by its number.
SHAPES: dict[str, Callable[[str], object]] = {
    "edge": _EDGE.__eq__,
    "mark": re.compile(r"\W?").fullmatch,
    "lowercase": re.compile(r"[a-z][a-z'-]+").fullmatch,
    "capitalised": re.compile(r"[A-Z][a-z][a-z'-]*").fullmatch,
    "digits": re.compile(r"\d+").fullmatch,
    "three-digits": re.compile(r"\d{3}").fullmatch,
    "date": re.compile(r"[0-3]?\d(?:st|nd|rd|th)?").fullmatch,
    "decade": re.compile(r"(?:mid-)?(?:1\d|20)?\d0'?s").fullmatch,
    "known": _is_known,
    "place": is_a_place,
    "possessive": _is_possessive,
    "past": lambda word: word in ("was", "were", "had", "did") or _is_verb(word, "VBD"),
    "auxiliary": lambda word: word.lower() in _AUXILIARIES,
    "clause": lambda word: word.lower().partition("'")[0] in _CLAUSE_OPENERS,
}


@lru_cache(maxsize=50_000)
def may_be(written: str, *classes: str) -> bool:
    """Whether a token can be of one of the classes that are not listed."""
    return any(SHAPES[name](written) if name in SHAPES else OPEN[name][0](written.lower()) for name in classes)


@dataclass
class Tokens:
    text: str
    tag_at: Callable[[int], str] = lambda _: ""  # The tag of the word at an offset, or "" with no tagger.
    is_title: bool = False

    def __post_init__(self) -> None:
        found = _SPACED_TOKEN.findall(self.text)
        self._spaces = [" ", " ", *(space for space, _ in found[1:]), " "]
        self.written = [_EDGE, *(token for _, token in found), _EDGE]
        self.lower = [token.lower() for token in self.written]
        self.places: dict[str, list[int]] = {}
        for at, word in enumerate(self.lower):
            self.places.setdefault(word, []).append(at)
        # The index also looks marks up by their spacing, since nearly every sentence has a comma or a full stop.
        marks = [(at, word) for at, word in enumerate(self.lower) if len(word) == 1 and not word.isalnum()]
        self.present = set(self.places)
        self.present.update([AFTER_SPACE + mark for at, mark in marks if self._spaces[at]])
        self.present.update([mark + BEFORE_NO_SPACE for at, mark in marks if not self._spaces[at + 1]])

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [(0, 0), *(token.span() for token in TOKEN.finditer(self.text)), (len(self.text), len(self.text))]

    def between(self, first: int, stop: int) -> str:
        return self.text[self.spans[first][0] : self.spans[stop - 1][1]]

    def is_spaced(self, at: int) -> bool:
        """Whether white space, or an end of the sentence, lies between a token and the one before it."""
        return at >= len(self._spaces) or bool(self._spaces[at])

    def is_name(self, at: int) -> bool:
        """Whether a word has a capital that neither its place nor the language asks for."""
        word = self.lower[at]
        if word == self.written[at] or self.is_title or self.text.isupper() or word.partition("'")[0] == "i":
            return False
        return self.lower[at - 1] not in LISTED["start"] or self.written[at] != word.capitalize()

    def is_a(self, at: int, name: str) -> bool:
        """The tagger can only rule a word out, so an entry that is quiet without it is quiet with it."""
        tags = OPEN[name][1] if name in OPEN else ()
        return may_be(self.written[at], name) and (not tags or self.tag_at(self.spans[at][0]) in ("", *tags))
