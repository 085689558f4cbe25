"""The regular ways in which a correction changes one word. Each gives None where it does not apply."""

from collections.abc import Callable
from functools import partial

from teachbs_lsp.english.forms import inflect, lemmas
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.prose.words import match_case


def _base(word: str) -> str | None:
    found = lemmas(word)
    roots = (root for part in ("VERB", "NOUN", "ADJ", "ADV") for root in found.get(part, ()))
    return next((root for root in roots if root != word), None)


def _form(tags: tuple[str, ...], word: str) -> str | None:
    return next((form for tag in tags if (form := inflect(word, tag)) and form != word), None)


def _known(*words: str) -> str | None:
    return next((word for word in words if familiarity(word) is Familiarity.COMMON), None)


def _adverb(word: str) -> str | None:
    return (
        "well"
        if word == "good"
        else _known(word + "ly", word[:-1] + "ily", word + "ally", word.removesuffix("e") + "y", word[:-1] + "ly")
    )


def _adjective(word: str) -> str | None:
    if not word.endswith("ly"):
        return None
    stems = (word[:-2], word[:-3] + "y", word[:-1] + "e", word[:-4], word[:-1], word[:-2] + "e")
    return next((stem for stem in stems if "ADJ" in lemmas(stem)), None)


def _with_apostrophe(word: str) -> str | None:
    if word.endswith("ies"):
        return word[:-3] + "y's"
    return word[:-1] + "'s" if word.endswith("s") and "'" not in word else None


def _without_apostrophe(word: str) -> str | None:
    return (inflect(word[:-2], "NNS") or word[:-2] + "s") if word.endswith("'s") else None


_OF_FORM: dict[str, Callable[[str], str | None]] = {
    "base": _base,
    "s-form": partial(_form, ("NNS", "VBZ")),
    "past": partial(_form, ("VBD",)),
    "participle": partial(_form, ("VBN",)),
    "ing-form": partial(_form, ("VBG",)),
    "comparative": partial(_form, ("JJR", "RBR")),
    "superlative": partial(_form, ("JJS", "RBS")),
    "adverb": _adverb,
    "adjective": _adjective,
    "add-possessive": lambda word: None if "'" in word else word + "'s",
    "drop-possessive": lambda word: word[:-2] if word.endswith("'s") else None,
    "add-apostrophe": _with_apostrophe,
    "drop-apostrophe": _without_apostrophe,
}
_OF_CASE: dict[str, Callable[[str], str]] = {"capital": str.capitalize, "lower": str.lower, "upper": str.upper}
CHANGES = (*_OF_CASE, *_OF_FORM)


def change(name: str, word: str) -> str | None:
    """`word` after one of CHANGES, if that makes a difference."""
    changed = _OF_CASE[name](word) if name in _OF_CASE else match_case(_OF_FORM[name](word.lower()) or word, word)
    return None if changed == word else changed
