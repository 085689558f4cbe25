"""Words that are spelled in one way in the US, and in another in Britain or Canada."""

from enum import Enum
from functools import cache
from pathlib import Path

# A word, a tab, and its spelling in each variety, where "=" is the word itself.
REGIONAL_FILE = Path(__file__).parent.parent / "data" / "regional.tsv"


class Variety(Enum):
    US = "US"
    BRITISH = "British"
    OXFORD = "British “-ize”"
    CANADIAN = "Canadian"


@cache
def regional_words() -> dict[str, str]:
    """The lower-case words that some variety does not accept, each with its row."""
    cells = REGIONAL_FILE.read_text(encoding="utf-8").replace("\t", "\n").splitlines()
    return dict(zip(cells[::2], cells[1::2], strict=True))


@cache
def spellings(word: str) -> dict[Variety, str]:
    """How each variety spells one of the regional words."""
    return dict(zip(Variety, regional_words()[word].replace("=", word).split(), strict=True))


def is_respelling(word: str, other: str) -> bool:
    """Whether two lower-case words are regional spellings of one word."""
    listed = (each for each in (word, other) if each in regional_words())
    return word != other and any({word, other} <= {each, *spellings(each).values()} for each in listed)
