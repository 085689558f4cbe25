"""The form that a verb takes after another word."""

from teachbs_lsp.english.word_classes import PREPOSITIONS, word_set
from teachbs_lsp.rules.naming.site import NOUN_TAGS, OBJECTS, SUBJECTS, Named, Site
from teachbs_lsp.rules.naming.verb_words import forms, helper

_TAKE_ING = word_set(
    "enjoy finish avoid mind keep suggest consider practise practice recommend imagine miss risk deny admit stop quit "
    "involve dislike appreciate postpone delay"
)
_TAKE_TO = word_set(
    "want need decide hope plan promise refuse agree learn offer manage fail expect choose wish afford try tend seem "
    "ask tell allow enable encourage advise force like love prefer intend forget pretend"
)
_FEELINGS = word_set(
    "bore interest excite tire confuse surprise disappoint frighten amaze annoy embarrass shock worry relax satisfy "
    "exhaust depress fascinate frustrate terrify"
)


def _helper_place(site: Site) -> int:
    """In a question, the subject stands between the helping verb and the main verb."""
    at = site.lead
    if site.is_question and (site.word(at) in SUBJECTS or site.tag(at) in NOUN_TAGS):
        before = site.past(NOUN_TAGS | word_set("DT PRP PRP$ JJ"), at)
        return before if helper(site.word(before)) in ("do", "modal") else at
    return at


def _governor(site: Site) -> int:
    """The place of the verb before it, which may have an object."""
    at = site.lead
    if site.word(at) in OBJECTS:
        return at - 1
    return at if site.is_verb(at) else site.past(NOUN_TAGS | word_set("DT PRP$ JJ"), at)


def _after_helper(site: Site, new: set[str]) -> Named:
    at = _helper_place(site)
    kind, cause = helper(site.word(at)), site.quote(at)
    if kind == "modal" and "VB" in new:
        return "base-after-modal", f"After {cause}, the verb takes its base form, not {site.was}."
    if kind == "do" and "VB" in new:
        return "base-after-do", f"After {cause}, the verb takes its base form, not {site.was}."
    if site.word(at) == "to" and "VB" in new:
        return "base-after-to", f"After this “to”, the verb takes its base form, not {site.was}."
    if kind == "have" and "VBN" in new:
        return "participle-after-have", f"After {cause}, the verb is a past participle, not {site.was}."
    if site.roots(0) & _FEELINGS and {site.old[-2:], site.new[-2:]} == {"ed", "ng"}:
        means = "causes a feeling" if site.old.endswith("ing") else "has a feeling"
        return "bored-or-boring", f"{site.was} describes someone or something that {means}."
    if kind == "be" and "VBN" in new:
        return "participle-after-be", f"After {cause}, this verb is a past participle, not {site.was}."
    if kind == "be" and "VBG" in new:
        return "ing-after-be", f"After {cause}, this verb ends in -ing."
    return None


def _ing_form(site: Site) -> Named:
    at = site.lead
    if site.word(at) in PREPOSITIONS | {"despite", "besides"}:
        return "ing-after-preposition", f"After the preposition {site.quote(at)}, a verb ends in -ing."
    if site.roots(at) & _TAKE_ING:
        return "ing-after-verb", f"After {site.quote(at)}, the next verb ends in -ing."
    if not site.word(-1) and any(helper(word) for word in site.clause(1)):
        return "ing-as-subject", f"{site.was} starts the subject here, so it ends in -ing."
    return None


def _with_to(site: Site) -> Named:
    """A "to" comes or goes before a verb, which may change its form too."""
    old, new, at = site.old.split(), site.new.split(), _governor(site)
    if old[:1] == ["to"] and len(new) == len(old) - 1 < 2:
        if new and "VBG" in forms(new[0]):
            return _ing_form(site) or ("verb-form", f"{site.was} is the wrong form of the verb here.")
        if helper(site.word(lead := _helper_place(site))) == "modal":
            return "base-after-modal", f"After {site.quote(lead)}, the verb comes without “to”."
        if site.roots(at) & {"make", "let"} and (new or site.is_verb(1)):
            return "base-after-make-let", f"After {site.quote(at)}, the verb comes without “to”."
    if new[:1] == ["to"] and "VB" in forms(new[1] if len(new) == 2 else site.word(1)):
        if old[:1] == ["for"] and len(old) == len(new) and (len(new) == 2 or site.is_verb(1)):
            return "to-before-verb", f"The verb here needs “to” before it, not {site.quote(0)}."
        if len(old) == len(new) - 1 and (old or site.is_verb(1)):
            if site.roots(at) & _TAKE_TO:
                return "to-after-verb", f"After {site.quote(at)}, the next verb needs “to”."
            return "to-before-verb", f"The verb {site.was if old else site.quote(1)} needs “to” before it here."
    return None


def _helper_itself(site: Site) -> Named:
    following = site.past({"RB"}, 1)
    first = site.new.partition(" ")[0]
    is_asked = site.is_question or "not" in (site.word(1), *site.new.split()) or "n't" in first
    if helper(first) == "do" and is_asked and not (site.old and helper(site.old.split()[0]) in ("do", "modal")):
        return "do-in-questions", f"This {'question' if site.is_question else 'negative'} needs a form of “do”."
    if helper(site.added) == "be":
        return "missing-be", f"A form of “be” is missing {site.where}."
    if helper(site.removed) == "be" and site.is_verb(following) and site.tag(following) != "VBG":
        return "extra-be", f"{site.quote(following)} is the verb here, so it needs no {site.was}."
    return None


def name(site: Site) -> Named:
    if site.shares_root("VERB") and not site.is_noun:
        new = forms(site.new)
        return _after_helper(site, new) or (_ing_form(site) if "VBG" in new else None)
    return _with_to(site) or _helper_itself(site)
