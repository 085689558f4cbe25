"""Other words for a slot, on request."""

from teachbs_lsp.checks.corrections import replace_by
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.related import are_opposed, is_other_form, real_fillers
from teachbs_lsp.core.edit import Edit

_MOST = 8
_SIMILARITY_WEIGHT = 15  # Nats that a cosine of 1 is worth.


def _is_another_word(written: str, other: str) -> bool:
    return not (other == written or is_other_form(written, other) or are_opposed(written, other))


def alternatives(reading: Reading, index: int) -> list[Edit]:
    """Words that fit the slot, those nearest to the written word first. The writer judges their meaning."""
    written, model = reading.lower(index), reading.evidence.model
    merits: dict[str, float] = {}
    # After a copy of the sentence the model knows what was meant, and its other guesses are near in meaning.
    repeated = reading.edited(Edit(0, 0, f"{reading.text} "))
    for source, at in ((reading, index), (repeated, index + len(reading.words))):
        fillers = real_fillers(source, at) if reading.settings.language == "en" else source.fillers(at)
        others = [filler for filler in fillers if _is_another_word(written, filler.text.lower())]
        for filler in others:
            fit = filler.log_probability - others[0].log_probability
            merit = fit + _SIMILARITY_WEIGHT * model.similarity(written, filler.text)
            merits[filler.text] = max(merit, merits.get(filler.text, merit))
    return [replace_by(reading, index, text) for text in sorted(merits, key=lambda text: -merits[text])[:_MOST]]
