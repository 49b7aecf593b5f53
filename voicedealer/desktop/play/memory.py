"""What the store holds for tonight. Whatever is wrong with it, there is a game."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import filelock

from voicedealer.desktop.home import home
from voicedealer.desktop.play.choices import Choices
from voicedealer.desktop.store import database, games, settings
from voicedealer.engine.effects import Say, say
from voicedealer.errors import Problem


@dataclass
class Memory:
    settings: dict[str, Any] = field(default_factory=dict)
    times_dealt: dict[str, int] = field(default_factory=dict)
    unfinished: games.Saved | None = None
    news: list[Say] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def recall(choices: Choices) -> Memory:
    memory = Memory()
    try:
        memory.settings = settings.stored()
        memory.times_dealt = games.times_dealt()
        if not choices.new and (id := games.unfinished(choices.game)):
            memory.unfinished = games.load(id)
    except database.Damaged:
        with suppress(OSError):
            memory.notes.append(f"The damaged file is now {database.set_aside()}.")
            memory.news.append(say("store_damaged"))
    except database.StoreProblem as problem:
        memory.notes.append(str(problem))
        memory.news += [say("store_newer")] if isinstance(problem, database.Newer) else []
    return memory


@contextmanager
def only_copy() -> Iterator[None]:
    """Two Dealers would answer each other, and write over each other's saved game."""
    lock = filelock.FileLock(home() / "play.lock", timeout=0, mode=0o600)
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise Problem(
            "VoiceDealer is already playing on this computer. Use that window, or end it first."
        ) from None
    except OSError:
        pass  # where nothing can be written, nothing can be overwritten
    try:
        yield
    finally:
        lock.release()
