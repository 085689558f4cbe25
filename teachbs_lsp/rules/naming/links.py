"""Conjunctions."""

from teachbs_lsp.english.word_classes import CONJUNCTIONS, SUBORDINATORS, word_set
from teachbs_lsp.rules.naming.site import Named, Site

_SAID_ALREADY = {"but": ("although", "though"), "yet": ("although", "though"), "so": ("because", "since")}
_LINKS = CONJUNCTIONS | SUBORDINATORS - word_set("since until after before") | word_set("whether that")


def name(site: Site) -> Named:
    if site.old in _SAID_ALREADY and site.new in ("", ","):
        earlier = (site.word(-back) for back in range(1, site.change.first + 1))
        if link := next((word for word in earlier if word in _SAID_ALREADY[site.old]), None):
            return "one-link-is-enough", f"“{link}” links the two clauses already, so {site.was} is not needed."
    if site.added in _LINKS:
        return "missing-word", f"A linking word such as {site.now} is missing {site.where}."
    if site.swaps(_LINKS):
        return "word-form", f"{site.was} seems to be the wrong link between these parts."
    return None
