"""A small LSP client on a real server process, for the benchmarks and the tests."""

import contextlib
import json
import os
import subprocess
import sysconfig
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

Message = dict[str, Any]
SERVER = str(Path(sysconfig.get_path("scripts"), "teachbs-lsp"))


class Client:
    def __init__(
        self,
        environment: Mapping[str, str] | None = None,
        settings: Any = None,
        command: Sequence[str] = (SERVER, "--stdio"),
    ) -> None:
        self.settings = settings  # The answer to `workspace/configuration`, or a function of the scope's URI.
        self.messages: list[Message] = []  # Each with the time of its arrival under "when".
        self.versions: dict[str, int] = {}
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={**os.environ, **(environment or {})}
        )
        self._arrived, self._writing = threading.Condition(), threading.Lock()
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            assert self.process.stdin
            self.process.stdin.close()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            while header := stream.readline():
                length = int(header.removeprefix(b"Content-Length: "))
                while stream.readline().strip():
                    pass
                message = {**json.loads(stream.read(length)), "when": time.perf_counter()}
                if "method" in message and "id" in message:
                    with contextlib.suppress(OSError, ValueError):
                        self.send({"id": message["id"], "result": self.answer(message)})
                with self._arrived:
                    self.messages.append(message)
                    self._arrived.notify_all()

    def answer(self, request: Message) -> Any:
        if request["method"] == "workspace/configuration":
            scopes = [item.get("scopeUri") for item in request["params"]["items"]]
            return [self.settings(scope) if callable(self.settings) else self.settings for scope in scopes]
        if request["method"] == "window/showMessageRequest":
            return request["params"]["actions"][0]
        return {"applied": True} if request["method"] == "workspace/applyEdit" else None

    def send_bytes(self, body: bytes) -> None:
        assert self.process.stdin
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self.process.stdin.flush()

    def send(self, message: Message) -> None:
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def notify(self, method: str, params: Any = None) -> None:
        self.send({"method": method, "params": params})

    def wait(self, wanted: Callable[[Message], object], since: int = 0, timeout: float = 180) -> Message:
        deadline = time.monotonic() + timeout
        with self._arrived:
            while True:
                if found := next(filter(wanted, self.messages[since:]), None):
                    return found
                since = len(self.messages)
                if time.monotonic() > deadline or (not self._arrived.wait(1) and self.process.poll() is not None):
                    raise TimeoutError(f"The server sent no such message; its last were {self.messages[-3:]}")

    def begin(self, method: str, params: Any = None) -> int:
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, "params": params})
        return self._last_id

    def reply(self, request_id: int | str | None, since: int = 0) -> Message:
        return self.wait(lambda message: "method" not in message and message.get("id") == request_id, since)

    def request(self, method: str, params: Any = None) -> Any:
        since = len(self.messages)
        reply = self.reply(self.begin(method, params), since)
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["result"]

    def initialize(self, params: Message | None = None) -> Any:
        capabilities = {"workspace": {"configuration": True}, "general": {"positionEncodings": ["utf-32"]}}
        result = self.request("initialize", {"processId": None, "capabilities": capabilities, **(params or {})})
        self.notify("initialized", {})
        return result

    def open(self, uri: str, text: str, language_id: str = "markdown") -> None:
        self.versions[uri] = 1
        item = {"uri": uri, "languageId": language_id, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def edit(self, uri: str, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        self.change(uri, [{"range": {"start": position(*start), "end": position(*end)}, "text": text}])

    def change(self, uri: str, changes: list[Message]) -> None:
        self.versions[uri] += 1
        target = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": target, "contentChanges": changes})

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def status(self, uri: str, state: str = "idle", since: int = 0, timeout: float = 180) -> Message:
        wanted = {"uri": uri, "version": self.versions[uri], "state": state}
        return self.wait(
            lambda m: m.get("method") == "teachbs/status" and wanted.items() <= m["params"].items(), since, timeout
        )

    def sent(self, method: str, since: int = 0) -> list[Message]:
        return [message["params"] for message in self.messages[since:] if message.get("method") == method]

    def diagnostics(self, uri: str, since: int = 0) -> list[Message]:
        """The final diagnostics of the document's present version."""
        self.status(uri, since=since)
        return list([p for p in self.sent("textDocument/publishDiagnostics") if p["uri"] == uri][-1]["diagnostics"])

    def hover(self, uri: str, line: int, character: int) -> Any:
        return self.request("textDocument/hover", {"textDocument": {"uri": uri}, "position": position(line, character)})

    def code_actions(self, uri: str, where: Message) -> Any:
        params = {"textDocument": {"uri": uri}, "range": where, "context": {"diagnostics": []}}
        return self.request("textDocument/codeAction", params)


def position(line: int, character: int) -> Message:
    return {"line": line, "character": character}
