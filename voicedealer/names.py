"""The names of teams and players."""

from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.roster import Roster
from voicedealer.errors import Problem
from voicedealer.language.script import Script
from voicedealer.printable import printable

# Both ears know them, and no two sound alike.
TEAM_NAMES = (
    "Tigers", "Peacocks", "Elephants", "Cobras", "Dolphins", "Falcons", "Leopards", "Monkeys",
    "Rhinos", "Camels", "Parrots", "Buffaloes", "Pandas", "Zebras", "Kangaroos", "Penguins",
    "Lions", "Rabbits", "Dragons", "Turtles", "Foxes", "Gorillas", "Spiders", "Sharks", "Wolves",
)  # fmt: skip


PLAYER_NAMES = (*(name.removesuffix("s") for name in TEAM_NAMES[:11]), "Panda")


def roster_from(text: str | None, fewest: int, most: int, spare: tuple[str, ...]) -> Roster:
    """From a number, or from names with commas between; None leaves it for the Dealer to ask."""
    roster = Roster(most, spare)
    if text is None:
        return roster
    names = [printable(name) for name in text.split(",") if name.strip()]
    counted = text.strip().isdecimal() and len(text) < 9
    if not fewest <= (int(text) if counted else len(names)) <= most:
        raise Problem(
            f"Give a number from {fewest} to {most}, or that many names with commas between."
        )
    if counted:
        return roster.of_size(int(text))
    for name in names:
        larger, answer = roster.change(Action(Verb.JOIN, text=name))
        if larger == roster:
            raise Problem(Script().line(answer).shown)
        roster = larger
    return roster
