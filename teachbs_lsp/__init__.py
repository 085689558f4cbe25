"""Fluency feedback for writers. The names in `__all__` are the public API; all else is private."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from teachbs_lsp.core.errors import InputError, ModelError, SettingsError, TeachBSError

if TYPE_CHECKING:
    from teachbs_lsp.api import check, fix, masked_model, perplexity, score
    from teachbs_lsp.core.results import DocumentScore, Finding, SentenceScore, WordScore
    from teachbs_lsp.core.settings import Settings
    from teachbs_lsp.engine.perplexities import DocumentPerplexity, SentencePerplexity
    from teachbs_lsp.models.causal import CausalModel
    from teachbs_lsp.models.ngram import NgramModel

# Each library reads its switch when it is imported, here or in a child process. Every path passes this line first.
# Xet, the hub's own way of transfer, has hosts of its own and an HTTP client whose failures we cannot explain.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")

__version__ = "0.2.0"  # pyproject.toml reads it, and editors/vscode_settings.py gives it to the extension.
__all__ = [
    "CausalModel", "DocumentPerplexity", "DocumentScore", "Finding", "InputError", "ModelError", "NgramModel",
    "SentencePerplexity", "SentenceScore", "Settings", "SettingsError", "TeachBSError", "WordScore", "check",
    "fix", "masked_model", "perplexity", "score",
]  # fmt: skip

# Imported on first use, so that the server answers `initialize` at once and never imports torch.
_HOMES = {
    "api": ("check", "fix", "masked_model", "perplexity", "score"),
    "models.causal": ("CausalModel",),
    "models.ngram": ("NgramModel",),
    "engine.perplexities": ("DocumentPerplexity", "SentencePerplexity"),
    "core.results": ("DocumentScore", "Finding", "SentenceScore", "WordScore"),
    "core.settings": ("Settings",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
