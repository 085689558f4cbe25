"""Chooses how likely a proposal must be. It sees only one half of the dev data; the other is for measuring."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from teachbs_lsp.core.registry import rules
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.judge import probability
from teachbs_lsp.engine.resolver import Flag, resolve
from teachbs_lsp.engine.usage import Usage, summarise
from teachbs_lsp.scoring.fluency import logistic
from teachbs_lsp.scoring.weights import fitted, weigh
from training.corpora import STRAIGHT, is_held_out, read_lines, scanned
from training.judge import JUDGES_THAT_MASK
from training.judged import Case, propose
from training.regression import save_fitted


class _Limits(NamedTuple):
    right_in_essays: float  # Of the judged findings. Many errors there are unmarked, so even sure ones reach only 0.8.
    in_documents: float  # Findings per 1,000 words, here and below.
    in_web_text: float


_LIMITS = {"low": _Limits(0.72, 1.6, 1.8), "normal": _Limits(0.64, 2.8, 3.6), "high": _Limits(0.55, 6, 7)}
_RIGHT_WHEN_SURE = 0.95
_ONE_LOST_IN = 100  # Of the right findings, by masking only the words that seem to deserve it.
_STEPS = [step / 100 for step in range(15, 100)]
_Found = list[tuple[Case, Flag]]


def is_for_tuning(key: str) -> bool:
    """The key is an essay's number, a document's path, or else the text."""
    return is_held_out(key, 2)


def _flags(cases: Sequence[Case]) -> _Found:
    flags = ((case, flag) for case in cases for flag in resolve(case.text, case.proposals, "every"))
    return [(case, flag) for case, flag in flags if rules()[flag.rule].severity != "off"]


def _is_comma(case: Case, flag: Flag) -> bool:
    return any(p.judge == "comma" and (p.rule, p.start) == (flag.rule, flag.start) for p in case.proposals)


def _document_flags(checker: Checker, dev: Path) -> tuple[_Found, int]:
    found, words = _Found(), 0
    for name, sentences in (each for path in sorted(dev.glob("documents/*.jsonl.gz")) for each in scanned(path)):
        if is_for_tuning(name):
            cases, usage = [Case(s.text, kind=s.kind, place=s.place) for s in sentences if s.has_words], Usage()
            propose(checker, cases)
            usage.count(summarise(sentences)[:1], 1)
            usage.decide(Settings())
            found += [
                (c, f) for c, f in _flags(cases) if not (f.may_be_term and usage.is_term(c.text[f.start : f.end]))
            ]
            words += sum(len(sentence.words) for sentence in sentences)
    return found, words


def _lowest(is_enough: Callable[[float], bool]) -> float:
    return next((step for step in _STEPS if is_enough(step)), 1)


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / max(len(outcomes), 1)


def fit_thresholds(checker: Checker, dev: Path, held_out_prose: Sequence[Case]) -> None:
    """`held_out_prose` has its proposals already. The essays' corrections are too noisy to say what is sure."""
    rows = (row for row in map(json.loads, read_lines(dev / "essays.jsonl.gz")) if is_for_tuning(str(row["essay"])))
    essays = [Case(row["text"].translate(STRAIGHT), [(e["start"], e["end"]) for e in row["errors"]]) for row in rows]
    texts = (text for path in sorted(dev.glob("cweb-*-clean.txt")) for text in path.read_text("utf-8").split("\n\n"))
    web = [Case(text.strip().translate(STRAIGHT)) for text in texts if is_for_tuning(text.strip())]
    propose(checker, [*essays, *web])
    thresholds = {name: fitted("thresholds")[name] for name in ("suspicion", "masking")} | {"sure": {"any": 0}}
    save_fitted("thresholds", thresholds | {"every": {"any": _STEPS[0]}})
    in_essays, in_web_text, (in_documents, document_words) = _flags(essays), _flags(web), _document_flags(checker, dev)
    web_words = sum(len(case.text.split()) for case in web)
    sure = [(case, flag) for case, flag in _flags(held_out_prose) if flag.is_sure and flag.probability < 1]

    def fit_level(limits: _Limits) -> dict[str, float]:
        commas = [
            (flag.probability, case.is_caught_by(flag.start, flag.end))
            for case, flag in in_essays
            if _is_comma(case, flag)
        ]
        comma = _lowest(
            lambda least: _share([right for chance, right in commas if chance >= least]) >= limits.right_in_essays
        )

        def shown(found: _Found, least: float) -> _Found:
            return [(c, f) for c, f in found if f.probability >= (max(comma, least) if _is_comma(c, f) else least)]

        least = _lowest(
            lambda least: (
                _share([c.is_caught_by(f.start, f.end) for c, f in shown(in_essays, least) if f.probability < 1])
                >= limits.right_in_essays
                and 1000 * len(shown(in_documents, least)) <= limits.in_documents * document_words
                and 1000 * len(shown(in_web_text, least)) <= limits.in_web_text * web_words
            )
        )
        return {"any": least, "comma": max(comma, least)}

    def fit_sure(judge: str) -> float:
        own = (flag for flag in sure if any(p.judge == judge and p.start == flag[1].start for p in flag[0].proposals))
        outcomes = [(flag.probability, case.is_bettered_by(flag.edits()[0])) for case, flag in own]
        return _lowest(
            lambda least: _share([right for chance, right in outcomes if chance >= least]) >= _RIGHT_WHEN_SURE
        )

    def fit_masking(least: float) -> float:
        """From sentences with one error, where the tagger's doubts elsewhere say least."""
        lone = (
            p
            for case in held_out_prose
            if len(case.errors) == 1
            for p in case.proposals
            if case.is_caught_by(p.start, p.end)
        )
        standing = (p for p in lone if p.judge in JUDGES_THAT_MASK and probability(p) >= least)
        chances = [logistic(weigh(f"{proposal.judge}-unmasked", proposal.features)) for proposal in standing]
        return round(quantiles(chances, n=_ONE_LOST_IN)[0], 3)

    levels = {name: fit_level(limits) for name, limits in _LIMITS.items()}
    judges = sorted({proposal.judge for case, _ in sure for proposal in case.proposals} - {""})
    # A judge that no proposal here had is never sure.
    thresholds["sure"] = {"any": 1} | {judge: max(fit_sure(judge), levels["low"]["any"]) for judge in judges}
    thresholds["masking"] = {name: fit_masking(level["any"]) for name, level in levels.items()}
    save_fitted("thresholds", thresholds | levels)
