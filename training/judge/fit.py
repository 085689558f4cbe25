"""Fits the judge on essays and prose that the tagger never saw."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.core.model_names import DEFAULT_TAGGER_MODEL
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.models.tagger import Tagger
from teachbs_lsp.models.turns import Threads
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.corrector.rivals import rivals
from teachbs_lsp.rules.corrector.word_choice import suspects
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.rules.features import MASKED
from teachbs_lsp.scoring.weights import fitted
from training.data.corpora import is_held_out, scanned
from training.errors.made_up import Mixture
from training.judge.cases import Case, essay_cases, made_up_cases, propose
from training.judge.regression import Row, logistic_regression, save_fitted

_JUDGES = ("edit", "comma", "choice", "surprise", "run-on", "fragment")
JUDGES_THAT_MASK = ("edit", "choice")
_MADE_UP_SENTENCES, _CLEAN_SENTENCES, _ESSAY_SENTENCES = 2200, 5000, 3000
# Made-up errors are far denser than real ones, and a false alarm on good prose costs a writer's trust.
_WEIGHTS = {"essays": 1, "made up": 0.5, "clean": 1.5}
# The essays leave most comma splices unmarked, and the prose has real ones.
_RUN_ON_WEIGHTS = {"essays": 0, "made up": 1, "clean": 1}
_PENALTY = 3
_SHARE_OF_SUSPECTS_KEPT = 0.975
_SAMPLE_FOR_SUSPICION = 1200


def held_out_cases(mixture: Mixture, train: Path, rng: random.Random) -> dict[str, list[Case]]:
    documents = (s for path in sorted(train.glob("documents/*.jsonl.gz")) for _, found in scanned(path) for s in found)
    own = {
        s.text: Case(s.text, kind=s.kind, place=s.place) for s in documents if is_held_out(s.text, 20) and s.has_words
    }
    prose = [Case(text) for text in mixture.draw_correct(_CLEAN_SENTENCES - len(own), rng) if text not in own]
    # Documents get errors too, or the judge would learn that a list item, or a sentence with code in it, is right.
    slipped = made_up_cases(mixture.with_one_slip(own, rng))
    in_documents = [
        replace(case, kind=was.kind, place=was.place) for case in slipped if (was := own.get(case.correct or ""))
    ]
    return {
        "essays": essay_cases(mixture.essays[:_ESSAY_SENTENCES]),
        "made up": [
            *made_up_cases(mixture.draw_prose(_MADE_UP_SENTENCES, rng, _MADE_UP_SENTENCES // 3)),
            *in_documents,
        ],
        "clean": [*own.values(), *prose],
    }


def fit_suspicion(cases: Sequence[Case], rng: random.Random) -> None:
    """How little the tagger's lower layers may suspect in a sentence where the upper ones find its only error."""
    texts = [case.text for case in rng.sample([case for case in cases if len(case.errors) == 1], _SAMPLE_FOR_SUSPICION)]
    opinions = Tagger(DEFAULT_TAGGER_MODEL, 0, Threads(1), print).read(texts)
    suspicions = [max(o.suspicion) for o in opinions if max(map(o.doubt, range(len(o.tags)))) > 0.3]
    least = round(float(np.quantile(suspicions, 1 - _SHARE_OF_SUSPECTS_KEPT)), 3)
    save_fitted("thresholds", fitted("thresholds") | {"suspicion": least})


def fit_rivals(checker: Checker, cases: Sequence[Case]) -> None:
    """Which word to offer, from the sentences whose correction is known."""
    rows = []

    def add(case: Case) -> None:
        evidence = Evidence(case.text, case.kind, Settings(), checker.models)
        for index in suspects(evidence):
            start, end, text = evidence.units[index]
            if (start, end) in case.errors:
                for rival in rivals(evidence, index):
                    is_meant = case.is_bettered_by(Edit(start, end, match_case(rival.word, text)))
                    rows.append(Row(rival.features, is_meant))

    checker.each(add, [case for case in cases if case.correct and case.errors])
    save_fitted("rival", logistic_regression(rows, _PENALTY))


def fit_judges(checker: Checker, cases: dict[str, list[Case]]) -> None:
    save_fitted("thresholds", fitted("thresholds") | {"masking": dict.fromkeys(("low", "normal", "high"), 0)})
    propose(checker, [*cases["essays"], *cases["made up"]])  # The tagger reads many sentences at a time sooner.
    fit_rivals(checker, [*cases["essays"], *cases["made up"]])
    rows = defaultdict(list)
    for source, each in cases.items():
        propose(checker, each)
        for case in each:
            for proposal in case.proposals:
                is_right = case.is_caught_by(proposal.start, proposal.end)
                weights = _RUN_ON_WEIGHTS if proposal.judge == "run-on" else _WEIGHTS
                rows[proposal.judge].append(Row(proposal.features, is_right, weights[source]))
    for judge in _JUDGES:
        save_fitted(judge, logistic_regression(rows[judge], _PENALTY))
    rows["choice"] += rows["surprise"]  # Which of the two a proposal is comes out only in the masked pass.
    for judge in JUDGES_THAT_MASK:
        unmasked = [r._replace(features={n: v for n, v in r.features.items() if MASKED not in n}) for r in rows[judge]]
        save_fitted(f"{judge}-unmasked", logistic_regression(unmasked, _PENALTY))
