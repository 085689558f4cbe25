"""Contractions whose apostrophe is missing, misplaced, or another mark."""

import re
from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.word_classes import ARTICLES, PREPOSITIONS, SUBJECT_PRONOUNS, word_set
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

_CONTRACTIONS = word_set(
    "ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mightn't mustn't needn't shan't "
    "shouldn't wasn't weren't won't wouldn't i'm i've i'll i'd you're you've you'll you'd he's he'll he'd she's "
    "she'll she'd it's it'll it'd we're we've we'll we'd they're they've they'll they'd that's that'll there's "
    "here's what's what're what'll who's who'll who've who'd where's how's let's could've should've would've might've "
    "must've there'll o'clock"
)
_BY_LETTERS = {word.replace("'", ""): word for word in _CONTRACTIONS}
# Without its apostrophe each is another word. Only the sentence tells which was meant, and that is the tagger's job.
_OTHER_WORDS = word_set("its lets were well wed hell shell shed hows")
_RARER_WORDS = word_set("cant wont ill id")
_BEFORE_A_NOUN = (
    ARTICLES | PREPOSITIONS | word_set("my his her its our your their such mere thieves is are was were be been")
)
_AFTER_I_WILL = word_set("be have go get do see try call take make give tell let send never just like love rather say")
_AFTER_THE_NOUN = word_set("of to is was and or angle")
_WRONG_MARK = re.compile(
    r"(?<![\w'\"`])([A-Za-z]+)(?:[;\"`´,*?′]|''| ' ?|' | (?=n't|t\b))(n't|[tsdm]|re|ve|ll)(?![\w'\"`-])"
)
_MATHEMATICS = re.compile(r"[iI][,*][dm]|can t")
_SIGN = re.compile(r"[;\"`´,*?′' ](?:n't|[tsdm]|re|ve|ll)\b")


def _spelled(contraction: str, written: str) -> str:
    return match_case(contraction.capitalize() if contraction.startswith("i'") else contraction, written)


def _is_contraction(evidence: Evidence, index: int) -> bool:
    """For a word that is also a rarer word of its own: "as is his wont", "Ill health"."""
    text, before, after = evidence.units[index].text, evidence.lower(index - 1), evidence.lower(index + 1)
    if text.lower() in ("ill", "id"):
        return text.istitle() and after in _AFTER_I_WILL and before not in _BEFORE_A_NOUN
    if before in SUBJECT_PRONOUNS:
        return True
    return (
        before not in _BEFORE_A_NOUN and not before.endswith("'s") and after.isalpha() and after not in _AFTER_THE_NOUN
    )


def _is_in_code(evidence: Evidence, index: int) -> bool:
    """Such as "dont_copy", or "Im" before a formula."""
    start, end, text = evidence.units[index]
    is_attached = evidence.text[start - 1 : start] in tuple("-_/") or evidence.text[end : end + 1] in tuple("(-_/")
    return is_attached or (len(text) == 2 and not evidence.lower(index + 1)[:1].isalnum())


def _is_name(evidence: Evidence, index: int) -> bool:
    text = evidence.units[index].text
    if not text.istitle() or evidence.opens_clause(index) or evidence.kind is Kind.HEADING:
        return False
    return text[0] != "I" or (index > 1 and evidence.units[index - 1].text.istitle())


def without_apostrophe(evidence: Evidence, index: int) -> Proposal | None:
    start, end, text = evidence.units[index]
    word = text.lower()
    meant = _BY_LETTERS.get(word.replace("'", ""))
    if meant is None or meant == word or word in _OTHER_WORDS or (word.endswith("'s") and "'s" not in meant):
        return None
    if (word in _RARER_WORDS and not _is_contraction(evidence, index)) or (text.isupper() and len(text) < 4):
        return None
    if not (text[1:].islower() or text.isupper()) or _is_in_code(evidence, index) or _is_name(evidence, index):
        return None
    fixes: tuple[str, ...] = (meant,)
    if word == "whos":
        fixes = ("whose", meant) if evidence.tag(index + 1) in ("NN", "NNS") else (meant, "whose")
    fault = "has its apostrophe in the wrong place" if "'" in word else "needs an apostrophe"
    rule, fault = ("misspelling", "looks misspelled") if fixes[0] != meant else ("contraction-apostrophe", fault)
    if evidence.text.startswith("'", end) and evidence.text.count("'") == 1:  # As in "dont'".
        end += 1
    has_its_verb = evidence.tag(index + 1) == "VBZ"  # As in "a part thats shows it", where "that" was meant.
    spelled = tuple(_spelled(fix, text) for fix in fixes)
    return Proposal(rule, start, end, f"{quoted(text)} {fault}.", spelled, needs_reading=has_its_verb)


def with_another_mark(text: str) -> Iterator[Proposal]:
    for found in _WRONG_MARK.finditer(text) if _SIGN.search(text) else ():
        first, ending = found[1].lower(), found[2]
        meant = first + ending if "'" in ending else f"{first}'{ending}"
        if meant in _CONTRACTIONS and not _MATHEMATICS.fullmatch(found[0]):
            message = f"{quoted(found[0])} needs one apostrophe, and no space or other mark."
            yield Proposal("contraction-apostrophe", *found.span(), message, (_spelled(meant, found[1][0]),))
