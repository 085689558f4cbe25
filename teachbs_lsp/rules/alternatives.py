"""Other words for a slot, on request."""

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.related import are_opposed, is_other_form, real_fillers

_SIMILARITY_WEIGHT = 15  # Nats that a cosine of 1 is worth.


def _is_another_word(written: str, other: str) -> bool:
    return not (other == written or is_other_form(written, other) or are_opposed(written, other))


def alternatives(evidence: Evidence, index: int) -> list[Edit]:
    """Words that fit a unit's place, those nearest to the written word first. The writer judges their meaning."""
    start, end, text = evidence.units[index]
    merits: dict[str, float] = {}
    # After a copy of the sentence the model knows what was meant, and its other guesses are near in meaning.
    repeated = evidence.edited(Edit(0, 0, f"{evidence.text} "))
    for source, at in ((evidence, index), (repeated, index + len(evidence.units))):
        fillers = real_fillers(source, at) if evidence.settings.base_language == "en" else source.fillers(at)
        others = [filler for filler in fillers if _is_another_word(text.lower(), filler.text.lower())]
        for filler in others:
            fit = filler.log_probability - others[0].log_probability
            merit = fit + _SIMILARITY_WEIGHT * evidence.models.similarity(text, filler.text)
            merits[filler.text] = max(merit, merits.get(filler.text, merit))
    return [Edit(start, end, match_case(word, text)) for word in sorted(merits, key=lambda word: -merits[word])]
