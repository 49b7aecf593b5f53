"""The state that each game starts from."""

import random
from collections.abc import Mapping

from voicedealer.desktop.play.choices import Choices
from voicedealer.games.balderdash import state as balderdash
from voicedealer.games.bhasadd import state as bhasadd
from voicedealer.names import PLAYER_NAMES, TEAM_NAMES, roster_from
from voicedealer.records import decks


def opening(choices: Choices, times_dealt: Mapping[str, int]) -> bhasadd.State | balderdash.State:
    seed = random.SystemRandom().getrandbits(63) if choices.seed is None else choices.seed
    dealt = times_dealt if choices.seed is None else {}  # or the seed would not repeat the deal
    cards = decks.for_game(choices.name, choices.deck or [])
    if choices.name == "balderdash":
        return balderdash.State(
            roster=roster_from(
                choices.teams, balderdash.MIN_PLAYERS, balderdash.MAX_PLAYERS, PLAYER_NAMES
            ),
            settings=balderdash.Settings(
                top=choices.top or balderdash.Settings.top,
                die=choices.die,
                all_play=choices.all_play,
                paper=choices.paper,
                tutorial=choices.tutorial,
                pace=choices.pace,
            ),
            prompts=decks.prompts(cards, seed, dealt),
            seed=seed,
        )
    return bhasadd.State(
        roster=roster_from(choices.teams, bhasadd.MIN_TEAMS, bhasadd.MAX_TEAMS, TEAM_NAMES),
        settings=bhasadd.Settings(
            scenes=choices.scenes,
            strict=choices.strict,
            tutorial=choices.tutorial,
            scene_seconds=choices.scene_seconds or bhasadd.Settings.scene_seconds,
            pace=choices.pace,
            own_cards=choices.own_cards,
        ),
        piles=bhasadd.Piles((), (), ()) if choices.own_cards else decks.piles(cards, seed, dealt),
    )
