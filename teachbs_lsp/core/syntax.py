"""All that a scanner is told beside the text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Syntax:
    format: str = "plaintext"
    latex_macros: tuple[tuple[str, str], ...] = ()
    latex_environments: tuple[tuple[str, str], ...] = ()
    ignore_patterns: tuple[str, ...] = ()
    is_guessed: bool = False  # The file's type is unknown, so what is read as plain text may be data.
    latex_definitions: tuple[str, ...] = ()  # The source of those that the other files of its project make.
    is_preamble: bool = False  # A LaTeX root reads the file before `\begin{document}`.
