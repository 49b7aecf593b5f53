"""Kills real games at random moments, and checks what comes back.

`python -m tests.kills 200` runs that many; the test suite runs a few.
"""

import random
import re
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests import kit
from tests.room import Program, without_sound

FLAGS = ["--no-tutorial", "--brief", "--no-mic", "--no-speaker", "--timers", "off"]
# Pressed over and over, these keys carry each game through round after round.
GAMES = {
    "bhasadd": (["--teams", 3, "--scenes", 20], ["\r", "E", "y", "/three right\r"]),
    "balderdash": (["--players", 3, "--top", 200, "--all-play"], ["\r", "1\r", "2\r"]),
}


def announced(output):
    boards = re.findall(r"Scores: (.*)\.\r", output)
    return [{name: int(n) for name, n in re.findall(r"(\w+) (\d+)", board)} for board in boards]


def kill_and_resume(name, seed, kills, env):
    """Returns how many results had been announced."""
    dice, (flags, keys) = random.Random(seed), GAMES[name]
    last, results = None, 0
    for run in range(kills + 1):
        with closing(Program("play", name, *flags, *FLAGS, "--seed", seed, env=env)) as game:
            game.expect("Dealer: ")
            if last:
                game.press(" ")
                game.expect("Shall we carry on")
                (resumed,) = announced(game.output)
                # No key here takes points away. A result may be saved, and not yet announced.
                assert resumed.keys() == last.keys()
                assert all(resumed[team] >= last[team] for team in last), (resumed, last)
                game.press("y")
            until = time.monotonic() + dice.uniform(0, 0.3)
            while run < kills and (time.monotonic() < until or not announced(game.output)):
                assert time.monotonic() < until + 60, "no result was announced"
                game.press(dice.choice(keys))
                time.sleep(dice.uniform(0, 0.004))
            game.process.kill()
            game.finish()
            results += len(announced(game.output)) - bool(last)
            last = announced(game.output)[-1]
    return results


if __name__ == "__main__":
    kit.prepare()
    kills, each, results = int(sys.argv[1]), 5, 0
    for seed in range(kills // each):
        with tempfile.TemporaryDirectory() as folder:
            name = list(GAMES)[seed % 2]
            results += kill_and_resume(name, seed, each, without_sound(Path(folder)))
    print(f"{kills // each * each} kills; none of {results} announced results was lost.")
