"""Faults of a whole sentence show only in the tagger's upper layers. Its parts of speech say when to run them."""

from collections.abc import Sequence

from teachbs_lsp.english.word_classes import SUBJECT_PRONOUNS, SUBORDINATORS
from teachbs_lsp.models.tagging import FINITE_TAGS


def may_be_broken(units: Sequence[str], tags: Sequence[str]) -> bool:
    """Whether a sentence has the shape of a fragment or of a comma splice."""
    verbs = [at for at, tag in enumerate(tags) if tag in FINITE_TAGS]
    if units[-1] != "." or tags[0] == "VB":
        return False
    if not verbs:
        return True
    if units[0].lower() in SUBORDINATORS:
        return "," not in units
    subjects = (at + 1 for at in range(verbs[0], verbs[-1]) if units[at] == ",")
    return any(tags[at] == "FUSED" or (units[at].lower() in SUBJECT_PRONOUNS and at + 1 in verbs) for at in subjects)
