"""A word that the everyday lexicon lacks. The judge tells a slip from a name or a term."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

from rapidfuzz.distance import OSA

from teachbs_lsp.english.lexicon import Familiarity, familiarity, is_foreign
from teachbs_lsp.english.names import name_words
from teachbs_lsp.english.word_classes import FUNCTION_WORDS, MASS_NOUNS, is_computing_term
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.features import log_odds
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.rules.spelling.error_model import Guess, guesses, weights
from teachbs_lsp.rules.spelling.irregular import has_a_regular_ending
from teachbs_lsp.rules.spelling.lessons import lesson
from teachbs_lsp.rules.spelling.neighbours import sound
from teachbs_lsp.rules.spelling.suggestions import Suggestion, as_written, stem, suggestions
from teachbs_lsp.rules.spelling.vocabulary import (
    is_established_term,
    is_listed,
    is_usually_a_slip,
    oddness,
    pair_count,
    randomness,
)
from teachbs_lsp.scoring.formulas import zipf

_WORD_SHAPE = re.compile(r"[A-Za-z][a-z]+(?:'[a-z]+)?|[A-Z]{2,}")
_LONGEST = 30
_MOSTLY_RIGHT = ("rare", "name", "lower name", "acronym")
_AFFIXED = re.compile(
    r"(?:un|re|de|pre|non|sub|co|mis|bio|geo|eco|multi|micro|macro|inter|intra|auto|hyper|meta|anti|semi|poly|neuro)(.+)"
)
_SUFFIXED = re.compile(r"(.+?)(?:able|ability|ness|less|like|ish|ers?|i[sz](?:e[ds]?|ing|ation)|wise|ism|y)")
_COMMON = 3.5  # As a Zipf frequency: about the 15,000 commonest words.
_CLEAR = 0.95  # The chance of a suggestion that needs no judge.
_SHOWN = 0.03  # A suggestion is shown if it has this share of the best one's chance.


def is_shouted(evidence: Evidence, index: int) -> bool:
    """Whether a word in capitals stands among ordinary words in capitals, unlike an acronym."""
    near = (unit.text for unit in evidence.units[max(index - 3, 0) : index + 4])
    return any(len(text) > 1 and text.isupper() and familiarity(text.lower()) is Familiarity.COMMON for text in near)


def sort_of(evidence: Evidence, index: int) -> str:
    """The sort of strange word that a unit is, or "" if it is no matter for this check."""
    text = stem(evidence, index)
    if familiarity(text) is Familiarity.COMMON or len(text) > _LONGEST or not _WORD_SHAPE.fullmatch(text):
        return ""
    word, is_name = text.lower(), familiarity(text.capitalize()) is Familiarity.COMMON
    if word in name_words():
        return ""
    if is_computing_term(word) or word.removesuffix("s") in MASS_NOUNS or (is_name and not text.islower()):
        return ""
    if text.isupper():
        return "shouted" if is_shouted(evidence, index) else "acronym" if len(text) > 4 else ""
    if not text.islower():
        return "first" if evidence.opens_clause(index) or evidence.kind is Kind.HEADING else "name"
    return "lower name" if is_name else "rare" if familiarity(text) is Familiarity.RARE else "unknown"


def _is_part(part: str) -> bool:
    return len(part) > 3 and is_listed(part) and familiarity(part) is Familiarity.COMMON


def _is_term(word: str) -> bool:
    return is_computing_term(word) or is_established_term(word)


def _is_nonsense(word: str) -> bool:
    return word.isalpha() and not (zipf(word) or _is_term(word))


def _longest_piece(pieces: Iterable[str]) -> int:
    return max((len(piece) for piece in pieces if is_listed(piece) or _is_term(piece)), default=0)


def _is_prefixed(word: str) -> bool:
    """Such a word may be coined, as "debounced" is."""
    return bool((found := _AFFIXED.fullmatch(word)) and _is_part(found[1]))


def _word_features(word: str) -> dict[str, float]:
    suffixed = _SUFFIXED.fullmatch(word)
    return {
        "zipf": zipf(word),
        "high zipf": max(zipf(word) - 2.5, 0),
        "never seen": not zipf(word),
        "length": min(len(word), 10) / 4,
        "short": max(5 - len(word), 0),
        "oddness": oddness(word),
        "very odd": max(oddness(word) - 3.5, 0) * min(len(word), 8) / 4,
        "odd and never seen": 0 if zipf(word) else max(oddness(word) - 3, 0) * min(len(word), 8) / 4,
        "random letters": 0 if zipf(word) else max(randomness(word), 0) / 2,  # An abbreviation is odd too.
        "foreign": is_foreign(word),
        "prefixed": _is_prefixed(word),
        "suffixed": bool(suffixed and (_is_part(suffixed[1]) or _is_part(suffixed[1] + "e"))),
        "compound": any(_is_part(word[:at]) and _is_part(word[at:]) for at in range(4, len(word) - 3)),
        "starts with a word": _longest_piece(word[:at] for at in range(3, len(word) - 1)) / len(word),
        "ends with a word": _longest_piece(word[at:] for at in range(2, len(word) - 2)) / len(word),
        "has a term in it": any(_is_term(word[:at]) or _is_term(word[-at:]) for at in range(3, len(word))),
        "plural of a rare word": word.endswith("s") and familiarity(word[:-1]) is Familiarity.RARE,
    }


def _place_features(evidence: Evidence, index: int) -> dict[str, float]:
    beside = [at for at in (index - 1, index + 1) if evidence.lower(at)]
    touching = {evidence.lower(at) for at in beside if not evidence.is_spaced(max(at, index))}
    is_capital = evidence.units[index].text.istitle()
    return {
        "hyphenated": "-" in touching,
        "in an identifier": not touching.isdisjoint("_/\\@#=<>*+&$%{}~") or STAND_IN in touching,
        "dotted": any(
            evidence.lower(at) == "." and not evidence.is_spaced(at + 1) and evidence.is_word(at + 1) for at in beside
        ),
        "enclosed": sum(not evidence.is_spaced(max(at, index)) and evidence.lower(at) in "\"'()[]" for at in beside)
        == 2,
        "beside a capital": is_capital and any(at and evidence.units[at].text.istitle() for at in beside),
        "beside a number": any(evidence.lower(at)[0].isdigit() for at in beside),
        "beside a strange word": any(
            evidence.lower(at).isalpha() and familiarity(evidence.units[at].text) is not Familiarity.COMMON
            for at in beside
        ),
        "has code": STAND_IN in evidence.text,
        "has terms": any(_is_term(evidence.lower(at)) for at in evidence.words if at != index),
        "beside nonsense": any(_is_nonsense(evidence.lower(at)) for at in range(index - 2, index + 3) if at != index),
        "used again": sum(unit.text == evidence.units[index].text for unit in evidence.units) > 1,
    }


def _guess_features(word: str, best: Suggestion) -> dict[str, float]:
    meant, distance = best.guess.text, OSA.distance(word, best.guess.text)
    return {
        "has a guess": 1,
        "slip": best.guess.score / 4,
        "guess's chance": log_odds(best.chance) / 3,
        "one edit": distance == 1,
        "edits a letter": 5 * distance / len(word),
        "commoner by": min(zipf(meant) - zipf(word), 3) / 2,
        "hardly commoner": max(zipf(word) + 1.5 - zipf(meant), 0),
        "parted": " " in meant,
        "pair count": math.log(pair_count(*meant.split()) + 1) / 2 if " " in meant else 0,
        "guess is inside": meant in word and len(word) - len(meant) > word.startswith(meant),
        "clipped": meant.startswith(word),
        "guess fits": (best.features["after the word before"] + best.features["before the next word"]) / 3,
        "tagger's guess": best.features.get("tagger's guess", 0),
    }


def _tagger_features(evidence: Evidence, index: int, plain_guess: str) -> dict[str, float]:
    """The commonest slips are all over the web, so the tagger's silence says little for a plain one."""
    if " " in plain_guess and FUNCTION_WORDS.issuperset(plain_guess.split()):
        return {"plain": 1, "plain: small words joined": 1}
    opinion = evidence.opinion
    spell = sum(opinion.actions[index].get(action, 0) for action in ("spell", "split"))
    if plain_guess:
        return {"plain": 1, "plain: spell": spell, "plain: tagged as a name": evidence.tag(index) == "NNP"}
    return {
        "spell": log_odds(spell) / 3,
        "doubt": log_odds(opinion.doubt(index)) / 3,
        "suspicion": log_odds(opinion.suspicion[index]) / 3,
        "tagged as a name": evidence.tag(index) == "NNP",
    }


def _features(evidence: Evidence, index: int, groups: list[str], ranked: list[Suggestion]) -> dict[str, float]:
    """Each feature has a weight for all words, and one more for each group that this word is in."""
    word = stem(evidence, index).lower()
    features = _word_features(word) | _place_features(evidence, index)
    features |= _guess_features(word, ranked[0]) if ranked else {}
    plain_guess = ranked[0].guess.text if "near miss" in groups and groups[0] not in _MOSTLY_RIGHT else ""
    features |= _tagger_features(evidence, index, plain_guess) if evidence.has_tagger else {}
    features["listed as rare"] = familiarity(stem(evidence, index)) is Familiarity.RARE
    grouped = {f"{group}: {name}": value / 2 for group in groups for name, value in features.items() if value}
    return dict.fromkeys(groups, 1.0) | features | grouped


def _is_near_miss(word: str, best: Guess) -> bool:
    """Whether a word is very like a slip for a common one."""
    if " " in best.text:  # Unlike "lockfile".
        is_coined = FUNCTION_WORDS.isdisjoint(best.text.split()) or not pair_count(*best.text.split())
    elif len(word) < 5:  # Any short term is one letter from some word.
        is_coined = len(best.text) < 3 or (sorted(word) != sorted(best.text) and sound(word) != sound(best.text))
    else:  # Such as "ctypes".
        is_coined = word.endswith(best.text) and word[0] != best.text[0]
    is_name = familiarity(word.capitalize()) > familiarity(word)
    return best.score > weights("limits")["near miss"] and not (is_coined or is_name)


def is_likely_a_slip(word: str) -> bool:
    """Of a lower-case word that the everyday lexicon lacks, by its letters alone."""
    if _is_term(word):
        return False
    if is_usually_a_slip(word) or has_a_regular_ending(word):
        return True
    best = guesses(word)[:1] if len(word) <= _LONGEST else ()
    is_listed_as_rare = familiarity(word) is Familiarity.RARE  # As are both "docker" and "dependancy".
    return any(
        _is_near_miss(word, each) and (not is_listed_as_rare or sound(word) == sound(each.text)) for each in best
    )


def _sounds_like(word: str, other: str) -> bool:
    return word[0] == other[0] and (sound(word) == sound(other) or sorted(word) == sorted(other))


def weigh_word(evidence: Evidence, index: int, sort: str) -> Proposal:
    text, start = stem(evidence, index), evidence.units[index].start
    ranked = suggestions(evidence, index)
    shown = [each.guess for each in ranked if ranked[0].chance >= _SHOWN and each.chance >= _SHOWN * ranked[0].chance]
    is_near_miss = bool(shown) and _is_near_miss(text.lower(), shown[0])
    groups = [sort, *["near miss", f"{sort} near miss"] * is_near_miss, *["far from any word"] * (not shown)]
    # A writer repeats a spelling that goes by ear, as in "oportunity", but hardly one slip of the finger: "upsert".
    is_habit = is_near_miss and (is_usually_a_slip(text.lower()) or _sounds_like(text.lower(), shown[0].text))
    is_in_doubt = bool(ranked) and ranked[0].chance < weights("limits")["in doubt"]
    rule, message = lesson(text, shown[0].text if shown else "")
    return Proposal(
        rule,
        start,
        start + len(text),
        message,
        tuple(as_written(guess.text, text) for guess in shown),
        "spelling" if evidence.has_tagger else "spelling-alone",
        _features(evidence, index, groups, ranked),
        may_be_term=not is_habit or zipf(shown[0].text) < _COMMON or sort in ("name", "acronym"),
        needs_reading=sort in _MOSTLY_RIGHT or is_in_doubt or (_is_prefixed(text.lower()) and not is_habit),
    )


def misspelling(evidence: Evidence, index: int) -> Proposal | None:
    sort, word = sort_of(evidence, index), stem(evidence, index).lower()
    if not sort or is_established_term(word):
        return None
    if sort == "rare" and is_usually_a_slip(word):
        sort = "unknown"
    if (
        sort in _MOSTLY_RIGHT
        and evidence.has_tagger
        and evidence.opinion.suspicion[index] < weights("limits")["suspicion"]
    ):
        return None  # Such a word is hardly ever a slip, so its neighbours are not worth finding.
    proposal = weigh_word(evidence, index, sort)
    is_clear = "near miss" in proposal.features and proposal.features["guess's chance"] >= log_odds(_CLEAR) / 3
    # The commonest slips are all over the web, so the judge half takes them for words.
    is_plain = sort in ("unknown", "first") and is_clear and is_usually_a_slip(word)
    return replace(proposal, judge="", fixes=proposal.fixes[:1]) if is_plain else proposal
