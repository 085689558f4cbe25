"""An entry's pattern: reading it, and finding it in a sentence."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.rules.patterns.endings import forms, plural
from teachbs_lsp.rules.patterns.tokens import AFTER_SPACE, BEFORE_NO_SPACE, LISTED, OPEN, SHAPES, TOKEN, Tokens, may_be

_PARTS = re.compile(r"([^\[\]>]*)\[([^\[\]>]*)>([^\[\]>]*)\]([^\[\]>]*)")
_MOST_WORDS = 8  # A finding covers no more.
_MOST_OPTIONAL = 4  # Each one doubles the ways to match.
_MOST_GAPS, _LONGEST_GAP = 2, 30
# In a fix, @(2) is the second token in the brackets, and @(2:plural) a form of it. No team's plain text looks so.
REFERENCE = re.compile(r"@\(([1-8])(?::([a-z]+))?\)")
FORMS: dict[str, Callable[[str], str]] = {
    "": str,
    "capitalised": lambda word: word[0].upper() + word[1:],
    "lowercase": str.lower,
    "uppercase": str.upper,
    "unhyphenated": lambda word: word.replace("-", " "),
    "singular": lambda word: word.removesuffix("s"),
    "plural": plural,
    "possessive": lambda word: word.removesuffix("s") + "'s",
}


class Parts(NamedTuple):
    """Of "before [old > new] after", which is how patterns and examples are both written."""

    before: str
    old: str
    new: str
    after: str


def split(text: str) -> Parts:
    if not (found := _PARTS.fullmatch(text)):
        raise InputError("needs one change in brackets, such as [login > sign in]")
    return Parts(found[1], found[2].strip(), found[3].strip(), found[4])


class Choice(NamedTuple):
    """The words that may stand in one place, written as a/b*/@class."""

    words: frozenset[str]  # In lower case.
    plain: frozenset[str]  # Those that were written out, with their capitals.
    starred: tuple[str, ...]
    classes: tuple[str, ...]  # The open ones, which cannot be listed.

    def may_fit(self, tokens: Tokens, at: int) -> bool:
        return tokens.lower[at] in self.words or (bool(self.classes) and may_be(tokens.written[at], *self.classes))

    def fits(self, tokens: Tokens, at: int, names_too: bool) -> bool:
        """As `may_fit`, but with regard to capitals."""
        word = tokens.lower[at]
        if word not in self.words:
            return self.may_fit(tokens, at)
        if word in self.plain:
            return names_too or tokens.written[at] in self.plain or not tokens.is_name(at)
        return tokens.written[at] in self.plain or all(word != each.lower() for each in self.plain)

    def fits_its_tag(self, tokens: Tokens, at: int) -> bool:
        return tokens.lower[at] in self.words or any(tokens.is_a(at, name) for name in self.classes)


@cache
def choice(text: str) -> Choice:
    listed: set[str] = set()
    plain: set[str] = set()
    starred, classes = [], []
    for option in text.split("/"):
        if option[:1] == "@":
            if (name := option[1:]) in LISTED:
                listed.update(LISTED[name])
            elif name in OPEN or name in SHAPES:
                classes.append(name)
            else:
                allowed = ", @".join(sorted([*LISTED, *OPEN, *SHAPES]))
                raise InputError(f"names an unknown class {option!r}; allowed: @{allowed}")
        elif option[-1:] == "*" and option[:-1].isalpha():
            starred.append(option[:-1].lower())
            plain.update(forms(starred[-1]).values())
        elif option.isalpha() or TOKEN.fullmatch(option):
            plain.add(option)
        else:
            raise InputError(f"has {text!r}, which is not a word; put spaces around marks, and no regular expression")
    return Choice(frozenset(listed.union(map(str.lower, plain))), frozenset(plain), tuple(starred), tuple(classes))


class Need(Enum):
    """What a place in a pattern asks for."""

    ONE = auto()
    OPTIONAL = auto()  # word?
    GAP = auto()  # ...
    NOT_NEXT = auto()  # !word
    SPACE = auto()  # @space
    NO_SPACE = auto()  # !@space


_SIGNS = {"...": Need.GAP, "@space": Need.SPACE, "!@space": Need.NO_SPACE}


class Slot(NamedTuple):
    choice: Choice
    need: Need

    def lengths(self, tokens: Tokens, at: int, names_too: bool) -> range:
        """The numbers of tokens that it could take from here, in the order to try them."""
        is_inside = at < len(tokens.lower)
        if self.need is Need.ONE:
            return range(1, 1 + (is_inside and self.choice.fits(tokens, at, names_too)))
        if self.need is Need.OPTIONAL:
            return range(is_inside and self.choice.fits(tokens, at, names_too), -1, -1)
        if self.need is Need.NOT_NEXT:
            return range(not (is_inside and self.choice.may_fit(tokens, at)))
        if self.need is Need.GAP:
            ahead = range(at, min(at + _LONGEST_GAP, len(tokens.lower)))
            return range(next((end for end in ahead if not self.choice.may_fit(tokens, end)), ahead.stop) - at + 1)
        return range(tokens.is_spaced(at) == (self.need is Need.SPACE))


class Match(NamedTuple):
    """Indexes of tokens. The change is from `first` up to `stop`, and `slots` has what matched in the brackets."""

    start: int
    first: int
    stop: int
    end: int
    slots: dict[int, Choice]


@cache
def _slot(text: str) -> Slot:
    if text in _SIGNS:
        return Slot(choice("@word"), _SIGNS[text])
    if len(text) > 1 and text[0] == "!":
        return Slot(choice(text[1:]), Need.NOT_NEXT)
    if len(text) > 1 and text[-1] == "?":
        return Slot(choice(text[:-1]), Need.OPTIONAL)
    return Slot(choice(text), Need.ONE)


def _is_listed(slot: Slot) -> bool:
    """Whether it is always one of some known words, and not an end of the sentence."""
    return slot.need is Need.ONE and not slot.choice.classes and "" not in slot.choice.words


@dataclass(frozen=True)
class Pattern:
    slots: tuple[Slot, ...]
    first: int  # The slots in the brackets are from here up to `stop`.
    stop: int
    not_after: tuple[Choice, ...]
    anywhere: tuple[tuple[Choice, bool], ...]  # Words that the sentence must have, or must not.
    fixes: tuple[str, ...]

    @property
    def inside(self) -> tuple[Slot, ...]:
        return self.slots[self.first : self.stop]

    @cached_property
    def _anchor(self) -> tuple[int, int, int]:
        """The number of the first listed slot, and the fewest and most tokens that a match has before it."""
        number = next(number for number, slot in enumerate(self.slots) if _is_listed(slot))
        needs = [slot.need for slot in self.slots[:number]]
        fewest = needs.count(Need.ONE)
        return number, fewest, fewest + needs.count(Need.OPTIONAL) + needs.count(Need.GAP) * _LONGEST_GAP

    @cached_property
    def _neighbours(self) -> list[tuple[int, Slot]]:
        """The slots at a fixed distance from the anchor, with that distance. Those that cost least come first."""
        anchor, needs = self._anchor[0], [slot.need for slot in self.slots]
        fixed = []
        for number, slot in enumerate(self.slots):
            low, high = sorted((number, anchor))
            if number != anchor and {Need.OPTIONAL, Need.GAP}.isdisjoint(needs[low : high + 1]):
                fixed.append((needs[:number].count(Need.ONE) - needs[:anchor].count(Need.ONE), slot))
        return sorted(
            fixed, key=lambda each: each[1].need not in (Need.SPACE, Need.NO_SPACE) and not _is_listed(each[1])
        )

    def _walks(self, tokens: Tokens, number: int, at: int, names_too: bool) -> Iterator[tuple[int, ...]]:
        """Each way to match the slots from `number` on: where each starts, and then where the last one ends."""
        if number == len(self.slots):
            yield (at,)
            return
        for length in self.slots[number].lengths(tokens, at, names_too):
            for rest in self._walks(tokens, number + 1, at + length, names_too):
                yield at, *rest

    def _taken(self, places: tuple[int, ...], numbers: range) -> dict[int, Choice]:
        return {places[n]: self.slots[n].choice for n in numbers if places[n] < places[n + 1]}

    def _match_at(self, tokens: Tokens, at: int, names_too: bool) -> Match | None:
        """The match that has its anchor here. The tagger is asked last, so only where all the words fit."""
        anchor, fewest, most = self._anchor
        for distance, slot in self._neighbours:  # This rules out most places sooner than a walk would.
            if at < fewest or not slot.lengths(tokens, at + distance, names_too):
                return None
        for start in range(max(at - most, 0), at - fewest + 1):
            for places in self._walks(tokens, 0, start, names_too):
                if places[anchor] != at:
                    continue
                is_barred = start and any(words.may_fit(tokens, start - 1) for words in self.not_after)
                if is_barred or places[self.first] == 0 or places[self.stop] == len(tokens.lower):
                    return None
                taken = self._taken(places, range(len(self.slots)))
                if all(words.fits_its_tag(tokens, place) for place, words in taken.items()):
                    inside = self._taken(places, range(self.first, self.stop))
                    return Match(start, places[self.first], places[self.stop], places[-1], inside)
        return None

    def matches(self, tokens: Tokens, names_too: bool) -> list[Match]:
        for words, is_wanted in self.anywhere:
            if words.words.isdisjoint(tokens.present) == is_wanted:
                return []
        anchors = self.slots[self._anchor[0]].choice.words & tokens.present
        places = sorted([at for word in anchors for at in tokens.places[word]])
        return [match for at in places if (match := self._match_at(tokens, at, names_too))]


def required_words(text: str) -> list[frozenset[str]]:
    """The sets of words that a sentence needs one of each of. It is all that the index reads of a pattern."""
    before, _, rest = text.partition(">")
    written = f"{before.replace('[', ' ')} {rest.partition(']')[2]}".split()
    needed = []
    for before, each, after in zip(["", *written], written, [*written[1:], ""], strict=False):
        if (len(each) > 1 and (each[0] in "!~" or each[-1] == "?")) or not _is_listed(slot := _slot(each)):
            continue
        words = slot.choice.words
        if (before == "@space" or after == "!@space") and not any(word[0].isalnum() or word[1:] for word in words):
            words = frozenset(AFTER_SPACE + mark if before == "@space" else mark + BEFORE_NO_SPACE for mark in words)
        needed.append(words)
    return needed


def _check_fixes(fixes: tuple[str, ...], changed: list[Slot]) -> None:
    always = [slot for slot in changed if slot.need is Need.ONE]
    for word in " ".join(fixes).split():
        if word[-1] == "*" and not (word[:-1].isalpha() and any(slot.choice.starred for slot in changed)):
            raise InputError(f"has {word!r} after the >, but no word with a star before it to take the form of")
        if word[0] == "@" and word[1:] in LISTED | OPEN and all(slot.choice.plain for slot in always):
            raise InputError(f"has {word!r} after the >, but no class before it")
        for number, form in REFERENCE.findall(word):
            if int(number) > len(always):
                raise InputError(f"has {word} after the >, but fewer words before it")
            if form not in FORMS:
                raise InputError(f"names an unknown form {form!r}; allowed: {', '.join(filter(None, FORMS))}")


def _check(pattern: Pattern) -> None:
    needs, inside = [slot.need for slot in pattern.slots], [slot.need for slot in pattern.inside]
    changed = [slot for slot in pattern.inside if slot.need in (Need.ONE, Need.OPTIONAL)]
    if not any(map(_is_listed, pattern.slots)):
        raise InputError("needs at least one word that is always there")
    if any("" in slot.choice.words for slot in changed) or any(words.classes for words, _ in pattern.anywhere):
        raise InputError("has a class where it cannot stand")
    if Need.GAP in inside or (Need.SPACE in inside and Need.ONE not in inside):
        raise InputError("has ... in the brackets, or @space with no word or mark beside it")
    if len(changed) > _MOST_WORDS or len(needs) > 3 * _MOST_WORDS:
        raise InputError(f"is too long; at most {_MOST_WORDS} words can be changed")
    if needs.count(Need.OPTIONAL) > _MOST_OPTIONAL or needs.count(Need.GAP) > _MOST_GAPS:
        raise InputError(f"has more than {_MOST_OPTIONAL} optional words, or more than {_MOST_GAPS} gaps")
    if not changed and not all(pattern.fixes):
        raise InputError("changes nothing")
    _check_fixes(pattern.fixes, changed)


def parse_pattern(text: str) -> Pattern:
    parts = split(text)
    anywhere, groups = [], []
    for part in (parts.before, parts.old, parts.after):
        sought = [each for each in part.split() if each.startswith(("~", "!~"))]
        anywhere += [(choice(each.partition("~")[2]), each[0] == "~") for each in sought]
        groups.append([_slot(each) for each in part.split() if each not in sought])
    before, old, after = groups
    not_after = []
    while before and before[0].need is Need.NOT_NEXT:
        not_after.append(before.pop(0).choice)
    fixes = tuple(" ".join(fix.split()) for fix in parts.new.split(" ; "))
    slots = (*before, *old, *after)
    _check(pattern := Pattern(slots, len(before), len(before) + len(old), tuple(not_after), tuple(anywhere), fixes))
    return pattern
