"""The installed program in a virtual room with echo. The players' voices are synthetic."""

import re
import time

import numpy as np
import pytest

from tests.room import transcribe
from tests.table import FakeTable
from voicedealer.records import decks

SEED = 11


@pytest.fixture(scope="module")
def hand():
    piles = decks.piles(decks.for_game("bhasadd", []), SEED, {})
    table = FakeTable(keywords=piles.keywords, dramas=piles.dramas, twists=piles.twists)
    return table.keywords


def test_a_whole_round_by_voice_alone(room, run, hand, ears):
    one, two, three = hand
    game = run("play", "--seed", SEED, "--scene-seconds", 30, env=room.env)
    game.asked("How many teams")
    room.say("Two teams.")
    game.asked("explain the rules")
    room.say("No.", "john")
    game.asked("come close")
    room.say("We are ready.")
    game.expect("Keys: ")
    room.say("Ready.", "john")
    game.asked("All clear")
    room.say("Dealer, we are ready.")
    game.expect("the clock starts")
    room.say(f"I have never seen such a {one} in all my life.")
    room.say(f"Stop talking, dealer, and think about the {two} instead.", "john")
    room.say(f"My brother wrote a book about the {three} last year.")
    game.asked("TWIST!")
    room.say(f"Please do not mention the {one} again.", "john")
    game.asked("EXPOSE!")
    room.say("I think that one of them was brother.", "john")
    room.say(f"Dealer, we guess {two}, brother, {one}.")
    game.asked(f"{two}, brother and {one}")
    room.say("Yes.", "john")
    game.asked("2 words right")
    room.say("Dealer, we pass.", "john")
    game.expect("keyword rule was kept")
    before_the_reveal = game.output
    game.expect(f"{one}: twice.*\n.*\n.*\n.*{two}: once.*\n.*\n.*{three}: once")
    game.asked("I will score it")
    room.say("Dealer, play number one.")
    game.asked("Scores: Peacocks 30 and Tigers 0.")
    room.say("Dealer, end the game.")
    game.asked("really want")
    room.say("Yes.", "john")
    assert game.finish() == 0

    assert three not in before_the_reveal
    assert len(re.findall("Heard: ", game.output)) == 10  # nothing of its own, and no chatter
    said = transcribe(room.tape(), ears)
    in_order = [
        "how many teams",
        "all clear",
        "twist",
        "expose",
        "keyword rule",
        "never seen",
        "30",
    ]
    assert re.search(".*".join(in_order), said), said


def test_the_same_round_by_keys_alone(room, run, hand):
    one, two, three = hand
    game = run("play", "--seed", SEED, "--scene-seconds", 10, "--deal", "screen", env=room.env)
    game.expect("How many teams")
    game.press("2\r")
    game.expect("explain the rules")
    game.press("n")
    game.expect("take the screen")
    game.press("\r")
    game.expect(f"Keyword 3: {three}")
    game.press("\r")
    game.expect(re.escape("\x1b[2J\x1b[3J\x1b[?1049l"))
    game.asked("Tigers")
    game.press("\r")
    game.asked("EXPOSE!")
    game.press(f"g{two} brothex\x7fr {one}\r")
    game.expect(f"{two}, brother and {one}")
    game.press("y")
    game.expect("2 words right")
    game.press("x")
    game.expect("did you say all three")  # nobody spoke, so it can't know
    game.press("y")
    game.expect("Scores: Peacocks 30 and Tigers 0.", timeout=120)
    game.press("qy")
    assert game.finish() == 0


def test_a_blind_host_gets_secrets_by_earphones_and_nothing_twice(room, run, hand, ears):
    flags = ["--teams", 2, "--no-tutorial", "--brief", "--screen-reader", "--no-mic"]
    game = run("play", "--seed", SEED, *flags, "--private-output", "earphones", env=room.env)
    wait_for_quiet(room, "speaker")
    public = len(room.tape())
    game.press("\r")
    wait_for_quiet(room, "earphones")
    assert "keyword" in transcribe(room.tape("earphones"), ears)
    assert not room.tape()[public:].any()
    assert game.output == ""
    game.press("h")
    game.expect("Keys: .*R repeat")


@pytest.mark.parametrize("mid_sentence", [False, True])
def test_unplugged_earphones_keep_the_cards_off_the_loudspeaker(room, run, ears, mid_sentence):
    flags = ["--teams", 2, "--no-tutorial", "--brief", "--no-mic"]
    game = run("play", "--seed", SEED, *flags, "--private-output", "earphones", env=room.env)
    game.asked("earphones")
    public = len(room.tape())
    if mid_sentence:
        game.press("\r")
        while np.count_nonzero(room.tape("earphones")) < 8000:
            time.sleep(0.05)
    room.unplug("earphones")
    if not mid_sentence:
        game.press("\r")
    game.asked("The earphones are gone")
    said = transcribe(room.tape()[public:], ears)
    assert "gone" in said and "keyword" not in said and "starring" not in said


def test_ctrl_c_wipes_the_secret_restores_the_terminal_and_leaves_no_process(room, run):
    import termios

    game = run("play", "--teams", 2, "--no-tutorial", "--brief", "--deal", "screen", env=room.env)
    game.expect("Press Enter")
    game.press("\r")
    game.expect("Keyword 3")
    assert len(game.family()) > 3
    game.press("\x03")
    assert game.finish() == 130
    assert game.output.endswith("\x1b[2J\x1b[3J\x1b[?1049l")
    assert termios.tcgetattr(game.terminal)[3] & termios.ECHO
    deadline = time.monotonic() + 10
    while game.family() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert game.family() == []


def test_check_hears_the_room_and_says_the_result(room, run, ears):
    check = run("check", env=room.env)
    check.expect("I am listening")
    time.sleep(1)  # a caption comes as its line begins
    wait_for_quiet(room, "speaker", quiet=0.8)
    room.say("Dealer, we are ready.")
    assert check.finish() == 0, check.output
    for result in ("Vosk and Whisper", "I heard myself", "noise: fine", "I understood you"):
        assert result in check.output
    assert "good game" in transcribe(room.tape(), ears)


def test_check_names_the_cure_for_a_muted_microphone(room, run):
    room.pactl("set-source-mute", "air.monitor", "1")
    check = run("check", env=room.env)
    assert check.finish() == 1
    assert "Check that it is not muted" in check.output


def wait_for_quiet(room, device, quiet=1.5):
    deadline = time.monotonic() + 90
    while not (tape := room.tape(device)).any() or tape[-int(quiet * 16000) :].any():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_paper_round_of_balderdash_by_voice(room, run, ears):
    flags = ["--players", 3, "--paper", "--no-tutorial", "--brief", "--seed", 0]
    game = run("play", "balderdash", *flags, env=room.env)
    leader = game.asked(r"(\w+), which category")[1]
    for answer, next_question in [
        ("Movies.", "Say ready to hear"),
        ("Ready.", ""),
        ("Ready.", "Write your bluffs"),
        ("Dealer, we are ready.", "shuffle the 3 answers"),
    ]:
        room.say(answer)
        game.asked(next_question)
    room.say("Dealer, we are ready.")
    finder = game.asked(r"Dealer: (\w+)\?")[1]
    room.say("Number two.", "john")
    fooled = game.asked(r"Dealer: (\w+)\?")[1]
    room.say("Three.")
    game.asked("Which number was that")
    room.say("Number two.", "john")
    game.asked("Who wrote it")
    room.say(f"{finder}.")
    scores = game.asked("Scores: (.*)")[1]
    assert f"{finder} 3" in scores and f"{fooled} 0" in scores and f"{leader} 0" in scores
    assert "what is this film about" in transcribe(room.tape(), ears)
