"""`voicedealer settings`."""

from typing import Annotated

from typer import Option


def settings(
    reset: Annotated[bool, Option("--reset", help="Go back to the defaults.")] = False,
) -> None:
    """Show what `play` remembers from its flags."""
    from voicedealer.desktop.store import settings as store

    if reset:
        store.forget()
    for name, value in (store.DEFAULTS | store.stored()).items():
        shown = {None: "default", True: "on", False: "off"}.get(value, value)
        print(f"{name.replace('_', '-')}: {shown}")
