"""Choices between games. Each changes the evening, and the next game is then laid out afresh."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voicedealer.engine.actions import Action, Template
from voicedealer.engine.company import head_counts, seats_for
from voicedealer.engine.effects import Say, say
from voicedealer.engine.evening import Evening
from voicedealer.engine.roster import Roster
from voicedealer.engine.rules import Rules
from voicedealer.errors import Problem
from voicedealer.text import words_in

OFF = "no-"  # before an option's name, as an action's choice


@dataclass(frozen=True)
class Shelf:
    games: Sequence[Rules[Any]]
    decks: Mapping[str, Sequence[str]]  # by game; the one that ships has the game's name


@dataclass(frozen=True)
class Choice:
    evening: Evening
    rules: Rules[Any]
    lines: Sequence[Say] = ()
    at_once: bool = False  # with no offer to explain it


def choose(evening: Evening, rules: Rules[Any], shelf: Shelf, action: Action) -> Choice | Say:
    """A line alone says why not."""
    match action.verb:
        case "another_game":
            names = [game.name for game in shelf.games]
            following = names[(names.index(rules.name) + 1) % len(names)]
            wanted = action.choice if action.choice in names else following
            return Choice(evening, shelf.games[names.index(wanted)])
        case "option":
            return _checked(_option(evening, rules, action))
        case "use_deck" | "mix_deck":
            return _checked(_deck(evening, rules, shelf, action))
        case "head_count":
            return _count(evening, rules, action.number or 0)
        case "names":
            return _name(evening, rules, action.text or "")
        case "side":
            return _side(evening, rules, action)
    return Choice(evening, rules, at_once=action.verb == "again")


def templates(rules: Rules[Any], shelf: Shelf) -> Iterator[Template]:
    """The phrases that no phrases.toml can know."""
    for game in shelf.games:
        for called in game.called or [" ".join(words_in(game.title))]:
            yield "another_game", f"[play|let's play|switch to] {called} <{game.name}>"
    for name, option in rules.settings.options().items():
        words = " ".join(words_in(option.called(name)))
        ways = [f"{words} {{number}}" if option.within else f"{words} [on]", option.say]
        yield from (("option", f"{way} <{name}>") for way in ways if way)
        if not option.within:
            yield "option", f"{words} off <{OFF}{name}>"
    for deck in shelf.decks.get(rules.name, ()):
        words = "usual" if deck == rules.name else " ".join(words_in(deck))
        yield "use_deck", f"use [the] {words} deck <{deck}>"
        yield "mix_deck", f"mix in [the] {words} deck <{deck}>"


def options(evening: Evening, rules: Rules[Any], shelf: Shelf) -> list[Say]:
    """Each is given in the words that set it."""
    settings = evening.settings(rules)
    values = tuple(_value(rules, name, getattr(settings, name)) for name in settings.options())
    own = tuple(deck for deck in shelf.decks.get(rules.name, ()) if deck != rules.name)
    return [say("options", values=values), *([say("own_decks", decks=own)] if own else [])]


def _value(rules: Rules[Any], name: str, value: float | None) -> Say:
    option = rules.settings.options()[name]
    label = option.called(name)
    if option.within:
        return say("option_number" if value else "option_usual", label=label, n=int(value or 0))
    return say("option_on" if value else "option_off", label=label)


def _option(evening: Evening, rules: Rules[Any], action: Action) -> Choice | Say:
    name = (action.choice or "").removeprefix(OFF)
    if (option := rules.settings.options().get(name)) is None:
        return say("which_option")
    if option.within and action.number not in option.within:
        return say("option_range", fewest=option.within[0], most=option.within[-1])
    value = action.number if option.within else name == action.choice
    evening = evening.planned(rules, options={**evening.plan(rules).options, name: value})
    return Choice(evening, rules, [say("option_set", value=_value(rules, name, value))])


def _deck(evening: Evening, rules: Rules[Any], shelf: Shelf, action: Action) -> Choice | Say:
    """Mixing in a deck that is already there takes it out."""
    deck, held = action.choice, evening.plan(rules).decks or (rules.name,)
    if deck is None or deck not in (*shelf.decks.get(rules.name, ()), *held):
        return say("which_option")
    decks = (deck,) if action.verb == "use_deck" else tuple(sorted({*held} ^ {deck}))
    decks = () if decks == (rules.name,) else decks
    noted = say("decks_set", decks=decks) if decks else say("decks_usual")
    return Choice(evening.planned(rules, decks=decks), rules, [noted])


def _checked(choice: Choice | Say) -> Choice | Say:
    try:
        if isinstance(choice, Choice):
            evening, rules = choice.evening, choice.rules
            evening.settings(rules).check(own_deck=bool(evening.plan(rules).decks))
    except Problem as problem:
        return say("verbatim", text=str(problem))
    return choice


def _count(evening: Evening, rules: Rules[Any], heads: int) -> Choice | Say:
    allowed, teams = head_counts(rules), seats_for(heads, rules)
    if heads not in allowed:
        return say("heads_range", fewest=allowed[0], most=allowed[-1])
    company = evening.company
    if rules.team and teams != len(company.teams):
        company = replace(company, sides={})
    sizes = tuple(dict.fromkeys((heads // teams, -(-heads // teams))))
    proposal = [say("proposal", heads=heads, teams=teams, sizes=sizes)] if rules.team else []
    return Choice(replace(evening, company=company.counted(heads, rules)), rules, proposal)


def _name(evening: Evening, rules: Rules[Any], text: str) -> Choice | Say:
    """A recogniser may write no commas, and each word is then a name."""
    between = r"[,;&]|\band\b" if re.search("[,;]", text) else r"&|\band\b|\s"
    given = (name.title() if name.islower() else name for name in re.split(between, text))
    roster = Roster(head_counts(rules)[-1], ()).joined(filter(words_in, given))
    if isinstance(roster, Say):
        return roster
    if not roster.names:
        return say("pardon")
    company = evening.company
    heads = max(company.heads, len(roster.names)) if not company.people else len(roster.names)
    evening = replace(evening, company=replace(company, heads=heads, people=roster.names))
    if rules.team and heads > len(company.teams) * rules.team[-1] and heads in head_counts(rules):
        return _count(evening, rules, heads)
    return Choice(evening, rules, [say("joined", name=roster.names)])


def _side(evening: Evening, rules: Rules[Any], action: Action) -> Choice | Say:
    company = evening.company
    person = Roster(0, (), company.people).seat_of(action.text or "")
    if person is None or action.choice not in company.teams or not rules.team:
        return say("nobody_there")
    sides = {**company.sides, company.people[person]: str(action.choice)}
    return Choice(replace(evening, company=replace(company, sides=sides)), rules)
