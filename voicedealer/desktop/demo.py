"""One short round with synthetic actors. Their lines are scripted; the Dealer really listens."""

import time

import numpy as np

from voicedealer.audio import EAR_RATE, VOICE_RATE, Samples, resample
from voicedealer.desktop.sound.ports import Block, Output, Playing
from voicedealer.desktop.voice.voice import Voice
from voicedealer.engine.cards import Drama, Keyword, Twist
from voicedealer.engine.game import Hold
from voicedealer.engine.roster import Roster
from voicedealer.games.bhasadd.state import Phase, Piles, Settings, State
from voicedealer.language.commands import understand
from voicedealer.table.display import Display
from voicedealer.table.loop import Table

KEYWORDS = ("umbrella", "elephant", "chocolate")
OPENING = State(
    settings=Settings(scenes=1, tutorial=False, scene_seconds=27),
    piles=Piles(
        (Drama("A guest arrives one day late for a wedding.", ("a guest", "the bride")),),
        tuple(Keyword(word) for word in KEYWORDS),
        (Twist("You are both secret agents."),),
    ),
    roster=Roster(2, (), ("Tigers", "Peacocks")),
)
SCENE = (
    ("Guest", "I am sorry that I am late. I had to go back for my umbrella."),
    ("Bride", "The wedding was yesterday. Even the elephant was on time."),
    ("Guest", "But I have brought you a very large box of chocolate."),
)
AFTER_THE_TWIST = (("Bride", "I know that there is a camera in your umbrella."),)
GUESSES = (
    "Dealer, we guess elephant, camera, yesterday.",
    "Dealer, we guess umbrella, elephant, wedding.",
)
_PITCH = {"Guest": 0.94, "Bride": 1.1, "Tigers": 0.94, "Peacocks": 1.05}
PATIENCE = 6.0


class Nowhere:
    """The loudspeaker of a computer that has none: every sound is over at once."""

    lead = 0.0

    def working(self) -> bool:
        return True

    def play(self, samples: Samples, at: float) -> Playing:
        return Playing(at, at)


class Actors(Display):
    """They stand in for the microphone, and watch the table like anyone else."""

    def __init__(self, table: Table, voice: Voice, loudspeaker: Output) -> None:
        self._table = table
        self._voice = voice
        self._loudspeaker = loudspeaker
        self._lines: list[tuple[str, str]] = []
        self._saying: Samples = np.zeros(0, np.float32)
        self._clock = time.monotonic()
        self._hiss = np.random.default_rng(0)
        self._asked: tuple[str, float] | None = None
        self._last_reply: object = None
        table.displays.append(self)

    def working(self) -> bool:
        return True

    def read(self) -> list[Block]:
        now = time.monotonic()
        size = int((now - self._clock) * EAR_RATE)
        block = Block(self._clock, self._hiss.normal(0, 0.001, size).astype(np.float32))
        spoken, self._saying = self._saying[:size], self._saying[size:]
        block.samples[: len(spoken)] += spoken
        self._clock = block.end
        listening = self._table.ears and self._table.ears.listener.ready
        if self._lines and listening and not len(self._saying):
            self._speak(*self._lines.pop(0))
        if self._asked and now > self._asked[1] and not self._table.announcer.busy(now):
            self._type(self._asked[0])
        return [block] if size else []

    def waiting(self) -> None:
        game = self._table.game
        state: State = game.state
        round = state.round
        moment = (game.stage.key, game.hold, game.huddle.open, round.twist_called, round.slips)
        if moment == self._last_reply:
            return
        self._last_reply, self._asked = moment, None
        match state.phase:
            case _ if game.hold is Hold.ENDING:
                self._lines = [("Tigers", "Yes.")]
            case Phase.DEAL | Phase.PREP:
                self._lines = [("Tigers", "Dealer, we are ready.")]
            case Phase.SCENE:
                self._lines = list(AFTER_THE_TWIST if round.twist_called else SCENE)
            case Phase.GUESSING if round.slips > 1:
                self._type(GUESSES[len(round.chances) % 2])
            case Phase.GUESSING:
                self._lines = [("Peacocks", GUESSES[len(round.chances) % 2])]
            case Phase.READ_BACK:
                meant = GUESSES[len(round.chances) % 2]
                self._lines = [
                    ("Peacocks", "Yes." if all(w in meant for w in round.draft) else "No.")
                ]
            case Phase.ASK_KEPT:
                self._lines = [("Tigers", "Yes.")]
            case Phase.AUDIT:
                self._lines = [("Tigers", "Dealer, end the game.")]

    def _speak(self, who: str, text: str) -> None:
        sound = resample(self._voice.render(text).result(), VOICE_RATE * _PITCH[who], VOICE_RATE)
        sound = np.pad(sound, (VOICE_RATE // 4, VOICE_RATE // 3))
        sound *= 0.5
        self._loudspeaker.play(sound, self._clock + self._loudspeaker.lead)
        self._saying = resample(sound, VOICE_RATE, EAR_RATE)
        self._show(f"{who}: {text}")
        if not self._table.game.stage.in_scene:
            self._asked = (text, self._clock + len(sound) / VOICE_RATE + PATIENCE)

    def _type(self, text: str) -> None:
        self._asked = None
        self._show("(The Dealer did not catch that, so it is typed.)")
        if action := understand(text, self._table.game.expecting, typed=True):
            self._table.press(action)

    def _show(self, text: str) -> None:
        for display in self._table.displays:
            display.note(text)
