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
Objection = tuple[str, str, str]  # The rule, the spelling to use, and why.


def _regional(sentence: Sentence) -> Iterator[tuple[str, Word]]:
    listed = regional_words()
    for at, word in enumerate(sentence.words):
        if (lower := word.text.lower().removesuffix("'s")) in listed and is_own(sentence, at, at):
            yield lower, word


def summarise(sentence: Sentence) -> list[str]:
    return [lower for lower, _ in _regional(sentence)]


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


def decide(counts: Mapping[str, int], settings: Settings) -> dict[str, Objection]:
    """The document is in the variety that leaves the fewest words to change."""

    def misfits(variety: Variety) -> list[str]:
        return [word for word in counts if spellings(word)[variety] != word]

    allowed = _VARIETIES.get(settings.language, tuple(Variety))
    variety = min(allowed, key=lambda each: sum(counts[word] for word in misfits(each)))
    objections = {word: _objection(word, variety, settings.language) for word in misfits(variety)}
    for word in counts.keys() - objections.keys():  # Where the variety allows two spellings, one is still enough.
        twin = spellings(word)[Variety.BRITISH]
        if twin != word and twin in counts and twin not in objections:
            rare, usual = sorted((twin, word), key=counts.__getitem__)
            objections[rare] = ("one-spelling", usual, "Elsewhere this document has")
    return objections


def propose(sentence: Sentence, objections: Mapping[str, Objection]) -> Iterator[Proposal]:
    for lower, word in _regional(sentence):
        if lower in objections:
            rule, usual, reason = objections[lower]
            fix = match_case(usual, word.text)
            yield Proposal(rule, word.start, word.start + len(lower), f"{reason} {quoted(usual)}.", (fix,))


document_check(DocumentCheck(summarise, decide, propose))
