// Buttons and forms for verbs.

import { act, attempt } from "./ask.js";
import { $, button, draw, field, form, h, LONGEST_TEXT, longText, sendForm } from "./dom.js";
import { ofStep, typedIn, writer } from "./drafts.js";
import { dictate, explainWarning } from "./microphone.js";
import { formsIn } from "./patch.js";
import { seated, state, update } from "./state.js";

const about = (verb) => state.game.controls[verb];

/** The facts that the forms are made from, for those who draw them. */
export function wording(room) {
  const lists = Object.values(state.game.controls).map(({ from }) => from && (room[from] ?? room.board[from]));
  return [room.hold, room.names, room.present, room.settings, room.hearing, lists, state.dictation];
}

/** A step's own control: a verb, perhaps with a label, its details, and a style. */
export function control(view, [verb, label, details, style], done = () => {}) {
  const wording = about(verb);
  if (!view.own.verbs.includes(verb)) return null;
  const movesOn = !view.room.hold && !wording.asks && (verb === "ready" || style === "main");
  const press = async (more) => {
    const worked = (!movesOn || (await sendTyped())) && (await act(verb, more));
    if (worked) done();
    return worked;
  };
  if (details || !(wording.asks || wording.choices)) {
    return button(label ?? wording.label, () => press(details), style);
  }
  if (wording.asks) return verbForm(view, verb, label ?? wording.label, press);
  const choices = Object.entries(wording.choices);
  return choices.map(([choice, text]) => button(text, () => press({ choice }), style));
}

/** Moving on must not drop what was typed for this step, even on cards that are now face down. */
async function sendTyped() {
  const { view, game, peeking } = state;
  const faceDown = h("div");
  if (!peeking) draw(faceDown, null, () => view.own.cards.map((card) => game.card(card, view)));
  for (const form of [...formsIn($("main")), ...formsIn(faceDown)].filter(ofStep).filter(typedIn)) {
    if (!(await sendForm(form))) return false;
  }
  return true;
}

/** Every verb of a group that works now, with the forms folded away. */
export function group(view, title, done, except) {
  const belongs = (verb) => about(verb) && (about(verb).group ?? "This step") === title;
  const working = view.own.verbs.filter((verb) => belongs(verb) && verb !== except);
  const details = (verb) => (about(verb).own && seated(view.own) ? {} : undefined);
  const folded = (verb) => about(verb).asks && !details(verb);
  const one = (verb) => control(view, [verb, null, details(verb)], done);
  if (!working.length) return null;
  return [
    h("div.buttons", working.filter((verb) => !folded(verb)).map(one)),
    working.filter(folded).map((verb) => h("details", h("summary", about(verb).label), one(verb))),
  ];
}

function verbForm(view, verb, label, press) {
  const { asks, dictated, group, secret } = about(verb);
  const fields = Object.entries(asks).map(([name, text]) =>
    [text].flat().map((each) => field(each, input(view, verb, name))),
  );
  const read = (data, name) => {
    if (name === "words") return data.getAll(name);
    return name === "seat" || name === "number" ? Number(data.get(name)) : data.get(name);
  };
  const submit = (data) => press(Object.fromEntries(Object.keys(asks).map((n) => [n, read(data, n)])));
  const dictation = dictated && view.room.hearing && dictationButton();
  const kind = { "data-key": verb, [group ? "data-lasting" : "data-step"]: true, "data-secret": secret };
  return form(submit, kind, h("div.fields", fields), h("div.buttons", h("button.main", label), dictation));
}

function input({ room, own }, verb, name) {
  const { options, from, shows, own: mine, range: [min, max] = [] } = about(verb);
  const offered = room[from] ?? room.board[from];
  const setting = room.settings?.[shows];
  if (name === "seat") {
    const seats = (offered?.length ? offered : room.present).map((n) => [n, room.names[n]]);
    return select(name, seats, mine && seated(own) ? own.place : "");
  }
  if (options) return select(name, options, setting);
  if (name === "choice") return select(name, offered.map((choice) => [choice, choice]), setting);
  const common = { name, required: true, dir: "auto" };
  if (name === "number") return h("input", { ...common, type: "number", min, max, value: setting });
  if (name === "words") return h("input", { ...common, maxlength: 40, autocapitalize: "none" });
  return longText(common);
}

/** If what is `chosen` is not on the list, the list starts there, and another must be picked. */
function select(name, options, chosen = options[0]?.[0]) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const unlisted = !options.some(([value]) => value === chosen);
  const placeholder = unlisted && h("option", { value: "" }, chosen === "" ? "Choose" : `Now ${chosen}`);
  return h("select", { name, required: true }, placeholder, options.map(option));
}

let endDictation = null;

/** The words go into the field, to be read back before they are handed in. */
function dictationButton() {
  async function record(form) {
    const write = writer(form, "text");
    const stopped = new Promise((resolve) => (endDictation = resolve));
    stopped.then(() => update({ dictation: "One moment" }));
    update({ dictation: "Stop dictating" });
    const text = await attempt(() => dictate(stopped));
    update({ dictation: null });
    if (text) write(text.slice(0, LONGEST_TEXT));
  }
  const press = ({ currentTarget }) => {
    if (!isSecureContext) explainWarning();
    else if (state.dictation) endDictation();
    else record(currentTarget.form);
  };
  return button(state.dictation ?? "Dictate", press, "", { "data-key": "dictate" });
}
