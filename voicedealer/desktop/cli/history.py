"""`voicedealer history`: list, show, export and delete saved games."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from voicedealer.desktop import private_file
from voicedealer.desktop.home import only_copy
from voicedealer.desktop.store import history
from voicedealer.errors import Problem
from voicedealer.records import export as views
from voicedealer.text import counted, printable

app = typer.Typer(help="List, show, export and delete saved games.", rich_markup_mode=None)

_VIEWS = {".html": views.page, ".htm": views.page, ".json": views.as_json}
GameId = Annotated[int, typer.Argument(metavar="ID", help="The game's number in the list.")]


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_games()


def list_games() -> None:
    print("\n".join(game.line for game in history.summaries()) or "No games have been played yet.")


@app.command()
def show(
    id: GameId, round: Annotated[int | None, typer.Argument(help="Default: every round.")] = None
) -> None:
    """Show a game's rounds, each with its audit."""
    game = history.account(id)
    if round is None:
        print(views.text(game))
    elif 1 <= round <= len(game.rounds):
        print(views.round_text(game.rounds[round - 1]))
    else:
        rounds = counted(len(game.rounds), "round")
        raise Problem(f"Game {id} has {rounds}. Leave out the number to see all of it.")


@app.command()
def export(
    id: GameId,
    file: Annotated[Path, typer.Argument(help="The .html or .json file to write.")],
    replace: Annotated[bool, typer.Option("--replace", help="Write over the file.")] = False,
) -> None:
    """Write a game as one web page, or as JSON."""
    view = _VIEWS.get(file.suffix.lower())
    if view is None:
        raise Problem("A game is exported as a page or as data. End the name with .html or .json.")
    private_file.write(file, view(history.account(id)).encode(), replace=replace)
    print(f"Wrote game {id} to {printable(str(file))}.")


@app.command()
def delete(
    ids: Annotated[list[int] | None, typer.Argument(metavar="ID...", help="Which games.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Delete every game.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
) -> None:
    """Delete games for good."""
    if bool(ids) == everything:
        raise Problem("Give either the numbers of the games to delete, or --all.")
    doomed = history.find(ids) if ids else history.summaries()
    games = counted(len(doomed), "game")
    if doomed and not yes:
        print("\n".join(game.line for game in doomed))
        print(f"Delete {games} for good? Type yes or no: ", end="", flush=True)
        if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
            raise Problem("Nothing was deleted. Answer yes, or add --yes.")
    # A game on the table could no longer be saved.
    in_play = everything or any(game.status == "playing" for game in doomed)
    with only_copy() if in_play else nullcontext():
        history.delete(ids or None)
    print(f"Deleted {games}.")
