"""Brings the lobby what is kept on disk: decks, and saved games."""

import random
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import PurePath

from voicedealer import games
from voicedealer.desktop import deck_library
from voicedealer.desktop.runner import Adapter, Runner
from voicedealer.desktop.store import games as store
from voicedealer.desktop.store import history
from voicedealer.engine import host
from voicedealer.engine.cards import Card, Shuffle
from voicedealer.engine.effects import say
from voicedealer.engine.events import Reopened
from voicedealer.engine.huddle import Huddle
from voicedealer.errors import Problem
from voicedealer.table.inputs import Begin, Fetched, News, Stocked
from voicedealer.table.outputs import Fetch, Output, Reopen
from voicedealer.table.requests import Deck

RECENT = 5  # so many of the last unfinished games are listed


class Cupboard(Adapter):
    """`expect` is told of each game and its cards, so that the models can get ready."""

    def __init__(
        self,
        runner: Runner,
        seed: int | None = None,
        expect: Callable[[str, Sequence[Card]], None] = lambda *_: None,
    ) -> None:
        self._runner, self._seed, self._expect = runner, seed, expect

    def take_stock(self) -> None:
        saved = _unfinished()

        def read_decks() -> None:
            self._runner.post(Stocked(_decks(), saved))

        threading.Thread(target=read_decks, daemon=True).start()  # a large one is slow

    def take(self, output: Output) -> None:
        send = self._runner.send
        try:
            match output:
                case Fetch(game, decks, played):
                    seed = None if self._seed is None else self._seed + played
                    cards = shuffled(game, decks, seed, _times_dealt())
                    self._expect(game, cards.cards)
                    send(Fetched(cards, stamp()))
                case Reopen(id):
                    saved, now = store.load(id), self._runner.table.game
                    self._expect(saved.game.rules.name, keywords_of(saved))
                    send(offer(saved, now.huddle, now.brief))
                case Deck(name=file, data=data):
                    name, deck = deck_library.receive(PurePath(file).stem, data)
                    title = games.rules(deck.game).title
                    send(News(say("deck_added", name=name, count=len(deck.cards), title=title)))
                    self.take_stock()
        except Problem as problem:
            news = News(say("verbatim", text=str(problem)))
            send(Fetched(problem) if isinstance(output, Fetch) else news)


def shuffled(
    game: str, decks: Sequence[str], seed: int | None, dealt: Mapping[str, int]
) -> Shuffle:
    cards = deck_library.for_game(game, decks)
    if seed is None:
        return Shuffle(cards, random.SystemRandom().getrandbits(63), dealt)
    return Shuffle(cards, seed, {})  # or the seed would not repeat the deal


def offer(saved: Begin, huddle: Huddle, brief: bool, *, insist: bool = False) -> Begin:
    """It keeps its private way if it can, unless people insist on another."""
    way = saved.game.huddle.way
    way = huddle.way if insist or way not in huddle.ways else way
    game, question = host.step(saved.game, Reopened(way, huddle.ways, brief))
    return Begin(game, saved.journal, question)


def keywords_of(saved: Begin) -> Sequence[Card]:
    return getattr(saved.game.state.piles, "keywords", ())


def stamp() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _decks() -> dict[str, list[str]]:
    decks: dict[str, list[str]] = {}
    for name in deck_library.names():
        with suppress(Problem):
            game = name if deck_library.is_shipped(name) else deck_library.load(name).game
            decks.setdefault(game, []).append(name)
    return decks


def _unfinished() -> dict[int, str]:
    with suppress(Problem):
        games = [game for game in history.summaries() if game.status in ("playing", "abandoned")]
        return {game.id: game.line for game in games[-RECENT:]}
    return {}


def _times_dealt() -> Mapping[str, int]:
    with suppress(Problem):  # the game says so itself if the store can't be used
        return store.times_dealt()
    return {}
