"""The checkers whose accuracy is measured, behind one interface."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from teachbs_lsp import Settings, check


class Prediction(NamedTuple):
    start: int
    end: int
    suggestions: Sequence[str]
    code: str = ""
    is_sure: bool = False


# From texts with their formats to each text's findings.
Contestant = Callable[[Sequence[tuple[str, str]]], list[list[Prediction]]]


def teachbs(settings: Settings) -> Contestant:
    def run(texts: Sequence[tuple[str, str]]) -> list[list[Prediction]]:
        found = (check(text, language_id=name, settings=settings) for text, name in texts)
        return [[Prediction(f.start, f.end, f.suggestions, f.code, f.is_sure) for f in each] for each in found]

    return run


def install_harper(folder: Path) -> None:
    subprocess.run(["npm", "install", "--silent", "--prefix", str(folder), "harper.js@2.10"], check=True)


def harper() -> Contestant:
    """harper.js with its default rules. It reads Markdown and plain text, and any other format as plain text."""
    folder = tempfile.TemporaryDirectory()
    install_harper(Path(folder.name))

    def run(texts: Sequence[tuple[str, str]]) -> list[list[Prediction]]:
        command = ["node", str(Path(__file__).with_name("harper_findings.mjs")), folder.name]
        given = json.dumps([(text, name == "markdown") for text, name in texts])
        return [
            [Prediction(*f) for f in each]
            for each in json.loads(subprocess.check_output(command, input=given.encode()))
        ]

    return run
