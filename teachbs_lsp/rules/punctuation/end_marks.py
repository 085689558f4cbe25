"""The mark at the end of a sentence."""

import re

from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.slips import Found, Slip, either, unit_at, watch_for

_HELPERS = "am is are was were do does did have has can could will would shall should may"
_DENIED = "isn't aren't wasn't weren't don't doesn't didn't haven't hasn't can't couldn't won't wouldn't shouldn't"
_ASKING = "what where when why who how which whose"
_PERSON = either("I you he she it we they there")
_VERB = either(f"{_HELPERS} {_DENIED}")
_WITH_SUBJECT = (
    r"(?i:am I|(?:are|were)(?:n't)? (?:you|we|they|there)|(?:is|was|does|has)(?:n't)? (?:he|she|it|there|this|that"
    r"|any\w+)"
    r"|(?:do|have)(?:n't)? (?:I|you|we|they)|(?:did|can|could|will|would|shall|should|may)(?:n't|'t)? "
    rf"(?:{_PERSON}|anyone|anybody|someone|somebody)|won't {_PERSON}|was I)\b(?!')"
)
_WH_QUESTION = (
    rf"(?:(?:What|Which|Whose|How (?:many|much))(?: (?!{_PERSON}\b)[a-z]+)? (?=[a-z']+ {_PERSON}\b)"
    r"|(?:Where|When|Why|Who|How(?: (?:long|often|far|old))?) )"
    rf"{_VERB} (?:{_PERSON}|the|your|my|his|her|our|their|this|that|these|those)\b"
    r"|(?:What|Where|Who|How)(?:'s| is| are| was| were) (?:your|the|this|that)\b(?!.* (?:is|was) )|What "
    r"(?:does|did|do) "
)
_LAST = r"(?<= )(?!Mrs?\.|etc\.)(?P<at>(?P<word>[\w']+)\.)$"
_SECOND_CLAUSE = re.compile(
    r"""[:;"—–]| - |\bplease\b|, (?:I|we|you|he|she|they|it|the|this|there|please|then|but|and|so)\b"""
)
_TAG = rf"(?P<tag>{_VERB} {_PERSON})"
_ASKS = "This sentence asks a question, so it ends in a question mark."


def _is_one_question(evidence: Evidence, found: Found) -> bool:
    """Not a condition, as in "Should you need help, call us", a wish or a command."""
    text = evidence.text
    is_condition = text.startswith(("Should", "Were")) and ("," in text or len(evidence.words) > 7)
    is_a_wish = text.startswith(("May", "Don't you")) and not text.startswith(("May I", "Don't you think"))
    is_an_aside = evidence.lower(0) in _ASKING.split() and "," in text
    return not (is_condition or is_a_wish or is_an_aside or _SECOND_CLAUSE.search(text) or "?" in text)


def _has_a_statement(evidence: Evidence, found: Found) -> bool:
    """Whether the words before a tag are a clause with the same subject, and no question themselves."""
    words = [evidence.lower(at).partition("'")[0] for at in evidence.words]
    is_question = not {*_ASKING.split(), "or", "and", "so", "nor", "neither", "but", "as"}.isdisjoint(words)
    return not is_question and (words[0] == words[-1] or (words[0] in ("that", "this") and words[-1] == "it"))


def _ends_a_paragraph(evidence: Evidence, found: Found) -> bool:
    last = unit_at(evidence, found.start("at"))
    is_prose = evidence.kind is Kind.PARAGRAPH and evidence.place.after.endswith((".", "?", "!"))
    tags = {evidence.tag(at) for at in range(last)} if is_prose else set()
    return evidence.tag(last) in ("NN", "NNS") and bool(tags & {"VBZ", "VBP", "VBD", "MD", "FUSED"})


watch_for(
    Slip(
        "question-mark",
        " ".join(f"^{word}" for word in f"{_HELPERS} {_DENIED} {_ASKING} what's where's who's how's".split()),
        rf"^(?=[A-Z])(?:{_WITH_SUBJECT}|{_WH_QUESTION}).*?{_LAST}",
        r"\g<word>?",
        _ASKS,
        _is_one_question,
    ),
    Slip(
        "question-mark", _DENIED, rf", {either(_DENIED)} (?={_PERSON}\.$){_LAST}", r"\g<word>?", _ASKS, _has_a_statement
    ),
    Slip(
        "reported-question-mark",
        "?",
        rf"^(?:I|He|She|They|We|[A-Z][a-z]+(?<!You)) (?:asked|wondered|wanted to know)(?: (?:me|him|her|us|them))? "
        rf"(?:if|whether|{either(_ASKING)}) [^,:;\"]*?(?P<at>(?P<word>[\w']+)\?)$",
        r"\g<word>.",
        "This sentence reports a question, so it ends in a full stop.",
    ),
    Slip(
        "comma-before-tag",
        "?",
        rf"(?<= )(?P<at>[\w']+) {_TAG}\?$",
        r"\g<at>,",
        "A comma belongs before the question tag “{tag}”.",
        _has_a_statement,
    ),
    Slip(
        "speech-mark",
        '"',
        r'(?<![.A-Z])(?P<at>(?P<word>\b[a-z\']{2,})\.)" (?:he|she|they|I|we) (?:said|says|replied|added|answered'
        r"|whispered|explained)[.,]",
        r"\g<word>,",
        "The sentence goes on after the speech, so the speech ends in a comma.",
    ),
    Slip(
        "speech-mark",
        '"',
        r'(?:^|\s)"[A-Z][^"]* (?P<at>[a-z\']+)" (?:he|she|they|I|we) (?:said|says|replied|added|answered'
        r"|whispered)[.,]",
        r"\g<at>,",
        "A comma parts the speech from the words that report it.",
    ),
    Slip(
        "missing-full-stop",
        "^i ^we ^it ^he ^she ^they ^you ^this ^the ^there ^my",
        r"^[A-Z][^:]{20,} (?P<at>[a-z]{3,})$(?<!following)(?<!example)(?<!command)",
        r"\g<at>.",
        "The paragraph's last sentence has no full stop.",
        _ends_a_paragraph,
    ),
)
