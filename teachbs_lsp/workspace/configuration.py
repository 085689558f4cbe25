"""Settings files: teachbs.toml, or [tool.teachbs] in pyproject.toml."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from teachbs_lsp.core.errors import InputError, first_line
from teachbs_lsp.core.model_names import DEFAULT_MODELS, model_folder
from teachbs_lsp.core.settings import GLOBS, USER_ONLY, Settings, parse_globs, setting_name

SETTINGS_FILE = "teachbs.toml"
Report = Callable[[str], None]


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
def _glob_spec(globs: tuple[str, ...]) -> GitIgnoreSpec:
    """Like git, it passes over a glob that is malformed. RE2 takes linear time, where `re` can hang on many stars."""

    def valid(glob: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([glob], backend="re2")
        except Exception:
            return False
        return True

    return GitIgnoreSpec.from_lines(filter(valid, globs), backend="re2")


def verdict(globs: tuple[str, ...], relative_path: str) -> bool | None:
    """Whether the globs, read as in .gitignore, cover a path. None if none speaks of it."""
    valid_unicode = relative_path.encode(errors="replace").decode()
    return _glob_spec(globs).check_file(valid_unicode).include if globs else None


def matches(globs: Iterable[str], relative_path: str | None) -> bool:
    return relative_path is not None and bool(verdict(tuple(globs), relative_path))


def _name(key: str) -> str:
    return setting_name(key.removeprefix("teachbs.").partition(".")[0])


def needs_trust(name: str) -> bool:
    """Whether a setting chooses what is downloaded, loaded or asked."""
    return name.endswith("model") or name in ("backend", "device", *USER_ONLY)


@dataclass(frozen=True)
class Layer:
    """Settings from one source. `name` says which in messages; `folder` is what a relative model path starts from."""

    name: str
    values: Mapping[str, Any]
    folder: Path | None = None
    trusted: bool = True
    may_download: bool = True  # False for a project, which cannot choose what is `USER_ONLY` either.

    def apply(
        self, settings: Settings, relative_path: str | None, report: Report, tell: Report | None = None
    ) -> Settings:
        """`report` hears what is wrong, and `tell` what is right but not this source's to choose."""

        def complain(problem: str) -> None:
            report(f"{self.name}: {problem}")

        def laid_over(settings: Settings, values: dict[str, Any]) -> Settings:
            return settings.updated(self._admitted(values, tell or report), complain)

        values = dict(self.values)
        overrides = values.pop("overrides", None) or []
        settings = laid_over(settings, values)
        if not isinstance(overrides, list):
            complain("overrides must be a list of tables, written [[overrides]]")
            return settings
        for override in overrides:
            if not isinstance(override, dict) or not (globs := parse_globs(override.get("files"))):
                complain(f"each entry of overrides needs files, {GLOBS.allowed}")
                continue
            overridden = laid_over(settings, {key: value for key, value in override.items() if key != "files"})
            settings = overridden if matches(globs, relative_path) else settings
        return settings

    def _admitted(self, values: dict[str, Any], tell: Report) -> dict[str, Any]:
        """Without what this source may not choose, and with the full path of a model that is a folder."""
        admitted = dict(values)
        for key, value in values.items():
            if (name := _name(key)) in USER_ONLY:
                if not self.may_download:
                    tell(f"{self.name}: {name} is ignored, since only your own settings or a flag can set it")
                    del admitted[key]
            elif not self.trusted and needs_trust(name):
                tell(f"{self.name}: {name} is ignored until you trust this workspace")
                del admitted[key]
            elif name.endswith("model") and isinstance(value, str) and value:
                if self.folder and (folder := model_folder(value, self.folder)):
                    admitted[key] = str(folder)
                elif not self.may_download and _needs_download(value):
                    tell(
                        f"{self.name}: {name} is ignored, since {value!r:.100} is not on this machine and a project "
                        f"cannot start a download. To get it, run `teachbs prepare --{name.replace('_', '-')} NAME`"
                    )
                    del admitted[key]
        return admitted


@lru_cache(maxsize=16)
def _needs_download(model: str) -> bool:
    """The default models aside, which every user gets."""
    if model in DEFAULT_MODELS or Path(model).is_absolute():
        return False
    from teachbs_lsp.models.hub import cached  # Slow to import.

    return cached(model) is None
