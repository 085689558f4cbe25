"""Turns a rule off or on in a settings file, and keeps the file's comments and layout."""

import os
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

from teachbs_lsp.core.errors import InputError
from teachbs_lsp.core.folders import config_folder
from teachbs_lsp.core.registry import CODES, rules
from teachbs_lsp.core.settings import parse_globs, setting_name
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.workspace.configuration import SETTINGS_FILE, matches, parse_pyproject, parse_toml
from teachbs_lsp.workspace.files import read_stored, update
from teachbs_lsp.workspace.places import PROJECT_FOLDER, owner_and_name

_Table = MutableMapping[str, Any]


def settings_file(root: Path | None) -> Path:
    """A new teachbs.toml would hide the settings in pyproject.toml."""
    own = (root or config_folder()) / SETTINGS_FILE
    if root is None or os.path.exists(own):  # noqa: PTH110 - never raises.
        return own
    try:
        return own if parse_pyproject(read_stored(other := root / "pyproject.toml") or "") is None else other
    except InputError as error:
        raise InputError(f"{root / 'pyproject.toml'} {error}, and was left as it is") from error


def _switch_where_named(table: _Table, rule: str, level: str) -> bool:
    checks = table.get("checks")
    places = [(table, key) for key in table if setting_name(key) == setting_name(f"checks.{rule}")]
    if isinstance(checks, MutableMapping):
        places += [(checks, key) for key in checks if setting_name(key) == setting_name(rule)]
    for holder, key in places:
        holder[key] = level
    return bool(places)


def switch(profile: Profile, rule: str, level: str) -> Path:
    """For the document's project, or else for the user. It returns the file that says so now."""
    import tomlkit  # Slow to import.

    if rule not in rules() and rule not in CODES:
        raise InputError(f"there is no rule called {rule!r:.60}")
    owner, name = owner_and_name(profile.root, profile.path)
    path = settings_file(owner)

    def change(read: Callable[[], str | None]) -> str:
        parse_toml(text := read() or "")
        document: Any = tomlkit.parse(text)
        table = document if path.name == SETTINGS_FILE else document["tool"]["teachbs"]
        if not _switch_where_named(table, rule, level):
            if not isinstance(table.get("checks", {}), MutableMapping):
                raise InputError("has a `checks` that is not a table")
            if "checks" not in table:  # tomlkit misplaces a new [table] under a dotted key.
                table["checks"] = tomlkit.table() if table is document else tomlkit.inline_table()
            table["checks"][rule] = level
        for override in overrides if isinstance(overrides := table.get("overrides"), list) else ():
            if isinstance(override, MutableMapping) and matches(parse_globs(override.get("files")) or (), name):
                _switch_where_named(override, rule, level)
        changed: str = tomlkit.dumps(document)
        return changed.replace("\r\n", "\n").replace("\n", "\r\n") if "\r\n" in text else changed

    update(path, change, owner, lock_folder=owner / PROJECT_FOLDER if owner else None)
    return path
