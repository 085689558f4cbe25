"""Names the rule that a correction follows, and says what is wrong.

Each family of rules has a module, whose `name` gives None for a correction that is not plainly its own. The tags
describe the sentence as it was written, and may be wrong at the faulty word, so the words around it count for more.
"""

from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.naming import (
    agreement,
    articles,
    comparison,
    confused,
    links,
    marks,
    negatives,
    nouns,
    order,
    prepositions,
    pronouns,
    tenses,
    verb_forms,
    word_class,
)
from teachbs_lsp.rules.naming.site import Change, Site

__all__ = ["Change", "name"]

_FAMILIES = (
    confused, negatives, marks, order, comparison, articles, nouns, agreement, verb_forms, tenses, pronouns, links,
    prepositions, word_class,
)  # fmt: skip


def name(evidence: Evidence, change: Change) -> tuple[str, str]:
    """The rule's id, and the message."""
    site = Site(evidence, change)
    if site.removed[:1].isalpha() and site.removed in (site.word(-1), site.word(1)):
        return "word-twice", f"{site.was} is written twice."
    for family in _FAMILIES:
        if named := family.name(site):
            return named  # type: ignore[no-any-return]
    if not site.old:
        return "missing-word", f"Something seems to be missing {site.where}, such as {site.now}."
    if not site.new:
        return "extra-word", f"{site.was} is not needed here."
    return "word-form", f"{site.was} does not fit the words around it."
