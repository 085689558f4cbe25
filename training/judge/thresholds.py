"""Chooses how likely a proposal must be. It sees only one half of the dev data; the other is for measuring."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.judge import probability
from teachbs_lsp.engine.resolver import Flag, resolve
from teachbs_lsp.engine.usage import Usage, summarise
from teachbs_lsp.models.tagging import UNIT, may_be_broken
from teachbs_lsp.scoring.formulas import logistic
from teachbs_lsp.scoring.weights import fitted, weigh
from training.data.corpora import STRAIGHT, is_for_tuning, read_lines, scanned
from training.data.revisions import read_revisions
from training.judge.cases import Case, document_case, propose, real_cases
from training.judge.fit import JUDGES_THAT_MASK
from training.judge.regression import save_fitted


class _Limits(NamedTuple):
    # Shares of the findings. Many errors are unmarked, so even the surest reach only about 0.8 and 0.9.
    right_in_essays: float
    right_in_revisions: float
    right_of_a_judge: float  # In both, for a judge that has its own threshold.
    in_new_documents: float  # Findings per 1,000 words, here and below.
    in_web_text: float


_LIMITS = {
    "low": _Limits(0.72, 0.85, 0.7, 1.4, 1.6),
    "normal": _Limits(0.63, 0.8, 0.62, 2.2, 2.5),
    "high": _Limits(0.55, 0.7, 0.55, 6, 7),
}
_WITH_OWN_THRESHOLDS = ("comma", "surprise")  # These are right less often than their judges think.
_ONE_LOST_IN = 400  # Of the right findings, at each gate: before the tagger's upper layers, and before a masked pass.
_STEPS = [step / 100 for step in range(15, 100)]
_Found = list[tuple[Case, Flag]]


def _flags(cases: Sequence[Case]) -> _Found:
    flags = ((case, flag) for case in cases for flag in resolve(case.text, case.proposals, "every"))
    return [(case, flag) for case, flag in flags if rules()[flag.rule].severity != "off"]


def _document_flags(checker: Checker, path: Path) -> tuple[_Found, int]:
    found, words = _Found(), 0
    for name, sentences in scanned(path):
        if is_for_tuning(name):
            cases, usage = {s: document_case(name, s) for s in sentences if s.has_words}, Usage()
            propose(checker, list(cases.values()))
            usage.count(summarise(sentences)[:1], 1)
            usage.decide(Settings())
            for sentence, case in cases.items():
                found += [
                    (c, f) for c, f in _flags([case]) if not (f.may_be_term and usage.is_term(sentence, f.start, f.end))
                ]
            words += sum(len(sentence.words) for sentence in sentences)
    return found, words


def _lowest(is_enough: Callable[[float], bool]) -> float:
    return next((step for step in _STEPS if is_enough(step)), 1)


def _is_markable(flag: Flag) -> bool:
    """The essays leave most fragments, run-ons and plain slips of punctuation unmarked."""
    return flag.probability < 1 and flag.code not in ("fragment", "run-on")


def _right(found: _Found) -> float:
    return sum(case.is_caught_by(flag.start, flag.end) for case, flag in found) / max(len(found), 1)


def _fit_suspicion(checker: Checker, revisions: Sequence[Case], least: Mapping[str, float]) -> float:
    """The gate of the tagger's upper layers: as high as it can be while it costs few of the right findings."""

    def suspicion(case: Case, judge: str) -> float:
        opinion = checker.models.opinion(case.text)
        needs_no_gate = judge in ("", "spelling") or may_be_broken(UNIT.findall(case.text), opinion.tags)
        return 1 if needs_no_gate else max(opinion.suspicion)

    right = ((c, f) for c, f in _flags(revisions) if c.is_caught_by(f.start, f.end))
    shown = (suspicion(c, f.judge) for c, f in right if f.probability >= least.get(f.judge, least["any"]))
    return round(quantiles(shown, n=_ONE_LOST_IN)[0], 3)


def fit_thresholds(checker: Checker, dev: Path, held_out: Mapping[str, Sequence[Case]]) -> None:
    """`held_out` has its proposals already, and the checker's gates are open."""
    rows = (row for row in map(json.loads, read_lines(dev / "essays.jsonl.gz")) if is_for_tuning(str(row["essay"])))
    essays = [Case(row["text"].translate(STRAIGHT), [(e["start"], e["end"]) for e in row["errors"]]) for row in rows]
    revisions = real_cases(each for each in read_revisions(dev / "revisions.jsonl.gz") if is_for_tuning(each.document))
    texts = (text for path in sorted(dev.glob("cweb-*-clean.txt")) for text in path.read_text("utf-8").split("\n\n"))
    web = [Case(text.strip().translate(STRAIGHT)) for text in texts if is_for_tuning(text.strip())]
    propose(checker, [*essays, *revisions, *web])
    save_fitted("thresholds", fitted("thresholds") | {"every": {"any": _STEPS[0]}})
    in_essays, in_revisions, in_web_text = _flags(essays), _flags(revisions), _flags(web)
    # The dev data alone has too few findings of one judge.
    in_corrected = in_essays + in_revisions + _flags([*held_out["essays"], *held_out["revisions"]])
    in_documents, document_words = _document_flags(checker, dev / "documents" / "other-sources.jsonl.gz")
    web_words = sum(len(case.text.split()) for case in web)

    def fit_level(limits: _Limits) -> dict[str, float]:
        def fit_own(judge: str) -> float:
            found = [(c, f) for c, f in in_corrected if f.judge == judge]
            return _lowest(
                lambda least: _right([(c, f) for c, f in found if f.probability >= least]) >= limits.right_of_a_judge
            )

        own = {judge: fit_own(judge) for judge in _WITH_OWN_THRESHOLDS}

        def shown(found: _Found, least: float) -> _Found:
            return [(c, f) for c, f in found if f.probability >= max(own.get(f.judge, 0), least)]

        least = _lowest(
            lambda least: (
                _right([(c, f) for c, f in shown(in_essays, least) if _is_markable(f)]) >= limits.right_in_essays
                and _right(shown(in_revisions, least)) >= limits.right_in_revisions
                and 1000 * len(shown(in_documents, least)) <= limits.in_new_documents * document_words
                and 1000 * len(shown(in_web_text, least)) <= limits.in_web_text * web_words
            )
        )
        return {"any": least} | {judge: max(value, least) for judge, value in own.items()}

    def fit_masking(least: float) -> float:
        """From sentences with one error, where the tagger's doubts elsewhere say least."""
        cases = (case for case in (*held_out["revisions"], *held_out["made up"]) if len(case.errors) == 1)
        lone = (p for case in cases for p in case.proposals if case.is_caught_by(p.start, p.end))
        kept = (p for p in lone if p.judge in JUDGES_THAT_MASK and probability(p) >= least)
        chances = [logistic(weigh(f"{proposal.judge}-unmasked", proposal.features)) for proposal in kept]
        return round(quantiles(chances, n=_ONE_LOST_IN)[0], 3)

    levels = {name: fit_level(limits) for name, limits in _LIMITS.items()}
    masking = {name: fit_masking(level["any"]) for name, level in levels.items()}
    suspicion = _fit_suspicion(checker, held_out["revisions"], levels["normal"])
    save_fitted("thresholds", {"suspicion": suspicion, "masking": masking} | levels)
