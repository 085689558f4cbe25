"""A word of the right family but the wrong class, or one that only looks like the right word."""

from rapidfuzz.distance import OSA

from teachbs_lsp.english.forms import lemmas, same_family, same_lemma
from teachbs_lsp.english.word_classes import CONFUSED_WITH, FUNCTION_WORDS, word_set
from teachbs_lsp.rules.naming.site import Named, Site

_SUFFIXES = tuple(
    word_set("al ce cy nt ful less ous ive ic ble ion ity ness ize ise ify ate er or ist ism th y ed ing ure")
)
_CLASSES = {"NOUN": "a noun", "VERB": "a verb", "ADJ": "an adjective", "ADV": "an adverb"}


def _is_adverb_of(adverb: str, adjective: str) -> bool:
    endings = (
        adjective + "ly",
        adjective + "ally",
        adjective[:-1] + "ily",
        adjective[:-1] + "y",
        adjective[:-1] + "ly",
    )
    return (adverb, adjective) == ("well", "good") or (adverb.endswith("ly") and adverb in endings)


def _is_derived(word: str, other: str) -> bool:
    """Unlike "thing" and "think", which only start alike."""
    shorter, longer = sorted((word, other), key=len)
    has_suffix = longer.endswith(_SUFFIXES) and (len(longer) > len(shorter) or shorter.endswith(_SUFFIXES))
    return has_suffix and same_family(word, other)


def name(site: Site) -> Named:
    if not site.is_one_for_one:
        return None
    old, new = site.old, site.new
    if _is_adverb_of(new, old):
        return "adverb-needed", f"This place needs the adverb {site.now}, not the adjective {site.was}."
    if _is_adverb_of(old, new):
        return "adjective-needed", f"This place needs {site.now}, not the adverb {site.was}."
    is_small = old in FUNCTION_WORDS or new in FUNCTION_WORDS
    if not is_small and (_is_derived(old, new) or same_lemma(old, new)):
        classes = [label for part, label in _CLASSES.items() if part in lemmas(new)]
        if set(lemmas(new)) != set(lemmas(old)) or same_lemma(old, new):
            is_plain = len(classes) == 1 and set(lemmas(new)).isdisjoint(lemmas(old))
            needed = classes[0] if is_plain else "another form of the word"
            return "word-family", f"This place needs {needed}, not {site.was}."
    if OSA.distance(old, new) == 1 or (new in CONFUSED_WITH.get(old, ()) and OSA.distance(old, new) < len(new) - 1):
        return "similar-word", f"{site.was} looks like a slip for {site.now}."
    return None
