"""Answers a request with the engine, under the user's own settings and dictionary as they are now."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import replace

from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.english.lexicon import is_other_language
from teachbs_lsp.languagetool.reply import CheckedText, reply
from teachbs_lsp.languagetool.request import Request
from teachbs_lsp.languagetool.turns import QueuedRequest, Turns

_SENTENCES_A_TURN = 6  # A keystroke in another program waits behind these.
_REMEMBERED_BYTES = 10_000_000
_BYTES_A_PART = 200
_Question = tuple[Request, Profile]


def _size(request: Request, answer: bytes) -> int:
    content = request.content
    return len(answer) + len(content.original) + len(content.text) + _BYTES_A_PART * len(content.parts)


class CheckService:
    """The checker's store keeps each sentence's flags. Whole replies are kept too, so that a repeat never waits."""

    def __init__(self, checker: Checker, own_profile: Callable[[], Profile]) -> None:
        self._checker, self._own_profile = checker, own_profile
        self._turns = Turns()
        self._answers: OrderedDict[_Question, bytes] = OrderedDict()
        self._remembered_bytes = 0

    async def answer(self, request: Request, has_hung_up: Callable[[], bool]) -> bytes:
        own = self._own_profile()
        if not request.wants_matches:
            return reply(request, request.language_code(own.settings), CheckedText())
        if (answer := self._answers.get(question := (request, own))) is None:
            answer = await self._turns.run(
                QueuedRequest(self._steps(request, own), len(request.content.text), has_hung_up)
            )
        self._remember(question, answer)
        return answer

    def _remember(self, question: _Question, answer: bytes) -> None:
        if question not in self._answers:
            self._answers[question] = answer
            self._remembered_bytes += _size(question[0], answer)
        self._answers.move_to_end(question)
        while self._remembered_bytes > _REMEMBERED_BYTES:
            (request, _), oldest = self._answers.popitem(last=False)
            self._remembered_bytes -= _size(request, oldest)

    def _steps(self, request: Request, own: Profile) -> Iterator[bytes | None]:
        checker, profile = self._checker, replace(own, settings=request.settings(own.settings))
        analysis = Analysis(Snapshot(request.content.text, profile.settings.syntax("plaintext"), profile, checker))
        waiting = [(placed, sentence) for placed in analysis.waiting() for sentence in analysis.unchecked(placed)]
        new = analysis.take_stored(waiting)
        for at in range(0, len(new), _SENTENCES_A_TURN):
            if at:
                yield None
            analysis.compute(new[at : at + _SENTENCES_A_TURN])
        findings, placed = analysis.check_all(), list(analysis.prose.sentences())
        foreign = sum(is_other_language(word.text for word in sentence.words) for _, sentence in placed)
        checked = CheckedText(
            findings,
            [(offset + sentence.source_span()[0], offset + sentence.source_span()[1]) for offset, sentence in placed],
            profile.settings.first_language,
            english_share=1 - foreign / max(len(placed), 1),
            is_incomplete=bool(analysis.failures or checker.tagger_problem),
        )
        yield reply(request, request.language_code(own.settings), checked)
