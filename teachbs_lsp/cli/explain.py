"""Print a rule's lesson, or list the rules."""

import argparse
import difflib

from teachbs_lsp.cli.output import add_output
from teachbs_lsp.cli.reports.teaching import print_lesson
from teachbs_lsp.cli.run import Run
from teachbs_lsp.cli.terminal import styled
from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.registry import CODES, lesson, rules
from teachbs_lsp.core.settings import FIELDS

_MOST_HINTS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="a rule's id, or a code such as grammar for its rules")
    parser.add_argument("--first-language", metavar="LANGUAGE", help=FIELDS["first_language"].metadata["summary"])
    add_output(parser)


def _print_code(code: str) -> None:
    listed = [rule for rule in rules().values() if rule.code == code]
    width = max((len(rule.id) for rule in listed), default=0)
    print(styled(f"{code}: {CODES[code].summary}", "bold"))
    for rule in listed:
        print(f"  {rule.id:{width}}  {rule.title}{' (off by default)' * (rule.severity == 'off')}")
    print()


def _hint(name: str) -> str:
    names = [*rules(), *CODES]
    holding = [each for each in names if name in each or (each in rules() and name in rules()[each].title.lower())]
    near = dict.fromkeys([*difflib.get_close_matches(name, names, 1, 0.85), *holding])
    close = list(near or difflib.get_close_matches(name, names))[:_MOST_HINTS]
    return f" (did you mean {' or '.join(map(repr, close))}?)" if close else ""


def rule_or_code(typed: str) -> str:
    name = "-".join(typed.lower().replace("_", " ").strip("[]").split())
    if name not in rules() and name not in CODES:
        raise InputError(f"there is no rule {typed!r:.60}{_hint(name)}; `teachbs explain` lists them")
    return name


def execute(run: Run) -> int:
    name = rule_or_code(run.arguments.rule) if run.arguments.rule else ""
    if rule := rules().get(name):
        settings = run.profile().settings
        state = "on" if settings.severity_of(rule.id) else "off"
        print(styled(rule.title, "bold"), styled(f"[{rule.id}]", "dim"), end="\n\n")
        print_lesson(rule, lesson(rule.id, settings.first_language))
        other = "off" if state == "on" else "on"
        print(f'\nThis {rule.code} rule is {state}. To change that, set checks.{rule.id} = "{other}" in teachbs.toml.')
    else:
        for code in [name] if name else CODES:
            _print_code(code)
        print("`teachbs explain RULE` prints a rule's lesson.")
    return 0
