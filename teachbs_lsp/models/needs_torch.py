"""torch and transformers come only with the extra `torch`."""

import sys
from importlib.util import find_spec

from teachbs_lsp.core.errors import ModelError


def require_torch(what: str) -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable  # Often not the one on PATH.
        raise ModelError(
            f'{what} needs torch and transformers. Add them with `{python} -m pip install "teachbs-lsp[torch]"` '
            "(under pipx: `pipx inject teachbs-lsp torch transformers`)."
        )
