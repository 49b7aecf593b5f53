"""Carries out each effect that the rules ask for."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from voicedealer.desktop.home import home
from voicedealer.desktop.sound.ports import Output
from voicedealer.engine.effects import (
    Compare,
    Conceal,
    Effect,
    PlayBack,
    ResetClocks,
    SaveScene,
    Say,
    SayTime,
    Tell,
    Way,
    Weigh,
    say,
)
from voicedealer.engine.events import Compared, Weighed
from voicedealer.language.hardness import hard_to_hear
from voicedealer.table.display import Display

if TYPE_CHECKING:
    from voicedealer.table.loop import Table

Comparer = Callable[[Compare], Future[tuple[str, ...] | None]]


class Errands:
    def __init__(self, table: "Table") -> None:
        self.earphones: Output | None = None
        self.comparer: Comparer | None = None
        self.private_screen: Display | None = None  # when one display alone is being passed
        self._table = table

    def run(self, effect: Effect) -> None:
        table = self._table
        match effect:
            case Say():
                table.announcer.say(effect)
            case Tell():
                self._tell(effect)
            case Conceal():
                table.announcer.hush(table.now(), secrets_only=True)
                for display in table.displays:
                    display.conceal()
            case SayTime():
                left = table.timekeeper.left(table.now())
                line = say("no_clock") if left is None else say("time_left", seconds=round(left))
                table.announcer.say(line)
            case ResetClocks():
                table.timekeeper.reset(table.now())
            case PlayBack() | SaveScene():
                self._use_recording(effect)
            case Weigh(keywords):
                table.send(Weighed(tuple(k.text for k in keywords if hard_to_hear(k))))
            case Compare() if self.comparer:
                close = self.comparer(effect)
                close.add_done_callback(lambda done: table.send(Compared(done.result())))
            case Compare():
                table.send(Compared(None))

    def _tell(self, tell: Tell) -> None:
        table = self._table
        table.announcer.hush(table.now(), secrets_only=True)
        if tell.way is Way.SCREEN:
            lines = [table.script.line(words) for words in tell.lines]
            for display in [self.private_screen] if self.private_screen else table.displays:
                display.confide(lines)
            return
        for words in tell.lines:
            if tell.way is Way.WHISPER:
                table.announcer.whisper(words)
            else:
                assert self.earphones, "this way is only offered with earphones"
                table.announcer.confide(words, self.earphones)

    def _use_recording(self, effect: PlayBack | SaveScene) -> None:
        table = self._table
        recording = table.ears.recording if table.ears else None
        if recording is None or recording.keywords != effect.scene:
            table.announcer.say(say("no_recording"))
        elif isinstance(effect, PlayBack):
            table.announcer.play(recording.excerpt(effect.start, effect.end))
        else:
            try:
                path = recording.save(home() / "recordings")
            except (OSError, RuntimeError):  # libsndfile reports a full disk as the latter
                table.announcer.say(say("not_saved"))
                return
            table.announcer.say(say("saved"))
            for display in table.displays:
                display.note(f"Saved as {path}")
