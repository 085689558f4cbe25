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
    "You are a careful proofreader. Correct the grammar and word order of each sentence so that it reads naturally. "
    "Use the writer's own words: no synonyms, no new information, nothing left out. "
    "Copy names, numbers and symbols such as X1 unchanged. Reply with the corrected sentence only."
)
_REQUEST = "Correct the grammar, keeping the same words: "
_EXAMPLES = (
    ("There is many way for to make the cleaning of a oven.", "There are many ways to clean an oven."),
    ("By X1 is done the loading of file, if X2 not is empty.", "X1 loads the file if X2 is not empty."),
    ("Also some peoples gives to this big town 2 star only.", "Also, some people give this big town only 2 stars."),
    ("To my sister was very hard the finding of good job.", "It was very hard for my sister to find a good job."),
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


def all_rewrites(chat: Chat, sentence: str) -> list[str]:
    return [text for attempt in range(len(TEMPERATURES)) for text in ask(chat, sentence, attempt)]
