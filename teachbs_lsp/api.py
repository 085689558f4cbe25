"""The Python API. It takes all its settings from its arguments, and reads no settings files or dictionaries."""

import threading
import warnings

from teachbs_lsp.core.results import DocumentScore, Finding
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine import fixing
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.perplexities import DocumentPerplexity, PseudoLikelihoodModel, measure_perplexity
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.prose.document import Prose, read_prose
from teachbs_lsp.prose.formats import require_format
from teachbs_lsp.scoring.formulas import LanguageModel
from teachbs_lsp.workspace.store import open_checker

_DEFAULTS = Settings()
_MOST_MODELS = 2
_lock = threading.RLock()
_checkers: dict[tuple[object, ...], Checker] = {}


def _checker(settings: Settings, with_tagger: bool) -> Checker:
    key = settings.model_key
    if key not in _checkers:
        checker = open_checker(settings)
        if len(_checkers) >= _MOST_MODELS:
            del _checkers[next(iter(_checkers))]
        _checkers[key] = checker
    if with_tagger:
        _checkers[key].prepare_tagger(settings)
    for notice in _checkers[key].take_notices():
        warnings.warn(notice, stacklevel=3 + with_tagger)
    return _checkers[key]


def _analysis(text: str, language_id: str, settings: Settings) -> Analysis:
    prose = _prose(text, language_id, settings)
    return Analysis(Snapshot(text, prose.syntax, Profile(settings), _checker(settings, with_tagger=True)), prose)


def _prose(text: str, language_id: str, settings: Settings) -> Prose:
    return read_prose(text, settings.syntax(require_format(language_id)))


def check(text: str, *, language_id: str = "plaintext", settings: Settings = _DEFAULTS) -> list[Finding]:
    """The findings in `text`, in order."""
    with _lock:
        analysis = _analysis(text, language_id, settings)
        findings = analysis.check_all()
    for failure in analysis.failures.values():
        raise failure
    return findings


def fix(text: str, *, language_id: str = "plaintext", settings: Settings = _DEFAULTS) -> str:
    """`text` with the sure edits made. `check` tells what is left."""
    with _lock:
        analysis = _analysis(text, language_id, settings)
        fixed = fixing.fix(analysis.current, analysis.prose)
    for failure in fixed.analysis.failures.values():
        raise failure
    return fixed.text


def score(text: str, *, language_id: str = "plaintext", settings: Settings = _DEFAULTS) -> DocumentScore:
    """Every number for every word and sentence of `text`."""
    with _lock:
        return _analysis(text, language_id, settings).score_all()


def masked_model(settings: Settings = _DEFAULTS) -> LanguageModel:
    """The masked LM that `settings` name, for which `perplexity` gives pseudo-perplexity."""
    with _lock:
        return PseudoLikelihoodModel(_checker(settings, with_tagger=False).models)


def perplexity(
    text: str, model: LanguageModel, *, language_id: str = "plaintext", settings: Settings = _DEFAULTS
) -> DocumentPerplexity:
    """The perplexity of `text` under a `CausalModel`, an `NgramModel` or `masked_model()`."""
    with _lock:
        return measure_perplexity(text, _prose(text, language_id, settings), model)
