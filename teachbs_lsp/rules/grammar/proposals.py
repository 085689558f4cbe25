"""Proposes the tagger's corrections, with what the judge needs to know of each."""

from collections.abc import Iterator

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.english.lexicon import Familiarity, familiarity
from teachbs_lsp.english.word_classes import ARTICLES, AUXILIARIES, FUNCTION_WORDS, MODALS, PREPOSITIONS
from teachbs_lsp.models.tagging import UNIT
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rules.checks import tagger_check
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.features import (
    context_features,
    deserves_masking,
    log_odds,
    masked_features,
    usual_adjusted_loss,
)
from teachbs_lsp.rules.grammar.corrections import Correction, corrections
from teachbs_lsp.rules.grammar.naming import Change, name
from teachbs_lsp.rules.proposal import Proposal

_LEAST_SHARE = 0.25  # Of the best way's chance, for another to be offered.
_CLASSES = {"article": ARTICLES, "preposition": PREPOSITIONS, "auxiliary": AUXILIARIES | MODALS, "comma": {","}}


def _change(evidence: Evidence, correction: Correction) -> Change:
    old, new = [unit.text for unit in evidence.units], UNIT.findall(correction.edit.apply(evidence.text))
    actions = tuple(step.best.action for step in correction.steps)
    # An edit at a sentence's start moves its capital, which is no part of the change.
    fold = str.lower if {"insert", "delete"} & set(actions) else str
    first = evidence.unit_at(correction.edit.start)
    stop, growth = sum(unit.start < correction.edit.end for unit in evidence.units), len(new) - len(old)
    while first < min(stop, stop + growth) and fold(old[stop - 1]) == fold(new[stop + growth - 1]):
        stop -= 1
    return Change(first, stop, tuple(old[first:stop]), tuple(new[first : stop + growth]), actions)


def _removes_doubled_word(evidence: Evidence, change: Change) -> bool:
    """That is left to `repeated_word`, which knows which doubled words are meant."""
    removed = "" if change.new else " ".join(change.old).lower()
    return removed[:1].isalpha() and removed in (evidence.lower(change.first - 1), evidence.lower(change.stop))


def _span(evidence: Evidence, edit: Edit, others: list[Edit]) -> tuple[int, int]:
    """An edit of a gap covers a word beside it: the next one unless a mark is put in or another edit has it."""
    if evidence.text[edit.start : edit.end].strip():
        return edit.start, edit.end
    words = [evidence.units[index] for index in evidence.words]
    before = [(word.start, edit.end) for word in words if word.end <= edit.start][-1:]
    after = [(edit.start, word.end) for word in words if word.start >= edit.end][:1]
    if edit.start < edit.end and before and after:
        return before[0][0], after[0][1]
    ways = after + before if edit.text.endswith(" ") else before + after
    ways.sort(
        key=lambda span: (
            any(span[0] < e.end and e.start < span[1] for e in others),
            len(UNIT.findall(evidence.text, *span)),
        )
    )
    return ways[0]


def _kind(correction: Correction) -> str:
    best, old = correction.steps[0].best, correction.removed[0]
    if best.action not in ("insert", "delete", "replace"):
        return best.action
    return f"{best.action} {next((n for n, words in _CLASSES.items() if (old or best.word) in words), 'word')}"


def _features(evidence: Evidence, correction: Correction, change: Change, word: int) -> dict[str, float]:
    step, kind = correction.steps[0], _kind(correction)
    confidence = log_odds(step.chance)
    near = range(change.first, min(max(change.stop, change.first + 1), len(evidence.units)))
    return {
        kind: 1,
        f"{kind}: confidence": confidence / 2,
        "confidence": confidence,
        "confidence in the edit": log_odds(step.best.chance),
        "confidence as written": log_odds(max(map(evidence.opinion.doubt, near), default=0)),
        "found later": correction.round > 0,
        "several steps": len(correction.steps) > 1,
        **context_features(evidence, word),
        **(_article_features(evidence, word) if kind == "insert article" else {}),
    }


def _article_features(evidence: Evidence, word: int) -> dict[str, float]:
    """Names, labels and notes do without articles."""
    features = {
        "before a name": _is_name(evidence, word),
        "before a stand-in": evidence.beside_stand_in(word),
        "terse file": evidence.is_terse,
        "no subject": evidence.tag(0)[:1] == "V",
        "unfinished": not evidence.is_whole,
        "not a paragraph": evidence.kind is not Kind.PARAGRAPH,
        "others have one": any(evidence.lower(at) in ARTICLES for at in evidence.words),
    }
    return {f"missing article: {name}": value for name, value in features.items()}


def _is_name(evidence: Evidence, word: int) -> bool:
    return evidence.units[word].text[0].isupper() and (evidence.tag(word) == "NNP" or not evidence.opens_clause(word))


def _may_be_term(evidence: Evidence, change: Change, word: int) -> bool:
    """Repeating a slip of agreement does not make it right, but a writer knows the grammar of their own terms."""
    if not change.old:
        return change.new[0].lower() in ARTICLES and _is_name(evidence, word) and evidence.tag(word + 1)[:2] != "NN"
    return change.first == word and familiarity(change.old[0]) is not Familiarity.COMMON


def _is_blind(evidence: Evidence, change: Change) -> bool:
    """Whether the fix hangs on what code, maths or an acronym stands for, which the tagger cannot know."""
    if change.old and change.old[-1].lower() in ARTICLES and not change.new:
        following = evidence.units[change.stop].text if change.stop < len(evidence.units) else ""
        if following == STAND_IN or following[:2].isupper():
            return True
    return evidence.lower(change.first - bool(change.old)) == STAND_IN


def _may_be_compound(change: Change) -> bool:
    """Writers differ on "webserver", but not on "ofthe"."""
    return change.actions == ("split",) and FUNCTION_WORDS.isdisjoint(word.lower() for word in change.new)


def _by_masking(evidence: Evidence, change: Change, word: int) -> dict[str, float]:
    features = {
        f"adjusted loss {'of the word' if change.old else 'beside the gap'}": usual_adjusted_loss(evidence, word) / 4
    }
    if len(change.old) == len(change.new) == 1 and change.first == word:
        fillers = {filler.text.lower(): filler.log_probability for filler in reversed(evidence.fillers(word))}
        gain = fillers.get(change.new[0].lower(), -10) + evidence.surprise(word)
        features |= {"one for one": 1, "gain": max(-1, min(gain / 5, 2))}
    return masked_features(features)


@tagger_check
def check(evidence: Evidence) -> Iterator[Proposal]:
    found = [] if evidence.is_label or evidence.is_mostly_doubled else corrections(evidence)
    for correction in found:
        change, options = _change(evidence, correction), correction.steps[0].options
        if not (change.old or change.new) or _removes_doubled_word(evidence, change):
            continue
        start, end = _span(evidence, correction.edit, [other.edit for other in found if other is not correction])
        likely = [
            e for e, o in zip(correction.edits, options, strict=False) if o.chance >= _LEAST_SHARE * options[0].chance
        ]
        text = evidence.text
        fixes = [
            text[start : e.start] + e.text + text[e.end : end] for e in likely if start <= e.start and e.end <= end
        ]
        word = min(
            evidence.words,
            key=lambda at: max(evidence.units[at].start - end + 1, start - evidence.units[at].end + 1, 0),
        )
        judge = "comma" if _kind(correction).endswith("comma") else "edit"
        rule, message = name(evidence, change)
        features = _features(evidence, correction, change, word) | {f"rule {rule}": 1}
        if judge == "edit":
            if not deserves_masking(evidence, judge, features):
                continue
            features |= _by_masking(evidence, change, word)
        may_be_term = _may_be_term(evidence, change, word)
        in_doubt = _is_blind(evidence, change) or _may_be_compound(change)
        yield Proposal(rule, start, end, message, tuple(fixes), judge, features, may_be_term, needs_reading=in_doubt)
