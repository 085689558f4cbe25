"""Names corrections of the choice and the order of words."""

from rapidfuzz.distance import OSA

from teachbs_lsp.english.forms import inflections, lemmas, same_family, same_lemma
from teachbs_lsp.english.word_classes import (
    CONFUSED_WITH,
    CONJUNCTIONS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    SUBORDINATORS,
    word_set,
)
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.grammar.naming.context import NOUN_TAGS, QUESTION_WORDS, Context, Named
from teachbs_lsp.rules.grammar.naming.verbs import helper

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
    "then-than": {"then": "means “at that time”, “next” or “in that case”", "than": "is for comparing"},
    "to-too": {"to": "goes before a place or a verb", "too": "means “also” or “more than enough”"},
    "were-where": {"were": "is the past of “are”", "where": "is about a place", "we're": "means “we are”"},
    "lose-loose": {
        **dict.fromkeys(word_set("lose loses losing lost"), "is about not keeping or not winning"),
        **dict.fromkeys(word_set("loose looses loosing loosed"), "is about not being tight"),
    },
    "affect-effect": {
        **dict.fromkeys(word_set("affect affects affected affecting"), "is a verb for changing something"),
        **dict.fromkeys(word_set("effect effects effected effecting"), "is about a result"),
    },
}
_NEGATIVES = word_set("not never cannot hardly scarcely without")
_POSITIVE = {
    "no": ("any", "a", "an", ""), "nothing": ("anything",), "nobody": ("anybody", "anyone"),
    "nowhere": ("anywhere",), "none": ("any",), "never": ("ever", ""), "neither": ("either",),
}  # fmt: skip
_MID_ADVERBS = word_set("always never often usually sometimes rarely seldom also already still just ever probably")
_MORE = word_set("more less fewer better worse rather")
_SAID_ALREADY = {"but": ("although", "though"), "yet": ("although", "though"), "so": ("because", "since")}
_LINKS = CONJUNCTIONS | SUBORDINATORS - word_set("since until after before") | word_set("whether that")
_PREPOSITIONS = PREPOSITIONS | word_set("as like")
_TIMES = word_set(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august "
    "september october november december morning afternoon evening night noon midnight weekend day week month year "
    "century spring summer autumn winter o'clock birthday"
)
_LENGTHS = word_set("seconds minutes hours days weeks months years decades centuries ages")
# Words whose preposition is fixed, whatever follows it.
_PARTNERS = {
    "about": "worry think complain care talk",
    "at": "good bad look laugh smile stare arrive",
    "for": "wait pay ask look search apply responsible famous reason need demand suitable ready prepare",
    "from": "suffer different differ benefit prevent protect recover come far borrow",
    "in": "interested believe succeed participate result increase decrease rise fall invest involved arrive interest",
    "of": "afraid proud aware capable full tired consist think dream cause lack advantage example kind number care",
    "on": "depend rely focus concentrate insist based spend impact effect influence keen dependent comment",
    "to": "listen belong married similar lead refer reply respond according related solution answer access attention "
    "due equal contribute explain compared addition",
    "with": "agree deal cope satisfied familiar angry pleased compare communicate associated",
}
_SUFFIXES = tuple(
    word_set("al ce cy nt ful less ous ive ic ble ion ity ness ize ise ify ate er or ist ism th y ed ing ure en")
)
_CLASSES = {"NOUN": "A noun", "VERB": "A verb", "ADJ": "An adjective", "ADV": "An adverb"}


def confused(here: Context) -> Named:
    """Real words that writers mistake for each other."""
    for rule, uses in _USES.items():
        if here.swaps(uses) and uses[here.old] != uses[here.new]:
            return rule, f"{here.was} is mixed up here with {here.now}, which {uses[here.new]}."
    if (here.old, here.new) == ("no", "know"):
        return "know-no", f"{here.was} stands where the verb {here.now} is needed."
    return None


def _first_negative(here: Context) -> str | None:
    """One earlier in the same clause. A new subject or a link starts a clause that may have its own."""
    for distance, word in enumerate(here.clause(-1), 1):
        if word in _NEGATIVES or word.endswith("n't"):
            return None if here.word(1 - distance) in ("only", "just") else word
        has_subject = here.tag(-distance) in FINITE_TAGS and here.tag(-distance - 1) in NOUN_TAGS | {"PRP"}
        is_link = word in CONJUNCTIONS | SUBORDINATORS or word == "that"
        if has_subject or is_link or here.tag(-distance) in ("WP", "WDT", "WRB", "FUSED", "EX"):
            break
    return None


def negative(here: Context) -> Named:
    """A second negative in a clause."""
    if here.new in _POSITIVE.get(here.old, ()) and (negative := _first_negative(here)):
        return "double-negative", f"“{negative}” is negative already, so {here.was} makes a second negative."
    return None


def _question_word(here: Context) -> int | None:
    """The place of one that opens this clause, alone or with a word or two, as in "how old"."""
    for place in (-1, -2, -3):
        if here.word(place) in QUESTION_WORDS:
            return place
        if here.tag(place) not in NOUN_TAGS | {"JJ", "RB"}:
            break
    return None


def _is_embedded(here: Context, asking: int) -> bool:
    follows_comma = here.word(asking - 1) in (",", "and", "or") and not here.is_question
    return follows_comma or here.tag(asking - 1)[:1] in ("V", "P", "J", "N", "I")


def order(here: Context) -> Named:
    """The same words in another order."""
    old, new, asking = here.old.split(), here.new.split(), _question_word(here)
    is_indirect = asking is not None and _is_embedded(here, asking) and bool(old)
    is_reordered = len(old) > 1 and sorted(old) == sorted(new)
    drops_do = bool(old) and helper(old[0]) == "do" and "'" not in old[0] and len(new) == len(old) - 1
    if asking and is_indirect and helper(old[0]) and (is_reordered or (drops_do and "not" not in old)):
        message = f"{here.quote(asking)} starts a question inside a sentence, so the order is that of a statement."
        return "indirect-question", message
    if not is_reordered:
        return None
    if here.is_question and helper(new[0]) and not helper(old[0]):
        return "question-order", f"In a question, “{new[0]}” goes before the subject."
    tags = [here.evidence.tag(at) for at in range(here.change.first, here.change.stop)]
    for at, moved in ((0, old[0] == new[-1]), (-1, old[-1] == new[0])):
        if moved and (old[at] in _MID_ADVERBS or (tags[at] == "RB" and old[at].endswith("ly"))):
            return "adverb-position", f"The adverb “{old[at]}” is in the wrong place."
    if tags[0] in NOUN_TAGS and tags[-1] == "JJ" and old[-1] == new[0]:
        return "adjective-before-noun", f"The adjective “{old[-1]}” goes before {here.quote(0)}."
    return "word-order", f"The words {here.was} are in the wrong order."


def _degree(word: str) -> str:
    """Either "JJR" or "JJS" for an adjective that compares by itself, and otherwise ""."""
    forms = inflections(word, "ADJ")
    return next((tag for tag in ("JJR", "JJS") if forms.get(tag) == word != forms.get("JJ")), "")


def comparison(here: Context) -> Named:
    """Comparatives and superlatives."""
    if here.old in ("more", "most") and here.new in ("", "much") and _degree(here.word(1)):
        return "double-comparative", f"{here.quote(1)} compares already, so it needs no {here.was}."
    if here.new == "than" and (more := next((w for w in here.clause(-1) if w in _MORE or _degree(w)), None)):
        return "than-after-comparative", f"After “{more}”, the other side of the comparison starts with “than”."
    if here.new == "as" and here.old in ("than", "like", "that", "") and {"as", "same"} & set(here.clause(-1)[:3]):
        return "word-form", "The other side of this comparison starts with “as”."
    is_adjective = here.shares_root("ADJ") and here.tag(0)[:1] in ("J", "R")
    if (is_adjective and (_degree(here.old) or _degree(here.new))) or here.swaps(("more", "most")):
        return "comparative-form", f"{here.was} is the wrong form for this comparison."
    if here.old.startswith(("more ", "most ")) and len(here.change.new) == 1 and _degree(here.new):
        return "comparative-form", f"{here.was} has a form of its own: {here.now}."
    if here.added in ("more", "most") and here.tag(1) in ("JJ", "RB"):
        return "comparative-form", f"{here.quote(1)} needs {here.now} to make a comparison."
    return None


def link(here: Context) -> Named:
    """Conjunctions."""
    if here.old in _SAID_ALREADY and here.new in ("", ","):
        earlier = (here.word(-back) for back in range(1, here.change.first + 1))
        if link := next((word for word in earlier if word in _SAID_ALREADY[here.old]), None):
            return "one-link-is-enough", f"“{link}” links the two clauses already, so {here.was} is not needed."
    if here.added in _LINKS:
        return "missing-word", f"A linking word such as {here.now} is missing {here.where}."
    if here.swaps(_LINKS):
        return "word-form", f"{here.was} seems to be the wrong link between these parts."
    return None


def _partner(here: Context) -> bool:
    """Whether the word before it calls for the new preposition."""
    words = {here.word(-1), here.word(-1).removesuffix("s"), *here.roots(-1)}
    return not words.isdisjoint(_PARTNERS.get(here.new, "").split())


def _time(here: Context) -> int | None:
    start = here.past({"DT", "PRP$"}, 1)
    for at in (start, start + 1):
        word = here.word(at)
        if word.removesuffix("s") in _TIMES or (len(word) == 4 and word.isdigit() and word[:2] in ("18", "19", "20")):
            return at
    return None


def preposition(here: Context) -> Named:
    """Prepositions that are missing, needless or wrong."""
    if here.new in _PREPOSITIONS and (not here.old or here.old in _PREPOSITIONS):
        if here.old and here.new == "for" and not _LENGTHS.isdisjoint(here.clause(1)[:3]):
            return "for-or-since", f"A length of time takes “for”, not {here.was}."
        if _partner(here):
            return "fixed-preposition", f"{here.quote(-1)} goes with {here.now} here."
        if {here.old, here.new} <= {"in", "on", "at", ""} and (at := _time(here)):
            return "preposition-of-time", f"{here.quote(1, at)} takes {here.now} here."
        if here.old:
            return "preposition-choice", f"{here.was} is not the usual preposition here."
        return "missing-preposition", f"A preposition such as {here.now} is missing {here.where}."
    if here.removed in _PREPOSITIONS and not (here.old == "to" and here.is_verb(1)):
        is_after_verb = here.is_verb(-1) and not helper(here.word(-1))
        needs = f"{here.quote(-1)} needs no {here.was}" if is_after_verb else f"{here.was} is not needed"
        return "extra-preposition", f"{needs} here."
    return None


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


def _needed_class(here: Context) -> str:
    old, new = lemmas(here.old).keys(), lemmas(here.new).keys()
    classes = [label for part, label in _CLASSES.items() if part in new]
    if len(classes) == 1 and new.isdisjoint(old):
        return classes[0]
    ends_noun_phrase = here.tag(-1) in ("DT", "JJ", "PRP$") and not here.head
    if ends_noun_phrase and "NOUN" in new and "NOUN" not in old:
        return _CLASSES["NOUN"]
    return f"The related word {here.now}"


def word_class(here: Context) -> Named:
    """A word of the right family but the wrong class, or one that only looks like the right word."""
    if not here.is_one_for_one:
        return None
    old, new = here.old, here.new
    if _is_adverb_of(new, old):
        return "adverb-needed", f"The adverb {here.now} is needed here, not the adjective {here.was}."
    if _is_adverb_of(old, new):
        return "adjective-needed", f"{here.now} is needed here, not the adverb {here.was}."
    is_small = old in FUNCTION_WORDS or new in FUNCTION_WORDS
    is_other_class = _is_derived(old, new) and set(lemmas(new)) != set(lemmas(old))
    if not is_small and (is_other_class or same_lemma(old, new)):
        return "word-family", f"{_needed_class(here)} is needed here, not {here.was}."
    if OSA.distance(old, new) == 1 or (new in CONFUSED_WITH.get(old, ()) and OSA.distance(old, new) < len(new) - 1):
        return "similar-word", f"{here.was} looks like a slip for {here.now}."
    return None
