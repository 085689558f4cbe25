"""An entry's pattern: reading it, and finding it in a sentence."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.rules.phrases.endings import forms
from teachbs_lsp.rules.phrases.tokens import LISTED, OPEN, TOKEN, Tokens

_PARTS = re.compile(r"([^\[\]>]*)\[([^\[\]>]*)>([^\[\]>]*)\]([^\[\]>]*)")
_MOST_WORDS = 8  # A finding covers no more.
_MOST_OPTIONAL = 4  # Each one doubles the ways to match.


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
        return tokens.lower[at] in self.words or any(tokens.may_be(at, name) for name in self.classes)

    def fits(self, tokens: Tokens, at: int, names_too: bool) -> bool:
        word = tokens.lower[at]
        if word not in self.words:
            return any(tokens.is_a(at, name) for name in self.classes)
        if word in self.plain:
            return names_too or tokens.written[at] in self.plain or not tokens.is_name(at)
        return tokens.written[at] in self.plain or all(word != each.lower() for each in self.plain)


@cache
def choice(text: str) -> Choice:
    listed: set[str] = set()
    plain: set[str] = set()
    starred, classes = [], []
    for option in text.split("/"):
        if option[:1] == "@":
            if option[1:] not in LISTED and option[1:] not in OPEN:
                raise InputError(f"names an unknown class {option!r}; allowed: @{', @'.join(sorted(LISTED | OPEN))}")
            listed.update(LISTED.get(option[1:], ()))
            classes += [option[1:]] * (option[1:] in OPEN)
        elif option[-1:] == "*" and option[:-1].isalpha():
            starred.append(option[:-1].lower())
            plain.update(forms(starred[-1]).values())
        elif option.isalpha() or TOKEN.fullmatch(option):
            plain.add(option)
        else:
            raise InputError(f"has {text!r}, which is not a word; put spaces around marks, and no regular expression")
    return Choice(frozenset(listed.union(map(str.lower, plain))), frozenset(plain), tuple(starred), tuple(classes))


class Slot(NamedTuple):
    choice: Choice
    sign: str  # "" for a word that must be there, "?" for one that may, and "!" for one that must not come next.


class Match(NamedTuple):
    """Indexes of tokens. The change is from `first` up to `stop`, and `slots` has what matched in the brackets."""

    start: int
    first: int
    stop: int
    end: int
    slots: dict[int, Choice]


def _slot(text: str) -> Slot:
    if len(text) > 1 and text[0] == "!":
        return Slot(choice(text[1:]), "!")
    return Slot(choice(text[:-1]), "?") if len(text) > 1 and text[-1] == "?" else Slot(choice(text), "")


@dataclass(frozen=True)
class Pattern:
    slots: tuple[Slot, ...]
    first: int  # The slots in the brackets are from here up to `stop`.
    stop: int
    not_after: tuple[Choice, ...]
    anywhere: tuple[tuple[Choice, bool], ...]  # Words that the sentence must have, or must not.
    fixes: tuple[str, ...]

    def _walk(self, tokens: Tokens, number: int, at: int, names_too: bool) -> list[int] | None:
        """Where each slot from `number` on starts, and then where the last one ends."""
        if number == len(self.slots):
            return [at]
        (words, sign), is_inside = self.slots[number], at < len(tokens.lower)
        if sign == "!":
            steps = [] if is_inside and words.may_fit(tokens, at) else [0]
        else:
            steps = [1] * (is_inside and words.fits(tokens, at, names_too)) + [0] * (sign == "?")
        for step in steps:
            if rest := self._walk(tokens, number + 1, at + step, names_too):
                return [at, *rest]
        return None

    def matches(self, tokens: Tokens, names_too: bool) -> list[Match]:
        if any(words.words.isdisjoint(tokens.present) == is_wanted for words, is_wanted in self.anywhere):
            return []
        # Words that are listed rule out most places, before any class costs a look in the dictionary.
        key = next(number for number, slot in enumerate(self.slots) if not slot.sign and not slot.choice.classes)
        signs = [slot.sign for slot in self.slots[:key]]
        found = []
        for at in (at for at, word in enumerate(tokens.lower) if word in self.slots[key].choice.words):
            latest = at - signs.count("")
            if not self._walk(tokens, key, at, names_too):
                continue
            for start in range(max(latest - signs.count("?"), 0), latest + 1):
                if (places := self._walk(tokens, 0, start, names_too)) and places[key] == at:
                    is_barred = start and any(words.may_fit(tokens, start - 1) for words in self.not_after)
                    if not is_barred and places[self.first] > 0 and places[self.stop] < len(tokens.lower):
                        taken = (n for n in range(self.first, self.stop) if places[n] < places[n + 1])
                        inside = {places[n]: self.slots[n].choice for n in taken}
                        found.append(Match(start, places[self.first], places[self.stop], places[-1], inside))
                    break
        return found


def required_words(text: str) -> list[frozenset[str]]:
    """The sets of words that a sentence needs one of each of. It is all that the index reads of a pattern."""
    before, _, rest = text.partition(">")
    written = f"{before.replace('[', ' ')} {rest.partition(']')[2]}".split()
    choices = [choice(each) for each in written if len(each) == 1 or (each[0] not in "!~" and each[-1] != "?")]
    return [each.words for each in choices if not each.classes]


def _check(pattern: Pattern) -> None:
    inside = [slot for slot in pattern.slots[pattern.first : pattern.stop] if slot.sign != "!"]
    if not any(not sign and not words.classes and "" not in words.words for words, sign in pattern.slots):
        raise InputError("needs at least one word that is always there")
    if any("" in slot.choice.words for slot in inside) or any(words.classes for words, _ in pattern.anywhere):
        raise InputError("has a class where it cannot stand")
    if len(inside) > _MOST_WORDS or len(pattern.slots) > 3 * _MOST_WORDS:
        raise InputError(f"is too long; at most {_MOST_WORDS} words can be changed")
    if sum(slot.sign == "?" for slot in pattern.slots) > _MOST_OPTIONAL:
        raise InputError(f"has more than {_MOST_OPTIONAL} optional words")
    if not inside and not all(pattern.fixes):
        raise InputError("changes nothing")
    for word in " ".join(pattern.fixes).split():
        if word[-1] == "*" and not (word[:-1].isalpha() and any(slot.choice.starred for slot in inside)):
            raise InputError(f"has {word!r} after the >, but no word with a star before it to take the form of")
        if word[0] == "@" and word[1:] in LISTED | OPEN and not any(not s.choice.plain and not s.sign for s in inside):
            raise InputError(f"has {word!r} after the >, but no class before it")


def parse_pattern(text: str) -> Pattern:
    parts = split(text)
    anywhere, groups = [], []
    for part in (parts.before, parts.old, parts.after):
        sought = [each for each in part.split() if each.startswith(("~", "!~"))]
        anywhere += [(choice(each.partition("~")[2]), each[0] == "~") for each in sought]
        groups.append([_slot(each) for each in part.split() if each not in sought])
    before, old, after = groups
    not_after = []
    while before and before[0].sign == "!":
        not_after.append(before.pop(0).choice)
    fixes = tuple(" ".join(fix.split()) for fix in parts.new.split(" ; "))
    slots = (*before, *old, *after)
    _check(pattern := Pattern(slots, len(before), len(before) + len(old), tuple(not_after), tuple(anywhere), fixes))
    return pattern
