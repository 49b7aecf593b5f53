// Asking the host for something, and saying so if it is refused.

import { $, write } from "./dom.js";
import { send } from "./link.js";
import { state } from "./state.js";

export function complain(text) {
  write($("problem"), $("dialog").open ? "" : text);
  write($("dialog-problem"), $("dialog").open ? text : "");
}

/** Resolves to the work's result, or to undefined if it failed. */
export async function attempt(work) {
  complain("");
  try {
    return await work();
  } catch (error) {
    complain(error.message);
  }
}

export const ask = (message) => attempt(() => send(message));
export const act = (verb, more) => ask({ do: "act", verb, step: state.view.room.step, ...more });
