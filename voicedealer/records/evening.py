"""An evening as it is saved, so that a restart loses none of it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from voicedealer.engine.evening import Evening, Result
from voicedealer.records.journal import Notes, to_json


@dataclass(frozen=True)
class Tonight:
    evening: Evening = field(default_factory=Evening)
    notes: Notes = field(default_factory=dict)  # the phones' ports, code and seats
    results: Sequence[Result] = ()  # these are saved as games, whose notes name the evening


def write(evening: Evening, notes: Notes) -> str:
    return to_json({"evening": evening, "notes": notes})


def read(text: str) -> Tonight:
    data = json.loads(text)
    return Tonight(TypeAdapter(Evening).validate_python(data["evening"]), data["notes"])
