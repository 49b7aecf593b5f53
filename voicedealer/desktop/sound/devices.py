"""Finding the computer's sound devices."""

import os
import re
import sys
from functools import cache
from typing import Any, Literal

from voicedealer.errors import Problem

Kind = Literal["input", "output"]
KINDS: dict[str, Kind] = {"Microphones": "input", "Outputs": "output"}

# These follow whatever is plugged in, so they would move a secret to the loudspeaker.
_FOLLOWERS = re.compile(r"^(default|sysdefault|pulse|pipewire|dmix)$|Sound Mapper|Primary Sound")


@cache
def portaudio() -> Any:
    # Sound libraries mutter on the error stream, into the captions; Python keeps its own copy.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="replace")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    try:
        import sounddevice
    except OSError:
        raise Problem("PortAudio is missing. On Debian: apt install libportaudio2.") from None
    return sounddevice


def listed(kind: Kind) -> list[dict[str, Any]]:
    return [d for d in portaudio().query_devices() if d[f"max_{kind}_channels"] > 0]


def find(wanted: str | None, kind: Kind) -> dict[str, Any]:
    """A device by number or by part of its name; None is the system's default."""
    noun = "microphone" if kind == "input" else "loudspeaker"
    devices = listed(kind)
    if not devices:
        raise Problem(f"No {noun} was found. Plug one in.")
    if wanted is None:
        default = portaudio().default.device[kind]
        return next((d for d in devices if d["index"] == default), devices[0])
    exact = [d for d in devices if wanted.casefold() in (str(d["index"]), d["name"].casefold())]
    partly = [d for d in devices if wanted.casefold() in d["name"].casefold()]
    if not exact + partly:
        names = "; ".join(d["name"] for d in devices)
        raise Problem(f"No {kind} device is called {wanted}. Choose from: {names}.")
    return (exact + partly)[0]


def find_private(wanted: str, public: dict[str, Any] | None) -> dict[str, Any]:
    device = find(wanted, "output")
    # Windows lists a device several times, once with its name cut to 31 letters.
    same = public and device["name"][:31] == public["name"][:31]
    if same or _FOLLOWERS.search(device["name"]):
        raise Problem(
            f"{device['name']} is, or can become, the public loudspeaker. "
            "Name the earphones' own device; `voicedealer check` lists them."
        )
    return device
