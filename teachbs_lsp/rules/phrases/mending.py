"""Turns a match into a span and the texts to put there."""

import re
from typing import NamedTuple

from teachbs_lsp.english.forms import inflect
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.phrases.endings import form_of, forms
from teachbs_lsp.rules.phrases.pattern import Match
from teachbs_lsp.rules.phrases.tokens import LISTED, OPEN, Tokens

_VERB_FORMS = {"verb": "VB", "ing": "VBG", "done": "VBN"}
_AUXILIARIES = LISTED["be"] | LISTED["have"]
_ADVERBS = word_set("not never already just ever also always often still all") | LISTED["subject"]
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|ut|eu|one)[aeiou]|hour|honest|hono|heir")


class Mending(NamedTuple):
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
    return word


def _joined(*parts: str) -> str:
    return re.sub(r" (?=,)", "", " ".join(filter(None, parts)))


def _article(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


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


def mend(tokens: Tokens, match: Match, templates: tuple[str, ...]) -> Mending:
    """Where nothing is to be changed, the text as it stands is among the fixes."""
    fixes = [_joined(*(_word(word, tokens, match) for word in template.split())) for template in templates]
    first, stop, written = match.first, match.stop, tokens.written
    if first == stop or not all(fixes) or fixes[0][0] == ",":  # A gap or a removal is shown with the word beside it.
        if first > 1 and (not written[stop][:1].isalnum() or (first > match.start and written[first - 1].isalpha())):
            first, fixes = first - 1, [_joined(written[first - 1], fix) for fix in fixes]
        elif written[stop]:
            after = (
                written[stop] if first < stop or tokens.is_name(stop) or written[stop] == "I" else tokens.lower[stop]
            )
            stop, fixes = stop + 1, [_joined(fix, after) for fix in fixes]
    articles = {_article(fix) for fix in fixes if fix[:2].lower() != tokens.lower[first][:2]}
    if tokens.lower[first - 1] in ("a", "an") and articles - {tokens.lower[first - 1]}:
        first, fixes = first - 1, [_joined(_article(fix), fix) for fix in fixes]
    fixes = [_cased(fix, tokens, first, stop) for fix in fixes]
    left, right = min(match.start, first), max(match.end, stop)
    left += left < first and tokens.lower[left] in LISTED["end"] | LISTED["start"]
    right -= right > stop and tokens.lower[right - 1] in LISTED["end"]
    (start, _), (_, end) = tokens.spans[first], tokens.spans[stop - 1]
    if any(_is_there_already(fix, tokens.text, start, end) for fix in fixes):
        fixes = [tokens.text[start:end]]
    before, after = tokens.text[tokens.spans[left][0] : start], tokens.text[end : tokens.spans[right - 1][1]]
    return Mending(start, end, tuple(fixes), tokens.between(left, right), tuple(before + fix + after for fix in fixes))
