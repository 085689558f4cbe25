"""Questions that lack their question mark, and statements that have one."""

import re

from teachbs_lsp.models.tagging import FINITE_TAGS
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.slips import Found, Slip, either, openings, watch_for

_HELPERS = "am is are was were do does did have has can could will would shall should may"
_DENIED = "isn't aren't wasn't weren't don't doesn't didn't haven't hasn't can't couldn't won't wouldn't shouldn't"
_ASKING = "what where when why who how which whose"
_LEADS = "So And But Hi Hello Hey Well Also Sorry Excuse+me"
_PERSON = either("I you he she it we they there")
_VERB = either(f"{_HELPERS} {_DENIED}")
_OWNER = either("your my his her our their these those")
_WITH_SUBJECT = (
    rf"(?:am I|was I|(?:are|were)(?:n't)? (?:you|we|they|there|{_OWNER})|(?:do|have)(?:n't)? (?:I|you|we|they)"
    r"|(?:is|was|does|has)(?:n't)? (?:he|she|it|there|this|that|any\w+)|(?:is|was)(?:n't)? (?:your|my)"
    rf"|(?:did|can|could|will|won|would|shall|should|may)(?:n't|'t)? (?:{_PERSON}|(?:any|some)(?:one|body)))\b(?!')"
)
_WITH_A_QUESTION_WORD = (
    rf"(?:(?:what|which|whose|how (?:many|much))(?: (?!{_PERSON}\b)[a-z]+){{0,3}}? (?=[a-z']+ {_PERSON}\b)"
    r"|(?:where|when|why|who|how(?: (?:long|often|far|old|much))?) )"
    rf"{_VERB} (?:{_PERSON}|{_OWNER}|the|this|that|(?-i:[A-Z][a-z]+))\b"
    r"|(?:what|where|who|how)(?:'s| is| are| was| were) (?:your|the|this|that)\b(?!.* (?:is|was) )"
    r"|what (?:does|did|do) |why not [a-z]+ |(?:how|what) about "
)
_START = rf"^(?=[A-Z])(?:{either(_LEADS)}(?:,? [A-Z][a-z]+,|,)? )?"
_LAST = r"(?<= )(?!Mrs?\.|etc\.)(?P<at>(?P<word>[\w']+)\.)$"
_SECOND_CLAUSE = re.compile(
    r"""[:;"—–?]| - |^W\w+ you please|, (?:I|we|you|s?he|they|it|the|this|there|then|but|and|so)\b"""
)
_ASKS = "This sentence asks a question, so it ends in a question mark."
_CUES = openings(f"{_HELPERS} {_DENIED} {_ASKING} {_LEADS} what's where's who's how's")


def _is_one_question(evidence: Evidence, found: Found) -> bool:
    """Not a condition, as in "Should you need help, call us", a wish, a command or "So do I"."""
    text = evidence.text[found.start("asks") :]
    lower = text.lower()
    is_condition = lower.startswith(("should", "were")) and ("," in text or text.count(" ") > 6)
    is_a_wish = lower.startswith(("may", "don't you")) and not lower.startswith(("may i ", "don't you think"))
    is_an_aside = lower.partition(" ")[0] in _ASKING.split() and "," in text
    is_an_echo = evidence.lower(0) == "so" and lower.partition(" ")[0] not in _ASKING.split() and text.count(" ") < 4
    return not (is_condition or is_a_wish or is_an_aside or is_an_echo or _SECOND_CLAUSE.search(text))


def _tags_of_a_plain_question(evidence: Evidence, found: Found) -> list[str]:
    """Nothing unless it is one clause of running text. Manuals have notes such as "Does the same as above"."""
    if evidence.kind is not Kind.PARAGRAPH or "," in evidence.text or not _is_one_question(evidence, found):
        return []
    tags = [evidence.tag(at) for at in range(len(evidence.units))]
    return tags if sum(tag in FINITE_TAGS for tag in tags) == 1 else []


def _has_its_verb_after_a_noun(evidence: Evidence, found: Found) -> bool:
    tags = _tags_of_a_plain_question(evidence, found)
    wanted = ("JJ", "VBG") if evidence.lower(0) in ("is", "are", "was") else ("VB",)
    return any(tag in wanted and tags[at - 1].startswith("NN") for at, tag in enumerate(tags[:6]))


def _has_a_statement(evidence: Evidence, found: Found) -> bool:
    """Whether the words before a tag are a clause about the same subject, and no question themselves."""
    words = [evidence.lower(at).partition("'")[0] for at in evidence.words]
    if not {*_ASKING.split(), "or", "and", "so", "nor", "neither", "but", "as"}.isdisjoint(words):
        return False
    verb = evidence.unit_at(found.start("verb"))
    is_answered = evidence.lower(verb).removesuffix("n't") in words[1:3] and evidence.lower(verb).endswith("n't")
    return is_answered or words[0] == words[-1] or (words[0] in ("that", "this") and words[-1] == "it")


watch_for(
    Slip(
        "question-mark",
        _CUES,
        rf"{_START}(?P<asks>)(?=(?i:{_WITH_SUBJECT}|{_WITH_A_QUESTION_WORD})).*{_LAST}",
        r"\g<word>?",
        _ASKS,
        _is_one_question,
    ),
    Slip(
        "question-mark",
        _CUES,
        rf"^(?=(?P<asks>(?:{either('Is Are Was Does Did Can Could Will Would')}) (?:the|{_OWNER}|[A-Z][a-z]+) "
        rf")).*{_LAST}",
        r"\g<word>?",
        _ASKS,
        _has_its_verb_after_a_noun,
    ),
    Slip(
        "question-mark",
        "^who ^how ^what",
        rf"^(?P<asks>Who (?!knows|cares)|How many [a-z]+ (?!{_PERSON}\b)|What (?=happened|happens)).*{_LAST}",
        r"\g<word>?",
        _ASKS,
        _tags_of_a_plain_question,
    ),
    Slip("question-mark", _DENIED, rf", (?P<verb>{either(_DENIED)}) (?={_PERSON}\.$){_LAST}", r"\g<word>?", _ASKS),
    Slip(
        "question-mark",
        "^you ^he ^she ^it ^they ^we",
        rf"^\w+ \w+n't [^,]*, (?P<verb>{either(_HELPERS)}) (?={_PERSON}\.$){_LAST}",
        r"\g<word>?",
        _ASKS,
        _has_a_statement,
    ),
    Slip(
        "reported-question-mark",
        "asked wondered wanted",
        r"^(?:I|(?!You|Ever)[A-Z][a-z]+) (?:asked|wondered|wanted to know)(?: (?:me|him|her|us|them))? "
        rf"(?:if|whether|{either(_ASKING)}) [^,:;\"]*?(?P<at>(?P<word>[\w']+)\?)$",
        r"\g<word>.",
        "This sentence reports a question, so it ends in a full stop.",
    ),
    Slip(
        "comma-before-tag",
        "?",
        rf"(?<= )(?P<at>[\w']+) (?P<tag>(?P<verb>{_VERB}) {_PERSON})\?$",
        r"\g<at>,",
        "A comma belongs before the question tag “{tag}”.",
        _has_a_statement,
    ),
)
