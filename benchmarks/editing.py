"""Speed and memory of a real server process, as an editor sees them."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks.client import Client
from teachbs_lsp.core.folders import cache_folder

URI = "file:///benchmark/thesis.md"
SENTENCE = "The committee agreed that the new library should stay open in the evening during the last 2 weeks of term."
_WORDS = ["first", "next", "last", "final", "remaining", "coming", "busiest", "following"]


@contextmanager
def empty_cache() -> Iterator[dict[str, str]]:
    """An environment with the converted model but no stored results and no user settings."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "models").symlink_to(cache_folder() / "models")
        yield {"TEACHBS_CACHE_DIR": folder, "TEACHBS_CONFIG_DIR": folder}


def document(texts: list[str], words: int) -> str:
    """Paragraphs of five sentences. If `texts` run out, numbers keep the repeats distinct."""
    chosen: list[str] = []
    for number, text in enumerate(cycle(texts)):
        chosen.append(text if number < len(texts) else f"{text[:-1]} ({number}).")
        if (words := words - len(chosen[-1].split())) <= 0:
            break
    return "\n\n".join(" ".join(chosen[at : at + 5]) for at in range(0, len(chosen), 5)) + "\n"


def first_diagnostic_seconds() -> float:
    with empty_cache() as environment:
        started = time.perf_counter()
        with Client(environment) as client:
            client.initialize()
            client.open(URI, "She go to school every day.\n")
            return float(client.wait(lambda m: m.get("params", {}).get("diagnostics"))["when"]) - started


def open_seconds(environment: dict[str, str], text: str) -> tuple[float, float]:
    """Until `idle`: from `didOpen`, and from the start of the process."""
    launched = time.perf_counter()
    with Client(environment) as client:
        client.initialize()
        opened = time.perf_counter()
        client.open(URI, text)
        done = client.status(URI, timeout=3600)["when"]
    return done - opened, done - launched


class Editor:
    """Edits a 20-word sentence in the middle of a document, to a wording that it has never had."""

    def __init__(self, client: Client, text: str) -> None:
        lines = text.split("\n")
        self._line = len(lines) // 4 * 2
        lines[self._line] = f"{SENTENCE} {lines[self._line]}"
        self._client, self._column, self._length = client, SENTENCE.index("last 2"), len("last 2 ")
        self._wordings = (f"{word} {number} " for number in range(3, 10**6) for word in _WORDS)
        client.initialize()
        client.open(URI, "\n".join(lines))

    def keystroke(self, state: str) -> float:
        """Seconds until `idle`; or, for state "checking", until the new version's diagnostics."""
        client, wording = self._client, next(self._wordings)
        since, started = len(client.messages), time.perf_counter()
        client.edit(URI, (self._line, self._column), (self._line, self._column + self._length), wording)
        self._length = len(wording)
        if state == "idle":
            return float(client.status(URI, since=since)["when"]) - started
        version = client.versions[URI]
        published = client.wait(
            lambda m: "diagnostics" in m.get("params", {}) and m["params"]["version"] == version, since
        )
        return float(published["when"]) - started

    def latencies(self, state: str, count: int = 40) -> tuple[float, float]:
        """The median and the 95th percentile."""
        times = []
        for _ in range(count):
            time.sleep(0.1)
            times.append(self.keystroke(state))
        return median(times), quantiles(times, n=20)[-1]

    def request_seconds(self) -> tuple[float, float]:
        """The median time of a hover on a flagged word, and of its code actions."""
        client, hovers, actions = self._client, [], []
        client.wait(lambda message: message.get("params", {}).get("diagnostics"))
        for diagnostic in islice(cycle(client.sent("textDocument/publishDiagnostics")[-1]["diagnostics"]), 20):
            started = time.perf_counter()
            client.hover(URI, **diagnostic["range"]["start"])
            hovers.append(time.perf_counter() - started)
            client.code_actions(URI, diagnostic["range"])
            actions.append(time.perf_counter() - started - hovers[-1])
        return median(hovers), median(actions)


def megabytes(client: Client) -> float:
    return psutil.Process(client.process.pid).memory_info().rss / 1e6


def idle_cpu_share(client: Client, seconds: float = 10) -> float:
    time.sleep(2)
    process = psutil.Process(client.process.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return float(sum(process.cpu_times()[:2]) - before) / seconds
