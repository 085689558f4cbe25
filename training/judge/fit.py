"""Fits the judge on text that the tagger never saw. It answers "is an error here?", and so says what is shown."""

from collections import defaultdict
from collections.abc import Sequence

from teachbs_lsp.core.edit import Edit
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.prose.words import match_case
from teachbs_lsp.rules.features import MASKED
from teachbs_lsp.rules.grammar.word_choice import candidates, suspects
from teachbs_lsp.scoring.weights import fitted
from training.judge.cases import Case, propose
from training.judge.regression import Row, logistic_regression, save_fitted
from training.judge.verdicts import fix_hash, read_verdicts

_JUDGES = ("edit", "comma", "choice", "surprise", "run-on", "fragment")
JUDGES_THAT_MASK = ("edit", "choice")
# Made-up errors are far denser than real ones, and a false alarm on good prose costs a writer's trust.
_WEIGHTS = {"revisions": 1, "essays": 1, "made up": 0.4, "documents": 2, "prose": 2}
# People left most fragments unmarked. They left most run-ons too, but those have verdicts.
_FRAGMENT_WEIGHTS = {"revisions": 0, "essays": 0, "made up": 1.3, "documents": 0.5, "prose": 1}
_PENALTY = 3  # Of 3, 10 and 30, it flags documents least for the same catch of errors, in five-fold cross-validation.


def open_gates() -> None:
    """A checker that is made after this skips no run of a model, so that fitting sees all that they can say."""
    masking = dict.fromkeys(("low", "normal", "high"), 0)
    save_fitted("thresholds", fitted("thresholds") | {"suspicion": 0, "masking": masking})


def fit_candidates(checker: Checker, cases: Sequence[Case]) -> None:
    """Which word to offer, from the sentences whose correction is known."""
    rows = []

    def add(case: Case) -> None:
        evidence = case.evidence(checker.models)
        for index in suspects(evidence):
            start, end, text = evidence.units[index]
            if (start, end) in case.errors:
                for candidate in candidates(evidence, index):
                    is_meant = case.is_mended_by(Edit(start, end, match_case(candidate.word, text)))
                    rows.append(Row(candidate.features, is_meant))

    checker.each(add, [case for case in cases if case.correct and case.errors])
    save_fitted("candidate", logistic_regression(rows, _PENALTY))


def fit_judges(checker: Checker, cases: dict[str, list[Case]]) -> None:
    with_errors = [*cases["revisions"], *cases["essays"], *cases["made up"]]
    checker.models.opinions([case.text for case in with_errors])  # The tagger reads many sentences at a time sooner.
    fit_candidates(checker, with_errors)
    verdicts = read_verdicts()
    rows = defaultdict(list)
    for source, each in cases.items():
        propose(checker, each)
        for case in each:
            for proposal in case.proposals:
                read = (verdicts.get(fix_hash(case.text, edit.apply(case.text))) for edit in proposal.edits()[:1])
                is_right = case.is_caught_by(proposal.start, proposal.end) or any(read)
                weights = _FRAGMENT_WEIGHTS if proposal.judge == "fragment" else _WEIGHTS
                rows[proposal.judge].append(Row(proposal.features, is_right, weights[source]))
    for judge in _JUDGES:
        save_fitted(judge, logistic_regression(rows[judge], _PENALTY))
    rows["choice"] += rows["surprise"]  # Which of the two a proposal is comes out only in the masked pass.
    for judge in JUDGES_THAT_MASK:
        unmasked = [r._replace(features={n: v for n, v in r.features.items() if MASKED not in n}) for r in rows[judge]]
        save_fitted(f"{judge}-unmasked", logistic_regression(unmasked, _PENALTY))
