"""The one definition of the settings. Flags, docs and the extension's schema are checked against it."""

import difflib
import math
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from ipaddress import ip_address
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from teachbs_lsp.core.errors import SettingsError
from teachbs_lsp.core.model_names import DEFAULT_MODEL, DEFAULT_TAGGER_MODEL
from teachbs_lsp.core.registry import CODES, retired_rules, rules
from teachbs_lsp.core.syntax import Syntax

SEVERITIES = ("error", "warning", "information", "hint")
_LANGUAGES = (  # wordfreq's, less those that need a tokenizer which it does not install.
    "ar bg bn ca cs da de el en en-US en-GB en-CA en-AU es fa fi fil fr he hi hu id is it lt lv mk ms nb nl "
    "pl pt ro ru sh sk sl sv ta tr uk ur vi"
)
FIRST_LANGUAGES = ("es", "pt", "fr", "it", "de", "ru", "zh", "ja", "ar", "hi")
# They choose what reads the writer's text, so no project may set them.
USER_ONLY = ("rephrase_url", "rephrase_model")

Pairs = tuple[tuple[str, str], ...]


class Loopback(NamedTuple):
    """The address of a server on this machine."""

    hosts: tuple[str, ...]  # Numeric, to be tried in turn.
    port: int
    path: str


def loopback(url: str) -> Loopback | None:
    """None for any other address. No name is ever looked up, since a resolver could lead anywhere."""
    if not (url.isascii() and url.isprintable()) or any(mark in url for mark in " @?#%\\"):
        return None
    try:
        parts = urlsplit(url)
        hosts = ("127.0.0.1", "::1") if parts.hostname == "localhost" else (parts.hostname or "",)
        if parts.scheme == "http" and parts.port != 0 and ip_address(hosts[0]).is_loopback:
            return Loopback(hosts, parts.port or 80, parts.path.rstrip("/") or "/v1")
    except ValueError:
        pass
    return None


@dataclass(frozen=True)
class Allowed:
    """What a setting allows. `parse` returns None for any other value, or raises an error that says more."""

    allowed: str
    parse: Callable[[Any], Any]
    choices: tuple[str, ...] = ()


def _choice(*choices: str) -> Allowed:
    return Allowed(f"one of {', '.join(choices)}", lambda value: value if value in choices else None, choices)


def _number(low: float, high: float, kind: type = float) -> Allowed:
    def parse(value: Any) -> Any:
        is_number = type(value) in (int, kind) and low <= value <= high and math.isfinite(value)
        return kind(value) if is_number else None

    return Allowed(f"a {'whole ' * (kind is int)}number from {low:g} to {high:g}", parse)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable() and bool(value.strip())


def parse_globs(value: Any) -> tuple[str, ...] | None:
    globs = [value] if isinstance(value, str) else value
    return tuple(globs) if isinstance(globs, list | tuple) and all(map(_is_text, globs)) else None


def _parse_patterns(value: Any) -> tuple[str, ...] | None:
    for pattern in (patterns := parse_globs(value)) or ():
        import regex  # Most runs have no pattern, and the server starts sooner without it.

        try:
            regex.compile(pattern)
        except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
            raise SettingsError(
                f"the pattern '{pattern}' in ignore_patterns is no regular expression: {error}"
            ) from None
    return patterns


_PATTERNS = Allowed("a list of regular expressions, such as ['JIRA-\\d+']", _parse_patterns)
_TEXT = Allowed("a name in quotes", lambda value: value if _is_text(value) else None)
_TEXT_OR_NONE = Allowed(_TEXT.allowed, lambda value: value if value == "" or _is_text(value) else None)
_LOOPBACK = Allowed(
    "an http address on this machine (localhost, 127.0.0.1 or [::1]), such as http://localhost:11434/v1",
    lambda value: value if value == "" or (isinstance(value, str) and loopback(value)) else None,
)
_SWITCH = Allowed("true or false", lambda value: value if isinstance(value, bool) else None)
GLOBS = Allowed('a list of globs, such as ["drafts/**"]', parse_globs)


def _setting(default: Any, rule: Allowed, summary: str, keys: tuple[str, ...] | None = None) -> Any:
    """With `keys` the setting is a table, and `rule` is for its values. Empty `keys` allow any key."""
    return field(default=default, metadata={"rule": rule, "summary": summary, "keys": keys})


@dataclass(frozen=True)
class Settings:
    """docs/settings.md describes each one."""

    sensitivity: str = _setting(
        "normal",
        _choice("low", "normal", "high"),
        "How much to underline: high finds more errors, and raises more false alarms",
    )
    checks: Pairs = _setting(
        (), _choice("off", "on", *SEVERITIES), "Switches a code or a rule off, or sets its severity", tuple(CODES)
    )
    severity: str = _setting("information", _choice(*SEVERITIES), "The severity of the other checks")
    detector: str = _setting("combined", _choice("combined", "threshold"), "All checks, or only the plain rule")
    threshold: float = _setting(4.0, _number(-1000, 1000), "The adjusted loss above which a word can be awkward")
    alpha: float = _setting(0.6, _number(0, 100), "How much of a word's rarity is taken off its loss")
    steepness: float = _setting(0.3, _number(0, 100), "The slope of the fluency curve")
    midpoint: float = _setting(5.0, _number(-1000, 1000), "The mean adjusted loss that scores 50")
    language: str = _setting("en", _choice(*_LANGUAGES.split()), "The text's language")
    model: str = _setting(DEFAULT_MODEL, _TEXT, "A masked language model: a name on huggingface.co, or a folder")
    backend: str = _setting("onnx", _choice("onnx", "torch"), "The fast path, or the float32 reference")
    device: str = _setting("cpu", _TEXT, "The device of the torch backend, such as cuda")
    threads: int = _setting(0, _number(0, 256, int), "Threads for the model; 0 takes half the cores, from 2 to 4")
    cache: bool = _setting(True, _SWITCH, "Keep results on disk between runs")
    exclude: tuple[str, ...] = _setting((), GLOBS, "Files that editors and folder walks leave out")
    ignore_patterns: tuple[str, ...] = _setting((), _PATTERNS, "Regular expressions for text that is not prose")
    code_comments: bool = _setting(False, _SWITCH, "Check comments and docstrings in editors and folder walks")
    inlay_hints: bool = _setting(False, _SWITCH, "Show each sentence's score after it")
    latex_macros: Pairs = _setting(
        (), _choice("text", "aside", "heading", "noun", "citation", "ignore"), "How to read your own LaTeX macros", ()
    )
    latex_environments: Pairs = _setting((), _choice("text", "ignore"), "How to read your own LaTeX environments", ())
    tagger_model: str = _setting(DEFAULT_TAGGER_MODEL, _TEXT, "A folder with the grammar tagger's base model")
    first_language: str = _setting(
        "none", _choice("none", *FIRST_LANGUAGES), "Your first language, for lessons on its speakers' typical errors"
    )
    rephrase_url: str = _setting("", _LOOPBACK, "Your language model server, such as http://localhost:11434/v1")
    rephrase_model: str = _setting("", _TEXT_OR_NONE, "The model that rephrases, if that server has several")

    def __post_init__(self) -> None:
        for name, setting in FIELDS.items():
            problems: list[str] = []
            object.__setattr__(self, name, _parse(setting, getattr(self, name), problems.append))
            if problems:
                raise SettingsError(problems[0])

    def updated(self, values: Mapping[str, Any], report: Callable[[str], None]) -> Self:
        """These settings with `values` laid over them. Each wrong key or value is reported and left out."""
        changes: dict[str, Any] = {}
        for key, value in _flatten(values):
            if (setting := FIELDS.get(setting_name(key))) is None:
                report(_unknown("setting", key, list(FIELDS)))
            elif (parsed := _parse(setting, value, report)) is not None:
                before = changes.get(setting.name, getattr(self, setting.name))
                adds = setting.default == ()  # Lists and tables.
                changes[setting.name] = before + parsed if adds else parsed
        return replace(self, **changes)

    def severity_of(self, name: str) -> str | None:
        """For a code or a rule's id; None if it is off. A rule's own entry in `checks` comes before its code's."""
        checks, rule = dict(self.checks), None if name in CODES else rules()[name]
        level = checks.get(rule.code if rule else name, "on")
        if rule and name in checks:
            level = checks[name] if checks[name] != "on" or level == "off" else level
        elif rule and (rule.severity == "off" or level == "on"):
            level = rule.severity
        return {"on": self.severity, "off": None}.get(level, level)

    @property
    def wants_wordy(self) -> bool:
        """Wordy phrases are common, and each flag costs runs of the model, so they are only sought when shown."""
        return self.severity_of("wordy") is not None

    @property
    def base_language(self) -> str:
        """`language` without its country."""
        return self.language.partition("-")[0]

    def syntax(self, format_name: str) -> Syntax:
        return Syntax(format_name, self.latex_macros, self.latex_environments, self.ignore_patterns)

    @property
    def model_key(self) -> tuple[object, ...]:
        """Documents whose settings give the same key can share a loaded model."""
        return self.model, self.backend, self.device, self.thread_count, self.cache, self.tagger_model

    @property
    def flag_key(self) -> tuple[object, ...]:
        """The other settings that the checks depend on."""
        return self.sensitivity, self.detector, self.threshold, self.alpha, self.language, self.first_language

    @property
    def thread_count(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return self.threads or min(cores, max(2, cores // 2), 4)


FIELDS = {setting.name: setting for setting in fields(Settings)}


def setting_name(key: str) -> str:
    """Editors spell `inlay_hints` as inlayHints, and flags as inlay-hints."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", key).lower()


def _flatten(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        name, _, entry = key.removeprefix("teachbs.").partition(".")
        if value is not None:
            yield name, {entry: value} if entry else value


def _unknown(what: str, key: str, known: list[str], near: list[str] | None = None) -> str:
    close = difflib.get_close_matches(key, near or known, 1)
    hint = f" (did you mean {close[0]!r}?)" if close else ""
    return f"unknown {what} {key!r}{hint}; allowed: {', '.join(known)}"


def _parse(setting: Field[Any], value: Any, report: Callable[[str], None]) -> Any:
    rule, keys = setting.metadata["rule"], setting.metadata["keys"]

    def one(name: str, given: Any) -> Any:
        try:
            parsed = rule.parse(given)
        except SettingsError as error:
            report(str(error))
            return None
        if parsed is None:
            report(f"{name} is {given!r:.60}, but must be {rule.allowed}")
        return parsed

    if keys is None:
        return one(setting.name, value)
    if not isinstance(value, Mapping | tuple) and value != []:  # Lua cannot tell an empty table from an empty list.
        report(f"{setting.name} is {value!r:.60}, but must be a table whose values are {rule.allowed}")
        return None
    pairs: dict[str, str] = {}
    for key, entry in dict(value).items():
        key = setting_name(key).replace("_", "-") if keys else key
        entry = ("on" if entry else "off") if keys and isinstance(entry, bool) else entry
        if keys and key not in keys and key not in rules():
            if key in retired_rules():
                continue
            allowed = [*keys, "or a rule that `teachbs explain` lists"]
            report(_unknown(f"key in {setting.name}:", key, allowed, [*keys, *rules()]))
        elif entry is not None and one(f"{setting.name}.{key}", entry):
            pairs[key] = entry
    return tuple(pairs.items())
