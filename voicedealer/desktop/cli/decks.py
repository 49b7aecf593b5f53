"""`voicedealer decks`: list, check, add, export and remove decks."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from voicedealer import games
from voicedealer.desktop import deck_library as library
from voicedealer.desktop import private_file
from voicedealer.errors import Problem
from voicedealer.records.decks import layout, writing
from voicedealer.records.decks.reading import Deck
from voicedealer.text import counted, printable

app = typer.Typer(help="List, check, add, export and remove decks.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _list_by_default(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="List them as JSON.")] = False,
) -> None:
    if context.invoked_subcommand is None:
        list_decks(as_json)


def list_decks(as_json: bool = False) -> None:
    found = {}
    for name in library.names():
        try:
            found[name] = library.load(name)
        except Problem as problem:  # one damaged deck must not hide the others
            print(f"voicedealer: {problem}", file=sys.stderr)
    if as_json:
        listed = [
            {"name": name, "game": deck.game, "cards": layout.sizes(deck.game, deck.cards)}
            for name, deck in found.items()
        ]
        print(json.dumps(listed, indent=2))
    else:
        print("\n".join(f"{name}: {_size(deck)}." for name, deck in found.items()))


@app.command()
def check(file: Annotated[str, typer.Argument(help="A file, or a deck's name.")]) -> None:
    """Print the cards as they are read, and what is wrong."""
    deck = library.inspect(file)
    lines = []
    for row, card in zip(deck.rows, deck.cards, strict=True):
        (_, kind), (_, text), *others = card.cells().items()
        more = "".join(f" [{column}: {cell}]" for column, cell in others if cell)
        lines.append(f"Row {row}, {kind}: {text}{more}")
    flags = _warnings(deck)
    lines += [f"Note. {note}" for note in deck.notes]
    lines += [f"Warning. {flag}" for flag in flags]
    lines += [f"Problem. {problem}" for problem in deck.problems]
    tally = f"{counted(len(deck.problems), 'problem')} and {counted(len(flags), 'warning')}"
    print("\n".join([*lines, f"Read {_size(deck)}. {tally}."]))
    if deck.problems:
        raise Problem(f"{printable(file)} can't be played yet. {deck.problems[0]}")


@app.command()
def add(
    file: Annotated[Path, typer.Argument(help="A CSV file, or a list of words.")],
    name: Annotated[str | None, typer.Option(help="Default: the file's name.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace one of that name.")] = False,
) -> None:
    """Keep a copy of a deck, to play it by name."""
    name, deck = library.add(file, name, replace=replace)
    for note in deck.notes:
        print(f"Note. {note}")
    print(f"Added {name}: {_size(deck)}.")
    if flags := _warnings(deck):
        print(f"`voicedealer decks check {name}` has {counted(len(flags), 'warning')} for you.")
    print(f"Play it with `voicedealer play {deck.game} --deck {name}`.")


@app.command()
def export(
    name: Annotated[str, typer.Argument(help="The deck.")],
    file: Annotated[Path, typer.Argument(help="The .csv file to write.")],
    replace: Annotated[bool, typer.Option("--replace", help="Write over the file.")] = False,
) -> None:
    """Write a deck to a file that a spreadsheet opens."""
    if file.suffix.lower() != ".csv":
        raise Problem("A deck is exported as CSV. End the file's name with .csv.")
    deck = library.load(name)
    private_file.write(file, writing.to_csv(deck.game, deck.cards), replace=replace)
    print(f"Wrote {printable(str(file))}: {_size(deck)}.")


@app.command()
def remove(name: Annotated[str, typer.Argument(help="A deck that you added.")]) -> None:
    """Delete an added deck. Saved games keep their cards."""
    library.remove(name)
    print(f"Removed {printable(name)}.")


def _warnings(deck: Deck) -> list[str]:
    placed = zip(deck.rows, deck.cards, strict=True)
    return games.rules(deck.game).review(placed, library.tested_words())


def _size(deck: Deck) -> str:
    kinds = ", ".join(f"{kind} {n:,}" for kind, n in layout.sizes(deck.game, deck.cards).items())
    return f"{counted(len(deck.cards), 'card')} for {deck.game} ({kinds})"
