"""How each format writes prose so that it is not read as markup."""

import html
import re
from collections.abc import Callable

from teachbs_lsp.prose.formats import is_code

_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "%$&#_{}"} | {"“": "``", "”": "''", "‘": "`", "–": "--", "—": "---", "\xa0": "~"}
)


def _backslashed(marks: str) -> Callable[[str], str]:
    return lambda text: re.sub(marks, r"\\\g<0>", text)


def _refusing(marks: str) -> Callable[[str], str | None]:
    return lambda text: None if re.search(marks, text) else text


def _latex(text: str) -> str | None:
    if re.search(r"[\\^~<>|`]", text):
        return None
    return re.sub(r'(?<=[\s(])"', "“", text).replace('"', "”").translate(_LATEX)


_ESCAPES: dict[str, Callable[[str], str | None]] = {
    "markdown": _backslashed(r"[\\`*_\[\]<$~|#]|&(?! )"),
    "mdx": _backslashed(r"[\\`*_\[\]<$~|#{}]|&(?! )"),
    "restructuredtext": _backslashed(r"[\\`*_|]"),
    "typst": _backslashed(r"[\\`*_\[\]<$~#@]|/(?=[/*])"),
    "latex": _latex,
    "html": lambda text: html.escape(text, quote=False),
    "org": _refusing(r"[\\*_\[\]$~=+|^]"),
    "asciidoc": _refusing(r"[\\`*_\[\]{}~+|^#]"),
}
_IN_A_COMMENT = _refusing(r'[\\*"{}]|--')


def escape(format_name: str, text: str, before: str) -> str | None:
    """None if the format has no safe way to write `text`. `before` is the character of prose before it."""
    if re.search(r"[\r\n]", text):
        return None
    if format_name == "latex" and text.startswith('"') and before in ("", " ", "("):
        text = "“" + text[1:]
    return _IN_A_COMMENT(text) if is_code(format_name) else _ESCAPES.get(format_name, str)(text)
