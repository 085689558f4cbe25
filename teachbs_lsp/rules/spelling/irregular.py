"""Regular endings on irregular words: "buyed", "childs", "gooder"."""

from collections.abc import Iterator
from functools import cache

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import AUXILIARIES, word_set
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

# The base, the past, and the past participle where it differs.
_VERBS = """
arise/arose/arisen awake/awoke/awoken beat/beat/beaten become/became/become begin/began/begun bend/bent bind/bound
bite/bit/bitten bleed/bled blow/blew/blown break/broke/broken breed/bred bring/brought build/built burst/burst
buy/bought catch/caught choose/chose/chosen cling/clung come/came/come cut/cut deal/dealt dig/dug draw/drew/drawn
drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found
flee/fled fling/flung fly/flew/flown forbid/forbade/forbidden foresee/foresaw/foreseen forget/forgot/forgotten
forgive/forgave/forgiven freeze/froze/frozen get/got give/gave/given go/went/gone grow/grew/grown hear/heard
hide/hid/hidden hit/hit hold/held hurt/hurt keep/kept know/knew/known lay/laid leave/left lend/lent lose/lost make/made
mean/meant meet/met mislead/misled mistake/mistook/mistaken misunderstand/misunderstood overcome/overcame/overcome
override/overrode/overridden overtake/overtook/overtaken overwrite/overwrote/overwritten pay/paid read/read
rebuild/rebuilt repay/repaid reset/reset rewrite/rewrote/rewritten ride/rode/ridden rise/rose/risen run/ran/run say/said
seek/sought sell/sold send/sent set/set shake/shook/shaken shoot/shot shrink/shrank/shrunk shut/shut sink/sank/sunk
sit/sat sleep/slept slide/slid speak/spoke/spoken spend/spent spin/spun split/split spread/spread spring/sprang/sprung
stand/stood steal/stole/stolen stick/stuck sting/stung stink/stank/stunk strike/struck swear/swore/sworn sweep/swept
swim/swam/swum swing/swung take/took/taken teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown
undergo/underwent/undergone understand/understood undertake/undertook/undertaken upset/upset wear/wore/worn weep/wept
win/won withdraw/withdrew/withdrawn write/wrote/written
"""
_NOUNS = """
child/children grandchild/grandchildren man/men woman/women gentleman/gentlemen businessman/businessmen
businesswoman/businesswomen policeman/policemen fireman/firemen fisherman/fishermen sportsman/sportsmen
salesman/salesmen chairman/chairmen postman/postmen spokesman/spokesmen tooth/teeth goose/geese ox/oxen sheep/sheep
deer/deer aircraft/aircraft spacecraft/spacecraft offspring/offspring knife/knives wife/wives housewife/housewives
life/lives half/halves shelf/shelves wolf/wolves thief/thieves calf/calves loaf/loaves ourself/ourselves
yourself/yourselves themself/themselves criterion/criteria phenomenon/phenomena crisis/crises analysis/analyses
thesis/theses hypothesis/hypotheses diagnosis/diagnoses stimulus/stimuli bacterium/bacteria
"""
_ADJECTIVES = {
    "gooder": "better",
    "goodest": "best",
    "bestest": "best",
    "worser": "worse",
    "worsest": "worst",
    "farer": "farther",
    "farest": "farthest",
}
# Word lists have these, for a sense that is far rarer than the slip.
_MOSTLY_SLIPS = word_set("payed")
# Each is a word of its own, or likelier a slip for another word.
_OTHER_WORDS = word_set("bended seeked wonned stoled")
_BEFORE_A_PARTICIPLE = AUXILIARIES - word_set("do does did") | word_set(
    "get gets got hasn't haven't hadn't isn't aren't wasn't weren't i've we've you've they've"
)
_BEFORE_A_BASE = word_set(
    "to did didn't do don't does doesn't can can't could couldn't will won't would wouldn't should must might may"
)
_BETWEEN = word_set("not never just already also ever always often recently finally really all i you he she we they")


def _with_ed(verb: str) -> Iterator[str]:
    yield from (verb + "d",) if verb.endswith("e") else (verb + "ed", verb + verb[-1] + "ed")


@cache
def _forms() -> dict[str, tuple[str, tuple[str, ...]]]:
    """For each wrong form, its rule and the word's true forms."""
    table: dict[str, tuple[str, tuple[str, ...]]]
    table = {wrong: ("irregular-comparison", (right,)) for wrong, right in _ADJECTIVES.items()}
    for base, past, *participle in (entry.split("/") for entry in _VERBS.split()):
        true_forms = (base, past, *(participle or [past]))
        for form in (form for form in true_forms if form == base or len(form) > 3):
            table |= dict.fromkeys(_with_ed(form), ("irregular-verb", true_forms))
    for one, many in (entry.split("/") for entry in _NOUNS.split()):
        wrong = (one + "es" if one.endswith(("s", "x")) else one + "s", many + "s")
        table |= dict.fromkeys(wrong, ("irregular-plural", (one, many)))
    return {wrong: entry for wrong, entry in table.items() if wrong not in _OTHER_WORDS}


def _verb_fixes(evidence: Evidence, index: int, base: str, past: str, participle: str) -> tuple[str, ...]:
    before = index - 1
    while evidence.lower(before) in _BETWEEN:
        before -= 1
    if evidence.lower(before) in _BEFORE_A_BASE:
        return (base,)
    if evidence.lower(before) in _BEFORE_A_PARTICIPLE:
        return (participle,)
    if evidence.lower(index - 1) in ("i", "he", "she", "we", "they"):
        return (past,)
    return (participle, past) if evidence.tag(index) in ("VBN", "JJ") else (past, participle)


def _noun_fixes(evidence: Evidence, index: int, one: str, many: str) -> tuple[str, ...]:
    """Before a noun, it is likelier a possessive: "a childs toy", "the mens room"."""
    owner = evidence.lower(index)[:-1] + "'s"
    if one == many or owner[:-2] not in (one, many) or "self" in one or not evidence.is_word(index + 1):
        return (many,)
    return (owner, many) if evidence.tag(index + 1) in ("NN", "NNS", "JJ") else (many, owner)


def has_a_regular_ending(word: str) -> bool:
    """Whether a lower-case word is an irregular one with the usual ending, such as "childs"."""
    return word in _forms()


def regular_ending(evidence: Evidence, index: int) -> Proposal | None:
    start, end, text = evidence.units[index]
    word = text.lower()
    if word not in _forms() or (familiarity(word) is Familiarity.COMMON and word not in _MOSTLY_SLIPS):
        return None
    if text[0].isupper() and not (text.isupper() or evidence.opens_clause(index)):
        return None  # A name.
    if (evidence.lower(index - 1) == "-" and word in _ADJECTIVES) or evidence.lower(index + 1) == "rea":
        return None  # "Do-gooder", "mens rea".
    rule, forms = _forms()[word]
    if rule == "irregular-verb":
        fixes, message = (
            _verb_fixes(evidence, index, *forms),
            f"{quoted(forms[0])} is irregular, so it does not take “-ed”.",
        )
    elif rule == "irregular-plural":
        fixes, message = (
            _noun_fixes(evidence, index, *forms),
            f"The plural of {quoted(forms[0])} is {quoted(forms[1])}.",
        )
        if evidence.text[end : end + 2] == "' " and "'" not in evidence.text[:start] and "self" not in word:
            end, fixes = end + 1, (forms[1] + ("'" if forms[1].endswith("s") else "'s"),)
        elif "'" in fixes[0]:
            rule, message = "misspelling", f"{quoted(text)} needs an apostrophe if it shows who owns something."
    else:
        fixes, message = forms, f"{quoted(text)} has a regular ending on an irregular word."
    return Proposal(rule, start, end, message, tuple(match_case(fix, text) for fix in dict.fromkeys(fixes)))
