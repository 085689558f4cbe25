"""Comparatives and superlatives."""

from teachbs_lsp.english.forms import inflections
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.rules.naming.site import Named, Site

_MORE = word_set("more less fewer better worse rather")


def _degree(word: str) -> str:
    """Either "JJR" or "JJS" for an adjective that compares by itself, and otherwise ""."""
    forms = inflections(word, "ADJ")
    return next((tag for tag in ("JJR", "JJS") if forms.get(tag) == word != forms.get("JJ")), "")


def name(site: Site) -> Named:
    if site.old in ("more", "most") and site.new in ("", "much") and _degree(site.word(1)):
        return "double-comparative", f"{site.quote(1)} compares already, so it needs no {site.was}."
    if site.new == "than" and (more := next((w for w in site.clause(-1) if w in _MORE or _degree(w)), None)):
        return "than-after-comparative", f"After “{more}”, the other side of the comparison starts with “than”."
    if site.new == "as" and site.old in ("than", "like", "that", "") and {"as", "same"} & set(site.clause(-1)[:3]):
        return "word-form", "The other side of this comparison starts with “as”."
    is_adjective = site.shares_root("ADJ") and site.tag(0)[:1] in ("J", "R")
    if (is_adjective and (_degree(site.old) or _degree(site.new))) or site.swaps(("more", "most")):
        return "comparative-form", f"{site.was} is the wrong form for this comparison."
    if site.old.startswith(("more ", "most ")) and len(site.change.new) == 1 and _degree(site.new):
        return "comparative-form", f"{site.was} has a form of its own: {site.now}."
    if site.added in ("more", "most") and site.tag(1) in ("JJ", "RB"):
        return "comparative-form", f"{site.quote(1)} needs {site.now} to make a comparison."
    return None
