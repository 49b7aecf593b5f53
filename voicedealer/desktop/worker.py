"""An object that lives in its own process, since a native crash can't be caught in a thread."""

import contextlib
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from multiprocessing.connection import Connection
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

T = TypeVar("T")
R = TypeVar("R")
P = ParamSpec("P")


class WorkerLost(Exception):
    """The process ended before it answered."""


class Worker(Generic[T]):
    """Builds `make()` in a new process and runs calls on it in order. Nothing here blocks.

    `ready` resolves once it is built. A higher `nice` yields the cores to sound and commands.
    """

    def __init__(self, make: Callable[[], T], *, nice: int = 0) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, make, nice), daemon=True)
        self._process.start()
        theirs.close()
        self._calls: queue.SimpleQueue[tuple[Future[Any], object] | None] = queue.SimpleQueue()
        self.ready: Future[None] = Future()
        self._calls.put((self.ready, None))
        self._courier = threading.Thread(target=self._carry, daemon=True)
        self._courier.start()

    def call(
        self, method: Callable[Concatenate[T, P], R], *args: P.args, **kwargs: P.kwargs
    ) -> Future[R]:
        """Queue `method(the object, *args)`. Cancel the future to drop a call not yet begun."""
        future: Future[R] = Future()
        self._calls.put((future, (method, args, kwargs)))
        return future

    def close(self) -> None:
        self._process.kill()
        self._calls.put(None)
        self._courier.join()
        self._process.join()
        self._pipe.close()

    def _carry(self) -> None:
        for future, request in iter(self._calls.get, None):
            if not future.set_running_or_notify_cancel():
                continue
            try:
                if request is not None:
                    self._pipe.send(request)
                result, error = self._pipe.recv()
            except (EOFError, OSError):
                result, error = None, WorkerLost("its process stopped")
            if error is None:
                future.set_result(result)
            else:
                future.set_exception(error)


def apart(function: Callable[..., R], *arguments: Any) -> R:
    """Runs one heavy function in a process of its own, and waits for it."""
    with contextlib.closing(Worker(object)) as worker:
        return worker.call(_run, function, arguments).result()


def _run(_: object, function: Callable[..., R], arguments: tuple[Any, ...]) -> R:
    return function(*arguments)


def _serve(pipe: Connection, make: Callable[[], object], nice: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    # Native libraries print what they are given, and that may be a secret.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    if sys.platform != "win32":
        os.nice(nice)
    try:
        served = make()
    except Exception as error:
        pipe.send((None, error))
        return
    pipe.send((None, None))
    with contextlib.suppress(EOFError):
        while True:
            method, args, kwargs = pipe.recv()
            try:
                pipe.send((method(served, *args, **kwargs), None))
            except Exception as error:
                pipe.send((None, error))


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
