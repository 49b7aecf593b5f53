"""Before the first card: the players, the tutorial and the opening roll."""

from dataclasses import replace

from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Effect, say
from voicedealer.games.balderdash import drawing
from voicedealer.games.balderdash.state import MAX_PLAYERS, MIN_PLAYERS, Phase, State, Step

LESSONS = ("lesson_bluff", "lesson_points", "lesson_dealer")


def begin(state: State) -> Step:
    state, effects = close_list(state) if state.names else (state, [])
    return state, [say("welcome_balderdash"), *effects]


def set_players(state: State, action: Action) -> Step:
    if action.number is None or not MIN_PLAYERS <= action.number <= MAX_PLAYERS:
        return state, [say("players_range", fewest=MIN_PLAYERS, most=MAX_PLAYERS)]
    count = max(action.number, len(state.roster.present))  # whoever has joined keeps their seat
    return close_list(replace(state, roster=state.roster.of_size(count)))


def close_list(state: State, _: object = None) -> Step:
    present = state.roster.present
    if len(present) < MIN_PLAYERS:
        return state, [say("players_range", fewest=MIN_PLAYERS, most=MAX_PLAYERS)]
    players = say("players", names=state.roster.named(present), top=state.settings.top)
    state, effects = (state.at(Phase.SETUP), []) if state.settings.tutorial else opening_roll(state)
    return state, [players, *effects]


def teach(state: State, _: object) -> Step:
    return state.at(Phase.TUTORIAL), []


def next_lesson(state: State, _: object) -> Step:
    if state.lesson + 1 < len(LESSONS):
        return replace(state, lesson=state.lesson + 1), []
    return opening_roll(state)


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
