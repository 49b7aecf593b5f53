"""What the store holds for tonight. Whatever is wrong with it, there is a game."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from voicedealer.desktop.play.choices import Choices
from voicedealer.desktop.play.cupboard import RECENT
from voicedealer.desktop.store import database, evening, games, history, settings
from voicedealer.engine.effects import Say, say
from voicedealer.errors import Problem
from voicedealer.records.evening import Tonight
from voicedealer.table.inputs import Begin


@dataclass
class Memory:
    settings: dict[str, Any] = field(default_factory=dict)
    times_dealt: dict[str, int] = field(default_factory=dict)
    offers: list[Begin] = field(default_factory=list)
    tonight: Tonight = field(default_factory=Tonight)
    news: list[Say] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def given(choices: Choices) -> dict[str, Any]:
    """The settings among them. The word "default" takes a remembered voice or device back."""
    values = {name: getattr(choices, name) for name in settings.DEFAULTS}
    return {name: None if v == "default" else v for name, v in values.items() if v is not None}


def recall(choices: Choices) -> Memory:
    memory = Memory(offers=[games.load(choices.resume)] if choices.resume else [])
    if memory.offers and choices.game not in (None, name := memory.offers[0].game.rules.name):
        raise Problem(f"Game {choices.resume} is {name}. Leave out the game's name.")
    try:
        memory.settings = settings.stored(memory.notes.append)
        memory.times_dealt = games.times_dealt()
        if not (choices.new or choices.resume):
            _find_offers(choices, memory)
        memory.tonight = evening.recall(datetime.now().astimezone(), resuming=bool(memory.offers))
    except database.Damaged:
        with suppress(OSError):
            memory.notes.append(f"The damaged file is now {database.set_aside()}.")
            memory.news.append(say("store_damaged"))
    except database.StoreProblem as problem:
        memory.notes.append(str(problem))
        memory.news += [say("store_newer")] if isinstance(problem, database.Newer) else []
    return memory


def _find_offers(choices: Choices, memory: Memory) -> None:
    offered = games.to_offer(choices.game, names_given=choices.teams is not None)
    for game in history.summaries()[-RECENT:]:
        if game.status == "playing" and game.id not in offered:
            memory.notes.append(f"{game.line} To carry on: voicedealer play --resume {game.id}")
    memory.offers += map(games.load, offered)
