"""Misspells a word as fingers and ears do."""

import random
import re
from string import ascii_lowercase

_SOUNDS = [
    pair.split(">")
    for pair in [
        "ie>ei",
        "ei>ie",
        "ea>ee",
        "ee>ea",
        "ance>ence",
        "ence>ance",
        "ant>ent",
        "ent>ant",
        "able>ible",
        "ible>able",
        "tion>sion",
        "sion>tion",
        "ph>f",
        "c>s",
        "s>c",
        "c>k",
        "ck>k",
        "s>z",
        "ou>o",
        "ou>u",
        "our>or",
        "y>i",
        "i>y",
        "ly>ley",
        "ally>ly",
        "ful>full",
        "ous>us",
        "wh>w",
        "ght>gth",
        "er>or",
        "or>er",
        "ar>er",
        "er>ar",
        "al>le",
        "le>el",
        "ing>eing",
        "ies>ys",
        "ied>yed",
        "x>ks",
        "qu>q",
        "sc>s",
        "ed>d",
    ]
]


def misspell(word: str, rng: random.Random) -> str:
    """A slip of one edit or one sound. The result may be another real word, or the same one."""
    at = rng.randrange(1, len(word))
    way = rng.choice(("swap", "swap", "drop", "drop", "double", "single", "vowel", "key", "add", "sound", "sound"))
    if way == "swap":
        return word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]
    if way == "double":
        return word[:at] + word[at] + word[at:]
    if way == "single" and (single := re.sub(r"(.)\1", r"\1", word, count=1)) != word:
        return single
    if way == "vowel" and (vowels := [i for i, letter in enumerate(word) if letter in "aeiou"]):
        at = rng.choice(vowels)
        return word[:at] + rng.choice("aeiou") + word[at + 1 :]
    if way in ("key", "add"):
        return word[:at] + rng.choice(ascii_lowercase) + word[at + (way == "key") :]
    if way == "sound" and (sounds := [pair for pair in _SOUNDS if pair[0] in word]):
        old, new = rng.choice(sounds)
        return new.join(word.rsplit(old, 1))
    return word[:at] + word[at + 1 :]
