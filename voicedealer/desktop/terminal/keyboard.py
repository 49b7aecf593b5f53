"""Key presses from a terminal, or whole lines from a pipe."""

import asyncio
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENTER, ESCAPE, BACKSPACE, INTERRUPT = "enter", "escape", "backspace", "interrupt"
_NAMED = {"c-m": ENTER, "c-j": ENTER, "escape": ESCAPE, "c-h": BACKSPACE, "c-c": INTERRUPT}
_LONE_ESCAPE = 0.05  # an escape that nothing follows so soon is the key itself


@contextmanager
def keyboard(
    on_key: Callable[[str], None], on_line: Callable[[str | None], None]
) -> Iterator[None]:
    """Both are called on another thread. A line of None is the end of the pipe."""
    if not sys.stdin.isatty():
        threading.Thread(target=_read_lines, args=(on_line,), daemon=True).start()
        yield
        return

    from prompt_toolkit.input import create_input
    from prompt_toolkit.key_binding import KeyPress

    source, loop = create_input(), asyncio.new_event_loop()
    stop = loop.create_future()

    def deliver(presses: list[KeyPress]) -> None:
        for press in presses:
            if key := _NAMED.get(press.key, press.key if len(press.key) == 1 else None):
                on_key(key)

    def ready() -> None:
        deliver(source.read_keys())
        loop.call_later(_LONE_ESCAPE, lambda: deliver(source.flush_keys()))

    async def listen() -> None:
        with source.attach(ready):
            await stop

    thread = threading.Thread(target=loop.run_until_complete, args=(listen(),), daemon=True)
    with source.raw_mode():
        thread.start()
        try:
            yield
        finally:
            loop.call_soon_threadsafe(stop.set_result, None)
            thread.join()
            loop.close()


def _read_lines(on_line: Callable[[str | None], None]) -> None:
    # Unbuffered, since a thread that is blocked in a buffered read aborts Python's exit.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:
        for line in pipe:
            on_line(line.decode(errors="replace").strip())
    on_line(None)
