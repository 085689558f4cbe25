"""Apostrophes in possessives, and where none belongs."""

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import PRONOUNS, word_set
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.slips import APOSTROPHE, Found, Slip, either, tag_of, watch_for

_MANY = "many several few these those two three four five six seven eight nine ten both various numerous"
_NO_NOUN = either("are were have do in on at of for from with to that who which")
_IRREGULAR = "childrens womens mens gentlemens"
_SINGLE = "someones anyones everyones somebodys anybodys everybodys nobodys elses todays tonights yesterdays tomorrows"
_FAMILY = "mother father brother sister wife husband mom mum dad son daughter friend uncle aunt grandmother neighbor"
_FAMILY += " grandfather neighbour girlfriend boyfriend cousin"
_FIXED = (
    "bachelor+degree master+degree driver+license driver+licence driver+seat heaven+sake god+sake writer+block "
    "stone+throw lion+share devil+advocate arm+length beginner+guide beginner+luck user+guide moment+notice"
)
_FIRST_NAMES = (
    "john tom mary anna david sarah michael paul emma alice bob susan jane mike lisa laura kate sam maria joe"
)
_SPANS = "minute hour day week month year"
_LASTING = either("notice time experience delay leave holiday vacation worth work sleep walk drive pay salary rest")
_WHEN_OR_WHERE = word_set("yesterday today tomorrow tonight everyday sometime home online outside downtown")
_OWNS = "“{old}” shows who or what something belongs to, so it takes an apostrophe."


def _s_form(found: Found) -> str:
    word = found["word"]
    if word.endswith("y") and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) or word in ("go", "do") else "s")


def _has_an_s_form(evidence: Evidence, found: Found) -> bool:
    is_word = found["word"] not in PRONOUNS and found["word"] not in ("let", "other", "people", "here", "men", "do")
    return is_word and familiarity(_s_form(found)) is Familiarity.COMMON


def _owns_a_noun(evidence: Evidence, found: Found) -> bool:
    return tag_of(evidence, found, "next") in ("NN", "NNS")


watch_for(
    Slip(
        "plural-apostrophe",
        APOSTROPHE,
        rf"\b(?i:{either(_MANY)}|lots? of|\d\d?) (?P<at>(?P<word>[a-z]{{3,}})'s)(?=[.,;!?]| {_NO_NOUN} )",
        _s_form,
        "“{old}” is a plural here, so it takes no apostrophe.",
        _has_an_s_form,
    ),
    Slip(
        "plural-apostrophe",
        "are were",
        r"(?:^|\b(?:[Tt]he|[Mm]y|[Oo]ur|[Yy]our|[Tt]heir|[Aa]ll|[Ss]ome|[Mm]ost) )(?P<at>(?P<word>[a-z]{3,})'s) "
        r"(?:are|were)\b",
        _s_form,
        "“{old}” is a plural here, so it takes no apostrophe.",
        _has_an_s_form,
    ),
    Slip(
        "plural-apostrophe",
        APOSTROPHE,
        rf"\b(?i:{either(_MANY)}|lots? of|\d\d?) (?P<at>(?P<word>[A-Z]{{2,}})'s)(?=[.,;!?]| {_NO_NOUN} )",
        r"\g<word>s",
        "“{old}” is a plural here, so it takes no apostrophe.",
    ),
    Slip(
        "verb-apostrophe",
        APOSTROPHE,
        r"(?:\b(?:[Hh]e|[Ss]he)|^It) (?P<at>(?P<word>[a-z]{2,})'s)\b",
        _s_form,
        "“{old}” is a verb here, so it takes no apostrophe.",
        _has_an_s_form,
    ),
    Slip(
        "decade-apostrophe",
        APOSTROPHE,
        r"\b(?i:the|early|late|mid|his|her|their|my|your)[ -](?P<at>(?P<years>(?:1\d|20)?\d0)'s)(?!\w)",
        r"\g<years>s",
        "A decade is a plural, so it takes no apostrophe before the “s”.",
    ),
    Slip(
        "pronoun-apostrophe",
        APOSTROPHE,
        r"""(?<!['"])\b(?P<word>(?i:your|her|our|their|it(?=s')))(?:'s|s')(?![\w'])""",
        r"\g<word>s",
        "“{new}” takes no apostrophe.",
        lambda evidence, found: " '" not in " " + evidence.text[: found.start()],
    ),
    Slip(
        "possessive-apostrophe",
        f"{_IRREGULAR} {_SINGLE}",
        rf"\b(?P<word>(?i:{either((_IRREGULAR + ' ' + _SINGLE + ' ').replace('s ', ' '))}))s'?(?= (?P<next>[a-z]+))",
        r"\g<word>'s",
        _OWNS,
        lambda evidence, found: (
            found["next"] != "rea"
            and (familiarity(found["word"].lower() + "s") is not Familiarity.COMMON or _owns_a_noun(evidence, found))
        ),
    ),
    Slip(
        "possessive-apostrophe",
        "others peoples",
        r"\b(?:(?i:each) (?=others)|(?i:other|most|some|many|young) (?=peoples ))(?P<at>(?P<word>other|people)s'?) "
        r"(?P<next>[a-z]+)",
        r"\g<word>'s",
        _OWNS,
        _owns_a_noun,
    ),
    Slip(
        "possessive-apostrophe",
        " ".join(word + "s" for word in _FAMILY.split()),
        rf"\b(?i:my|your|his|her|our|their) (?P<at>(?P<word>{either(_FAMILY)})s) (?P<next>[a-z]+)",
        r"\g<word>'s|\g<word>s'",
        _OWNS,
        lambda evidence, found: (
            _owns_a_noun(evidence, found)
            and not found.string[: found.start()].endswith(
                ("give ", "gave ", "tell ", "told ", "show ", "send ", "buy ")
            )
            and found["next"] not in _WHEN_OR_WHERE
        ),
    ),
    Slip(
        "possessive-apostrophe",
        "worlds",
        r"\b[Tt]he (?P<at>worlds) (?:most|best|first|[a-z]{3,}est|population|leading)\b",
        "world's",
        _OWNS,
    ),
    Slip(
        "possessive-apostrophe",
        " ".join(name + "s" for name in _FIRST_NAMES.split()),
        rf"(?<![Tt]he )\b(?P<at>(?P<word>{either(_FIRST_NAMES.title())})s) (?P<next>[a-z]+)",
        r"\g<word>'s",
        _OWNS,
        _owns_a_noun,
    ),
    Slip(
        "time-apostrophe",
        "weeks months years",
        r"\b(?<![Tt]he )(?<!these )(?i:last|next|this) (?P<at>(?P<word>week|month|year)s) (?P<next>[a-z]+)",
        r"\g<word>'s",
        _OWNS,
        _owns_a_noun,
    ),
    Slip(
        "time-apostrophe",
        "minutes hours days weeks months years",
        rf"(?<![\w-])(?<!\ba )(?:(?P<one>[Aa]n?|[Oo]ne)|two|three|four|five|six|ten|few|several|\d+) "
        rf"(?P<at>(?P<word>{either(_SPANS)})s) (?P<next>{_LASTING})\b(?!-)",
        lambda found: found["word"] + ("'s" if found["one"] else "s'"),
        "A length of time before “{next}” takes an apostrophe.",
        _owns_a_noun,
    ),
    Slip(
        "possessive-apostrophe",
        APOSTROPHE,
        r"\b(?P<word>[a-z]{3,}[^s'\W])s's\b",
        r"\g<word>s'",
        "After a plural that ends in “s”, the apostrophe stands alone.",
        lambda _, found: (
            familiarity(found["word"]) is Familiarity.COMMON and found["word"] not in ("new", "len", "mean")
        ),
    ),
    Slip(
        "possessive-apostrophe",
        " ".join(phrase.partition("+")[0] + "s" for phrase in _FIXED.lower().split()),
        rf"\b(?i:{either(_FIXED.replace('+', 's+'))})s?\b",
        lambda found: found[0].replace("s ", "'s ", 1),
        "“{new}” is written with an apostrophe.",
    ),
    Slip(
        "capital-holiday",
        "mothers fathers valentines years patricks",
        r"\b(?:(?:[Mm]other|[Ff]ather|[Vv]alentine|[Pp]atrick)s [Dd]ay|[Nn]ew [Yy]ears (?:[Dd]ay|[Ee]ve))\b",
        lambda found: "'s ".join(found[0].title().rsplit("s ", 1)),
        "This holiday is written “{new}”.",
        lambda _, found: found[0] not in ("mothers day", "fathers day"),
    ),
)
