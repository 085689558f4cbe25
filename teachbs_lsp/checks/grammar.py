"""Slips that the adapter finds in one unmasked pass, alone or with the masked LM's support."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from teachbs_lsp.checks.awkward import deserves_a_mask
from teachbs_lsp.checks.corrections import CORRECTIONS, replace_by
from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.related import is_other_choice, is_other_form, real_fillers
from teachbs_lsp.checks.verify import verified
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.english.forms import same_lemma
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.word_classes import ARTICLES, AUXILIARIES, CONFUSED_WITH, MASS_NOUNS, PREPOSITIONS
from teachbs_lsp.models.masked import Filler
from teachbs_lsp.prose.builder import Kind
from teachbs_lsp.scoring.fluency import zipf

_LEAST_KIND = 0.12
_CLEAR_KIND = 0.7
_MOST_TRIED = 6
_MESSAGES = {
    "agreement": "“{}” does not seem to agree with the word that it goes with.",
    "verb-form": "“{}” looks like the wrong form of the verb here.",
    "article": "“{}” looks like the wrong article here, or none is needed.",
    "missing-article": "An article seems to be missing before “{}”.",
    "number": "“{}” seems to have the wrong number (singular or plural).",
    "confused-word": "“{}” may be mistaken for a similar word.",
    "word-order": "The word order around “{}” looks wrong.",
    "missing-word": "A word seems to be missing before “{}”.",
    "extra-word": "“{}” does not seem to belong here.",
    "preposition": "“{}” looks like the wrong preposition here.",
    "word-form": "“{}” looks like the wrong form of the word here.",
    "word-choice": "“{}” is not the usual word here.",
    "spelling": "“{}” may be a typo for a similar word.",
    "": "The grammar around “{}” looks wrong.",
}


def _is_checkable(reading: Reading, index: int) -> bool:
    word = reading.lower(index)
    is_known = standing(word) is Standing.COMMON or word == "i" or word[:-1] in MASS_NOUNS
    is_reference_style = index == 0 and word.endswith("s") and reading.opinion.tags[0] == "VBZ"  # "Returns the sum."
    is_optional = word == "to" and same_lemma(reading.lower(index - 1), "help")  # "It helps (to) keep order."
    is_excused = is_optional or (is_reference_style and word not in AUXILIARIES)
    return is_known and reading.is_ordinary(index) and not is_excused


def _name_without_article(reading: Reading, index: int) -> Flag | None:
    """As in "the prices in USA". Nothing else about a name is ours to judge."""
    text, doubt = reading.words[index].text, reading.opinion.slip[index]
    is_known_name = text[0].isupper() and len(text) > 1 and standing(text) is not Standing.UNKNOWN
    if not (is_known_name and doubt > reading.thresholds.slip - 0.1 and reading.lower(index - 1) in PREPOSITIONS):
        return None
    fixes = verified(reading, [reading.replacing(index, f"the {text}")], least_gain=doubt * 0.7)
    return _flag(reading, index, "article", fixes) if fixes and reading.kind is not Kind.HEADING else None


def _flag(reading: Reading, index: int, kind: str, fixes: tuple[Edit, ...]) -> Flag:
    if kind == "article" and reading.lower(index) not in ARTICLES:
        kind = "missing-article"
    covered = [index]
    if fixes:
        covered += [at for at, word in enumerate(reading.words) if fixes[0].start <= word.start < fixes[0].end]
    start, end = reading.words[min(covered)].start, reading.words[max(covered)].end
    fixes = tuple(fix for fix in fixes if start <= fix.start and fix.end <= end)
    return Flag(min(covered), max(covered), "grammar", _MESSAGES[kind].format(reading.words[index].text), fixes)


def _found_by_adapter(reading: Reading, index: int) -> Flag | None:
    doubt, kinds, thresholds = reading.opinion.slip[index], reading.opinion.kinds(index), reading.thresholds
    likely = [kind for kind, chance in kinds.items() if chance > _LEAST_KIND][:3] or [next(iter(kinds))]
    if not reading.is_whole and likely[0] in ("article", "missing-word") and reading.lower(index) not in ARTICLES:
        return None  # Headings and notes leave small words out on purpose.
    if reading.is_crowded(index):
        least = (thresholds.mended_slip + thresholds.slip) / 2 if likely[0] == "agreement" else thresholds.slip
        is_vague = kinds[likely[0]] < _CLEAR_KIND and doubt < 1 - (1 - thresholds.slip) / 4
        if likely[0] == "word-order" or doubt <= least or is_vague:
            return None
        likely = [kind for kind in likely if kind != "word-order"]
    tried: dict[Edit, str] = {}
    candidates = ((edit, kind) for kind in likely for edit in CORRECTIONS[kind](reading, index))
    for edit, kind in islice(candidates, _MOST_TRIED):
        tried.setdefault(edit, kind)
    if fixes := verified(reading, tried, least_gain=doubt * 0.7):
        return _flag(reading, index, tried[fixes[0]], fixes)
    return (
        _flag(reading, index, likely[0] if kinds[likely[0]] > _CLEAR_KIND else "", ())
        if doubt > thresholds.slip
        else None
    )


def _sounds_mismatched(reading: Reading, index: int) -> bool:
    """Whether "a" or "an" might not suit the next word. Spelling cannot settle it; the masked LM can."""
    following = reading.lower(index + 1)[:1]
    return (reading.lower(index), bool(following) and following in "aeiouh") in (("a", True), ("an", False))


class _Suspicion(NamedTuple):
    """What the adapter's slight doubts about a word point to."""

    form: bool
    confusion: bool
    misuse: bool


def _suspicion(reading: Reading, index: int) -> _Suspicion:
    word, doubt, gate = reading.lower(index), reading.opinion.slip[index], reading.thresholds.gate
    if reading.is_crowded(index):
        form = doubt > reading.thresholds.mended_slip or _sounds_mismatched(reading, index)
        return _Suspicion(form, form and word in CONFUSED_WITH, False)
    return _Suspicion(
        form=doubt > 2.5 * gate or _sounds_mismatched(reading, index),
        # The adapter has met the less common of the confused words too seldom to know them.
        confusion=word in CONFUSED_WITH and (doubt > gate or zipf(word) < 4.8),
        misuse=reading.opinion.choice[index] > 1.6 * gate,
    )


def _misuse(reading: Reading, index: int, suspicion: _Suspicion, filler: Filler, lead: float) -> str:
    """The kind of slip, if any, that a related word's lead shows although adjusted loss is not high."""
    word, opinion, score = reading.lower(index), reading.opinion, filler.log_probability
    if word in PREPOSITIONS:
        is_insisted_on = suspicion.form and score > -0.15 and lead > -1.7
        is_doubted = opinion.slip[index] + opinion.choice[index] > 0.3 and score > -1.3 and lead > -1
        return "preposition" if is_insisted_on or is_doubted else ""
    is_near = reading.evidence.model.similarity(word, filler.text) > 0.3
    return "word-choice" if (is_near and lead > 1) or (score > -0.25 and lead > 0.5) else ""


def _found_by_masking(reading: Reading, index: int) -> Flag | None:
    """A word that the adapter doubts only a little, but for which the masked LM all but insists on a near one."""
    word, suspicion = reading.lower(index), _suspicion(reading, index)
    if not any(suspicion):
        return None
    numbers = reading.numbers([index])[0]
    is_for_awkward = numbers.adjusted_loss > reading.settings.threshold
    for filler in real_fillers(reading, index)[:3]:
        other, lead = filler.text.lower(), filler.log_probability + numbers.loss - reading.thresholds.margin
        if filler.log_probability < -1.7:
            break
        if suspicion.confusion and other in CONFUSED_WITH[word] and lead > -1:
            kind = "article" if word in ARTICLES else "confused-word"
        elif suspicion.form and lead > 0 and is_other_form(word, other):
            kind = "article" if word in ARTICLES else "word-form"
        elif suspicion.misuse and not is_for_awkward and is_other_choice(reading, word, other):
            kind = _misuse(reading, index, suspicion, filler, lead)
        else:
            continue
        if kind and (fixes := verified(reading, [replace_by(reading, index, filler.text)], least_gain=-0.02)):
            return _flag(reading, index, kind, fixes)
    return None


def _cleared_by(reading: Reading, flag: Flag) -> set[int]:
    """One slip often casts doubt on two words, and its fix clears both."""
    corrected = reading.edited(flag.fixes[0])
    before, after = reading.opinion.slip, corrected.opinion.slip
    shift = len(after) - len(before)
    others = {at: at + shift * (at > flag.last) for at in range(len(before)) if not flag.first <= at <= flag.last}
    return {at for at, moved in others.items() if after[moved] < before[at] / 3}


def _will_be_masked(reading: Reading, index: int) -> bool:
    """By this check or by the next."""
    is_suspect = any(_suspicion(reading, index)) and _is_checkable(reading, index) and not reading.is_obscured(index)
    return is_suspect or deserves_a_mask(reading, index)


def check(reading: Reading) -> Iterator[Flag]:
    if reading.is_label:
        return
    doubts, cleared = reading.opinion.slip, set[int]()
    reading.numbers(at for at in range(len(doubts)) if _will_be_masked(reading, at))  # One batch is quickest.
    for index in sorted(range(len(doubts)), key=lambda at: -doubts[at]):
        if index in cleared or reading.is_obscured(index):
            continue
        if _is_checkable(reading, index):
            flag = _found_by_adapter(reading, index) if doubts[index] > reading.thresholds.mended_slip else None
            flag = flag or _found_by_masking(reading, index)
        else:
            flag = _name_without_article(reading, index)
        if flag:
            yield flag
            if flag.fixes:
                cleared |= _cleared_by(reading, flag)
