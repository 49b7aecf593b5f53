// All that the page knows. Change it through `update`, which draws the page again.

export const state = {
  view: null, // from the host: {device, room, own}
  game: null, // its page.js, with {name, label, controls} from the host
  evening: null, // its games, options, people and results
  online: true,
  entering: false,
  captions: [],
  told: null, // names of the lines said since this step began; null once the Dealer is done
  peeking: false,
  chosen: null, // what was last picked on the game's own stage
  dictation: null, // what its button says, while one is under way
  speaking: false,
  listening: false,
};

const watchers = [];
export const watch = (watcher) => watchers.push(watcher);

export function update(changes = {}) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher(state);
}

export const seated = (own) => typeof own.place === "number";
export const plays = (own) => seated(own) || own.place === "table";

// A browser may refuse storage; the page then works until it is reloaded.
const unsaved = {};

export function recall(name) {
  try {
    return localStorage.getItem(name) ?? unsaved[name];
  } catch {
    return unsaved[name];
  }
}

export function keep(name, value) {
  unsaved[name] = value;
  try {
    localStorage.setItem(name, value);
  } catch {}
}
