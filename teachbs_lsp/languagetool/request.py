"""What a client asks of /v2/check, and the settings that follow from it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from http import HTTPStatus
from urllib.parse import parse_qsl

from teachbs_lsp.core.registry import CODES, Rule, rules
from teachbs_lsp.core.settings import FIRST_LANGUAGES, Settings
from teachbs_lsp.languagetool.annotated import Annotated
from teachbs_lsp.languagetool.limits import MAX_TEXT_CHARACTERS, Refusal
from teachbs_lsp.languagetool.names import LANGUAGES, as_id, category

_LANGUAGE = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]{1,20})*)", re.IGNORECASE | re.ASCII)
_TEXT_THEN_LANGUAGE = re.compile(r"text=(.*)&(language=.*)", re.DOTALL)
_ENCODED = re.compile(r"(?:[!-$'-~]|%[0-9a-fA-F]{2}|&\w++=)*+", re.ASCII)  # No space, and no stray % or &.
_MODES = ("all", "allButTextLevelOnly", "textLevelOnly")
_MOST_FIELDS = 200


def _fields(form: str) -> dict[str, str]:
    return dict(parse_qsl(form, keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS))


def parse_form(query: bytes, body: bytes, has_user_agent: bool) -> dict[str, str]:
    """Whatever its Content-Type, which Zettlr leaves out and TeXstudio gets wrong."""
    try:
        form = body.decode().rstrip("\r\n")  # TeXstudio ends it with a newline.
        # LibreOffice 7.4 sends no User-Agent, and does not encode its text: "text=R&D, C++ 100%&language=en-US".
        bare = None if has_user_agent else _TEXT_THEN_LANGUAGE.fullmatch(form)
        fields = _fields(bare[2]) | {"text": bare[1]} if bare and not _ENCODED.fullmatch(bare[1]) else _fields(form)
        return _fields(query.decode()) | fields
    except UnicodeDecodeError:
        raise Refusal("the request is not valid UTF-8") from None
    except ValueError:
        raise Refusal(f"the request has more than {_MOST_FIELDS} parameters") from None


@dataclass(frozen=True)
class Selection:
    """A client's lists of ids. One that we do not know is LanguageTool's own, and changes nothing."""

    enabled_rules: frozenset[str]
    disabled_rules: frozenset[str]
    enabled_categories: frozenset[str]
    disabled_categories: frozenset[str]
    enabled_only: bool

    def shows(self, rule: Rule) -> bool:
        ids, group = {as_id(rule.id), as_id(rule.code)}, category(rule.id, rule.code).id
        if ids & self.disabled_rules:
            return False
        if ids & self.enabled_rules:
            return True
        return group not in self.disabled_categories and (group in self.enabled_categories or not self.enabled_only)

    def switched_on(self) -> list[str]:
        """The codes and rules that the client asks for, though the settings may have them off."""
        by_category = [code for code in CODES if category(code, code).id in self.enabled_categories]
        by_id = [name for name in (*CODES, *rules()) if as_id(name) in self.enabled_rules] if self.enabled_rules else []
        return by_category + by_id


@dataclass(frozen=True)
class Request:
    content: Annotated
    language: str  # Such as "en", "en-GB" or "de-DE".
    mother_tongue: str
    is_picky: bool
    is_text_level_only: bool
    selection: Selection

    @property
    def wants_matches(self) -> bool:
        """The browser add-on asks for each half of `mode` and adds the replies, so one half has all the matches."""
        return self.language in LANGUAGES and not self.is_text_level_only

    def language_code(self, own: Settings) -> str:
        """A client that names no variant of English gets the user's own."""
        return own.language if self.language == "en" and own.language in LANGUAGES else self.language

    def settings(self, own: Settings) -> Settings:
        """The user's own, with the request laid over them."""
        checks = dict(own.checks)
        if self.is_picky:
            checks.setdefault("wordy", "on")
        checks |= dict.fromkeys(self.selection.switched_on(), "on")
        return replace(
            own,
            language=LANGUAGES[self.language_code(own)].setting,
            first_language=self.mother_tongue if self.mother_tongue in FIRST_LANGUAGES else own.first_language,
            sensitivity="high" if self.is_picky else own.sensitivity,
            checks=tuple(checks.items()),
        )


def _content(form: Mapping[str, str]) -> Annotated:
    text, data = form.get("text"), form.get("data")
    if (text and data) or (text is None and not data):
        raise Refusal("give either 'text' or 'data'")
    content = Annotated.from_data(data) if data else Annotated.of([(text or "", None)])
    if len(content.text) > MAX_TEXT_CHARACTERS:
        message = f"the text has {len(content.text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}"
        raise Refusal(message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return content


def _code(given: str) -> str | None:
    """In its usual spelling. A variant of English that we do not list is plain English."""
    if (found := _LANGUAGE.fullmatch(given.strip())) is None:
        return None
    code = found[1].lower() + found[2].upper().replace("_", "-")
    return "en" if found[1].lower() == "en" and code not in LANGUAGES else code


def _language(form: Mapping[str, str]) -> str:
    if (given := form.get("language", "")).lower() == "auto":
        variants = map(_code, form.get("preferredVariants", "").split(","))
        return next((code for code in variants if code in LANGUAGES), "en")
    if code := _code(given):
        return code
    raise Refusal(f"'language' is {given!r:.40}, but must be 'auto' or a language code such as 'en-US'")


def _selection(form: Mapping[str, str]) -> Selection:
    def ids(name: str) -> frozenset[str]:
        return frozenset(as_id(each.strip()) for each in form.get(name, "").split(",") if each.strip())

    lists = ids("enabledRules"), ids("disabledRules"), ids("enabledCategories"), ids("disabledCategories")
    chosen = Selection(*lists, enabled_only=form.get("enabledOnly", "").lower() in ("true", "yes"))
    if chosen.enabled_only and (chosen.disabled_rules or chosen.disabled_categories):
        raise Refusal("'enabledOnly' cannot go with 'disabledRules' or 'disabledCategories'")
    if chosen.enabled_only and not (chosen.enabled_rules or chosen.enabled_categories):
        raise Refusal("'enabledOnly' needs 'enabledRules' or 'enabledCategories'")
    return chosen


def parse_request(form: Mapping[str, str]) -> Request:
    if (mode := form.get("mode") or "all") not in _MODES:
        raise Refusal(f"'mode' is {mode!r:.40}, but must be one of {', '.join(_MODES)}")
    return Request(
        _content(form),
        _language(form),
        (_code(form.get("motherTongue", "")) or "").partition("-")[0],
        form.get("level") == "picky",
        mode == "textLevelOnly",
        _selection(form),
    )
