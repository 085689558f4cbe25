"""Real words that writers mistake for each other."""

from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.rules.naming.site import Named, Site

# Each rule's words, with what the message says of them.
_USES = {
    "their-there": {
        "their": "means “belonging to them”",
        "there": "points to a place, or starts “there is”",
        "they're": "means “they are”",
    },
    "its-it-is": {"its": "means “belonging to it”", "it's": "means “it is” or “it has”"},
    "your-you-are": {"your": "means “belonging to you”", "you're": "means “you are”"},
    "whose-who-is": {"whose": "is about an owner", "who's": "means “who is” or “who has”"},
    "then-than": {"then": "means “at that time” or “next”", "than": "is for comparing"},
    "to-too": {"to": "goes before a place or a verb", "too": "means “also” or “more than enough”"},
    "were-where": {"were": "is the past of “are”", "where": "is about a place", "we're": "means “we are”"},
    "lose-loose": {
        **dict.fromkeys(word_set("lose loses losing lost"), "is a verb"),
        **dict.fromkeys(word_set("loose looses loosing loosed"), "is about not being tight"),
    },
    "affect-effect": {
        **dict.fromkeys(word_set("affect affects affected affecting"), "is a verb for changing something"),
        **dict.fromkeys(word_set("effect effects effected effecting"), "is about a result"),
    },
}


def name(site: Site) -> Named:
    for rule, uses in _USES.items():
        if site.swaps(uses) and uses[site.old] != uses[site.new]:
            return rule, f"{site.was} {uses[site.old]}, and this sentence needs {site.now}."
    if (site.old, site.new) == ("no", "know"):
        return "know-no", f"{site.was} stands where the verb {site.now} is needed."
    return None
