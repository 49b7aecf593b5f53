"""From what people asked for to the state that a new game starts in."""

import random
import re
from collections.abc import Mapping
from typing import Any

from voicedealer import games
from voicedealer.desktop import deck_library
from voicedealer.desktop.play.choices import Choices
from voicedealer.desktop.store.settings import TIMERS
from voicedealer.engine.actions import Action
from voicedealer.engine.cards import Shuffle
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


def opening(rules: Rules[S], choices: Choices, times_dealt: Mapping[str, int]) -> S:
    pace = None if (choices.timers or "").casefold() == "off" else float(choices.timers or 1)
    settings = rules.settings(tutorial=choices.tutorial, pace=pace, **choices.options)
    dealt = times_dealt if choices.seed is None else {}  # or the seed would not repeat the deal
    seed = random.SystemRandom().getrandbits(63) if choices.seed is None else choices.seed
    piles = rules.piles(Shuffle(deck_library.for_game(rules.name, choices.deck or []), seed, dealt))
    roster = _roster(rules, choices.teams)
    return rules.state(roster=roster, settings=settings, piles=piles, seed=seed)


def _roster(rules: Rules[Any], text: str | None) -> Roster:
    """From a number, or from names with commas between; with neither, the Dealer asks."""
    roster = Roster(rules.seats[-1], rules.spare_names)
    if text is None:
        return roster
    names = [printable(name) for name in text.split(",") if name.strip()]
    counted = text.strip().isdecimal() and len(text) < 9
    if (int(text) if counted else len(names)) not in rules.seats:
        within = f"from {rules.seats[0]} to {rules.seats[-1]}"
        raise Problem(f"Give a number {within}, or that many names with commas between.")
    if counted:
        return roster.of_size(int(text))
    for name in names:
        larger, answer = roster.change(Action("join", text=name))
        if larger == roster:
            raise Problem(Script().line(answer).shown)
        roster = larger
    return roster
