// The Dealer's words for the eye, the hand and the screen reader.

import { $, h, write } from "./dom.js";
import { on } from "./link.js";
import { recall, state, update } from "./state.js";

const KEPT = 40;
const UNHURRIED = 1500; // ms; lines that come closer together than this are shown together
const GATHER = 300; // ms; also lets a move of the focus go first, which would cut the line short
const BUZZ = { time_cue: [60], all_clear: [150] };
const TONES = { tick: "Not long left.", ding: "The clock starts.", bell: "The bell." };

let talking = false;
let waiting = []; // for the screen reader, until the Dealer is quiet
let shown = [];
let shownAt = 0;
let known = []; // what `orient` has told
let used = null; // what last had the focus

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
  waiting.push(text);
  setTimeout(tell, GATHER);
}

/** As one line, since Orca says only one of those that are added together. */
function tell() {
  if (talking || !waiting.length) return;
  const sentences = [...new Set(waiting.splice(0))].map((text) => text.replace(/[\p{L}\d]$/u, "$&."));
  $("unspoken").append(h("p", sentences.join(" ")));
  while ($("unspoken").children.length > KEPT) $("unspoken").firstChild.remove();
}

/**
 * Tells what is new on the page, once: its heading, and any "data-tell". With the focus lost, a new
 * heading takes it. So does an old one, if a control has gone and there is nothing else to say.
 */
export function orient() {
  if (talking) return;
  const heading = $("title").textContent;
  const now = new Set([heading, ...[...document.querySelectorAll("[data-tell]")].map((part) => part.dataset.tell)]);
  const news = [...now].filter((text) => !known.includes(text));
  waiting = waiting.filter((text) => now.has(text) || !known.includes(text)); // drops what is out of date
  known = [...now];
  news.forEach(announce);
  if (document.activeElement !== document.body) return;
  const stranded = used?.isConnected === false && !news.length;
  used = null;
  if (stranded || news.includes(heading)) readFrom($($("dialog").open ? "dialog-body" : "title"));
}

/** Taking the focus says it, so it needs no announcing. */
function readFrom(part) {
  part.focus({ preventScroll: true });
  getSelection().collapse(part.firstChild); // a screen reader reads on from the caret
  waiting = waiting.filter((text) => text !== part.textContent);
}

addEventListener("focusin", ({ target }) => (used = target));

on("captions", (captions) => {
  talking = false;
  setTimeout(tell, GATHER);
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
  setTimeout(tell, GATHER);
  update({ told: null });
  orient();
});
