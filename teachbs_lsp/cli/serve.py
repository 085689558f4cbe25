"""Check text for LibreOffice, browser add-ons, Obsidian and LanguageTool's other clients, on this machine only."""

import argparse
from dataclasses import replace

from teachbs_lsp.cli.options import add_settings
from teachbs_lsp.cli.run import Run
from teachbs_lsp.cli.terminal import say
from teachbs_lsp.core.errors import SettingsError
from teachbs_lsp.engine.profile import Profile

_HIGHEST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8081, help="the port on localhost; 0 takes a free one (default: 8081)"
    )
    add_settings(parser)


def execute(run: Run) -> int:
    from teachbs_lsp.languagetool import access, checking, web  # No other command should wait for uvicorn to load.

    if not 0 <= run.arguments.port <= _HIGHEST_PORT:
        raise SettingsError(f"--port is {run.arguments.port}, but must be from 0 to {_HIGHEST_PORT}")
    sockets = access.listen(run.arguments.port)

    def own_profile() -> Profile:
        """A client's text belongs to no project, wherever the server was started."""
        return run.reread(Profile())

    settings = replace(own_profile().settings, language="en")
    checker = run.checker(settings, with_tagger=True)
    checker.warm_up(settings)
    say(f"listening at http://localhost:{sockets[0].getsockname()[1]} (some clients add /v2); Ctrl-C stops it")
    web.serve(sockets, checking.CheckService(checker, own_profile), say)
    return 0
