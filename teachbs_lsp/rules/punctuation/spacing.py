"""Spaces around marks, and marks that are doubled or from another script."""

import re

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import FUNCTION_WORDS
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.slips import Found, Slip, watch_for

_WIDE = {"，": ",", "、": ",", "。": ".", "；": ";", "：": ":", "？": "?", "！": "!", "،": ",", "؟": "?", "）": ")"}
_NAMED_MARK = re.compile(
    r"(?i)\b(?:characters?|symbols?|operators?|marks?|signs?|commas?|colons?|semicolons?|dot|period)\b"
)
_NO_SPACE_AFTER = "A space belongs after “{mark}”."


def _is_not_mentioned(evidence: Evidence, found: Found) -> bool:
    """In "a ? stands for one letter", the mark is a word of the sentence."""
    before = evidence.text[: found.start()].rpartition(" ")[2].lower()
    return before not in ("a", "an", "the", "and", "or", "with", "by") and not _NAMED_MARK.search(evidence.text)


def _are_words(evidence: Evidence, found: Found) -> bool:
    return all(familiarity(found[side]) is Familiarity.COMMON for side in ("left", "right"))


def _starts_a_sentence(evidence: Evidence, found: Found) -> bool:
    """Unlike "System.Console", which is a name in a program."""
    is_small = found["right"].lower().partition("'")[0] in FUNCTION_WORDS
    return _are_words(evidence, found) and (is_small or (found["left"].islower() and found.start() > 10))


def _narrow(found: Found) -> str:
    return _WIDE[found["mark"]] + " " * bool(found.string[found.end() :][:1].isalnum())


watch_for(
    Slip(
        "space-before-mark",
        ", ; : . ? !",
        rf""" (?<=[\w)%"{STAND_IN}] )(?P<mark>[,;](?= )|(?<!{STAND_IN} )(?:(?<=[a-z]{{2}} ):(?= [A-Za-z]{{2}}|$)"""
        r"""|[?!]+(?= [A-Z]|"?$)|\.(?="?$)))""",
        r"\g<mark>",
        "No space belongs before “{mark}”.",
        lambda evidence, found: _is_not_mentioned(evidence, found) and evidence.text[found.start() - 1] != STAND_IN,
    ),
    Slip(
        "space-before-mark",
        ", .",
        r" (?<=[a-z]{2} )(?P<mark>,(?=[A-Za-z])|\.(?=[A-Z][a-z]*\b))(?!Net)",
        r"\g<mark> ",
        "The space belongs after “{mark}”, not before it.",
    ),
    Slip(
        "space-after-mark",
        ", ;",
        r"""(?<![^\s("])(?P<at>(?P<left>[A-Za-z']{2,}|\d{4})(?P<mark>[,;])(?P<right>[A-Za-z']{2,}|[aI](?= )))"""
        r"""(?![^\s.,?!)"])""",
        r"\g<left>\g<mark> \g<right>",
        _NO_SPACE_AFTER,
        lambda _, found: (
            (found["mark"] == "," or len(found["right"]) > 2)
            and any(
                familiarity(found[side]) is Familiarity.COMMON and not found[side].isupper()
                for side in ("left", "right")
            )
        ),
    ),
    Slip(
        "space-after-mark",
        ",",
        r"(?<![^\s(])(?P<left>^[A-Z][a-z]{3,}|(?:[A-Z]?[a-z]{3,}|(?<=[a-z]{2} )\d\d?)(?=,(?:19|20)\d\d\b))"
        r"(?P<mark>,)(?P<right>\d+)\b(?![,-]\w)",
        r"\g<left>, \g<right>",
        _NO_SPACE_AFTER,
    ),
    Slip(
        "space-after-mark",
        ". ? !",
        r"(?<![^\s(])(?P<left>[A-Z]?[a-z']{2,})(?P<mark>[.?!])(?P<right>[A-Z][a-z']+|[AI])(?=,? [a-z])",
        r"\g<left>\g<mark> \g<right>",
        _NO_SPACE_AFTER,
        _starts_a_sentence,
    ),
    Slip(
        "space-after-mark",
        ":",
        r"(?<=[a-z] )(?P<left>[a-z]{3,})(?P<mark>:)(?P<right>[A-Za-z]+)(?=,? [a-z])",
        r"\g<left>: \g<right>",
        _NO_SPACE_AFTER,
        lambda _, found: found["right"].lower() in FUNCTION_WORDS or found["left"] in ("follows", "following"),
    ),
    Slip("space-at-bracket", "(", r"(?<!\S)\( (?=[A-Za-z\d][^()]*\))", "(", "No space belongs after “(”."),
    Slip("space-at-bracket", ")", r"\([^()]*[A-Za-z\d.](?P<at> \))", ")", "No space belongs before “)”."),
    Slip(
        "space-at-bracket",
        "(",
        r"(?<!\S)(?P<at>(?P<left>[A-Z]?[a-z]{3,})\()(?=(?P<right>[A-Za-z]{2,})"
        r"(?: [a-z]{2,}|,? [a-z]+ [a-z]+)[^()=]*\))",
        r"\g<left> (",
        "A space belongs before “(”.",
        _are_words,
    ),
    Slip(
        "space-at-bracket",
        ")",
        r" \([^()]* [^()]*(?P<at>\)(?P<right>[a-z]{2,}))\b",
        r") \g<right>",
        "A space belongs after “)”.",
        lambda _, found: found["right"] in FUNCTION_WORDS or len(found["right"]) > 3,
    ),
    Slip(
        "space-at-quote",
        '"',
        r'^[^"]*(?<!\S)(?P<at>" )(?=[A-Za-z][^"]*\S"(?!\w)[^"]*$)',
        '"',
        "No space belongs after an opening quotation mark.",
        lambda evidence, _: not evidence.place.opened,
    ),
    Slip(
        "space-at-quote",
        '"',
        r'^[^"]*(?<!\S)"[A-Za-z][^" ]* [^"]*[a-z.,!?](?P<at> )"(?![\w(])[^"]*$',
        "",
        "No space belongs before a closing quotation mark.",
    ),
    Slip(
        "space-at-quote",
        '"',
        r'^[^"]* (?P<at>(?P<left>[a-z]{2,}[,:]?))"[A-Za-z][^"]*\S"(?!\w)',
        r"\g<left> ",
        "A space belongs before an opening quotation mark.",
        lambda evidence, _: not evidence.place.opened,
    ),
    Slip(
        "space-at-hyphen",
        "-",
        r"(?<![\w-])(?P<left>[A-Za-z]{2,})- (?!(?:and|or|to|nor|vs|versus|but|as|than|rather|from|through|not)\b)"
        r"(?P<right>[a-z]{3,})\b",
        lambda found: found["left"] + (" – " if found["right"] in FUNCTION_WORDS else "-") + found["right"],
        "A hyphen has no space beside it, and a dash has the same spacing on both sides.",
        lambda evidence, found: _are_words(evidence, found) and not re.search(r"\w-[ ,]", evidence.text[found.end() :]),
    ),
    Slip(
        "space-at-apostrophe",
        "'",
        r"\b(?P<left>[A-Za-z]+)(?: ' ?|' )(?P<right>(?<=n' )t|(?<=n ')t|(?<=n ' )t|s|ll|ve|re|(?<=I ')m|(?<=I' )m)"
        r"(?= [a-z])",
        r"\g<left>'\g<right>",
        "No space belongs beside this apostrophe.",
    ),
    Slip(
        "doubled-mark",
        ", ; : . ? !",
        r"""(?<=[A-Za-z)])(?:(?P<mark>[,;])(?: ?[,;])+|(?P<stop>\.)\.|(?P<end>[?!])\.|(?P<colon>:)[,;])(?= |$)"""
        r"""(?! \.)""",
        r"\g<mark>\g<stop>\g<end>\g<colon>",
        "One mark is enough here.",
        lambda evidence, found: not (found["end"] and re.search(r" [A-Z]\w*$", evidence.text[: found.start()])),
    ),
    Slip(
        "doubled-mark",
        ", ; :",
        r"(?<=[a-z)])[,;:] ?(?P<mark>[.?!])$",
        r"\g<mark>",
        "One mark is enough here.",
        lambda evidence, _: not evidence.place.leads_on,
    ),
    Slip(
        "doubled-mark",
        ",",
        r"(?<= )(?P<word>[a-z]{5,})\.,(?= )",
        r"\g<word>,",
        "One mark is enough here.",
        lambda _, found: familiarity(found["word"]) is Familiarity.COMMON and found["word"] != "approx",
    ),
    Slip(
        "foreign-mark",
        " ".join(_WIDE),
        rf"(?<=[A-Za-z\d){STAND_IN}]) ?(?P<mark>[{''.join(_WIDE)}]) ?(?![^\x00-\xff{STAND_IN}])",
        _narrow,
        "“{mark}” comes from another keyboard. English has “{new}”.",
    ),
    Slip("foreign-mark", "（", r"(?<=[A-Za-z\d]) ?（(?=[A-Za-z\d])", " (", "“（” comes from another keyboard."),
    Slip("foreign-mark", "¿ ¡", r"^[¿¡](?=[A-Z][a-z']* [A-Za-z ',]+[?!]$)", "", "English has no “{old}”."),
    Slip("ellipsis-dots", ".", r"(?<=[a-z])\.{5,8}(?=$| ?[A-Za-z])", "...", "Three dots are enough."),
    Slip("ellipsis-dots", ".", r"(?<=[a-z]{2}) \.\.(?= [a-z])", " ...", "An ellipsis has three dots."),
    Slip("space-at-slash", "/", r"(?<=[a-z]{2})(?: /|/ )(?=[a-z]{2,}\b)", "/", "A slash has no space beside it."),
)
