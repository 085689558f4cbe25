"""What formatting says about text, whether it is set by default, by a style or on the text itself."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from teachbs_lsp.prose.docx.package import Element, Package

_SWITCHES = {
    "noProof": "is_unproofed",
    "vanish": "is_hidden",
    "strike": "is_struck",
    "dstrike": "is_struck",
    "b": "is_bold",
}
_TELLING = (*_SWITCHES, "pStyle", "rStyle", "lang", "vertAlign", "rFonts", "numPr", "outlineLvl", "jc")
_TYPEWRITER = re.compile(r"courier|consolas|menlo|monaco|\bmono\b|\bcode\b|console|typewriter", re.IGNORECASE)
# Word's own styles keep their English names in every language. The rest are LibreOffice's, pandoc's and the usual ones.
_CODE = (
    r"(?<![a-z])code(?![a-z])|verbatim|preformatted|source text|teletype|^macro\b|listing(?! caption)"
    r"|html (?:keyboard|sample|typewriter|variable)"
)
_NAMES = {
    "is_code": _CODE,
    "is_quoted": r"quote|quotation|block text|epigraph",
    "is_heading": r"^heading \d|title$|heading$",
    "is_item": r"^list|caption|^(?:author|date|salutation|closing|signature|definition term)$",
    "is_listed": r"bibliography|^references?(?: ?list| ?item)?$|^(?:toc|contents|index) \d|^table of (?:figures|auth)",
}


class Look(NamedTuple):
    """Of a run, in its paragraph."""

    language: str = ""  # Without its country; "" where only the document's default applies.
    position: str = "baseline"  # Or "superscript" or "subscript".
    is_unproofed: bool = False
    is_hidden: bool = False
    is_struck: bool = False
    is_bold: bool = False
    is_typewritten: bool = False
    is_code: bool = False
    is_quoted: bool = False
    is_heading: bool = False
    is_item: bool = False
    is_listed: bool = False  # An entry of a bibliography, an index or a table of contents.
    is_centred: bool = False


def _is_on(value: str | None) -> bool:
    return value not in ("0", "false", "off")


class Styles:
    def __init__(self, package: Package) -> None:
        self._w = w = package.w
        part = package.related(package.main, "styles")
        root = package.xml(part or package.main)
        self._styles = {style.get(f"{w}styleId"): style for style in root.iterfind(f"{w}style")}
        self._telling = {w + name: name for name in _TELLING}
        self._said: dict[str | None, dict[str, Any]] = {}
        self._looks: dict[object, Look] = {}
        self._usual = next(
            (
                name
                for name, style in self._styles.items()
                if style.get(f"{w}type") == "paragraph" and _is_on(style.get(f"{w}default", "0"))
            ),
            None,
        )
        defaults = self._read(root.find(f"{w}docDefaults/{w}rPrDefault/{w}rPr")) | self._of_style(self._usual)
        self.default_language: str = defaults.pop("language", "")
        self._said = {
            self._usual: {}
        }  # Every style starts from the defaults, and none takes their language for its own.
        self._default = Look(**defaults)

    def named(self, name: str) -> str | None:
        """The id of the style that has this name."""
        return next((key for key, style in self._styles.items() if self._value(style, "name").lower() == name), None)

    def _value(self, element: Element, name: str) -> str:
        child = element.find(self._w + name)
        return "" if child is None else child.get(f"{self._w}val", "")

    def _lineage(self, key: str | None) -> Iterator[Element]:
        seen = set()
        while key in self._styles and key not in seen and key not in self._said:
            seen.add(key)
            yield (style := self._styles[key])
            key = self._value(style, "basedOn")

    def _of_style(self, key: str | None) -> dict[str, Any]:
        if key not in self._said:
            lineage = list(self._lineage(key))
            said = dict(self._said.get(self._value(lineage[-1], "basedOn"), {})) if lineage else {}
            for style in reversed(lineage):
                name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self._value(style, "name")).lower()
                said |= {trait: True for trait, pattern in _NAMES.items() if re.search(pattern, name)}
                said |= self._read(style.find(f"{self._w}pPr")) | self._read(style.find(f"{self._w}rPr"))
            self._said[key] = said
        return self._said[key]

    def _read(self, properties: Element | None) -> dict[str, Any]:
        """The fields of a `Look` that a w:pPr or a w:rPr sets."""
        w, said = self._w, dict[str, Any]()
        for child in () if properties is None else properties:
            if (name := self._telling.get(child.tag)) is None:
                continue
            value = child.get(f"{w}val")
            if name in ("pStyle", "rStyle"):
                said = self._of_style(value) | said
            elif name in _SWITCHES:
                said[_SWITCHES[name]] = _is_on(value) or (name == "dstrike" and said.get("is_struck", False))
            elif name == "lang" and value and value != "x-none":
                said["language"] = value.lower().partition("-")[0]
            elif name == "vertAlign":
                said["position"] = value or "baseline"
            elif name == "rFonts" and (font := child.get(f"{w}asciiTheme") or child.get(f"{w}ascii")):
                said["is_typewritten"] = bool(_TYPEWRITER.search(font))
            elif name == "numPr":
                said["is_item"] = self._value(child, "numId") != "0"
            elif name == "outlineLvl":
                said["is_heading"] = value != "9"
            elif name == "jc":
                said["is_centred"] = value == "center"
        return said

    def look(self, properties: Element | None, around: Look | None = None) -> Look:
        """Of a paragraph with these properties, or of a run in a paragraph that looks like `around`."""
        base = around or self._default
        if properties is None:
            return base
        said = self._read(properties)
        if (key := (base, *said.items())) not in self._looks:
            self._looks[key] = base._replace(**said)
        return self._looks[key]
