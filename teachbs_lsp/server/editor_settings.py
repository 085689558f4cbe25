"""The editor's workspace folders and its `teachbs` settings, however it hands them over."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.uris import to_fs_path

from teachbs_lsp.core.settings import FIELDS, setting_name
from teachbs_lsp.server.connection import Connection
from teachbs_lsp.workspace.configuration import Layer

_PATIENCE_SECONDS = 1.0
_CLIENT_ONLY = ("server_path", "heat_map", "trace", "untrusted_workspace")


def path_of(uri: str) -> Path | None:
    """None for a buffer that has no file."""
    try:
        name = to_fs_path(uri) if uri.startswith("file:") else None
    except ValueError:
        return None
    return Path(name) if name and "\0" not in name and Path(name).is_absolute() and Path(name).name else None


def _section(value: Any, may_hold_others: bool = False) -> dict[str, Any]:
    """Our settings, from a table that is flat, or nested under `teachbs`, or null."""
    if not isinstance(value, dict):
        return {}
    if "teachbs" in value:
        return _section(value["teachbs"])

    def is_ours(key: str) -> bool:
        name = setting_name(key.removeprefix("teachbs.").partition(".")[0])
        return name not in _CLIENT_ONLY and (not may_hold_others or name in FIELDS or key.startswith("teachbs."))

    return {key: entry for key, entry in value.items() if is_ours(key)}


class EditorSettings:
    def __init__(
        self, connection: Connection, params: types.InitializeParams, can_ask: bool, on_change: Callable[[], None]
    ) -> None:
        self._connection, self._on_change, self._can_ask = connection, on_change, can_ask
        options = params.initialization_options
        self.trusts_workspace = not (isinstance(options, dict) and options.get("untrustedWorkspace"))
        self._initial = _section(options)
        self._pushed: dict[str, Any] = {}
        self._pulled: dict[Path | None, dict[str, Any]] = {}
        self._folders: dict[Path, str] = {}
        self._asking: asyncio.Task[None] | None = None
        self.is_ready = not self._can_ask  # Editors open documents before they answer.
        uris = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
        self._add(uris)

    def _add(self, uris: list[str]) -> None:
        self._folders.update((path, uri) for uri in uris if (path := path_of(uri)))

    def folder_of(self, path: Path | None) -> Path | None:
        if path is None:
            return next(iter(self._folders), None)
        return next((folder for folder in path.parents if folder in self._folders), None)

    def layers(self, folder: Path | None) -> list[Layer]:
        sources = (self._initial, self._pushed, self._pulled.get(folder, {}))
        base = folder if self.trusts_workspace else None  # Or a folder there could stand in for the user's model.
        return [Layer("editor settings", values, base) for values in sources if values]

    def on_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        removed = {path_of(folder.uri) for folder in params.event.removed}
        self._folders = {path: uri for path, uri in self._folders.items() if path not in removed}
        self._add([folder.uri for folder in params.event.added])
        self.ask()

    def on_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        self._pushed = _section(params.settings, may_hold_others=True)
        self._pulled = {}
        self.ask()

    def ask(self, _params: object = None) -> None:
        if not self._can_ask:
            return self._on_change()
        if self._asking:
            self._asking.cancel()
        self.is_ready = False
        self._asking = asyncio.create_task(self._pull())

    async def _pull(self) -> None:
        scopes: dict[Path | None, str | None] = {None: None, **dict(self._folders.items())}
        items = [types.ConfigurationItem(uri, "teachbs") for uri in scopes.values()]
        impatience = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._go_on)
        try:
            answers = await self._connection.workspace_configuration_async(types.ConfigurationParams(items))
            self._pulled = dict(zip(scopes, map(_section, answers or ()), strict=False))
        except Exception:  # An editor that refuses has no settings to give.
            self._pulled = {}
        finally:
            impatience.cancel()
        self._go_on()

    def _go_on(self) -> None:
        self.is_ready = True
        self._on_change()
