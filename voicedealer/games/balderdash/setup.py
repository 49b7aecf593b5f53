"""Before the first card: the players, the tutorial and the opening roll."""

from dataclasses import replace

from voicedealer.engine import setup
from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Effect, say
from voicedealer.games.balderdash import drawing
from voicedealer.games.balderdash.state import PLAYERS, State, Step

LESSONS = ("lesson_bluff", "lesson_points", "lesson_dealer")
_HOW_MANY = say("players_range", fewest=PLAYERS[0], most=PLAYERS[-1])


def set_players(state: State, action: Action) -> Step:
    if action.number is None or action.number not in PLAYERS:
        return state, [_HOW_MANY]
    count = max(action.number, len(state.roster.present))  # whoever has joined keeps their seat
    return close_list(replace(state, roster=state.roster.of_size(count)))


def close_list(state: State, _: object = None) -> Step:
    present = state.roster.present
    if len(present) < PLAYERS[0]:
        return state, [_HOW_MANY]
    players = say("players", names=state.roster.named(present), top=state.settings.top)
    return setup.introduce(state, [players], opening_roll)


def opening_roll(state: State, _: object = None) -> Step:
    """The highest leads first; those tied for it roll again."""
    rolling, dice = state.roster.present, state.dice("opening")
    lines: list[Effect] = []
    while len(rolling) > 1 and not state.settings.all_play:
        rolls = {seat: dice.randint(1, 6) for seat in rolling}
        said = tuple(say("score_of", name=state.names[s], points=n) for s, n in rolls.items())
        lines.append(say("rolled_again" if lines else "opening_roll", rolls=said))
        rolling = tuple(seat for seat, roll in rolls.items() if roll == max(rolls.values()))
    state, effects = drawing.new_round(state, rolling[0])
    return state, [*lines, *effects]
