"""Names corrections of commas, hyphens, apostrophes, capitals and spaces."""

from teachbs_lsp.english.word_classes import FUNCTION_WORDS, SUBORDINATORS, word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.grammar.naming.context import NOUN_TAGS, Context, Named

_COORDINATORS = word_set("and but or so yet")
_OPENS_CLAUSE = SUBORDINATORS | word_set("as once even")
_ASIDES = word_set("however therefore moreover nevertheless furthermore unfortunately")
_ASIDE_PHRASES = {("for", "example"), ("for", "instance"), ("of", "course"), ("in", "fact")}
_RELATIVES = word_set("which who whose where")


def _has_verb(here: Context, places: range) -> bool:
    return any(here.tag(place) in FINITE_TAGS for place in places)


def _starts_clause(here: Context, place: int) -> bool:
    """Whether a subject and its verb stand at a place after the comma."""
    verb = here.past(NOUN_TAGS | word_set("DT PRP PRP$ EX JJ JJR JJS CD RB"), place)
    has_subject = any(here.tag(at) != "RB" for at in range(place, verb))
    return here.tag(verb) == "FUSED" or (has_subject and here.tag(verb) in FINITE_TAGS)


def _missing_comma(here: Context) -> Named:
    before = range(-here.change.first, 0)
    is_first = len(here.clause(-1)) == len(before) > 0
    for near, pair in ((-1, (-2, -1)), (1, (1, 2))):
        places = pair if tuple(map(here.word, pair)) in _ASIDE_PHRASES else (near,) * (here.word(near) in _ASIDES)
        if places and here.word(places[0] - 1):
            return "comma-pair", f"{here.quote(*places)} needs a comma to set it apart."
    if here.word(1) in _COORDINATORS:
        if _has_verb(here, before) and _starts_clause(here, 2):
            return "missing-mark", f"A new clause starts at {here.quote(1)}, so a comma goes before it."
    elif here.word(1) in _RELATIVES:
        return "missing-mark", f"The clause with {here.quote(1)} adds a detail, so it needs a comma."
    elif (
        is_first
        and here.tag(1) not in FINITE_TAGS - {"FUSED"}
        and (here.word(before.start) in _OPENS_CLAUSE or not _has_verb(here, before))
        and (here.tag(before.start) in ("IN", "RB", "TO", "VBG", "VBN", "WRB", "UH") or _starts_clause(here, 1))
    ):
        if len(before) > 5:
            return "comma-after-opening", f"A comma is missing after {here.quote(-1)}, where the opening words end."
        opening = f"word{'s' * (len(before) > 1)} {here.quote(before.start, -1)}"
        return "comma-after-opening", f"A comma is missing after the opening {opening}."
    return "missing-mark", f"A comma is missing {here.where}."


def _stray_comma(here: Context) -> Named:
    before = range(-here.change.first, 0)
    if here.word(1) == "that" or (here.word(1) in word_set("what whether how why if") and here.is_verb(-1)):
        return "comma-before-that-clause", f"No comma goes before {here.quote(1)} here."
    is_subject = here.tag(-1) in NOUN_TAGS and len(here.clause(-1)) == len(before) and not _has_verb(here, before)
    if is_subject and here.tag(1) in FINITE_TAGS - {"FUSED"}:
        return "comma-after-subject", f"This comma separates the verb {here.quote(1)} from its subject."
    return "stray-mark", f"The comma {here.where} is not needed."


def _hyphen(here: Context) -> Named:
    if here.removed:
        return "stray-mark", f"{here.quote(-1, 1)} needs no hyphen here."
    rule = "hyphen-in-modifier" if here.tag(2) in NOUN_TAGS else "missing-mark"
    return rule, f"{here.quote(-1)} and {here.quote(1)} work as one word here, so they need a hyphen."


def _is_contraction(word: str) -> bool:
    """After a noun, "'s" may name an owner instead."""
    first, _, ending = word.partition("'")
    return ending in ("t", "ll", "d", "m", "re", "ve") or (ending == "s" and first in FUNCTION_WORDS | {"let", "here"})


def _apostrophe(here: Context) -> Named:
    if here.added == "'" and here.word(-1).endswith("s"):
        return "possessive-apostrophe", f"{here.quote(-1)} names an owner here, so it needs an apostrophe."
    if here.is_one_for_one and here.new.replace("'", "") == here.old and _is_contraction(here.new):
        return "contraction-apostrophe", f"{here.was} stands for two words here, so it needs an apostrophe."
    if not here.is_one_for_one or here.tag(0) in ("FUSED", "PRP", "PRP$", "EX", "WP", "DT", "VB"):
        return None
    if here.new.endswith("'s") and here.new[:-3] in here.old and "'" not in here.old and here.head:
        return "possessive-apostrophe", f"{here.was} names an owner here, so it needs “'s”."
    if here.old.endswith("'s") and here.old[:-3] in here.new and "'" not in here.new:
        rule = "stray-mark" if here.new == here.old[:-2] else "plural-apostrophe"
        return rule, f"{here.was} does not name an owner here, so it needs no apostrophe."
    return None


def mark(here: Context) -> Named:
    if here.old == here.new:
        if here.now.islower():
            return "letter-case", f"{here.was} is not a name here, so it needs no capital."
        return "letter-case", f"{here.was} is written {here.now} here."
    if here.old.replace(" ", "") == here.new.replace(" ", ""):
        if len(here.change.new) == 1:
            return "split-word", f"{here.was} is one word here."
        return "joined-words", f"{here.was} is written as separate words here."
    if here.added == ",":
        return _missing_comma(here)
    if here.removed == ",":
        return _stray_comma(here)
    if "-" in (here.added, here.removed) and here.word(-1).isalnum() and here.word(1).isalnum():
        is_dash = here.removed and here.evidence.is_spaced(here.index(0))
        return ("stray-mark", f"The dash {here.where} is not needed.") if is_dash else _hyphen(here)
    if named := _apostrophe(here):
        return named
    if any(unit[0].isalnum() for unit in here.change.old + here.change.new):
        return None
    if here.old:
        return "stray-mark", f"The mark {here.was} is not needed here."
    return "missing-mark", f"The mark {here.now} is missing {here.where}."
