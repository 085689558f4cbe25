"""Marks and endings that go with numbers."""

from teachbs_lsp.rules.slips import NUMBER, Found, Slip, watch_for

_AMOUNT = r"\d+(?:[.,]\d+)*"


def _ordinal(found: Found) -> str:
    digits = found["digits"]
    ending = "th" if digits[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(digits[-1], "th")
    return digits + ending


watch_for(
    Slip(
        "ordinal-ending",
        NUMBER,
        r"(?<![\w.+/-])(?P<digits>\d+)(?:'?(?:st|nd|rd|th)| (?:nd|rd|th)(?= [a-zA-Z]))\b",
        _ordinal,
        "This ordinal is written “{new}”.",
    ),
    Slip(
        "currency-sign",
        "$ £",
        rf"(?<![^\s(])(?P<amount>{_AMOUNT}) ?(?P<sign>[$£])(?=[.,;!?)]?(?: [a-zA-Z]|$))",
        r"\g<sign>\g<amount>",
        "“{sign}” goes before the number.",
        lambda evidence, found: found["sign"] == "£" or "$" not in evidence.text[: found.start()].replace("$ ", ""),
    ),
    Slip(
        "currency-sign",
        "dollars pounds euros",
        rf"(?P<amount>[$£€]{_AMOUNT}(?: [mb]illion)?) (?P<word>dollars|pounds|euros)\b",
        r"\g<amount>",
        "The sign already says “{word}”.",
    ),
    Slip(
        "currency-sign",
        "$ £",
        rf"(?<=[a-z] )(?P<sign>[$£]) (?P<amount>{_AMOUNT})",
        r"\g<sign>\g<amount>",
        "No space belongs after “{sign}”.",
    ),
    Slip(
        "currency-sign",
        "%",
        r"(?<=[a-z] )%(?P<amount>\d{1,3})(?= of\b|[.,]?$)",
        r"\g<amount>%",
        "“%” goes after the number.",
    ),
    Slip(
        "decimal-point",
        NUMBER,
        r"(?<![\w.,-])(?P<at>(?P<whole>\d{1,3}),(?P<part>\d\d?))(?= ?%| (?:per ?cent|[mb]illions?|thousands?|times"
        r"|kg|km|[cm]?m|degrees|hours|years)\b)",
        r"\g<whole>.\g<part>",
        "English writes decimals with a point: “{new}”.",
    ),
    Slip(
        "decimal-point",
        NUMBER,
        r"\b(?:is|was|about|around|only|nearly|almost|approximately|by) (?P<at>(?P<whole>\d{1,3}),(?P<part>\d\d?))"
        r"(?=\.$|,? [a-z])(?!,? (?:and|or) \d)",
        r"\g<whole>.\g<part>",
        "English writes decimals with a point: “{new}”.",
    ),
    Slip(
        "thousands-comma",
        "000",
        r"(?<![\w.,])(?<!\d, )\d{1,3}(?:(?:\.\d{3})+\.000|(?:, \d{3})*, 000)(?![\w]|[.,] ?\d)",
        lambda found: found[0].replace(", ", ",").replace(".", ","),
        "English parts the thousands with a comma and no space: “{new}”.",
    ),
    Slip(
        "space-in-time",
        NUMBER,
        r"\b(?:at|until|by) (?P<at>(?P<hour>[012]?\d)(?: : ?|: )(?P<minute>[0-5]\d))\b",
        r"\g<hour>:\g<minute>",
        "A time has no space around its colon.",
    ),
    Slip("doubled-mark", "%", r"(?<=\d)%(?:%| per ?cent\b)", "%", "“%” already says “per cent”."),
    Slip("capital-unit", "°", r"(?<=\d)° ?(?P<at>[cf])\b", lambda found: found["at"].upper(), "This unit is “°{new}”."),
    Slip("space-at-apostrophe", "clock", r"\bo(?:' | '| )clock\b", "o'clock", "“o'clock” is one word."),
)
