"""What a verb's own spelling says about it."""

from teachbs_lsp.english.forms import inflections
from teachbs_lsp.english.word_classes import BE, MODALS

_FORMS = {
    "be": "VB", "am": "VBP", "are": "VBP", "is": "VBZ", "was": "VBD", "were": "VBD", "been": "VBN", "being": "VBG",
}  # fmt: skip
_HELPERS = (
    dict.fromkeys(BE, "be")
    | dict.fromkeys(("have", "has", "had", "having"), "have")
    | dict.fromkeys(("do", "does", "did"), "do")
    | dict.fromkeys(MODALS, "modal")
)
_SHORT = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}
_ENDINGS = {"ll": "will", "ve": "have", "m": "am", "re": "are"}  # "'s" and "'d" each stand for two verbs.


def in_full(word: str) -> str:
    """The verb in a contraction, such as "does" in "doesn't"."""
    return _SHORT.get(word) or _ENDINGS.get(word.partition("'")[2]) or word.removesuffix("n't")


def helper(word: str) -> str:
    """One of "be", "have", "do" and "modal", or "" for any other word."""
    return _HELPERS.get(in_full(word), "")


def forms(word: str) -> set[str]:
    """The tags that a word could have as a verb."""
    if (word := in_full(word)) in _FORMS:
        return {_FORMS[word]}
    found = {tag for tag, form in inflections(word, "VERB").items() if form == word}
    return found | {"VB", "VBP"} if found & {"VB", "VBP"} else found
