"""How a word and the one that would replace it are related."""

import re

from rapidfuzz.distance import OSA

from teachbs_lsp.english.forms import OTHER_NUMBER, lemmas, same_family, same_lemma
from teachbs_lsp.english.lexicon import Familiarity, are_antonyms, familiarity
from teachbs_lsp.english.regional import is_respelling
from teachbs_lsp.english.word_classes import (
    ARTICLES,
    COLLECTIVE_NOUNS,
    CONFUSED_WITH,
    FUNCTION_WORDS,
    LATIN_PLURALS,
    PREPOSITIONS,
    word_set,
)
from teachbs_lsp.models.masked import Filler
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.evidence import Evidence

_OPPOSED = [
    word_set(pair)
    for pair in (
        "before after", "before since", "with without", "above below", "over under", "for against", "on off", "up down",
        "he she", "his her", "him her", "more less", "more fewer", "most least",
    )
]  # fmt: skip
# Not "suggest" or "insist", which also report facts.
_DEMANDING = re.compile(
    r"(?:requir|desir|mandat|urg|advis)(?:e[ds]?|ing|able|ement)|(?:demand|request|recommend|ask)(?:s|ed|ing)?"
    r"|prefer(?:s|red|able)?|essential|important|necessary|vital|imperative|crucial|critical"
)
_IRREGULAR_ENDINGS = {("replace", *pair.split()) for pair in ("be is", "be are", "have has", "do does")}


def is_other_form(word: str, other: str) -> bool:
    """The same word inflected or derived otherwise, or one that writers mistake for it."""
    return (
        other in CONFUSED_WITH.get(word, ())
        or OTHER_NUMBER.get(word) == other
        or {word, other} <= ARTICLES
        or same_lemma(word, other)
        or (same_family(word, other) and not are_opposed(word, other))
    )


def is_matter_of_grammar(word: str, other: str) -> bool:
    """Unlike the choice between two words that each have a meaning of their own."""
    is_small = [
        each.split("'")[0].removesuffix("n") in FUNCTION_WORDS or each in FUNCTION_WORDS for each in (word, other)
    ]
    return all(is_small) or is_other_form(word, other) or OSA.distance(word, other) == 1


def are_opposed(word: str, other: str) -> bool:
    def roots(text: str) -> set[str]:
        return {text, *(lemma for group in lemmas(text).values() for lemma in group)}

    if {word, other} in _OPPOSED:
        return True
    if {word, other} <= PREPOSITIONS or other in CONFUSED_WITH.get(word, ()) or same_lemma(word, other):
        return False
    return any(are_antonyms(a, b) for a in roots(word) for b in roots(other))


def real_fillers(evidence: Evidence, index: int) -> list[Filler]:
    """Fillers that are ordinary words other than the written one, in lower case."""
    found: dict[str, Filler] = {}
    for filler in evidence.fillers(index):
        text = "I" if filler.text == "I" else filler.text.lower()
        is_word = familiarity(text) is Familiarity.COMMON and (len(text) > 1 or text in "aI")
        if is_word and text.lower() != evidence.lower(index) and (filler.text == text or evidence.opens_clause(index)):
            found.setdefault(text, Filler(text, filler.log_probability))
    return list(found.values())


def _is_allowed_plural(evidence: Evidence, index: int, action: str) -> bool:
    """Whether a unit is a plural verb or demonstrative whose noun may be plural, though it does not look it.

    A citation may name several authors, "these data are" is right, and so is "the committee have" outside America.
    """
    if evidence.lower(index) in ("these", "those"):
        return evidence.lower(index + 1) in LATIN_PLURALS and evidence.tag(index + 2)[:2] != "NN"
    subject = index - 1 - (evidence.tag(index - 1) == "RB")
    if evidence.lower(subject) != STAND_IN:
        is_collective = evidence.lower(subject) in COLLECTIVE_NOUNS and evidence.settings.language != "en-US"
        if not (is_collective or evidence.lower(subject) in LATIN_PLURALS):
            return False
        if any(evidence.lower(subject - back) in ("a", "an", "each", "every", "one") for back in (1, 2)):
            return False
    is_plural = evidence.lower(index) in ("are", "were", "have", "do") or evidence.tag(index) in ("VBP", "VB")
    return is_plural and action in ("s-form", "replace")


def _is_subjunctive(evidence: Evidence, index: int, action: str, word: str) -> bool:
    """Whether the tagger wants an ending on a verb that needs none, as in "we require that each host report"."""
    if action != "s-form" and (action, evidence.lower(index), word) not in _IRREGULAR_ENDINGS:
        return False
    start = next((at for at in range(index - 1, 0, -1) if evidence.lower(at) == "that"), 0)
    is_first_verb = FINITE_TAGS.isdisjoint(evidence.opinion.tags[start:index]) and evidence.tag(index)[:1] == "V"
    return is_first_verb and bool(_DEMANDING.fullmatch(evidence.lower(start - 1)))


def is_right_either_way(evidence: Evidence, index: int) -> bool:
    """Whether the tagger's likeliest edit of a unit is needless. A regional spelling is for the consistency rules."""
    action, word = (next(iter(each[index]), "") for each in (evidence.opinion.actions, evidence.opinion.words))
    return (
        _is_allowed_plural(evidence, index, action)
        or (action == "replace" and is_respelling(evidence.lower(index), word))
        or _is_subjunctive(evidence, index, action, word)
    )
