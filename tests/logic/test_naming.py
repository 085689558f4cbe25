"""The rule that a correction is given. A sentence has its edit as [old>new], and tags as word/TAG."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import evidence

from teachbs_lsp.core.registry import RULES_FOLDER, rules
from teachbs_lsp.models.tagging import TAGS, UNIT
from teachbs_lsp.rules.grammar.naming import Change, name

CASES = """
third-person-s: My/PRP$ father/NN often/RB [work/VBP>works] late.
plural-subject: The/DT children/NNS [was/VBD>were] late.
everyone-is-singular: Nobody/NN [don't/VBP>doesn't] care.
there-is-are: There/EX [is/VBZ>are] two.
subject-verb-agreement: The/DT list/NN of/IN items/NNS [are/VBP>is] long.
subject-verb-agreement: Tom/NNP and/CC Ann/NNP [goes/VBZ>go] home.
plural-after-one-of: One/CD of/IN the/DT best/JJS [plan/NN>plans] won.
plural-after-number: I have 12/CD [book/NN>books].
singular-or-plural: In 1990/CD [car/NN>cars] were rare.
singular-after-one: Every/DT new/JJ [students/NNS>student] came.
hundreds-and-millions: Two/CD [millions/NNS>million] people/NNS came.
noun-before-noun: A/DT [cars/NNS>car] factory/NN closed.
not-counted: We need [a/DT>] good/JJ advice/NN.
this-these: [This/DT>These] shoes/NNS hurt.
much-many: Too [much/JJ>many] cars/NNS.
other-another: Ask [other/JJ>another] man/NN.
most-of: Most/JJS [of/IN>] people/NNS agree.
determiner-choice: I have [any/DT>some] money/NN.
a-before-singular: She is [>a] good/JJ doctor/NN.
the-for-known: At [>the] end/NN of it.
the-for-known: The rest of [>the] World/NNP.
the-with-superlative: It is [a/DT>the] best/JJS film/NN.
article-with-name: In [>the] United/NNP States/NNP.
no-the-in-general: [The/DT>] life/NN is short.
no-a-with-plural: They are [a/DT>] good/JJ students/NNS.
a-or-the: It is [a/DT>the] capital/NN.
one-determiner: Take [the/DT>] my/PRP$ keys/NNS.
article-use: It was [>a] lot/NN of fun.
base-after-modal: She/PRP can't/MD [speaks/VBZ>speak].
base-after-modal: You/PRP must/MD [to/TO>] go/VB.
base-after-do: Does/VBZ she/PRP [likes/VBZ>like] tea?
base-after-to: I want/VBP to/TO [went/VBD>go].
base-after-make-let: It made/VBD me/PRP [to/TO>] think/VB.
participle-after-have: I've/FUSED never/RB [saw/VBD>seen] it.
participle-after-be: It was/VBD [build/VB>built] here.
ing-after-be: She is/VBZ [wait/VB>waiting] now.
ing-after-preposition: I look forward/RB to/TO [see/VB>seeing] you.
ing-after-verb: I enjoy/VBP [to/TO read/VB>reading].
ing-as-subject: [Learn/VB>Learning] it is hard.
to-after-verb: They allowed/VBD us/PRP [>to] go/VB.
to-before-verb: I came/VBD [for/IN>to] buy/VB milk.
do-in-questions: I/PRP [>do] not/RB know/VB.
missing-be: He/PRP [>is] very/RB tall/JJ.
extra-be: I/PRP [am/VBP>] agree/VB.
bored-or-boring: I am/VBP [boring/JJ>bored].
verb-form: I like running and/CC [ride/VB>riding].
past-tense: Yesterday I/PRP [go/VBP>went] home.
past-tense: I/PRP [have/VBP seen/VBN>saw] it yesterday.
present-tense: Now they/PRP [used/VBD>use] it.
present-perfect: I/PRP [>have] lived/VBD here since May.
simple-not-continuous: I/PRP [am/VBP knowing/VBG>know] it.
no-will-after-if: If/IN you/PRP [will/MD>] come/VB, call.
modal-verb: If I were rich, I/PRP [will/MD>would] go.
fixed-preposition: It depends/VBZ [of/IN>on] you.
preposition-of-time: See you [in/IN>on] Monday/NNP.
for-or-since: Here [since/IN>for] two years.
preposition-choice: It lies [in/IN>on] the/DT table/NN.
missing-preposition: We went/VBD [>to] school/NN.
extra-preposition: We entered/VBD [in/IN>] the room.
subject-or-object: Ask [she/PRP>her].
possessive-pronoun: They took [them/PRP>their] books/NNS.
pronoun-number: Firms pay [its/PRP$>their] staff/NN.
pronoun-choice: [It/PRP>There] is a fire.
relative-pronoun: The book/NN [what/WP>that] I read.
missing-subject: I think/VBP [>it] is/VBZ good.
missing-word: I like/VBP [>it].
needless-pronoun: My father/NN [he/PRP>] works/VBZ.
pronoun-choice: He hurt [him/PRP>himself].
double-comparative: It is [more/JJR>] safer/JJR.
comparative-form: He is [tall/JJ>taller] than me.
than-after-comparative: It is cheaper/JJR [that/IN>than] mine.
word-form: It is the same [than/IN>as] mine.
indirect-question: I know/VBP where/WRB [is/VBZ he/PRP>he is].
question-order: Where/WRB [you/PRP are/VBP>are you] going?
adverb-position: I [drink/VBP always/RB>always drink] tea.
adjective-before-noun: A [dress/NN red/JJ>red dress].
word-order: He is [enough/RB old/JJ>old enough].
adverb-needed: Drive [careful/JJ>carefully].
adjective-needed: A [happily/RB>happy] day.
word-family: It is very [importance/NN>important].
their-there: They took [there/EX>their] bags.
its-it-is: In [it's/FUSED>its] place/NN.
your-you-are: [Your/PRP$>You're] late.
whose-who-is: A man [who's/FUSED>whose] son left.
then-than: Bigger [then/RB>than] me.
to-too: It is [to/TO>too] big.
were-where: They [where/WRB>were] here.
lose-loose: Do not [loose/VB>lose] it.
affect-effect: A big [affect/NN>effect].
third-person-s: It/PRP [affect/VBP>affects] us.
know-no: I [no/DT>know] it.
similar-word: A letter [form/NN>from] you.
one-link-is-enough: Although it rained, [but/CC>] we went.
extra-word: It rained, [but/CC>] we went.
missing-word: Tea [>and] coffee.
double-negative: I/PRP don't/VBP have/VB [no/DT>any] money/NN.
word-form: I/PRP have/VBP [no/DT>any] money/NN.
word-form: I/PRP don't/VBP go/VB because/IN I/PRP have/VBP [no/DT>any] money/NN.
word-form: I/PRP don't/VBP think/VB he/PRP has/VBZ [no/DT>any] money/NN.
comma-after-opening: When/WRB it/PRP stopped/VBD [>,] we/PRP left/VBD.
missing-mark: I/PRP called/VBD [>,] but/CC he/PRP left/VBD.
missing-mark: I/PRP like/VBP tea/NN, milk/NN [>,] and/CC juice/NN.
missing-mark: I passed/VBD [>,] which/WDT is good.
comma-pair: This/DT is/VBZ, however/RB [>,] wrong.
comma-before-that-clause: I think/VBP [,>] that you won.
comma-after-subject: The/DT reason/NN [,>] is/VBZ money.
stray-mark: Such as [,>] tea.
missing-mark: A well [>-] known man.
stray-mark: Ten years[->]old.
possessive-apostrophe: My [brother/NN>brother's] car/NN.
plural-apostrophe: Many [student's/NNS>students] work.
letter-case: A new [Table/NNP>table].
split-word: By [my/PRP$ self/NN>myself].
a-or-an-by-sound: It is [a/DT>an] egg/NN.
hyphen-in-modifier: A long [>-] term/NN plan/NN.
joined-words: We do it [everyday>every day].
comma-pair: Lands/NNS for/IN example/NN [>,] Japan/NNP have/VBP it.
double-negative: We did/VBD not/RB see/VB [nothing/NN>anything].
similar-word: I/PRP [thing/NN>think] so.
word-family: A [success/NN>successful] firm.
not-counted: Too much [homeworks/NNS>homework].
past-tense: I got up and/CC [go/VB>went] out.
missing-word: Two years [>ago].
the-for-known: She is [>the] young/JJ Mozart/NNP of our town.
singular-or-plural: In one-to-many/JJ [link/NN>links] it is so.
plural-after-number: It has 200/CD [page/NN>pages].
missing-subject: If/IN [>you] mix/VB them, they burn.
word-family: We must [wide/JJ>widen] it.
be-or-have: The train/NN [is/VBZ>has] left/VBN.
word-form: She/PRP [does/VBZ>is] happy/JJ.
irregular-plural: Two/CD [childrens/NNS>children] came.
singular-after-one: I caught a/DT [fishes/NNS>fish].
hundreds-and-millions: It cost 3/CD [billions/CD>billion].
contraction-apostrophe: Now [lets/VBZ>let's] eat/VB.
possessive-apostrophe: The [dogs/NNS>dog's] bowl/NN.
its-it-is: [Its/PRP$>It's] cold.
similar-word: He/PRP [dose/VBZ>does] not/RB swim/VB.
do-in-questions: We/PRP [are/VBP>do] not/RB know/VB.
extra-word: The shop/NN [is/VBZ>] can/MD open/VB.
extra-word: It/PRP [is/VBZ>] has/VBZ been/VBN sold/VBN.
extra-be: The price/NN [is/VBZ depend/VB>depends] on it.
participle-after-be: The door/NN [lock/VBP>is locked] at night.
base-after-make-let: It helps/VBZ people/NNS [sleeping/VBG>sleep].
missing-word: You/PRP should/MD [>have] more/JJR rest/NN.
to-after-verb: I want/VBP [>to] quickly/RB leave/VB.
verb-form: [Use/VB>Using] maps/NNS we/PRP can/MD find/VB it.
indirect-question: Ask who he is, where/WRB [do/VBP>] his sons/NNS live/VB.
question-order: And/CC where/WRB [you/PRP are/VBP>are you] going?
preposition-choice: It is shut [to/TO>in] March/NNP.
article-use: It is free for [the/DT>] many/JJ visitors/NNS.
"""
ROWS = [line.split(": ", 1) for line in CASES.strip().splitlines()]


def named(sentence):
    before, old, new, after = re.fullmatch(r"(.*)\[(.*)>(.*)\](.*)", sentence).groups()
    first, old_units = (UNIT.findall(re.sub(r"/[A-Z$]+", "", part)) for part in (before, old))
    change = Change(len(first), len(first) + len(old_units), tuple(old_units), tuple(UNIT.findall(new)), ())
    return name(evidence(re.sub(r"/([A-Z$]+)", r"{\1}", before + old + after)), change)


@pytest.mark.parametrize(("rule", "sentence"), ROWS)
def test_the_rule_comes_from_the_edit_and_its_context(rule, sentence):
    assert named(sentence)[0] == rule


def test_every_rule_of_the_tagger_has_a_case():
    declared = tomllib.loads((RULES_FOLDER / "grammar.toml").read_text(encoding="utf-8"))
    assert set(declared) <= {rule for rule, _ in ROWS}


MESSAGES = """
My/PRP$ father/NN [work/VBP>works]. | After “My father”, the verb takes -s: “works”.
I have two/CD big/JJ [dog/NN>dogs]. | “two” means more than one, so “dog” must be plural.
The list/NN of/IN items/NNS [are/VBP>is] long. | “are” does not agree with its subject, which seems to be singular.
You/PRP in/IN red/NN [is/VBZ>are] late. | “is” does not agree with its subject.
He/PRP [has/VBZ>is] 30/CD years/NNS. | English gives an age with “be”, not “have”: “is 30 years old”.
She/PRP [has/VBZ>is] hungry/JJ. | The verb here is “be”, not “have”.
Many/JJ [peoples/NNS>people] came. | “people” is plural already, so it takes no -s.
Read [>the] first/JJ ten/CD pages/NNS. | “first” tells the reader which you mean, so it needs “the”.
It is [>the] most/JJS useful/JJ tool/NN. | “most useful” tells the reader which you mean, so it needs “the”.
Wash [>the] cups/NNS. | “cups” seems to mean something particular here, so it needs “the”.
The crash/NN [was/VBD>] happened/VBN. | “happened” is not passive here, so it needs no “was”.
They/PRP [going/VBG>go] home. | “going” ends in -ing, so it cannot be the main verb by itself.
Many cats/NNS [sleeping/VBG>sleep] here. | “sleeping” ends in -ing, so it cannot be the main verb by itself.
She/PRP [>has] been/VBN ill. | “been” needs a helping verb, such as “has”.
Bigger [then/RB>than] me. | “then” is mixed up here with “than”, which is for comparing.
We fixed the/DT [economic/JJ>economy]. | A noun is needed here, not “economic”.
I/PRP called/VBD [>,] but/CC he/PRP left/VBD. | A new clause starts at “but”, so a comma goes before it.
I passed/VBD [>,] which/WDT is good. | The clause with “which” adds a detail, so it needs a comma.
Two kind[-person>people] came. | “-person” does not fit the words around it.
"""


@pytest.mark.parametrize(("sentence", "message"), [line.split(" | ") for line in MESSAGES.strip().splitlines()])
def test_the_message_is_about_this_sentence(sentence, message):
    assert named(sentence)[1] == message


UNITS = st.sampled_from(
    sorted({unit for _, text in ROWS for unit in UNIT.findall(re.sub(r"/[A-Z$]+|[][>]", " ", text))})
)


@given(st.lists(st.tuples(UNITS, st.sampled_from(TAGS)), min_size=1, max_size=6), st.data())
def test_any_edit_with_any_tags_gets_a_rule_and_a_message(tagged, data):
    sentence = evidence(" ".join(f"{unit}{{{tag}}}" for unit, tag in tagged))
    for first in range(len(tagged) + 1):
        old = tuple(unit for unit, _ in tagged[first : first + data.draw(st.integers(0, 2))])
        new = tuple(data.draw(st.lists(UNITS, min_size=not old, max_size=2)))
        rule, message = name(sentence, Change(first, first + len(old), old, new, ()))
        assert rule in rules() and "“”" not in message and message.endswith(".")
