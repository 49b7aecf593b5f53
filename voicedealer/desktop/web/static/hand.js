// A seat's secrets. They are on the page only while asked for, and never in a live region.

import { attempt } from "./ask.js";
import { $, button, draw, h, wipe } from "./dom.js";
import { state, update } from "./state.js";
import { playSecret, stopSecret } from "./voice.js";

const HOLD = 450; // ms; a longer press hides the cards again when it ends
const NO_TAP = 200; // ms
const SMALLEST = 0.6;
const BARRED = "This secret was dealt before this device joined. It gets the next one.";

let press = null; // {at, timer}, while a finger is showing the cards
let turnedByPress = false;

export function drawHand({ room, own }) {
  const work = state.game.coverLabel?.({ room, own });
  draw($("hand"), [own.cards.length > 0, own.barred, own.confided, own.spelled, work], () => {
    if (own.confided.length) return h("div.card.secret", own.confided.map((line) => h("p", line)));
    if (own.barred) return h("div.card.note", { id: "barred" });
    return own.cards.length > 0 && [cover(work), h("div", { id: "cards" }), earphones(room, own)];
  });
  if ($("barred")) draw($("barred"), [room.phase, room.huddle, room.board, own.verbs], () => [h("p", BARRED), state.game.redeal?.({ room, own })]);
  if (!$("cards")) return stopSecret();
  // Not "expanded", on which Orca gives up the arrow keys that would read the cards.
  $("cover").setAttribute("aria-pressed", state.peeking);
  if (!state.peeking) return wipe($("cards"));
  const facts = [own.cards, room.names, room.hold, own.verbs];
  draw($("cards"), facts, () => own.cards.map((card) => state.game.card(card, { room, own })));
}

/** A finger that holds can't scroll, so cards that would run off the screen are laid over it. */
function lift() {
  const cards = $("cards");
  if (!cards || cards.getBoundingClientRect().bottom <= $("foot").getBoundingClientRect().top) return;
  cards.classList.add("lifted");
  cards.style.setProperty("--shrink", Math.max(SMALLEST, Math.min(1, innerHeight / cards.offsetHeight)));
}

function release(event) {
  if (!press) return;
  const peeked = event.type === "pointercancel" || event.timeStamp - press.at > HOLD;
  clearTimeout(press.timer);
  press = null;
  $("cards").classList.remove("lifted");
  if (peeked) update({ peeking: false });
}

/** `work` says what is to be done on the cards, when that is the step's task. */
function cover(work) {
  return h(
    "button",
    {
      id: "cover",
      type: "button",
      onpointerdown(event) {
        turnedByPress = !state.peeking;
        if (!turnedByPress) return;
        press = { at: event.timeStamp, timer: setTimeout(lift, NO_TAP) };
        event.currentTarget.setPointerCapture(event.pointerId);
        update({ peeking: true });
      },
      onpointerup: release,
      onpointercancel: release,
      // A key or a screen reader clicks without pressing.
      onclick(event) {
        if (!(turnedByPress && event.detail)) update({ peeking: !state.peeking });
        turnedByPress = false;
      },
      oncontextmenu: (event) => event.preventDefault(),
    },
    h("strong", work || "Your secret cards"),
    h("span", work ? "Tap to turn your secret cards over" : "Hold to peek, or tap to turn over"),
  );
}

function earphones(room, own) {
  if (!room.rate) return null;
  return h(
    "details",
    h("summary", "Listen with earphones"),
    h("p", "Put them in first. Without them, everyone will hear."),
    h(
      "div.buttons",
      button("Say my cards", () => attempt(() => playSecret(false))),
      own.spelled && button("Spell my words", () => attempt(() => playSecret(true))),
      button("Stop", stopSecret),
    ),
  );
}

document.addEventListener("visibilitychange", () => {
  stopSecret();
  update({ peeking: false });
});
