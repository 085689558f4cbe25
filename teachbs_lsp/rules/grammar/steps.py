"""The edits that one opinion of the tagger calls for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.regional import is_respelling
from teachbs_lsp.english.sounds import FIRST_PART, takes_an
from teachbs_lsp.english.word_classes import ARTICLES, AUXILIARIES, BOUND_PREFIXES, MODALS
from teachbs_lsp.models.changes import CHANGES, change
from teachbs_lsp.models.opinion import Chances
from teachbs_lsp.models.tagging import OTHER_WORD, SENTENCE_END
from teachbs_lsp.prose.words import STAND_IN, match_case
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.related import are_opposed, is_matter_of_grammar, is_right_either_way
from teachbs_lsp.scoring.formulas import zipf

_LEAST_CHANCE = 0.12  # Below this the judge never lets an edit stand, so it is not worth a masked pass.
_LEAST_OF_AN_ACTION = 0.01  # Too little to be offered, even beside another.
_TIGHT_MARKS = (",", "'", ":")
_NEVER_HYPHENATED = AUXILIARIES - {"being"} | MODALS - {"will"}  # But "well-being" and "self-will".
_OTHER_CHECKS = ("spell", "splice", SENTENCE_END)


@dataclass(frozen=True)
class Option:
    action: str  # One of `tagging.ACTIONS`, or "insert".
    word: str  # What it puts in.
    edit: Edit
    chance: float


@dataclass(frozen=True)
class Step:
    """A unit, or the gap before it, with the ways to mend it; the likeliest first."""

    unit: int
    chance: float  # That it needs an edit of the best one's kind.
    options: tuple[Option, ...]

    @property
    def best(self) -> Option:
        return self.options[0]


def _opens_with_capital(evidence: Evidence, index: int) -> bool:
    return evidence.opens_clause(index) and evidence.units[index].text[0].isupper() and evidence.is_word(index)


def _inside(evidence: Evidence, index: int) -> str:
    """A unit as it is written when another comes before it."""
    text = evidence.units[index].text
    is_plain = evidence.is_ordinary(index) and text.split("'")[0] != "I" and evidence.tag(index) != "NNP"
    return text.lower() if is_plain and evidence.opens_clause(index) and evidence.is_whole else text


def _written(word: str) -> str:
    return word.capitalize() if word.split("'")[0] == "i" else word


def _in_place_of(evidence: Evidence, index: int, word: str) -> str:
    old = evidence.units[index].text
    return (
        _written(word)
        if old.split("'")[0] == "I" and not evidence.opens_clause(index)
        else match_case(_written(word), old)
    )


def _deletion(evidence: Evidence, index: int) -> Edit | None:
    units, (start, end, text) = evidence.units, evidence.units[index]
    if not evidence.is_word(index):
        is_tight = evidence.is_word(index - 1) and evidence.is_word(index + 1) and not evidence.is_spaced(index + 1)
        if text not in ",-'" or (is_tight and evidence.lower(index + 1)[0].isdigit()):
            return None
        if text == "-" and evidence.lower(index - 1) in BOUND_PREFIXES:
            return None
        if evidence.is_spaced(index) and evidence.is_spaced(index + 1):
            return Edit(units[index - 1].end, end, "")
        return Edit(start, end, " " * (is_tight and not evidence.is_spaced(index)))
    if evidence.is_spaced(index + 1) and (evidence.is_spaced(index) or not evidence.is_word(index - 1)):
        following = units[index + 1]
        if _opens_with_capital(evidence, index) and following.text.islower():
            return Edit(start, following.end, following.text.capitalize())
        return (
            None
            if evidence.lower(index - 1) == "-" and not evidence.is_spaced(index)
            else Edit(start, following.start, "")
        )
    return (
        Edit(units[index - 1].end, end, "") if evidence.is_spaced(index) and evidence.lower(index + 1) != "-" else None
    )


def _split(word: str) -> str | None:
    halves = [(word[:at], word[at:]) for at in range(1, len(word))]
    known = [
        pair
        for pair in halves
        if all(familiarity(h) is Familiarity.COMMON and (len(h) > 1 or h in "aAI") for h in pair)
    ]
    return " ".join(max(known, key=lambda pair: min(map(zipf, pair)))) if known else None


def _unit_edit(evidence: Evidence, index: int, action: str) -> Edit | None:
    start, end, text = evidence.units[index]
    if action == "delete":
        return _deletion(evidence, index)
    if not text[0].isalpha():
        return None
    if action in CHANGES or action == "split":
        new = _split(text) if action == "split" else change(action, text)
        is_first_capital = action in ("capital", "lower") and evidence.opens_clause(index)
        return Edit(start, end, new) if new and not is_first_capital else None
    if action not in ("join", "swap") or not (evidence.is_word(index + 1) and evidence.is_spaced(index + 1)):
        return None
    following = evidence.units[index + 1]
    if action == "join":
        joined = text + following.text.lower()
        return Edit(start, following.end, joined) if familiarity(joined) is Familiarity.COMMON else None
    first = following.text[0].upper() + following.text[1:] if _opens_with_capital(evidence, index) else following.text
    return Edit(start, following.end, f"{first} {_inside(evidence, index)}")


def _may_take(following: str, article: str) -> bool:
    """Not where the spelling plainly calls for the other article, nor where the sound is unknown: code, or "SPA"."""
    following = following.lstrip(" \"'(")
    part = FIRST_PART.match(following)
    if not part:
        return following[:1] != STAND_IN
    needs_an = takes_an(part[0])
    return not part[0].isupper() if needs_an is None else needs_an == (article == "an")


def _unit_options(evidence: Evidence, index: int) -> Iterator[Option]:
    opinion, (start, end, text) = evidence.opinion, evidence.units[index]
    if is_right_either_way(evidence, index):
        return
    for action, chance in opinion.actions[index].items():
        if chance < _LEAST_OF_AN_ACTION:
            break
        if action == "replace" and text[0].isalpha():
            for word, share in opinion.words[index].items():
                is_misheard = {text.lower(), word} == {"a", "an"} and not _may_take(evidence.text[end:], word)
                is_barred = are_opposed(text.lower(), word) or is_respelling(text.lower(), word)
                if word[0].isalpha() and not (is_misheard or is_barred):
                    yield Option(action, word, Edit(start, end, _in_place_of(evidence, index, word)), chance * share)
        elif edit := _unit_edit(evidence, index, action):
            yield Option(action, "" if action == "delete" else edit.text.lower(), edit, chance)


def _insertion(evidence: Evidence, index: int, word: str) -> Edit | None:
    units = evidence.units
    if word == "-":
        is_between_words = evidence.is_word(index - 1) and evidence.is_word(index) and evidence.is_spaced(index)
        fits = is_between_words and evidence.lower(index) not in _NEVER_HYPHENATED
        return Edit(units[index - 1].end, units[index].start, word) if fits else None
    if word in _TIGHT_MARKS:
        fits = evidence.is_spaced(index) and (
            evidence.is_word(index - 1) or evidence.lower(index - 1) in (")", STAND_IN)
        )
        return Edit(units[index - 1].end, units[index - 1].end, word) if fits else None
    if index == len(units) or not (evidence.is_word(index) or evidence.is_spaced(index) or index == 0):
        return (
            Edit(units[index - 1].end, units[index - 1].end, f" {_written(word)}")
            if evidence.is_word(index - 1)
            else None
        )
    start, end, _ = units[index]
    if not index or (_opens_with_capital(evidence, index) and evidence.lower(index - 1) != ":"):
        return Edit(start, end, f"{match_case(_written(word), evidence.text[start])} {_inside(evidence, index)}")
    return (
        Edit(start, start, f"{_written(word)} ")
        if evidence.is_spaced(index) or evidence.lower(index - 1) in '("'
        else None
    )


def _gap_options(evidence: Evidence, index: int) -> Iterator[Option]:
    for word, chance in evidence.opinion.insertions[index].items():
        if word not in (OTHER_WORD, SENTENCE_END) and (edit := _insertion(evidence, index, word)):
            yield Option("insert", word, edit, chance)


def _kind(name: str) -> str:
    """Of an action or an insertion. That another word belongs here is no reason to delete this one, or add a comma."""
    if name in _OTHER_CHECKS or name in ("delete", "swap", "join", "split", "-", *_TIGHT_MARKS):
        return name
    return "word"


def _step(unit: int, opinion: Chances, options: Iterator[Option]) -> Step | None:
    """Two actions may make the same edit, and then their chances add up."""
    first, chances = dict[Edit, Option](), Counter[Edit]()
    for option in options:
        first.setdefault(option.edit, option)
        chances[option.edit] += option.chance  # type: ignore[assignment]
    merged = tuple(Option(first[edit].action, first[edit].word, edit, total) for edit, total in chances.most_common())
    if not merged:
        return None
    kind = _kind(merged[0].word if merged[0].action == "insert" else merged[0].action)
    chance = sum(value for name, value in opinion.items() if _kind(name) == kind)
    return Step(unit, chance, merged) if chance > _LEAST_CHANCE else None


def _is_word_choice(evidence: Evidence, step: Step) -> bool:
    written = evidence.lower(step.unit)
    return step.best.action == "replace" and not (written in ARTICLES or is_matter_of_grammar(written, step.best.word))


def steps(evidence: Evidence) -> list[Step]:
    """The likeliest first. Misspellings, run-ons and the choice of a content word are left to their own checks."""
    opinion, found = evidence.opinion, []
    for chances, options in ((opinion.actions, _unit_options), (opinion.insertions, _gap_options)):
        for index, each in enumerate(chances):
            is_worth_it = sum(each.values()) > _LEAST_CHANCE and next(iter(each)) not in _OTHER_CHECKS
            if is_worth_it and (step := _step(index, each, options(evidence, index))):
                found.append(step)
    return sorted((step for step in found if not _is_word_choice(evidence, step)), key=lambda step: -step.chance)
