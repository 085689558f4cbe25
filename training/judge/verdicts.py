"""Model-labelled verdicts on fixes of real text. They are kept by hash, since the text is not ours to ship."""

import hashlib
from pathlib import Path

_FILE = Path(__file__).with_name("verdicts.tsv")


def fix_hash(text: str, fixed: str) -> str:
    return hashlib.sha256(f"{text}\n{fixed}".encode()).hexdigest()[:12]


def read_verdicts() -> dict[str, bool]:
    """Whether each fix is right. A line has a hash, a tab, and "right" or "harmful"."""
    rows = (line.split("\t") for line in _FILE.read_text(encoding="utf-8").splitlines())
    return {key: {"right": True, "harmful": False}[verdict] for key, verdict in rows}
