"""The flags that commands share."""

import argparse
from typing import Any

from teachbs_lsp.cli.output import add_output
from teachbs_lsp.core.errors import SettingsError
from teachbs_lsp.core.settings import FIELDS, Settings
from teachbs_lsp.workspace.configuration import Layer

_EDITOR_ONLY = ("inlay_hints",)
_MODEL = ("model", "backend", "device", "threads", "cache", "detector", "threshold", "alpha", "steepness", "midpoint")


def add_inputs(parser: argparse.ArgumentParser, *formats: str) -> None:
    parser.usage = "%(prog)s [options] PATH..."
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    if formats:
        parser.add_argument("--format", choices=formats, default=formats[0], help="the report's format")
        add_output(parser)
    parser.add_argument("--language-id", metavar="ID", help="how to read the files, such as markdown or latex")
    parser.add_argument("--encoding", help="the files' encoding, if it is not UTF-8 and they have no byte order mark")
    parser.add_argument("--force-exclude", action="store_true", help="apply `exclude` to named files too")


def _pairs(text: str) -> list[tuple[str, str]]:
    pairs = [part.partition("=") for part in text.split(",")]
    if not all(equals for _, equals, _ in pairs):
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form NAME=VALUE")
    return [(name.strip(), value.strip()) for name, _, value in pairs]


def add_settings(parser: argparse.ArgumentParser) -> None:
    everyday = parser.add_argument_group("settings", "These override the user's and the project's settings files.")
    model = parser.add_argument_group("model settings", "The model and its numbers. Few people need to change these.")
    parser.usage = parser.usage or "%(prog)s [options]"
    for name, setting in FIELDS.items():
        if name in _EDITOR_ONLY:
            continue
        how: dict[str, Any]
        if isinstance(setting.default, bool):
            how = {"action": argparse.BooleanOptionalAction}
        elif setting.metadata["keys"] is not None:
            how = {"action": "extend", "type": _pairs, "metavar": "NAME=VALUE"}
        elif setting.default == ():
            how = {"action": "append", "metavar": "REGEX" if name == "ignore_patterns" else "GLOB"}
        else:
            choices = setting.metadata["rule"].choices
            how = {"type": type(setting.default), "metavar": "|".join(choices) if 0 < len(choices) < 5 else None}
        default = "" if setting.default in ((), "") else f" (default: {setting.default})"
        group = model if name in _MODEL else everyday
        group.add_argument(f"--{name.replace('_', '-')}", help=setting.metadata["summary"] + default, **how)


def flag_layer(arguments: argparse.Namespace) -> Layer:
    """A wrong flag stops the command, where a wrong line in a settings file is only reported."""
    values = {
        name: dict(value) if setting.metadata["keys"] is not None else value
        for name, setting in FIELDS.items()
        if (value := getattr(arguments, name, None)) is not None
    }
    problems: list[str] = []
    Settings().updated(values, problems.append)
    if problems:
        raise SettingsError(problems[0])
    return Layer("flags", values)
