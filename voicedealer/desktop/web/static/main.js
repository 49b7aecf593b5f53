// Starts the page, and follows the host.

import { attempt, complain } from "./ask.js";
import { orient } from "./captions.js";
import { drawClock } from "./clock.js";
import "./fit.js";
import { loadGame } from "./games.js";
import { isTV, on } from "./link.js";
import { applyTheme } from "./menu.js";
import { listenHere } from "./microphone.js";
import { drawPage } from "./page.js";
import { sit } from "./phones.js";
import { start } from "./start.js";
import { state, update, watch } from "./state.js";
import { speakHere } from "./voice.js";

// Another game is drawn only with its own view, which follows once its page has loaded.
let coming = null;
on("game", async ({ title, ...game }) => (coming = { game: { ...(await loadGame(game.name)), ...game, label: title } }));
on("evening", (evening) => (coming ? (coming.evening = evening) : update({ evening })));

let orienting = null;

on("view", (view) => {
  Object.assign(state, coming);
  coming = null;
  const before = state.view;
  const { room, own } = view;
  const newPhase = before && (before.room.phase !== room.phase || before.room.round !== room.round);
  const newHand = before?.room.id !== room.id || before.room.round !== room.round || before.own.place !== own.place;
  const hide = newHand || !own.cards.length || (newPhase && room.phase === state.game.cardsDownAt);
  if (newPhase) complain("");
  update({ view, ...(newPhase && { told: [], chosen: null }), ...(hide && { peeking: false }) });
  if (before?.own.place !== own.place) settle(own.place, room);
  // The Dealer's line about this step comes a moment after it, and has the first word.
  orienting ??= setTimeout(() => {
    orienting = null;
    orient();
  }, 600);
});

function settle(place, room) {
  if (isTV && place === null) sit("screen");
  speakHere(place === "table");
  attempt(() => listenHere(place === "table" && room.hearing && isSecureContext));
  stayAwake();
}

function stayAwake() {
  if (!document.hidden && state.view) navigator.wakeLock?.request("screen").catch(() => {});
}

applyTheme();
watch(drawPage);
watch(drawClock);
document.addEventListener("visibilitychange", stayAwake);
addEventListener("hashchange", start);
update();
start();
