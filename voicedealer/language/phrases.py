"""The commands of commands.toml, with each template spelt out into the phrases that it allows."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files

from voicedealer.engine.actions import Expecting, Verb

NAME = "dealer"
OPEN_SLOTS = ("{word}", "{words}", "{text}")  # these end a phrase, and may hold any word


@dataclass(frozen=True)
class Phrase:
    verb: Verb
    parts: tuple[str, ...]  # words and {slots}
    choice: str | None = None


@dataclass(frozen=True)
class Command:
    help: str
    does: str
    key: str | None
    typed: str | None
    say: tuple[Phrase, ...]
    scene: tuple[Phrase, ...]
    answer: tuple[Phrase, ...]


def addressed_phrases(expecting: Expecting) -> list[Phrase]:
    """What the Dealer hopes to hear after its name."""
    if expecting.in_scene:
        return [p for verb, c in COMMANDS.items() if verb in expecting.commands for p in c.scene]
    orders = expecting.commands - expecting.answers
    commands = [p for verb, c in COMMANDS.items() if verb in orders for p in c.say]
    return _answers(expecting) + commands


def bare_phrases(expecting: Expecting) -> list[Phrase]:
    """What counts without the Dealer's name."""
    return [
        phrase
        for phrase in _answers(expecting)
        if not (expecting.wary and phrase.verb is Verb.READY and "ready" not in phrase.parts)
    ]


def _answers(expecting: Expecting) -> list[Phrase]:
    answers = frozenset() if expecting.in_scene else expecting.answers
    return [p for verb, c in COMMANDS.items() if verb in answers for p in c.say + c.answer]


def expand(template: str) -> Iterator[str]:
    """Every sentence that a template allows."""
    innermost = re.search(r"[(\[]([^()\[\]]*)([)\]])", template)
    if innermost is None:
        yield template
        return
    for option in innermost[1].split("|") + [""] * (innermost[2] == "]"):
        yield from expand(template[: innermost.start()] + option + template[innermost.end() :])


def _phrases(verb: Verb, templates: list[str]) -> tuple[Phrase, ...]:
    found = []
    for sentence in (sentence for template in templates for sentence in expand(template)):
        parts = sentence.split()
        choice = next((part[1:-1] for part in parts if part[0] == "<"), None)
        found.append(Phrase(verb, tuple(part for part in parts if part[0] != "<"), choice))
    return tuple(dict.fromkeys(found))


def _load() -> dict[Verb, Command]:
    tables = tomllib.loads((files("voicedealer.language") / "commands.toml").read_text("utf-8"))
    return {
        Verb(name): Command(
            table["help"],
            table["does"],
            table.get("key"),
            table.get("typed"),
            *(_phrases(Verb(name), table.get(kind, [])) for kind in ("say", "scene", "answer")),
        )
        for name, table in tables.items()
    }


COMMANDS: Mapping[Verb, Command] = _load()
