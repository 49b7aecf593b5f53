"""One player mimes a secret card, and whoever spots it gets a point."""

from dataclasses import dataclass, replace
from typing import Annotated

from tests.mime.cards import Mime
from voicedealer.engine import options, setup, state
from voicedealer.engine.effects import Dealt, say
from voicedealer.engine.rules import Hand, Record, Rules
from voicedealer.engine.stage import Clock, Secret, Stage


@dataclass(frozen=True, kw_only=True)
class Settings(options.Settings):
    goal: Annotated[int, options.Option("The winning score.", range(1, 10))] = 3


@dataclass(frozen=True)
class Round(state.Round):
    actor: int
    card: Mime


@dataclass(frozen=True, kw_only=True)
class State(state.State[Round]):
    settings: Settings
    piles: tuple[Mime, ...] = ()
    phase: str = "players"


def introduce(game, _):
    return setup.introduce(game, [], deal)


def count(game, action):
    if action.number not in RULES.seats:
        return game, [say("pardon")]
    return introduce(replace(game, roster=game.roster.of_size(action.number)), None)


def deal(game, _):
    if max(game.scores) >= game.settings.goal:
        return game.end_early(None)
    card, *rest = game.piles
    round = Round(len(game.rounds) % len(game.names), card)
    game = replace(game, phase="look", piles=(*rest, card), rounds=(*game.rounds, round))
    return game, [Dealt((card,))]


def reveal(game, event):
    seat = getattr(event, "seat", None)
    game = game.settle([] if seat is None else [state.Earned(seat, 1)]).at("shown")
    return game, [say("it_was", text=game.round.card.text), game.standings]


def hand(game, seat):
    text = game.round.card.text
    mine = Hand(({"text": text},), (say("your_mime", text=text),), marks=frozenset({text}))
    return mine if seat == game.round.actor else Hand()


def record(game, index):
    round = game.rounds[index]
    return Record(f"mimed by {game.names[round.actor]}", [say("it_was", text=round.card.text)])


PHASES = {
    "players": lambda _: Stage([say("how_many")], {"number": count, "set_teams": count}),
    **setup.phases(["lesson_dealer"], deal, {}),
    "look": lambda game: Stage(
        answers={"ready": lambda game, _: (game.at("mime"), [])},
        who=[game.round.actor],
        secret=Secret(
            len(game.rounds), game.round.actor, say("what_mime"), hand(game, game.round.actor).lines
        ),
    ),
    "mime": lambda game: Stage(
        [say("mime_now")],
        moves={"spotted": reveal},
        who=game.roster.after(game.round.actor),
        clock=Clock(len(game.rounds), 300, contest=True),
        time_up=reveal,
    ),
    "shown": lambda _: Stage(moves={"ready": deal}, silence=300),
}

RULES = Rules(
    name="mime",
    title="Mime",
    folder=__package__,
    state=State,
    round=Round,
    settings=Settings,
    seats=range(2, 5),
    spare_names=("Ant", "Bee", "Cat", "Doe"),
    piles=lambda shuffle: shuffle.pile(Mime),
    introduce=introduce,
    phases=PHASES,
    overrules=lambda game: {"set_score": State.set_score} if game.rounds else {},
    board=lambda game: {"shown": game.round.card.text if game.round.revealed else None},
    hand=hand,
    record=record,
    for_oneself={"spotted"},
)
