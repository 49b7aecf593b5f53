"""The one loop: every event goes through the rules, and every effect out to the table."""

import queue
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from voicedealer.desktop.ears.listener import Heard
from voicedealer.desktop.ears.table_ears import TableEars
from voicedealer.desktop.sound.ports import Output
from voicedealer.desktop.store.journal import Journal
from voicedealer.desktop.voice.voice import Voice
from voicedealer.engine import host
from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.effects import Effect, say
from voicedealer.engine.events import Event, PrivateWayLost, SceneHeard
from voicedealer.engine.evidence import Evidence
from voicedealer.engine.game import Game
from voicedealer.language.script import Line, Script
from voicedealer.table.announcer import Announcer
from voicedealer.table.display import Display
from voicedealer.table.errands import Errands
from voicedealer.table.timekeeper import Timekeeper

TICK = 0.02
ASLEEP = 5.0  # a turn of the loop that takes this long means that the computer slept or froze


class Table:
    """Only the loop's thread touches it; other threads go through `post`."""

    def __init__(
        self,
        game: Game[Any],
        script: Script,
        voice: Voice | None,
        loudspeaker: Output | None,
        *,
        journal: Journal | None = None,
        clock: Callable[[], float] = time.monotonic,
        calendar: Callable[[], float] = time.time,
    ) -> None:
        self.game = game
        self.journal = journal
        self.script = script
        self.now = clock
        self.displays: list[Display] = []
        self.ears: TableEars | None = None
        self.typing_until = 0.0  # the clock waits for a typed sentence, as it does for the Dealer
        secret_lost = partial(self.send, PrivateWayLost())
        self.announcer = Announcer(script, voice, loudspeaker, self._caption, secret_lost)
        self.announcer.wake = partial(self.post, lambda: None)
        self.timekeeper = Timekeeper(self.announcer)
        self.errands = Errands(self)
        self._calendar = calendar
        self._inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._step_began = clock()
        self._last_turn: tuple[float, float] | None = None
        self._was_busy = True
        self._saving = True
        self._loudspeaker_works = loudspeaker is not None and loudspeaker.working()

    @property
    def finished(self) -> bool:
        return self.game.over and not self.announcer.busy(self.now())

    def post(self, job: Callable[[], None]) -> None:
        self._inbox.put(job)

    def send(self, event: Event) -> None:
        self.post(partial(self.handle, event))

    def on_heard(self, heard: Heard) -> None:
        self.post(partial(self._obey, heard))

    def change_game(self, game: Game[Any], journal: Journal, effects: Sequence[Effect]) -> None:
        self.game, self.journal = game, journal
        self.timekeeper.reset(self.now())
        self.perform(effects)

    def run(self) -> None:
        while not self.finished:
            self.turn(wait=TICK)

    def turn(self, wait: float = 0) -> None:
        # Asked before the inbox is emptied, so that a sentence is always in one or the other.
        pending = self.ears.listener.pending_since() if self.ears else None
        try:
            self._inbox.get(timeout=wait)()
            for _ in range(self._inbox.qsize()):  # no more, so that a flood can't stall the clock
                self._inbox.get_nowait()()
        except queue.Empty:
            pass
        self._notice_sleep()
        self._listen()
        self._check_loudspeaker()
        self.announcer.tick(self.now())
        self._keep_time(pending)
        busy = self.announcer.busy(self.now())
        if self._was_busy and not busy and not self.game.over:
            for display in self.displays:
                display.waiting()
        self._was_busy = busy

    def press(self, action: Action) -> None:
        """A key or a button. It silences the Dealer, unless it is one player's own business."""
        if action.by is not None:
            self.handle(action, hush=True)
            return
        unread = self.announcer.more_to_say
        self.announcer.hush(self.now())
        # "Ready" to a question that nobody has seen yet could show a secret to the whole room.
        if not (unread and action.verb is Verb.READY and not self.game.huddle.open):
            self.handle(action)

    def handle(self, event: Event, *, hush: bool = False) -> None:
        """`hush` drops what the Dealer is saying, if the event makes it out of date."""
        before = self.game
        self.game, effects = host.step(before, event)
        if self.ears is None and before.stage.listen_for and not self.game.stage.in_scene:
            words = tuple(keyword.text for keyword in before.stage.listen_for)
            self.send(SceneHeard(Evidence(words, unchecked=words)))
        moved_on = self.game.stage.key != before.stage.key
        if moved_on:
            self._step_began = self.now()
        if hush and (moved_on or self.game.hold != before.hold):
            self.announcer.hush(self.now())
        if self.journal:
            self.journal.record(event, self.game)
        self.perform(effects)

    def perform(self, effects: Sequence[Effect]) -> None:
        """Nothing is announced before it is saved."""
        self._save(effects)
        self.announcer.brief = self.game.brief
        for effect in effects:
            self.errands.run(effect)
        self._was_busy |= bool(effects)
        self.timekeeper.follow(self.game.stage.clock, self.now())
        if self.ears:
            self.ears.follow(self.game.stage, self.timekeeper.watch, self.now())
            self.ears.listener.expect(self.game.expecting)
        self._changed()

    def _save(self, effects: Sequence[Effect]) -> None:
        saved = self.journal is None or self.journal.commit(effects)
        if self._saving and not saved:
            self.announcer.say(say("not_stored"))
        self._saving = saved

    def _keep_time(self, pending: float | None) -> None:
        was_running = self.timekeeper.watch.running
        event = self.timekeeper.tick(
            self.now(),
            held=self.game.hold is not None,
            talking=self.now() < self.typing_until or self.announcer.busy(self.now()),
            lead=self.announcer.lead,
            pending=pending,
        )
        if event:
            self.announcer.tick(self.now())  # a cue's caption comes before what follows from it
            self.handle(event)
        if self.timekeeper.watch.running != was_running:
            self._changed()

    def _obey(self, heard: Heard) -> None:
        action = heard.action
        # Said for a step that has passed: a late guess must not become the next team's.
        stale = heard.began < self._step_began
        late = not self.timekeeper.in_time(heard.began, heard.ended)
        if (stale or late) and action.verb in (*self.game.stage.moves, Verb.GUESS, Verb.MISHEARD):
            if action.verb is Verb.GUESS:
                self.announcer.say(say("guess_void"))
            return
        if action.verb is Verb.READY and self.game.huddle.open and self.now() < self.typing_until:
            return  # somebody else's "done" must not hand in half a bluff
        self.timekeeper.stop_from(heard.ended, self.now())
        for display in self.displays:
            display.heard(action)
        self.handle(action)

    def _notice_sleep(self) -> None:
        """Some systems stop the monotonic clock in their sleep, so the calendar is watched too."""
        last, self._last_turn = self._last_turn, (self.now(), self._calendar())
        gap = max(self._last_turn[0] - last[0], self._last_turn[1] - last[1]) if last else 0
        if last and gap > ASLEEP and self.timekeeper.watch.running:
            self.timekeeper.halt(last[0])
            self.announcer.say(say("slept"))
            self.handle(Action(Verb.PAUSE))

    def _listen(self) -> None:
        if self.ears is None:
            return
        if news := self.ears.listen(self.announcer.audible):
            self.announcer.say(news)
            if news.line == "microphone_lost" and self.game.expecting.in_scene:
                self.handle(Action(Verb.PAUSE))
        if self.ears.recording and (evidence := self.ears.recording.evidence(self.now())):
            self.handle(SceneHeard(evidence))

    def _check_loudspeaker(self) -> None:
        loudspeaker = self.announcer.loudspeaker
        works = loudspeaker is not None and loudspeaker.working()
        if self._loudspeaker_works and not works:
            self.announcer.say(say("loudspeaker_lost"))
        self._loudspeaker_works = works

    def _caption(self, line: Line, aloud: bool) -> None:
        for display in self.displays:
            display.caption(line, aloud)

    def _changed(self) -> None:
        for display in self.displays:
            display.changed()
