"""Whatever breaks, the Dealer says so, the game goes on, and no team is faulted for it."""

import multiprocessing
import os
import resource
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from tests.room import without_sound
from tests.table import FakeTable
from voicedealer.desktop.sound.microphone import Intake
from voicedealer.desktop.sound.ports import Playing
from voicedealer.desktop.voice.voice import Voice
from voicedealer.engine.effects import say
from voicedealer.games.bhasadd.state import Phase
from voicedealer.language.script import Script
from voicedealer.table.announcer import RENDER_PATIENCE, Announcer

QUICK = ["play", "--teams", 2, "--no-tutorial", "--brief", "--deal", "screen"]
SILENT = [*QUICK, "--no-mic", "--no-speaker", "--timers", "off"]


def into_the_scene(game):
    game.press(" ")
    for prompt in ("Press Enter to look", "wipe the screen", "Plan"):
        game.expect(prompt)
        game.press(" \r")
    game.press(" ")
    game.expect("the clock starts")


def is_not_faulted(game):
    game.expect("Peacocks, guess")
    game.press("x")
    assert game.expect("unsure|Keywords missed")[0] == "unsure"


def score_a_round(game):
    into_the_scene(game)
    game.press("E/three right\r \r \r ")
    game.expect("Scores: Peacocks 50")


def test_an_unplugged_microphone_pauses_the_scene_until_it_is_back(room, run):
    game = run(*QUICK, "--scene-seconds", 10, env=room.env)
    into_the_scene(game)
    room.pactl("suspend-sink", "air", "1")
    game.expect("I have lost the microphone")
    game.expect("Paused")
    room.pactl("suspend-sink", "air", "0")
    game.expect("I can hear again")
    game.press("c ")
    is_not_faulted(game)


def test_a_muted_microphone_is_reported(room, run):
    room.pactl("set-source-mute", "air.monitor", "1")
    game = run(*QUICK, "--scene-seconds", 10, env=room.env)
    into_the_scene(game)
    is_not_faulted(game)
    while "Check that it is not muted" not in game.output:
        game.expect("Dealer: ")


def test_a_lost_loudspeaker_leaves_captions_even_for_a_screen_reader(room, run):
    game = run("play", "--teams", 2, "--no-mic", "--screen-reader", env=room.env)
    while not room.tape().any():
        time.sleep(0.1)
    room.pactl("suspend-sink", "speaker", "1")
    time.sleep(2)
    game.press(" s")
    game.expect("Scores: Tigers 0")
    room.pactl("suspend-sink", "speaker", "0")
    time.sleep(3)
    heard = len(room.tape())
    game.press("s")
    deadline = time.monotonic() + 20
    while not room.tape()[heard:].any():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_the_dealer_says_when_the_loudspeaker_goes():
    table = FakeTable()
    table.loudspeaker.plugged_in = False
    table.listen()
    assert "The loudspeaker is gone" in table.public
    assert "cannot whisper" in table.say("ready") + table.say("") and "mango" not in table.public


def test_every_process_of_the_ears_can_crash_in_a_scene(room, run):
    game = run(*QUICK, "--scene-seconds", 10, env=room.env)
    into_the_scene(game)
    for pid in game.family():
        if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes():
            os.kill(pid, signal.SIGKILL)
    is_not_faulted(game)
    game.expect("Keys: ")
    for _ in range(10):  # the first tries may meet an ear that is still starting again
        room.say("Dealer, what is the score?")
        time.sleep(2)
        if "Heard: score" in game.output:
            break
    game.expect("Scores: Tigers 0")


def test_a_computer_that_slept_pauses_where_it_was(ears, folder, run):
    game = run(*QUICK, "--no-mic", "--no-speaker", env=without_sound(folder))
    into_the_scene(game)
    game.process.send_signal(signal.SIGSTOP)
    time.sleep(7)
    game.process.send_signal(signal.SIGCONT)
    game.expect("asleep")
    game.press("t")
    assert int(game.expect(r"(\d+) seconds left")[1]) > 84


@pytest.mark.parametrize("jump", [-3600, 3600])
def test_a_jump_of_the_calendar_costs_the_scene_no_time(jump):
    table = FakeTable()
    table.take_cards()
    table.say("Dealer, ready")
    table.wait(10)
    table.table._calendar = lambda: table.time + jump
    table.listen()
    if table.table.game.hold:
        table.say("Dealer, resume")
    assert table.wait_for(Phase.GUESSING) == pytest.approx(80, abs=0.3)


@pytest.mark.parametrize("rate", [8000, 16000, 44100, 48000])
def test_a_microphone_is_taken_at_its_own_rate(rate):
    intake, size = Intake(rate), rate // 50
    tone = np.sin(2 * np.pi * 440 * np.arange(2 * rate) / rate).astype(np.float32)
    blocks = []
    for n in range(100):
        intake.put(tone[n * size : (n + 1) * size], 10 + (n + 1) / 50)
        blocks += intake.read()
    heard = np.concatenate([block.samples for block in blocks])
    assert np.abs(np.fft.rfft(heard[:16000])).argmax() == 440
    assert (blocks[0].at, blocks[-1].end) == pytest.approx((10, 12), abs=0.1)


def test_a_speech_engine_that_hangs_is_started_again():
    class Loudspeaker:
        lead, played = 0, 0

        def working(self):
            return True

        def play(self, samples, at):
            self.played += 1
            return Playing(at, at)

    before, captions, loudspeaker = set(multiprocessing.active_children()), [], Loudspeaker()
    with closing(Voice().ready()) as voice:
        (engine,) = set(multiprocessing.active_children()) - before
        os.kill(engine.pid, signal.SIGSTOP)
        announcer = Announcer(Script(), voice, loudspeaker, lambda *c: captions.append(c), None)
        announcer.say(say("action"))
        announcer.say(say("time_up"))
        announcer.tick(1)
        announcer.tick(2 + RENDER_PATIENCE)
        voice.render("Time is up!").result()
        announcer.tick(20)
    shown = [(line.name, aloud) for line, aloud in captions]
    assert shown == [("action", False), ("voice_lost", False), ("time_up", True)]
    assert loudspeaker.played == 1 and not engine.is_alive()


def test_a_full_disk_is_reported_and_what_was_missed_is_saved_later(ears, folder, run):
    env = without_sound(folder)
    game = run(*SILENT, env=env)
    game.expect("Dealer: ")
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (0, unlimited))
    score_a_round(game)
    assert "I cannot save this game" in game.output
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    game.press("p")
    game.expect("Paused")
    game.process.kill()
    game.finish()
    run(*SILENT, env=env).expect("Scores: Peacocks 50")


def test_a_home_that_cannot_be_written_still_gives_a_game(folder, run):
    (folder / "file").touch()
    game = run(*SILENT, env=without_sound(folder) | {"VOICEDEALER_HOME": f"{folder}/file/home"})
    score_a_round(game)
    assert "VOICEDEALER_HOME" in game.output and "I cannot save this game" in game.output


def test_a_damaged_store_is_set_aside_whole(folder, run):
    env = without_sound(folder)
    (folder / "home" / "store.sqlite").write_bytes(b"not a database" * 500)
    game = run(*SILENT, env=env)
    score_a_round(game)
    assert "were damaged" in game.output and "cannot save" not in game.output
    (kept,) = (folder / "home").glob("damaged-*")
    assert kept.read_bytes() == b"not a database" * 500


def test_a_store_from_a_newer_version_is_left_alone(folder, run):
    env, path = without_sound(folder), folder / "home" / "store.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    game = run(*SILENT, env=env)
    score_a_round(game)
    assert "newer version" in game.output and path.read_bytes() == before


def test_a_second_copy_is_refused_and_the_first_plays_on(folder, run):
    env = without_sound(folder)
    first = run(*SILENT, env=env)
    first.expect("Dealer: ")
    second = run(*SILENT, env=env)
    assert second.finish() == 1 and "already playing" in second.output
    score_a_round(first)
