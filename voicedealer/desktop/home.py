"""Where VoiceDealer keeps what it stores."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from voicedealer.errors import Problem


def home() -> Path:
    chosen = os.environ.get("VOICEDEALER_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("voicedealer", appauthor=False)


@contextmanager
def only_copy() -> Iterator[None]:
    """Two Dealers would answer each other, and write over each other's saved game."""
    import filelock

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
