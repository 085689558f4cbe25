"""JSON-RPC over a pair of streams, on pygls's protocol class, with a reply for every request."""

import asyncio
import json
import logging
import re
import threading
import traceback
from collections.abc import Callable
from enum import EnumType
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import default_converter

from teachbs_lsp import __version__

_LENGTH = re.compile(rb"content-length: *(\d{1,10})\s*$", re.IGNORECASE)
_LONGEST_HEADER = 4096


def log_failure(what: str, error: BaseException) -> None:
    """Where it happened but not its message, which might quote the writer's text."""
    logging.error("%s: %s\n%s", what, type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def _converter() -> Any:
    """Later versions of LSP add enum values, and it requires that one we do not know is kept and is no error."""
    converter = default_converter()  # type: ignore[no-untyped-call]
    for enum in filter(lambda each: isinstance(each, EnumType), vars(types).values()):
        converter.register_structure_hook(enum, lambda value, kind: kind(value) if value in list(kind) else value)
    return converter


class Connection(LanguageServer):
    def __init__(self, output: BinaryIO) -> None:
        super().__init__("teachbs", __version__, converter_factory=_converter)
        # pygls's own handlers keep a copy of each document, which they corrupt after a form feed.
        self.protocol.fm.builtin_features.clear()
        self._writer = _Writer(output, self.end)
        self.protocol.set_writer(self._writer, include_headers=False)
        self.initialized = False
        self.shut_down = False
        self._loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[int] = self._loop.create_future()

    def on(self, method: str, handler: Callable[[Any], Any]) -> None:
        self.protocol.fm.features[method] = handler

    def end(self, _params: object = None) -> None:
        if not self._ended.done():
            self._ended.set_result(0 if self.shut_down else 1)

    def show(self, text: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"TeachBS: {text}"))

    def notify_in_json(self, method: str, params: dict[str, Any]) -> None:
        """For a long message, which would take several times as long to go through lsprotocol's classes."""
        self._send(method=method, params=params)

    def _send(self, **message: object) -> None:
        self._writer.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def report_server_error(self, error: Exception, source: Any) -> None:
        cause = error.__context__ or error
        if not isinstance(cause, JsonRpcException):
            log_failure("a message could not be handled", cause)

    async def listen(self, source: BinaryIO) -> int:
        """Serve until `exit` or the end of input, and return the exit status."""
        threading.Thread(target=self._read, args=(source,), name="reader", daemon=True).start()
        return await self._ended

    def _read(self, source: BinaryIO) -> None:
        length = None
        try:
            while line := source.readline(_LONGEST_HEADER):
                if header := _LENGTH.search(line):
                    length = int(header[1])
                elif length is not None and not line.strip():
                    self._loop.call_soon_threadsafe(self._receive, source.read(length))
                    length = None
        finally:
            self._loop.call_soon_threadsafe(self.end)

    def _receive(self, body: bytes) -> None:
        try:
            data = json.loads(body.decode("utf-8", "replace"))
        except (ValueError, RecursionError):
            return self._refuse(None, JsonRpcParseError())
        if not isinstance(data, dict):
            return self._refuse(None, JsonRpcInvalidRequest())
        method, message_id = data.get("method"), data.get("id")
        is_request = "id" in data and "result" not in data and "error" not in data
        try:
            self._admit(method, data, is_request)
            params = data.get("params")
            try:
                message = self.protocol.structure_message(data)
            except JsonRpcException as error:
                raise JsonRpcInvalidParams(f"The parameters of {method} are not valid") from error
            if method and method.startswith("teachbs/"):
                message.params = params  # pygls has turned them into named tuples.
            self.protocol.handle_message(message)
        except JsonRpcException as error:
            if is_request:
                self._refuse(message_id if isinstance(message_id, int | str) else None, error)

    def _admit(self, method: object, data: dict[str, Any], is_request: bool) -> None:
        has_bad_id = "id" in data and type(data["id"]) not in (int, str)
        if (
            data.get("jsonrpc") != "2.0"
            or has_bad_id
            or ((is_request or method is not None) and not isinstance(method, str))
        ):
            raise JsonRpcInvalidRequest()
        if method is not None and method != types.EXIT:
            if self.shut_down or (self.initialized and method == types.INITIALIZE):
                raise JsonRpcInvalidRequest()
            if not self.initialized and method != types.INITIALIZE:
                raise JsonRpcServerNotInitialized()
        if isinstance(method, str) and self.protocol.get_message_type(method) is None:
            data.setdefault("params", None)

    def _refuse(self, message_id: int | str | None, error: JsonRpcException) -> None:
        self._send(id=message_id, error={"code": error.code, "message": error.message})


class _Writer:
    """Puts each message in a frame."""

    def __init__(self, output: BinaryIO, on_broken: Callable[[], None]) -> None:
        self._output, self._on_broken = output, on_broken

    def write(self, data: bytes) -> None:
        try:
            self._output.write(b"Content-Length: %d\r\n\r\n%b" % (len(data), data))
            self._output.flush()
        except OSError:
            self._on_broken()

    def close(self) -> None:
        self._output.close()
