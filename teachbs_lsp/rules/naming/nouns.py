"""The number of nouns, and the words that count them."""

from teachbs_lsp.english.forms import inflect
from teachbs_lsp.english.word_classes import ARTICLES, MASS_NOUNS, word_set
from teachbs_lsp.rules.naming.site import MODIFIER_TAGS, NOUN_TAGS, POSSESSIVES, Named, Site

_SEVERAL = word_set(
    "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty hundred thousand "
    "million many several few fewer both these those various numerous multiple"
)
_BIG_NUMBERS = word_set("dozen hundred thousand million billion")
_ONE = word_set("a an one each every another this")
_AMOUNTS = ({"much", "many"}, {"less", "fewer"}, {"little", "few"}, {"amount", "number"})
_OTHERS = word_set("other others another")
_DETERMINERS = ARTICLES | POSSESSIVES | word_set("this that these those some any each every all both either much many")


def _counter(site: Site, words: frozenset[str]) -> int | None:
    """The place of one of `words` in the phrase that the noun ends."""
    at = -1
    while site.word(at) not in words:
        if site.tag(at) not in MODIFIER_TAGS | {"NN", "RB", "VBN"}:
            return None
        at -= 1
    return at


def _to_plural(site: Site) -> Named:
    if site.old in _BIG_NUMBERS:
        return "hundreds-and-millions", f"{site.was} takes -s when no exact number is meant."
    start = site.past(MODIFIER_TAGS - {"CD"} | word_set("DT PRP$ RB NN NNP VBN"), -1)
    if site.word(start) == "of" and site.word(start - 1) in ("one", "each"):
        return "plural-after-one-of", f"After {site.quote(start - 1, start)}, {site.was} must be plural."
    is_number = site.word(-1).isdigit() and 1 < len(site.word(-1)) + (site.word(-1) > "1") < 4 and site.word(-1) != "0"
    if at := -1 if is_number else _counter(site, _SEVERAL):
        return "plural-after-number", f"{site.quote(at)} means more than one, so {site.was} must be plural."
    return "singular-or-plural", f"{site.was} seems to mean more than one here."


def _to_singular(site: Site) -> Named:
    if site.new in _BIG_NUMBERS:
        return "hundreds-and-millions", f"{site.was} takes no -s in an exact number."
    if site.tag(1) in NOUN_TAGS - {"NNP"}:
        return "noun-before-noun", f"{site.was} describes {site.quote(1)}, so it stays singular."
    if at := _counter(site, _ONE):
        return "singular-after-one", f"{site.quote(at)} goes with one thing, so {site.was} must be singular."
    return "singular-or-plural", f"{site.was} should be singular here."


def _determiner(site: Site) -> Named:
    pair, head = {site.old, site.new}, site.head
    if pair in ({"this", "these"}, {"that", "those"}) and head:
        is_plural = site.new in ("these", "those")
        number = "plural" if is_plural else "singular"
        if is_plural == (site.tag(head) == "NNS"):
            return "this-these", f"{site.quote(head)} is {number}, so it takes {site.now}."
    if pair in _AMOUNTS:
        counted = "can" if site.new in ("many", "fewer", "few", "number") else "cannot"
        return "much-many", f"{site.was} does not go with things that {counted} be counted."
    if site.swaps(_OTHERS):
        return "other-another", f"This place needs {site.now}, not {site.was}."
    if site.removed == "of" and site.word(-1) in word_set("most some many all few several both") and site.head:
        return "most-of", f"{site.quote(-1)} needs no “of” before {site.quote(1, site.head)}."
    if site.swaps(_DETERMINERS) and head and not site.swaps(POSSESSIVES):
        return "determiner-choice", f"{site.was} does not fit before {site.quote(1, head)}."
    return None


def name(site: Site) -> Named:
    if named := _determiner(site):
        return named
    if site.new in MASS_NOUNS and site.old == site.new + "s" and (site.is_noun or not site.shares_root("VERB")):
        return "not-counted", f"{site.now} is not counted, so it has no plural."
    if not site.is_noun:
        return None
    if site.new == inflect(site.old, "NNS") or site.new == site.old + "s":
        return _to_plural(site)
    return _to_singular(site) if site.new == inflect(site.old, "NN") else None
