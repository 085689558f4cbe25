"""A client of the OpenAI chat protocol. It uses http.client, which knows no proxy and follows no redirect."""

import json
import socket
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

from teachbs_lsp.core.errors import RephraseError, first_line
from teachbs_lsp.core.settings import Settings, loopback

_HOW = (
    "Install Ollama from ollama.com, run `ollama pull smollm2`, and set rephrase_url to http://localhost:11434/v1 "
    "in your own settings. llama.cpp and LM Studio work too."
)
_PATIENCE_SECONDS = 600  # For one reply. A server may have to load its model first, and a writer can cancel.
_MOST_BYTES = 1_000_000
_MOST_NAMES = 8

Message = Mapping[str, str]


def _at(value: Any, *path: str | int) -> Any:
    """None where a reply lacks that shape."""
    try:
        for key in path:
            value = value[key]
    except (LookupError, TypeError):
        return None
    return value


def _printable(text: str) -> str:
    """A server's own words, fit to quote. Editors would make a link of “[…](…)”."""
    return "".join(each if each.isprintable() and each not in "[]" else " " for each in text[:200]).strip()


class Chat:
    """One thread asks, and any other may close it."""

    def __init__(self, settings: Settings) -> None:
        if (address := loopback(settings.rephrase_url)) is None:
            raise RephraseError(f"rephrasing needs a language model server on this machine. {_HOW}")
        self._address, self._model = address, settings.rephrase_model
        self._name = f"the server at {settings.rephrase_url}"
        self._socket: socket.socket | None = None
        self._is_closed = False

    def close(self) -> None:
        """Hangs up, which makes a server stop generating."""
        self._is_closed = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _connect(self) -> HTTPConnection:
        for host in self._address.hosts:
            connection = HTTPConnection(host, self._address.port, _PATIENCE_SECONDS)
            with suppress(OSError):
                connection.connect()
                self._socket = connection.sock
                return connection
        raise RephraseError(f"{self._name} is not running. Start it, or if you have none: {_HOW}")

    def _request(self, path: str, body: object = None) -> Any:
        method, data = ("POST", json.dumps(body).encode()) if body else ("GET", None)
        try:
            with closing(self._connect()) as connection:
                if self._is_closed:
                    raise RephraseError("rephrasing was cancelled")
                connection.request(method, self._address.path + path, data, {"Content-Type": "application/json"})
                with connection.getresponse() as response:
                    status, content = response.status, response.read(_MOST_BYTES)
        except TimeoutError:
            raise RephraseError(f"{self._name} gave no reply in {_PATIENCE_SECONDS} seconds") from None
        except (OSError, HTTPException) as error:
            raise RephraseError(f"{self._name} broke off its reply ({_printable(first_line(error))})") from error
        try:
            reply = json.loads(content)
        except (ValueError, RecursionError):
            reply = None
        if 300 <= status < 400:
            raise RephraseError(f"{self._name} redirects elsewhere, and your text is sent only to rephrase_url")
        if status != 200 or _at(reply, "error"):
            reason = _at(reply, "error", "message") or _at(reply, "error")
            why = _printable(reason) if isinstance(reason, str) else "check that rephrase_url ends in /v1"
            raise RephraseError(f"{self._name} refused the request (HTTP {status}): {why}")
        return reply

    def _malformed(self) -> RephraseError:
        return RephraseError(f"{self._name} sent a reply that is cut off, or is not in the OpenAI chat protocol")

    def require_server(self) -> None:
        """Fails now if a request would find no server, or no model to name."""
        self._connect().close()
        self._model_name()

    def _model_name(self) -> str:
        """The one in the settings, or else the server's only one."""
        if not self._model:
            reply = self._request("/models")
            if not isinstance(reply, dict) or not isinstance(listed := reply.get("data") or [], list):
                raise self._malformed()
            # Ollama lists models that it runs on its makers' machines among the local ones.
            names = [n for each in listed if isinstance(n := _at(each, "id"), str) and not n.endswith("cloud")]
            if not names:
                raise RephraseError(f"{self._name} has no local model. With Ollama, run `ollama pull smollm2`.")
            if len(names) > 1:
                shown = ", ".join(map(_printable, names[:_MOST_NAMES])) + ", …" * (len(names) > _MOST_NAMES)
                raise RephraseError(f"{self._name} has several models; set rephrase_model to one of them: {shown}")
            self._model = names[0]
        return self._model

    def complete(self, messages: Sequence[Message], temperature: float, seed: int, most_tokens: int) -> str:
        """The model's answer; "" if it gave none, or did not get to its end."""
        sampling = {"temperature": temperature, "seed": seed, "max_tokens": most_tokens}
        reply = self._request("/chat/completions", {"model": self._model_name(), "messages": messages, **sampling})
        if not isinstance(message := _at(reply, "choices", 0, "message"), dict):
            raise self._malformed()
        is_whole = _at(reply, "choices", 0, "finish_reason") not in ("length", "content_filter")
        return text if is_whole and isinstance(text := message.get("content"), str) else ""
