"""A sentence with no main verb or no subject."""

import re
from collections.abc import Iterator

from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.english.word_classes import SUBORDINATORS, word_set
from teachbs_lsp.models.adapter import FINITE_TAGS
from teachbs_lsp.prose.builder import Kind
from teachbs_lsp.prose.words import STAND_IN

_FEWEST_WORDS = 4
# Greetings, thanks and answers, which nobody expects to be whole sentences.
_FORMULAS = word_set(
    "dear hi hello hey good best kind warm regards cheers thanks thank many happy merry congratulations welcome "
    "sorry yes no not nothing please hope looking see sincerely yours love what how oh ok okay sure"
)
_NOT_A_PLAIN_STATEMENT = re.compile(rf"[\":;{STAND_IN}—–]|\.\.\.|^[('\[]")
_MESSAGES = {
    "no-verb": "This sentence seems to have no main verb.",
    "no-subject": "This sentence seems to have no subject.",
    "dependent": "This clause cannot stand alone: the sentence seems to have no main clause.",
}


def _agrees_with_tags(reading: Reading, fault: str) -> bool:
    tags, opening = reading.opinion.tags, reading.lower(0)
    verbs = [at for at, tag in enumerate(tags) if tag in FINITE_TAGS]
    if tags[0] == "VB":  # An imperative.
        return False
    if fault == "no-subject":  # "Returns the sum." is how reference docs are written.
        return verbs[:1] == [0] and (tags[0] != "VBZ" or opening in ("is", "has"))
    if fault == "dependent":
        return opening in SUBORDINATORS | {"which", "even"}
    return not verbs or any(tag in ("WDT", "WP", "WRB", "IN", "PRP") for tag in tags[: verbs[0]])


def check(reading: Reading) -> Iterator[Flag]:
    text = reading.text
    is_statement = text.endswith(".") and text[0].isupper() and not _NOT_A_PLAIN_STATEMENT.search(text)
    if reading.kind is not Kind.PARAGRAPH or not is_statement or len(reading.words) < _FEWEST_WORDS:
        return
    if reading.lower(0) in _FORMULAS or sum(word.text.islower() for word in reading.words) * 2 < len(reading.words):
        return
    chances = reading.opinion.fragment()
    fault = max(_MESSAGES, key=chances.__getitem__)
    if 1 - chances["whole"] > reading.thresholds.fragment and _agrees_with_tags(reading, fault):
        yield Flag(0, 0, "fragment", _MESSAGES[fault])
