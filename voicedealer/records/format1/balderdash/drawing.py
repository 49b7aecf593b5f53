"""Who leads, and which prompt they draw."""

from dataclasses import replace
from typing import get_args

from voicedealer.records.format1.balderdash.state import Category, Round, State

BY_DIE: dict[int, str] = dict(enumerate(get_args(Category), 1))  # a six is the leader's choice


def close_list(state: State) -> State:
    if len(state.roster.present) < 3:
        return state
    return state.at("setup") if state.settings.tutorial else opening_roll(state)


def opening_roll(state: State) -> State:
    rolling, dice = state.roster.present, state.dice("opening")
    while len(rolling) > 1 and not state.settings.all_play:
        rolls = {seat: dice.randint(1, 6) for seat in rolling}
        rolling = tuple(seat for seat, roll in rolls.items() if roll == max(rolls.values()))
    return new_round(state, rolling[0])


def new_round(state: State, turn: int) -> State:
    settings = state.settings
    dealer_leads = settings.all_play or (len(state.roster.present) < 3 and not settings.paper)
    round = Round(turn, None if dealer_leads else turn)
    state = replace(state, phase="category", rounds=(*state.rounds, round))
    return roll(state) if dealer_leads or settings.die else state


def roll(state: State) -> State:
    held = {prompt.category for prompt in state.prompts}
    faces = [face for face, category in BY_DIE.items() if category in held]
    face = state.dice("category").choice(faces if state.round.leader is None else [*faces, 6])
    return draw(state, BY_DIE.get(face))


def draw(state: State, category: str | None) -> State:
    prompt = next((prompt for prompt in state.prompts if prompt.category == category), None)
    if prompt is None:
        return state
    prompts = (*(other for other in state.prompts if other is not prompt), prompt)
    phase = "truth" if state.settings.paper else "bluffing"
    return replace(state, prompts=prompts, phase=phase).amend(prompt=prompt)
