"""Articles that are missing, needless or wrong."""

from teachbs_lsp.english.forms import lemmas
from teachbs_lsp.english.word_classes import ARTICLES, MASS_NOUNS, word_set
from teachbs_lsp.rules.naming.site import POSSESSIVES, Named, Site

_ONLY_ONE = word_set("same only first second third last next main most least best worst whole following")
_DETERMINERS = ARTICLES | POSSESSIVES | word_set("this these those each every any some another")
_QUANTITIES = word_set("lot few little bit couple number")


def _is_name(site: Site, head: int) -> bool:
    """One ordinary word with a capital may be a slip, and no name."""
    is_ordinary = "NOUN" in lemmas(site.word(head))
    return site.tag(head) == "NNP" and (not is_ordinary or (head > 1 and site.tag(head - 1) == "NNP"))


def _missing(site: Site) -> Named:
    head = site.head
    phrase = site.quote(1, head) if head else site.quote(1)
    if site.new == "the":
        if site.word(1) in _ONLY_ONE or site.tag(1) == "JJS":
            return "the-with-superlative", f"{site.quote(1)} picks out just one, so it needs “the”."
        if head and _is_name(site, head):
            return "article-with-name", f"The name {phrase} takes “the”."
        if head:
            return "the-for-known", f"{phrase} means something particular here, so it needs “the”."
    elif head and site.tag(head) == "NN" and site.word(1) not in _QUANTITIES:
        return "a-before-singular", f"{phrase} is singular, so it needs an article."
    return "article-use", f"{site.now} is missing {site.where}."


def _needless(site: Site) -> Named:
    head = site.head
    if site.word(1) in _DETERMINERS or site.word(-1) in _DETERMINERS - {"her", "this"}:
        other = site.quote(1 if site.word(1) in _DETERMINERS else -1)
        return "one-determiner", f"{site.was} and {other} cannot stand together."
    if head and site.old != "the":
        if site.tag(head) == "NNS":
            return "no-a-with-plural", f"{site.was} means one, but {site.quote(head)} is plural."
        if site.word(head) in MASS_NOUNS:
            return "not-counted", f"{site.quote(head)} is not counted, so it takes no {site.was}."
    elif head and site.word(1) not in _ONLY_ONE:
        if _is_name(site, head):
            return "article-with-name", f"The name {site.quote(1, head)} takes no “the”."
        if site.tag(head + 1) != "CD" and site.tag(1) != "CD":
            return "no-the-in-general", f"{site.quote(1, head)} is meant in general here, so it needs no “the”."
    return "article-use", f"{site.was} is not needed {site.where}."


def name(site: Site) -> Named:
    if site.added in ARTICLES:
        return _missing(site)
    if site.removed in ARTICLES:
        return _needless(site)
    if site.swaps(("a", "an")):
        return "a-or-an-by-sound", f"The first sound of {site.quote(1)} calls for {site.now}."
    if site.swaps(ARTICLES):
        if site.new == "the" and (site.word(1) in _ONLY_ONE or site.tag(1) == "JJS"):
            return "the-with-superlative", f"{site.quote(1)} picks out just one, so it needs “the”."
        meant = "a particular one" if site.new == "the" else "one of many"
        return "a-or-the", f"{site.was} does not fit if you mean {meant}."
    return None
