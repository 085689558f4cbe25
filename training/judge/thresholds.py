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
from training.data.corpora import STRAIGHT, is_held_out, read_lines, scanned
from training.judge.cases import Case, propose
from training.judge.fit import JUDGES_THAT_MASK
from training.judge.regression import save_fitted


class _Limits(NamedTuple):
    right_in_essays: float  # Of the judged findings. Many errors there are unmarked, so even sure ones reach only 0.8.
    in_documents: float  # Findings per 1,000 words, here and below.
    in_web_text: float


_LIMITS = {"low": _Limits(0.72, 1.6, 1.8), "normal": _Limits(0.62, 2.9, 3.6), "high": _Limits(0.55, 6, 7)}
_WITH_OWN_THRESHOLDS = ("comma", "surprise")  # These are right less often than their judges think.
_RIGHT_WHEN_SURE, _FEWEST_TO_BE_SURE = 0.95, 50
_SURE_IN_DOCUMENTS = 0.85  # Edits per 1,000 words.
_ONE_LOST_IN = 100  # Of the right findings, by masking only the words that seem to deserve it.
_STEPS = [step / 100 for step in range(15, 100)]
_Found = list[tuple[Case, Flag]]


def is_for_tuning(key: str) -> bool:
    """The key is an essay's number, a document's path, or else the text."""
    return is_held_out(key, 2)


def _flags(cases: Sequence[Case]) -> _Found:
    flags = ((case, flag) for case in cases for flag in resolve(case.text, case.proposals, "every"))
    return [(case, flag) for case, flag in flags if rules()[flag.rule].severity != "off"]


def _judge_of(case: Case, flag: Flag) -> str:
    return next(p.judge for p in case.proposals if (p.rule, p.start, p.end) == (flag.rule, flag.start, flag.end))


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
        def fit_own(judge: str) -> float:
            found = [(f.probability, c.is_caught_by(f.start, f.end)) for c, f in in_essays if _judge_of(c, f) == judge]
            return _lowest(
                lambda least: _share([right for chance, right in found if chance >= least]) >= limits.right_in_essays
            )

        own = {judge: fit_own(judge) for judge in _WITH_OWN_THRESHOLDS}

        def shown(found: _Found, least: float) -> _Found:
            return [(c, f) for c, f in found if f.probability >= max(own.get(_judge_of(c, f), 0), least)]

        least = _lowest(
            lambda least: (
                _share([c.is_caught_by(f.start, f.end) for c, f in shown(in_essays, least) if f.probability < 1])
                >= limits.right_in_essays
                and 1000 * len(shown(in_documents, least)) <= limits.in_documents * document_words
                and 1000 * len(shown(in_web_text, least)) <= limits.in_web_text * web_words
            )
        )
        return {"any": least} | {judge: max(value, least) for judge, value in own.items()}

    def fit_sure(judge: str) -> float:
        # The prose is not proofread, and its own misspellings would count as false alarms.
        own = [(c, f) for c, f in sure if _judge_of(c, f) == judge and (c.errors or judge != "spelling")]
        outcomes = [(flag.probability, case.is_bettered_by(flag.edits()[0])) for case, flag in own]

        def is_enough(least: float) -> bool:
            made = [right for chance, right in outcomes if chance >= least]
            changes = sum(f.is_sure and (f.probability >= least or f.code == "spelling") for _, f in in_documents)
            is_rare = judge == "spelling" or 1000 * changes <= _SURE_IN_DOCUMENTS * document_words
            return len(made) >= _FEWEST_TO_BE_SURE and _share(made) >= _RIGHT_WHEN_SURE and is_rare

        return _lowest(is_enough)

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
