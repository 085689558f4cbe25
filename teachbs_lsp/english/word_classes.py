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
SUBJECTS = word_set("i you he she it we they")
SUBJECT_PRONOUNS = SUBJECTS | {"there"}
POSSESSIVES = word_set("my your his her its our their")
PRONOUNS = SUBJECT_PRONOUNS | word_set(
    "me him her us them my your his its our their mine yours hers ours theirs myself yourself himself herself "
    "itself ourselves themselves this that these those who whom whose which what someone anyone everyone "
    "something anything everything nothing nobody somebody anybody everybody one"
)
CONJUNCTIONS = word_set("and but or nor so yet")
SUBORDINATORS = word_set("because although though while whereas if unless when whenever since until after before")
LINKING_ADVERBS = word_set(
    "however moreover furthermore nevertheless therefore unfortunately meanwhile finally consequently"
)
# These are joined to their word, with or without a hyphen, and never stand apart.
BOUND_PREFIXES = word_set("non pre re co un multi sub anti semi inter intra bi de socio")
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
LATIN_PLURALS = word_set("data metadata media")  # Either number is right for these.
# In British English these take a plural verb too.
COLLECTIVE_NOUNS = word_set(
    "army audience band board cabinet cast choir class club committee community company council couple crew crowd "
    "faculty family firm government group jury majority management minority orchestra panel parliament party public "
    "staff team"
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
ad/add addition/edition adverse/averse air/heir alone/along alternately/alternatively angel/angle
appraise/apprise are/our arc/ark ate/eight aural/oral bail/bale ball/bawl band/banned baron/barren bath/bathe
beach/beech bean/been bear/beer begin/being beside/besides bit/bite bloc/block bold/bowled boarder/border
breach/breech bridal/bridle build/built callous/callus canvas/canvass career/carrier cast/caste
cease/seize ceiling/sealing censor/sensor/censure cheap/cheep check/cheque chef/chief chute/shoot click/clique
climactic/climatic coach/couch collage/college coma/comma command/commend confirm/conform contact/contract
content/context/contest cooperation/corporation corps/corpse costumer/customer costumers/customers costume/custom
country/county creak/creek crews/cruise curb/kerb days/daze dead/death/died definite/definitive dependant/dependent
deprecated/depreciated deprecate/depreciate disburse/disperse discus/discuss doe/dough dominant/dominate dose/does
draft/draught dying/dyeing earn/urn elusive/illusive emigrate/immigrate entomology/etymology ever/every
exercise/exorcise expect/except expend/expand expensive/expansive extend/extent faint/feint farther/father
faze/phase fazed/phased field/filed fir/fur first/fist flea/flee flew/flu/flue floor/flour foreword/forward
found/founded gait/gate gamble/gambol gorilla/guerrilla grill/grille grisly/grizzly hail/hale hall/haul
hangar/hanger hart/heart hay/hey heroin/heroine hoarse/horse holy/wholly/holey hoping/hopping human/humane
hungry/angry incidence/incidents/incident insight/incite instance/instants intend/intent
knead/need knot/naught lacks/lax laid/lain latest/last leaving/living lend/borrow lent/borrowed levee/levy liar/lyre
lightening/lightning loath/loathe loosed/lost looses/loses loosen/lose manager/manger mantel/mantle marital/martial
marshal/martial massage/message massages/messages medal/meddle metal/mettle mind/mined mode/mowed moose/mousse
moot/mute muscle/mussel mustard/mustered oar/ore overdo/overdue packed/pact pail/pale palate/palette/pallet
pause/paws peal/peel peer/pier persecute/prosecute perspective/prospective plum/plumb poring/pouring
portion/potion practical/practicable precedence/precedent preceding/proceeding premier/premiere prescribe/proscribe
pried/pride public/pubic quarts/quartz rack/wrack rap/wrap rational/rationale reality/realty
receipt/recipe reek/wreak regimen/regiment reigns/reins remember/remind resent/recent residence/residents
respectfully/respectively rest/wrest retch/wretch review/revue ring/wring risen/raised rote/wrote rough/ruff
rung/wrung rye/wry sacred/scared salary/celery seas/sees/seize seamed/seemed seams/seems
sensible/sensitive serge/surge several/severe shone/shown shore/sure side/sighed sign/sing/sine signal/single
sink/sync slay/sleigh sleight/slight soar/sore soared/sword statue/statute
staring/starring stile/style stuff/staff succeed/secede super/supper surely/surly tack/tact tacks/tax taught/taut
team/teem tear/tier tenant/tenet tenants/tenets thrash/trash threat/treat/thread throes/throws throne/thrown
thyme/time tired/tried tortuous/torturous track/tract troop/troupe trust/thrust united/untied vale/veil
vial/vile vice/vise wail/whale wandering/wondering wandered/wondered want/wont warn/worn weary/wary wet/whet
whine/wine whit/with/width wield/weld wrapped/rapt yoke/yolk say/tell said/told says/tells
"""

CONFUSED_WITH: dict[str, tuple[str, ...]] = {}
for _group in _CONFUSED.split():
    for _word in _group.split("/"):
        CONFUSED_WITH[_word] = tuple(
            w for w in dict.fromkeys([*CONFUSED_WITH.get(_word, ()), *_group.split("/")]) if w != _word
        )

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
