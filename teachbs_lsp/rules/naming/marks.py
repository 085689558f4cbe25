"""Commas, hyphens, apostrophes, capitals and spaces."""

from teachbs_lsp.english.word_classes import SUBORDINATORS, word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.naming.site import NOUN_TAGS, Named, Site

_COORDINATORS = word_set("and but or so yet")
_OPENS_CLAUSE = SUBORDINATORS | word_set("as once even")
_ASIDES = word_set("however therefore moreover nevertheless furthermore unfortunately")
_ASIDE_PHRASES = {("for", "example"), ("for", "instance"), ("of", "course"), ("in", "fact")}
_RELATIVES = word_set("which who whose where")


def _has_verb(site: Site, places: range) -> bool:
    return any(site.tag(place) in FINITE_TAGS for place in places)


def _starts_clause(site: Site, place: int) -> bool:
    """Whether a subject and its verb stand at a place after the comma."""
    verb = site.past(NOUN_TAGS | word_set("DT PRP PRP$ EX JJ JJR JJS CD RB"), place)
    has_subject = any(site.tag(at) != "RB" for at in range(place, verb))
    return site.tag(verb) == "FUSED" or (has_subject and site.tag(verb) in FINITE_TAGS)


def _missing_comma(site: Site) -> Named:
    before = range(-site.change.first, 0)
    is_first = len(site.clause(-1)) == len(before) > 0
    for near, pair in ((-1, (-2, -1)), (1, (1, 2))):
        places = pair if tuple(map(site.word, pair)) in _ASIDE_PHRASES else (near,) * (site.word(near) in _ASIDES)
        if places and site.word(places[0] - 1):
            return "comma-pair", f"{site.quote(*places)} needs a comma to set it apart."
    if site.word(1) in _COORDINATORS:
        if _has_verb(site, before) and _starts_clause(site, 2):
            return "comma-between-clauses", f"A new clause starts at {site.quote(1)}, so a comma goes before it."
    elif site.word(1) in _RELATIVES:
        return "comma-before-extra-clause", f"The clause with {site.quote(1)} adds a detail, so it needs a comma."
    elif (
        is_first
        and site.tag(1) not in FINITE_TAGS - {"FUSED"}
        and (site.word(before.start) in _OPENS_CLAUSE or not _has_verb(site, before))
        and (site.tag(before.start) in ("IN", "RB", "TO", "VBG", "VBN", "WRB", "UH") or _starts_clause(site, 1))
    ):
        opening = site.quote(before.start, -1) if len(before) < 6 else f"that end in {site.quote(-1)}"
        return "comma-after-opening", f"A comma is missing after the opening word{'s' * (len(before) > 1)} {opening}."
    return "missing-mark", f"A comma is missing {site.where}."


def _stray_comma(site: Site) -> Named:
    before = range(-site.change.first, 0)
    if site.word(1) == "that" or (site.word(1) in word_set("what whether how why if") and site.is_verb(-1)):
        return "comma-before-that-clause", f"No comma goes before {site.quote(1)} here."
    is_subject = site.tag(-1) in NOUN_TAGS and len(site.clause(-1)) == len(before) and not _has_verb(site, before)
    if is_subject and site.tag(1) in FINITE_TAGS - {"FUSED"}:
        return "comma-after-subject", f"This comma parts the verb {site.quote(1)} from its subject."
    return "stray-mark", f"The comma {site.where} is not needed."


def _hyphen(site: Site) -> Named:
    if site.removed:
        return "stray-mark", f"{site.quote(-1, 1)} needs no hyphen here."
    rule = "hyphen-in-modifier" if site.tag(2) in NOUN_TAGS else "missing-mark"
    return rule, f"{site.quote(-1)} and {site.quote(1)} work as one word here, so they need a hyphen."


def _apostrophe(site: Site) -> Named:
    if site.added == "'" and site.word(-1).endswith("s"):
        return "possessive-apostrophe", f"{site.quote(-1)} names an owner here, so it needs an apostrophe."
    if not site.is_one_for_one or site.tag(0) in ("FUSED", "PRP", "PRP$", "EX", "WP", "DT", "VB"):
        return None
    if site.new.endswith("'s") and site.new[:-3] in site.old and "'" not in site.old and site.head:
        return "possessive-apostrophe", f"{site.was} names an owner here, so it needs “'s”."
    if site.old.endswith("'s") and site.old[:-3] in site.new and "'" not in site.new:
        rule = "stray-mark" if site.new == site.old[:-2] else "plural-apostrophe"
        return rule, f"{site.was} does not name an owner here, so it needs no apostrophe."
    return None


def name(site: Site) -> Named:
    if site.old == site.new:
        if site.now.islower():
            return "letter-case", f"{site.was} is not a name here, so it needs no capital."
        return "letter-case", f"{site.was} is written {site.now} here."
    if site.old.replace(" ", "") == site.new.replace(" ", ""):
        if len(site.change.new) == 1:
            return "split-word", f"{site.was} is one word here."
        return "joined-words", f"{site.was} is written apart here."
    if site.added == ",":
        return _missing_comma(site)
    if site.removed == ",":
        return _stray_comma(site)
    if "-" in (site.added, site.removed) and site.word(-1).isalnum() and site.word(1).isalnum():
        is_dash = site.removed and site.evidence.is_spaced(site.index(0))
        return ("stray-mark", f"The dash {site.where} is not needed.") if is_dash else _hyphen(site)
    if named := _apostrophe(site):
        return named
    if any(unit[0].isalnum() for unit in site.change.old + site.change.new):
        return None
    if site.old:
        return "stray-mark", f"The mark {site.was} is not needed here."
    return "missing-mark", f"The mark {site.now} is missing {site.where}."
