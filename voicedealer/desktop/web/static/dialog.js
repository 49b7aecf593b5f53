// The one dialog. Its content follows the game for as long as it is open.

import { complain } from "./ask.js";
import { $, draw, write } from "./dom.js";
import { state, watch } from "./state.js";

let showing = null;

export function openDialog(title, build, facts = () => null) {
  showing = { title, build, facts, opened: performance.now() };
  complain("");
  if (!$("dialog").open) $("dialog").showModal();
  redraw();
  $("dialog-close").focus();
}

export const closeDialog = () => $("dialog").close();

function redraw() {
  if (!$("dialog").open) return;
  if (!state.view) return closeDialog();
  write($("dialog-title"), showing.title);
  const facts = [showing.opened, showing.facts(state.view)];
  draw($("dialog-body"), facts, () => showing.build(state.view));
}

watch(redraw);
$("dialog-close").addEventListener("click", closeDialog);
// It may hold a secret that was being typed.
$("dialog").addEventListener("close", () => $("dialog").open || draw($("dialog-body"), 0, () => []));
