"""A stand-in for a language model server, on loopback."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop", **more):
    return {"choices": [{"message": {"role": "assistant", "content": content, **more}, "finish_reason": finish_reason}]}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send({"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.asked.set()
        self.connection.settimeout(0.02)
        while not server.may_answer.is_set():
            with contextlib.suppress(TimeoutError):
                if not self.connection.recv(1):
                    return server.hung_up.set()
        self.connection.settimeout(None)
        reply = server.replies[(len(server.requests) - 1) % len(server.replies)]
        self._send(completion(reply) if isinstance(reply, str) else reply)

    def _send(self, reply):
        body = reply if isinstance(reply, bytes) else b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(reply).encode()
        with contextlib.suppress(OSError):
            self.wfile.write(body)


class ChatServer(ThreadingHTTPServer):
    """It gives its replies in turn: a model's answer as a string, JSON as a dictionary, or raw HTTP as bytes."""

    def __init__(self, *replies, models=("small",)):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.models, self.requests = replies, models, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.asked, self.may_answer, self.hung_up = (threading.Event() for _ in range(3))
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.may_answer.set()
        self.shutdown()
        self.server_close()
