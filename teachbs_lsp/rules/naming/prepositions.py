"""Prepositions that are missing, needless or wrong."""

from teachbs_lsp.english.word_classes import PREPOSITIONS, word_set
from teachbs_lsp.rules.naming.site import Named, Site
from teachbs_lsp.rules.naming.verb_words import helper

_PREPOSITIONS = PREPOSITIONS | word_set("as like")
_TIMES = word_set(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august "
    "september october november december morning afternoon evening night noon midnight weekend day week month year "
    "century spring summer autumn winter o'clock birthday"
)
_LENGTHS = word_set("seconds minutes hours days weeks months years decades centuries ages")
# Words whose preposition is fixed, whatever follows it.
_PARTNERS = {
    "about": "worry think complain care talk",
    "at": "good bad look laugh smile stare arrive",
    "for": "wait pay ask look search apply responsible famous reason need demand suitable ready prepare",
    "from": "suffer different differ benefit prevent protect recover come far borrow",
    "in": "interested believe succeed participate result increase decrease rise fall invest involved arrive interest",
    "of": "afraid proud aware capable full tired consist think dream cause lack advantage example kind number care",
    "on": "depend rely focus concentrate insist based spend impact effect influence keen dependent comment",
    "to": "listen belong married similar lead refer reply respond according related solution answer access attention "
    "due equal contribute explain compared addition",
    "with": "agree deal cope satisfied familiar angry pleased compare communicate associated",
}


def _partner(site: Site) -> bool:
    """Whether the word before it calls for the new preposition."""
    words = {site.word(-1), site.word(-1).removesuffix("s"), *site.roots(-1)}
    return not words.isdisjoint(_PARTNERS.get(site.new, "").split())


def _time(site: Site) -> int | None:
    start = site.past({"DT", "PRP$"}, 1)
    for at in (start, start + 1):
        word = site.word(at)
        if word.removesuffix("s") in _TIMES or (len(word) == 4 and word.isdigit() and word[:2] in ("18", "19", "20")):
            return at
    return None


def name(site: Site) -> Named:
    if site.new in _PREPOSITIONS and (not site.old or site.old in _PREPOSITIONS):
        if site.old and site.new == "for" and not _LENGTHS.isdisjoint(site.clause(1)[:3]):
            return "for-or-since", f"A length of time takes “for”, not {site.was}."
        if _partner(site):
            return "fixed-preposition", f"{site.quote(-1)} goes with {site.now} here."
        if site.new in ("in", "on", "at") and (at := _time(site)):
            return "preposition-of-time", f"{site.quote(1, at)} takes {site.now} here."
        if site.old:
            return "preposition-choice", f"{site.was} is not the usual preposition here."
        return "missing-preposition", f"A preposition such as {site.now} is missing {site.where}."
    if site.removed in _PREPOSITIONS and not (site.old == "to" and site.is_verb(1)):
        is_after_verb = site.is_verb(-1) and not helper(site.word(-1))
        needs = f"{site.quote(-1)} needs no {site.was}" if is_after_verb else f"{site.was} is not needed"
        return "extra-preposition", f"{needs} here."
    return None
