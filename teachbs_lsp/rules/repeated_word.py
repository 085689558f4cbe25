"""The same word twice, or the same few words."""

from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

_MEANT = word_set("very really so no far long many much bye ha blah now yes well knock tut night chop hush etc")
# Right in "he had had enough" and "what it is is a start", so the tagger must want one of them gone.
_SOMETIMES_RIGHT = word_set("had that is was do her it you in on")
# Unlike a preposition or a pronoun, none of these can both end one phrase and start the next.
_NEVER_RIGHT = word_set("an the and or my your its our their")
_MOST_WORDS = 4


def _is_unwanted(evidence: Evidence, first: int, stop: int) -> bool:
    return evidence.has_tagger and sum(each.get("delete", 0) for each in evidence.opinion.actions[first:stop]) > 0.5


@sentence_check
def doubled_words(evidence: Evidence) -> Iterator[Proposal]:
    units, seconds = evidence.units, evidence.repeats
    if evidence.is_mostly_doubled:
        yield Proposal("doubled-text", *units[seconds[0]][:2], "Most words in this sentence are written twice.")
        return
    for second in seconds:
        first, word = second - 1, evidence.lower(second)
        is_hyphenated = "-" in (evidence.lower(first - 1), evidence.lower(second + 1))
        if (
            word in _MEANT
            or is_hyphenated
            or not (evidence.is_ordinary(second) and (evidence.is_ordinary(first) or not first))
        ):
            continue
        if word not in _SOMETIMES_RIGHT or _is_unwanted(evidence, first, second + 1):
            one, two = units[first], units[second]
            yield Proposal(
                "word-twice",
                one.start,
                two.end,
                f"{quoted(two.text)} is written twice.",
                (one.text,),
                has_no_correct_reading=word in _NEVER_RIGHT,
            )


@sentence_check
def doubled_phrases(evidence: Evidence) -> Iterator[Proposal]:
    """Some are meant, as in "from time to time to check", so the tagger must want a word gone."""
    units, lower = evidence.units, [unit.text.lower() for unit in evidence.units]
    for size in range(2, _MOST_WORDS + 1):
        for first in range(len(units) - 2 * size + 1):
            middle, stop = first + size, first + 2 * size
            if lower[first] != lower[middle] or lower[first:middle] != lower[middle:stop]:
                continue
            is_phrase = len(set(lower[first:middle])) > 1 and all(map(evidence.is_word, range(first, middle)))
            if is_phrase and _is_unwanted(evidence, first, stop):
                start = units[first].start
                once = evidence.text[start : units[middle - 1].end]
                yield Proposal("word-twice", start, units[stop - 1].end, f"{quoted(once)} is written twice.", (once,))
