"""The hash by which GitHub's code scanning follows an alert from one commit to the next.

Its upload action computes the same, and warns about a result whose hash differs.
"""

import re
import struct
from collections import Counter
from collections.abc import Container

_WINDOW = 100  # UTF-16 code units from the start of the line, without spaces and tabs.


def line_hashes(text: str, wanted: Container[int]) -> dict[int, str]:
    """For the `wanted` lines, from 1. The number after the colon tells lines with the same hash apart."""
    lines = re.split(r"\r\n?|\n", text)
    units = [f"{line}\n".replace(" ", "").replace("\t", "").encode("utf-16-le", "surrogatepass") for line in lines]
    data = b"".join(units)[:-2] + b"\xff\xff" + bytes(2 * _WINDOW)
    seen: Counter[bytes] = Counter()
    hashes, start = {}, 0
    for number, line in enumerate(units, 1):
        seen[window := data[start : start + 2 * _WINDOW]] += 1
        start += len(line)
        if number in wanted:
            value = 0
            for unit in struct.unpack(f"<{_WINDOW}H", window):
                value = (value * 37 + unit) % 2**64
            hashes[number] = f"{value:x}:{seen[window]}"
    return hashes
