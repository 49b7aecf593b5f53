"""From what people asked for to how the evening starts."""

import re
from dataclasses import replace
from typing import Any

from voicedealer import games
from voicedealer.desktop.play.choices import Choices
from voicedealer.desktop.play.cupboard import shuffled, stamp
from voicedealer.desktop.play.memory import Memory
from voicedealer.desktop.store.settings import TIMERS
from voicedealer.engine.cards import Shuffle
from voicedealer.engine.effects import Say
from voicedealer.engine.evening import Evening
from voicedealer.engine.options import SLOWEST_PACE
from voicedealer.engine.roster import Roster
from voicedealer.engine.rules import Rules
from voicedealer.engine.state import S
from voicedealer.errors import Problem
from voicedealer.language.script import Script
from voicedealer.text import printable


def rules_for(choices: Choices) -> Rules[Any]:
    """Refuses flags that don't go together."""
    rules = games.rules(choices.game or games.DEFAULT)
    if choices.new and choices.resume:
        raise Problem("Choose --new or --resume.")
    for flag in choices.options.keys() - rules.settings.options().keys():
        game = next(g for g in games.FOLDERS if flag in games.rules(g).settings.options())
        raise Problem(f"--{flag.replace('_', '-')} is for `voicedealer play {game}`.")
    rules.settings(**choices.options).check(own_deck=bool(choices.deck))
    if not re.fullmatch(TIMERS, choices.timers or "1"):
        raise Problem(f"--timers takes a number from 1 to {SLOWEST_PACE}, or off.")
    return rules


def evening_for(rules: Rules[Any], choices: Choices, asked: Choices, evening: Evening) -> Evening:
    """What the command line says takes the place of what the evening had."""
    if asked.timers or not evening.started:
        off = (choices.timers or "").casefold() == "off"
        evening = replace(evening, pace=None if off else float(choices.timers or 1))
    if asked.options or asked.deck or asked.new:
        evening = evening.planned(rules, options=asked.options, decks=tuple(asked.deck or ()))
    if asked.teams is not None:
        evening = replace(
            evening, company=evening.company.seated(rules, _roster(rules, asked.teams))
        )
    way = asked.deal or (None if asked.private_output else evening.way)
    company = evening.company.ready_for(rules)
    return replace(evening, started=evening.started or stamp(), company=company, way=way)


def first_game(
    rules: Rules[S], choices: Choices, evening: Evening, memory: Memory
) -> tuple[Evening, Shuffle, S]:
    """A deck that the evening remembers may be gone by now. One just asked for must be there."""
    decks = evening.plan(rules).decks
    try:
        cards = shuffled(rules.name, decks, choices.seed, memory.times_dealt)
        return evening, cards, evening.opening(rules, cards, tutorial=choices.tutorial)
    except Problem as problem:
        if choices.deck or not decks:
            raise
        memory.notes.append(f"{problem} The usual deck takes its place.")
        return first_game(rules, choices, evening.planned(rules, decks=()), memory)


def _roster(rules: Rules[Any], text: str) -> Roster:
    """From a number, or from names with commas between."""
    roster = Roster(rules.seats[-1], rules.spare_names)
    names = [printable(name) for name in text.split(",") if name.strip()]
    counted = text.strip().isdecimal() and len(text) < 9
    if (int(text) if counted else len(names)) not in rules.seats:
        within = f"from {rules.seats[0]} to {rules.seats[-1]}"
        raise Problem(f"Give a number {within}, or that many names with commas between.")
    if counted:
        return roster.of_size(int(text))
    named = roster.joined(names)
    if isinstance(named, Say):
        raise Problem(Script().line(named).shown)
    return named
