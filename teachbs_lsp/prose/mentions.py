"""Words that a sentence is about, or copies faults and all: mentions, words of a named language, and "[sic]"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from teachbs_lsp.english.lexicon import Familiarity, familiarity, is_foreign
from teachbs_lsp.english.names import names
from teachbs_lsp.prose.cleaning import Mapped
from teachbs_lsp.prose.spans import Span
from teachbs_lsp.prose.words import WORD

MOST_WORDS = 3  # A longer span is a quotation, or stress.
_SIC = re.compile(r"(?P<words>(?:\S++ ){0,2}?(?P<last>\S+?))(?: ?[\[(]sic[!.]?[\])]| sic\b)", re.IGNORECASE)
_ABOUT_WORDS = re.compile(
    r"\b(?:mis-?)?(?:spel(?:l|t|ls|led|lings?)|typos?|pronounc\w++|plural|abbreviation|synonym|slang"
    r"|(?:auto)?corrected|(?:un)?grammatical|(?:not an?|no such)(?: \w++)? word|past tense)\b",
    re.IGNORECASE,
)
_LEADS_TO_WORDS = re.compile(
    r"\b(?:words?|terms?|phrases?|verbs?|nouns?|forms?|variants?|writ(?:e|ing|ten)|(?:not|never|n't) (?:say|use)"
    r"|avoid|wrong|incorrect)(?: as| like| such as)?[:,]? $",
    re.IGNORECASE,
)
_GOES_ON_A_LIST = re.compile(r",? ?(?:(?:and|or|nor|not|instead of|rather than|for) )?")
_NAMED_BARE = re.compile(
    r"\b(?:[Tt]he (?:word|spelling|misspelling|typo)"
    r"|(?:mis)?spel(?:t|led|ls?|ling)(?: it| \w++(?= as))?(?: as)?) (?P<word>\w++)"
    r"|\b(?P<subject>\w++) is (?:an?|the) (?:\w++ )?(?:misspelling|typo)\b"
)
_LANGUAGE = re.compile(
    r"\b(?P<lead>[Ii]n|[Ff]rom(?: the)?|[Tt]he|[Aa]n?|is|or)?[ (](?:Old |Middle |Ancient )?(?P<name>[A-Z][a-z]++)"
    r"(?P<noun> (?:for|words?|terms?|names?|verbs?|nouns?|phrases?|expressions?|says?|calls?)\b|:)?"
)
_CUE = re.compile(
    r"spel|typo|pronounc|plural|abbrevi|synonym|slang|correct|gramma|tense|sic\b|word|term|phrase"
    r"|verb|noun|form\b|forms|variant|writ|say|\buse\b|avoid|wrong"
)
_MAY_NAME_A_LANGUAGE = re.compile(r"[A-Z][a-z]*(?:ish|ch|an|ese|ic|in|ek|i|sh|it|ew|u|og|ans|ue)\b")


def set_off(prose: Mapped, quoted: Sequence[Span]) -> list[Span]:
    """Short spans in quotation marks, or with markup on both sides, as italics have in every format."""
    text = prose.text
    gaps = [at for at in range(1, len(text)) if prose.ends[at - 1] < prose.starts[at]]
    marked_up = [
        (start, end)
        for start, end in (pairwise([0, *gaps, len(text)]) if gaps else ())
        if text[start].isalnum() and text[end - 1] != " " and not text[start - 1 : start].isalnum()
        if not text[end : end + 1].isalnum()
    ]
    return sorted(span for span in (*marked_up, *quoted) if len(WORD.findall(text, *span)) <= MOST_WORDS)


def _before_sic(text: str, quoted: Sequence[Span]) -> Iterator[Span]:
    """In a quotation the fault may lie a few words back, and after one, anywhere in it."""
    for found in _SIC.finditer(text) if "sic" in text.lower() else ():
        end = found.end("last")
        first, last = next((span for span in quoted if span[0] < end <= span[1] + 1), (found.start("last"), end + 2))
        yield first if last <= end else max(first, found.start()), found.end()


def _is_a_language(name: str) -> bool:
    return name != "English" and (name, "people") in names().get(name.lower(), ())


def _of_a_named_language(text: str, apart: Sequence[Span]) -> Iterator[Span]:
    named = [found for found in _LANGUAGE.finditer(text) if _is_a_language(found["name"])]
    if any(found["lead"] or found["noun"] for found in named):
        yield from (span for span in apart if any(map(_is_strange, WORD.findall(text, *span))))
    ends = {found.end() for found in named if found["noun"] or (found["lead"] or "").lower().startswith(("in", "from"))}
    for word in WORD.finditer(text) if ends else ():
        is_next = _is_strange(word[0]) and text[word.start() - 2 : word.start()] != ". " and word.start() - 1 in ends
        if is_next or is_foreign(word[0]):
            yield word.span()


def _is_strange(word: str) -> bool:
    return familiarity(word) is not Familiarity.COMMON


def _named_as_words(text: str, apart: Sequence[Span]) -> Iterator[Span]:
    is_about_words, listed_until = bool(_ABOUT_WORDS.search(text)), -1
    for start, end in apart:
        if (
            " " in text[start:end]
            and text[start:end].rstrip("\"'").endswith((".", "!", "?"))
            and text[start + 1].isupper()
        ):
            continue  # A short speech.
        is_listed = listed_until >= 0 and _GOES_ON_A_LIST.fullmatch(text, listed_until, start)
        if is_about_words or is_listed or _LEADS_TO_WORDS.search(text, max(start - 30, 0), start):
            yield start, end
            listed_until = end
    for found in _NAMED_BARE.finditer(text):
        if _is_strange(found[group := found.lastgroup or 0]):
            yield found.span(group)


def mentioned(prose: Mapped, quoted: Sequence[Span]) -> Iterator[Span]:
    """In one sentence, whose quotations are given."""
    text = prose.text
    has_cue, may_name_a_language = _CUE.search(text.lower()), _MAY_NAME_A_LANGUAGE.search(text, 1)
    apart = set_off(prose, quoted) if has_cue or may_name_a_language else []
    if has_cue:
        yield from _before_sic(text, quoted)
        yield from _named_as_words(text, apart)
    if may_name_a_language:
        yield from _of_a_named_language(text, apart)
