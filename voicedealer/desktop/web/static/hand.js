// A seat's secrets. They are on the page only while asked for, and never in a live region.

import { attempt } from "./ask.js";
import { $, button, draw, h } from "./dom.js";
import { state, update } from "./state.js";
import { playSecret, stopSecret } from "./voice.js";

const HOLD = 450; // ms; a longer press hides the cards again when it ends
const BARRED = "Your secrets were dealt before this phone joined. It gets the next ones.";

export function drawHand({ room, own }) {
  draw($("hand"), [own.cards.length > 0, own.barred, own.confided, own.spelled], () => {
    if (own.confided.length) return h("div.card.secret", own.confided.map((line) => h("p", line)));
    if (own.barred) return h("div.card.note", { id: "barred" });
    return own.cards.length > 0 && [cover(), h("div", { id: "cards" }), earphones(room, own)];
  });
  if ($("barred")) draw($("barred"), [room.phase, own.verbs], () => [h("p", BARRED), state.game.redeal?.({ room, own })]);
  if (!$("cards")) return stopSecret();
  $("cover").setAttribute("aria-expanded", state.peeking);
  const cards = state.peeking ? own.cards : [];
  draw($("cards"), [cards, room.names, own.verbs], () => cards.map((c) => state.game.card(c, { room, own })));
}

function cover() {
  let pressedAt = null; // set while a press is showing the cards
  let held = false;
  const release = (event) => {
    if (pressedAt !== null && event.timeStamp - pressedAt > HOLD) update({ peeking: false });
    pressedAt = null;
  };
  return h(
    "button",
    {
      id: "cover",
      type: "button",
      "aria-controls": "cards",
      onpointerdown(event) {
        held = !state.peeking;
        if (!held) return;
        pressedAt = event.timeStamp;
        event.currentTarget.setPointerCapture(event.pointerId);
        update({ peeking: true });
      },
      onpointerup: release,
      onpointercancel: () => pressedAt !== null && update({ peeking: false }),
      // A key or a screen reader clicks without pressing.
      onclick(event) {
        if (!(held && event.detail)) update({ peeking: !state.peeking });
        held = false;
      },
      oncontextmenu: (event) => event.preventDefault(),
    },
    h("strong", "Your secret cards"),
    h("span", "Hold to peek, or tap to turn over"),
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
