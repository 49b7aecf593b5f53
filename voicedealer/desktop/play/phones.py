"""Serves the page: from the start with --phones, or once people ask for it."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from voicedealer.desktop.ears.listener import Listener
from voicedealer.desktop.play.choices import Choices
from voicedealer.desktop.runner import Adapter, Runner
from voicedealer.desktop.voice.voice import Voice
from voicedealer.desktop.web.hub import Hub
from voicedealer.desktop.web.server import Server
from voicedealer.desktop.web.sound import PageSound
from voicedealer.engine.effects import say
from voicedealer.errors import Problem
from voicedealer.table.inputs import News
from voicedealer.table.outputs import Code, Invite, Output


class Phones(Adapter):
    def __init__(
        self, runner: Runner, choices: Choices, sound: PageSound, note: Callable[[str], None]
    ) -> None:
        self._runner, self._choices, self._sound, self._note = runner, choices, sound, note
        self.hub: Hub | None = None
        self._serve: Callable[[Hub], object] = lambda _: None

    def invite(self, *, local: bool = False) -> None:
        runner = self._runner
        self.hub = Hub(
            runner, self._choices.port, runner.table.lobby.notes, self._sound, local=local
        )
        self._serve(self.hub)
        runner.send(self.hub.invitation)

    def serve(self, stack: ExitStack, voice: Voice | None, ears: Listener | None) -> None:
        """Pages wait at the open port until the ears are there, to take their dictation."""
        self._serve = lambda hub: stack.enter_context(closing(Server(hub, voice, ears)))
        if self.hub:
            self._serve(self.hub)

    def take(self, output: Output) -> None:
        if self.hub:
            self.hub.take(output)
        match output:
            case Code() if self.hub:
                for line in self.hub.directions(picture=not self._choices.screen_reader):
                    self._note(line)
            case Invite():
                try:
                    self.invite()
                except Problem as problem:
                    self._runner.send(News(say("verbatim", text=str(problem))))

    def poll(self) -> None:
        if self.hub:
            self.hub.poll()
