"""Names corrections of verbs: agreement, the form after another word, and tense."""

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.forms import inflections, lemmas
from teachbs_lsp.english.word_classes import BE, MODALS, PREPOSITIONS, SUBJECTS, SUBORDINATORS, word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.grammar.naming.context import MODIFIER_TAGS, NOUN_TAGS, OBJECTS, Context, Named

_FORMS = {
    "be": "VB", "am": "VBP", "are": "VBP", "is": "VBZ", "was": "VBD", "were": "VBD", "been": "VBN", "being": "VBG",
}  # fmt: skip
_HELPERS = (
    dict.fromkeys(BE, "be")
    | dict.fromkeys(("have", "has", "had", "having"), "have")
    | dict.fromkeys(("do", "does", "did"), "do")
    | dict.fromkeys(MODALS, "modal")
)
_SHORT = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}
_ENDINGS = {"ll": "will", "ve": "have", "m": "am", "re": "are"}  # "'s" and "'d" each stand for two verbs.
_EACH_ONE = word_set(
    "everyone everybody everything someone somebody something anyone anybody anything nobody nothing each every"
)
_PRESENT = {"VBP", "VBZ"}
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
_FINISHED = word_set("yesterday ago last")
_UP_TO_NOW = word_set("since already yet ever recently")
_CONDITIONS = word_set("if when unless until before after")


def in_full(word: str) -> str:
    """The verb in a contraction, such as "does" in "doesn't"."""
    return _SHORT.get(word) or _ENDINGS.get(word.partition("'")[2]) or word.removesuffix("n't")


def helper(word: str) -> str:
    """One of "be", "have", "do" and "modal", or "" for any other word."""
    return _HELPERS.get(in_full(word), "")


def forms(word: str) -> set[str]:
    """The tags that a word could have as a verb."""
    if (word := in_full(word)) in _FORMS:
        return {_FORMS[word]}
    found = {tag for tag, form in inflections(word, "VERB").items() if form == word}
    return found | {"VB", "VBP"} if found & {"VB", "VBP"} else found


def _changes_number(here: Context) -> bool:
    old, new = in_full(here.old), in_full(here.new)
    if {old, new} == {"was", "were"} or {old, new} < {"am", "is", "are"}:
        return old != new
    is_same_verb = here.shares_root("VERB") or helper(old) == helper(new) != ""
    is_present = bool(forms(old) & _PRESENT and forms(new) & _PRESENT)
    return is_same_verb and is_present and ("VBZ" in forms(old)) != ("VBZ" in forms(new))


def _subject(here: Context) -> tuple[int, int] | None:
    """The first and last place of the subject, where it plainly stands just before the verb."""
    last = here.lead
    if here.word(last) in SUBJECTS | _EACH_ONE:
        before = last - 1
    elif here.tag(last) in NOUN_TAGS:
        before = here.past({"DT", "PRP$"}, here.past(MODIFIER_TAGS | NOUN_TAGS, last))
    else:
        return None
    opens = here.word(before) in SUBORDINATORS | word_set("that but so ; : ,") or not here.word(before)
    return (before + 1, last) if opens or here.word(last) in SUBJECTS - {"it", "you"} else None


def _follows_helper(here: Context) -> bool:
    at = here.lead - (here.word(here.lead) in SUBJECTS and here.is_question)
    return helper(here.word(at)) in ("do", "modal") or here.word(at) == "to"


def agreement(here: Context) -> Named:
    """A verb that does not match its subject."""
    if not (here.is_one_for_one and _changes_number(here)) or _follows_helper(here):
        return None
    if here.word(here.lead) == "there":
        return "there-is-are", f"After “there”, {here.was} must match the noun that follows."
    is_singular = "VBZ" in forms(here.new) or in_full(here.new) == "was"
    if found := _subject(here):
        first, last = found
        subject, is_plural = here.quote(first, last), here.tag(last) == "NNS" or here.word(last) in ("we", "they")
        if is_singular and here.word(first) in _EACH_ONE:
            return "everyone-is-singular", f"{subject} is singular, so the verb is {here.now}."
        if is_singular and not is_plural and helper(here.new) != "be":
            return "third-person-s", f"After {subject}, the verb takes -s: {here.now}."
        if is_plural and not is_singular:
            return "plural-subject", f"{subject} is plural, so the verb is {here.now}."
        if here.word(last) in SUBJECTS or is_singular != is_plural:
            return "subject-verb-agreement", f"{here.was} does not agree with {subject}."
    if not {"i", "you"}.isdisjoint((*here.clause(-1), here.word(1))):  # They take a plural's verb, even for one person.
        return "subject-verb-agreement", f"{here.was} does not agree with its subject."
    number = "singular" if is_singular or in_full(here.new) == "am" else "plural"
    return "subject-verb-agreement", f"{here.was} does not agree with its subject, which seems to be {number}."


def _helper_place(here: Context) -> int:
    """In a question, the subject stands between the helping verb and the main verb."""
    at = here.lead
    if here.is_question and (here.word(at) in SUBJECTS or here.tag(at) in NOUN_TAGS):
        before = here.past(NOUN_TAGS | word_set("DT PRP PRP$ JJ"), at)
        return before if helper(here.word(before)) in ("do", "modal") else at
    return at


def _governor(here: Context) -> int:
    """The place of the verb before it, which may have an object."""
    at = here.lead
    if here.word(at) in OBJECTS:
        return at - 1
    return at if here.is_verb(at) else here.past(NOUN_TAGS | word_set("DT PRP$ JJ"), at)


def _after_helper(here: Context, new: set[str]) -> Named:
    at = _helper_place(here)
    kind, cause = helper(here.word(at)), here.quote(at)
    if kind == "modal" and "VB" in new:
        return "base-after-modal", f"After {cause}, the verb takes its base form, not {here.was}."
    if kind == "do" and "VB" in new:
        return "base-after-do", f"After {cause}, the verb takes its base form, not {here.was}."
    if here.word(at) == "to" and "VB" in new:
        return "base-after-to", f"After this “to”, the verb takes its base form, not {here.was}."
    if kind == "have" and "VBN" in new:
        return "participle-after-have", f"After {cause}, the verb is a past participle, not {here.was}."
    if here.roots(0) & _FEELINGS and {here.old[-2:], here.new[-2:]} == {"ed", "ng"}:
        means = "causes a feeling" if here.old.endswith("ing") else "has a feeling"
        return "bored-or-boring", f"{here.was} describes someone or something that {means}."
    if kind == "be" and "VBN" in new:
        return "participle-after-be", f"After {cause}, this verb is a past participle, not {here.was}."
    if kind == "be" and "VBG" in new:
        return "ing-after-be", f"After {cause}, this verb ends in -ing."
    return None


def _ing_form(here: Context) -> Named:
    at = here.lead
    if here.word(at) in PREPOSITIONS | {"despite", "besides"}:
        return "ing-after-preposition", f"After the preposition {here.quote(at)}, a verb ends in -ing."
    if here.roots(at) & _TAKE_ING:
        return "ing-after-verb", f"After {here.quote(at)}, the next verb ends in -ing."
    next_part = next((word for word in here.clause(1) if helper(word) or word in SUBJECTS - {"it", "you"}), "")
    if not here.word(-1) and helper(next_part):
        return "ing-as-subject", f"{here.was} starts the subject here, so it ends in -ing."
    return None


def _with_to(here: Context) -> Named:
    """A "to" comes or goes before a verb, which may change its form too."""
    old, new, at = here.old.split(), here.new.split(), _governor(here)
    if old[:1] == ["to"] and len(new) == len(old) - 1 < 2:
        if new and "VBG" in forms(new[0]):
            return _ing_form(here) or ("verb-form", f"{here.was} is the wrong form of the verb here.")
        if helper(here.word(lead := _helper_place(here))) == "modal":
            return "base-after-modal", f"After {here.quote(lead)}, the verb comes without “to”."
        if here.roots(at) & {"make", "let"} and (new or here.is_verb(1)):
            return "base-after-make-let", f"After {here.quote(at)}, the verb comes without “to”."
    verb = here.past({"RB"}, 1)
    if new[:1] == ["to"] and "VB" in forms(new[1] if len(new) == 2 else here.word(verb)):
        if old[:1] == ["for"] and len(old) == len(new) and (len(new) == 2 or here.is_verb(verb)):
            return "to-before-verb", f"The verb here needs “to” before it, not {here.quote(0)}."
        if len(old) == len(new) - 1 and (old or here.is_verb(verb)):
            if here.roots(at) & _TAKE_TO:
                return "to-after-verb", f"After {here.quote(at)}, the next verb needs “to”."
            return "to-before-verb", f"The verb {here.was if old else here.quote(verb)} needs “to” before it here."
    return None


def _helper_itself(here: Context) -> Named:
    following = here.past({"RB"}, 1)
    first = here.new.partition(" ")[0]
    is_asked = here.is_question or "not" in (here.word(1), *here.new.split()) or "n't" in first
    is_other_word = here.is_one_for_one and not helper(here.old) and here.old not in ("not", "no")
    has_helper = helper(here.old.partition(" ")[0]) in ("do", "modal")
    if helper(first) == "do" and is_asked and not (has_helper or is_other_word):
        return "do-in-questions", f"This {'question' if here.is_question else 'negative'} needs a form of “do”."
    if helper(here.added) == "be":
        return "missing-be", f"A form of “be” is missing {here.where}."
    if helper(here.removed) and helper(here.word(following)) and here.tag(following) not in ("VBG", "VBN"):
        return "extra-word", f"{here.was} is one verb too many before {here.quote(following)}."
    if helper(here.removed) == "be" and here.is_verb(following) and here.tag(following) != "VBG":
        return _extra_be(here.was, here.quote(following), here.tag(following) == "VBN")
    return None


def _extra_be(be: str, verb: str, is_participle: bool) -> Named:
    return "extra-be", f"{verb} is {'not passive' if is_participle else 'the verb'} here, so it needs no {be}."


def _voice(here: Context) -> Named:
    """A form of "be" comes or goes, and the verb after it changes too."""
    old, new = here.old.split(), here.new.split()
    if not (_is_one_verb(here) and _main_verbs(here.old)):
        return None
    if (len(old), len(new)) == (2, 1) and helper(old[0]) == "be" and "VBG" not in forms(old[1]) | forms(new[0]):
        be, verb = map(quoted, here.change.old)
        return _extra_be(be, verb, "VBN" in forms(old[1]) and "VB" not in forms(old[1]))
    if (len(old), len(new)) == (1, 2) and helper(new[0]) == "be" and "VBN" in forms(new[1]):
        return "participle-after-be", f"{here.was} needs “be” and the past participle here."
    return None


def _base_form(here: Context) -> Named:
    at = _governor(here)
    if here.roots(at) & {"make", "let", "help"} and here.is_verb(at) and "VBG" in forms(here.old):
        return "base-after-make-let", f"After {here.quote(at)}, the verb takes its base form, not {here.was}."
    return None


def _other_helper(here: Context) -> Named:
    """One of "be", "have" and "do" gives way to another, which is a different verb and not a form of it."""
    kinds = helper(here.old), helper(here.new)
    if not (here.is_one_for_one and kinds[0] != kinds[1] and set(kinds) <= {"be", "have", "do"}):
        return None
    if "do" in kinds:
        return "word-form", f"{here.was} is the wrong verb here."
    count = here.past({"RB"}, 1)
    is_age = here.tag(count) == "CD" and here.word(count + 1) in ("year", "years")
    if kinds[1] == "be" and is_age:
        return "be-or-have", f"English gives an age with “be”, not “have”: “{here.new} {here.word(count)} years old”."
    return "be-or-have", f"The verb here is “{kinds[1]}”, not “{kinds[0]}”."


def form(here: Context) -> Named:
    """The form that a verb takes after another word."""
    if here.shares_root("VERB") and not here.is_noun:
        new = forms(here.new)
        if named := _after_helper(here, new):
            return named
        return _ing_form(here) if "VBG" in new else _base_form(here) if "VB" in new else None
    return _with_to(here) or _helper_itself(here) or _voice(here) or _other_helper(here)


def _main_verbs(text: str) -> set[str] | None:
    """The roots of the one verb that is not a helper; None if there are other words."""
    rest = [word for word in text.split() if not helper(word) and word != "not"]
    if not rest:
        return set()
    return (set(lemmas(rest[0]).get("VERB", ())) or None) if len(rest) == 1 else None


def _is_one_verb(here: Context) -> bool:
    """Whether only the helpers and the ending of a verb change."""
    old, new = _main_verbs(here.old), _main_verbs(here.new)
    if old is None or new is None or here.is_noun:
        return False
    return bool(old & new) or not (old or new)


def _is_in_condition(here: Context) -> bool:
    at = here.past(word_set("PRP NN NNS NNP DT PRP$ JJ EX RB"), -1)
    return here.word(at) in _CONDITIONS and at < -1


def _with_helpers(here: Context) -> Named:
    old, new = (text.partition(" ")[0] for text in (here.old, here.new))
    near = {*here.clause(-1), *here.clause(1)}
    if in_full(old) in ("will", "would") and helper(new) != "modal" and _is_in_condition(here):
        return "no-will-after-if", f"{here.quote(0)} does not belong in this clause of condition or time."
    if "modal" in (helper(old), helper(new)):
        if not old:
            return "modal-verb", f"A verb such as {here.now} is missing {here.where}."
        return "modal-verb", f"{here.was} does not fit the time or the meaning here."
    if helper(new) == "have" != helper(old) and (cause := near & _UP_TO_NOW) and in_full(new) != "had":
        return "present-perfect", f"“{min(cause)}” links the past to now, so the verb needs “{new}”."
    if helper(old) == "have" != helper(new) and (cause := near & _FINISHED):
        return "past-tense", f"“{min(cause)}” points to a finished time, so the verb is in the simple past."
    if helper(old) == "be" and here.old.endswith("ing") and len(here.change.old) > len(here.change.new) == 1:
        return "simple-not-continuous", f"{here.was} is for an action in progress, which does not fit here."
    if not here.old:
        if not here.is_verb(verb := here.past({"RB"}, 1)):
            return "missing-word", f"A verb such as {here.now} is missing {here.where}."
        return "verb-form", f"{here.quote(verb)} needs a helping verb, such as {here.now}."
    return None if here.new else ("verb-form", f"The helping verb {here.was} is not needed here.")


def tense(here: Context) -> Named:
    """Tenses and modals, and any other change to a verb's form."""
    if not _is_one_verb(here):
        return None
    if named := _with_helpers(here):
        return named
    has_subject = here.word(here.lead) in SUBJECTS - {"it", "you"}
    is_finite = here.tag(0) in FINITE_TAGS or has_subject or forms(here.new) == {"VBD"}
    is_same_verb = here.is_one_for_one and helper(here.old) == helper(here.new)
    if is_same_verb and is_finite and "participle" not in here.change.actions:
        old, new = forms(here.old), forms(here.new)
        if old & _PRESENT and "VBD" in new:
            return "past-tense", f"{here.was} is in the present, but this seems to be about the past."
        if "VBD" in old and new & _PRESENT:
            return "present-tense", f"{here.was} is in the past, but this seems to be true now."
    if here.is_one_for_one and here.tag(0)[:1] in ("N", "J") and here.tag(here.lead) not in NOUN_TAGS | {"PRP"}:
        return None
    is_only_verb = has_subject or FINITE_TAGS.isdisjoint(here.evidence.opinion.tags)
    if here.is_one_for_one and is_only_verb and forms(here.old) == {"VBG"} and forms(here.new) & _PRESENT:
        return "verb-form", f"{here.was} ends in -ing, so it cannot be the main verb by itself."
    return "verb-form", f"{here.was} is the wrong form of the verb here."
