"""The `teachbs` command. It exits with 0 for no findings, 1 for findings, and 2 for an error.

The top imports only what is loaded already, since Ctrl-C would print a traceback there.
"""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from teachbs_lsp import __version__
from teachbs_lsp.core.errors import TeachBSError, missing_runtime

if TYPE_CHECKING:
    from argparse import ArgumentParser

# Each is a module of this package.
_COMMANDS = (
    "init",
    "check",
    "fix",
    "review",
    "rephrase",
    "explain",
    "baseline",
    "score",
    "perplexity",
    "learn",
    "serve",
    "prepare",
)
_INTERRUPTED = 130


def build_parser() -> "ArgumentParser":
    from argparse import ArgumentParser

    parser = ArgumentParser(prog="teachbs", description="Fluency feedback for writers, on their own machine.")
    parser.add_argument("--version", action="version", version=f"teachbs {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name in _COMMANDS:
        module = import_module(f"{__package__}.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(execute=module.execute)
        module.add_arguments(command)
    return parser


def _execute(argv: Sequence[str] | None) -> int:
    import gc
    import signal

    gc.set_threshold(20_000)  # Nearly all that is made is kept, so frequent searches for cycles find nothing.
    # An extension module that is interrupted while it loads raises ImportError, and there is nothing to tidy yet.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    try:
        from teachbs_lsp.cli.run import Run

        parser = build_parser()
    finally:
        signal.signal(signal.SIGINT, usual)
    run = Run(parser.parse_args(argv))
    status = run.execute()
    return 2 if run.failed else status


def _execute_and_explain(argv: Sequence[str] | None) -> int:
    from teachbs_lsp.cli.streams import flush_output, prepare_streams
    from teachbs_lsp.cli.terminal import say

    try:
        prepare_streams()
        try:
            return _execute(argv)
        finally:
            flush_output()
    except TeachBSError as error:
        say(str(error))
    except ImportError as error:
        if not (advice := missing_runtime(error)):
            raise
        say(advice)
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        pass
    except OSError as error:
        say(f"{error.filename or 'the report could not be written'}: {error.strerror}")
    return 2


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _execute_and_explain(argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
