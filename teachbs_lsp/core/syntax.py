"""All that a scanner is told beside the text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Syntax:
    format: str = "plaintext"
    latex_macros: tuple[tuple[str, str], ...] = ()
    latex_environments: tuple[tuple[str, str], ...] = ()
