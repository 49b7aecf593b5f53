"""What a page may send, and its parser."""

from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from voicedealer.audio import Samples
from voicedealer.engine.actions import Verb
from voicedealer.printable import printable

LONGEST_MESSAGE = 8192
LOWEST_RATE, HIGHEST_RATE = 8_000, 192_000

_Seat = Annotated[int, Field(ge=0, le=999)]
_Text = Annotated[str, Field(max_length=1000), AfterValidator(printable)]
_Word = Annotated[str, Field(max_length=60), AfterValidator(printable)]
_Seconds = Annotated[float, Field(ge=0, le=60)]


class Refused(Exception):
    """Its text is shown on the page that asked."""

    def __init__(self, text: str, status: int = 409) -> None:
        super().__init__(text)
        self.status = status


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Enter(_Message):
    do: Literal["enter"]
    code: _Word


class Ping(_Message):
    """Asks for the host's time. A page that makes sound says how long sound takes to reach it."""

    do: Literal["ping"]
    lead: _Seconds | None = None


class Mute(_Message):
    """The table page has stopped making sound, on purpose."""

    do: Literal["mute"]


class Late(_Message):
    do: Literal["late"]
    sound: int
    by: _Seconds


class Sit(_Message):
    """At a place, or at a new seat of that name; with neither, it stands up."""

    do: Literal["sit"]
    place: Literal["table", "screen"] | _Seat | None = None
    name: _Text | None = None


class Admit(_Message):
    do: Literal["admit"]
    device: int


class Remove(_Message):
    do: Literal["remove"]
    device: int


class Act(_Message):
    """It has no `by`: the host knows whose phone it is."""

    do: Literal["act"]
    verb: Verb
    step: int | None = None  # the step that the page was showing
    seat: _Seat | None = None
    number: Annotated[int, Field(ge=-99_999, le=99_999)] | None = None
    words: Annotated[tuple[_Word, ...], Field(max_length=3)] = ()
    choice: _Word | None = None
    text: _Text | None = None


class Tune(_Message):
    do: Literal["tune"]
    rate: Annotated[int, Field(ge=80, le=400)]
    volume: Annotated[int, Field(ge=10, le=100)]


class Hear(_Message):
    do: Literal["hear"]
    spell: bool = False


Message = Enter | Ping | Mute | Late | Sit | Admit | Remove | Act | Tune | Hear
_PARSER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="do")])


def parse(body: bytes) -> Message:
    try:
        return _PARSER.validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        where = " ".join(map(str, fault["loc"][1:2]))[:40] or "message"
        too_long = fault["type"].endswith("too_long")
        raise Refused(f"That {where} is {'too long' if too_long else 'not valid'}.", 400) from None


def parse_audio(body: bytes, rate: str) -> tuple[Samples, int]:
    """Mono, 16 bits, little-endian, at the page's own sample rate."""
    known = rate.isascii() and rate.isdecimal() and len(rate) <= 6
    if not (known and LOWEST_RATE <= int(rate) <= HIGHEST_RATE and body and len(body) % 2 == 0):
        raise Refused("That sound is not valid.", 400)
    return np.frombuffer(body, "<i2").astype(np.float32) / np.float32(2**15), int(rate)
