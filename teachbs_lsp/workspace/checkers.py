"""Gives the engine its store."""

from collections.abc import Callable

from teachbs_lsp.core.folders import cache_folder
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.workspace.store import Store


def open_checker(
    settings: Settings, progress: Callable[[str], None] = lambda _: None, before_run: Callable[[], None] = lambda: None
) -> Checker:
    return Checker(
        settings, Store(cache_folder() / "results.sqlite3" if settings.cache else None), progress, before_run
    )
