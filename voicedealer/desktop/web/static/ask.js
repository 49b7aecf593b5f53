// Asking the host for something, and saying so if it is refused.

import { $, write } from "./dom.js";
import { ofStep, takesText } from "./drafts.js";
import { send } from "./link.js";
import { state } from "./state.js";

const TYPING_EVERY = 1500; // ms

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

/** The Dealer's reply to a move that changed nothing says why. A question never changes anything. */
export const act = (verb, more) =>
  attempt(async () => {
    const answer = await send({ do: "act", verb, step: state.view.room.step, ...more });
    if (answer.text && state.game.controls[verb].group !== "Ask the Dealer") throw new Error(answer.text);
    return answer;
  });

// The host stops a guess's clock for someone who is typing.
let typedAt = -Infinity;
addEventListener("input", ({ target, timeStamp }) => {
  if (!(target.form && takesText(target) && ofStep(target.form)) || timeStamp - typedAt < TYPING_EVERY) return;
  typedAt = timeStamp;
  send({ do: "typing" }).catch(() => {});
});
