"""Names the rule that a correction follows, and says what is wrong.

Each family of rules has a function, which gives None for a correction that is not plainly its own. The tags
describe the sentence as it was written, and may be wrong at the faulty word, so the words around it count for more.
"""

from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.grammar.naming import marks, nouns, verbs, words
from teachbs_lsp.rules.grammar.naming.context import Change, Context

__all__ = ["Change", "name"]

_FAMILIES = (
    words.confused, words.negative, marks.mark, words.order, words.comparison, nouns.article, nouns.number,
    verbs.agreement, verbs.form, verbs.tense, nouns.pronoun, words.link, words.preposition, words.word_class,
)  # fmt: skip


def name(evidence: Evidence, change: Change) -> tuple[str, str]:
    """The rule's id, and the message."""
    here = Context(evidence, change)
    for family in _FAMILIES:
        if named := family(here):
            return named
    if not here.old:
        return "missing-word", f"Something seems to be missing {here.where}, such as {here.now}."
    if not here.new:
        return "extra-word", f"{here.was} is not needed here."
    return "word-form", f"{here.was} does not fit the words around it."
