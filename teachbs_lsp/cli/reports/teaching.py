"""Lessons for a terminal."""

import math
import textwrap
from collections.abc import Sequence

from teachbs_lsp.cli.reports.kinds import RuleFindings, Text, most_frequent
from teachbs_lsp.cli.reports.progress import Trend, progress
from teachbs_lsp.cli.terminal import counted, shown_path, styled, visible
from teachbs_lsp.core.registry import Rule, examples
from teachbs_lsp.prose.words import STAND_IN

_WIDTH = 80
_BAR_WIDTH = 30


def print_lesson(rule: Rule, lesson: str, indent: str = "") -> None:
    _print_wrapped(lesson, indent, indent)
    for example, colour in zip(examples(rule), ("red", "green"), strict=True):
        print(f"{indent}  {styled(example, colour)}")


def _shown(text: str) -> str:
    return visible(text.replace(STAND_IN, "▢"))


def _print_kinds(kinds: Sequence[RuleFindings]) -> None:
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


def _print_wrapped(text: str, first: str, rest: str) -> None:
    print(textwrap.fill(visible(text), _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False))


def _print_progress(made: Trend) -> None:
    print(styled("Your progress: errors per 1,000 words, text by text", "bold"), end="\n\n")
    for text in made.texts:
        bar = "█" * math.ceil(_BAR_WIDTH * made.share(text.rate()))
        print(f"{text.rate():7.1f} {styled(f'{bar:{_BAR_WIDTH}}', 'cyan')} {shown_path(text.name)}")
        kinds = ", ".join(f"{code} {rate:.1f}" for code, rate in text.by_code().items())
        _print_wrapped(text.size() + f": {kinds}" * bool(kinds), " " * 8, " " * 8)
    print()
    _print_wrapped(made.comparison(), "", "")
    for heading, lines in made.advice().items():
        print("\n" + styled(heading, "bold"))
        for line in lines:
            _print_wrapped(line, " - ", "   ")
    print()


def print_summary(texts: Sequence[Text]) -> None:
    _print_kinds([kind for text in texts for kind in text.kinds])
    if made := progress(texts):
        _print_progress(made)
