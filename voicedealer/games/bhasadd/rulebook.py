"""BHASADD, as the table plays it."""

from voicedealer.engine.game import Rules
from voicedealer.games.bhasadd import moves, setup, staging
from voicedealer.games.bhasadd.state import State

RULES = Rules("bhasadd", setup.begin, moves.step, staging.stage, State.rewound)
