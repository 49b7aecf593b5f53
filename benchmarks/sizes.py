"""How long a deck of 10,000 cards and a history of 1,000 games take to open.

python -m benchmarks.sizes
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from wordfreq import top_n_list

from tests.room import PROGRAM
from tests.table import FakeTable
from voicedealer.desktop.store.database import opened
from voicedealer.engine.cards import Category, Keyword, Prompt
from voicedealer.records import decks
from voicedealer.records.decks import writing

CARDS, GAMES, RUNS = 10_000, 1_000, 5
DEAL = (
    "import sys; from voicedealer import decks;"
    "decks.piles(decks.for_game('bhasadd', sys.argv[1:]), 1, {})"
)


def write_decks() -> None:
    """Keywords cost the most, since each is sounded out."""
    words = [word for word in top_n_list("en", 40_000)[5_000:] if word.isalpha()][:CARDS]
    Path("keywords.csv").write_bytes(writing.to_csv("bhasadd", map(Keyword, words)))
    prompts = (Prompt(Category.WORDS, w, f"A kind of {w}, more or less", "A book") for w in words)
    Path("prompts.csv").write_bytes(writing.to_csv("balderdash", prompts))


def write_history() -> None:
    """One whole game of six scenes with the shipped deck, copied many times."""
    piles = decks.piles(decks.for_game("bhasadd", []), 1, {})
    table = FakeTable(saved=True, keywords=piles.keywords, dramas=piles.dramas, twists=piles.twists)
    for _ in range(6):
        table.play_scene()
        table.guess("mango", "ladder", "tiger")
        table.finish_round()
    with opened() as db:
        for id in range(2, GAMES + 1):
            columns = "game, started, status, scores, opening"
            db.execute(f"INSERT INTO games SELECT ?, {columns} FROM games WHERE id = 1", (id,))
            db.execute(
                "INSERT INTO events SELECT ?, number, kind, data FROM events WHERE game = 1", (id,)
            )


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


if __name__ == "__main__":
    main()
