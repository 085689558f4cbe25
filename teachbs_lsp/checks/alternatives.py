"""Other words for a slot, on request."""

from teachbs_lsp.checks.corrections import replace_by
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.related import real_fillers
from teachbs_lsp.prose.edit import Edit

_MOST = 8
_SIMILARITY_WEIGHT = 12  # Nats that a cosine of 1 is worth.


def alternatives(reading: Reading, index: int) -> list[Edit]:
    """Words that fit the slot, those nearest to the written word first. The writer judges their meaning."""
    written, model = reading.lower(index), reading.evidence.model
    fillers = real_fillers(reading, index) if reading.settings.language == "en" else reading.fillers(index)
    merits = {f.text: f.log_probability + _SIMILARITY_WEIGHT * model.similarity(written, f.text) for f in fillers}
    best = sorted((text for text in merits if text.lower() != written), key=lambda text: -merits[text])
    return [replace_by(reading, index, text) for text in best[:_MOST]]
