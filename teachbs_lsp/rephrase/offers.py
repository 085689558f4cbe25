"""Which sentences to rephrase, and which of a model's rewrites to offer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, partial
from itertools import pairwise

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.engine.analysis import Analysis, Progress
from teachbs_lsp.engine.judge import least_probability
from teachbs_lsp.engine.ownership import is_meant
from teachbs_lsp.engine.resolver import Flag
from teachbs_lsp.engine.revision import applied
from teachbs_lsp.engine.scores import sentence_score
from teachbs_lsp.engine.silencing import is_silenced
from teachbs_lsp.english.lexicon import is_other_language
from teachbs_lsp.english.regional import regional_words, spellings
from teachbs_lsp.prose.blocks import Kind, Origin, Piece, RawBlock
from teachbs_lsp.prose.document import Prose
from teachbs_lsp.prose.rewriting import rewrite
from teachbs_lsp.prose.sentences import Sentence, split_block
from teachbs_lsp.prose.splices import hunks
from teachbs_lsp.prose.words import STAND_IN, WORD, match_case
from teachbs_lsp.rephrase.chat import Chat
from teachbs_lsp.rephrase.faithfulness import faithful_part, is_faithful, stands_alone, without_new_contractions
from teachbs_lsp.rephrase.prompt import TEMPERATURES, ask

MOST_OFFERS = 3
_WORDS = range(4, 81)
_LEAST_GAIN = 1  # Scores are shown as whole numbers, and an offer's must be seen to rise.
_NOT_THE_WRITERS = ~Origin.DOUBTFUL
_NEW_LINE = re.compile(r"\s*[\r\n](?:\s|>|[#*;%!/-]+\s)*")  # With the margin of a quotation or a comment.

Located = tuple[int, Sentence]  # With the offset of its block.


@dataclass(frozen=True)
class Offer:
    edit: Edit  # Of the source. It covers the whole sentence.
    prose: str
    marked: str  # The prose for a reader: its changed words are in ⟦ ⟧, and its code is as in the source.
    before: float  # The overall scores.
    after: float


def why_not(sentence: Sentence, language: str) -> str | None:
    """None if it can be rephrased."""
    if language != "en" or is_other_language(word.text for word in sentence.words):
        return "only English can be rephrased"
    if sentence.kind is Kind.HEADING:
        return "a heading is not rephrased, since links may depend on its words"
    if sentence.place.resumes or len(sentence.words) not in _WORDS or not sentence.has_words:
        return f"only a whole sentence of {_WORDS[0]} to {_WORDS[-1]} words can be rephrased"
    if all(sentence.origin(word.start, word.end) & _NOT_THE_WRITERS for word in sentence.words):
        return "a quotation is not rephrased"
    return None


def candidates(prose: Prose, language: str) -> list[Located]:
    """The sentences that can be rephrased, each text once."""
    found = {s.text: (offset, s) for offset, s in reversed(list(prose.sentences())) if not why_not(s, language)}
    return sorted(found.values(), key=lambda each: each[0] + each[1].source_span()[0])


def weakest(analysis: Analysis, count: int, progress: Progress = lambda *_: None) -> list[Located]:
    """The weakest first."""
    snapshot, scores = analysis.current, dict[Located, float]()
    found = candidates(analysis.prose, snapshot.profile.settings.base_language)

    def score(located: Located) -> None:
        scores[located] = analysis.score(*located).overall
        progress(len(scores), len(found))

    try:
        snapshot.checker.each(score, found)
    finally:
        snapshot.checker.store.flush()
    return sorted(found, key=scores.__getitem__)[:count]


def _in_the_writers_style(sentence: Sentence, text: str) -> str:
    """With the sentence's regional spellings and full forms, and its ending if it is an item or leads on."""
    text = without_new_contractions(sentence.text, text)
    own = (word for each in sentence.words if (word := each.text.lower()) in regional_words())
    theirs = {other: word for word in own for other in spellings(word).values()}
    text = WORD.sub(lambda word: match_case(theirs.get(word[0].lower(), word[0]), word[0]), text)
    last = sentence.text[-1]
    if last in ":;," or (last not in ".?!" and (sentence.kind is Kind.ITEM or sentence.place.leads_on)):
        return text.rstrip(".:;,") + last * (last in ":;,")
    return text + "." if last == "." and (text[-1].isalnum() or text[-1] == STAND_IN) else text


def _fixed_spans(source: str, offset: int, sentence: Sentence) -> Iterator[tuple[int, int]]:
    """What must stay as it is: others' words, and the words that markup or a citation hangs on."""
    yield from ((start, end) for start, end, origin in sentence.marked if origin & _NOT_THE_WRITERS)
    text, mapped = sentence.text, sentence.mapped
    for left, right in pairwise(found.span() for found in re.finditer(r"[\w']+|[^\w\s]", text)):
        between = _NEW_LINE.sub(" ", source[offset + mapped.ends[left[1] - 1] : offset + mapped.starts[right[0]]])
        if between.strip() not in ("", "~", "\\", "&nbsp;"):
            opens = between[0].isspace() and not between[-1].isspace()
            yield right if opens else left


def _source_edit(source: str, offset: int, sentence: Sentence, text: str) -> Edit | None:
    edit, fixed = Edit(0, len(sentence.text), text), list(_fixed_spans(source, offset, sentence))
    if any(hunk.start < end and start < hunk.end for hunk in hunks(sentence.text, edit) for start, end in fixed):
        return None
    if (way := rewrite(source, offset, sentence, edit)) is None:
        return None
    first, last = (offset + at for at in sentence.source_span())
    start, end = min(first, way.edit.start), max(last, way.edit.end)
    return Edit(start, end, source[start : way.edit.start] + way.edit.text + source[way.edit.end : end])


def _shown_flags(analysis: Analysis, sentence: Sentence) -> Iterator[Flag]:
    profile = analysis.current.profile
    for flag in analysis.current.checker.flags(sentence, profile):
        is_hidden = is_meant(sentence, flag, True) or is_silenced(sentence, flag, profile)
        if profile.settings.severity_of(flag.rule) and not (is_hidden or analysis.is_term(sentence, flag)):
            yield flag


def _is_safe(text: str, flag: Flag) -> bool:
    """A guess at another word is not. Nor is a doubtful finding whose fix would not pass as a model's change."""
    if flag.code == "awkward" or flag.rule == "wrong-word":
        return False
    return flag.probability >= least_probability("edit", "low") or stands_alone(text, flag.edits()[0].apply(text))


def mended(analysis: Analysis, sentence: Sentence) -> str:
    """With those of our own suggestions that are safe to build on. It is what the model is sent."""
    flags = (flag for flag in _shown_flags(analysis, sentence) if flag.fixes and _is_safe(sentence.text, flag))
    return applied(sentence.text, (flag.edits()[0] for flag in flags))


def _in_place_of(sentence: Sentence, text: str) -> Sequence[Sentence]:
    """A rewrite may be several sentences."""
    block = RawBlock(sentence.kind, (Piece(text, 0, len(text), True),), (), leads_on=sentence.place.leads_on)
    parts = split_block(block, sentence.syntax)
    return (replace(parts[0], place=sentence.place),) if len(parts) == 1 else parts


def _score_if_clean(analysis: Analysis, sentence: Sentence, text: str) -> float:
    """0 if the text has a finding. If it is several sentences, the weakest counts."""
    snapshot, parts = analysis.current, _in_place_of(sentence, text)
    if any(any(_shown_flags(analysis, part)) for part in parts):
        return 0
    scores = (sentence_score(snapshot.checker, text, 0, part, snapshot.profile).overall for part in parts)
    return min(scores, default=0)


def with_code(source: str, offset: int, sentence: Sentence, text: str) -> str:
    """`text` with the source of the sentence's code and maths in the place of its stand-ins."""
    spans = (sentence.source_span(at, at + 1) for at, each in enumerate(sentence.text) if each == STAND_IN)
    code = (" ".join(source[offset + start : offset + end].split()) for start, end in spans)
    return re.sub(STAND_IN, lambda _: next(code), text)


def marked(old: str, new: str) -> str:
    """`new`, with its changed words in ⟦ ⟧. ⟦…⟧ shows where words were only taken out."""
    words = new.split()
    steps = SequenceMatcher(None, old.split(), words, autojunk=False).get_opcodes()
    runs = ((kind, " ".join(words[start:end])) for kind, _, _, start, end in steps)
    return " ".join(run if kind == "equal" else f"⟦{run or '…'}⟧" for kind, run in runs)


def _faithful(analysis: Analysis, sentence: Sentence, sent: str, rewrites: Iterable[str]) -> Iterator[str]:
    """To the sentence as it is written, or as it was sent. What findings each has left are mended, if that is too."""

    def keeps_the_meaning(text: str) -> bool:
        return is_faithful(sent, text) or is_faithful(sentence.text, text)

    for whole in dict.fromkeys(_in_the_writers_style(sentence, each) for each in rewrites):
        if text := whole if keeps_the_meaning(whole) else faithful_part(sent, whole):
            text = " ".join(mended(analysis, part) for part in _in_place_of(sentence, text))
            if keeps_the_meaning(text):
                yield text


def offers(analysis: Analysis, located: Located, rewrites: Iterable[str]) -> list[Offer]:
    """Those that are faithful, keep the markup, have no finding and score higher, in the order of `rewrites`."""
    (offset, sentence), source, found = located, analysis.current.text, list[Offer]()
    before, sent = analysis.score(offset, sentence).overall, mended(analysis, sentence)
    score = cache(partial(_score_if_clean, analysis, sentence))

    def unless_worse(text: str) -> str:
        """Our corrections raise the score by themselves, and would hide a change of the model's that does harm."""
        return sent if 0 < score(text) < score(sent) else text

    for text in dict.fromkeys(map(unless_worse, _faithful(analysis, sentence, sent, rewrites))):
        edit = _source_edit(source, offset, sentence, text)
        if edit and (after := score(text)) >= before + _LEAST_GAIN:
            shown = with_code(source, offset, sentence, marked(sentence.text, text))
            found.append(Offer(edit, text, shown, before, after))
    return found[:MOST_OFFERS]


def first_offers(chat: Chat, analysis: Analysis, located: Located, tries: int = len(TEMPERATURES)) -> list[Offer]:
    """For many sentences in a row. Generation is slow, so the model is asked again only while there is no offer."""
    text = mended(analysis, located[1])
    return next(filter(None, (offers(analysis, located, ask(chat, text, attempt)) for attempt in range(tries))), [])
