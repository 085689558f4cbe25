"""Misspellings: a word that the lexicon lacks, near a commoner word that fits the context."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.verify import MOST_SUGGESTIONS, rescore
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.word_classes import FUNCTION_WORDS, is_computing_term
from teachbs_lsp.prose.builder import Kind
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.scoring.calibration import calibration, weighted
from teachbs_lsp.scoring.fluency import logistic, zipf

_VOCABULARY = 80_000
_TRIED_IN_CONTEXT = 3
_COST_OF_AN_EDIT = 5.0  # In nats.
_PLAIN_COST = 12
_LEAST_DOUBT = 0.003
_LEAST_DOUBT_IN_A_NAME = 0.2  # For a word in a run of capitalised ones.
_COINAGE_COST = 15  # Jargon, or a word built from real ones, is left alone unless a neighbour fits better than this.


class Neighbour(NamedTuple):
    text: str
    edits: float


@cache
def _vocabulary() -> list[str]:
    import wordfreq

    return list(wordfreq.top_n_list("en", _VOCABULARY))


def _sound(word: str) -> str:
    """The consonants of a word, without doubles: what a writer who spells by ear gets right."""
    letters = word.replace("ph", "f").translate(str.maketrans("ckzq", "ssss"))
    return "".join(b for a, b in zip(" " + letters, letters, strict=False) if b != a and b not in "aeiouy'")


def _is_everyday(word: str) -> bool:
    return (len(word) > 1 or word == "a") and standing(word) is Standing.COMMON and zipf(word) > 4.3


@lru_cache(maxsize=2_000)
def neighbours(word: str) -> tuple[Neighbour, ...]:
    """Real words that a writer could have meant, the likeliest first."""
    reach = 1 if len(word) <= 3 else 2 if len(word) <= 8 else 3
    found = []
    for other, distance, _ in process.extract(word, _vocabulary(), scorer=OSA.distance, score_cutoff=reach, limit=150):
        text = other if standing(other) else other.title()
        by_ear = _sound(other) == _sound(word) or sorted(other) == sorted(word)
        is_word = standing(text) and (len(other) > 1 or other in "ai")
        if distance and (distance < 3 or by_ear) and is_word and zipf(other) > zipf(word):
            found.append(Neighbour(text, distance * (0.7 if by_ear else 1) + 0.3 * (other[0] != word[0])))
    for left, right in ((word[:at], word[at:]) for at in range(1, len(word) - 1)):
        if {left, right} & FUNCTION_WORDS and all(map(_is_everyday, (left, right))):
            found.append(Neighbour(f"{left} {right}", 1.6))
    return tuple(sorted(found, key=lambda near: near.edits * _COST_OF_AN_EDIT - 1.5 * zipf(near.text))[:12])


def _is_built_from_words(word: str) -> bool:
    """Like "debounces", "lockfile" and "vinegary": no dictionary lists them all."""

    def known(part: str) -> bool:
        return len(part) >= 4 and standing(part) is Standing.COMMON and zipf(part) > 2.5

    prefixes = (
        "un",
        "re",
        "de",
        "pre",
        "non",
        "sub",
        "co",
        "mis",
        "bio",
        "geo",
        "eco",
        "multi",
        "micro",
        "inter",
        "auto",
    )
    suffixes = ("able", "ness", "less", "like", "ish", "er", "ers", "y")
    return (
        any(word.startswith(prefix) and known(word[len(prefix) :]) for prefix in prefixes)
        or any(word.endswith(suffix) and known(word[: -len(suffix)]) for suffix in suffixes)
        or any(known(word[:at]) and known(word[at:]) for at in range(4, len(word) - 3))
    )


def is_suspect(reading: Reading, index: int) -> bool:
    text = reading.words[index].text
    looks_like_a_word = text.replace("'", "").isalpha() and text.isascii() and text[1:].islower()
    return looks_like_a_word and not is_computing_term(text) and standing(text) is not Standing.COMMON


def rank(reading: Reading, index: int) -> list[tuple[float, Neighbour]]:
    """The likeliest neighbours, each with its cost: surprise in this context plus the edits that it takes."""
    written, near = reading.words[index].text, neighbours(reading.lower(index))
    if not near:
        return []
    fillers = {filler.text.lower(): -filler.log_probability for filler in reversed(reading.fillers(index))}
    costs = []
    for place, neighbour in enumerate(near):
        surprise = fillers.get(neighbour.text.lower())
        if surprise is None and place < _TRIED_IN_CONTEXT and neighbour.edits < near[0].edits + 1:
            corrected = reading.edited(reading.replacing(index, match_case(neighbour.text, written)))
            parts = range(index, index + neighbour.text.count(" ") + 1)
            # A rare word's tokens are masked together, which overstates its surprise.
            surprise = min(sum(map(corrected.surprise, parts)), 26 - 2.3 * zipf(neighbour.text))
        if surprise is not None:
            costs.append((surprise + _COST_OF_AN_EDIT * neighbour.edits, neighbour))
    return sorted(costs)


def features(reading: Reading, index: int, ranked: list[tuple[float, Neighbour]]) -> list[float]:
    """The inputs of the fitted decision, for a word that has neighbours."""
    text, word, (cost, best) = reading.words[index].text, reading.lower(index), ranked[0]
    capital, opens = text[0].isupper(), reading.opens_clause(index)
    return [
        1,
        reading.opinion.slip_logit[index] / 4,
        cost < _PLAIN_COST and zipf(best.text) - zipf(word) > 1,
        cost / 10,
        best.edits,
        zipf(word),
        max(zipf(word) - 2.5, 0),
        zipf(best.text) - zipf(word),
        min(len(word), 10) / 5,
        capital and opens,
        capital and not opens,
        standing(text) is Standing.RARE,
        _is_built_from_words(word),
        "-" in (reading.gap_before(index), reading.gap_before(index + 1)),
        word[:-1] == best.text or word == best.text[:-1] or word[1:] == best.text or word[2:] == best.text,
    ]


def _is_no_word(reading: Reading, index: int) -> bool:
    """For a word with no likely neighbour: gibberish, or an invention that the adapter is sure about."""
    word, doubt, thresholds = reading.words[index], reading.opinion.slip[index], reading.thresholds
    if not word.text.islower() or standing(word.text) is not Standing.UNKNOWN or zipf(word.text) > 2:
        return False
    if reading.is_crowded(index):  # Among other slips, an unknown word is less likely to be jargon.
        return doubt > (thresholds.slip if _is_built_from_words(word.text) else thresholds.mended_slip)
    return doubt > (1 - (1 - thresholds.slip) / 2 if _is_built_from_words(word.text) else thresholds.slip)


def _is_misspelled(reading: Reading, index: int, ranked: list[tuple[float, Neighbour]]) -> bool:
    (cost, best), word = ranked[0], reading.lower(index)
    if cost > _COINAGE_COST and _is_built_from_words(word):
        return False
    may_be_jargon = (len(word) <= 4 or zipf(word) > 1.3) and best.edits >= 1  # Like "npm": short, or known on the web.
    if cost > _COINAGE_COST and may_be_jargon and not reading.is_crowded(index):
        return False
    # The commonest misspellings are all over the web, so the adapter takes them for words.
    is_plain = best.edits <= 1 and zipf(best.text) > zipf(word) + 1 and cost < _PLAIN_COST
    if is_plain and standing(reading.words[index].text) is Standing.UNKNOWN and len(word) > 4:
        return True
    chance = logistic(weighted(calibration()["spelling"], features(reading, index, ranked)))
    return chance > reading.thresholds.spelling


def _could_be_misspelled(reading: Reading, index: int) -> bool:
    """Whether a neighbour would convict the word if it fitted perfectly. Most jargon is spared the masked passes."""
    near = neighbours(reading.lower(index))
    return any(_is_misspelled(reading, index, [(_COST_OF_AN_EDIT * each.edits, each)]) for each in near)


def _passes_for_a_name(reading: Reading, index: int) -> bool:
    words = reading.words
    if words[index].text[0].islower() or reading.opens_clause(index) or reading.kind is Kind.HEADING:
        return False
    beside = (at for at in (index - 1, index + 1) if 0 < at < len(words) and words[at].text != "I")
    is_part_of_one = any(words[at].text[0].isupper() and reading.spaced(*sorted((at, index))) for at in beside)
    return reading.opinion.slip[index] < (_LEAST_DOUBT_IN_A_NAME if is_part_of_one else _LEAST_DOUBT)


def check(reading: Reading) -> Iterator[Flag]:
    for index, word in enumerate(reading.words):
        if index in reading.claimed or not is_suspect(reading, index) or _passes_for_a_name(reading, index):
            continue
        ranked = rank(reading, index) if _could_be_misspelled(reading, index) else []
        if ranked and _is_misspelled(reading, index, ranked):
            close = [near.text for cost, near in ranked[:MOST_SUGGESTIONS] if cost < ranked[0][0] + 3]
            edits = [reading.replacing(index, match_case(text, word.text)) for text in close]
            fixes = tuple(
                edit for edit in edits if rescore(reading, edit).left <= max(reading.opinion.slip[index], 0.3)
            )
            yield Flag(index, index, "spelling", f"“{word.text}” looks misspelled.", fixes)
        elif _is_no_word(reading, index):
            yield Flag(index, index, "spelling", f"“{word.text}” does not look like an English word.")
