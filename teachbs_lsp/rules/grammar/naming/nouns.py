"""Names corrections of nouns, and of the articles and pronouns that go with them."""

from teachbs_lsp.english.forms import inflect, lemmas
from teachbs_lsp.english.word_classes import (
    ARTICLES,
    MASS_NOUNS,
    POSSESSIVES,
    PRONOUNS,
    SUBJECTS,
    SUBORDINATORS,
    word_set,
)
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.grammar.naming.context import MODIFIER_TAGS, NOUN_TAGS, OBJECTS, Context, Named

_ONLY_ONE = word_set("same only first second third last next main most least best worst whole following")
_NOT_WITH_ARTICLE = ARTICLES | POSSESSIVES | word_set("this these those each every any some another")
_QUANTITIES = word_set("lot few little bit couple number")
_SEVERAL = word_set(
    "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty hundred thousand "
    "million many several few fewer both these those various numerous multiple"
)
_BIG_NUMBERS = word_set("dozen hundred thousand million billion")
_ONE = word_set("a an one each every another this")
_AMOUNTS = ({"much", "many"}, {"less", "fewer"}, {"little", "few"}, {"amount", "number"})
_OTHERS = {
    "other": "goes before a plural noun, or after a word like “the”",
    "others": "stands alone, with no noun after it",
    "another": "is for one more, or a different one",
}
_PLURAL_WITHOUT_S = word_set("people police cattle sheep deer aircraft data")
_DETERMINERS = ARTICLES | POSSESSIVES | word_set("this that these those some any each every all both either much many")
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


def _is_name(here: Context, head: int) -> bool:
    """One ordinary word with a capital may be a slip, and no name."""
    is_ordinary = "NOUN" in lemmas(here.word(head))
    return here.tag(head) == "NNP" and (not is_ordinary or (head > 1 and here.tag(head - 1) == "NNP"))


def _picks_out(here: Context) -> Named:
    if here.word(1) not in _ONLY_ONE and here.tag(1) != "JJS":
        return None
    words = here.quote(1, 1 + (here.word(1) in ("most", "least") and here.tag(2) == "JJ"))
    return "the-with-superlative", f"{words} tells the reader which you mean, so it needs “the”."


def _missing_article(here: Context) -> Named:
    head = here.head
    phrase = here.quote(1, head) if head else here.quote(1)
    if here.new == "the":
        if named := _picks_out(here):
            return named
        if head and _is_name(here, head) and here.written(1)[0].isupper():
            return "article-with-name", f"The name {phrase} takes “the”."
        if head:
            return "the-for-known", f"{phrase} seems to mean something particular here, so it needs “the”."
    elif head and here.tag(head) == "NN" and here.word(1) not in _QUANTITIES:
        return "a-before-singular", f"{phrase} is singular, so it needs an article."
    return "article-use", f"An article such as {here.now} is missing {here.where}."


def _needless_article(here: Context) -> Named:
    head = here.head
    if here.word(1) in _NOT_WITH_ARTICLE or here.word(-1) in _NOT_WITH_ARTICLE - {"her", "this"}:
        other = here.quote(1 if here.word(1) in _NOT_WITH_ARTICLE else -1)
        return "one-determiner", f"{here.was} and {other} cannot stand together."
    if head and here.old != "the":
        if here.tag(head) == "NNS":
            return "no-a-with-plural", f"{here.was} means one, but {here.quote(head)} is plural."
        if here.word(head) in MASS_NOUNS:
            return "not-counted", f"{here.quote(head)} is not counted, so it takes no {here.was}."
    elif head and here.word(1) not in _ONLY_ONE:
        if _is_name(here, head):
            return "article-with-name", f"The name {here.quote(1, head)} takes no “the”."
        if here.tag(head + 1) != "CD" and here.tag(1) != "CD" and here.word(1) not in _SEVERAL:
            return "no-the-in-general", f"{here.quote(1, head)} needs no “the” unless you mean something particular."
    return "article-use", f"{here.was} is not needed {here.where}."


def article(here: Context) -> Named:
    """Articles that are missing, needless or wrong."""
    if here.added in ARTICLES:
        return _missing_article(here)
    if here.removed in ARTICLES:
        return _needless_article(here)
    if here.swaps(("a", "an")):
        return "a-or-an-by-sound", f"The first sound of {here.quote(1)} calls for {here.now}."
    if here.swaps(ARTICLES):
        if here.new == "the" and (named := _picks_out(here)):
            return named
        meant = "a particular one" if here.new == "the" else "one of many"
        return "a-or-the", f"{here.was} does not fit if you mean {meant}."
    return None


def _counter(here: Context, words: frozenset[str]) -> int | None:
    """The place of one of `words` in the phrase that the noun ends."""
    at = -1
    while here.word(at) not in words:
        if here.tag(at) not in MODIFIER_TAGS | {"NN", "RB", "VBN"}:
            return None
        at -= 1
    return None if "-" in (here.word(at - 1), here.word(at + 1)) else at  # "One-way" counts nothing.


def _is_plural_already(word: str) -> bool:
    return word in _PLURAL_WITHOUT_S or inflect(word, "NNS") == word != inflect(word, "NN")


def _to_plural(here: Context) -> Named:
    start = here.past(MODIFIER_TAGS - {"CD"} | word_set("DT PRP$ RB NN NNP VBN"), -1)
    if here.word(start) == "of" and here.word(start - 1) in ("one", "each"):
        return "plural-after-one-of", f"After {here.quote(start - 1, start)}, {here.was} must be plural."
    is_number = here.word(-1).isdecimal() and len(here.word(-1)) < 4 and int(here.word(-1)) > 1  # Not a year.
    if at := -1 if is_number else _counter(here, _SEVERAL):
        return "plural-after-number", f"{here.quote(at)} means more than one, so {here.was} must be plural."
    return "singular-or-plural", f"{here.was} should be plural if you mean more than one, or such things in general."


def _to_singular(here: Context) -> Named:
    if here.tag(1) in NOUN_TAGS - {"NNP"}:
        return "noun-before-noun", f"{here.was} describes {here.quote(1)}, so it stays singular."
    if at := _counter(here, _ONE):
        return "singular-after-one", f"{here.quote(at)} goes with one thing, so {here.was} must be singular."
    return "singular-or-plural", f"{here.was} should be singular if you mean one thing, or something not counted."


def _determiner(here: Context) -> Named:
    pair, head = {here.old, here.new}, here.head
    if pair in ({"this", "these"}, {"that", "those"}) and head:
        is_plural = here.new in ("these", "those")
        number = "plural" if is_plural else "singular"
        if is_plural == (here.tag(head) == "NNS"):
            return "this-these", f"{here.quote(head)} is {number}, so it takes {here.now}."
    if pair in _AMOUNTS:
        counted = "can" if here.new in ("many", "fewer", "few", "number") else "cannot"
        return "much-many", f"{here.was} does not go with things that {counted} be counted."
    if here.swaps(_OTHERS):
        return "other-another", f"{here.was} does not fit here: {here.now} {_OTHERS[here.new]}."
    if here.removed == "of" and here.word(-1) in word_set("most some many all few several both") and here.head:
        return "most-of", f"{here.quote(-1)} needs no “of” before {here.quote(1, here.head)}."
    if here.swaps(_DETERMINERS) and head and not here.swaps(POSSESSIVES):
        return "determiner-choice", f"{here.was} does not fit before {here.quote(1, head)}."
    return None


def number(here: Context) -> Named:
    """The number of nouns, and the words that count them."""
    if named := _determiner(here):
        return named
    if here.new in MASS_NOUNS and here.old == here.new + "s" and (here.is_noun or not here.shares_root("VERB")):
        return "not-counted", f"{here.now} is not counted, so it has no plural."
    if here.old in _BIG_NUMBERS and here.new == here.old + "s":
        return "hundreds-and-millions", f"{here.was} takes -s when no exact number is meant."
    if here.new in _BIG_NUMBERS and here.old == here.new + "s":
        return "hundreds-and-millions", f"{here.was} takes no -s in an exact number."
    if here.old == here.new + "s" and _is_plural_already(here.new):
        return "irregular-plural", f"{here.now} is plural already, so it takes no -s."
    if not here.is_noun or (here.new == here.old + "s" and _is_plural_already(here.old)):
        return None
    # The tables give some nouns, such as "fish", one form for both numbers, so the ending decides first.
    if here.old in (here.new + "s", here.new + "es"):
        return _to_singular(here)
    if here.new in (inflect(here.old, "NNS"), here.old + "s"):
        return _to_plural(here)
    return _to_singular(here) if here.new == inflect(here.old, "NN") else None


def _is_before_verb(here: Context) -> bool:
    return here.tag(here.past({"RB"}, 1)) in FINITE_TAGS - {"FUSED"}


def _other_pronoun(here: Context) -> Named:
    if any(here.swaps(person) for person in _PERSONS):
        if here.new in POSSESSIVES and here.head:
            return "possessive-pronoun", f"To name the owner of {here.quote(1, here.head)}, use {here.now}."
        if here.swaps(SUBJECTS | OBJECTS):
            role = "a subject" if here.new in SUBJECTS else "an object"
            return "subject-or-object", f"This pronoun is {role}, so it is {here.now}, not {here.was}."
    if here.swaps(("it", "there")):
        return "pronoun-choice", f"This sentence needs {here.now} as its subject, not {here.was}."
    if here.swaps(_RELATIVES) and here.tag(-2 if here.word(-1) == "," else -1) in NOUN_TAGS | {"DT"}:
        return "relative-pronoun", f"{here.was} is the wrong word to link this clause to what comes before it."
    if any(here.old in one and here.new in other for one, other in ((_PLURALS, _SINGULARS), (_SINGULARS, _PLURALS))):
        return "pronoun-number", f"{here.was} does not match the number of what it stands for."
    return ("pronoun-choice", f"{here.was} seems to be the wrong pronoun here.") if here.swaps(PRONOUNS) else None


def pronoun(here: Context) -> Named:
    """Pronouns that are missing, needless or wrong."""
    opens_clause = here.word(-1) in SUBORDINATORS and here.tag(1) == "VB"
    if here.added in SUBJECTS | {"there"} and (opens_clause or _is_before_verb(here)):
        return "missing-subject", f"The verb {here.quote(here.past({'RB'}, 1))} has no subject."
    if here.added in OBJECTS and here.is_verb(-1):
        return "missing-word", f"{here.quote(-1)} needs an object here."
    if here.added in ("who", "which", "that") and here.tag(-1) in NOUN_TAGS and _is_before_verb(here):
        return "relative-pronoun", f"A word such as {here.now} must link {here.quote(1)} to {here.quote(-1)}."
    follows_subject = here.tag(-1) in NOUN_TAGS or "who" in here.clause(-1)
    is_second_subject = here.removed in SUBJECTS and follows_subject and _is_before_verb(here)
    is_second_object = here.removed in OBJECTS and here.is_verb(-1) and not _RELATIVES.isdisjoint(here.clause(-1))
    if is_second_subject or is_second_object:
        return "needless-pronoun", f"{here.was} repeats something that the sentence has named already."
    return _other_pronoun(here)
