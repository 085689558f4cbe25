"""Turns a match into a span and the texts to put there."""

import re
from typing import NamedTuple

from teachbs_lsp.english.forms import inflect
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.patterns.endings import form_of, forms
from teachbs_lsp.rules.patterns.pattern import FORMS, REFERENCE, Match, Need, Pattern
from teachbs_lsp.rules.patterns.tokens import LISTED, OPEN, Tokens, may_be

_VERB_FORMS = {"verb": "VB", "ing": "VBG", "done": "VBN"}
_AUXILIARIES = LISTED["be"] | LISTED["have"]
_ADVERBS = word_set("not never already just ever also always often still all") | LISTED["subject"]
_CLINGING = word_set(", ; : .")  # Marks that belong to the word before them.
_MOST_QUOTED = 3  # Tokens on each side of the change.
_ONSET = re.compile(r"\w\w?")


class Fix(NamedTuple):
    start: int
    end: int
    fixes: tuple[str, ...]
    written: str  # The whole phrase, for the message.
    meant: tuple[str, ...]


def _follows_auxiliary(tokens: Tokens, at: int) -> bool:
    before = [word for word in tokens.lower[max(at - 3, 0) : at] if word not in _ADVERBS and not word.endswith("ly")]
    return bool(before) and before[-1] in _AUXILIARIES


def _word(word: str, tokens: Tokens, match: Match) -> str:
    """A star takes the form of the starred word that matched, and a class the word that a class matched."""
    if word[-1] == "*":
        bases = ((at, base) for at, choice in match.slots.items() for base in choice.starred)
        tags = (form_of(tokens.lower[at], base, _follows_auxiliary(tokens, at)) for at, base in bases)
        return forms(word[:-1])[next(filter(None, tags), "VB")]
    if word[0] == "@" and word[1:] in LISTED | OPEN:
        at = [at for at, choice in match.slots.items() if not choice.plain][-1]
        if tag := _VERB_FORMS.get(word[1:]):
            return inflect(tokens.lower[at], tag) or tokens.lower[at]
        return tokens.written[at] if tokens.is_name(at) else tokens.lower[at]
    return REFERENCE.sub(lambda found: FORMS[found[2] or ""](tokens.written[match.first + int(found[1]) - 1]), word)


def _joined(*parts: str) -> str:
    return re.sub(r" (?=,)", "", " ".join(filter(None, parts)))


def _article(phrase: str) -> str:
    """By the first letter, where the sound is unknown."""
    from teachbs_lsp.english.sounds import FIRST_PART, takes_an  # It loads numpy, which `initialize` need not.

    first = FIRST_PART.match(phrase)
    by_sound = takes_an(first[0]) if first else None
    return "an" if by_sound or (by_sound is None and phrase.lower().startswith(tuple("aeiou"))) else "a"


def _cased(fix: str, tokens: Tokens, first: int, stop: int) -> str:
    """A fix that has capitals of its own, or that only changes capitals, is left as it is."""
    old = tokens.between(first, stop)
    opens = tokens.lower[first - 1] in LISTED["start"]
    if old.isupper() and (tokens.text.isupper() or (len(old) > 1 and " " in old)):
        return fix.upper()
    if not fix.partition(" ")[0].islower() or fix == old.lower():
        return fix
    return match_case(fix, old[0]) if opens or (tokens.is_title and old.istitle()) else fix


def _is_there_already(fix: str, text: str, start: int, end: int) -> bool:
    """Whether the words around the span are those that the fix would add, as "Inc" after "Acme"."""
    return any(
        text[at : at + len(fix)].lower() == fix.lower()
        and not (text[at - 1 : at].isalnum() and fix[0].isalnum())
        and not (text[at + len(fix) :][:1].isalnum() and fix[-1].isalnum())
        for at in range(max(end - len(fix), 0), start + 1)
        if len(fix) > end - start
    )


def _with_a_neighbour(tokens: Tokens, match: Match, fixes: list[str]) -> tuple[int, int, list[str]]:
    """An insertion or a removal is shown with the word beside it."""
    first, stop, written = match.first, match.stop, tokens.written
    if first < stop and all(fixes) and fixes[0][0] != ",":
        return first, stop, fixes
    clings = fixes[0].startswith(",") or (first < stop and written[first] in _CLINGING)
    if first > 1 and (
        clings or not written[stop][:1].isalnum() or (first > match.start and written[first - 1].isalpha())
    ):
        return first - 1, stop, [_joined(written[first - 1], fix) for fix in fixes]
    if not written[stop]:
        return first, stop, fixes
    after = written[stop] if first < stop or tokens.is_name(stop) or written[stop] == "I" else tokens.lower[stop]
    return first, stop + 1, [_joined(fix, after) for fix in fixes]


def _with_its_article(tokens: Tokens, first: int, fixes: list[str]) -> tuple[int, list[str]]:
    """An "a" or "an" before the change is part of it, if a fix starts with another sound."""
    onset = _ONSET.findall(tokens.lower[first])[:1]
    articles = {_article(fix) for fix in fixes if _ONSET.findall(fix.lower())[:1] != onset}
    if tokens.lower[first - 1] in ("a", "an") and articles - {tokens.lower[first - 1]}:
        return first - 1, [_joined(_article(fix), fix) for fix in fixes]
    return first, fixes


def _phrase(tokens: Tokens, match: Match, first: int, stop: int) -> tuple[int, int]:
    """The span that a message quotes: the match near the change, less a mark at either end."""
    left = min(max(match.start, first - _MOST_QUOTED), first - may_be(tokens.written[first], "mark"))
    right = max(min(match.end, stop + _MOST_QUOTED), stop)
    left += left < first and tokens.lower[left] in LISTED["end"] | LISTED["start"]
    right -= right > stop and tokens.lower[right - 1] in LISTED["end"]
    return tokens.spans[left][0], tokens.spans[right - 1][1]


def fix_for(tokens: Tokens, pattern: Pattern, match: Match) -> Fix | None:
    """None where the text reads as one of the fixes already."""
    text, first, stop = tokens.text, match.first, match.stop
    fixes = [_joined(*(_word(word, tokens, match) for word in fix.split())) for fix in pattern.fixes]
    space_before, space_after = (
        any(s.need is Need.SPACE for s in end) for end in (pattern.inside[:1], pattern.inside[-1:])
    )
    if not (space_before or space_after):
        first, stop, fixes = _with_a_neighbour(tokens, match, fixes)
        first, fixes = _with_its_article(tokens, first, fixes)
    fixes = [_cased(fix, tokens, first, stop) for fix in fixes]
    start = tokens.spans[first - 1][1] if space_before else tokens.spans[first][0]
    end = tokens.spans[stop][0] if space_after else tokens.spans[stop - 1][1]
    if any(fix == text[start:end] or _is_there_already(fix, text, start, end) for fix in fixes):
        return None
    left, right = _phrase(tokens, match, first, stop)
    before, after = text[left:start], text[end:right]
    return Fix(start, end, tuple(fixes), before + text[start:end] + after, tuple(before + fix + after for fix in fixes))
