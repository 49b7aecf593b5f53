"""Finding a deck by its name or file, choosing its cards, and keeping those that people add."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import chain, count
from pathlib import Path

from voicedealer.desktop import private_file
from voicedealer.desktop.home import home
from voicedealer.engine.cards import Card, Keyword
from voicedealer.errors import Problem
from voicedealer.language.hardness import why_hard
from voicedealer.records.decks import layout, reading, writing
from voicedealer.records.decks.reading import Deck
from voicedealer.text import printable

_OURS = files("voicedealer._decks")
SHIPPED = tuple(game for game in layout.KINDS if (_OURS / f"{game}.csv").is_file())
LONGEST_NAME = 60


def names() -> list[str]:
    return [*SHIPPED, *sorted(set(_added()) - set(SHIPPED))]


def name_from(text: str) -> str:
    """Letters and digits with hyphens between: safe as a file's name, and easy to type."""
    text = unicodedata.normalize("NFC", text.casefold())
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "-".join(spaced.split())


@cache
def shipped(game: str) -> Deck:
    return reading.read((_OURS / f"{game}.csv").read_bytes())


def is_shipped(choice: str) -> bool:
    return choice.casefold() in SHIPPED


def inspect(choice: str) -> Deck:
    """The deck of that name, or else in that file, with whatever problems its rows have."""
    if is_shipped(choice):
        return shipped(choice.casefold())
    path = _added().get(_as_name(choice), Path(choice))
    try:
        with path.open("rb") as file:
            return reading.read(file.read(layout.LARGEST_FILE_MB * 1_000_000 + 1))
    except FileNotFoundError:
        raise Problem(
            f"There is no deck or file called {printable(choice)}. `voicedealer decks` lists them."
        ) from None
    except OSError as error:
        raise Problem(
            f"{printable(choice)} can't be read ({error.strerror}). Name a deck or a file."
        ) from None
    except Problem as problem:
        raise Problem(f"{printable(choice)}: {problem}") from None


def load(choice: str) -> Deck:
    return _sound(inspect(choice), choice)


def _sound(deck: Deck, choice: str) -> Deck:
    if deck.problems:
        others = len(deck.problems) - 1
        more = f" `voicedealer decks check` names {others:,} more." if others else ""
        raise Problem(f"{printable(choice)}: {deck.problems[0]}{more}")
    return deck


def for_game(game: str, chosen: Sequence[str]) -> list[Card]:
    """The cards of these decks, each once, with ours for any kind that the game would lack."""
    held: list[Card] = []
    for choice in chosen:
        deck = load(choice)
        if deck.game != game:
            raise Problem(
                f"{printable(choice)} is a deck for {deck.game}. "
                f"Use it with `voicedealer play {deck.game}`."
            )
        ours = is_shipped(choice)
        held += (weighed(c) if isinstance(c, Keyword) and not ours else c for c in deck.cards)
    wanted = {name for name, kind in layout.KINDS[game].items() if kind.essential or not held}
    if lacking := wanted - set(map(layout.kind_of, held)):
        held += (card for card in load(game).cards if layout.kind_of(card) in lacking)
    first: dict[tuple[str, str], Card] = {}
    for card in held:
        first.setdefault(layout.identity(card), card)
    return list(first.values())


def keywords(cards: Iterable[Card]) -> set[str]:
    return {card.text for card in cards if isinstance(card, Keyword)}


@cache
def tested_words() -> set[str]:
    """Each of our own Keywords is tested to be in Vosk's vocabulary."""
    return keywords(card for game in SHIPPED for card in shipped(game).cards)


def weighed(keyword: Keyword) -> Keyword:
    return replace(keyword, hard=True) if why_hard(keyword, tested_words()) else keyword


def add(file: Path, name: str | None, *, replace: bool) -> tuple[str, Deck]:
    return _keep(load(str(file.absolute())), file.stem if name is None else name, replace=replace)


def receive(name: str, data: bytes) -> tuple[str, Deck]:
    """From a page. It never takes the place of another."""
    deck, numbered = _sound(reading.read(data), name), (f"{name} {n}" for n in count(2))
    free = next(n for n in chain([name], numbered) if name_from(n) not in names())
    return _keep(deck, free, replace=False)


def _keep(deck: Deck, name: str, *, replace: bool) -> tuple[str, Deck]:
    name = name_from(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Problem(f"A deck's name has from 1 to {LONGEST_NAME} letters. Give one with --name.")
    if name in SHIPPED:
        raise Problem(f"{name} is the name of a deck that ships. Give yours another with --name.")
    if name in _added() and not replace:
        raise Problem(f"There is a deck called {name} already. Add --replace, or give a --name.")
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        _folder().mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Problem(
            f"{_folder()} can't be made ({error.strerror}). "
            "Set VOICEDEALER_HOME to a folder that you can write to."
        ) from None
    # Kept in the format that people write, which every later release has to read anyway.
    data = writing.to_csv(deck.game, deck.cards)
    if len(data) > layout.LARGEST_FILE_MB * 1_000_000:
        raise Problem(f"That deck is over {layout.LARGEST_FILE_MB} MB. Split it into two decks.")
    private_file.write(_folder() / f"{name}.csv", data, replace=True)
    return name, deck


def remove(name: str) -> None:
    if is_shipped(name):
        raise Problem(f"{name} ships with VoiceDealer and stays. To play without it, use --deck.")
    path = _added().get(_as_name(name))
    if path is None:
        raise Problem(f"There is no deck called {printable(name)}. `voicedealer decks` lists them.")
    try:
        path.unlink()
    except OSError as error:
        raise Problem(f"{path} can't be removed ({error.strerror}). Check its folder.") from None


def _as_name(choice: str) -> str:
    """With a dot or a slash in it, it can only be a file."""
    return "" if set(choice) & set("./\\") else name_from(choice)


def _folder() -> Path:
    return home() / "decks"


def _added() -> dict[str, Path]:
    return {name: path for path in _folder().glob("*.csv") if (name := name_from(path.stem))}
