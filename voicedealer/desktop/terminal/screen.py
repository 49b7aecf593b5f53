"""Plain scrolling lines, because screen readers lose their place in full-screen programs."""

import os
from collections.abc import Sequence
from typing import TextIO

import colorama

# A secret is shown on the alternate screen, which has no scrollback; some terminals keep one all
# the same, so that is erased too.
_OPEN_PRIVATE = "\x1b[?1049h"
_WIPE = "\x1b[H\x1b[2J\x1b[3J"
_CLOSE_PRIVATE = "\x1b[?1049l"
_ERASE_LINE = "\r\x1b[K"


class Screen:
    def __init__(self, out: TextIO) -> None:
        colorama.just_fix_windows_console()  # or the wipe would be printed, and not done
        self._out = out
        self._held: list[str] | None = None  # public lines printed while a secret is showing
        self._entry = ""

    @property
    def can_wipe(self) -> bool:
        return self._out.isatty() and os.environ.get("TERM") != "dumb"

    def print(self, text: str, *, keep: bool = True) -> None:
        if keep and self._held is not None:
            self._held.append(text)
        self._write(f"{_ERASE_LINE if self._entry else ''}{text}\n{self._entry}")

    def entry(self, text: str) -> None:
        """The line being typed. Only the change is written, so a screen reader says just that."""
        if self.can_wipe:
            grown = text.startswith(self._entry)
            self._write(text[len(self._entry) :] if grown else _ERASE_LINE + text)
            self._entry = text

    def confide(self, lines: Sequence[str]) -> None:
        assert self.can_wipe, "a secret is never written where it would stay"
        opening = _OPEN_PRIVATE if self._held is None else ""
        self._held = self._held or []
        self._write(opening + _WIPE + "\n\n".join(lines) + "\n\n")

    def conceal(self) -> None:
        if self._held is not None:
            held, self._held = self._held, None
            self._write(_WIPE + _CLOSE_PRIVATE + "".join(f"{line}\n" for line in held))

    def _write(self, text: str) -> None:
        self._out.write(text)
        self._out.flush()
