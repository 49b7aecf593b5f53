"""The `history` command."""

import json
import sqlite3
import stat
import subprocess
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests import walks
from tests.room import PROGRAM
from tests.table import STARTED, WORDS, FakeTable
from tests.test_balderdash import TRUTH, Party
from voicedealer.desktop.home import only_copy
from voicedealer.desktop.store import database, games, history
from voicedealer.engine.actions import Action
from voicedealer.records import export
from voicedealer.records.journal import Journal
from voicedealer.table.outputs import Save

NAME = "<img src=x>{0}&भसड़"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEDEALER_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def table():
    """One round is scored, and the second is acted but not revealed."""
    table = FakeTable(saved=True)
    table.play_scene()
    table.guess("mango", "ladder", "tiger")
    table.finish_round()
    table.play_scene()
    table.guess("pillow", "kettle", "tiger")
    return table


def command(arguments="", answer=""):
    line = [PROGRAM, "history", *arguments.split()]
    return subprocess.run(line, input=answer, capture_output=True, encoding="utf-8")


def listed():
    return [summary.id for summary in history.summaries()]


def test_looking_at_an_empty_history_stores_nothing(home):
    assert "No games" in command().stdout and not home.exists()


def test_the_list_skips_games_that_were_never_played(table):
    FakeTable(saved=True)
    (line,) = command().stdout.splitlines()
    assert line.startswith("Game 1: BHASADD, 2") and "unfinished. Peacocks 30, Tigers 0." in line


def test_a_round_shows_its_cards_guesses_audit_and_points(table):
    shown = command("show 1 1").stdout
    for line in (
        "Round 1: acted by Tigers.",
        "Drama: Situation 1 unfolds. Starring hero 1 and villain 1.",
        "Twist: Upset 1 happens.",
        "Guess by Peacocks: mango, ladder, tiger. 2 right.",
        "mango: twice.",
        'at 10 seconds: "a fine mango indeed"',
        "My ruling: keyword rule kept.",
        "Result: 30 points to Peacocks.",
    ):
        assert line in shown
    assert "Round 2" not in shown


def test_no_view_holds_an_unrevealed_round_or_the_piles(table):
    command("export 1 game.html")
    command("export 1 game.json")
    files = [Path(name).read_text("utf-8") for name in ("game.html", "game.json")]
    for view in (command("show 1").stdout, command("show 1 2").stdout, *files):
        assert "stay secret" in view
        assert [s for s in (*WORDS[3:], "Situation 2", "Upset 2") if s in view] == []


def test_a_balderdash_round_is_secret_until_its_reveal():
    party = Party(saved=True)
    party.bluff("A hat", "A boat", "A cake")
    party.check()
    party.vote("A boat", TRUTH)
    hidden = export.as_json(history.account(1))
    assert [secret for secret in (TRUTH, "A hat", "word2", "seed") if secret in hidden] == []
    party.vote("A hat")
    shown = command("show 1").stdout
    assert TRUTH in shown and "What does this word mean? word1" in shown and "Votes: Ben" in shown
    (round,) = json.loads(export.as_json(history.account(1)))["rounds"]
    assert round["points"] == {"Ben": 1, "Chitra": 3}


@pytest.mark.parametrize(
    "start", [walks.bhasadd(teams=3), walks.balderdash()], ids=lambda game: game.rules.name
)
@pytest.mark.parametrize("seed", range(5))
def test_in_any_game_the_rounds_add_up_to_the_scores(start, seed):
    journal = Journal(STARTED, played=True)
    for *_, game, _ in walks.walk(seed, start, steps=500):
        saved = journal.saved(game)
    games.write(Save(saved, ()))
    told = json.loads(export.as_json(history.account(1)))
    assert any(round["revealed"] for round in told["rounds"])
    for score in told["scores"]:
        won = sum(round.get("points", {}).get(score["name"], 0) for round in told["rounds"])
        assert won + score["corrected_by"] == score["points"]


def test_a_page_stands_alone_and_keeps_names_as_text():
    table = FakeTable(saved=True)
    table.play_scene()
    table.finish_round()
    table.press(Action("rename", seat=0, text=f"{NAME}\x1b[2J"))
    table.listen()
    assert command("export 1 game.HTML").returncode == 0
    page, attributes, texts = HTMLParser(), [], []
    page.handle_starttag = lambda _, pairs: attributes.extend(name for name, _ in pairs)
    page.handle_data = texts.append
    page.feed(Path("game.HTML").read_text("utf-8"))
    assert NAME in "".join(texts) and not {"src", "href"} & set(attributes)
    assert stat.S_IMODE(Path("game.HTML").stat().st_mode) == 0o600
    for printed in (command().stdout, command("show 1").stdout):
        assert NAME in printed and "\x1b" not in printed


def test_an_export_overwrites_only_when_asked(table):
    Path("game.json").write_text("mine")
    assert "--replace" in command("export 1 game.json").stderr
    assert Path("game.json").read_text() == "mine"
    command("export 1 game.json --replace")
    assert json.loads(Path("game.json").read_text())["rounds"][0]["keywords"] == WORDS[:3]


def test_deleting_needs_a_yes_and_leaves_no_trace(table):
    Party(saved=True).play("A hat", "A hat", "A hat")
    for refused in (
        command("delete 1", "no\n"),
        command("delete --all"),
        command("delete 1 9 --yes"),
    ):
        assert refused.returncode == 1 and listed() == [1, 2]
    command("delete 1", "yes\n")
    assert listed() == [2] and b"a fine mango" not in database.path().read_bytes()
    FakeTable(saved=True)
    command("delete --all --yes")
    with database.opened() as db:
        assert db.execute("SELECT id FROM games UNION SELECT game FROM parts").fetchall() == []


def test_a_game_is_not_deleted_while_it_may_be_in_play(table):
    with only_copy():
        assert "already playing" in command("delete 1 --yes").stderr
    assert listed() == [1]


def test_a_damaged_game_is_listed_and_can_be_deleted(table):
    with database.opened() as db:
        db.execute("UPDATE games SET scores = '['")
    assert "damaged" in command().stdout and "history delete 1" in command("show 1").stderr
    assert command("delete 1 --yes").returncode == 0 and listed() == []


def test_games_in_the_first_format_can_be_shown(home):
    home.mkdir()
    with closing(sqlite3.connect(database.path())) as db:
        db.executescript(Path(__file__).with_name("store-format-1.sql").read_text("utf-8"))
    assert "Scores: Tigers 50, Peacocks 30." in command("show 1").stdout
    assert "The truth was number" in command("show 2").stdout


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("show 2", "lists them"),
        (f"show {10**30}", "lists them"),
        ("show 1 3", "has 2 rounds"),
        ("show 1 0", "has 2 rounds"),
        ("show last", "--help"),
        ("export 1 game.pdf", ".html or .json"),
        ("export 1 absent/game.json", "folder"),
        ("delete", "--all"),
        ("delete 1 --all", "--all"),
    ],
)
def test_bad_input_gets_one_line_with_the_cure(table, arguments, cure):
    done = command(arguments)
    assert done.returncode and len(done.stderr.splitlines()) == 1 and cure in done.stderr
