"""Who gets the points."""

from enum import Enum, auto

from voicedealer.engine.state import Earned
from voicedealer.games.bhasadd.state import Chance, Duty, Round


class Side(Enum):
    PLAYING = auto()
    OPPONENTS = auto()


def points(exposed: int, *, teams: int) -> tuple[Side, int]:
    if exposed == 3:
        return Side.OPPONENTS, 50
    if exposed == 2 and teams == 2:  # no partial score with three or more teams
        return Side.OPPONENTS, 30
    return Side.PLAYING, 50


def keywords_kept(round: Round) -> bool:
    """Until somebody rules otherwise. An unsure Dealer has not."""
    if round.kept is not None:
        return round.kept
    return round.call is None or round.call.met or not round.call.sure


def faults(round: Round) -> tuple[Duty, ...]:
    missed = round.missed | (set() if keywords_kept(round) else {Duty.KEYWORDS})
    return tuple(duty for duty in Duty if duty in missed)


def best_chance(round: Round) -> Chance | None:
    """The best single chance; a bonus one stands only while the miss that earned it does."""
    standing = [chance for chance in round.chances if not chance.turn.bonus or faults(round)]
    return max(standing, key=lambda chance: chance.right, default=None)


def exposed(round: Round) -> int:
    best = best_chance(round)
    return best.right if best else 0


def award(round: Round) -> Earned:
    side, worth = points(exposed(round), teams=len(round.opponents) + 1)
    best = best_chance(round)
    earned = Earned(best.turn.team if best and side is Side.OPPONENTS else round.playing, worth)
    if round.winner is not None:
        return earned if round.winner == earned.seat else Earned(round.winner, 50)
    if side is Side.PLAYING and round.forfeits and not keywords_kept(round):
        return Earned(round.playing, 0)
    return earned
