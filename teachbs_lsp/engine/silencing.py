"""Which flags the writer has ruled out: by dictionary, by dismissing them, or by house style."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.results import Finding, StoredFinding
from teachbs_lsp.engine.house_style import HouseStyle
from teachbs_lsp.engine.placement import covered
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.engine.records import fingerprint, locator, may_be_dismissed
from teachbs_lsp.engine.resolver import Flag
from teachbs_lsp.engine.revision import common_ends
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import is_computing_term
from teachbs_lsp.prose.sentences import Sentence
from teachbs_lsp.prose.words import WORD

# The codes that a fingerprint in dismissed.json may have been made with.
_FINGERPRINT_CODES = ("spelling", "grammar", "awkward", "repeated-word", "run-on", "fragment")
_MOST_DISMISSED_WORDS = 3
_BEYOND_DOUBT = 0.9  # A finding this likely is not put down to a strange word beside it, or to a house's habits.

Source = Literal["dismissal", "fingerprint", "dictionary", "house-style", "baseline", "settings"]
Cause = tuple[Source, str]


class Silenced(NamedTuple):
    finding: Finding
    by: Source  # "fingerprint" is a dismissal that is stored as a hash, as in dismissed.json.
    word: str = ""  # The one that a dictionary accepts, or the rule or code that the settings turn off.
    entry: StoredFinding | None = None  # Of a dismissal.

    @property
    def is_dismissed(self) -> bool:
        return self.by in ("dismissal", "fingerprint")


def is_about_the_word(rule: str, word: str) -> bool:
    """Whether a dictionary can answer a finding on this word. "She go" is no matter for one."""
    declared = rules()[rule]
    is_strange = declared.code == "grammar" and familiarity(word) is not Familiarity.COMMON
    return bool(WORD.fullmatch(word)) and ("dictionary" in declared.silenced_by or is_strange)


def belongs_in_a_dictionary(finding: Finding) -> bool:
    """Whether to offer that. Listing an everyday word such as "of" would hide real errors wherever it stands."""
    return is_about_the_word(finding.rule, finding.prose) and familiarity(finding.prose) is not Familiarity.COMMON


def is_known(word: str, profile: Profile) -> bool:
    """Whether our word lists, a dictionary or the house style have the word."""
    is_house_word = profile.style is not None and profile.style.uses_word(word)
    return (
        familiarity(word) is not Familiarity.UNKNOWN
        or is_computing_term(word)
        or profile.accepts(word)
        or is_house_word
    )


def _at_fault(sentence: Sentence, flag: Flag, indexes: range) -> range:
    """Those of a flag's words that its first fix changes: none for a mark or a missing word."""
    if not flag.fixes:
        return indexes if WORD.search(sentence.text, flag.start, flag.end) else range(0)
    old, new = [word.text for word in sentence.words], WORD.findall(flag.edits()[0].apply(sentence.text))
    first, kept = common_ends(old, new)
    return range(first, len(old) - kept)


def _strange_words(sentence: Sentence, flag: Flag, indexes: range, at_fault: range) -> list[str]:
    """The uncommon words that may be the flag's whole cause, under any code. The tagger doubts their neighbours too."""
    if flag.code == "grammar" and flag.probability < _BEYOND_DOUBT:
        at_fault = range(max(indexes.start - 1, 0), indexes.stop + 1)
    near = () if flag.code == "repeated-word" else sentence.words[at_fault.start : at_fault.stop]
    return [word.text for word in near if familiarity(word.text) is not Familiarity.COMMON]


def _dictionary_word(sentence: Sentence, flag: Flag, indexes: range, profile: Profile) -> str | None:
    at_fault = _at_fault(sentence, flag, indexes)
    alone = [sentence.words[each[0]].text for each in (indexes, at_fault) if len(each) == 1]
    words = [word for word in alone if is_about_the_word(flag.rule, word)]
    return next(filter(profile.accepts, words + _strange_words(sentence, flag, indexes, at_fault)), None)


def _is_outweighed(text: str, words: list[str], flag: Flag, flagged: list[str], style: HouseStyle) -> bool:
    """Whether the house's usage speaks for the written words at least as much as for the first suggestion."""
    is_house_word = any(map(style.uses_content_word, flagged))
    if not flag.fixes:
        return is_house_word
    new = set(WORD.findall(flag.fixes[0].lower())) - {word.lower() for word in flagged}
    if any(map(style.uses_content_word, new)):  # Such as "returns" for "return": the house has both.
        return False
    preference = style.preference(words, WORD.findall(flag.edits()[0].apply(text)))
    return preference > 0 or (preference == 0 and is_house_word)


def _is_house_style(sentence: Sentence, flag: Flag, indexes: range, style: HouseStyle) -> bool:
    words = [word.text for word in sentence.words]
    flagged, at_fault = words[indexes.start : indexes.stop], _at_fault(sentence, flag, indexes)
    strange = _strange_words(sentence, flag, indexes, at_fault)
    if any(familiarity(word) is Familiarity.UNKNOWN and style.uses_word(word) for word in strange):
        return True
    if "house-style" not in rules()[flag.rule].silenced_by:
        return False
    if flag.code == "repeated-word":  # "The buffer buffer" names a parameter.
        return style.uses_content_word(flagged[0])
    if len(flagged) == 1 and familiarity(flagged[0]) is not Familiarity.COMMON and flag.code != "grammar":
        return style.uses_word(flagged[0])
    is_word_choice = flag.code == "awkward" or flag.rule == "wrong-word"
    if is_word_choice and style.is_term(flagged[0]):
        return True
    if flag.code == "capital":  # House style keeps no capitals.
        return False
    is_usual = any(style.uses_phrase(words, each[0], each[-1]) for each in (indexes, at_fault) if each)
    is_doubtful = flag.probability < _BEYOND_DOUBT or not flag.fixes or rules()[flag.rule].needs_reading
    return is_usual or (is_doubtful and _is_outweighed(sentence.text, words, flag, flagged, style))


def _fingerprints(sentence: Sentence, flag: Flag, indexes: range) -> Iterator[str]:
    """Its own, and those that the same fault may have had under another code, or on words that overlap or adjoin it."""
    words, reach = sentence.words, flag.code != "spelling"  # A misspelling is never its neighbour's fault.
    yield fingerprint(flag.code, sentence.text, words[indexes[0]].start, words[indexes[-1]].end)
    for first in range(max(indexes.start - reach - _MOST_DISMISSED_WORDS + 1, 0), indexes.stop + reach):
        for last in range(max(first, indexes.start - reach), min(first + _MOST_DISMISSED_WORDS, len(words))):
            start, end = words[first].start, words[last].end
            yield from (fingerprint(code, sentence.text, start, end) for code in _FINGERPRINT_CODES)


def silencer(sentence: Sentence, flag: Flag, profile: Profile) -> Cause | None:
    """What silences the flag wherever its sentence stands. A dismissal is for one place, which the listing finds."""
    indexes = covered(sentence.words, flag.start, flag.end)
    if profile.dictionaries and (word := _dictionary_word(sentence, flag, indexes, profile)):
        return "dictionary", word
    if profile.style and _is_house_style(sentence, flag, indexes, profile.style):
        return "house-style", ""
    is_restored = profile.restored and locator("", sentence.text, flag.start, flag.end) in profile.restored
    dismissed = () if is_restored else profile.dismissed
    if any(not each.isdisjoint(_fingerprints(sentence, flag, indexes)) for each in dismissed if each):
        return "fingerprint", ""
    return None


def is_silenced(sentence: Sentence, flag: Flag, profile: Profile) -> bool:
    """For a score, which a sentence's copies share."""
    own = locator(flag.rule, sentence.text, flag.start, flag.end)
    return silencer(sentence, flag, profile) is not None or may_be_dismissed(own, profile.dismissals, in_place=True)
