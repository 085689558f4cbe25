"""The slim distribution has neither torch nor transformers."""

from importlib.util import find_spec

from teachbs_lsp.core.errors import ModelError


def require_torch(what: str) -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise ModelError(
            f"{what} needs torch and transformers. Add them with `pip install torch transformers` "
            "(under pipx: `pipx inject teachbs-lsp-slim torch transformers`)."
        )
