"""What a scanner took for prose but does not look like sentences: fields, values, commands and unknown templates.

No scanner knows every template language, so this goes by shape alone. A wrong doubt costs only an unread fix.
"""

import re
from collections.abc import Iterator, Sequence

from teachbs_lsp.english.word_classes import FUNCTION_WORDS, word_set
from teachbs_lsp.prose.spans import Span
from teachbs_lsp.prose.words import STAND_IN

_STOP = re.compile(r"""(?<![ ./])[.!?:…]["')\]]*$|\.\.\.$""")
_SIGN = re.compile(r"[{}<>=|\\^~$%#@*_`\[\]&+:,;(.-](?:(?<![,;(.-])|(?<=[,;])\S|(?<=\w\()|(?<= \.)|(?<=-)\w++-)")
_SYMBOLS = re.compile(r"[{}<>=|\\^@*_`\[\]]++|[#$~](?!\d)|&&|(?<!C)\+\+|(?<![\d ])%|%(?=\w)|(?<=\w)\((?!e?s\))")
_BRACKET = re.compile(
    r"(?=[{}<>\[\]()%#*@$!?=:~])(?:(?P<opens>\{|<(?=[^\s\d=<>-])|<<(?=\w)|[\[(][%#*@$!?=:~\[](?!\d)|\(\(|(?<=\w)\((?!e?s\)))"
    r"|\}|(?<=[^\s=-])>|(?<!\d)(?:[%#*@$!?=:~\]]\]|[%#*@$=:~]\))|\))"
)
_CLOSER = {"{": "}", "<": ">", "[": "]", "(": ")"}
_FENCED = re.compile(r"(?=[$%@#~^|=+])(?<![\w+])([$%@#~^|=+]{1,3}+)(?![\d,.])(?:(?!\1).){1,300}+\1(?!\w)")
_JOINED = re.compile(
    r"[,;|](?<=[A-Za-z].)[^\s,;|]++[,;|][^\s\"']|:(?<=[a-z]:)[a-z]|-(?<=\w-)\w++-\w++-\w|[|=<>\\^~@_]\w"
)
_FIELD = re.compile(r"""(?:- )?["']?[A-Za-z][\w.-]*+(?: [a-z]++)?["']? ?:(?: |$)""")
_STATEMENT = re.compile(
    rf"""(?:[$%>#@|!]|[\w.{STAND_IN}]++(?: \w++)? ?[-+*:?]?=|\[?\d++[-/:]\d\d[-/:]\d\d|\[?(?:DEBUG|INFO|WARN|ERROR)\b"""
    r"""|(?:SELECT|INSERT|UPDATE|DELETE|CREATE) )|.*(?:[{}\\]|[\]"'];|\w\([^()]*+\);)$"""
)
_VALUES = re.compile(r"""[\w"][,;][\w"]|\t""")
_COMMANDS = word_set(
    "git cd cp mv ls rm mkdir chmod chown grep sed awk echo sudo ssh scp rsync curl wget npm npx pnpm pip pip3 conda "
    "apt apt-get dnf docker kubectl systemctl cmake pytest"
)
_COMMAND = re.compile(rf"\b(?:{'|'.join(sorted(_COMMANDS))})(?: [a-z.\"'{STAND_IN}]\S*+){{1,5}}+")
_DOT_AS_A_PATH = re.compile(rf" \.(?:\.?(?= [a-z{STAND_IN}]|,|\.$)|\.$)")
_WORD = re.compile(r"[A-Za-z']++")


def _bracketed(text: str) -> Iterator[Span]:
    """Tags and calls. One that lacks an end reaches to that end of the block."""
    opened, stray_end = list[tuple[int, str]](), 0
    for mark in _BRACKET.finditer(text):
        if mark["opens"]:
            opened.append((mark.start(), _CLOSER[mark[0][0]]))
        elif opened and opened[-1][1] == mark[0][-1]:
            yield opened.pop()[0], mark.end()
        elif mark[0] == "}" or (len(mark[0]) > 1 and mark[0][0] in "%#@$"):
            stray_end = mark.end()
    yield 0, stray_end
    yield from ((start, len(text)) for start, _ in opened[:1])


def _whole_tokens(sign: re.Pattern[str], text: str) -> Iterator[Span]:
    """From space to space."""
    end = 0
    while found := sign.search(text, end):
        end = text.find(" ", found.end())
        end = len(text) if end < 0 else end
        yield text.rfind(" ", 0, found.start()) + 1, end


def _commands(text: str) -> Iterator[Span]:
    for found in () if _COMMANDS.isdisjoint(text.split()) else _COMMAND.finditer(text):
        words = _WORD.finditer(text, found.start(), found.end())
        yield found.start(), next((word.start() for word in words if word[0] in FUNCTION_WORDS), found.end())


def _is_no_sentence(line: str, in_a_sentence: bool, is_alone: bool) -> bool:
    """`in_a_sentence` says that its block ends as a sentence does, so that the line may be a wrapped part of one."""
    words = _WORD.findall(line)
    symbols = len(_SYMBOLS.findall(line))
    is_whole = line[0].isupper() and bool(_STOP.search(line))
    if symbols > 1 and symbols * (2 if is_whole else 3) >= len(words):
        return True
    if _STATEMENT.match(line) and not is_whole:
        return True
    if in_a_sentence:
        return False
    is_bare = is_alone and line[0].islower() and FUNCTION_WORDS.isdisjoint(words)
    return is_bare or bool(symbols or _FIELD.match(line) or _VALUES.search(line))


def doubtful(text: str, lines: Sequence[Span], has_columns: bool) -> Iterator[Span]:
    """`text` is a block's clean prose. `has_columns` says that tabs or wide gaps stood between its words."""
    is_finished = bool(_STOP.search(text[-8:]))
    if has_columns and not is_finished:
        yield 0, len(text)
        return
    yield from _commands(text)
    if is_finished and not _SIGN.search(text):
        return
    fields = [bool(_FIELD.match(text, *span)) for span in lines]
    for at, (start, end) in enumerate(lines):
        line = text[start:end]
        is_among_fields = fields[at] and sum(fields[max(at - 1, 0) : at + 2]) > 1 and not _STOP.search(line)
        if is_among_fields or _is_no_sentence(line, is_finished or bool(_STOP.search(line)), line[-1] not in ",;"):
            yield start, end
    yield from _bracketed(text)
    yield from (found.span() for found in _FENCED.finditer(text))
    yield from _whole_tokens(_JOINED, text)
    yield from _whole_tokens(_DOT_AS_A_PATH, text)
