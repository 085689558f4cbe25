"""Which of the model's fillers could replace a word without changing what the writer says."""

from rapidfuzz.distance import OSA

from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.english.forms import OTHER_NUMBER, lemmas, same_family, same_lemma
from teachbs_lsp.english.lexicon import Standing, are_antonyms, standing
from teachbs_lsp.english.word_classes import ARTICLES, CONFUSED_WITH, FUNCTION_WORDS, PREPOSITIONS, word_set
from teachbs_lsp.models.masked import Filler

LEAST_SIMILARITY = 0.2
LOOSE_SIMILARITY = 0.12
_OPPOSED_PREPOSITIONS = [
    word_set(pair)
    for pair in ("before after", "before since", "with without", "above below", "over under", "for against", "on off")
]
_OWN_MEANING = word_set(
    "zero one two three four five six seven eight nine ten hundred thousand million first second third last next "
    "red green blue yellow black white brown north south east west left right today tomorrow yesterday"
)


def is_other_form(word: str, other: str) -> bool:
    """The same word inflected or derived otherwise, or one that writers mistake for it."""
    return (
        other in CONFUSED_WITH.get(word, ())
        or OTHER_NUMBER.get(word) == other
        or {word, other} <= ARTICLES
        or same_lemma(word, other)
        or (same_family(word, other) and not are_opposed(word, other))
    )


def is_slip_of_the_finger(word: str, other: str) -> bool:
    return len(other) > 1 and OSA.distance(word, other) == 1 and not are_opposed(word, other)


def are_opposed(word: str, other: str) -> bool:
    def roots(text: str) -> set[str]:
        return {text, *(lemma for group in lemmas(text).values() for lemma in group)}

    if {word, other} in _OPPOSED_PREPOSITIONS or word.endswith("n't") != other.endswith("n't"):
        return True
    return not {word, other} <= PREPOSITIONS and any(are_antonyms(a, b) for a in roots(word) for b in roots(other))


def is_other_choice(reading: Reading, word: str, other: str, least_similarity: float = LEAST_SIMILARITY) -> bool:
    """A different word of nearly the same use: another preposition, or a near neighbour that is no opposite."""
    if word in PREPOSITIONS:
        return other in PREPOSITIONS | {"as", "than"} and not are_opposed(word, other)
    if {word, other} & _OWN_MEANING or any(
        w in FUNCTION_WORDS and not same_lemma(w, "do") and not same_lemma(w, "have") for w in (word, other)
    ):
        return False
    shares_a_class = lemmas(word).keys() & lemmas(other).keys()
    return (
        bool(shares_a_class)
        and reading.evidence.model.similarity(word, other) > least_similarity
        and not are_opposed(word, other)
    )


def real_fillers(reading: Reading, index: int) -> list[Filler]:
    """Fillers that are ordinary words other than the written one, in lower case."""
    found: dict[str, Filler] = {}
    for filler in reading.fillers(index):
        text = "I" if filler.text == "I" else filler.text.lower()
        is_word = standing(text) is Standing.COMMON and (len(text) > 1 or text in "aI")
        if is_word and text.lower() != reading.lower(index) and (filler.text == text or reading.opens_clause(index)):
            found.setdefault(text, Filler(text, filler.log_probability))
    return list(found.values())
