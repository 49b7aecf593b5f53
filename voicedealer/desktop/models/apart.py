"""Runs one heavy function in a process of its own, and waits for it."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar

from voicedealer.desktop.worker import Worker

R = TypeVar("R")


def apart(function: Callable[..., R], *arguments: Any) -> R:
    with closing(Worker(object)) as worker:
        return worker.call(_run, function, arguments).result()


def _run(_: object, function: Callable[..., R], arguments: tuple[Any, ...]) -> R:
    return function(*arguments)
