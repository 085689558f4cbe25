"""What `teachbs serve` takes for a text that it has seen, as a share of what it took the first time.

python -m benchmarks.serving FILE [--sentences 1 5 50]

FILE is plain text. Each row takes sentences from it that no other row has, and the cache on disk is off.
"""

import argparse
import statistics
import time
from itertools import islice
from pathlib import Path

from benchmarks.http_server import HttpServer
from teachbs_lsp.core.syntax import Syntax
from teachbs_lsp.prose.document import read_prose

_REPEATS = 9
_TARGET = 1 / 20


def _seconds(server: HttpServer, text: str) -> float:
    started = time.perf_counter()
    if (reply := server.check(text=text)).status != 200:
        raise RuntimeError(reply.body.decode())
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sentences", type=int, nargs="+", default=[1, 5, 50], help="the size of each row's text")
    options = parser.parse_args()
    prose = read_prose(options.file.read_text(encoding="utf-8"), Syntax())
    whole = (each.text for each in prose.sentences_once() if each.text.endswith(".") and len(each.words) > 8)
    sentences = iter(dict.fromkeys(whole))
    print(f"Sentences  First, ms  Repeated (target: under {_TARGET})  With one new sentence")
    with HttpServer("--no-cache") as server:
        _seconds(server, "This request is not timed.")
        for count in options.sentences:
            *taken, new = islice(sentences, count + 1)
            first = _seconds(server, text := " ".join(taken))
            repeated = statistics.median(_seconds(server, text) for _ in range(_REPEATS))
            longer = _seconds(server, f"{text} {new}")
            print(f"{len(taken):9}  {first * 1000:9.0f}  {repeated / first:29.4f}  {longer / first:21.3f}")


if __name__ == "__main__":
    main()
