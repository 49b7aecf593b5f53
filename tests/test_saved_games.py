"""Saving, resuming and remembering."""

import random
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from tests import walks
from tests.kills import GAMES, kill_and_resume
from tests.room import without_sound
from tests.table import WORDS, FakeTable
from tests.test_balderdash import TRUTH, Party
from voicedealer.desktop.store import database, games, settings
from voicedealer.engine import host
from voicedealer.engine.cards import Twist
from voicedealer.engine.effects import Dealt
from voicedealer.games.bhasadd.state import Phase
from voicedealer.records import decks


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEDEALER_HOME", str(tmp_path / "home"))


@pytest.mark.parametrize("start", [walks.bhasadd(teams=0), walks.balderdash(names=())])
@pytest.mark.parametrize("seed", range(4))
def test_any_game_replays_from_its_log(start, seed):
    saved, _ = games.start(start.rules.name, start.state, start.huddle, False)
    game, dice = saved.game, random.Random(seed)
    for _ in range(400):
        event = walks.any_event(dice, game)
        game, _ = host.step(game, event)
        saved.journal.record(event, game)
    assert saved.journal.commit()
    assert games.load(1).game == game


def test_a_result_is_saved_before_it_is_announced():
    table = FakeTable(saved=True)
    table.play_scene()
    table.wait_for(Phase.VERDICT)
    stored, say = [], table.table.announcer.say
    table.table.announcer.say = lambda line: (stored.append(games.load(1).game), say(line))
    table.say("Dealer, ready")
    assert stored[0].stage.scores == (50, 0)


def test_a_game_resumes_with_the_same_scores_teams_and_cards():
    table = FakeTable(saved=True)
    table.play_scene()
    table.finish_round()
    table.say("Dealer, rename Tigers to Big Cats")
    again = FakeTable(reopen=games.unfinished(None))
    assert "Scores: Big Cats 50 and Peacocks 0. Shall we carry on" in again.public
    again.say("yes")
    assert again.state == table.state and again.keywords == WORDS[3:6]


def test_a_game_is_offered_until_another_is_played_or_it_is_finished():
    FakeTable(saved=True).take_cards()
    FakeTable(saved=True)
    assert games.unfinished(None) == 1 and games.unfinished("balderdash") is None
    FakeTable(reopen=1).say("no")  # it may have been misheard
    table = FakeTable(reopen=games.unfinished(None))
    for words in ("yes", "Dealer, end the game", "yes"):
        table.say(words)
    assert games.unfinished(None) is None


def interrupted():
    table = FakeTable(saved=True)
    table.take_cards()
    table.say("Dealer, ready")
    table.wait(70)
    again = FakeTable(reopen=1)
    assert "cut short" in again.say("yes")
    return again


def test_an_interrupted_scene_can_be_played_again_with_new_keywords_and_twist():
    table = interrupted()
    table.say("yes")
    round = table.state.round
    assert (round.drama.text, round.twist.text) == ("Situation 1 unfolds.", "Upset 2 happens.")
    assert table.keywords == WORDS[3:6]
    table.play_scene()
    assert "TWIST! Upset 2" in table.public


def test_an_interrupted_scene_can_be_ruled_by_the_table():
    table = interrupted()
    table.say("no")
    assert "did you say all three" in table.say("Dealer, we pass")


def test_a_tally_that_was_lost_is_the_tables_to_make():
    FakeTable(saved=True).play_scene(None)
    table = FakeTable(reopen=1)
    table.say("yes")
    assert "did you say all three" in table.say("Dealer, we pass")


def test_bluffs_and_votes_are_still_there():
    party = Party(saved=True)
    party.bluff("A hat", "A boat", "A cake")
    party.check()
    party.vote(TRUTH)
    party = Party(reopen=1)
    assert "A boat" in party.say("yes")
    party.vote("A hat", "A hat")
    assert party.points == [0, 4, 0, 0]


def test_the_store_is_the_users_alone():
    FakeTable(saved=True)
    assert stat.S_IMODE(database.path().stat().st_mode) == 0o600
    assert stat.S_IMODE(database.path().parent.stat().st_mode) == 0o700


def test_no_card_repeats_across_evenings_until_its_pile_is_used_up():
    cards, dealt = [Twist(f"Twist {n}.") for n in range(12)], []
    cards += [card for card in decks.for_game("bhasadd", []) if not isinstance(card, Twist)]
    journal = games.start("bhasadd", walks.bhasadd().state, walks.HUDDLE, False)[0].journal
    for evening in range(4):
        tonight = decks.piles(cards, evening, games.times_dealt()).twists[:3]
        journal.commit([Dealt(tonight)])
        dealt += tonight
    assert set(dealt) == set(cards[:12])


def test_a_store_of_format_1_opens_whole():
    database.path().parent.mkdir()
    with closing(sqlite3.connect(database.path())) as db:
        db.executescript(Path(__file__).with_name("store-format-1.sql").read_text("utf-8"))
    first, second = games.load(1).game, games.load(2).game
    assert first.over and first.stage.scores == (50, 30)
    assert [k.text for k in first.state.rounds[0].keywords] == ["mango", "pillow", "visa"]
    assert len(first.state.rounds[1].evidence.uses) == 3
    assert second.stage.scores == (0, 3, 0, 3)
    assert second.state.round.bluffs == {2: "A small goat"}
    assert games.unfinished(None) == 2
    assert games.times_dealt()["mango"] == 1 and settings.stored() == {"rate": 200}


def test_settings_are_remembered_until_they_are_reset(ears, folder, run):
    env, flags = without_sound(folder), ["play", "--teams", 2, "--no-mic", "--no-speaker"]
    for more, greeting in [(["--brief"], "Dealer: BHASADD"), ([], "Dealer: BHASADD")]:
        game = run(*flags, *more, env=env)
        game.expect(greeting)
        game.press("\x03")
        game.finish()
    run("settings", env=env).expect("brief: on")
    run("settings", "--reset", env=env).expect("brief: off")
    run(*flags, env=env).expect("your Dealer")


@pytest.mark.parametrize("name", GAMES)
def test_kills_at_random_moments_lose_no_announced_result(ears, folder, name):
    assert kill_and_resume(name, 1, 3, without_sound(folder)) > 0
