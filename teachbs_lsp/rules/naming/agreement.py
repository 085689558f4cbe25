"""A verb that does not match its subject."""

from teachbs_lsp.english.word_classes import SUBORDINATORS, word_set
from teachbs_lsp.rules.naming.site import MODIFIER_TAGS, NOUN_TAGS, SUBJECTS, Named, Site
from teachbs_lsp.rules.naming.verb_words import forms, helper, in_full

_EACH_ONE = word_set(
    "everyone everybody everything someone somebody something anyone anybody anything nobody nothing each every"
)
_PRESENT = {"VBP", "VBZ"}


def _changes_number(site: Site) -> bool:
    old, new = in_full(site.old), in_full(site.new)
    if {old, new} == {"was", "were"} or {old, new} < {"am", "is", "are"}:
        return old != new
    is_same_verb = site.shares_root("VERB") or helper(old) == helper(new) != ""
    is_present = bool(forms(old) & _PRESENT and forms(new) & _PRESENT)
    return is_same_verb and is_present and ("VBZ" in forms(old)) != ("VBZ" in forms(new))


def _subject(site: Site) -> tuple[int, int] | None:
    """The first and last place of the subject, where it plainly stands just before the verb."""
    last = site.lead
    if site.word(last) in SUBJECTS | _EACH_ONE:
        before = last - 1
    elif site.tag(last) in NOUN_TAGS:
        before = site.past({"DT", "PRP$"}, site.past(MODIFIER_TAGS | NOUN_TAGS, last))
    else:
        return None
    opens = site.word(before) in SUBORDINATORS | word_set("that but so ; : ,") or not site.word(before)
    return (before + 1, last) if opens or site.word(last) in SUBJECTS - {"it", "you"} else None


def _follows_helper(site: Site) -> bool:
    at = site.lead - (site.word(site.lead) in SUBJECTS and site.is_question)
    return helper(site.word(at)) in ("do", "modal") or site.word(at) == "to"


def name(site: Site) -> Named:
    if not (site.is_one_for_one and _changes_number(site)) or _follows_helper(site):
        return None
    if site.word(site.lead) == "there":
        return "there-is-are", f"After “there”, {site.was} must match the noun that follows."
    is_singular = "VBZ" in forms(site.new) or in_full(site.new) == "was"
    if found := _subject(site):
        first, last = found
        subject, is_plural = site.quote(first, last), site.tag(last) == "NNS" or site.word(last) in ("we", "they")
        if is_singular and site.word(first) in _EACH_ONE:
            return "everyone-is-singular", f"{subject} is singular, so the verb is {site.now}."
        if is_singular and not is_plural and helper(site.new) != "be":
            return "third-person-s", f"After {subject}, the verb takes -s: {site.now}."
        if is_plural and not is_singular:
            return "plural-subject", f"{subject} is plural, so the verb is {site.now}."
        if site.word(last) in SUBJECTS or is_singular != is_plural:
            return "subject-verb-agreement", f"{site.was} does not agree with {subject}."
    return "subject-verb-agreement", f"{site.was} does not agree with its subject."
