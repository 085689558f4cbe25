"""Grants sureness to the fixes that real text shows to be right about 99 times in 100.

A fix is right if a person made the same correction. Many real slips were left unmarked, so the others are read:
verdicts.tsv keeps those model-labelled verdicts by hash. A fix that has neither counts as harmful.
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, cast

from teachbs_lsp.core.registry import rules
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.judge import NO_CORRECT_READING, edit_name, fix_features, may_be_sure, probability
from teachbs_lsp.engine.resolver import resolve
from teachbs_lsp.prose.words import WORD
from teachbs_lsp.rules.evidence import Models
from teachbs_lsp.rules.proposal import Proposal
from training.data.revisions import read_revisions
from training.judge.cases import Case, NoModels, document_cases, propose, real_cases
from training.judge.regression import Row, logistic_regression, out_of_fold_chances, save_fitted
from training.judge.verdicts import fix_hash, read_verdicts

_JUDGES = ("edit", "spelling")
_MOST_HARM = 0.01
_FEWEST_OF_AN_EDIT, _MOST_OF_AN_EDIT = 50, 120  # Real matches. With fewer, even twice that harm could go unseen.
_FEWEST_MATCHED = 10  # Of those, made by people too. Otherwise they may all be one file's habit.
_FEWEST_OF_A_JUDGE, _FEWEST_OF_A_RULE = 100, 5
_READ_OF_AN_EDIT = 40  # Of its unmatched fixes. Their verdicts stand for the rest.
_WORTH_READING = 0.55  # A judge's chance that a fix is right.
_MOST_HARM_OF_A_RULE = 0.1  # Of its fixes that are worth reading.
_PENALTY = 3


class Fix(NamedTuple):
    case: Case
    proposal: Proposal

    @property
    def fixed(self) -> str:
        return self.proposal.edits()[0].apply(self.case.text)

    @property
    def key(self) -> str:
        return fix_hash(self.case.text, self.fixed)

    @property
    def is_matched(self) -> bool:
        return bool(self.case.errors) and self.case.is_mended_by(self.proposal.edits()[0])

    @property
    def adds_a_word(self) -> bool:
        return Counter(WORD.findall(self.case.text.lower())) < Counter(WORD.findall(self.fixed.lower()))

    @property
    def features(self) -> dict[str, float]:
        return {**self.proposal.features, **fix_features(self.proposal, probability(self.proposal))}


def _fixes(cases: Iterable[Case]) -> Iterator[Fix]:
    """Those that are shown, and that nothing else keeps from being sure."""
    for case in cases:
        shown = {
            (flag.rule, flag.start, flag.end, flag.fixes[:1]) for flag in resolve(case.text, case.proposals, "low")
        }
        for each in case.proposals:
            if may_be_sure(each) and (each.rule, each.start, each.end, each.fixes[:1]) in shown:
                yield Fix(case, each)


def _with_a_pattern(checker: Checker, train: Path) -> list[Case]:
    """A sample for each edit, from all revisions and documents: to a rule with no judge, any source is new."""
    cases = [*real_cases(read_revisions(train / "revisions.jsonl.gz")), *(case for _, case in document_cases(train))]
    by_edit = defaultdict(list)
    for case in {case.text: case for case in cases}.values():
        for each in checker.proposals(case.evidence(cast(Models, NoModels))):  # The tagger would take an hour.
            if not each.judge and may_be_sure(each):
                by_edit[each.rule, edit_name(case.text, each)].append(case)
    enough = (own for (_, name), own in by_edit.items() if name == NO_CORRECT_READING or len(own) >= _FEWEST_OF_AN_EDIT)
    sampled = (case for own in enough for case in random.Random(0).sample(own, min(len(own), _MOST_OF_AN_EDIT)))
    return list({case.text: case for case in sampled}.values())


def _reading_clean(checker: Checker, fixes: Sequence[Fix]) -> Iterator[Fix]:
    """`fix` makes no change that leaves a finding on or beside it, so such a change can do no harm."""
    propose(checker, results := [replace(fix.case, text=fix.fixed) for fix in fixes])
    for fix, result in zip(fixes, results, strict=True):
        start, end = fix.proposal.start, fix.proposal.start + len(fix.proposal.fixes[0])
        if not any(start <= f.end + 1 and f.start <= end + 1 for f in resolve(result.text, result.proposals, "normal")):
            yield fix


class _Reading:
    def __init__(self) -> None:
        self._verdicts = read_verdicts()
        self.unread: dict[str, Fix] = {}

    def is_right(self, fix: Fix) -> bool:
        return self._verdicts.get(fix.key, fix.is_matched)

    def ask_for(self, fixes: Iterable[Fix]) -> None:
        self.unread |= {fix.key: fix for fix in fixes if not (fix.is_matched or fix.key in self._verdicts)}

    def harm(self, fixes: Sequence[Fix]) -> float:
        """The share of the fixes that do harm, going by a sample of the unmatched ones. Their hashes seed it."""
        unmatched = sorted((fix for fix in fixes if not fix.is_matched), key=lambda fix: fix.key)
        sample = [fix for at, fix in enumerate(unmatched) if at < _READ_OF_AN_EDIT or fix.key in self._verdicts]
        self.ask_for(sample)
        return sum(not self.is_right(fix) for fix in sample) / max(len(sample), 1) * len(unmatched) / len(fixes)


def _grant_to_edits(fixes: Iterable[Fix], reading: _Reading) -> dict[str, object]:
    by_edit = defaultdict(list)
    for fix in fixes:
        if not rules()[fix.proposal.rule].is_writers_choice:
            by_edit[fix.proposal.rule, edit_name(fix.case.text, fix.proposal)].append(fix)
    earned, refused = defaultdict(list), []
    for (rule, name), own in sorted(by_edit.items(), key=lambda entry: entry[0]):
        if name == NO_CORRECT_READING:
            refused += [rule] * (reading.harm(own) > _MOST_HARM)
        elif (
            len(own) >= _FEWEST_OF_AN_EDIT
            and sum(fix.is_matched for fix in own) >= _FEWEST_MATCHED
            and reading.harm(own) <= _MOST_HARM
        ):
            earned[rule].append(name)
    return {"edits": earned, "refused": refused}


def _grant_to_rules(ranked: Sequence[tuple[float, Fix]], reading: _Reading) -> dict[str, float]:
    """One threshold, for the rules that have enough right fixes above it. The likeliest fix comes first."""
    harmful, enough = 0, 0
    for count, (_, fix) in enumerate(ranked, 1):
        harmful += not reading.is_right(fix)
        if count >= _FEWEST_OF_A_JUDGE and harmful <= _MOST_HARM * count and reading.is_right(fix):
            enough = count
    uses = Counter(fix.proposal.rule for _, fix in ranked[:enough] if reading.is_right(fix))
    print(f"{enough} of {len(ranked)} fixes are sure")
    return {rule: round(ranked[enough - 1][0], 3) for rule, count in sorted(uses.items()) if count >= _FEWEST_OF_A_RULE}


def _unreliable_rules(fixes: Iterable[Fix], reading: _Reading) -> set[str]:
    """They are never sure, so their harm should not count against the other rules."""
    harms = defaultdict(list)
    for fix in fixes:
        harms[fix.proposal.rule].append(not reading.is_right(fix))
    return {rule for rule, own in harms.items() if len(own) < _FEWEST_OF_A_RULE or fmean(own) > _MOST_HARM_OF_A_RULE}


def _grant_to_judge(judge: str, real: Sequence[Fix], noisy: Sequence[Fix], reading: _Reading) -> dict[str, float]:
    """Rules that put in a word earn it apart from the others: what is missing is often more than that word."""
    rows, noisy_rows = ([Row(fix.features, reading.is_right(fix)) for fix in each] for each in (real, noisy))
    save_fitted(f"{judge}-fix", logistic_regression(rows + noisy_rows, _PENALTY))
    ranked = sorted(zip(out_of_fold_chances(rows, noisy_rows, _PENALTY), real, strict=True), key=lambda each: -each[0])
    reading.ask_for(likely := [fix for chance, fix in ranked if chance > _WORTH_READING])
    unreliable = _unreliable_rules(likely, reading)
    ranked = [(chance, fix) for chance, fix in ranked if fix.proposal.rule not in unreliable]
    balance = Counter[str]()
    for fix in real:
        balance[fix.proposal.rule] += 1 if fix.adds_a_word else -1
    adding = [each for each in ranked if balance[each[1].proposal.rule] > 0]
    others = [each for each in ranked if balance[each[1].proposal.rule] <= 0]
    return _grant_to_rules(adding, reading) | _grant_to_rules(others, reading)


def fit_sureness(checker: Checker, train: Path, cases: Mapping[str, list[Case]], unread_file: Path) -> None:
    """`cases` are held out from the tagger. The fixes that still lack a verdict go to `unread_file`."""
    save_fitted("sure", {"thresholds": {}, "edits": {}, "refused": []})
    real = [case for kind in ("revisions", "documents", "prose") for case in cases[kind]]
    propose(checker, [*real, *cases["essays"]])
    # The essays' corrections are too noisy to say what is sure, but they show which fixes are doubtful.
    reading, fixes, in_essays = _Reading(), list(_fixes(real)), list(_fixes(cases["essays"]))
    thresholds = {}
    for judge in _JUDGES:
        own, noisy = ([fix for fix in each if fix.proposal.judge == judge] for each in (fixes, in_essays))
        thresholds[judge] = _grant_to_judge(judge, own, noisy, reading)
    propose(checker, others := _with_a_pattern(checker, train))
    by_patterns = {fix.key: fix for fix in (*fixes, *_fixes(others)) if not fix.proposal.judge}
    made = _reading_clean(checker, list(by_patterns.values()))
    save_fitted("sure", {"thresholds": thresholds} | _grant_to_edits(made, reading))
    rows = [
        {"key": k, "rule": f.proposal.rule, "text": f.case.text, "fixed": f.fixed} for k, f in reading.unread.items()
    ]
    random.Random(0).shuffle(rows)
    unread_file.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    print(f"{len(rows)} fixes have no verdict yet, and count as harmful; they are in {unread_file}")
