"""This checkout and the release, each ready to be run as a user's install would be."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.client import Client
from teachbs_lsp.core.folders import cache_folder

_CHECKOUT = Path(__file__).parent.parent
_PYTHON = (sys.executable, "-P")
_SCORE = """
import sys, time
from teachbs_lsp import Settings, score
settings, text = Settings(cache=False), sys.stdin.buffer.read().decode()
score("".join(f"This sentense loads model {n}, and it also load the word lists. " for n in range(4)), settings=settings)
started = time.perf_counter()
score(text, settings=settings)
print(time.perf_counter() - started)
"""


def seconds(command: Sequence[str], environment: dict[str, str] | None = None) -> float:
    """From launch to exit. Status 1 is that of a check with findings, which has printed them."""
    started = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.PIPE, env=os.environ | (environment or {}))
    if done.returncode not in (0, 1) or not done.stdout:
        raise subprocess.CalledProcessError(done.returncode, command)
    return time.perf_counter() - started


@dataclass(frozen=True)
class Product:
    code: Path  # The folder that holds `teachbs_lsp`. Its dependencies are this environment's.
    models: Path

    @contextmanager
    def _environment(self) -> Iterator[dict[str, str]]:
        """With the converted models, but no stored results and no user settings."""
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "models").symlink_to(self.models)
            folders = {"TEACHBS_CACHE_DIR": folder, "TEACHBS_CONFIG_DIR": folder}
            yield {**folders, "PYTHONPATH": str(self.code), "PYTHONDONTWRITEBYTECODE": ""}

    def prepare(self, sample: Path) -> None:
        """Compile its bytecode, convert its models, and have the system read its files once."""
        self.models.mkdir(parents=True, exist_ok=True)
        subprocess.run([*_PYTHON, "-m", "compileall", "-q", str(self.code / "teachbs_lsp")], check=True)
        self.check_seconds(sample)
        with self.server() as client:
            client.initialize()

    def check_seconds(self, path: Path) -> float:
        with self._environment() as environment:
            command = [*_PYTHON, "-m", "teachbs_lsp", "check", "--format", "json", "--no-cache", str(path)]
            return seconds(command, environment)

    def score_seconds(self, text: str) -> float:
        """With the models loaded, as they are for the plain loop."""
        with self._environment() as environment:
            command = [*_PYTHON, "-c", _SCORE]
            return float(subprocess.check_output(command, input=text.encode(), env=os.environ | environment))

    @contextmanager
    def server(self) -> Iterator[Client]:
        command = [*_PYTHON, "-c", "from teachbs_lsp.server.main import main; main()"]
        with self._environment() as environment, Client(environment, command=command) as client:
            yield client


def checkout() -> Product:
    return Product(_CHECKOUT, cache_folder() / "models")


def release(source: str, folder: Path, cache: Path) -> Product:
    """`source` is a folder with the release, or its commit. It is copied into `folder`."""
    if Path(source).is_dir():
        shutil.copytree(Path(source) / "teachbs_lsp", folder / "teachbs_lsp")
    else:
        archive = folder / "release.zip"
        subprocess.run(["git", "-C", str(_CHECKOUT), "archive", "-o", str(archive), source, "teachbs_lsp"], check=True)
        shutil.unpack_archive(archive, folder)
    return Product(folder, cache / "models")
