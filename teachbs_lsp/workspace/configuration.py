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
from teachbs_lsp.core.settings import GLOBS, Settings, parse_globs, setting_name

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


def _name(key: str) -> str:
    return setting_name(key.removeprefix("teachbs.").partition(".")[0])


def needs_trust(name: str) -> bool:
    """Whether a setting chooses what is downloaded or loaded."""
    return name.endswith("model") or name in ("backend", "device")


@dataclass(frozen=True)
class Layer:
    """Settings from one source. `name` says which in messages; `folder` is what a relative model path starts from."""

    name: str
    values: Mapping[str, Any]
    folder: Path | None = None
    trusted: bool = True

    def apply(self, settings: Settings, relative_path: str | None, report: Callable[[str], None]) -> Settings:
        def complain(problem: str) -> None:
            report(f"{self.name}: {problem}")

        values = dict(self.values)
        overrides = values.pop("overrides", None) or []
        settings = settings.updated(self._admitted(values, complain), complain)
        if not isinstance(overrides, list):
            complain("overrides must be a list of tables, written [[overrides]]")
            return settings
        for override in overrides:
            if not isinstance(override, dict) or not (globs := parse_globs(override.get("files"))):
                complain(f"each entry of overrides needs files, {GLOBS.allowed}")
                continue
            values = {key: value for key, value in override.items() if key != "files"}
            overridden = settings.updated(self._admitted(values, complain), complain)
            settings = overridden if matches(globs, relative_path) else settings
        return settings

    def _admitted(self, values: dict[str, Any], complain: Callable[[str], None]) -> dict[str, Any]:
        """Without what an untrusted source may not choose, and with the full path of a model that is a folder."""
        admitted = dict(values)
        for key, value in values.items():
            if not self.trusted and needs_trust(_name(key)):
                complain(f"{_name(key)} is ignored until you trust this workspace")
                del admitted[key]
            elif _name(key).endswith("model") and self.folder and isinstance(value, str) and value:
                admitted[key] = str(self.folder / value) if os.path.isdir(self.folder / value) else value  # noqa: PTH112
        return admitted
