"""Made-up evidence: models that say what a test tells them to, under the real engine.

Notes in braces are about the unit before them, and a number after a colon is a chance (0.99 if left out):

    She{PRP} go{VBP s-form} to{+the:0.6} shop at{=on ~on ~by:0.1 loss:9} Monday.

    VBP       a part of speech              +the     an insertion here, which may be at the very start
    s-form    an action of the tagger       ~on      a word that the masked LM would put here
    =on       replace by a listed word      loss:9   the masked LM's loss
    no-verb   a kind of fragment

The models find nothing wrong with any other text, so a corrected sentence needs notes only if it has more errors.
"""

import math
import random
import re
from types import SimpleNamespace

from teachbs_lsp.core.settings import Settings
from teachbs_lsp.engine.analysis import Analysis, Snapshot
from teachbs_lsp.engine.checker import Checker
from teachbs_lsp.engine.profile import Profile
from teachbs_lsp.models.masked import Filler, Masked
from teachbs_lsp.models.opinion import Opinion
from teachbs_lsp.models.tagging import ACTIONS, FRAGMENTS, INSERTIONS, TAGS, UNIT
from teachbs_lsp.models.turns import Threads
from teachbs_lsp.prose.blocks import Kind
from teachbs_lsp.prose.formats import require_format
from teachbs_lsp.rules.evidence import Evidence
from teachbs_lsp.workspace.store import SqliteStore

_NOTES = re.compile(r"\{([^{}]*)\}")


def plain(noted):
    return _NOTES.sub("", noted)


def _likeliest_first(chances):
    return dict(sorted(chances.items(), key=lambda pair: -pair[1]))


class _Sentence:
    def __init__(self, text, noted=""):
        self.starts = [unit.start() for unit in UNIT.finditer(text)]
        count = len(self.starts)
        tags, fragment, self.losses = ["OTHER"] * count, {}, [1.0] * count
        actions, words, insertions, self.fillers = ([{} for _ in range(count + more)] for more in (0, 0, 1, 0))
        for notes in _NOTES.finditer(noted):
            at = len(UNIT.findall(plain(noted[: notes.start()]))) - 1
            for note in notes[1].split():
                name, number = re.fullmatch(r"(.+?)(?::([\d.]+))?", note).groups()
                chance = float(number or 0.99)
                if name in TAGS:
                    tags[at] = name
                elif name in ACTIONS:
                    actions[at][name] = chance
                elif name in FRAGMENTS:
                    fragment[name] = chance
                elif name == "loss":
                    self.losses[at] = chance
                elif name[0] == "+":
                    insertions[at + 1][name[1:]] = chance
                else:
                    {"=": words, "~": self.fillers}[name[0]][at][name[1:]] = chance
        for at, listed in enumerate(words):
            if listed:
                actions[at]["replace"] = total = sum(listed.values())
                words[at] = {word: chance / total for word, chance in listed.items()}
        suspicion = [min(sum(actions[at].values()) + sum(insertions[at].values()), 1) for at in range(count)]
        ordered = ([_likeliest_first(each) for each in part] for part in (actions, words, insertions))
        self.opinion = Opinion(tags, suspicion, *ordered, _likeliest_first(fragment))


class Models:
    """Takes sentences with notes. `asked` has every text that a model was asked about."""

    tagger = None
    identity = "made up"

    def __init__(self, *noted, has_tagger=True):
        self.has_tagger, self.asked = has_tagger, []
        self._sentences = {plain(each): _Sentence(plain(each), each) for each in noted}

    def _about(self, text):
        self.asked.append(text)
        if text not in self._sentences:
            self._sentences[text] = _Sentence(text)
        return self._sentences[text]

    def opinion(self, text):
        assert self.has_tagger
        return self._about(text).opinion

    def masked(self, text, words):
        return [Masked((said := self._about(text)).losses[said.starts.index(w.start)], 1, (), ()) for w in words]

    def fillers(self, text, word):
        said = self._about(text)
        chances = _likeliest_first(said.fillers[said.starts.index(word.start)])
        return [Filler(filler, math.log(chance)) for filler, chance in chances.items()]

    def similarity(self, first, second):
        return 0.5


class Erratic(Models):
    """Has a random opinion of every sentence."""

    def _about(self, text):
        chance = random.Random(text)
        insertions = [f"+{word}" for word in INSERTIONS[1:12]]
        edits = [*ACTIONS[1:], *["delete"] * 3, "=the", "=is", "=do", "=a", "=house", *FRAGMENTS[1:], *insertions]

        def note(choices):
            return f"{{{chance.choice(choices)}:{chance.choice([0.2, 0.6, 0.99])}}}" * (chance.random() < 0.25)

        if text not in self._sentences:
            noted = UNIT.sub(lambda unit: f"{unit[0]}{{{chance.choice(TAGS)}}}{note(edits)}", text)
            self._sentences[text] = _Sentence(text, note(insertions) + noted)
        return super()._about(text)


class MadeUpChecker(Checker):
    tagger_problem = None

    def __init__(self, models=None):
        self.threads, self.store, self.models = Threads(1), SqliteStore(None), models or Models()
        self.model = SimpleNamespace(is_default=True, installation=SimpleNamespace(backend="onnx"))

    def prepare_tagger(self, *_):
        """The made-up models have one or not, as the test says."""


def evidence(noted, *more, kind=Kind.PARAGRAPH, has_tagger=True, **settings):
    """Of the first sentence, for calling one check. The others are what it may be edited into."""
    return Evidence(plain(noted), kind, Settings(**settings), Models(noted, *more, has_tagger=has_tagger))


def snapshot(text, checker, language_id="plaintext", profile=None, **settings):
    profile = profile or Profile(Settings(**settings))
    return Snapshot(text, profile.settings.syntax(require_format(language_id)), profile, checker)


def check(text, *noted, has_tagger=True, **how):
    """All rules' findings. The sentences with notes are prose, without markup; `how` is for `snapshot`."""
    analysis = Analysis(snapshot(text, MadeUpChecker(Models(*noted, has_tagger=has_tagger)), **how))
    findings = analysis.check_all()
    for failure in analysis.failures.values():
        raise failure
    return findings
