"""How long a deck of 10,000 cards, a history of 1,000 games and a long game take to open.

python -m benchmarks.sizes
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from wordfreq import top_n_list

from tests import walks
from tests.room import PROGRAM
from tests.table import STARTED, FakeTable, shipped_piles
from voicedealer.desktop.store.database import opened
from voicedealer.desktop.store.games import write
from voicedealer.engine import host
from voicedealer.engine.cards import Keyword
from voicedealer.games.balderdash.cards import Category, Prompt
from voicedealer.records.decks import writing
from voicedealer.records.journal import Journal
from voicedealer.table.outputs import Save

CARDS, GAMES, RUNS = 10_000, 1_000, 5
DEAL = (
    "import sys; from voicedealer.desktop.deck_library import for_game;"
    "from voicedealer.engine.cards import Shuffle; from voicedealer.games import rules;"
    "rules('bhasadd').piles(Shuffle(for_game('bhasadd', sys.argv[1:]), 1, {}))"
)
OPEN = "import sys; from voicedealer.desktop.store.games import load; load(int(sys.argv[1]))"


def write_decks() -> None:
    """Keywords cost the most, since each is sounded out."""
    words = [word for word in top_n_list("en", 40_000)[5_000:] if word.isalpha()][:CARDS]
    Path("keywords.csv").write_bytes(writing.to_csv("bhasadd", map(Keyword, words)))
    prompts = (Prompt(Category.WORDS, w, f"A kind of {w}, more or less", "A book") for w in words)
    Path("prompts.csv").write_bytes(writing.to_csv("balderdash", prompts))


def write_history() -> None:
    """One whole game of six scenes with the shipped deck, copied many times."""
    piles = shipped_piles("bhasadd", 1)
    table = FakeTable(saved=True, keywords=piles.keywords, dramas=piles.dramas, twists=piles.twists)
    for _ in range(6):
        table.play_scene()
        table.guess("mango", "ladder", "tiger")
        table.finish_round()
    table.say("Dealer, ready")
    with opened() as db:
        for id in range(2, GAMES + 1):
            columns = "game, title, started, status, scores, revealed, saved"
            db.execute(f"INSERT INTO games SELECT ?, {columns} FROM games WHERE id = 1", (id,))
            db.execute(
                "INSERT INTO parts SELECT ?, kind, number, data, crc FROM parts WHERE game = 1",
                (id,),
            )


def write_unfinished(events: int) -> int:
    """A game of Beyond Balderdash, played at random. Returns its number."""
    game, dice = walks.balderdash(top=10**6), random.Random(1)
    for _ in range(events):
        after, _ = host.step(game, walks.any_event(dice, game))
        game = game if after.over else after
    return write(Save(Journal(STARTED, played=True).saved(game), ()))


def report(label: str, *command: str) -> None:
    clock, processor = [], []
    for _ in range(RUNS):
        began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        clock.append(time.perf_counter() - began)
        processor.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    print(f"| {label} | {median(clock):.2f} s | {median(processor):.2f} s |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["VOICEDEALER_HOME"] = str(Path(folder, "home"))
        print(f"| Median of {RUNS} runs, start-up included | Clock | Processor |\n|---|---|---|")
        for command in ("--help", "decks", "history"):
            report(f"`{command}`, nothing stored", PROGRAM, command)
        write_decks()
        for kind in ("keywords", "prompts"):
            report(f"`decks check`, {CARDS:,} {kind}", PROGRAM, "decks", "check", f"{kind}.csv")
        add = ("decks", "add", "--replace", "keywords.csv")
        report(f"`decks add`, {CARDS:,} keywords", PROGRAM, *add)
        report("`decks`, with that deck", PROGRAM, "decks")
        report("Reading and shuffling it for a game", sys.executable, "-c", DEAL, "keywords")
        write_history()
        report(f"`history`, {GAMES:,} games", PROGRAM, "history")
        report("`history show`, six scenes", PROGRAM, "history", "show", str(GAMES))
        for events in (28, 2_800):
            id = str(write_unfinished(events))
            report(f"`history show`, {events:,} events", PROGRAM, "history", "show", id)
            report(f"Opening it to resume, {events:,} events", sys.executable, "-c", OPEN, id)


if __name__ == "__main__":
    main()
