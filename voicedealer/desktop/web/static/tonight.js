// Tonight's results, the running tally, and a look back at any round.

import { ask } from "./ask.js";
import { openDialog } from "./dialog.js";
import { button, counted, h } from "./dom.js";
import { loadGame } from "./games.js";
import { state, update } from "./state.js";

export function tally() {
  const rows = state.evening.tally.map(([name, wins]) => h("li", h("span", name), " ", h("strong", wins)));
  return rows.length > 0 && h("div.card.tally", h("h2", "Games won tonight"), h("ol", rows));
}

export const openTonight = () =>
  openDialog("Tonight", tonight, ({ room }) => [state.evening, room.revealed, room.over]);

function tonight({ room }) {
  const rounds = (count, game, title) =>
    h(
      "div.row",
      Array.from({ length: count }, (_, n) =>
        button(`Round ${n + 1}`, () => openRound(game, n + 1), "small", { "aria-label": `Round ${n + 1} of ${title}` }),
      ),
    );
  const result = ({ title, scores, rounds: count }, n) => [
    h("h3", `Game ${n + 1}: ${title}`),
    h("p", scores.map(([name, points, won], place) => [place > 0 && ", ", h(won ? "strong" : "span", `${name} ${points}`)])),
    rounds(count, n + 1, `game ${n + 1}`),
  ];
  const { results } = state.evening;
  const underWay = !room.over && room.revealed > 0;
  return [
    underWay && [h("h3", `This game: ${counted(room.revealed, "round")} so far`), rounds(room.revealed, null, "this game")],
    results.length > 0 ? tally() : h("p", "No game has been finished tonight."),
    results.map(result).reverse(),
  ];
}

/** The last scored round can still be overruled, so it is asked for again after each overrule. */
async function openRound(game, round) {
  let shown = null;
  let askedAt = null;
  async function look() {
    askedAt = state.view.room.overrules;
    const answer = await ask({ do: "look", game, round });
    const past = answer && JSON.parse(answer.text);
    if (past) shown = { ...past, page: await loadGame(past.game) };
    update();
  }
  const verbs = ({ room, own }) => (game === null && round === room.revealed ? own.verbs : []);
  const facts = (view) => {
    if (game === null && askedAt !== view.room.overrules) look();
    return [shown.room, verbs(view), state.chosen];
  };
  const build = (view) => {
    const picture = shown.room && shown.page.recap?.({ room: shown.room, own: { ...view.own, verbs: verbs(view) } });
    const words = shown.lines.map((line) => h("p", line));
    return [picture, picture ? h("details", h("summary", "In words"), words) : words, button("Back to tonight", openTonight)];
  };
  state.chosen = null;
  await look();
  if (shown) openDialog(shown.heading, build, facts);
}
