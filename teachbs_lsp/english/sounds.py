"""Whether a word starts with a vowel sound, and so takes “an”."""

import re

from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import word_set

FIRST_PART = re.compile(r"[A-Za-z\d]+")  # What gives a phrase or a compound its sound: "an f-string".
_EITHER_WAY = re.compile(
    r"histor|herb|homage|hotel|habitu|heroic|hypothes|hered|ur[au]|un(?:ion)?iz|ubun|uk[ru]|oui|ya?tt"
)
_SILENT_H = re.compile(r"hour|hono|honest|heir")
_SOUNDS_LIKE_Y_OR_W = re.compile(r"eu(?!ler)|ew|onc?e(?![ir])|un(?:i(?![dmn])|idi|imo|anim|ary)|u[bfgklrstv][aeiou]")
_SAID_AS_LETTERS = re.compile(
    r"[^AEIOUY]+$|..$|[FHLMNRSX][^AEIOUYLR](?<!S[CHKMNPQTW])|[HLMNRX][LR]|FAA|MIT|HIV|SUV|MA$"
)
_SAID_BOTH_WAYS = word_set("SQL MR MS MT FX SRC MSG LF NL XMAS HZ")
_VOWEL_LETTERS = "AEFHILMNORSX"


def _acronym_takes_an(word: str) -> bool | None:
    if word in _SAID_BOTH_WAYS:
        return None
    if word[0] not in _VOWEL_LETTERS:
        return None if word[0] == "U" and len(word) > 4 else False
    if word[0] in "AEIO":
        return None if word.startswith(("EU", "ONE", "ONCE")) and len(word) > 2 else True
    return True if len(word) == 1 or _SAID_AS_LETTERS.match(word) else None


def _number_takes_an(word: str) -> bool | None:
    digits = re.split(r"[^\d]", word.replace(",", ""))[0]
    if digits.startswith(("11", "18")):
        return None if len(digits) in (3, 4) else len(digits) % 3 == 2  # 1100 is said in two ways.
    return None if digits[0] == "0" else digits[0] == "8"


def takes_an(word: str) -> bool | None:
    """None where the word is said in two ways, or we cannot tell how."""
    if word[0].isdigit():
        return _number_takes_an(word)
    lower, capitals = word.lower(), re.match(r"[A-Z]+(?=s?$|\d)|[a-z]$", word)
    if capitals:
        is_a_word_too = len(word) > 2 and familiarity(lower) is Familiarity.COMMON
        return None if is_a_word_too else _acronym_takes_an(capitals[0].upper())
    if _EITHER_WAY.match(lower) or not re.search("[aeiouy]", lower) or word[1:] != lower[1:]:
        return None
    if familiarity(word) is not Familiarity.COMMON or len(word) < 3:  # It may be said letter by letter.
        is_plain = lower[0] in "aibcdgjkpqtvwz"
        return lower[0] in "ai" if is_plain else None
    return bool(_SILENT_H.match(lower)) or (lower[0] in "aeiou" and not _SOUNDS_LIKE_Y_OR_W.match(lower))
