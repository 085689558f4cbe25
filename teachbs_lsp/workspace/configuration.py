"""Settings files: teachbs.toml, or [tool.teachbs] in pyproject.toml."""

import os
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.core.settings import GLOBS, Settings, parse_globs

SETTINGS_FILE = "teachbs.toml"


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"is not valid TOML ({first_line(error)})") from error


def parse_pyproject(text: str) -> dict[str, Any] | None:
    """None unless it has our table. One that does not mention us is not ours to complain about."""
    tool = parse_toml(text).get("tool") if "teachbs" in text else None
    table = tool.get("teachbs") if isinstance(tool, dict) else None
    return table if isinstance(table, dict) else None


@lru_cache(maxsize=256)
def glob_spec(globs: tuple[str, ...]) -> GitIgnoreSpec:
    """Globs as .gitignore reads them. Like git, it passes over one that is malformed."""

    def valid(glob: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([glob])
        except Exception:
            return False
        return True

    return GitIgnoreSpec.from_lines(filter(valid, globs))


def matches(globs: Iterable[str], relative_path: str | None) -> bool:
    return relative_path is not None and glob_spec(tuple(globs)).match_file(relative_path)


@dataclass(frozen=True)
class Layer:
    """Settings from one source. `name` says which in messages; `folder` is what a relative model path starts from."""

    name: str
    values: Mapping[str, Any]
    folder: Path | None = None

    def apply(self, settings: Settings, relative_path: str | None, report: Callable[[str], None]) -> Settings:
        def complain(problem: str) -> None:
            report(f"{self.name}: {problem}")

        values = dict(self.values)
        overrides = values.pop("overrides", None) or []
        settings = settings.updated(self._located(values), complain)
        if not isinstance(overrides, list):
            complain("overrides must be a list of tables, written [[overrides]]")
            return settings
        for override in overrides:
            if not isinstance(override, dict) or not (globs := parse_globs(override.get("files"))):
                complain(f"each entry of overrides needs files, {GLOBS.allowed}")
                continue
            values = {key: value for key, value in override.items() if key != "files"}
            overridden = settings.updated(self._located(values), complain)
            settings = overridden if matches(globs, relative_path) else settings
        return settings

    def _located(self, values: dict[str, Any]) -> dict[str, Any]:
        model = values.get("model")
        if self.folder and isinstance(model, str) and model and os.path.isdir(self.folder / model):  # noqa: PTH112
            return {**values, "model": str(self.folder / model)}
        return values
