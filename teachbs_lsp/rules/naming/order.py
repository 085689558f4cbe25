"""The same words in another order."""

from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.rules.naming.site import NOUN_TAGS, QUESTION_WORDS, Named, Site
from teachbs_lsp.rules.naming.verb_words import helper

_MID_ADVERBS = word_set("always never often usually sometimes rarely seldom also already still just ever probably")


def _question_word(site: Site) -> int | None:
    """The place of one that opens this clause, alone or with a word or two, as in "how old"."""
    for place in (-1, -2, -3):
        if site.word(place) in QUESTION_WORDS:
            return place
        if site.tag(place) not in NOUN_TAGS | {"JJ", "RB"}:
            break
    return None


def name(site: Site) -> Named:
    old, new, asking = site.old.split(), site.new.split(), _question_word(site)
    is_indirect = asking is not None and site.tag(asking - 1)[:1] in ("V", "P", "J", "N", "I") and bool(old)
    is_reordered = len(old) > 1 and sorted(old) == sorted(new)
    drops_do = bool(old) and helper(old[0]) == "do" and "'" not in old[0] and len(new) == len(old) - 1
    if asking and is_indirect and helper(old[0]) and (is_reordered or (drops_do and "not" not in old)):
        message = f"{site.quote(asking)} starts a question inside a sentence, so the order is that of a statement."
        return "indirect-question", message
    if not is_reordered:
        return None
    if site.is_question and helper(new[0]) and not helper(old[0]):
        return "question-order", f"In a question, “{new[0]}” goes before the subject."
    tags = [site.evidence.tag(at) for at in range(site.change.first, site.change.stop)]
    for at, moved in ((0, old[0] == new[-1]), (-1, old[-1] == new[0])):
        if moved and (old[at] in _MID_ADVERBS or (tags[at] == "RB" and old[at].endswith("ly"))):
            return "adverb-position", f"The adverb “{old[at]}” is in the wrong place."
    if tags[0] in NOUN_TAGS and tags[-1] == "JJ" and old[-1] == new[0]:
        return "adjective-before-noun", f"The adjective “{old[-1]}” goes before {site.quote(0)}."
    return "word-order", f"The words {site.was} are in the wrong order."
