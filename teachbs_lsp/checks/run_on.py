"""Two sentences joined by nothing, or by only a comma."""

from collections.abc import Iterator

from teachbs_lsp.checks.flag import Flag
from teachbs_lsp.checks.reading import Reading
from teachbs_lsp.checks.verify import rescore
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.models.adapter import FINITE_TAGS
from teachbs_lsp.prose.builder import Kind

_COMMA_SPLICE = 0.8  # Writers splice on purpose, so this much of the way from the threshold to 1 is added.


def _fixes(reading: Reading, index: int) -> tuple[Edit, ...]:
    left, right = reading.words[index - 1], reading.words[index]

    def joined(link: str, word: str = right.text) -> Edit:
        return Edit(left.start, right.end, f"{left.text}{link} {word}")

    fillers = reading.edited(joined(", and")).fillers(index)
    link = next((filler.text for filler in fillers if filler.text in ("and", "but", "so")), "and")
    edits = (joined(".", right.text[0].upper() + right.text[1:]), joined(f", {link}"), joined(";"))
    # The adapter has not seen two sentences at once; if the semicolon mends the join, so does a full stop.
    return edits if all(rescore(reading, edit).gain > 0.2 for edit in edits[1:]) else ()


def check(reading: Reading) -> Iterator[Flag]:
    if reading.kind is Kind.HEADING:
        return
    opinion, least = reading.opinion, reading.thresholds.run_on
    verbs = [at for at, tag in enumerate(opinion.tags) if tag in FINITE_TAGS]
    for index in range(2, len(reading.words) - 1):
        if not (verbs and verbs[0] < index <= verbs[-1]):
            continue
        gap = reading.gap_before(index)
        if gap == " " and opinion.fused_join[index] > least:
            message = "Two sentences seem to run together here."
        elif (
            gap == ", " and opinion.comma_join[index] > least + (1 - least) * _COMMA_SPLICE and '"' not in reading.text
        ):
            message = "Two sentences seem to be joined here by only a comma."
        else:
            continue
        yield Flag(index - 1, index, "run-on", message, _fixes(reading, index))
