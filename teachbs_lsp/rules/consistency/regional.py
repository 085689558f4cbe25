"""US and British spellings mixed, or not those of the chosen language."""

from collections.abc import Iterator, Mapping

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.regional import Variety, regional_words, spellings
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import Word, match_case
from teachbs_lsp.rules.checks import DocumentCheck, document_check
from teachbs_lsp.rules.consistency.own_words import is_own
from teachbs_lsp.rules.proposal import Proposal

_VARIETIES = {
    "en-US": (Variety.US,),
    "en-GB": (Variety.BRITISH, Variety.OXFORD),
    "en-CA": (Variety.CANADIAN,),
    "en-AU": (Variety.BRITISH,),
}
RULES = ("mixed-spelling", "ise-or-ize")
Objection = tuple[str, str, str]  # The rule, the spelling to use, and why.


def _regional(sentence: Sentence) -> Iterator[tuple[str, Word]]:
    listed = regional_words()
    for at, word in enumerate(sentence.words):
        if (lower := word.text.lower().removesuffix("'s")) in listed and is_own(sentence, at, at):
            yield lower, word


def words_in(sentence: Sentence) -> list[str]:
    return [lower for lower, _ in _regional(sentence)]


def closest_varieties(counts: Mapping[str, int], language: str = "en") -> list[Variety]:
    """The varieties that leave the fewest words to change."""
    allowed = _VARIETIES.get(language, tuple(Variety))
    misfits = {each: sum(n for word, n in counts.items() if spellings(word)[each] != word) for each in allowed}
    return [each for each in allowed if misfits[each] == min(misfits.values())]


def leaning(counts: Mapping[str, int]) -> tuple[Variety, frozenset[Variety]]:
    """The variety that a document is held to, and all that accept it once it keeps to that."""
    variety = closest_varieties(counts)[0]
    kept = {spellings(word)[variety] for word in counts} & regional_words().keys()
    return variety, frozenset(each for each in Variety if all(spellings(word)[each] == word for word in kept))


def language_of(counts: Mapping[str, int]) -> str | None:
    """The `language` that fits these words best. None if they favour none."""
    closest = closest_varieties(counts)
    fitting = (language for language, varieties in _VARIETIES.items() if closest[0] in varieties)
    return next(fitting) if len(closest) < len(Variety) else None


def _objection(word: str, variety: Variety, language: str) -> Objection:
    forms, varieties = spellings(word), _VARIETIES.get(language, ())
    if varieties and all(forms[each] != word for each in varieties):
        return "mixed-spelling", forms[variety], f"Your language is {language}, which writes"
    if variety in (Variety.BRITISH, Variety.OXFORD) and word in (forms[Variety.BRITISH], forms[Variety.OXFORD]):
        return (
            "ise-or-ize",
            forms[variety],
            f"Elsewhere this document uses “-{'ise' if 'iz' in word else 'ize'}”, as in",
        )
    name = "British" if variety is Variety.OXFORD else variety.value
    return "mixed-spelling", forms[variety], f"Elsewhere this document uses {name} spelling, which has"


def decide(counts: Mapping[str, int], settings: Settings) -> dict[str, tuple[Objection, bool]]:
    """Each objection, and whether the spelling is a habit that no `language` rules out. Only a stray one is sure."""
    variety = closest_varieties(counts, settings.language)[0]
    misfits = (word for word in counts if spellings(word)[variety] != word)
    objections = {word: _objection(word, variety, settings.language) for word in misfits}
    for word in counts.keys() - objections.keys():  # Where the variety allows two spellings, one is still enough.
        twin = spellings(word)[Variety.BRITISH]
        if twin != word and twin in counts and twin not in objections:
            rare, usual = sorted((twin, word), key=counts.__getitem__)
            objections[rare] = ("one-spelling", usual, "Elsewhere this document has")
    is_chosen = settings.language != "en"
    return {
        word: (each, not is_chosen and counts[word] > max(counts.get(each[1], 0), 1))
        for word, each in objections.items()
    }


def propose(sentence: Sentence, objections: Mapping[str, tuple[Objection, bool]]) -> Iterator[Proposal]:
    for lower, word in _regional(sentence):
        if lower in objections:
            (rule, usual, reason), is_habit = objections[lower]
            fix = match_case(usual, word.text)
            yield Proposal(
                rule, word.start, word.start + len(lower), f"{reason} {quoted(usual)}.", (fix,), needs_reading=is_habit
            )


REGIONAL_CHECK = document_check(DocumentCheck(words_in, decide, propose))
