"""Answers the rules' questions about words: which are hard to hear, and which mean the same."""

from collections.abc import Callable
from concurrent.futures import Future

from voicedealer.desktop.deck_library import weighed
from voicedealer.desktop.runner import Adapter, Runner
from voicedealer.engine.effects import Compare, Weigh
from voicedealer.engine.events import Compared, Weighed
from voicedealer.table.outputs import Output


class Words(Adapter):
    def __init__(
        self, runner: Runner, compare: Callable[[Compare], Future[tuple[str, ...] | None]] | None
    ) -> None:
        self._runner, self._compare = runner, compare

    def take(self, output: Output) -> None:
        match output:
            case Weigh(keywords):
                self._runner.send(Weighed(tuple(k.text for k in keywords if weighed(k).hard)))
            case Compare() if self._compare:
                close = self._compare(output)
                close.add_done_callback(lambda done: self._runner.post(Compared(done.result())))
            case Compare():
                self._runner.send(Compared(None))
