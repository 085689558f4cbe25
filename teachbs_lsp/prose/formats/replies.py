"""The parts of a mail that repeat an earlier one."""

import re

# What a mail program writes above the message that it quotes.
ATTRIBUTION = re.compile(r"(?:\d.{0,200}\b(?:wrote|said|schrieb\b.*|écrit|escribió)|@.*|^.{1,60} (?:wrote|writes)) ?:$")
EARLIER_MAIL = re.compile(
    r"^[ \t]*+(?:-{2,}+ ?(?:Original|Forwarded) [Mm]essage ?-{2}|Begin forwarded message:"
    r"|From: [^\n]++\n(?:(?:To|Cc|Subject): [^\n]*+\n){0,3}Sent: |_{20,}+ *+\n\s*+From: )",
    re.MULTILINE,
)


def line_above(source: str, start: int) -> str:
    """The last line of text before `start`."""
    return source[max(start - 400, 0) : start].rstrip().rpartition("\n")[2]
