"""Conjunctions and negatives."""

from teachbs_lsp.english.word_classes import CONJUNCTIONS, SUBORDINATORS, word_set
from teachbs_lsp.rules.corrector.naming.site import Named, Site

_SAID_ALREADY = {"but": ("although", "though"), "yet": ("although", "though"), "so": ("because", "since")}
_LINKS = CONJUNCTIONS | SUBORDINATORS - word_set("since until after before") | word_set("whether that")
_NEGATIVES = word_set("not never cannot hardly scarcely without")
_POSITIVE = {
    "no": ("any", "a", "an", ""), "nothing": ("anything",), "nobody": ("anybody", "anyone"),
    "nowhere": ("anywhere",), "none": ("any",), "never": ("ever", ""), "neither": ("either",),
}  # fmt: skip


def _first_negative(site: Site) -> str | None:
    """One earlier in the same clause. A new subject or a link starts a clause that may have its own."""
    for distance, word in enumerate(site.clause(-1), 1):
        if word in _NEGATIVES or word.endswith("n't"):
            return None if site.word(1 - distance) in ("only", "just") else word
        if word in _LINKS or site.tag(-distance) in ("WP", "WDT", "WRB", "FUSED", "EX"):
            break
        if site.tag(-distance) in ("VBZ", "VBD", "VBP", "MD") and site.tag(-distance - 1) in (
            "PRP",
            "NN",
            "NNS",
            "NNP",
        ):
            break
    return None


def name(site: Site) -> Named:
    if site.new in _POSITIVE.get(site.old, ()) and (negative := _first_negative(site)):
        return "double-negative", f"“{negative}” is negative already, so {site.was} makes a second negative."
    if site.old in _SAID_ALREADY and site.new in ("", ","):
        earlier = (site.word(-back) for back in range(1, site.change.first + 1))
        if link := next((word for word in earlier if word in _SAID_ALREADY[site.old]), None):
            return "one-link-is-enough", f"“{link}” links the two clauses already, so {site.was} is not needed."
    if site.added in _LINKS:
        return "linking-word", f"A linking word such as {site.now} is missing {site.where}."
    if site.swaps(_LINKS):
        return "linking-word", f"{site.was} seems to be the wrong link between these parts."
    return None
