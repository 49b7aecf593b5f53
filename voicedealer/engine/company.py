"""Who is here tonight, whatever the game: people, and the teams that they make."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any

from voicedealer.engine.effects import Say, say
from voicedealer.engine.roster import Roster
from voicedealer.engine.rules import Rules


@dataclass(frozen=True)
class Company:
    heads: int = 0  # with those who gave no name
    people: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()  # the names that a game gave to those who had none
    teams: tuple[str, ...] = ()
    sides: Mapping[str, str] = field(default_factory=dict)  # each person's team

    def members(self, team: str) -> tuple[str, ...]:
        return tuple(person for person in self.people if self.sides.get(person) == team)

    def roster(self, rules: Rules[Any]) -> Roster:
        """If the seats are too few to start, the game asks for more."""
        names = self.teams if rules.team else (*self.people, *self.spares)[: self.heads]
        roster = Roster(rules.seats[-1], rules.spare_names, names[: rules.seats[-1]])
        if self.heads not in head_counts(rules) or (rules.team and names):
            return roster
        return roster.of_size(seats_for(self.heads, rules))

    def counted(self, heads: int, rules: Rules[Any]) -> "Company":
        """The teams that there are keep their names, as far as they are needed."""
        company = replace(self, heads=heads, people=self.people[:heads])
        if not rules.team:
            return company
        return company.seated(rules, self.roster(rules).of_size(seats_for(heads, rules)))

    def seated(self, rules: Rules[Any], roster: Roster, before: Roster | None = None) -> "Company":
        """As a game has them now. Whoever it has renamed since `before` keeps their side."""
        names = roster.named(roster.present)
        new = dict(zip(before.names if before else (), roster.names, strict=False))
        if not rules.team:
            sides = {new.get(person, person): team for person, team in self.sides.items()}
            spares = tuple(name for name in names if name in rules.spare_names)
            no_room = [person for person in self.people[rules.seats[-1] :] if before]
            people = tuple(dict.fromkeys(n for n in (*names, *no_room) if n not in spares))
            heads = len(people) + len(spares)
            return replace(self, heads=heads, people=people, spares=spares, sides=sides)
        sides = {p: new.get(team, team) for p, team in self.sides.items() if p in self.people}
        sides = {person: team for person, team in sides.items() if team in names}
        for person in self.people if names else ():
            sides.setdefault(person, min(names, key=[*sides.values()].count))
        return replace(self, teams=names, sides=sides)

    def ready_for(self, rules: Rules[Any]) -> "Company":
        """In a game of teams, everybody has a side."""
        return self.seated(rules, self.roster(rules)) if rules.team else self

    def line_up(self, rules: Rules[Any]) -> list[Say]:
        if not rules.team:
            no_room = self.people[rules.seats[-1] :]
            return [say("sitting_out", names=no_room)] if no_room else []
        manned = ((team, self.members(team)) for team in self.teams)
        return [say("line_up", team=team, names=names) for team, names in manned if names]


def head_counts(rules: Rules[Any]) -> range:
    team = rules.team or range(1, 2)
    return range(rules.seats[0] * team[0], rules.seats[-1] * team[-1] + 1)


def seats_for(heads: int, rules: Rules[Any]) -> int:
    """As few teams as can be, so that everybody plays often."""
    return max(rules.seats[0], ceil(heads / rules.team[-1])) if rules.team else heads
