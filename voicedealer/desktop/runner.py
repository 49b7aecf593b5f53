"""Turns the table: it brings each input with the time, and hands each output to the adapters."""

import queue
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from voicedealer.table.inputs import Input, Tick
from voicedealer.table.loop import Table
from voicedealer.table.outputs import Output

TICK = 0.02


class Adapter:
    lead = 0.0  # how soon a new sound of its could be heard

    def take(self, output: Output) -> None:
        """Every adapter is shown every output, and takes what it has a use for."""

    def poll(self) -> None:
        """Once a turn."""


class Runner:
    """Only its own thread touches the table and the adapters; others go through `post`."""

    def __init__(
        self,
        table: Table,
        clock: Callable[[], float] = time.monotonic,
        calendar: Callable[[], float] = time.time,
    ) -> None:
        self.table, self.now, self._calendar = table, clock, calendar
        self.adapters: list[Adapter] = []
        self._inbox: queue.SimpleQueue[Input | Callable[[], object]] = queue.SimpleQueue()
        self._inputs: deque[Input] = deque()
        self._sending = False

    def post(self, item: Input | Callable[[], object]) -> None:
        self._inbox.put(item)

    def send(self, input: Input) -> None:
        """An adapter's reply to an output waits until the rest of that step's are out."""
        self._inputs.append(input)
        if self._sending:
            return
        self._sending = True
        try:
            while self._inputs:
                for output in self.table.step(self._inputs.popleft(), self.now()):
                    for adapter in self.adapters:
                        adapter.take(output)
        finally:
            self._sending = False

    def turn(self, wait: float = 0) -> None:
        with suppress(queue.Empty):
            self._do(self._inbox.get(timeout=wait))
            for _ in range(self._inbox.qsize()):  # no more, so that a flood can't stall the clock
                self._do(self._inbox.get_nowait())
        self.send(Tick(self._calendar(), max(adapter.lead for adapter in self.adapters)))
        for adapter in self.adapters:
            adapter.poll()

    def _do(self, item: Input | Callable[[], object]) -> None:
        if callable(item):
            item()
        else:
            self.send(item)
