"""The commas that style guides agree on, and those that they all rule out."""

from teachbs_lsp.english.names import is_a_place
from teachbs_lsp.english.word_classes import word_set
from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.slips import NUMBER, Found, Slip, either, first_words, openings, tag_of, watch_for

# Nothing but a comma can follow these at the start of a sentence.
_LINKS = (
    "Moreover Furthermore Nevertheless Nonetheless Meanwhile Firstly Secondly Thirdly Lastly Conversely In+other+words "
    "For+instance For+example In+conclusion To+sum+up In+my+opinion On+the+other+hand On+the+contrary All+in+all "
    "By+the+way Additionally Consequently"
)
# These are also part of longer phrases, as in "however hard it is" and "in addition to".
_LINKS_BEFORE_A_SUBJECT = (
    "However Also Unfortunately Fortunately Luckily Finally Similarly Likewise In+addition As+a+result In+contrast "
    "In+summary First+of+all In+short To+conclude To+be+honest Needless+to+say Last+but+not+least Anyway "
    "Sadly Hopefully Honestly Frankly Personally Interestingly Surprisingly Actually In+fact In+general "
    "To+begin+with As+a+matter+of+fact As+you+can+see Generally+speaking"
)
_PERSON = either("I we you he she it they there")
_SUBJECT = rf"(?:{_PERSON}|the|this|these|those|a|an|some|many|most|my|our|their|his|her|if|when|people|in|not)\b"
_OPENERS = "If When Although Because Unless Whenever Even+though While Since After Once"
_THINKING = (
    "think thinks thought believe believes know knows known knew say says said show shows showed shown prove proves "
    "proved hope suppose mean means clear obvious sure agree note assume found see seems understand conclude suggest "
    "suggests the+fact true possible important"
)
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MONTHS = "January February March April May June July August September October November December"
_MID_LINKS = "however therefore moreover furthermore nevertheless"
_EXCLAIMED = "Oh Hey Hi Hello Wow Thanks Oops No+problem"
_REGIONS = (
    "Texas California Florida Ohio Illinois Michigan Oregon Arizona Nevada Colorado Georgia Massachusetts Ontario "
    "Pennsylvania Tennessee France Germany Italy Spain England Scotland Ireland Japan China India Canada Australia "
    "Russia Brazil Mexico Egypt Greece Portugal Poland Austria Switzerland Sweden Norway"
)
_TAKES_A_CLAUSE = word_set("think know say said believe hope find found see sure feel suppose mean that then time way")
_NEEDS_NO_COMMA = (
    *("Also in ", "Also not ", "However many ", "However you "),
    *("Finally I ", "Finally he ", "Finally she ", "Finally they "),  # It means "at last".
)
_SHORT_CLAUSE = 5
_AFTER_THE_LINK = "A comma belongs after the opening “{old}”."


def _ends_the_opening_clause(evidence: Evidence, found: Found) -> bool:
    """One finite verb comes before the pronoun and one just after it. After a short clause the comma is optional."""
    last = evidence.unit_at(found.start("at"))
    if evidence.lower(last) in _TAKES_A_CLAUSE or evidence.tag(last) in ("IN", "CC", "WDT", "WP", "WRB", "DT", "TO"):
        return False
    verbs = [at for at in range(len(evidence.units)) if evidence.tag(at) in FINITE_TAGS]
    if evidence.tag(1) in ("VBN", "VBG", "VBD", "JJ"):  # As in "when asked", which has no subject.
        return False
    if any(evidence.tag(at) in ("WDT", "WP", "WRB") for at in range(1, last)):  # It starts a clause of its own.
        return False
    if found["next"] == "please":
        return bool(verbs) and verbs[0] <= last
    return len(verbs) == 2 and verbs[0] <= last < verbs[1] <= last + 3 and last >= _SHORT_CLAUSE


def _follows_a_clause(evidence: Evidence, found: Found) -> bool:
    return any(evidence.tag(at) in FINITE_TAGS for at in range(evidence.unit_at(found.start("at"))))


def _that_starts_a_clause(evidence: Evidence, found: Found) -> bool:
    """Not the end of an aside, as in "it is, I think, that…", nor the pronoun, as in "you know, that was…"."""
    is_aside = any(mark in evidence.text[max(found.start() - 45, 0) : found.start()] for mark in ",—")
    is_opening = evidence.lower(0) in ("as", "if", "when")
    return not (is_aside or is_opening) and tag_of(evidence, found, "next") not in FINITE_TAGS | {"RB"}


watch_for(
    Slip(
        "comma-after-link",
        openings(_LINKS),
        rf"^(?P<at>{either(_LINKS)}) (?!(?:of|to|and|though|however|because)\b)[A-Za-z]+(?:'[a-z]+)? \w",
        r"\g<at>,",
        _AFTER_THE_LINK,
        lambda evidence, found: (
            evidence.is_whole and not (found["at"].endswith("ly") and evidence.tag(1) in ("VBN", "VBG", "JJ", "VBD"))
        ),
    ),
    Slip(
        "comma-after-link",
        openings(_LINKS_BEFORE_A_SUBJECT),
        rf"^(?P<at>{either(_LINKS_BEFORE_A_SUBJECT)}) {_SUBJECT}",
        r"\g<at>,",
        _AFTER_THE_LINK,
        lambda evidence, _: evidence.is_whole and not evidence.text.startswith(_NEEDS_NO_COMMA),
    ),
    Slip(
        "comma-after-link",
        _MID_LINKS,
        rf"; (?P<at>{either(_MID_LINKS)}(?<!therefore)) {_SUBJECT}",
        r"\g<at>,",
        "A comma belongs after “{old}” here.",
    ),
    Slip(
        "semicolon-before-link",
        _MID_LINKS,
        rf"(?<=\w)(?P<at>, (?P<link>{either(_MID_LINKS)})) (?!(?:many|much|you)\b)(?P<next>[a-zI]+)\b"
        r"(?: [a-z]+){0,2}? (?:is|are|was|were|has|have|had|can|may|will|would|do|does|did|should|must)(?:n't|not)?\b",
        r"; \g<link>,",
        "“{link}” starts a new clause, so a semicolon goes before it and a comma after it.",
        lambda evidence, found: (
            _follows_a_clause(evidence, found)
            and evidence.lower(0) not in _OPENERS.lower().split()
            and (
                tag_of(evidence, found, "next") in ("PRP", "EX", "DT", "PRP$", "NNS")
                or evidence.tag(evidence.unit_at(found.start("next")) + 1) in ("NN", "NNS")
            )
        ),
    ),
    Slip(
        "comma-pair",
        "however example instance course",
        r"^(?:[\w']+ ){0,3}[\w']+, (?P<at>however|for example|for instance|of course) (?:is|are|was|were|has|have"
        r"|does|did|can|will)\b",
        r"\g<at>,",
        "“{old}” has a comma before it, so it needs one after it too.",
    ),
    Slip(
        "comma-pair",
        "however",
        r"^(?!(?:But|And|If|When)\b)(?:[\w']+ ){0,2}(?P<at>[\w']+) however, (?:is|are|was|were|has|have|does|did|can"
        r"|will)\b",
        r"\g<at>,",
        "“however” has a comma after it, so it needs one before it too.",
    ),
    Slip(
        "comma-after-answer",
        "^yes ^no ^well ^oh ^okay ^ok ^sorry ^yeah",
        r"""^"?(?P<at>Yes|Yeah|No(?! you don't)|Well|Okay|OK) (?:(?:I|we|you|he|she|it|they|there|that)"""
        r"""(?:'[a-z]+| [a-z])|(?<=Yes )please|(?<=No )thank you|sir\b)""",
        r"\g<at>,",
        _AFTER_THE_LINK,
    ),
    Slip(
        "comma-of-address",
        "^thanks ^thank ^hello ^goodbye ^congratulations ^good ^happy ^well ^see",
        r"^(?P<at>Thanks|Thank you(?: very much| so much)?|Hello|Goodbye|Congratulations|Good "
        r"(?:morning|night|evening|luck)"
        r"|Well done|See you (?:later|soon|tomorrow)|Happy [Bb]irthday) (?!World|God|[A-Z][a-z]+day)"
        r"(?P<name>[A-Z][a-z]+|sir|madam)(?=[.!]$|, [a-z]+ [a-z])",
        r"\g<at>,",
        "A comma belongs before “{name}”, the person who is spoken to.",
    ),
    Slip(
        "comma-of-address",
        "?",
        r"^(?:How are|Where are|What do) (?P<at>you(?: think)?) (?P<name>[A-Z][a-z]+|sir|madam)\?$",
        r"\g<at>,",
        "A comma belongs before “{name}”, the person who is spoken to.",
    ),
    Slip(
        "comma-in-date",
        _MONTHS.lower(),
        rf"\b{either(_MONTHS)} (?P<at>[0-3]?\d(?:st|nd|rd|th)?) (?:1\d|20)\d\d\b(?![:-])",
        r"\g<at>,",
        "A comma parts the day from the year.",
    ),
    Slip(
        "comma-in-date",
        _DAYS.lower(),
        rf"\b(?P<at>{either(_DAYS)}) {either(_MONTHS)} [0-3]?\d(?:st|nd|rd|th)?, \d{{4}}",
        r"\g<at>,",
        "A comma parts the day of the week from the date.",
    ),
    Slip(
        "comma-in-date",
        NUMBER,
        rf"\b(?:[Ii]n|of|since|until|[Ff]rom|[Bb]y) (?P<at>(?P<month>{either(_MONTHS)}),) (?:1\d|20)\d\d"
        r"(?=[.,;]| (?:the|and|I|we|he|she|they|to)\b)",
        r"\g<month>",
        "No comma belongs between a month and its year.",
    ),
    Slip(
        "comma-before-that-clause",
        "that",
        rf"\b(?P<at>(?P<word>{either(_THINKING)}),) that (?!(?:is|way|one)\b)(?P<next>\S+)",
        r"\g<word>",
        "No comma belongs between “{word}” and “that”.",
        _that_starts_a_clause,
    ),
    Slip(
        "comma-before-that-clause",
        "know wonder understand sure ask asked decide explain",
        r"^[^,]*\b(?P<at>(?P<word>(?:n't|not|to) (?:know|understand|sure|ask|decide|explain)|wonder),) "
        r"(?:whether|if|why|what|how|where|who) "
        rf"(?:{_PERSON}|to|the)\b[^,?]*$",
        r"\g<word>",
        "No comma belongs before a reported question.",
    ),
    Slip(
        "comma-after-conjunction",
        "such although because despite whereas including",
        r"\b(?P<at>(?P<word>such as|Although(?=,.*,)|Because|Despite|whereas|including),) "
        r"(?:[^,;]*$|(?=(?:I|we|he|she|they|it|there|the) ))",
        r"\g<word>",
        "No comma belongs straight after “{word}”.",
    ),
    Slip(
        "comma-after-conjunction",
        "^although",
        r"^(?P<at>Although,) [^,]*$",
        "However,|Although",
        "No comma belongs straight after “Although”. To link two sentences, use “However”.",
    ),
    Slip(
        "comma-after-subject",
        "^the ^my ^our ^this ^these ^his ^her ^their ^many ^some",
        r"^[A-Z][a-z]+ (?:[a-z]+ ){0,2}(?P<at>(?P<word>[a-z]+),) (?:is|are|was|were|has|have) [^,]*\.$",
        r"\g<word>",
        "No comma belongs between a subject and its verb.",
        lambda evidence, found: (
            tag_of(evidence, found, "at") in ("NN", "NNS") and not _follows_a_clause(evidence, found)
        ),
    ),
    Slip(
        "colon-inside-clause",
        ":",
        r"\b(?P<at>(?P<word>such as):) [a-z][^:]*, [^:]*\.$",
        r"\g<word>",
        "No colon belongs after “{word}”.",
    ),
    Slip(
        "colon-inside-clause",
        ";",
        r"\b(?P<at>(?P<word>(?:as follows|the following));) ",
        r"\g<word>:",
        "A colon, not a semicolon, leads into a list.",
    ),
    Slip(
        "comma-after-opening",
        openings(_OPENERS),
        rf"^{either(_OPENERS)} (?:[\w'-]+ ){{2,}}?(?P<at>[\w']+) (?P<next>{_PERSON}|please)\b(?=[^,;:\"]*[.!]$)",
        r"\g<at>,",
        "A comma belongs after the opening clause.",
        _ends_the_opening_clause,
    ),
    Slip(
        "comma-after-answer",
        openings(_EXCLAIMED),
        rf"^(?P<at>{either(_EXCLAIMED)}) (?:I|we|I'm|I'll|it's|that's|(?:can|could|do|did|how are) you)\b",
        r"\g<at>,",
        _AFTER_THE_LINK,
    ),
    Slip("comma-after-answer", "^no", r"^(?P<at>No) thanks[.!]$", r"\g<at>,", _AFTER_THE_LINK),
    Slip(
        "comma-of-address",
        "^hi ^hello ^hey ^dear",
        r"^(?:Hi|Hello|Hey|Dear),? (?P<at>[A-Z][a-z]+) (?:I|we|how|can|could|thanks?|please)\b",
        r"\g<at>,",
        "A comma belongs after “{old}”, the person who is spoken to.",
    ),
    Slip(
        "comma-pair",
        "however",
        r"^[A-Z][a-z]*(?: [a-z]+){0,2} (?:am|is|are|was|were|do|does|did|has|have|can|will), (?P<at>however) "
        r"(?!(?:much|many|you)\b)[^,]*$",
        r"\g<at>,",
        "“however” has a comma before it, so it needs one after it too.",
    ),
    Slip(
        "comma-pair",
        "however",
        r"^[A-Z][a-z]*(?: [a-z]+){0,2} (?P<at>am|is|are|was|were|do|does|did|has|have|can|will) however, ",
        r"\g<at>,",
        "“however” has a comma after it, so it needs one before it too.",
    ),
    Slip(
        "comma-in-date",
        _MONTHS.lower(),
        rf"\b(?:[Oo]n|the) (?P<at>(?P<day>[0-3]?\d(?:st|nd|rd|th)?),) {either(_MONTHS)},? (?:1\d|20)\d\d\b",
        r"\g<day>",
        "No comma belongs between a day and its month.",
    ),
    Slip(
        "comma-in-place",
        first_words(_REGIONS),
        rf"\b(?:in|from|to|at|near) (?P<at>[A-Z][a-z]+(?: [A-Z][a-z]+)?) (?P<region>{either(_REGIONS)})"
        r"(?=[.,;]| [a-z])",
        r"\g<at>,",
        "A comma parts “{old}” from “{region}”, where it lies.",
        lambda evidence, found: is_a_place(found["at"]) and evidence.tag(evidence.unit_at(found.end())) != "VBZ",
    ),
    Slip(
        "comma-after-conjunction",
        "and but",
        rf"^[^,]*[a-z] (?P<at>(?P<word>and|but),) {_PERSON} [^,]*$",
        r"\g<word>",
        "No comma belongs straight after “{word}”.",
    ),
    Slip(
        "stray-mark",
        "than",
        r"\b(?:more|less|better|worse|rather|[a-z]{3,}er)(?<!ther)(?<!ever)(?P<at>,) than\b",
        "",
        "No comma belongs before “than”.",
        lambda evidence, _: evidence.text.count(",") == 1,
    ),
    Slip(
        "semicolon-for-comma",
        ";",
        r"^(?:Although|Though|If|Because|Unless|Even though|Whereas) [^,;:]*[a-z](?P<at>;) [^;]*$",
        ",",
        "The first part cannot stand alone, so a comma follows it, not a semicolon.",
        lambda evidence, found: (
            sum(evidence.tag(at) in FINITE_TAGS for at in range(evidence.unit_at(found.start("at")))) == 1
        ),
    ),
)
