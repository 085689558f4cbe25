"""Hyphens that are not a matter of taste."""

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.slips import Found, Slip, either, first_words, tag_of, watch_for

_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ONES = "one two three four five six seven eight nine"
_COUNT = rf"(?:\d+|{either(f'{_TENS} {_ONES} ten eleven twelve fifteen')}(?:-{either(_ONES)})?)"
_MEASURES = "minute hour day week month year mile page star step storey bedroom lane course bit"
_AFTER_SELF = (
    "esteem confidence confident employed employment control respect aware awareness conscious sufficient service "
    "defense defence driving explanatory taught evident discipline portrait contained assessment centered centred "
    "improvement development study education expression"
)
_ALWAYS = "mother+in+law father+in+law sister+in+law brother+in+law son+in+law daughter+in+law parents+in+law"
# With hyphens before a noun, and without them elsewhere.
_MODIFIERS = (
    "well+known well+paid well+educated well+written long+term short+term full+time part+time state+of+the+art "
    "up+to+date out+of+date face+to+face step+by+step day+to+day one+on+one last+minute old+fashioned user+friendly "
    "so+called built+in world+famous good+looking brand+new one+way follow+up hands+on in+depth all+time "
    "easy+to+use do+it+yourself once+in+a+lifetime door+to+door open+minded one+time two+thirds "
    "high+quality real+time third+party hard+working"
)
_ENDINGS = "free based friendly related oriented specific dependent driven proof"
_NOUNS = "must+have must+see win+win no+brainer runner+up grown+up know+it+all passer+by"
_ONE_WORD = "“{old}” describes “{next}” as one word, so it is joined: “{new}”."


def _joined(found: Found) -> str:
    return found["at"].replace(" ", "-")


def _is_before_a_noun(evidence: Evidence, found: Found) -> bool:
    is_small = found["next"] in FUNCTION_WORDS or found["next"] in ("ago", "old", "later", "people", "today")
    return not is_small and tag_of(evidence, found, "next") in ("NN", "NNS")


watch_for(
    Slip(
        "hyphen-in-number",
        _TENS,
        rf"(?<!-)\b(?P<at>(?i:{either(_TENS)}) "
        rf"{either(_ONES + ' first third fourth fifth sixth seventh eighth ninth')})\b(?!-)",
        _joined,
        "Numbers from 21 to 99 take a hyphen: “{new}”.",
    ),
    Slip(
        "hyphen-in-age",
        "old olds",
        rf"(?<!-)\b(?P<at>(?P<count>{_COUNT})[ -](?P<unit>year|month|week|day)s?[ -]old) (?P<next>[a-z]+)",
        r"\g<count>-\g<unit>-old",
        _ONE_WORD,
        lambda evidence, found: (
            _is_before_a_noun(evidence, found)
            and not found.string[: found.start()].endswith(("was ", "is ", "were ", "are ", "am ", "at "))
        ),
    ),
    Slip(
        "hyphen-in-age",
        "olds",
        rf"(?<!-)\b(?P<count>{_COUNT})[ -]years?[ -]olds\b",
        r"\g<count>-year-olds",
        "As a noun, an age is joined: “{new}”.",
    ),
    Slip(
        "hyphen-in-age",
        "old",
        rf"\b(?:am|is|was|are|were|I'm) (?P<at>(?P<count>{_COUNT})(?:-years?[ -]| years?-)old)"
        r"(?=[.,;!?]| (?:and|but|when|now)\b)",
        lambda found: f"{found['count']} year{'s' * (found['count'] not in ('1', 'one'))} old",
        "After the verb, an age has no hyphens: “{new}”.",
    ),
    Slip(
        "hyphen-in-modifier",
        _MEASURES,
        rf"\b(?:[Aa]n?|[Tt]his|[Mm]y|[Oo]ur|[Hh]is|[Tt]heir) (?P<at>{_COUNT}(?<!\d{{4}}) {either(_MEASURES)}) "
        r"(?P<next>[a-z]+)",
        _joined,
        _ONE_WORD,
        _is_before_a_noun,
    ),
    Slip(
        "hyphen-in-modifier",
        first_words(_MODIFIERS.replace("in+depth", "depth").replace("all+time", "time")),
        r"\b(?:[Aa]n?|[Mm]y|[Oo]ur|[Tt]heir|[Tt]he(?= (?:well|so|state|built)))(?: very| most| more)? "
        rf"(?P<at>(?i:{either(_MODIFIERS)})) (?P<next>[a-z]+)",
        _joined,
        _ONE_WORD,
        _is_before_a_noun,
    ),
    Slip(
        "hyphen-in-compound",
        "self",
        rf"(?<!-)\b(?P<at>[Ss]elf {either(_AFTER_SELF)})\b",
        _joined,
        "“self” is joined to its word with a hyphen: “{new}”.",
    ),
    Slip(
        "hyphen-in-compound",
        "non ex",
        r"(?<![\w-])(?P<at>[Nn]on (?!(?:sequitur|grata|compos|est|stop)s?\b)(?P<next>[a-z]{4,})|[Ee]x "
        r"(?:wife|husband|girlfriend|boyfriend|president))\b",
        _joined,
        "A prefix is joined to its word: “{new}”.",
        lambda _, found: not found["next"] or familiarity(found["next"]) is Familiarity.COMMON,
    ),
    Slip("hyphen-in-compound", "law", rf"\b(?P<at>{either(_ALWAYS)})\b", _joined, "“{new}” is written with hyphens."),
    Slip(
        "hyphen-in-compound",
        "shirt shirts mail mails ray rays turn",
        r"(?<![\w'-])(?P<at>[Tt] shirts?|[Ee] mails?|[Xx] rays?|U turn)\b",
        _joined,
        "“{new}” is written with a hyphen.",
    ),
    Slip(
        "hyphen-in-modifier",
        "minutes hours days weeks months years miles pages stars",
        rf"\b[Aa]n? (?P<at>(?P<count>{_COUNT})[ -](?P<unit>{either(_MEASURES)})s) (?P<next>[a-z]+)",
        r"\g<count>-\g<unit>",
        "“{old}” describes “{next}” as one word, with a hyphen and no plural: “{new}”.",
        _is_before_a_noun,
    ),
    Slip(
        "hyphen-in-modifier",
        _ENDINGS,
        rf"\b[Aa]n? (?P<at>(?P<first>[A-Za-z]{{3,}}) {either(_ENDINGS)}) (?P<next>[a-z]+)",
        _joined,
        _ONE_WORD,
        lambda evidence, found: (
            tag_of(evidence, found, "first").startswith("NN") and _is_before_a_noun(evidence, found)
        ),
    ),
    Slip(
        "hyphen-in-compound",
        "co anti semi eco",
        r"(?<![\w-])(?P<at>(?:co(?= (?:work|found|author|operat|ordinat|host|own|pilot|exist))|anti|semi|eco) "
        r"(?P<next>[a-z]{3,}))\b",
        _joined,
        "A prefix is joined to its word: “{new}”.",
        lambda _, found: found["next"] not in FUNCTION_WORDS and familiarity(found["next"]) is Familiarity.COMMON,
    ),
    Slip(
        "hyphen-in-compound",
        first_words(_NOUNS),
        rf"\b[Aa] (?P<at>{either(_NOUNS)})(?=[.,!]| (?:for|situation|in)\b)",
        _joined,
        "As a noun, “{new}” is written with a hyphen.",
    ),
    Slip(
        "phrase-two-words",
        "up in out",
        rf"\b(?:(?:want|need|have|how|going|like|able|forget) to|[Pp]lease|will|can|must|should) "
        rf"(?P<at>{either('follow set sign log check back pick clean catch warm opt')}-(?:up|in|out))\b(?!-)",
        lambda found: found["at"].replace("-", " "),
        "As a verb, “{new}” has no hyphen.",
    ),
)
