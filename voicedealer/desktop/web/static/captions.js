// The Dealer's words for the eye, the hand and the screen reader.

import { $, h, write } from "./dom.js";
import { on } from "./link.js";
import { recall, state, update } from "./state.js";

const KEPT = 40;
const UNHURRIED = 1500; // ms; lines that come closer together than this are shown together
const BUZZ = { time_cue: [60], all_clear: [150] };
const TONES = { tick: "Not long left.", ding: "The clock starts.", bell: "The bell." };

let talking = false;
let waiting = []; // for the screen reader, until the Dealer is quiet
let shown = [];
let shownAt = 0;

function show(text) {
  const together = performance.now() - shownAt < UNHURRIED && shown.join("").length < 120;
  shown = together ? [...shown, text] : [text];
  shownAt = performance.now();
  write($("caption"), shown.join(" "));
}

function shout(line) {
  const flash = h(`p.${line.name}`, line.text);
  $("flash").replaceChildren(flash);
  setTimeout(() => flash.remove(), 1500);
}

/** For public text only: a screen reader says it, often through the loudspeaker. */
export function announce(text) {
  if (talking) return void waiting.push(text);
  $("unspoken").append(h("p", text));
  while ($("unspoken").children.length > KEPT) $("unspoken").firstChild.remove();
}

/** When the control in use has gone with its step, the next step's heading takes the focus. */
export function recoverFocus() {
  const lost = document.activeElement === document.body;
  if (lost && !talking) $("title").focus({ preventScroll: true });
}

on("captions", (captions) => {
  talking = false;
  write($("caption"), captions.at(-1)?.text ?? "");
  update({ captions, told: null });
});

on("caption", (line) => {
  // The voice was cut short in a line that has been shown already.
  if (line.again) return void (recall("read-all") !== "on" && line.text && announce(line.text));
  const text = line.text || TONES[line.tone];
  const shouted = state.game?.shouts?.[line.name];
  if (shouted ?? BUZZ[line.name]) navigator.vibrate?.(shouted ?? BUZZ[line.name]);
  if (shouted) shout(line);
  if (line.text) show(line.text);
  // Someone who can't hear the Dealer may read by braille, and then wants every line at once.
  const wantsAll = recall("read-all") === "on";
  talking = !wantsAll && (talking || line.aloud);
  // A tone's name is of no use once the moment has passed, so it does not wait its turn.
  if (text && (wantsAll || !line.aloud) && (line.text || !talking)) announce(text);
  update({
    captions: line.text ? [...state.captions.slice(1 - KEPT), line] : state.captions,
    told: state.told && [...state.told, line.name],
  });
});

on("quiet", () => {
  talking = false;
  waiting.splice(0).forEach(announce);
  update({ told: null });
  recoverFocus();
});
