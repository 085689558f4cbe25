"""A space inside a word, or a letter away from its place."""

from functools import lru_cache

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import is_computing_term, word_set
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal
from teachbs_lsp.rules.spelling.vocabulary import affinity, is_established_term, is_listed, pair_count
from teachbs_lsp.scoring.formulas import zipf

# Both halves are words, but they hardly ever meet in a correct sentence.
_ONE_WORD = word_set(
    "with+out be+cause them+selves our+selves your+selves my+self him+self her+self it+self your+self any+thing "
    "some+thing every+thing any+where every+where some+where some+how some+what there+fore never+theless none+theless "
    "al+though al+ways al+ready al+most al+so an+other mean+while other+wise be+fore be+tween be+come be+comes "
    "be+came be+hind in+stead to+morrow under+stand through+out where+as when+ever which+ever how+ever after+wards "
    "now+adays"
)
# Except before these words or tags: "with out of date maps", "may be cause for alarm", "my self esteem".
_APART_BEFORE = {
    "out": word_set("of"),
    "cause": word_set("for to enough"),
    "as": word_set("a an many much few little part of soon long we you"),
    "where": word_set("the a it there i you he she we they this"),
    "self": word_set("NN NNS esteem confidence respect image control"),
    "wise": word_set("NN NNS men people"),
    "while": word_set("the in"),
    "ever": word_set("did do does can could will"),
}
_LEAST_PAIRS = 20  # For two words that a space is moved to make.
_COMMONER_BY = 1  # In Zipf's units: the mended words are to be ten times as common as the rarer piece.


@lru_cache(maxsize=20_000)
def _is_piece(text: str) -> bool:
    """Whether it is no word by itself."""
    if len(text) == 1:
        return text not in "aAI"
    return familiarity(text) is not Familiarity.COMMON and not (
        is_computing_term(text) or is_established_term(text.lower())
    )


def _is_everyday(text: str) -> bool:
    word = text.lower()
    return (
        is_listed(word)
        and (len(word) > 1 or text in "aAI")
        and familiarity(text) is Familiarity.COMMON
        and zipf(word) > 3
    )


def _is_split(evidence: Evidence, index: int, first: str, second: str) -> bool:
    if f"{first.lower()}+{second}" in _ONE_WORD:
        return _APART_BEFORE.get(second, frozenset()).isdisjoint((evidence.lower(index + 2), evidence.tag(index + 2)))
    word = (first + second).lower()
    if not is_listed(word) or not _is_everyday(first + second) or pair_count(first.lower(), second):
        return False
    pieces = [piece for piece in (first, second) if _is_piece(piece)]
    if all(len(piece) == 1 for piece in pieces):  # A lone letter may be a variable, so the word must fit its place.
        fits = pair_count(evidence.lower(index - 1), word) and pair_count(word, evidence.lower(index + 2))
        other = second if len(first) == 1 else first
        return bool(pieces and fits) and len(word) > 2 and zipf(word) > zipf(other) + _COMMONER_BY and first.islower()
    return all(
        familiarity(piece) is Familiarity.UNKNOWN or zipf(word) > zipf(piece) for piece in pieces if len(piece) > 1
    ) and not _is_name(evidence, index)


def _is_name(evidence: Evidence, index: int) -> bool:
    return evidence.units[index].text[0].isupper() and not evidence.opens_clause(index)


def _moved(first: str, second: str) -> str | None:
    """The same letters as two words that often meet."""
    if not any(len(piece) > 1 and _is_piece(piece) for piece in (first, second)):
        return None
    options = [(first[:-1], first[-1] + second), (first + second[0], second[1:])]
    good = [(a, b) for a, b in options if _is_everyday(a) and _is_everyday(b) and affinity(a.lower(), b) > 0]
    count, text = max(((pair_count(a.lower(), b), f"{a} {b}") for a, b in good), default=(0, ""))
    return text if count >= _LEAST_PAIRS and (first.islower() or len(first) < 5) else None


def stray_space(evidence: Evidence, index: int) -> Proposal | None:
    """Between this unit and the next."""
    if index + 1 >= len(evidence.units):
        return None
    (start, _, first), (_, end, second) = evidence.units[index : index + 2]
    if not (second.islower() and (first + second).isalpha() and (first + second).isascii()):
        return None
    if f"{first.lower()}+{second}" not in _ONE_WORD and not (_is_piece(first) or _is_piece(second)):
        return None
    if _is_split(evidence, index, first, second):
        rule, fault, fix = "split-word", "is one word", first + second
    elif moved := _moved(first, second):
        rule, fault, fix = "misplaced-space", "has its space in the wrong place", moved
    else:
        return None
    is_attached = (index and not evidence.is_spaced(index) and evidence.lower(index - 1) not in '("') or evidence.lower(
        index + 2
    ) in ("-", "_", "/")
    if is_attached or first[1:] != first[1:].lower():
        return None
    return Proposal(rule, start, end, f"{quoted(evidence.text[start:end])} {fault}.", (fix,))
