"""A second negative in a clause."""

from teachbs_lsp.english.word_classes import CONJUNCTIONS, SUBORDINATORS, word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.naming.site import NOUN_TAGS, Named, Site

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
        has_subject = site.tag(-distance) in FINITE_TAGS and site.tag(-distance - 1) in NOUN_TAGS | {"PRP"}
        is_link = word in CONJUNCTIONS | SUBORDINATORS or word == "that"
        if has_subject or is_link or site.tag(-distance) in ("WP", "WDT", "WRB", "FUSED", "EX"):
            break
    return None


def name(site: Site) -> Named:
    if site.new in _POSITIVE.get(site.old, ()) and (negative := _first_negative(site)):
        return "double-negative", f"“{negative}” is negative already, so {site.was} makes a second negative."
    return None
