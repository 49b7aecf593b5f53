// Starts the page, and follows the host.

import { attempt, complain } from "./ask.js";
import { recoverFocus } from "./captions.js";
import { drawClock } from "./clock.js";
import { $ } from "./dom.js";
import "./fit.js";
import { sit } from "./joining.js";
import { isTV, on } from "./link.js";
import { applyTheme } from "./menu.js";
import { listenHere } from "./microphone.js";
import { drawPage } from "./page.js";
import { start } from "./start.js";
import { state, update, watch } from "./state.js";
import { speakHere } from "./voice.js";

// A game's page comes from its own folder. What the host sends meanwhile waits its turn.
on("game", ({ title, ...game }) => {
  const { name } = game;
  $("game-style").href = `/games/${name}/page.css`;
  const page = import(`/games/${name}/page.js`);
  return page.then((page) => void (state.game = { ...page, ...game, label: title }));
});

on("view", (view) => {
  const before = state.view;
  const { room, own } = view;
  const newPhase = before && (before.room.phase !== room.phase || before.room.round !== room.round);
  const newHand = before?.room.round !== room.round || before.own.place !== own.place;
  const hide = newHand || !own.cards.length || (newPhase && room.phase === state.game.cardsDownAt);
  if (newPhase) complain("");
  update({ view, ...(newPhase && { told: [], chosen: null }), ...(hide && { peeking: false }) });
  if (before?.own.place !== own.place) settle(own.place, room);
  // The Dealer's line about this step comes a moment after it, and has the first word.
  if (before?.room.step !== room.step || newHand) setTimeout(recoverFocus, 600);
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
