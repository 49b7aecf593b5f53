// Buttons and forms for verbs.

import { act, attempt } from "./ask.js";
import { button, field, form, h } from "./dom.js";
import { dictate, explainWarning } from "./microphone.js";
import { seated, state } from "./state.js";

const LONGEST_TEXT = 200;
const about = (verb) => state.game.controls[verb];

/** A step's own control: a verb, perhaps with a label, its details, and a style. */
export function control(view, [verb, label, details, style], done = () => {}) {
  const wording = about(verb);
  if (!view.own.verbs.includes(verb)) return null;
  const press = (more) => act(verb, more).then((worked) => worked && done());
  if (details || !(wording.asks || wording.choices)) {
    return button(label ?? wording.label, () => press(details), style);
  }
  if (wording.asks) return verbForm(view, verb, label ?? wording.label, press);
  const choices = Object.entries(wording.choices);
  return choices.map(([choice, text]) => button(text, () => press({ choice }), style));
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
  const { asks, dictated } = about(verb);
  const fields = Object.entries(asks).map(([name, text]) =>
    [text].flat().map((each) => field(each, input(view, verb, name))),
  );
  const read = (data, name) => {
    if (name === "words") return data.getAll(name);
    return name === "seat" || name === "number" ? Number(data.get(name)) : data.get(name);
  };
  const submit = (data) => press(Object.fromEntries(Object.keys(asks).map((n) => [n, read(data, n)])));
  const dictation = dictated && view.room.hearing && dictationButton();
  return form(submit, h("div.fields", fields), h("div.buttons", h("button.main", label), dictation));
}

function input({ room, own }, verb, name) {
  const select = (options, chosen) =>
    h(
      "select",
      { name },
      options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
    );
  const { options, from, range: [min, max] = [] } = about(verb);
  if (options) return select(options);
  if (name === "seat") return select(room.present.map((n) => [n, room.names[n]]), own.place);
  if (name === "choice") return select((room[from] ?? room.board[from]).map((c) => [c, c]));
  const common = { name, required: true, dir: "auto" };
  if (name === "number") return h("input", { ...common, type: "number", min, max });
  if (name === "words") return h("input", { ...common, maxlength: 40, autocapitalize: "none" });
  return h("input", { ...common, maxlength: LONGEST_TEXT, enterkeyhint: "send" });
}

/** The words go into the field, to be read back before they are handed in. */
function dictationButton() {
  let finish = null;
  return button("Dictate", async ({ currentTarget: self }) => {
    if (!isSecureContext) return explainWarning();
    if (finish) return finish();
    self.textContent = "Stop dictating";
    const stopped = new Promise((resolve) => (finish = resolve));
    stopped.then(() => (self.textContent = "One moment"));
    const text = await attempt(() => dictate(stopped));
    finish = null;
    self.textContent = "Dictate";
    if (text && self.form) self.form.elements.text.value = text.slice(0, LONGEST_TEXT);
  });
}
