"""Makes models ready off the event loop, with progress. If one fails, it says so once and offers to retry."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from lsprotocol import types

from teachbs_lsp.core.errors import TeachBSError, first_line, missing_runtime
from teachbs_lsp.core.settings import Settings
from teachbs_lsp.server.abilities import Abilities
from teachbs_lsp.server.connection import Connection, log_failure
from teachbs_lsp.server.progress import WorkDoneProgress

if TYPE_CHECKING:
    from teachbs_lsp.engine.checker import Checker

_RETRY_SECONDS = 15
_RETRY = types.MessageActionItem("Retry")

Key = tuple[object, ...]


class ModelLoader:
    def __init__(
        self,
        connection: Connection,
        abilities: Abilities,
        before_run: Callable[[], None],
        on_change: Callable[[Key], None],
    ) -> None:
        self._connection, self._abilities = connection, abilities
        self._before_run, self._on_change = before_run, on_change
        self._ready: dict[Key, Checker] = {}
        self._loading: set[Key] = set()
        self._failed: dict[Key, tuple[str, float]] = {}

    def checker(self, settings: Settings) -> "Checker | str | None":
        """The checker; or why there is none; or None while it loads, after which `on_change` is called."""
        key = settings.model_key
        if key in self._ready:
            return self._ready[key]
        problem, when = self._failed.get(key, (None, -_RETRY_SECONDS))
        if key not in self._loading and (problem is None or time.monotonic() - when > _RETRY_SECONDS):
            self._loading.add(key)
            threading.Thread(target=self._load, args=(settings, asyncio.get_running_loop()), daemon=True).start()
        return problem

    def ready(self, settings: Settings) -> "Checker | None":
        return self._ready.get(settings.model_key)

    def keep_only(self, keys: set[Key]) -> None:
        """Free the models that no document uses, unless that would leave none."""
        if keys & self._ready.keys():
            self._ready = {key: checker for key, checker in self._ready.items() if key in keys}

    def _load(self, settings: Settings, loop: asyncio.AbstractEventLoop) -> None:
        progress = WorkDoneProgress(self._connection, self._abilities.progress, "Checking starts when it is ready.")

        def report(text: str) -> None:
            loop.call_soon_threadsafe(progress.report, text)

        try:
            from teachbs_lsp.workspace.store import open_checker  # Imports numpy, which `initialize` must not wait for.

            outcome: Checker | str
            outcome = open_checker(settings, report, self._before_run)
            outcome.model.is_interactive = True
            outcome.prepare_tagger(settings, report)
            if outcome.model.installation.backend == "torch":  # It takes seconds, and may refuse the device.
                outcome.model.load()
        except TeachBSError as error:
            outcome = str(error)
        except Exception as error:
            log_failure("loading the model failed", error)
            outcome = missing_runtime(error) or f"Could not load {settings.model} ({first_line(error)}). See the log."
        loop.call_soon_threadsafe(progress.end)
        loop.call_soon_threadsafe(self._finish, settings.model_key, outcome)

    def _finish(self, key: Key, outcome: "Checker | str") -> None:
        self._loading.discard(key)
        if isinstance(outcome, str):
            if key not in self._failed:
                self._offer_retry(key, outcome, types.MessageType.Error)
            self._failed[key] = (outcome, time.monotonic())
        else:
            self._failed.pop(key, None)
            self._ready[key] = outcome
            installation = outcome.model.installation
            logging.info("using %s (%s, %s)", outcome.model.name, installation.backend, installation.precision)
            for notice in outcome.take_notices():
                if outcome.tagger_problem:
                    self._offer_retry(key, notice, types.MessageType.Warning)
                else:
                    self._connection.show(notice)
        self._on_change(key)

    def _offer_retry(self, key: Key, problem: str, kind: types.MessageType) -> None:
        def on_answer(answer: Future[types.MessageActionItem | None]) -> None:
            if answer.cancelled() or answer.exception() or answer.result() != _RETRY:
                return
            if (checker := self._ready.get(key)) is None or checker.tagger_problem:  # Or it has loaded meanwhile.
                self._ready.pop(key, None)
                self._failed.pop(key, None)
                self._on_change(key)

        if self._abilities.questions:
            question = types.ShowMessageRequestParams(kind, f"TeachBS: {problem}", [_RETRY])
            self._connection.window_show_message_request(question).add_done_callback(on_answer)
        else:
            self._connection.show(f"{problem} To retry, restart the language server.", kind)
