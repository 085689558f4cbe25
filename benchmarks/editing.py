"""Speed and memory of a real server process, as an editor sees them."""

import time
from itertools import count, cycle

import psutil

from benchmarks.client import Client
from benchmarks.products import Product

URI = "file:///benchmark/thesis.md"
SENTENCE = "The committee agreed that the new library should stay open in the evening during the last 2 weeks of term."
SAMPLE = "She go to school every day.\n"
_WORDS = ["first", "next", "last", "final", "remaining", "coming", "busiest", "following"]
_PAUSE_SECONDS = 0.1
_LONGEST_CHECK_SECONDS = 3600


def document(texts: list[str], words: int) -> str:
    """Paragraphs of five sentences. If `texts` run out, numbers keep the repeats distinct."""
    chosen: list[str] = []
    for number, text in enumerate(cycle(texts)):
        chosen.append(text if number < len(texts) else f"{text[:-1]} ({number}).")
        if (words := words - len(chosen[-1].split())) <= 0:
            break
    return "\n\n".join(" ".join(chosen[at : at + 5]) for at in range(0, len(chosen), 5)) + "\n"


def table(rows: int) -> str:
    """In Markdown, with no two rows alike."""
    lines = (f"| Shelf {row} | The {word} week |\n" for row, word in zip(range(rows), cycle(_WORDS)))
    return "| Place | Due |\n|---|---|\n" + "".join(lines)


def first_diagnostic_seconds(product: Product) -> float:
    started = time.perf_counter()
    with product.server() as client:
        client.initialize()
        client.open(URI, SAMPLE)
        return float(client.wait(lambda m: m.get("params", {}).get("diagnostics"))["when"]) - started


def first_check_seconds(product: Product, text: str) -> float:
    """From launch to the final diagnostics."""
    started = time.perf_counter()
    with product.server() as client:
        client.initialize()
        client.open(URI, text)
        return float(client.status(URI, timeout=_LONGEST_CHECK_SECONDS)["when"]) - started


class Typist:
    """Opens a document with a 20-word sentence in its middle, and gives that wordings which it has never had."""

    def __init__(self, client: Client, text: str, uri: str = URI, language_id: str = "markdown") -> None:
        lines = text.split("\n")
        self._line = len(lines) // 4 * 2
        margin = "| " * lines[self._line].startswith("| ")
        lines[self._line] = f"{margin}{SENTENCE} {lines[self._line].removeprefix(margin)}"
        self._client, self._column, self._length = client, lines[self._line].index("last 2"), len("last 2 ")
        self._wordings = (f"{word} {number} " for number in count(3) for word in _WORDS)
        client.initialize()
        self._uri = uri
        client.open(uri, "\n".join(lines), language_id)
        client.status(uri, timeout=_LONGEST_CHECK_SECONDS)

    def keystroke(self) -> float:
        """Seconds until the final diagnostics, after a pause in which other servers come to rest."""
        client, wording = self._client, next(self._wordings)
        time.sleep(_PAUSE_SECONDS)
        client.messages.clear()
        started = time.perf_counter()
        client.edit(self._uri, (self._line, self._column), (self._line, self._column + self._length), wording)
        self._length = len(wording)
        return float(client.status(self._uri)["when"]) - started

    def megabytes(self) -> float:
        return float(psutil.Process(self._client.process.pid).memory_info().rss / 1e6)
