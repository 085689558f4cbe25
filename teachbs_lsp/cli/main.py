"""The `teachbs` command. It exits with 0 for no findings, 1 for findings, and 2 for an error."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from teachbs_lsp import __version__
from teachbs_lsp.cli import check, learn, perplexity, prepare, score
from teachbs_lsp.cli.run import Run
from teachbs_lsp.cli.terminal import say
from teachbs_lsp.core.errors import TeachBSError

_COMMANDS = {"check": check, "score": score, "perplexity": perplexity, "learn": learn, "prepare": prepare}


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="teachbs", description="Fluency feedback for writers, on their own machine.")
    parser.add_argument("--version", action="version", version=f"teachbs {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = build_parser().parse_args(argv)
    try:
        run = Run(arguments)
        status: int = _COMMANDS[arguments.command].execute(run)
        sys.stdout.flush()
    except TeachBSError as error:
        say(str(error))
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except OSError as error:
        say(f"{error.filename or 'the report could not be written'}: {error.strerror}")
        return 2
    except KeyboardInterrupt:
        return 130
    return 2 if run.failed else status
