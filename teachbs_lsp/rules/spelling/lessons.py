"""Names the rule that a misspelling breaks, from how it differs from the word that was meant."""

import re

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.rules.spelling.error_model import differences

_ALIKE_ENDINGS = (
    "ance/ence ancy/ency ant/ent antly/ently able/ible ably/ibly tion/sion er/or/ar ary/ery/ory cal/cle cial/tial "
    "cious/tious ous/us cede/ceed/sede"
)
_OTHER_ENDINGS = [
    (a, b) for group in _ALIKE_ENDINGS.split() for a in group.split("/") for b in group.split("/") if a != b
]
_AFTER_Y = re.compile(r"(.+[^aeiou])i(es|ed|er|est|ly|ness|ful|ment|able|ous)")
_AFTER_E = re.compile(r"(.+)(ing|able|ous|ation)")
_KEEPS_E = re.compile(r"(.+)e(ly|ment|ments|ful|less|ness|ty)")


def _is_word(text: str) -> bool:
    return familiarity(text) is Familiarity.COMMON


def _ending(word: str, meant: str) -> tuple[str, str] | None:
    found = _AFTER_Y.fullmatch(meant)
    if found and _is_word(root := found[1] + "y") and word in (root + found[2], root + found[2].removeprefix("e")):
        return "y-to-i", f"the “y” of {quoted(root)} becomes “i” before this ending"
    if (found := _AFTER_E.fullmatch(meant)) and word == f"{found[1]}e{found[2]}" and _is_word(found[1] + "e"):
        return "final-e", f"{quoted(found[1] + 'e')} loses its “e” before “-{found[2]}”"
    if (found := _KEEPS_E.fullmatch(meant)) and word == found[1] + found[2] and _is_word(found[1] + "e"):
        return "final-e", f"{quoted(found[1] + 'e')} keeps its “e” before “-{found[2]}”"
    if meant.endswith("ful") and word == meant + "l":
        return "ful-and-ly", "the ending “-ful” has one “l”"
    if meant.endswith("lly") and word == meant[:-3] + "ly" and _is_word(meant[:-2]):
        return "ful-and-ly", f"{quoted(meant[:-2])} keeps its “l” before “-ly”"
    for wrong, right in _OTHER_ENDINGS:
        for plural in ("", "s"):
            if meant.endswith(right + plural) and word == meant.removesuffix(right + plural) + wrong + plural:
                return "endings-that-sound-alike", f"it needs “-{right}” in place of “-{wrong}”"
    return None


def _repeats(right: str, wrong: str) -> str:
    if len(wrong) > 2:
        return f"{quoted(right)} in place of {quoted(wrong)}"
    return f"a {'double' if len(right) > 1 else 'single'} {quoted(right[0])}"


def _letters(word: str, meant: str) -> tuple[str, str] | None:
    changes = differences(meant, word)
    if word != meant and re.sub(r"(.)\1+", r"\1", word) == re.sub(r"(.)\1+", r"\1", meant):
        runs = zip(re.finditer(r"(.)\1*", meant), re.finditer(r"(.)\1*", word), strict=True)
        changed = [(right, wrong) for right, wrong in runs if right[0] != wrong[0]]
        is_one_letter = len(changed) > len({right[1] for right, _ in changed})  # As in "disscused": say which is which.
        needs = (
            _repeats(right[0], wrong[0])
            + f" after {quoted(meant[: right.start()])}" * (is_one_letter and right.start() > 0)
            for right, wrong in changed
        )
        return "double-letters", f"it needs {' and '.join(needs)}"
    if len(changes) == 1 and changes[0].is_swap:
        right, wrong = changes[0].meant, changes[0].written
        rule = "ie-or-ei" if right in ("ie", "ei") else "swapped-letters"
        return rule, f"it needs {quoted(right)} in place of {quoted(wrong)}"
    return None


def lesson(written: str, meant: str) -> tuple[str, str]:
    """A rule, and the message for this word. `meant` is "" where no word is near."""
    word = written.lower()
    if not meant:
        return "unknown-word", f"{quoted(written)} does not look like an English word."
    if meant.replace(" ", "") == word:
        return "joined-words", f"{quoted(written)} is two words run together."
    if found := _ending(word, meant) or _letters(word, meant):
        return found[0], f"{quoted(written)} looks misspelled: {found[1]}."
    return "misspelling", f"{quoted(written)} looks misspelled."
