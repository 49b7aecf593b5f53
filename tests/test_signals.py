"""However the program is told to stop, it takes a secret off the terminal first."""

import os
import signal
import termios

import pytest

from tests.room import without_sound


@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT", "SIGTERM"])
def test_a_signal_wipes_the_secret_though_it_comes_twice(run, folder, name):
    flags = ["--teams", 2, "--no-tutorial", "--no-mic", "--no-speaker"]
    game = run("play", "bhasadd", *flags, env=without_sound(folder))
    game.expect("Dealer: ")
    game.press(" ")
    game.asked("Press Enter")
    game.press("\r")
    game.expect("Keyword 3: ")
    for _ in range(2):  # from the terminal, and again from the shell
        os.killpg(game.process.pid, getattr(signal, name))
    assert game.finish() == 130
    assert "\x1b[2J\x1b[3J\x1b[?1049l" in game.output.rpartition("Keyword 3: ")[2]
    assert termios.tcgetattr(game.terminal)[3] & termios.ECHO
