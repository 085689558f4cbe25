"""Which strings are real words, in US or British spelling.

Frequency alone cannot tell: "recieved" is commoner on the web than "annuities". The lexicon is a few
sorted arrays of word hashes, which load at once and take no memory to speak of.
"""

import hashlib
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from teachbs_lsp.english.word_classes import word_set

# Everyday words of the other Englishes, which US and British word lists lack.
_LOCAL_WORDS = word_set(
    # Australia and New Zealand
    "ambo arvo bikie bikkie billabong bludge bludger bogan brekkie brekky brickie bushie bushwalk bushwalking chippie "
    "chook cossie daggy doona drongo dunny esky firie footy garbo goanna jackaroo jandal jillaroo journo kindy "
    "lamington larrikin lollies milkbar mozzie muso ocker pokie pollie postie pressie rego rellie rort sanga schoolie "
    "shonky sickie smoko sparkie sparky spruik spruiker stickybeak stoush sunnies superannuation swagman tinnie "
    "tradie truckie tuckshop uni ute vego wharfie whinge whinger woolshed wowser yabby yakka aroha hangi hapu iwi "
    "koha kumara marae pakeha tamariki tangi taonga waiata whanau "
    # South Africa
    "bakkie biltong boerewors braai bunnychow donga indaba kloof koppie lekker mielie padkos rondavel sangoma "
    "shebeen sosatie spaza stoep stokvel takkie vlei "
    # South Asia, Singapore and Malaysia
    "autorickshaw bandh batchmate brinjal challan chowk crore dhaba dupatta godown hartal jugaad kirana kurta lakh "
    "lathi panchayat puja taluk tehsil tiffin kampong kiasu kopitiam "
    # Britain and Ireland
    "banjaxed bairn blether brolly butty ceilidh chippy craic culchie cuppa dreich eejit faff garda gardai ginnel "
    "gobsmacked knackered lairy mardy naff nowt outwith sarnie scunnered skint skive snog wellie "
    # Canada
    "bunnyhug chesterfield depanneur eavestrough garburator parkade poutine timbit toonie tuque "
)
LEXICON_FILE = Path(__file__).parent.parent / "data" / "lexicon.safetensors"


def is_local_word(word: str) -> bool:
    return word in _LOCAL_WORDS or word.removesuffix("s") in _LOCAL_WORDS


class Familiarity(IntEnum):
    UNKNOWN = 0
    RARE = 1
    COMMON = 2


def word_hash(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(errors="replace"), digest_size=4).digest(), "little")


@cache
def _hashes() -> dict[str, NDArray[np.uint32]]:
    return load_file(LEXICON_FILE)


def _listed(name: str, entry: str) -> bool:
    hashes, key = _hashes()[name], np.uint32(word_hash(entry))
    at = int(hashes.searchsorted(key))
    return at < len(hashes) and bool(hashes[at] == key)


@lru_cache(maxsize=50_000)
def familiarity(word: str) -> Familiarity:
    """How well established `word` is. Names count only with their capital, and 's is ignored."""
    word = word.removesuffix("'s")
    if is_local_word(word.lower()):
        return Familiarity.COMMON
    for level in (Familiarity.COMMON, Familiarity.RARE):
        if any(_listed(level.name.lower(), form) for form in {word, word.lower()}):
            return level
    return Familiarity.UNKNOWN


def is_foreign(word: str) -> bool:
    """Whether `word` is in another script, or is an everyday word of another language and not of English."""
    if familiarity(word) is Familiarity.COMMON:
        return False
    return min(word) > "\u024f" or _listed("foreign", word.lower())


def are_antonyms(first_lemma: str, second_lemma: str) -> bool:
    return _listed("antonyms", " ".join(sorted((first_lemma, second_lemma))))


def is_other_language(words: Iterable[str]) -> bool:
    """Tells text in another language from English, however badly spelled."""
    texts = [word for word in words if not word[0].isdigit()]
    unknown = [text for text in texts if familiarity(text) is not Familiarity.COMMON]
    if len(unknown) * 3 <= len(texts):
        return False
    foreign = sum(map(is_foreign, unknown))
    return foreign >= min(2, len(texts)) and foreign * 2 >= len(texts) - len(unknown) and foreign * 5 >= len(unknown)
