"""Words that take a capital in some places and not in others."""

import re

from teachbs_lsp.english.names import is_a_place
from teachbs_lsp.english.word_classes import AUXILIARIES, MODALS, word_set
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.slips import NUMBER, Found, Slip, either, watch_for

_AFTER_I = word_set(
    "am have had was do did don't didn't can't won't haven't wasn't couldn't wouldn't think thought want need know "
    "like love hope believe agree feel guess suppose really just also never always would"
)
_BEFORE_A_VARIABLE = word_set(
    "index row column element item variable letter each every all any some the an of node step position case part "
    "subject patient gene sample state type group class level layer small lowercase integer"
)
_MATHS = re.compile(r"[=<>+]|\b[jkn]\b|\bii\b")
_MONTH_END = r"(?= \d{1,2}(?:st|nd|rd|th)?\b(?![.,]\d| (?:miles|km|kilomet|hours|days))| (?:of )?[12]\d{3}\b)"
_MONTHS = "January February March April May June July August September October November December"
_CLAUSE_END = r"(?=[.,;!?]|$| (?:and|or|to|for|last|next|this)\b)"
_TITLES = "mr mrs dr prof"
_RANKS = "president king queen prince princess professor senator pope"
_NAME = "This name is written “{new}”."
_SMALL_WORDS = "the we they it he she there you this these that is are was were and but of with"


def _capital(found: Found) -> str:
    return found["at"][0].upper() + found["at"][1:]


def _upper(found: Found) -> str:
    return found["at"].upper()


def _lower(found: Found) -> str:
    return found["at"].lower()


def _is_the_pronoun(evidence: Evidence, found: Found) -> bool:
    at = evidence.unit_at(found.start())
    before, after = evidence.lower(at - 1), evidence.lower(at + 1)
    if found["at"] != "i" or after == "am":
        return True
    if (
        before in _BEFORE_A_VARIABLE - {"all"}
        or _MATHS.search(evidence.text)
        or after in ("is", "are", "has", "does", "be")
    ):
        return False
    if after in _AFTER_I or after in MODALS or (before in MODALS | AUXILIARIES - {"is", "are", "be"}):
        return True
    verb = at + 1 + (evidence.tag(at + 1) == "RB")
    return evidence.tag(verb) in ("VBP", "VBD", "VB") or (before == "and" and evidence.tag(at - 2) in ("NN", "NNP"))


def _is_running_text(evidence: Evidence, found: Found) -> bool:
    """Not a title or the name of a button, where any word may have a capital."""
    capitals = sum(evidence.units[at].text[0].isupper() for at in evidence.words)
    return evidence.kind is Kind.PARAGRAPH and evidence.is_whole and capitals * 3 <= len(evidence.words) + 2


def _is_stray(evidence: Evidence, found: Found) -> bool:
    before = evidence.tag(evidence.unit_at(found.start("at")) - 1)
    may_be_a_title = found["at"] == "The" and before in ("IN", "TO", "VBZ", "VBP")
    return (
        _is_running_text(evidence, found)
        and not may_be_a_title
        and before in ("PRP", "IN", "CC", "MD", "TO", "VBZ", "VBP", "DT")
    )


_MONTH = "The month “{new}” takes a capital."
watch_for(
    Slip(
        "capital-i",
        "i i'm i've i'll i'd",
        r"""(?<![^\s"(])(?P<at>i(?:'(?:m|ve|ll|d))?)(?= [a-z]|[.?!]$)""",
        _capital,
        "The pronoun “I” is always a capital.",
        _is_the_pronoun,
    ),
    Slip("capital-day-or-month", "march august", rf"\b(?<!to )(?P<at>march|august){_MONTH_END}", _capital, _MONTH),
    Slip("capital-day-or-month", "may", rf"\b(?P<at>may){_MONTH_END}", _capital, _MONTH),
    Slip(
        "capital-day-or-month",
        "may march august",
        r"\b(?:(?i:in|since|until|during|early|late|mid|last|next|(?:end|beginning|middle|month|\d+"
        r"(?:st|nd|rd|th)) of)[ -]"
        rf"|\d(?:st|nd|rd|th)? (?=march|august|may[.,])|(?i:{either(_MONTHS)})(?:,| and| or| to) )"
        rf"(?P<at>may|march|august)(?:{_CLAUSE_END}|(?= (?:I|we|they|he|she|the)\b))",
        _capital,
        _MONTH,
        lambda evidence, found: (
            not re.search(r"(?:the|their|his|her|its|our) $", evidence.text[: found.start()])
            or found[0].startswith(("end", "beg", "mid", "mon"))
            or found[0][0].isdigit()
        ),
    ),
    Slip(
        "capital-place",
        "china turkey chile colorado",
        r"\b(?:(?:in|from|(?:go|goes|went|been|moved?|trip|travel\w*|fly|flew) to|visit(?:ed)?) )"
        rf"(?P<at>china|turkey|chile|colorado){_CLAUSE_END}",
        _capital,
        "“{new}” is the name of a place here.",
    ),
    Slip(
        "capital-nationality",
        "polish roman catholic protestant mandarin",
        r"\b(?P<at>(?<=speak )(?:polish|mandarin)|(?<=speaks )(?:polish|mandarin)|(?:polish|roman|catholic|protestant)"
        r"(?= (?:language|people|government|emperors?|army|church|priests?|city|citizens?|times)\b))",
        _capital,
        "Languages, nationalities and religions take a capital: “{new}”.",
    ),
    Slip(
        "capital-holiday",
        "thanksgiving day",
        r"\b(?:on|for|[Hh]appy|last|next|before|after) (?P<at>thanksgiving|(?:[Mm]other|[Ff]ather)'s day)\b",
        lambda found: " ".join(word.capitalize() for word in found["at"].split()),
        "Holidays take capitals: “{new}”.",
    ),
    Slip(
        "capital-title",
        _TITLES,
        rf"(?<![\w-])(?P<at>{either(_TITLES)})(?=\.? [A-Z][a-z])",
        _capital,
        "A title before a name takes a capital: “{new}”.",
    ),
    Slip(
        "capital-name",
        "mr mrs ms dr prof",
        r"\b(?:Mrs?|Ms|Dr|Prof)\.? (?P<at>[a-z]{3,})\b",
        _capital,
        "“{new}” is a name here.",
        lambda evidence, found: evidence.tag(evidence.unit_at(found.start("at"))) in ("NN", "NNP", "JJ"),
    ),
    Slip(
        "stray-capital",
        _SMALL_WORDS,
        r"(?<=[a-z] )(?P<at>We|They|There|You|This|These|That|Is|Are|Was|Were|And|But|Of|With|The)(?= [a-z]{2})",
        _lower,
        "“{old}” is not a name and starts no sentence, so it needs no capital.",
        _is_stray,
    ),
    Slip(
        "stray-capital",
        ", ;",
        r"(?:^(?:[A-Z][a-z]+ly|However|Moreover|Therefore|Also|For example|In addition|Then|So|Yes|No|Well),"
        r"|^[^:;]+[a-z];)"
        r" (?P<at>We|They|It|He|She|There|You|This|These|The|But|And|My|If)(?= [a-z]{2})",
        _lower,
        "The sentence goes on after this mark, so “{old}” needs no capital.",
        _is_running_text,
    ),
    Slip(
        "capital-season",
        "spring summer autumn winter",
        r"\b(?:[Ii]n|[Ll]ast|[Nn]ext|[Tt]his|[Ee]very|[Dd]uring)(?: the)? (?P<at>Summer|Autumn|Winter)"
        r"(?=[.,;!?]| (?:I|we|they|he|she|it|and|the)\b)",
        _lower,
        "The seasons take no capital: “{new}”.",
        _is_running_text,
    ),
    Slip("capital-unit", NUMBER, r"(?<=\d) ?(?P<at>K[gm]|Cm)\b", _lower, "This unit is written “{new}”."),
    Slip(
        "capital-title",
        _RANKS,
        rf"(?<![\w-])(?:met|with|and|by|to|that|from|of|when|said|asked) (?P<at>{either(_RANKS)}) [A-Z][a-z]+\b"
        r"(?! [A-Z])",
        _capital,
        "A title before a name takes a capital: “{new}”.",
    ),
    Slip(
        "capital-place",
        "lake mount university",
        r"\b(?:(?:in|at|on|over|to|near|of|climb(?:ed)?) (?=lake|mount)|the (?=university of))"
        r"(?P<at>lake|mount|university)(?: of)? (?P<name>[A-Z][a-z]+)\b",
        _capital,
        "“{old}” is part of the name here, so it takes a capital.",
        lambda _, found: is_a_place(found["name"]) or found["at"] != "mount",
    ),
    Slip(
        "capital-place",
        "street avenue",
        r"\b(?:on|in|at \d+) [A-Z][a-z]+ (?P<at>street|avenue)(?=[.,;]| (?:in|and|near)\b)",
        _capital,
        "“{old}” is part of the name here, so it takes a capital.",
    ),
    Slip(
        "capital-brand",
        "google twitter amazon android",
        r"\b(?:(?:on|from|via|at) (?P<at>google|twitter|amazon|android))(?=[.,;!?](?: |$)| (?:and|for|or|to)\b)",
        _capital,
        _NAME,
    ),
    Slip("capital-brand", "windows", r"\b(?P<at>windows) (?:XP|Vista|1[01](?=[.,]$| [a-z]))", _capital, _NAME),
    Slip(
        "capital-initials",
        "us eu un",
        r"\b[Tt]he (?P<at>us|eu|un)(?=[.,;!?](?: |$)| [a-z])",
        _upper,
        "This abbreviation is written “{new}”.",
    ),
    Slip("capital-initials", "bc bce", r"(?<=\d )(?P<at>bce?)\b", _upper, "This abbreviation is written “{new}”."),
    Slip("capital-name", "vitamin", r"\b[Vv]itamin (?P<at>[b-ek]\d{0,2})\b(?![-'])", _upper, _NAME),
    Slip(
        "capital-name",
        "ii iii iv vi vii viii xiv xvi",
        r"\b(?:Henry|Louis|Elizabeth|Charles|George|Edward|Richard|James|Peter) (?P<at>[ivx]{2,4})\b",
        _upper,
        _NAME,
    ),
    Slip("capital-holiday", "year", r"\b[Hh]appy (?P<at>[Nn]ew year)(?=[.!]|$)", "New Year", _NAME),
    Slip(
        "capital-name",
        "god",
        r"\b(?:(?:believes?|believed|faith) in|(?:pray|prayed|swear) to|[Tt]hank) (?P<at>god)"
        r"(?=[.,!]| (?:and|for|that|I|it)\b)",
        _capital,
        "“{new}” is a name here.",
    ),
    Slip(
        "capital-in-speech",
        '"',
        r"""^(?:I|He|She|They|We|[A-Z][a-z]+) (?:said|asked|replied|shouted|answered), "(?P<at>[a-z']+)"""
        r"""(?=[ ,][^"]*[.?!]"$)""",
        _capital,
        "The quoted sentence starts here, so “{old}” takes a capital.",
    ),
    Slip(
        "stray-capital",
        "my our your his her",
        r"\b(?:[Mm]y|[Yy]our|[Hh]is|[Hh]er) (?P<at>Mother|Mom|Mum|Dad|Brother|Sister|Uncle|Aunt|Grandmother"
        r"|Grandfather|Wife|Husband|Friend)"
        r"(?=[.,]| [a-z])",
        _lower,
        "“{old}” is not a name here, so it needs no capital.",
        _is_running_text,
    ),
)
