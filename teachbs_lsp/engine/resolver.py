"""Settles which of a sentence's proposals stand: those that are likely enough, harmless, apart, and one to a fault."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.registry import CODES, rules
from teachbs_lsp.engine.guard import keeps_the_meaning
from teachbs_lsp.engine.judge import is_sure, least_probability, probability
from teachbs_lsp.engine.revision import Revision
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.rules.evidence import Numbers
from teachbs_lsp.rules.proposal import Proposal

MOST_WORDS = 8
MOST_SUGGESTIONS = 3
_WRONG_ANYWAY = ("spelling", "repeated-word")
CONSTRUCTIONS = {"grammar", "phrase"}  # Codes whose faults lie between words, and so can be mended at either end.
_MOST_WORDS_BETWEEN = 2


@dataclass(frozen=True)
class Flag:
    """A proposal that stands. Its offsets count characters of a sentence's prose."""

    rule: str
    start: int
    end: int
    message: str
    fixes: tuple[str, ...] = ()
    probability: float = 1
    is_sure: bool = False  # Whether its first fix can be made unread.
    may_be_term: bool = False
    judge: str = ""
    numbers: tuple[Numbers, ...] = ()  # For each word that it covers, or else the one beside it.

    @property
    def code(self) -> str:
        return rules()[self.rule].code

    @property
    def is_optional(self) -> bool:
        """Whether its rule is off by default."""
        return rules()[self.rule].severity == "off"

    def edits(self) -> list[Edit]:
        return [Edit(self.start, self.end, fix) for fix in self.fixes]

    def overlaps(self, other: "Flag") -> bool:
        return self.start < other.end and other.start < self.end


def harmless_fixes(text: str, proposal: Proposal) -> tuple[str, ...]:
    is_exempt, written = rules()[proposal.rule].changes_meaning, text[proposal.start : proposal.end]
    edits = (edit for edit in proposal.edits() if edit.text != written and (is_exempt or keeps_the_meaning(text, edit)))
    return tuple(dict.fromkeys(edit.text for edit in edits))[:MOST_SUGGESTIONS]


def _flag(text: str, proposal: Proposal, sensitivity: str) -> Flag | None:
    if not 0 <= proposal.start < proposal.end <= len(text):
        raise ValueError(f"a proposal of {proposal.rule} is empty, or lies outside its sentence")
    rule, start, end, chance = rules()[proposal.rule], proposal.start, proposal.end, probability(proposal)
    if chance < least_probability(proposal.judge, sensitivity) or len(WORD.findall(text, start, end)) > MOST_WORDS:
        return None
    fixes = harmless_fixes(text, proposal)
    lost_its_fix = fixes[:1] != proposal.fixes[:1]
    if lost_its_fix and rule.code not in _WRONG_ANYWAY:  # The finding was the fix.
        return None
    sure = not lost_its_fix and is_sure(text, proposal, chance)
    return Flag(rule.id, start, end, proposal.message, fixes, chance, sure, proposal.may_be_term, proposal.judge)


def _precedence(flag: Flag) -> tuple[object, ...]:
    """A rule that is off by default comes last, so that it never hides another. A misspelling misleads the tagger."""
    chance = 1 if flag.code == "spelling" else flag.probability
    return (
        flag.is_optional,
        not flag.fixes,
        -chance,
        flag.start - flag.end,
        list(CODES).index(flag.code),
        flag.start,
        flag.rule,
        flag.fixes,
        flag.message,
    )


def _mend_one_gap(text: str, one: Flag, other: Flag) -> bool:
    """Whether two neighbours are two ways to mend what lies between them, so that both fixes would spoil it."""
    left, right = sorted((one, other), key=lambda flag: flag.start)
    if not (left.fixes and right.fixes) or text[left.end : right.start].strip():
        return False
    (old, new), (next_old, next_new) = ((text[f.start : f.end].split(), f.fixes[0].split()) for f in (left, right))
    if not old or len(new) <= len(old) or new[-1] == old[-1]:  # It puts no word into the gap.
        return False
    return right.code == "phrase" or (len(next_new) > len(next_old) and new[-1] == next_new[0])


def resolve(text: str, proposals: Iterable[Proposal], sensitivity: str, kept: Sequence[Flag] = ()) -> list[Flag]:
    """In order, and apart from those `kept` already, unless one of those is optional and it is not.

    Rules that are switched off take part too, so that switching one off never brings up another.
    """
    chosen: list[Flag] = []
    for flag in sorted(filter(None, (_flag(text, each, sensitivity) for each in proposals)), key=_precedence):
        before = (*(each for each in kept if each.is_optional <= flag.is_optional), *chosen)
        if not any(flag.overlaps(each) or _mend_one_gap(text, flag, each) for each in before):
            chosen.append(flag)
    return sorted(chosen, key=lambda flag: flag.start)


def _may_be_one(text: str, one: Flag, other: Flag) -> bool:
    is_near = len(WORD.findall(text, one.end, other.start)) <= _MOST_WORDS_BETWEEN
    return is_near and {one.code, other.code} <= CONSTRUCTIONS


def one_for_each_fault(text: str, flags: Sequence[Flag], check: Callable[[str], list[Flag]]) -> list[Flag]:
    """Of two neighbours that read wrong together, the likelier that reads right alone. The flags are in order."""
    fixing = [flag for flag in flags if flag.fixes and not flag.is_optional]
    dropped: set[Flag] = set()

    def reads_clean(one: Flag, other: Flag, without: Flag | None) -> bool:
        # The other fixes are made too: a sentence without errors costs the models least.
        revision = Revision(text, [flag.edits()[0] for flag in fixing if flag not in dropped and flag != without])
        if not WORD.search(revision.text):
            return False
        start, end = revision.new_offset(one.start), revision.new_offset(other.end)
        return not any(f.start <= end and start <= f.end and not f.is_optional for f in check(revision.text))

    for one, other in pairwise(fixing):
        if one.judge == other.judge == "edit":  # The tagger proposed each with its neighbours made.
            continue
        if one not in dropped and _may_be_one(text, one, other) and not reads_clean(one, other, None):
            weakest_first = sorted((other, one), key=lambda flag: flag.probability)
            if needless := next((flag for flag in weakest_first if reads_clean(one, other, flag)), None):
                dropped.add(needless)
    return [flag for flag in flags if flag not in dropped]
