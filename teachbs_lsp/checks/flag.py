"""What a check returns. Offsets here count characters of a sentence's prose."""

from dataclasses import dataclass
from typing import NamedTuple

from teachbs_lsp.core.edit import Edit


class Numbers(NamedTuple):
    loss: float
    rarity: float
    adjusted_loss: float


@dataclass(frozen=True)
class Flag:
    """A finding on the words `first` to `last`. Its fixes lie within them."""

    first: int
    last: int
    code: str
    message: str
    fixes: tuple[Edit, ...] = ()
    numbers: tuple[Numbers, ...] = ()  # One for each word; `run_checks` fills them in.
    is_sure: bool = False  # Whether the adapter alone would flag it; `run_checks` fills it in.
