"""Writes the version and the settings into the VS Code extension's manifest: python editors/vscode_settings.py"""

import json
import re
from dataclasses import Field
from pathlib import Path
from typing import Any

from teachbs_lsp import __version__
from teachbs_lsp.core.settings import FIELDS, USER_ONLY
from teachbs_lsp.workspace.configuration import needs_trust

MANIFEST = Path(__file__).parent.parent / "vscode-extension/package.json"

# VS Code does not store a value that equals the default, so a default must mean "unset" and nothing else.
_UNSET = "from the project"
_ADVANCED = ("detector", "threshold", "alpha", "steepness", "midpoint", "language", "threads", "cache")
_HEAT_MAP = {"type": "boolean", "default": False, "description": "Tint each word by its adjusted loss."}
_SERVER_PATH = {
    "type": "string",
    "default": "",
    "scope": "machine",
    "description": "The full path of teachbs-lsp. If empty, it is looked for on PATH, where pipx and uv put programs, "
    "and in the extension's storage.",
}
_LANGUAGES = dict(
    pair.split("=")
    for pair in re.split(
        r",\s+",
        """none=Other, ar=Arabic, bg=Bulgarian, bn=Bengali, ca=Catalan, cs=Czech, da=Danish, de=German, el=Greek,
        en=English (any one spelling), en-US=English (US), en-GB=English (British), en-CA=English (Canadian),
        en-AU=English (Australian), es=Spanish, fa=Persian, fi=Finnish, fil=Filipino, fr=French, he=Hebrew, hi=Hindi,
        hu=Hungarian, id=Indonesian, is=Icelandic, it=Italian, ja=Japanese, lt=Lithuanian, lv=Latvian, mk=Macedonian,
        ms=Malay, nb=Norwegian, nl=Dutch, pl=Polish, pt=Portuguese, ro=Romanian, ru=Russian, sh=Serbo-Croatian,
        sk=Slovak, sl=Slovenian, sv=Swedish, ta=Tamil, tr=Turkish, uk=Ukrainian, ur=Urdu, vi=Vietnamese, zh=Chinese""",
    )
)


def _key(name: str) -> str:
    return "teachbs." + re.sub(r"_(.)", lambda match: match[1].upper(), name)


def _schema(setting: Field[Any]) -> dict[str, Any]:
    choices, keys, default = list(setting.metadata["rule"].choices), setting.metadata["keys"], setting.default
    description, schema = f"{setting.metadata['summary']}.", dict[str, Any]()
    otherwise = f"The project's or your own teachbs.toml decides, or else it is {json.dumps(default)}."
    if setting.name in USER_ONLY:
        otherwise = "Your own teachbs.toml decides."
    if keys is not None:
        entry = {"type": "string", "enum": choices}
        schema = {"type": "object", "default": {}, "additionalProperties": entry}  # `checks` takes rule ids too.
        schema |= {"properties": dict.fromkeys(keys, entry)} if keys else {}
    elif isinstance(default, tuple):
        schema = {"type": "array", "default": [], "items": {"type": "string"}}
    elif choices or isinstance(default, bool):
        values = [_UNSET, *(choices or (True, False))]
        schema = {"type": "string" if choices else ["string", "boolean"], "default": _UNSET, "enum": values}
        schema["enumDescriptions"] = [otherwise, *[""] * (len(values) - 1)]
        if setting.name.endswith("language"):
            schema["enumItemLabels"] = [_UNSET, *(_LANGUAGES[code] for code in choices)]
    else:
        kind = {int: "integer", float: "number"}.get(type(default))
        schema = {"type": [kind, "null"], "default": None} if kind else {"type": "string", "default": ""}
        description += f" If empty: {otherwise[0].lower()}{otherwise[1:]}"
    # A workspace must not start a download, nor choose what reads the text.
    scope = "machine" if setting.name.endswith("model") or setting.name in USER_ONLY else "resource"
    return {**schema, "scope": scope, "description": description}


def updated(manifest: dict[str, Any]) -> dict[str, Any]:
    """The everyday settings come first."""
    last = [name for name in FIELDS if name in _ADVANCED or needs_trust(name)]
    entries = {
        **{_key(name): _schema(setting) for name, setting in FIELDS.items() if name not in last},
        "teachbs.heatMap": _HEAT_MAP,
        **{_key(name): _schema(FIELDS[name]) for name in last},
        "teachbs.serverPath": _SERVER_PATH,
    }
    properties = {key: {"order": order, **entry} for order, (key, entry) in enumerate(entries.items())}
    manifest["contributes"]["configuration"]["properties"] = properties
    restricted = [_key(name) for name in FIELDS if needs_trust(name)]
    manifest["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"] = restricted
    return manifest | {"version": __version__}


if __name__ == "__main__":
    MANIFEST.write_text(json.dumps(updated(json.loads(MANIFEST.read_text("utf-8"))), indent=2) + "\n", "utf-8")
