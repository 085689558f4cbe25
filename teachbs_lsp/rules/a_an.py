"""“A” or “an”, by the sound that the next word starts with."""

import re
from collections.abc import Iterator

from teachbs_lsp.core.wording import quoted
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.sounds import takes_an
from teachbs_lsp.english.word_classes import FUNCTION_WORDS, MASS_NOUNS, word_set
from teachbs_lsp.rules.checks import sentence_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.proposal import Proposal

_ARTICLE = re.compile(r"""(?<![^\s("])([Aa]n?) ["']?([A-Za-z\d][A-Za-z\d,]*+)(?![^\s.;:!?)"'%-])""")
# After these, "a" is a letter or a label.
_LABELLED = word_set(
    "letter letters vitamin plan option type grade class group point variable part section appendix figure table panel "
    "case item column row set matrix vector element value constant parameter coefficient chlorophyll let"
)
_LIKE_AN = word_set("and any on in at as")  # What a slip of the finger may have been meant for.
_NOT_AFTER_AN_ARTICLE = word_set("instead again also anyway alone either else otherwise itself equals is unless")
_ADJECTIVES_TOO = word_set("one out in on off up over under all only after above once other")


def _is_an_article(evidence: Evidence, at: int, word: str) -> bool:
    following = at + 1 + (not evidence.is_word(at + 1))
    is_compound = evidence.lower(following + 1) == "-"
    if evidence.units[at].text[0] == "A" and not evidence.opens_clause(at):
        return False
    if (
        evidence.has_tagger
        and next(iter(evidence.opinion.words[at]), "") in _LIKE_AN
        and evidence.opinion.doubt(at) > 0.5
    ):
        return False
    if word in _NOT_AFTER_AN_ARTICLE and not is_compound and evidence.tag(following + 1) not in ("NN", "JJ"):
        return False  # It is the letter, as in "use a instead of b".
    if word.lower() in FUNCTION_WORDS and not is_compound and not word.isupper():
        return word.lower() in _ADJECTIVES_TOO - {"other"} and evidence.tag(following) == "JJ"
    if len(word) == 1 and word.isalpha() and not is_compound and (word.islower() or word == "I"):
        return False
    # With a verb or a plural next, the fault is another one, if there is any.
    ends_the_phrase = not is_compound and evidence.tag(following + 1) not in ("NN", "NNS", "JJ", "NNP")
    if ends_the_phrase and (word in MASS_NOUNS or evidence.tag(following) == "NNS"):
        return False
    is_label = evidence.lower(at - 1) in _LABELLED and evidence.tag(following) not in ("NN", "JJ")
    return not is_label and (is_compound or evidence.tag(following) not in ("VBZ", "VBP", "MD", "CC", "IN", "FUSED"))


def _may_be_another_fault(evidence: Evidence, at: int, fix: str) -> bool:
    """As in "a external libraries", where the article should go, or "a articular axis", where it is right."""
    if not evidence.has_tagger:
        return True
    opinion, following = evidence.opinion, evidence.units[at + 1].text
    for_the_fix = opinion.actions[at].get("replace", 0) * opinion.words[at].get(fix.lower(), 0)
    is_strange = following.islower() and familiarity(following) is not Familiarity.COMMON
    return is_strange or sum(opinion.actions[at].values()) + opinion.doubt(at + 1) > 2 * for_the_fix


@sentence_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    for found in _ARTICLE.finditer(evidence.text):
        article, word = found[1], found[2].rstrip(",")
        needs_an = takes_an(word)
        if needs_an is None or needs_an == (len(article) == 2):
            continue
        if _is_an_article(evidence, at := evidence.unit_at(found.start()), word):
            fix = article[0] + "n" * needs_an
            sound = "a vowel sound" if needs_an else "a consonant sound"
            message = f"{quoted(word)} starts with {sound}, so it takes {quoted(fix.lower())}."
            yield Proposal(
                "a-or-an-by-sound",
                *found.span(1),
                message,
                (fix,),
                needs_reading=_may_be_another_fault(evidence, at, fix),
            )
