// The one dialog. Its content follows the game for as long as it is open.

import { complain } from "./ask.js";
import { announce } from "./captions.js";
import { $, draw, wipe, write } from "./dom.js";
import { state, watch } from "./state.js";

// A modal dialog covers the page and hides it from a screen reader, so these come inside.
const GUESTS = { offline: "head", alerts: "head", clock: "bar", caption: "foot", unspoken: "foot", flash: "foot" };
const homes = new Map();
let showing = null;
let covered = null; // the heading that it opened over

export function openDialog(title, build, facts = () => null) {
  showing = { title, build, facts };
  complain("");
  wipe($("dialog-body"));
  if (!$("dialog").open) $("dialog").showModal();
  if (!homes.size) bringIn();
  redraw();
  $("dialog-body").scrollTop = 0;
  $("dialog-body").focus(); // it is named by the title
}

export const closeDialog = () => $("dialog").close();

function bringIn() {
  covered = $("title").textContent;
  for (const [id, part] of Object.entries(GUESTS)) {
    const [guest, home] = [$(id), new Comment()];
    homes.set(guest, home);
    guest.replaceWith(home);
    $(`dialog-${part}`).append(guest);
  }
}

function redraw() {
  if (!$("dialog").open) return;
  if (!state.view) return closeDialog();
  write($("dialog-title"), showing.title);
  draw($("dialog-body"), [showing.facts(state.view)], () => showing.build(state.view));
}

watch(redraw);
$("dialog-close").addEventListener("click", closeDialog);
$("dialog").addEventListener("close", () => {
  if ($("dialog").open) return;
  wipe($("dialog-body")); // it may hold a secret that was being typed
  for (const [guest, home] of homes) home.replaceWith(guest);
  homes.clear();
  if ($("title").textContent !== covered) announce($("title").textContent);
});
