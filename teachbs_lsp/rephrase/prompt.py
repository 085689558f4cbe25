"""What the language model is asked, and how its answers are read."""

import re
from collections.abc import Iterator
from itertools import count, cycle

from teachbs_lsp.prose.cleaning import plainly
from teachbs_lsp.prose.words import STAND_IN
from teachbs_lsp.rephrase.chat import Chat, Message

TEMPERATURES = (0.0, 0.6, 0.6)  # A request for each, since Ollama gives one answer at a time.
_MOST_TOKENS = 2048  # Room for a model that reasons first.
# Told to "rewrite", a small model swaps words for synonyms and invents facts. Told to correct, it keeps closer.
_TASK = (
    "You are a careful proofreader. Correct the grammar, punctuation and word order. "
    "Use the writer's own words: no synonyms, nothing added, nothing left out. "
    "Copy symbols such as X1 unchanged. Reply with the sentence only."
)
_REQUEST = "Correct the grammar, keeping the same words: "
# They show the faults that are left when our own fixes have been made.
_EXAMPLES = (
    (
        "There are many ways for making the cleaning of oven, some of them are cheap.",
        "There are many ways to clean an oven; some of them are cheap.",
    ),
    ("If X1 is empty the loading of file is done by X2 function.", "If X1 is empty, the X2 function loads the file."),
    (
        "Also people, who live in this town, do not know where can they buy not expensive tickets on train.",
        "Also, people who live in this town do not know where they can buy train tickets that are not expensive.",
    ),
    (
        "To my sister it was very hard the finding of good job in the 2010 year.",
        "It was very hard for my sister to find a good job in 2010.",
    ),
)
_REASONING = re.compile(r"(?is).*(?:</(?:think|thinking|thought|reasoning)>|\[/think\]|<\|message\|>)")
_UNFINISHED_REASONING = re.compile(r"(?i)<(?:think|thinking|thought|reasoning)>|\[think\]")
_LABEL = re.compile(r"(?i)^(?:[-*•] |\d[.)] |\**[^:]{0,40}\b(?:rewrit\w+|rephras\w+|corrected|answer)\b[^:]{0,30}:\**)")
_WRAPPED = re.compile(r"(\*\*|[\"'`*])(.+)\1")
_MOST_LINES = 3


def _letter(sentence: str) -> str:
    """For placeholders that the sentence's own words cannot be taken for."""
    return next(letter for size in count(1) if not re.search(rf"{(letter := 'X' * size)}\d", sentence))


def _messages(sentence: str) -> list[Message]:
    numbers, letter = count(1), _letter(sentence)
    turns = [text for example in _EXAMPLES for text in example]
    turns.append(re.sub(STAND_IN, lambda _: f"{letter}{next(numbers)}", sentence))
    roles = cycle([("user", _REQUEST), ("assistant", "")])
    chat = ({"role": role, "content": opening + text} for text, (role, opening) in zip(turns, roles, strict=False))
    return [{"role": "system", "content": _TASK}, *chat]


def _lines(answer: str, sentence: str) -> Iterator[str]:
    answer = answer[reasoning.end() :] if (reasoning := _REASONING.match(answer)) else answer
    for line in () if _UNFINISHED_REASONING.search(answer) else answer.splitlines():
        line = " ".join(plainly(line).split())
        line = line if _LABEL.match(sentence) else _LABEL.sub("", line).strip()
        if (wrapped := _WRAPPED.fullmatch(line)) and not sentence.startswith(wrapped[1]):
            line = wrapped[2]
        if line and line.isprintable() and STAND_IN not in line:
            yield line


def rewrites_in(answer: str, sentence: str) -> list[str]:
    """The lines that may be rewrites of the sentence, as prose. Remarks around them will not pass the guard.

    Each has all the placeholders in their order, since code and maths stay where they are in the source.
    """
    placeholder = re.compile(rf"\b{_letter(sentence)}(\d+)\b")
    expected = [str(at + 1) for at in range(sentence.count(STAND_IN))]
    lines = [line for line in _lines(answer, sentence) if placeholder.findall(line) == expected]
    ends = lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], lines[-1]]
    return [placeholder.sub(STAND_IN, line) for line in ends]


def ask(chat: Chat, sentence: str, attempt: int) -> list[str]:
    """`attempt` is an index of `TEMPERATURES`. It is the seed too, so that a run can be repeated."""
    answer = chat.complete(_messages(sentence), TEMPERATURES[attempt], attempt, _MOST_TOKENS)
    return rewrites_in(answer, sentence)
