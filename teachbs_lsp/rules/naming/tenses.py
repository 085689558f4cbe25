"""Tenses and modals, and any other change to a verb's form."""

from teachbs_lsp.english.forms import lemmas
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.naming.site import NOUN_TAGS, SUBJECTS, Named, Site
from teachbs_lsp.rules.naming.verb_words import forms, helper, in_full

_PRESENT = {"VBP", "VBZ"}
_FINISHED = word_set("yesterday ago last")
_UP_TO_NOW = word_set("since already yet ever recently")
_CONDITIONS = word_set("if when unless until before after")


def _main_verbs(text: str) -> set[str] | None:
    """The roots of the one verb that is not a helper; None if there are other words."""
    rest = [word for word in text.split() if not helper(word) and word != "not"]
    if not rest:
        return set()
    return (set(lemmas(rest[0]).get("VERB", ())) or None) if len(rest) == 1 else None


def _is_one_verb(site: Site) -> bool:
    """Whether only the helpers and the ending of a verb change."""
    old, new = _main_verbs(site.old), _main_verbs(site.new)
    if old is None or new is None or site.is_noun:
        return False
    return bool(old & new) or not (old or new)


def _is_in_condition(site: Site) -> bool:
    at = site.past(word_set("PRP NN NNS NNP DT PRP$ JJ EX RB"), -1)
    return site.word(at) in _CONDITIONS and at < -1


def _with_helpers(site: Site) -> Named:
    old, new = (text.partition(" ")[0] for text in (site.old, site.new))
    near = {*site.clause(-1), *site.clause(1)}
    if in_full(old) in ("will", "would") and helper(new) != "modal" and _is_in_condition(site):
        return "no-will-after-if", f"{site.quote(0)} does not belong in this clause of condition or time."
    if "modal" in (helper(old), helper(new)):
        if not old:
            return "modal-verb", f"A verb such as {site.now} is missing {site.where}."
        return "modal-verb", f"{site.was} does not fit the time or the meaning here."
    if helper(new) == "have" != helper(old) and (cause := near & _UP_TO_NOW) and in_full(new) != "had":
        return "present-perfect", f"“{min(cause)}” links the past to now, so the verb needs “{new}”."
    if helper(old) == "have" != helper(new) and (cause := near & _FINISHED):
        return "past-tense", f"“{min(cause)}” points to a finished time, so the verb is in the simple past."
    if helper(old) == "be" and site.old.endswith("ing") and len(site.change.old) > len(site.change.new) == 1:
        return "simple-not-continuous", f"{site.was} is for an action in progress, which does not fit here."
    if not site.old:
        return "verb-form", f"The verb needs {site.now} {site.where}."
    return None if site.new else ("verb-form", f"The verb does not need {site.was} here.")


def name(site: Site) -> Named:
    if not _is_one_verb(site):
        return None
    if named := _with_helpers(site):
        return named
    has_subject = site.word(site.lead) in SUBJECTS - {"it", "you"}
    is_finite = site.tag(0) in FINITE_TAGS or has_subject or forms(site.new) == {"VBD"}
    is_same_verb = site.is_one_for_one and helper(site.old) == helper(site.new)
    if is_same_verb and is_finite and "participle" not in site.change.actions:
        old, new = forms(site.old), forms(site.new)
        if old & _PRESENT and "VBD" in new:
            return "past-tense", f"{site.was} is in the present, but this seems to be about the past."
        if "VBD" in old and new & _PRESENT:
            return "present-tense", f"{site.was} is in the past, but this seems to be true now."
    if site.is_one_for_one and site.tag(0)[:1] in ("N", "J") and site.tag(site.lead) not in NOUN_TAGS | {"PRP"}:
        return None
    return "verb-form", f"{site.was} is the wrong form of the verb here."
