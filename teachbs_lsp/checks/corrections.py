"""The edits worth trying for each kind of slip."""

from collections.abc import Callable, Iterator

from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.related import is_other_choice, is_other_form, is_slip_of_the_finger, real_fillers
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.english.forms import OTHER_NUMBER, inflect
from teachbs_lsp.english.word_classes import (
    ARTICLES,
    AUXILIARIES,
    BE,
    CONFUSED_WITH,
    MASS_NOUNS,
    MODALS,
    OPEN_OR_CLOSED,
    PREPOSITIONS,
    word_set,
)
from teachbs_lsp.prose.words import match_case

_INSERTABLE = ARTICLES | PREPOSITIONS | AUXILIARIES | word_set("it there that which who as")
_DELETABLE = _INSERTABLE | word_set("they he she more most")
_LEAST_INSERTION = -2.5
_LEAST_REPLACEMENT = -6.0


def _opening(reading: Reading, index: int) -> bool:
    """Whether the word's capital belongs to its place rather than to itself."""
    text = reading.words[index].text
    return text[0].isupper() and text != "I" and reading.is_ordinary(index) and reading.opens_clause(index)


def replace_by(reading: Reading, index: int, text: str) -> Edit:
    written = reading.words[index].text
    text = "I" if text == "i" else text
    return reading.replacing(index, match_case(text, written) if written != "I" or index == 0 else text)


def _rewrite(reading: Reading, first: int, last: int, words: list[str]) -> Edit:
    text = " ".join(words)
    return Edit(
        reading.words[first].start, reading.words[last].end, match_case(text, "A" if _opening(reading, first) else "a")
    )


def _plain(reading: Reading, index: int) -> str:
    return reading.lower(index) if _opening(reading, index) else reading.words[index].text


def _preferred(reading: Reading, index: int, related: Callable[[str, str], bool]) -> Iterator[Edit]:
    """Related words that the masked LM finds likelier than the written one."""
    least = max(_LEAST_REPLACEMENT, -reading.surprise(index))
    words = [
        f.text
        for f in real_fillers(reading, index)
        if f.log_probability > least and related(reading.lower(index), f.text.lower())
    ]
    return (replace_by(reading, index, word) for word in words[:2])


def _deletion(reading: Reading, index: int) -> Iterator[Edit]:
    if reading.lower(index) in _DELETABLE:
        if not _opening(reading, index):
            yield reading.replacing(index, "")
        elif reading.spaced(index, index + 1):
            yield _rewrite(reading, index, index + 1, [reading.words[index + 1].text])


def _insertions(reading: Reading, index: int, allowed: frozenset[str]) -> Iterator[Edit]:
    if reading.gap_before(index).endswith(("-", "/")):
        return
    fillers = [
        f for f in reading.insertions(index) if f.text.lower() in allowed and f.log_probability > _LEAST_INSERTION
    ]
    for filler in fillers[:2]:
        words = f"{filler.text.lower()} {_plain(reading, index)}"
        yield reading.replacing(index, match_case(words, "A") if index == 0 and reading.text[0].isupper() else words)


def _forms(reading: Reading, index: int, *tags: str) -> Iterator[Edit]:
    forms = (inflect(reading.lower(index), tag) for tag in tags)
    return (replace_by(reading, index, form) for form in forms if form and form != reading.lower(index))


def _agreement(reading: Reading, index: int) -> Iterator[Edit]:
    word = reading.lower(index)
    if word in ("is", "are") and reading.lower(index - 1) == "i":
        yield replace_by(reading, index, "am")
    elif word in OTHER_NUMBER:
        yield replace_by(reading, index, OTHER_NUMBER[word])
    else:
        yield from _forms(reading, index, "VB" if word == inflect(word, "VBZ") else "VBZ")
        yield from _preferred(reading, index, is_other_form)


def _verb_form(reading: Reading, index: int) -> Iterator[Edit]:
    word = reading.lower(index)
    to = index if word == "to" else index - 1
    gerund = inflect(reading.lower(to + 1), "VBG")
    if reading.lower(to) == "to" and reading.spaced(to, to + 1) and gerund and gerund != reading.lower(to + 1):
        yield _rewrite(reading, to, to + 1, [gerund])
    if word != "to":
        preferred = list(_preferred(reading, index, is_other_form))
        yield from preferred or _forms(reading, index, "VB", "VBN", "VBG")
        if word.endswith("ing") and (base := inflect(word, "VB")):
            yield replace_by(reading, index, f"to {base}")


def _article(reading: Reading, index: int) -> Iterator[Edit]:
    if reading.lower(index) in ARTICLES:
        yield from _preferred(reading, index, is_other_form)
        yield from _deletion(reading, index)
    else:
        yield from _insertions(reading, index, ARTICLES)


def _number(reading: Reading, index: int) -> Iterator[Edit]:
    word = reading.lower(index)
    for singular in (word[:-1], word[:-2]):
        if singular in MASS_NOUNS:
            yield replace_by(reading, index, singular)
    yield from _forms(reading, index, "NN", "NNS")


def _confused(reading: Reading, index: int) -> Iterator[Edit]:
    word = reading.lower(index)
    if word in OPEN_OR_CLOSED:
        yield replace_by(reading, index, OPEN_OR_CLOSED[word])
    if word == "of" and reading.lower(index - 1).removesuffix("n't") in MODALS:
        yield replace_by(reading, index, "have")
        return
    yield from _preferred(reading, index, lambda a, b: is_other_form(a, b) or is_slip_of_the_finger(a, b))
    # A word of several tokens, such as "it's", is never among the fillers.
    for other in CONFUSED_WITH.get(word, ()):
        edit = replace_by(reading, index, other)
        if reading.edited(edit).numbers([index])[0].loss < reading.numbers([index])[0].loss:
            yield edit


def _word_order(reading: Reading, index: int) -> Iterator[Edit]:
    for first, order in (
        (index, (1, 0)),
        (index - 1, (1, 0)),
        (index, (1, 2, 0)),
        (index - 1, (1, 2, 0)),
        (index - 2, (2, 0, 1)),
    ):
        last = first + len(order) - 1
        if reading.spaced(first, last):
            yield _rewrite(reading, first, last, [_plain(reading, first + step) for step in order])


def _missing(reading: Reading, index: int) -> Iterator[Edit]:
    return _insertions(reading, index, _INSERTABLE)


def _extra(reading: Reading, index: int) -> Iterator[Edit]:
    yield from _deletion(reading, index)
    if reading.lower(index) in BE | PREPOSITIONS:
        yield from _preposition(reading, index)


def _preposition(reading: Reading, index: int) -> Iterator[Edit]:
    if reading.lower(index) in PREPOSITIONS:
        yield from _preferred(reading, index, lambda a, b: is_other_choice(reading, a, b))


def _word_form(reading: Reading, index: int) -> Iterator[Edit]:
    return _preferred(reading, index, is_other_form)


CORRECTIONS: dict[str, Callable[[Reading, int], Iterator[Edit]]] = {
    "agreement": _agreement,
    "verb-form": _verb_form,
    "article": _article,
    "number": _number,
    "confused-word": _confused,
    "word-order": _word_order,
    "missing-word": _missing,
    "extra-word": _extra,
    "preposition": _preposition,
    "word-form": _word_form,
    "spelling": _confused,
}
