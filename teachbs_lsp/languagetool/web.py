"""HTTP, by uvicorn: one request to a connection, and nothing of it in any log."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import Any, NamedTuple

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from teachbs_lsp.core.errors import TeachBSError
from teachbs_lsp.languagetool.access import admit
from teachbs_lsp.languagetool.checking import CheckService
from teachbs_lsp.languagetool.limits import MAX_BODY_BYTES, MAX_CONNECTIONS, TRANSFER_SECONDS, Refusal
from teachbs_lsp.languagetool.reply import languages
from teachbs_lsp.languagetool.request import parse_form, parse_request

_Message = dict[str, Any]
_JSON = "application/json"  # Emacs refuses it with a charset.
_TEXT = "text/plain; charset=utf-8"
_METHODS = ("GET", "HEAD", "POST", "OPTIONS")
_REFUSAL_SECONDS = 1


class _Connection(H11Protocol):
    """Adds what uvicorn lacks: a deadline for a slow client, and a reply to one that has closed its own half."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = {"connection": self}
        self.has_hung_up, self._is_extra = False, len(self.connections) > MAX_CONNECTIONS
        self._timer = self.loop.call_later(_REFUSAL_SECONDS if self._is_extra else TRANSFER_SECONDS, transport.abort)

    async def is_one_too_many(self) -> bool:
        """Clients that came and went in a burst do not count, and it takes a moment to see that they have gone."""
        if not self._is_extra:
            return False
        await asyncio.sleep(_REFUSAL_SECONDS / 10)
        return (
            sum(isinstance(each, _Connection) and not each.has_hung_up for each in self.connections) > MAX_CONNECTIONS
        )

    def stop_the_clock(self) -> None:
        self._timer.cancel()

    def restart_the_clock(self) -> None:
        if self._timer.cancelled():
            self._timer = self.loop.call_later(TRANSFER_SECONDS, self.transport.abort)

    def eof_received(self) -> bool:  # type: ignore[override]
        """Whether to stay open: only for a request that has come whole."""
        self.has_hung_up = True
        return self.cycle is not None and not self.cycle.more_body

    def connection_lost(self, exc: Exception | None) -> None:
        self.has_hung_up = True
        self.stop_the_clock()
        super().connection_lost(exc)


class _RequestBody:
    def __init__(self, receive: Callable[[], Awaitable[_Message]]) -> None:
        self._receive, self._has_more = receive, True

    async def _next(self) -> _Message:
        message = await self._receive()
        self._has_more = message.get("more_body", False)
        return message

    async def read(self, declared_bytes: int) -> bytes:
        body = bytearray()
        while max(declared_bytes, len(body)) <= MAX_BODY_BYTES:
            if not self._has_more:
                return bytes(body)
            if (message := await self._next())["type"] == "http.disconnect":
                raise Refusal("the request was cut short")
            body += message["body"]
        raise Refusal(f"the request is over the limit of {MAX_BODY_BYTES:,} bytes", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    async def discard(self) -> None:
        """To close on unread bytes would reset the connection, and the client would never see why it was refused."""
        while self._has_more:
            await self._next()


class _Response(NamedTuple):
    body: bytes
    content_type: str = _TEXT
    status: HTTPStatus = HTTPStatus.OK


def _cross_origin(headers: Mapping[str, str]) -> dict[str, str]:
    """What a browser needs to hear before it lets an extension send a request, or read the reply."""
    if "origin" not in headers:
        return {}
    return {
        "Access-Control-Allow-Origin": headers["origin"],
        "Access-Control-Allow-Methods": ", ".join(_METHODS),
        "Access-Control-Allow-Headers": headers.get("access-control-request-headers", "Content-Type"),
        "Access-Control-Allow-Private-Network": "true",
    }


class _Application:
    def __init__(self, checking: CheckService, report: Callable[[str], None]) -> None:
        self._checking, self._report = checking, report

    async def __call__(
        self, scope: _Message, receive: Callable[[], Awaitable[_Message]], send: Callable[[_Message], Awaitable[None]]
    ) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        body, fields = _RequestBody(receive), {"Connection": "close", "Cache-Control": "no-store"}
        try:
            admit(headers)
            fields |= _cross_origin(headers)
            response = await self._respond(scope, headers, body)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else self._failure(error)
            response = _Response(f"Error: {refusal}".encode(errors="replace"), status=refusal.status)
        fields |= {"Content-Type": response.content_type, "Content-Length": str(len(response.body))}
        encoded = [(name.encode(), value.encode("latin-1")) for name, value in fields.items()]
        scope["state"]["connection"].restart_the_clock()
        await send({"type": "http.response.start", "status": response.status.value, "headers": encoded})
        await send({"type": "http.response.body", "body": response.body, "more_body": True})
        await body.discard()
        await send({"type": "http.response.body"})

    def _failure(self, error: Exception) -> Refusal:
        """Only our own errors are quoted, since another's message might hold the writer's text."""
        message = f"a check failed: {error if isinstance(error, TeachBSError) else type(error).__name__}"
        self._report(message)
        return Refusal(message, HTTPStatus.INTERNAL_SERVER_ERROR)

    async def _respond(self, scope: _Message, headers: Mapping[str, str], body: _RequestBody) -> _Response:
        connection: _Connection = scope["state"]["connection"]
        if await connection.is_one_too_many():
            raise Refusal(f"more than {MAX_CONNECTIONS} connections are open", HTTPStatus.SERVICE_UNAVAILABLE)
        if scope["method"] not in _METHODS:
            raise Refusal("use GET or POST", HTTPStatus.METHOD_NOT_ALLOWED)
        if scope["method"] == "OPTIONS":
            return _Response(b"")
        match [part for part in scope["path"].split("/") if part]:  # An address that was typed may end in a slash.
            case ["v2", "healthcheck"]:
                return _Response(b"OK")
            case ["v2", "languages"]:
                return _Response(languages(), _JSON)
            case ["v2", "check"]:
                content = await body.read(int(headers.get("content-length", 0)))
                connection.stop_the_clock()
                request = parse_request(parse_form(scope["query_string"], content, "user-agent" in headers))
                return _Response(await self._checking.answer(request, lambda: connection.has_hung_up), _JSON)
        raise Refusal("TeachBS answers at /v2/check, /v2/languages and /v2/healthcheck", HTTPStatus.NOT_FOUND)


def serve(sockets: list[socket.socket], checking: CheckService, report: Callable[[str], None]) -> None:
    """Until a signal stops it."""
    logging.getLogger("uvicorn.error").disabled = True  # An exception's message might quote the writer's text.
    config = uvicorn.Config(
        _Application(checking, report),
        http=_Connection,
        loop="asyncio",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,  # A GET has its text in the address.
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run(sockets)
