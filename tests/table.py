"""A table on a fake clock: the real loop, rules and script, with no sound device and no ears."""

from concurrent.futures import Future

import numpy as np

from voicedealer.desktop.ears.listener import Heard
from voicedealer.desktop.sound.ports import Playing
from voicedealer.desktop.store import games
from voicedealer.engine.cards import Drama, Keyword, Twist
from voicedealer.engine.effects import Way
from voicedealer.engine.events import Reopened, SceneHeard
from voicedealer.engine.evidence import Evidence, Use
from voicedealer.engine.huddle import Huddle
from voicedealer.engine.roster import Roster
from voicedealer.games.bhasadd.rulebook import RULES
from voicedealer.games.bhasadd.state import Phase, Piles, Settings, State
from voicedealer.language.commands import understand
from voicedealer.language.script import Script
from voicedealer.names import TEAM_NAMES
from voicedealer.table.display import Display
from voicedealer.table.loop import Table

WORDS = [
    "mango", "ladder", "visa", "pillow", "walrus", "cactus",
    "trumpet", "helmet", "biscuit", "volcano", "pumpkin", "magnet",
]  # fmt: skip
DRAMAS = tuple(
    Drama(f"Situation {n} unfolds.", (f"hero {n}", f"villain {n}")) for n in range(1, 31)
)
TWISTS = tuple(Twist(f"Upset {n} happens.") for n in range(1, 31))


def opening(teams=2, keywords=WORDS, dramas=DRAMAS, twists=TWISTS, **settings):
    cards = tuple(word if isinstance(word, Keyword) else Keyword(word) for word in keywords)
    settings = Settings(**{"tutorial": False, **settings})
    roster = Roster(25, TEAM_NAMES, TEAM_NAMES[:teams])
    return State(settings=settings, piles=Piles(dramas, cards, twists), roster=roster)


def evidence(words, counts, **more):
    uses = tuple(
        Use(word, at, at + 0.5, word, f"a fine {word} indeed", 1.0)
        for place, (word, count) in enumerate(zip(words, counts, strict=True))
        for at in range(10 + place * 20, 10 + place * 20 + count * 5, 5)
    )
    return Evidence(tuple(words), uses, **more)


class FakeVoice:
    """Two samples stand for a text, so that a FakeOutput can tell what it was given."""

    def __init__(self):
        self.texts = []

    def render(self, text, pace=1.0, *, secret=False):
        self.texts.append(text)
        sound = Future()
        sound.set_result(np.array([1, len(self.texts) / 10_000], np.float32))
        return sound


class FakeOutput:
    lead = 0.05

    def __init__(self, voice):
        self.voice = voice
        self.plugged_in = True
        self.played = []  # text, loudness, Playing

    def working(self):
        return self.plugged_in

    def play(self, samples, at):
        text = self.voice.texts[round(samples[1] / samples[0] * 10_000) - 1] if samples[0] else ""
        playing = Playing(at, at + 0.3 * max(1, len(text.split())))
        self.played.append((text, float(samples[0]), playing))
        return playing

    @property
    def text(self):
        return " ".join(text for text, _, playing in self.played if playing.end > playing.start)

    def start_of(self, text):
        return next(p.start for said, _, p in self.played if said == text and p.end > p.start)


class FakeEars:
    """Stands for both the table's ears and their listener: it only knows if somebody is talking."""

    recording = since = None

    def __init__(self):
        self.listener = self

    def pending_since(self):
        return self.since

    def expect(self, *_):
        pass

    follow = listen = expect


class FakeTable(Display):
    def __init__(
        self,
        state=None,
        *,
        way=Way.WHISPER,
        brief=False,
        rules=RULES,
        saved=False,
        reopen=None,
        **settings,
    ):
        """A `saved` game goes into the store; `reopen` is the number of one that is in it."""
        self.time = 100.0
        self.voice = FakeVoice()
        self.loudspeaker, self.earphones = FakeOutput(self.voice), FakeOutput(self.voice)
        state, huddle = state or opening(**settings), Huddle(way, tuple(Way))
        stored, effects = games.start(rules.name, state, huddle, brief)
        if reopen:
            stored, effects = games.load(reopen), []
        self.lines, self.secret_screen = [], None
        self.table = Table(
            stored.game,
            Script(0),
            self.voice,
            self.loudspeaker,
            journal=stored.journal if saved or reopen else None,
            clock=lambda: self.time,
            calendar=lambda: self.time,
        )
        self.table.errands.earphones = self.earphones
        self.table.ears = FakeEars()
        self.table.displays.append(self)
        self.table.perform(effects)
        if reopen:
            self.table.handle(Reopened(huddle.way, huddle.ways, brief))
        self.listen()

    def caption(self, line, aloud):
        self.lines.append(line)

    def confide(self, lines):
        self.secret_screen = " ".join(line.shown for line in lines)

    def conceal(self):
        self.secret_screen = None

    @property
    def state(self):
        return self.table.game.state

    @property
    def phase(self):
        return self.state.phase

    @property
    def keywords(self):
        return [keyword.text for keyword in self.state.round.keywords]

    @property
    def scores(self):
        stage = self.table.game.stage
        return dict(zip(stage.roster.names, stage.scores, strict=True))

    @property
    def public(self):
        return " ".join(line.shown for line in self.lines)

    @property
    def left(self):
        return self.table.timekeeper.left(self.time)

    def tick(self):
        self.time += 0.05
        self.table.turn()

    def wait(self, seconds):
        until = self.time + seconds
        while self.time < until:
            self.tick()

    def wait_for(self, *phases):
        """Returns how long that took, and then lets the Dealer finish talking."""
        began = self.time
        while self.phase not in phases:
            assert self.time < began + 1000, f"stuck at {self.phase}"
            self.tick()
        took = self.time - began
        self.listen()
        return took

    def listen(self):
        self.tick()
        while self.table.announcer.busy(self.time):
            self.tick()

    def say(self, text, *, took=0.0):
        """Speak to the Dealer. Returns its public reply."""
        seen, began = len(self.lines), self.time
        self.table.ears.since = began
        self.wait(took)
        self.table.ears.since = None
        if action := understand(text, self.table.game.expecting):
            self.table.on_heard(Heard(action, began, self.time))
        self.listen()
        return " ".join(line.shown for line in self.lines[seen:])

    def take_cards(self):
        self.say("Dealer, ready")
        self.say("ready")

    def play_scene(self, counts=(2, 1, 1), **heard):
        """From the deal to EXPOSE. With no counts, the ears have not reported yet."""
        if self.phase is Phase.DEAL:
            self.take_cards()
        if self.phase is Phase.PREP:
            self.say("Dealer, ready")
        self.wait_for(Phase.GUESSING, Phase.CLAIM)
        if counts:
            self.hear(counts, **heard)

    def hear(self, counts, **more):
        self.table.handle(SceneHeard(evidence(self.keywords, counts, **more)))
        self.listen()

    def guess(self, *words):
        self.say(f"Dealer, we guess {', '.join(words)}")
        return self.say("yes")

    def finish_round(self):
        self.wait_for(Phase.AUDIT)
        self.say("Dealer, ready")
        return self.scores
