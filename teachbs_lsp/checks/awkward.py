"""Word choice: high adjusted loss, confirmed by a related word that the model clearly prefers."""

from collections.abc import Iterator

from teachbs_lsp.checks.corrections import replace_by
from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.related import LEAST_SIMILARITY, LOOSE_SIMILARITY, is_other_choice, real_fillers
from teachbs_lsp.checks.verify import verified
from teachbs_lsp.english.lexicon import Standing, standing
from teachbs_lsp.english.word_classes import PREPOSITIONS
from teachbs_lsp.models.masked import Filler

_LEAST_FILLER = -2.0
_NEARLY_CERTAIN = -0.25
_FEWEST_UNFINISHED = 6


def _unexpected(reading: Reading, index: int) -> Flag:
    return Flag(index, index, "awkward", f"“{reading.words[index].text}” reads awkwardly here.")


def plain_rule(reading: Reading) -> Iterator[Flag]:
    """Every word whose adjusted loss is over the threshold."""
    indexes = [at for at in range(len(reading.words)) if not reading.beside_stand_in(at)]
    for index, numbers in zip(indexes, reading.numbers(indexes), strict=True):
        if numbers.adjusted_loss > reading.settings.threshold:
            yield _unexpected(reading, index)


def passes_gate(reading: Reading, index: int) -> bool:
    """Whether the unmasked pass doubts a word enough for a masked pass to be worth its cost."""
    opinion, gate = reading.opinion, reading.thresholds.gate
    return opinion.choice[index] > gate or opinion.slip[index] > 4 * gate


def deserves_a_mask(reading: Reading, index: int) -> bool:
    return (
        passes_gate(reading, index)
        and not reading.is_obscured(index)
        and reading.is_ordinary(index)
        and standing(reading.lower(index)) is Standing.COMMON
    )


def _confirms(reading: Reading, word: str, filler: Filler, is_far_off: bool) -> bool:
    """In a fixed phrase, where the model is all but certain, the right word may lie further off."""
    least = LOOSE_SIMILARITY / (1 + is_far_off) if filler.log_probability > -0.1 else LEAST_SIMILARITY
    return is_other_choice(reading, word, filler.text, least)


def _keeps_the_meaning(reading: Reading, word: str, filler: Filler) -> bool:
    """The less sure the model is of a filler, the nearer it must be to the written word."""
    return filler.log_probability > -0.5 or reading.evidence.model.similarity(word, filler.text) > 0.3


def _is_in_a_jumble(reading: Reading, index: int) -> bool:
    """Whether the words on both sides are over the threshold too, on average."""
    if not reading.spaced(index - 1, index + 1):
        return False
    return sum(each.adjusted_loss for each in reading.numbers((index - 1, index + 1))) > 2 * reading.settings.threshold


def _needs_no_related_word(reading: Reading, index: int, beyond: float, likely: list[Filler]) -> bool:
    """`beyond` is how far adjusted loss lies over the second threshold. The less that is, the surer the adapter."""
    if len(reading.words) < _FEWEST_UNFINISHED and not reading.is_whole:  # A label gives the model little to go on.
        return False
    doubt = reading.opinion.choice[index] + reading.opinion.slip[index]
    if reading.is_crowded(index):
        return (beyond > 0 and doubt > 0.8) or (beyond > -1 and _is_in_a_jumble(reading, index))
    breaks_a_fixed_phrase = any(filler.log_probability > _NEARLY_CERTAIN for filler in likely)
    return (beyond > -1 and doubt > 1.2) or (beyond > 0 and doubt > 0.3) or (beyond > 2 and breaks_a_fixed_phrase)


def check(reading: Reading) -> Iterator[Flag]:
    if reading.is_label:
        return
    thresholds = reading.thresholds
    indexes = [at for at in range(len(reading.words)) if deserves_a_mask(reading, at)]
    for index, numbers in zip(indexes, reading.numbers(indexes), strict=True):
        excess, word = numbers.adjusted_loss - reading.settings.threshold, reading.lower(index)
        is_crowded = reading.is_crowded(index)
        if excess <= (2 if is_crowded else 0):
            continue
        least = max(_LEAST_FILLER, thresholds.margin + 1 - numbers.loss)
        beyond = excess - thresholds.unconfirmed - is_crowded
        likely = [filler for filler in real_fillers(reading, index) if filler.log_probability > least]
        better = [filler for filler in likely if _confirms(reading, word, filler, is_far_off=beyond > 0)]
        if better:
            edits = [replace_by(reading, index, f.text) for f in better if _keeps_the_meaning(reading, word, f)]
            what = "preposition" if word in PREPOSITIONS else "word"
            message = f"“{reading.words[index].text}” is not the usual {what} here."
            yield Flag(index, index, "awkward", message, verified(reading, edits[:3], least_gain=-0.02))
        elif _needs_no_related_word(reading, index, beyond, likely):
            yield _unexpected(reading, index)
