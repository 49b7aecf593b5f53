"""The private ways of dealing, and which cards may be dealt."""

import pytest

from tests.table import WORDS, FakeTable
from voicedealer.engine.actions import Action
from voicedealer.engine.effects import Way
from voicedealer.games.bhasadd.cards import Drama, Twist
from voicedealer.language.commands import understand
from voicedealer.language.words import Sounds


def loudness(output, word):
    return {round(gain, 2) for text, gain, _ in output.played if word in text}


def test_a_whisper_is_soft_waits_for_covered_ears_and_ends_with_a_loud_all_clear():
    table = FakeTable(way=Way.WHISPER)
    assert "cover your ears" in table.public and "mango" not in table.loudspeaker.text
    table.take_cards()
    assert max(loudness(table.loudspeaker, "mango")) < min(loudness(table.loudspeaker, "Round")) / 4
    assert loudness(table.loudspeaker, "All clear!") == {0.95}
    assert "mango" not in table.public


@pytest.mark.parametrize("stray", ["go", "next", "done", "let's go", "got it"])
def test_a_stray_word_at_the_table_never_starts_a_whisper(stray):
    table = FakeTable(way=Way.WHISPER)
    assert understand(stray, table.table.game.expecting) is None
    table.say("we are ready")
    assert "mango" in table.loudspeaker.text


def test_the_screen_shows_cards_on_request_and_wipes_them():
    table = FakeTable(way=Way.SCREEN)
    assert table.secret_screen is None
    table.say("Dealer, ready")
    assert "mango" in table.secret_screen
    table.say("Dealer, ready")
    assert table.secret_screen is None
    assert "mango" not in table.public + table.loudspeaker.text


def test_earphones_get_the_secrets_while_the_rest_stays_on_the_loudspeaker():
    table = FakeTable(way=Way.EARPHONES)
    table.take_cards()
    assert "mango" in table.earphones.text and "Round 1" not in table.earphones.text
    assert "Round 1" in table.loudspeaker.text
    assert "mango" not in table.public + table.loudspeaker.text


@pytest.mark.parametrize("after", [0, 1.0])
def test_unplugged_earphones_never_send_a_secret_to_the_loudspeaker(after):
    table = FakeTable(way=Way.EARPHONES)
    table.press(Action("ready"))
    table.wait(after)
    table.earphones.plugged_in = False
    table.wait(20)
    assert table.public.count("The earphones are gone") == 1
    assert "mango" not in table.public + table.loudspeaker.text + table.earphones.text
    table.earphones.plugged_in = True
    table.say("Dealer, ready")
    assert table.phase == "deal" and "mango" in table.earphones.text


@pytest.mark.parametrize("way", list(Way))
@pytest.mark.parametrize(("request_", "told"), [("repeat", "mango"), ("spell", "M, A, N, G, O")])
def test_repeat_and_spell_take_the_private_way_even_during_prep(way, request_, told):
    table = FakeTable(way=way)
    table.take_cards()
    table.loudspeaker.played.clear()
    table.earphones.played.clear()
    table.say(f"Dealer, {request_}")
    assert told not in table.loudspeaker.text  # not until the team has gathered again
    table.say("Dealer, ready")
    got = {
        Way.WHISPER: table.loudspeaker.text,
        Way.EARPHONES: table.earphones.text,
        Way.SCREEN: table.secret_screen or "",
    }
    assert [way for way, text in got.items() if told in text] == [way]
    assert told not in table.public


@pytest.mark.parametrize("words", ["pause", "end the game", "deal by whisper", "we heard that"])
def test_any_interruption_wipes_the_screen(words):
    table = FakeTable(way=Way.SCREEN)
    table.say("Dealer, ready")
    table.say(f"Dealer, {words}")
    assert table.secret_screen is None


def test_enter_pressed_before_the_team_is_called_shows_nothing():
    table = FakeTable(way=Way.SCREEN)
    table.play_scene()
    table.wait_for("audit")
    table.press(Action("ready"))
    table.tick()
    table.press(Action("ready"))
    assert table.secret_screen is None and "take the screen" in table.lines[-1].shown


def test_we_heard_that_deals_again():
    table = FakeTable()
    table.take_cards()
    table.say("Dealer, we heard that")
    assert table.phase == "deal" and table.keywords == WORDS[3:6]
    assert "pillow" not in table.loudspeaker.text


def test_an_overheard_twist_is_drawn_again_and_the_keywords_stay():
    table = FakeTable()
    table.take_cards()
    table.say("Dealer, show the twist")
    table.say("Dealer, ready")
    table.say("Dealer, we heard that")
    assert (table.state.round.twist.text, table.keywords) == ("Upset 2 happens.", WORDS[:3])


def test_no_keyword_sounds_like_the_drama_the_twist_a_team_or_another_keyword():
    table = FakeTable(
        dramas=(Drama("Two mangoes go missing.", ("a knight", "a cook")),),
        twists=(Twist("Throw flowers."),),
        keywords=["mango", "night", "flour", "tiger", "carrot", "carat", "ladder", "visa"],
    )
    assert table.keywords == ["carrot", "ladder", "visa"]


def test_no_card_repeats_until_its_pile_is_used_up():
    table = FakeTable(scene_seconds=10)
    dealt = []
    for _ in range(5):
        dealt += table.keywords
        table.play_scene()
        table.finish_round()
    assert dealt == WORDS + WORDS[:3]


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        *((*pair.split(), True) for pair in ("pear pair", "cereal serial", "symbol cymbals")),
        *((*pair.split(), False) for pair in ("pizza passed", "ladder leader", "oasis is")),
    ],
)
def test_what_sounds_alike(one, other, alike):
    assert Sounds([one]).clash([other]) is alike


def test_a_stray_word_does_not_light_up_the_screen():
    table = FakeTable(way=Way.SCREEN)
    table.say("ready")
    assert table.secret_screen is None


def test_in_prep_after_a_peek_we_heard_that_deals_both_secrets_again():
    table = FakeTable()
    table.take_cards()
    table.say("Dealer, show the twist")
    table.take_cards()
    table.say("Dealer, we heard that")
    assert (table.state.round.twist.text, table.keywords) == ("Upset 2 happens.", WORDS[3:6])
