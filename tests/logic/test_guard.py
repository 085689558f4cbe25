import random

import pytest
from rapidfuzz.distance import Postfix, Prefix

from benchmarks.corpus import CASES, rows
from teachbs_lsp.core.edit import Edit
from teachbs_lsp.engine.guard import keeps_the_meaning


def passes(marked):
    """Of a sentence with one [old|new]."""
    before, rest = marked.split("[")
    change, after = rest.split("]")
    old, new = change.split("|")
    return keeps_the_meaning(before + old + after, Edit(len(before), len(before + old), new))


HARMLESS = """
She [go|goes] to school.
I have two [brother|brothers].
It costs five [hundreds|hundred] dollars.
It is 5 [foot|feet] long.
We met 3 [peoples|people] there.
In 2010 [a|the] number rose.
In 2010 it [raised|rose].
In January [|it ]is cold.
In January [is|it is] cold.
It is cold [on|in] January.
We met in [Febuary|February].
We met on [Wendesday|Wednesday].
We met in [june|June].
We met in [may|May].
We met in [January January|January].
I have [two two|two] cats.
I have [fourty|forty] cats.
She lives in [Germny|Germany].
She studies at the [Univercity|University] of Oslo.
She reads [Shakespear|Shakespeare].
It is [Marys|Mary's] book.
She is [America|American].
She is [Japan|Japanese].
[Dog|The dog] barks all night.
[The people|People] like music.
[Their|There] is a problem.
[Make|Take] a photo of it.
[Informations|Information] is useful.
[Because of|Because] it rained, we left.
Note: [Make|Take] a photo of it.
He said, "[Make|Take] a photo of it."
([Make|Take] a photo of it.)
How to [Make|Take] a Photo
[Make|Take] Photos
The Effect [On|Of] Heat
PLEASE KEEP YOUR [RECIEPT|RECEIPT].
PLEASE [MAKE|TAKE] A PHOTO.
[THe|The] parcel came.
Then [I|me] left.
The keys [arent|aren't] here.
It [dosent|doesn't] work.
It [dosnt|doesn't] work.
He [don't|doesn't] know.
I [no|do not] like it.
I [can not|cannot] go.
I [don;t|don't] know.
It is [nto|not] here.
It is [no t|not] here.
It [isnot|is not] here.
You cannot log in [with out|without] it.
[Never the less|Nevertheless], we went.
Put it [to|into] the box.
It is [unpossible|impossible].
It is [two|too] late.
We came last [weak|week].
[First|Firstly], we eat.
It is ten [meters|metres] long.
It rose by ten [percents|percent].
It rose by ten [per cent|percent].
It costs [5$|$5].
It weighs [5kg|5 kg].
It is the [2th|2nd] time.
It was in the [1990's|1990s].
It took [10-20|10–20] days.
It was [-5|−5] outside.
He is a [5 years old|5-year-old] boy.
I [yesterday went|went yesterday].
"""
HARMFUL = """
The keys [arent|are] here.
We [cant|can] find it.
It [dosent|does] work.
I [didint|did] go.
I [do|don't] know.
I do [not |]know.
I have [|never ]been there.
We [recieved|never received] it.
We left [with|without] him.
We left with [out |]him.
He is [not able|notable].
It is [nowhere|now here].
It is [possible|impossible].
He is [unable|able] to go.
We met in [june|one].
We met in [June|July].
We met in [May|June].
We met in [May|it].
We met in [may|June].
We met in [march|April].
We met on [Monday|Sunday].
I have [two|three] cats.
I have [two |]cats.
It is the [twelfth|last] time.
It costs [15|50] dollars.
It costs [1,500|1.500] dollars.
It costs [$|£]5.
It costs 5 [dollars|euros].
It rose by 5[%|].
It was [-|]5 outside.
It is 5 [km|kg].
It is [5km|5kg].
It is 5 [m|s].
It is 5 [ms|m].
It is 5 [kPa|Pa].
It is five [feet|yards].
We meet at 5 [am|pm].
She lives in the [US|UK].
She lives in [Austria|Australia].
She lives in [london|Lisbon].
[Peter|Paul] came late.
Then [Bill|Will] came.
Then [Will|he] came.
Rose met [Mark|Bill].
[IT|It's] and HR met.
Run [\ufffc |]now.
"""


def test_ordinary_fixes_pass():
    assert [line for line in HARMLESS.strip().splitlines() if not passes(line)] == []


def test_harm_does_not():
    assert [line for line in HARMFUL.strip().splitlines() if passes(line)] == []


@pytest.mark.parametrize("name", ["slips", "suggestions"])
def test_the_cases_corrections_pass(name):
    def whole(text, fixed):
        head = Prefix.similarity(text, fixed)
        tail = Postfix.similarity(text[head:], fixed[head:])
        return Edit(head, len(text) - tail, fixed[head : len(fixed) - tail])

    pairs = [(case["text"], case["fixed"]) for case in rows(CASES / f"{name}.jsonl") if case.get("fixed")]
    assert pairs
    assert [fixed for text, fixed in pairs if not keeps_the_meaning(text, whole(text, fixed))] == []


PLAIN = ["the", "we", "saw", "a", "box", "of", "green", "tea", "recieved", "teh", "is", "in", "quickly", "and"]
NEGATIONS = ["not", "never", "no", "nobody", "nothing", "without", "isn't", "can't", "won't", "cannot", "dont", "arent"]
FACTS = [
    *(
        "3",
        "17",
        "2.5",
        "1999",
        "seven",
        "twenty",
        "million",
        "third",
        "Monday",
        "friday",
        "April",
        "june",
        "yesterday",
    ),
    *("km", "kg", "litres", "hours", "miles", "Paris", "Nkechi", "Maria", "NASA", "Toyota", "london"),
]


def test_in_any_sentence_no_negation_comes_or_goes_and_no_fact_is_swapped():
    chance = random.Random(0)
    for _ in range(1500):
        words = chance.sample(PLAIN + NEGATIONS + FACTS, chance.randint(2, 8))
        before, after = " ".join(["So", *words[: len(words) // 2]]), " ".join(words[len(words) // 2 :])
        plain, negation = chance.choice(PLAIN), chance.choice(NEGATIONS)
        fact, other = chance.sample([each for each in FACTS if each not in words], 2)
        harms = [
            f"{negation}|{plain}",
            f"{plain}|{negation}",
            f"{plain}|{negation} {plain}",
            f"{negation} {plain}|{plain}",
        ]
        for change in (*harms, f"{fact}|{other}", f"{fact}|{plain}", f"{fact} {plain}|{plain}"):
            assert not passes(f"{before} [{change}] {after}.")
        assert passes(f"{before} [car|cars] {after}.")
        assert passes(f"{before} [|the ]car {after}.")
