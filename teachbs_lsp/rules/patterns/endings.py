"""The forms of a word that an entry marks with a star.

They are made by rule, since the index needs hundreds at start-up and the dictionary of forms is slow to load.
"""

import re
from functools import cache

_IRREGULAR = """
arise/arose/arisen bear/bore/borne beat/beat/beaten become/became/become begin/began/begun bend/bent bet/bet
bind/bound bite/bit/bitten blow/blew/blown break/broke/broken breed/bred bring/brought build/built buy/bought
cast/cast catch/caught choose/chose/chosen come/came/come cost/cost cut/cut deal/dealt dig/dug do/did/done
draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought
find/found flee/fled fly/flew/flown forbid/forbade/forbidden forget/forgot/forgotten forgive/forgave/forgiven
freeze/froze/frozen get/got give/gave/given go/went/gone grind/ground grow/grew/grown hang/hung have/had hear/heard
hide/hid/hidden hit/hit hold/held hurt/hurt keep/kept know/knew/known lay/laid lead/led leave/left lend/lent let/let
light/lit lose/lost make/made mean/meant meet/met overcome/overcame/overcome oversee/oversaw/overseen
pay/paid put/put quit/quit read/read
ride/rode/ridden ring/rang/rung rise/rose/risen run/ran/run say/said see/saw/seen seek/sought sell/sold send/sent
set/set shake/shook/shaken shed/shed shoot/shot show/showed/shown shut/shut sing/sang/sung sink/sank/sunk sit/sat
sleep/slept sow/sowed/sown speak/spoke/spoken spend/spent split/split spread/spread stand/stood steal/stole/stolen
stick/stuck strike/struck swear/swore/sworn swim/swam/swum take/took/taken teach/taught tear/tore/torn tell/told
think/thought throw/threw/thrown undergo/underwent/undergone understand/understood misunderstand/misunderstood
wake/woke/woken wear/wore/worn
win/won wring/wrung write/wrote/written
"""
_PASTS = {base: (rest[0], rest[-1]) for base, *rest in (verb.split("/") for verb in _IRREGULAR.split())}
_THIRD_PERSON = {"have": "has", "do": "does", "go": "goes", "undergo": "undergoes"}
# A last consonant is doubled after a stressed short vowel.
_DOUBLES = re.compile(
    r"(?:[^aeiou]*|qu)[aeiou][^aeiouwxy]|(?:ad|com|e|o|per|sub)mit|(?:de|in|pre|re|trans)fer"
    r"|begin|compel|control|equip|excel|forbid|forget|occur|regret"
)


@cache
def forms(base: str) -> dict[str, str]:
    """By Penn Treebank tag. A noun's plural is under VBZ."""
    stem = base + base[-1] if _DOUBLES.fullmatch(base) else base
    softened = base[:-1] + "ie" if re.search("[^aeiou]y$", base) else base
    third = _THIRD_PERSON.get(base) or softened + ("es" if base.endswith(("s", "x", "z", "ch", "sh")) else "s")
    regular = (stem if softened == base else softened).removesuffix("e") + "ed"
    past, participle = _PASTS.get(base, (regular, regular))
    ing = re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", stem)) + "ing"
    return {"VB": base, "VBZ": third, "VBG": ing, "VBD": past, "VBN": participle}


def plural(word: str) -> str:
    """What "city's", "CD's" or "1960's" would be with no apostrophe."""
    base = word.removesuffix("'s")
    return forms(base)["VBZ"] if base.islower() and base.isalpha() else base.removesuffix("s") + "s"


def form_of(word: str, base: str, follows_auxiliary: bool) -> str | None:
    """Which form of `base` a word is. Only a "have" or "be" before it tells "made" as "done" from "made" as "did"."""
    tags = [tag for tag, form in forms(base).items() if form == word]
    return "VBN" if follows_auxiliary and "VBN" in tags else next(iter(tags), None)
