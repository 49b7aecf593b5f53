"""Beyond Balderdash, as the table plays it."""

from voicedealer.engine.game import Rules
from voicedealer.games.balderdash import moves, setup, staging
from voicedealer.games.balderdash.state import State

RULES = Rules("balderdash", setup.begin, moves.step, staging.stage, State.rewound)
