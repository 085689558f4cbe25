"""Closed classes of words, and words that writers mix up."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("a an the")
PREPOSITIONS = word_set(
    "about above across after against along among around at before behind below between by during for from in "
    "into of off on onto over since through throughout to toward towards under until upon with within without"
)
BE = word_set("am is are was were be been being")
AUXILIARIES = BE | word_set("has have had having do does did")
MODALS = word_set("can could may might must shall should will would")
SUBJECT_PRONOUNS = word_set("i you he she it we they there")
PRONOUNS = SUBJECT_PRONOUNS | word_set(
    "me him her us them my your his its our their mine yours hers ours theirs myself yourself himself herself "
    "itself ourselves themselves this that these those who whom whose which what someone anyone everyone "
    "something anything everything nothing nobody somebody anybody everybody one"
)
CONJUNCTIONS = word_set("and but or nor so yet")
SUBORDINATORS = word_set("because although though while whereas if unless when whenever since until after before")
NEGATIONS = word_set("not no never nor neither none cannot without hardly")
FUNCTION_WORDS = (
    ARTICLES | PREPOSITIONS | AUXILIARIES | MODALS | PRONOUNS | CONJUNCTIONS | SUBORDINATORS | NEGATIONS
    | word_set("as than then where why how whether all any some each every both either such up down out also too")
)  # fmt: skip
MASS_NOUNS = word_set(
    "advice baggage clothing education equipment evidence feedback furniture hardware health help homework "
    "housework information infrastructure knowledge literature luck luggage machinery money music news "
    "pollution progress research rubbish software staff stuff traffic training transport vocabulary weather work"
)
# Everyday words of software documentation that general word lists lack.
_COMPUTING_TERMS = word_set(
    "allocator args async backend backport bool builtin bundler bytecode callable changelog checksum codebase codec "
    "config coroutine cron dataset deallocate dedupe deserialize destructor dict diff docstring enum env filesystem "
    "formatter frontend getter glob hashable hostname init inlined iterable iterator kwargs lexer linter linting "
    "localhost lockfile metaclass middleware minifier minify monorepo mutex namespace npm param parsable pathname "
    "plugin polyfill prepend preprocessor readme rebase refactor regex repo repr runtime semver serializer setter "
    "stderr stdin stdout struct subclass submodule subprocess substring sudo symlink timestamp tokenize tokenizer "
    "toolchain tooltip traceback transpile tty tuple typedef unicode validator vertices webhook whitespace"
)

_CONFUSED = """
a/an accept/except access/excess adapt/adopt advice/advise affect/effect affects/effects affected/effected
aid/aide aisle/isle allowed/aloud allude/elude allusion/illusion altar/alter ascent/assent bare/bear
base/bass bated/baited beat/beet belief/believe berth/birth blew/blue board/bored born/borne bought/brought
brake/break brakes/breaks bread/bred breath/breathe by/buy/bye capital/capitol casual/causal cell/sell
cereal/serial choose/chose/choice chord/cord cite/site/sight cites/sites/sights close/clothes/cloths
coarse/course complement/compliment complementary/complimentary conscience/conscious council/counsel cue/queue
currant/current dairy/diary dear/deer decent/descent/dissent defiantly/definitely defuse/diffuse
desert/dessert device/devise die/dye discreet/discrete do/due dual/duel elicit/illicit eminent/imminent
ensure/insure/assure envelop/envelope fair/fare feat/feet feel/fill fell/felt few/little fewer/less find/fined
flair/flare flaunt/flout flour/flower for/four formally/formerly form/from forth/fourth foul/fowl
good/well great/grate groan/grown guessed/guest hair/hare heal/heel hear/here heard/herd higher/hire
hoard/horde hole/whole hour/our idle/idol its/it's knew/new knight/night know/now/no later/latter lay/lie
lead/led leak/leek learn/teach least/lest leave/live lessen/lesson lets/let's life/live loan/lone
loose/lose/loss loosing/losing made/maid mail/male main/mane manner/manor many/much meat/meet medal/metal
miner/minor missed/mist moral/morale morning/mourning naval/navel of/off one/won ones/once other/another
pain/pane pair/pear/pare passed/past patience/patients peace/piece peak/peek/pique peaked/peeked/piqued
pedal/peddle personal/personnel plain/plane pole/poll pore/pour/poor pored/poured pray/prey
precede/proceed presence/presents price/prize principal/principle principals/principles profit/prophet
proof/prove quiet/quite/quit rain/reign/rein raise/rise raised/rose raising/rising read/red real/reel
right/write/rite road/rode role/roll root/route safe/save sail/sale scene/seen sea/see seam/seem
sense/since sent/scent/cent sew/sow sheer/shear sole/soul some/sum son/sun stair/stare stake/steak
stationary/stationery steal/steel straight/strait suit/suite/sweet tail/tale than/then their/there/they're
theirs/there's thing/think things/thinks though/through/thought/thorough threw/through tide/tied to/too/two
toe/tow trail/trial vain/vein vary/very waist/waste wait/weight waive/wave ware/wear/where way/weigh
weak/week weather/whether were/where/we're which/witch who/which who/whom whose/who's wander/wonder wood/would
worse/worst your/you're i/me he/him she/her we/us they/them them/their this/these that/those
bored/boring interested/interesting excited/exciting amount/number ago/before as/than as/like
economic/economical historic/historical hard/hardly late/lately most/almost every/all what/that what/which
"""

CONFUSED_WITH: dict[str, tuple[str, ...]] = {}
for _group in _CONFUSED.split():
    for _word in _group.split("/"):
        CONFUSED_WITH[_word] = (*CONFUSED_WITH.get(_word, ()), *(w for w in _group.split("/") if w != _word))

# Two words as a verb or phrase, one as a noun or adjective.
OPEN_OR_CLOSED = {
    phrase.replace("+", ""): phrase.replace("+", " ")
    for phrase in word_set(
        "set+up log+in log+out back+up check+out work+out look+up sign+up clean+up start+up shut+down roll+back "
        "break+down pick+up every+day may+be all+ready any+time some+time a+part follow+up"
    )
}


def is_computing_term(word: str) -> bool:
    return not _COMPUTING_TERMS.isdisjoint((word.lower(), word.lower().removesuffix("s")))
