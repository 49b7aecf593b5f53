"""What people can ask for. A voice, a key and a button all make the same Action."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Verb(StrEnum):
    # Answers
    READY = auto()
    YES = auto()
    NO = auto()
    NUMBER = auto()
    # In any game
    REPEAT = auto()
    SPELL = auto()
    PAUSE = auto()
    RESUME = auto()
    TIME_LEFT = auto()
    SCORE = auto()
    HELP = auto()
    UNDO = auto()
    REDO = auto()
    END_GAME = auto()
    SKIP = auto()
    TALK = auto()
    TIMERS = auto()
    DEAL_BY = auto()
    OVERHEARD = auto()
    OVERRULE = auto()
    SET_SCORE = auto()
    JOIN = auto()
    LEAVE = auto()
    RENAME = auto()
    NEW_GAME = auto()
    MISHEARD = auto()  # the Dealer was addressed, and did not understand
    # BHASADD
    SET_TEAMS = auto()
    SET_SCENES = auto()
    STRICT = auto()
    KEEP_TIME = auto()
    SHOW_TWIST = auto()
    OWN_TWIST = auto()
    CALL_TWIST = auto()
    END_SCENE = auto()
    CLAIM = auto()
    GUESS = auto()
    CORRECT = auto()
    JUDGE = auto()
    PASS = auto()
    OBJECT = auto()
    RULE_KEPT = auto()
    RULE_MISSED = auto()
    REJUDGE = auto()
    AWARD = auto()
    AUDIT = auto()
    PLAY_USE = auto()
    ADD_USE = auto()
    STRIKE_USE = auto()
    SAVE = auto()
    KEYWORDS = auto()
    # Beyond Balderdash
    CATEGORY = auto()
    ROLL = auto()
    BLUFF = auto()
    FIX = auto()
    CLOSE = auto()
    NOT_CLOSE = auto()
    VOTE = auto()
    WROTE = auto()
    TRUTH_WAS = auto()
    GO_WITHOUT = auto()


@dataclass(frozen=True)
class Action:
    verb: Verb
    seat: int | None = None  # the team or player that it names, counted from 0
    number: int | None = None
    words: tuple[str, ...] = ()
    choice: str | None = None
    text: str | None = None
    by: int | None = None  # the seat whose own phone sent it; None is anyone at the table


@dataclass(frozen=True)
class Expecting:
    """What the Dealer listens for just now. It holds no secret."""

    commands: frozenset[Verb] = frozenset()  # these start with "Dealer"
    answers: frozenset[Verb] = frozenset()  # these need not
    names: tuple[str, ...] = ()  # by seat
    in_scene: bool = False  # actors may say anything, so only the long commands count
    wary: bool = False  # "ready" will tell a secret, so "go" and "next" need the Dealer's name
