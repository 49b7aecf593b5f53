"""A game that shared code has never heard of plays by text, key and page."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests import kit, room
from tests.browser import browser as browser
from tests.browser import check_access, join, shows, tap, turn_over
from tests.mime.cards import Mime
from tests.mime.rulebook import RULES, Settings, State
from tests.phones import serve as serve
from tests.table import FakeTable
from voicedealer import games
from voicedealer.engine.roster import Roster


@pytest.fixture
def table(monkeypatch, tmp_path):
    monkeypatch.setitem(games.FOLDERS, "mime", "tests.mime")
    monkeypatch.setenv("VOICEDEALER_HOME", str(tmp_path))
    cards, roster = (Mime("juggling"), Mime("rowing")), Roster(4, RULES.spare_names)
    return FakeTable(
        State(roster=roster, settings=Settings(), piles=cards), rules=RULES, saved=True
    )


def test_by_text_with_undo_and_a_restart(table):
    table.say("three")
    table.say("no")
    table.take_cards()
    assert "juggling" in table.loudspeaker.text and "juggling" not in table.public
    assert "Ant spotted it" in table.say("Dealer, help")
    assert table.say("Dealer, Bee spotted it") == "It was juggling. Scores: Bee 1, Ant 0 and Cat 0."
    again = FakeTable(reopen=1)
    again.say("yes")
    assert again.state == table.state
    again.say("Dealer, undo")
    assert (again.phase, again.scores["Bee"]) == ("mime", 0)


def test_by_key_with_its_own_flag_deck_and_history(folder, run, monkeypatch):
    monkeypatch.setattr(room, "PROGRAM", sys.executable)
    monkeypatch.chdir(kit.ROOT)
    (folder / "deck.csv").write_text("kind,text\nmime,juggling\n")
    env, quiet = (
        room.without_sound(folder),
        ["--no-mic", "--no-speaker", "--no-tutorial", "--brief"],
    )
    flags = ["--players", 2, "--goal", 1, "--deck", folder / "deck.csv", *quiet]
    game = run("-m", "tests.mime", "play", "mime", *flags, env=env)
    for prompt, keys in [
        ("Press Enter to look", "\r"),
        ("Mime this: juggling", "\r"),
        ("Not a word", "zbee\r"),
        ("Scores: Bee 1 and Ant 0", "\r"),
        ("What next", "Q"),
    ]:
        game.expect(prompt)
        game.press(keys)
    assert game.finish() == 0 and "Bee" in game.output.split("Scores")[-1]
    history = run("-m", "voicedealer", "history", "show", 1, env=env)  # which has no such game
    history.expect(r"(?s)Mime.*finished.*mimed by Ant.*It was juggling.*1 point to Bee")


def test_by_page(table, serve, browser):
    table.say("two")
    host = serve(table)
    ant, bee = join(browser, host, "Ant"), join(browser, host, "Bee")
    tap(ant, "Start the game")
    turn_over(ant)
    expect(ant.locator(".mime .text")).to_have_text("juggling")
    tap(ant, "Go on")
    shows(bee, "What is it?")
    assert "juggling" not in bee.content()
    tap(bee, "I spotted it")
    expect(bee.locator(".shown")).to_have_css("font-style", "italic")
    expect(ant.locator(".scores li")).to_have_text(["Bee 1", "Ant 0"])
    check_access(ant)


def test_no_shared_file_names_a_game():
    source, names = kit.ROOT / "voicedealer", re.compile("|".join(games.FOLDERS), re.I)
    own = (source / "games", source / "records" / "format1")
    files = [p for kind in ("py", "js", "css", "html", "toml") for p in source.rglob(f"*.{kind}")]
    shared = [path for path in files if not any(map(path.is_relative_to, own))]
    assert shared and [p.name for p in shared if names.search(p.read_text("utf-8"))] == []
