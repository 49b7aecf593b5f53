// A game's part of the page comes from its own folder, once.

import { h } from "./dom.js";

const loaded = {};

export function loadGame(name) {
  if (!loaded[name]) document.head.append(h("link", { rel: "stylesheet", href: `/games/${name}/page.css` }));
  return (loaded[name] ??= import(`/games/${name}/page.js`));
}
