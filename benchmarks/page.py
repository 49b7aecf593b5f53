"""What people wait for on the pages, with a full house connected during a scene.

python -m benchmarks.page [--players 50] [--pages 2] [--taps 60] [--scenes 5] [--delay 0.2]

The real program runs on loopback with both ears, and hears speech through the table page. The
table and so many players are Chromium pages, which share the computer's cores with the program. The
other players are bare clients of the event stream.
"""

import argparse
import gc
import re
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, expect

from tests import kit
from tests.browser import TABLET, Browser, button, open_browser, shows, tap
from tests.phones import Phone, eventually
from tests.relay import Relay
from tests.room import Program, without_sound
from voicedealer.games.bhasadd.dealing import TWIST_AT

TEAMS = 10
TALK = "I have never seen such a thing in all my life, and my brother wrote a book about it."

# Times are seconds since 1970. A sound's is when it leaves the loudspeaker, by the browser's word.
WATCH = """
const wall = (ms = performance.now()) => (performance.timeOrigin + ms) / 1000;
Object.assign(window, {taps: [], frames_: [], sounds: []});
addEventListener("click", (event) => taps.push(wall(event.timeStamp)), true);
addEventListener("DOMContentLoaded", () =>
  new MutationObserver(() => requestAnimationFrame(() => frames_.push(wall())))
    .observe(document.querySelector("h1"), {childList: true}));
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when = 0) {
  const {contextTime, performanceTime} = this.context.getOutputTimestamp();
  sounds.push(wall(performanceTime) + Math.max(when, this.context.currentTime) - contextTime);
  return start.call(this, when);
};
"""


def allow(phone: Phone) -> None:
    (asked,) = phone.sees(lambda view: view["room"]["asks"])["room"]["asks"]
    phone.send(do="allow", ask=asked["number"])
    phone.sees(lambda view: not view["room"]["asks"])


class House:
    def __init__(
        self,
        stack: ExitStack,
        browser: Browser,
        players: int,
        pages: int,
        seconds: int,
        delay: float,
    ) -> None:
        env = without_sound(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        flags = ["--teams", TEAMS, "--scene-seconds", seconds, "--port", 0, "--brief"]
        self.game = stack.enter_context(closing(Program("play", "--phones", *flags, env=env)))
        url, port, code = self.game.expect(r"open (http://\S+:(\d+)) and enter (\d+)").groups()
        self.phones: list[Phone] = []
        for n in range(max(players, pages + 1)):  # one bare client always deals
            phone, seat = stack.enter_context(Phone(url)), n % TEAMS
            phone.enter(code)
            phone.send(do="sit", place=seat)
            if n != seat:
                allow(self.phones[seat])
            self.phones.append(phone)
            assert self.game.output  # an unread terminal would stop the program
        self.pages = []
        for phone in (self.phones.pop() for _ in range(pages)):
            phone.drop()
            seated = f"localStorage.setItem('token', '{phone.token}');"
            self.pages.append(browser.page(url, script=seated + WATCH))
            shows(self.pages[-1], "Gather round")
            assert self.game.output
        far = stack.enter_context(closing(Relay(int(port), delay))).url if delay else url
        self.table = browser.page(f"{far}/#code={code}", TABLET, script=WATCH)
        tap(self.table, re.compile("^The table"))
        allow(self.phones[0])
        expect(button(self.table, "Listen here")).to_have_attribute("aria-pressed", "true")
        for page in (self.table, *self.pages):
            stack.callback(page.context.close)
        self.phones[0].act("no")  # at once: the talk in the microphone could pass for an answer
        self.table.wait_for_timeout(15_000)  # the ears load
        self.phones[0].act("ready")

    def start_scene(self) -> dict:
        self.phones[0].act("ready")
        self.game.expect("the clock starts")
        return self.phones[0].sees(lambda view: "ends" in view["room"]["clock"])["room"]["clock"]


def first_load(page: Page) -> int:
    entries = "['navigation', 'resource'].flatMap((kind) => performance.getEntriesByType(kind))"
    files = f"{entries}.filter((entry) => !/\\/(do|audio|events|here|line)\\b/.test(entry.name))"
    return page.evaluate(f"{files}.reduce((sum, entry) => sum + entry.transferSize, 0)")


def time_taps(house: House, count: int) -> list[tuple[float, float]]:
    """From a tap on Pause or Resume to the last stream that has it, and the last page drawn."""
    changed: dict[int, tuple[str | None, float]] = {}

    def note(kind: str, view: dict) -> None:
        if kind == "view" and changed.get(view["device"], (None,))[0] != view["room"]["hold"]:
            changed[view["device"]] = (view["room"]["hold"], time.time())

    for phone in house.phones:
        phone.on_event = note
    waits, pages = [], (house.table, *house.pages)
    for n in range(count):
        label, hold, title = [("Pause", "paused", "Paused"), ("Resume", None, "on stage")][n % 2]
        tap(pages[1], label)
        time.sleep(1 if hold else 2.5)  # the driver keeps still meanwhile, and the scene runs on
        for page in pages:
            shows(page, title)
        eventually(lambda h=hold: [h for _ in house.phones] == [s for s, _ in changed.values()])
        drawn = [page.evaluate("frames_.at(-1)") for page in pages]
        sent, tapped = max(at for _, at in changed.values()), pages[1].evaluate("taps.at(-1)")
        waits.append((sent - tapped, max(sent, *drawn) - tapped))
        assert house.game.output
    return waits


def time_answers(house: House, count: int) -> list[float]:
    """From a tap on the table to the first sound of the Dealer's answer."""
    house.phones[0].act("pause")
    waits = []
    for _ in range(count):
        tap(house.table, "Repeat")
        time.sleep(1.5)
        waits.append(house.table.evaluate("sounds.find((at) => at > taps.at(-1)) - taps.at(-1)"))
    return waits


def time_twists(house: House, count: int) -> list[float]:
    """How far from its mark TWIST sounds."""
    errors = []
    for _ in range(count):
        clock = house.start_scene()
        mark = clock["ends"] - clock["seconds"] * (1 - TWIST_AT) - time.monotonic() + time.time()
        house.game.expect("TWIST!")
        time.sleep(1)
        errors.append(min(abs(at - mark) for at in house.table.evaluate("sounds")))
        house.phones[0].act("pause")
        house.phones[0].act("undo")
    return errors


def report(what: str, seconds: list[float]) -> None:
    median, high, worst = 1000 * np.percentile(seconds, [50, 95, 100])
    figures = f"median {median:.0f} ms, 95th percentile {high:.0f} ms, worst {worst:.0f} ms"
    print(f"{what}: {figures} ({len(seconds)} times)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--pages", type=int, default=2, help="how many of them are real pages")
    parser.add_argument("--taps", type=int, default=60)
    parser.add_argument("--scenes", type=int, default=5)
    parser.add_argument("--delay", type=float, default=0.2, help="seconds, each way")
    asked = parser.parse_args()
    kit.prepare()
    gc.disable()  # a collection here would stop all the bare clients at once, for up to 260 ms
    with tempfile.TemporaryDirectory() as folder, open_browser(Path(folder)) as browser:
        browser.put_in_microphone(np.tile(kit.speak(TALK), 60))
        with ExitStack() as stack:
            house = House(stack, browser, asked.players, asked.pages, seconds=180, delay=0)
            print(f"First load: {first_load(house.table) / 1000:.0f} kB", flush=True)
            house.start_scene()
            sent, shown = zip(*time_taps(house, asked.taps), strict=True)
            report("Tap to the last event stream", list(sent))
            report(f"Tap to all {asked.players} players and the table", list(shown))
            report("Tap to first sound", time_answers(house, 10))
        with ExitStack() as stack:
            house = House(stack, browser, asked.players, 2, seconds=12, delay=asked.delay)
            what = f"TWIST from its mark, with {1000 * asked.delay:.0f} ms of delay each way"
            report(what, time_twists(house, asked.scenes))


if __name__ == "__main__":
    main()
