"""A real `teachbs serve` process on a free port, for tests and benchmarks."""

import http.client
import json
import re
import subprocess
import sys
from collections.abc import Mapping
from email.message import Message
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode

_SECONDS = 120


class Reply(NamedTuple):
    status: int
    headers: Message
    body: bytes

    @property
    def json(self) -> Any:
        if self.status != 200:
            raise RuntimeError(f"{self.status} {self.body!r}")
        return json.loads(self.body)


class HttpServer:
    def __init__(self, *flags: str, environment: Mapping[str, str] | None = None) -> None:
        command = [sys.executable, "-m", "teachbs_lsp", "serve", "--port", "0", *flags]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", env=environment
        )
        assert self.process.stdout is not None
        said = ""
        for line in self.process.stdout:
            if found := re.search(r"listening at http://localhost:(\d+)", said := said + line):
                self.port = int(found[1])
                return
        raise RuntimeError(f"the server did not start: {said}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.process:  # It closes the pipe, and waits.
            self.process.kill()

    def send(
        self, body: bytes | None, path: str = "/v2/check", headers: Mapping[str, str] | None = None, method: str = ""
    ) -> Reply:
        """With no User-Agent and no Content-Type, unless `headers` has them."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=_SECONDS)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, dict(headers or {}))
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def check(self, **fields: str) -> Reply:
        return self.send(urlencode({"language": "en-US", **fields}).encode(), headers={"User-Agent": "TeachBS"})
