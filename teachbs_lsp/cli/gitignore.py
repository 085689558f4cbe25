"""Ignore rules as git reads them: byte by byte, and for one entry of a folder at a time."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

_CLASSES = {
    b"alnum": rb"0-9A-Za-z", b"alpha": rb"A-Za-z", b"blank": rb" \t", b"cntrl": rb"\x00-\x1f\x7f", b"digit": rb"0-9",
    b"graph": rb"!-~", b"lower": rb"a-z", b"print": rb" -~", b"punct": rb"!-/:-@\[-`{-~", b"space": rb" \t\n\r",
    b"upper": rb"A-Z", b"xdigit": rb"0-9A-Fa-f",
}  # fmt: skip
_MEMBER = rb"\[:(?P<name>[^]]*):\]|(?P<low>\\.|[^\\])(?:-(?P<high>\\.|[^]\\]))?"
_PART = re.compile(
    rb"(?P<folders>(?<![^/])\*\*+/)|(?P<rest>(?<![^/])\*\*+\Z)|(?P<star>\*+)|(?P<any>\?)"
    rb"|\[(?P<negation>[!^]?+)(?P<members>(?>%b)(?:(?!\])(?>%b))*+)\]|(?P<literal>\\.|[^[\\])|."
    % ((re.sub(rb"\?P<\w+>", b"?:", _MEMBER),) * 2),
    re.DOTALL,
)
_WILDCARDS = {"folders": rb"(?:.*/)?", "rest": rb".*", "star": rb"[^/]*", "any": rb"[^/]"}
_NOTHING = rb"(?!)"  # Git lets a malformed pattern match no file.
_LINE = re.compile(rb"(!?)((?:\\.|.)*?) *\r?", re.DOTALL)


class Rule(NamedTuple):
    folder: Path
    pattern: re.Pattern[bytes]
    ignores: bool
    only_folders: bool


def read_rules(file: Path, folder: Path, ignore_case: bool = False) -> tuple[Rule, ...]:
    """The rules in `file`, for the paths below `folder`."""
    try:
        data = file.read_bytes() if file.is_file() else b""
    except OSError:
        return ()
    return tuple(_parse(data, folder, re.DOTALL | (re.IGNORECASE if ignore_case else re.NOFLAG)))


def is_ignored(path: Path, is_folder: bool, rules: Sequence[Rule]) -> bool:
    """The last rule to match decides. Whether a folder above `path` is ignored is the caller's to ask."""
    names = {folder: os.fsencode(path.relative_to(folder).as_posix()) for folder in {rule.folder for rule in rules}}
    for rule in reversed(rules):
        if (is_folder or not rule.only_folders) and rule.pattern.fullmatch(names[rule.folder]):
            return rule.ignores
    return False


def _parse(data: bytes, folder: Path, flags: re.RegexFlag) -> Iterator[Rule]:
    for line in data.removeprefix(b"\xef\xbb\xbf").split(b"\n"):
        if not line.startswith(b"#") and (match := _LINE.fullmatch(line)) and match[2]:
            glob = match[2].removesuffix(b"/")
            anywhere = b"" if b"/" in glob else _WILDCARDS["folders"]
            pattern = anywhere + b"".join(map(_translate, _PART.finditer(glob.removeprefix(b"/"))))
            yield Rule(folder, re.compile(pattern, flags), not match[1], glob != match[2])


def _translate(part: re.Match[bytes]) -> bytes:
    if part["literal"]:
        return re.escape(part["literal"][-1:])
    if not part["members"]:
        return _WILDCARDS.get(part.lastgroup or "", _NOTHING)
    members = b""
    for name, low, high in (member.groups() for member in re.finditer(_MEMBER, part["members"], re.DOTALL)):
        if low:
            members += rb"\x%02x-\x%02x" % (low[-1], max(low[-1], (high or low)[-1]))
        elif name in _CLASSES:
            members += _CLASSES[name]
        else:
            return _NOTHING
    return b"(?!/)[%b%b]" % (b"^" if part["negation"] else b"", members)
