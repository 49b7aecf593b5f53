// Between games: who is here, and which game is next, with which options.

import { act, ask, attempt } from "./ask.js";
import { control, wording } from "./controls.js";
import { openDialog } from "./dialog.js";
import { button, chip, counted, field, form, h, listed } from "./dom.js";
import { at } from "./phones.js";
import { state } from "./state.js";
import { openTonight } from "./tonight.js";

const LARGEST_DECK = 5_000_000; // bytes

export function membersOf(room, seat) {
  const { people, sides } = state.evening;
  return state.game.teams ? people.filter((person) => sides[person] === room.names[seat]) : [];
}

/** Before the first round: who has joined. */
export function members(room) {
  const member = (n) => {
    const phones = at(room, n).length;
    const about = [listed(membersOf(room, n)), phones > 0 && counted(phones, "phone")];
    return h("li", chip(room, n), ` ${about.filter(Boolean).join("; ")}`);
  };
  return room.present.length > 0 && h("ul.members", room.present.map(member));
}

export const otherGames = (view) =>
  state.evening.games
    .filter(({ name }) => name !== view.room.game)
    .map(({ name, title }) => control(view, ["another_game", `Play ${title}`, { choice: name }]));

/** Everything that can be chosen while the lobby is open. */
export function choices(view) {
  if (!view.own.verbs.includes("option")) return null;
  const page = (title, build) =>
    button(title, () => openDialog(title, build, ({ room, own }) => [state.evening, wording(room), own.verbs]));
  return [
    otherGames(view),
    page("Options", options),
    page("People", people),
    button("Rules", openRules),
    button("Tonight", openTonight),
    control(view, ["good_night"]),
  ];
}

export function openRules() {
  const rules = (view) => [state.game.rules.map((paragraph) => h("p", paragraph)), control(view, ["rules"])];
  openDialog("Rules", rules, ({ own }) => [state.game.rules, own.verbs]);
}

const toggle = (label, on, press, more) => button(label, press, "", { "aria-pressed": on, ...more });

function options(view) {
  if (!view.own.verbs.includes("option")) return h("p", "The game has begun. Options are for between games.");
  const { options, decks, chosen, unfinished } = state.evening;
  const deck = (name) =>
    toggle(name === view.room.game ? "The usual deck" : name, chosen.includes(name), () => act("mix_deck", { choice: name }));
  const saved = ([number, line]) =>
    h("div.row.spread", h("p", line), control(view, ["resume_game", `Carry on with game ${number}`, { number }]));
  return [
    h("h3", state.game.label),
    options.map(option),
    ["timers", "deal_by"].map((verb) => control(view, [verb])),
    h("h3", "Decks"),
    h("div.buttons", [...new Set([...decks, ...chosen])].map(deck)),
    field("Add a deck from a file", h("input", { type: "file", onchange: upload })),
    unfinished.length > 0 && [h("h3", "Unfinished games"), unfinished.map(saved)],
  ];
}

function option({ name, label, help, range, value }) {
  const hint = h("p.small", { id: `about-${name}` }, help);
  const described = { "aria-describedby": hint.id };
  if (!range) {
    const flip = () => act("option", { choice: value ? `no-${name}` : name });
    return h("div.option", toggle(label, value, flip, described), hint);
  }
  const [min, max] = range;
  // Leaving the field is as good as its button, so that closing the dialog loses nothing.
  const onchange = ({ target }) => target.validity.valid && target.form.requestSubmit();
  return form(
    (data) => act("option", { choice: name, number: Number(data.get("number")) }),
    { "data-key": name, class: "option" },
    field(label, h("input", { name: "number", type: "number", required: true, min, max, value, onchange, ...described })),
    h("button", { "aria-label": `Set ${label.toLowerCase()}` }, "Set"),
    hint,
  );
}

async function upload({ target }) {
  const [file] = target.files;
  const address = await attempt(async () => {
    if (file?.size > LARGEST_DECK) throw new Error("That file is over 5 MB. Add it at the computer.");
    const reader = new FileReader();
    reader.readAsDataURL(file);
    await new Promise((done) => (reader.onloadend = done));
    return reader.result;
  });
  target.value = "";
  if (address) ask({ do: "deck", name: file.name, data: address.split(",")[1] ?? "" });
}

function people(view) {
  const { heads, people } = state.evening;
  const known = people.length > 0 ? `: ${listed(people)}` : "";
  const forms = ["head_count", "names", state.game.teams && "set_teams", state.game.teams && people.length > 0 && "side"];
  return [
    heads > 0 && h("p", `There are ${heads} of you${known}.`),
    view.room.present.map((n) => membersOf(view.room, n).length > 0 && h("p", chip(view.room, n), ` ${listed(membersOf(view.room, n))}`)),
    [...forms, "rename", "leave"].filter(Boolean).map((verb) => {
      const shown = control(view, [verb]);
      return shown && h("div.card", shown);
    }),
  ];
}
