// The audit as a picture: a lane for each keyword, and a mark for each use.

import { act } from "/static/ask.js";
import { button, counted, h, listed } from "/static/dom.js";
import { state, update } from "/static/state.js";

export const DUTIES = { keywords: "the keyword rule", characters: "a character", twist: "the Twist" };

// Marks that are closer than this share of the scene go on different rows.
const elbowRoom = () => (innerWidth > innerHeight ? 0.08 : 0.19);

const standing = ({ near, counted }) =>
  near ? (counted ? "accepted" : "near miss") : counted ? "counted" : "struck";
const times = (count) => ({ 1: "once", 2: "twice" })[count] ?? `${count} times`;

export function timeline(audit, verbs) {
  const share = (seconds) => Math.min(1, seconds / audit.seconds);
  const twist = audit.twist_at !== null && { "--at": share(audit.twist_at) };
  const chosen = verbs.includes("play_use") && audit.uses.find(({ number }) => number === state.chosen);

  function lane({ text, count, checked }, place) {
    const ends = [];
    const uses = audit.uses.filter(({ word }) => word === text);
    const added = uses.filter(({ at }) => at === null).map((use) => mark(use, {}, verbs));
    const marks = uses.filter(({ at }) => at !== null).map((use) => {
      const at = share(use.at);
      const free = ends.findIndex((end) => at - end >= elbowRoom());
      const row = free < 0 ? ends.length : free;
      ends[row] = at;
      return mark(use, { "--at": at, "--row": row }, verbs);
    });
    // With the count that it showed, so that two taps for one use add one.
    const add = () => act("add_use", { words: [text], number: count });
    return h(
      `div.lane.hue${place}`,
      h(
        "div.word",
        h("h2", text),
        h("span", count ? times(count) : checked ? "not heard" : "not listened for"),
        verbs.includes("add_use") && button("+", add, "add", { "aria-label": `Add a use of ${text}`, "data-key": text }),
      ),
      h(
        "div.track",
        { "--rows": Math.max(1, ends.length) },
        audit.unknown.map(([a, b]) => h("i.lost", { "--at": share(a), "--to": share(b) })),
        twist && h("i.twist-line", twist),
        marks,
      ),
      added.length > 0 && h("p.added", h("span.small", "Added by you: "), added),
    );
  }

  const twisted = twist ? `, with the Twist at ${Math.round(audit.twist_at)}` : "";
  const lost = Math.round(audit.unknown.reduce((sum, [a, b]) => sum + b - a, 0));
  return h(
    "div.card.timeline",
    audit.words.map(lane),
    h(
      "p.scale",
      { "aria-hidden": true },
      h("span", "0"),
      twist && h("span.twist-mark", twist, "Twist"),
      h("span", `${Math.round(audit.seconds)} s`),
    ),
    h("p.unseen", `A scene of ${Math.round(audit.seconds)} seconds${twisted}.`),
    lost > 0 && h("p.small", `Striped: ${counted(lost, "second")} that the Dealer could not hear.`),
    chosen && detail(chosen, verbs),
    rulings(audit),
  );
}

/** The words round each use, for a round that can no longer be played back. */
export function quotes({ uses }) {
  const heard = uses.filter(({ context }) => context !== null).map((use) => h("li", quote(use)));
  return heard.length > 0 && h("details", h("summary", "What the Dealer heard"), h("ul", heard));
}

function rulings({ dealers_ruling: dealers, kept, upheld, awarded }) {
  const yours = [
    kept !== null && `keyword rule ${kept ? "kept" : "missed"}`,
    upheld.length > 0 && `they missed ${listed(upheld.map((duty) => DUTIES[duty]))}`,
    awarded && "you chose the winner",
  ].filter(Boolean);
  const own = dealers === null ? "did not listen" : dealers === "unsure" ? dealers : `keyword rule ${dealers}`;
  return h(
    "div.rulings",
    h("p", h("strong", "The Dealer: "), own),
    yours.length > 0 && h("p", h("strong", "Your ruling: "), yours.join("; ")),
  );
}

function mark(use, where, verbs) {
  const style = `mark.${use.counted ? "counts" : use.near ? "near" : "struck"}`;
  const when = use.at === null ? "added by you" : `at ${Math.floor(use.at)} seconds`;
  const label = `${use.number}: ${use.word} ${when}, ${standing(use)}`;
  if (!verbs.includes("play_use")) {
    return h(`span.${style}`, { ...where, role: "img", "aria-label": label }, use.number);
  }
  const choose = () => {
    update({ chosen: use.number });
    if (use.at !== null) act("play_use", { number: use.number });
  };
  const pressed = use.number === state.chosen;
  return button(use.number, choose, style, { ...where, "aria-label": label, "aria-current": pressed, "data-key": `use ${use.number}` });
}

const quote = (use) => [
  h("strong", `Number ${use.number}, ${standing(use)}: `),
  use.context === null ? `${use.word}, added by you` : h("q", use.context),
];

function detail(use, verbs) {
  const { number } = use;
  const [verb, label] = use.counted ? ["strike_use", "Strike it"] : ["add_use", "Count it"];
  return h(
    "div.row.spread.detail",
    h("p", quote(use)),
    verbs.includes(verb) && button(label, () => act(verb, { number }), "", { "data-key": "amend" }),
  );
}
