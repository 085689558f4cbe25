"""Pronouns that are missing, needless or wrong."""

from teachbs_lsp.english.word_classes import PRONOUNS, word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.naming.site import NOUN_TAGS, OBJECTS, POSSESSIVES, SUBJECTS, Named, Site

_PERSONS = [
    word_set(forms)
    for forms in (
        "i me my mine myself", "you your yours yourself yourselves", "he him his himself", "she her hers herself",
        "it its itself", "we us our ours ourselves", "they them their theirs themselves",
    )
]  # fmt: skip
_RELATIVES = word_set("who whom whose which that what where")
_PLURALS = _PERSONS[-1] | {"these", "those"}
_SINGULARS = _PERSONS[2] | _PERSONS[3] | _PERSONS[4] | {"this", "that"}


def _is_before_verb(site: Site) -> bool:
    return site.tag(site.past({"RB"}, 1)) in FINITE_TAGS - {"FUSED"}


def _other_pronoun(site: Site) -> Named:
    if any(site.swaps(person) for person in _PERSONS):
        if site.new in POSSESSIVES and site.head:
            return "possessive-pronoun", f"Before {site.quote(1, site.head)}, the owner is {site.now}, not {site.was}."
        if site.swaps(SUBJECTS | OBJECTS):
            role = "a subject" if site.new in SUBJECTS else "an object"
            return "subject-or-object", f"This pronoun is {role}, so it is {site.now}, not {site.was}."
    if site.swaps(("it", "there")):
        return "pronoun-choice", f"This sentence needs {site.now} as its subject, not {site.was}."
    if site.swaps(_RELATIVES) and site.tag(-2 if site.word(-1) == "," else -1) in NOUN_TAGS | {"DT"}:
        return "relative-pronoun", f"{site.was} is the wrong word to link this clause to what comes before it."
    if any(site.old in one and site.new in other for one, other in ((_PLURALS, _SINGULARS), (_SINGULARS, _PLURALS))):
        return "pronoun-number", f"{site.was} does not match the number of what it stands for."
    return ("pronoun-choice", f"{site.was} seems to be the wrong pronoun here.") if site.swaps(PRONOUNS) else None


def name(site: Site) -> Named:
    if site.added in SUBJECTS | {"there"} and _is_before_verb(site):
        return "missing-subject", f"The verb {site.quote(site.past({'RB'}, 1))} has no subject."
    if site.added in OBJECTS and site.is_verb(-1):
        return "missing-word", f"{site.quote(-1)} needs an object here."
    if site.added in ("who", "which", "that") and site.tag(-1) in NOUN_TAGS and _is_before_verb(site):
        return "relative-pronoun", f"A word such as {site.now} must link {site.quote(1)} to {site.quote(-1)}."
    follows_subject = site.tag(-1) in NOUN_TAGS or "who" in site.clause(-1)
    is_second_subject = site.removed in SUBJECTS and follows_subject and _is_before_verb(site)
    is_second_object = site.removed in OBJECTS and site.is_verb(-1) and not _RELATIVES.isdisjoint(site.clause(-1))
    if is_second_subject or is_second_object:
        return "needless-pronoun", f"{site.was} repeats something that the sentence has named already."
    return _other_pronoun(site)
