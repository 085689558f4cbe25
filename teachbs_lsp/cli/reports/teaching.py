"""Lessons for a terminal."""

import textwrap
from collections.abc import Sequence

from teachbs_lsp.cli.reports.kinds import Kind, most_frequent
from teachbs_lsp.cli.terminal import counted, shown_path, styled, visible
from teachbs_lsp.core.lessons import examples
from teachbs_lsp.core.registry import Rule
from teachbs_lsp.prose.words import STAND_IN

_WIDTH = 80


def print_lesson(rule: Rule, lesson: str, indent: str = "") -> None:
    print(textwrap.fill(lesson, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False))
    for example, colour in zip(examples(rule), ("red", "green"), strict=True):
        print(f"{indent}  {styled(example, colour)}")


def _shown(text: str) -> str:
    return visible(text.replace(STAND_IN, "▢"))


def print_summary(kinds: Sequence[Kind]) -> None:
    if kinds:
        print(styled("Your most frequent kinds of error", "bold"), end="\n\n")
    for number, (rule, lesson, total, instances) in enumerate(most_frequent(kinds), 1):
        print(styled(f"{number}. {rule.title}: {counted(total, 'finding')}", "bold"), styled(f"[{rule.id}]", "dim"))
        print_lesson(rule, lesson, "   ")
        print("   You wrote:")
        for file, line, before, flagged, after, advice in instances:
            sentence = _shown(before) + styled(f"[{_shown(flagged)}]", "underline") + _shown(after)
            print(f"     {shown_path(file)}:{line}: {sentence} {styled(visible(advice), 'green')}".rstrip())
        print()
