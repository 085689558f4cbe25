"""Tells the writer of long work."""

import uuid
from concurrent.futures import Future

from lsprotocol import types

from teachbs_lsp.server.connection import Connection


class WorkDoneProgress:
    """Work-done progress where the editor shows it, and otherwise one message, which ends with `outlook`."""

    def __init__(self, connection: Connection, is_supported: bool, outlook: str, is_cancellable: bool = False) -> None:
        self._connection, self._is_supported = connection, is_supported
        self._outlook, self._is_cancellable = outlook, is_cancellable
        self.token = str(uuid.uuid4())
        self._latest = ""
        self._begun = self._ended = False

    def report(self, text: str) -> None:
        if self._ended:  # A repair may report long after the model was ready.
            return
        is_first, self._latest = not self._latest, text
        if self._begun:
            self._send(types.WorkDoneProgressReport(message=text))
        elif is_first and self._is_supported:
            created = self._connection.window_work_done_progress_create(types.WorkDoneProgressCreateParams(self.token))
            created.add_done_callback(self._begin)
        elif is_first:
            self._connection.show(f"{text}. {self._outlook}", types.MessageType.Info)

    def _begin(self, created: Future[None]) -> None:
        if not (self._ended or created.cancelled() or created.exception()):
            self._begun = True
            cancellable = self._is_cancellable or None
            self._send(types.WorkDoneProgressBegin("TeachBS", message=self._latest, cancellable=cancellable))

    def end(self) -> None:
        self._ended = True
        if self._begun:
            self._send(types.WorkDoneProgressEnd())

    def _send(self, value: object) -> None:
        self._connection.progress(types.ProgressParams(self.token, value))
