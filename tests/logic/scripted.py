"""The real engine and commands, with findings that no model's opinion can change."""

import re

from made_up import MadeUpChecker

from teachbs_lsp.rules.proposal import Proposal


class ScriptedChecker(MadeUpChecker):
    """Each pattern is a finding with these suggestions. One suggestion alone is sure."""

    def __init__(self, script=None):
        super().__init__()
        self._notices = []
        self._script = script or {
            "recieved": ["received"],
            "the the": ["the"],
            "wich": ["which", "witch"],
            "frobnik": [],
        }

    def proposals(self, evidence):
        return [
            Proposal(
                "word-twice" if " " in pattern else "misspelling",
                *found.span(),
                "Wrong.",
                tuple(fixes),
                has_no_correct_reading=True,
            )
            for pattern, fixes in self._script.items()
            for found in re.finditer(rf"\b{pattern}\b", evidence.text)
        ]


def script_the_commands(monkeypatch):
    monkeypatch.setattr("teachbs_lsp.cli.run.open_checker", lambda *_: ScriptedChecker())
