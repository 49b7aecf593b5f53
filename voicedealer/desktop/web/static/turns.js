// What the page lets go of when the game moves on.

import { complain } from "./ask.js";
import { $, wipe } from "./dom.js";

let last = {};

/** Call it before a view is drawn. */
export function followTurns({ view, game }) {
  if (!view) return;
  const { room, own } = view;
  const table = own.place === "table";
  const now = {
    holder: JSON.stringify([own.place, table && [room.speaker, room.huddle?.seat]]),
    step: JSON.stringify([room.id, room.closed, room.round, room.phase, room.round > 0 && game.turn?.(room)]),
  };
  if (last.holder && now.holder !== last.holder) handOver(table);
  else if (own.place !== null && now.step !== last.step) requestAnimationFrame(showHeading);
  last = now;
}

/** A focus ring, a press, the scroll or where Tab goes next could each tell what the last one chose. */
function handOver(table) {
  for (const id of ["stage", "hand", "controls"]) wipe($(id));
  scrollTo(0, 0);
  if (!table) return;
  if (!$("dialog").open) complain("");
  $("title").focus({ preventScroll: true });
}

/** Someone whose field has outlasted the step is left with it. */
function showHeading() {
  if (!document.activeElement.matches("main form :is(input, select, textarea)")) scrollTo(0, 0);
}

history.scrollRestoration = "manual";
