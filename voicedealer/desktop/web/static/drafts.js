// What has been typed or chosen in each form. It outlives the form, and a reload.
//
// A form of the present step keeps its draft for one turn. The others (joining, and the Menu's
// forms that are of no step) keep theirs for as long as the device has a place.

import { formsIn } from "./patch.js";
import { state } from "./state.js";

// Each draft is {values, step, sent}, under its form's key.
let kept = { place: null, turn: null, drafts: {}, caret: null };
// A browser may refuse storage; drafts then last until the page is reloaded.
try {
  kept = JSON.parse(sessionStorage.getItem("drafts")) ?? kept;
} catch {}

const shown = new WeakSet(); // forms that hold a draft
const fields = (form) => [...form.querySelectorAll("input, select, textarea")];
const holds = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");
const valuesOf = (form) => fields(form).map((field) => field[holds(field)]);
export const takesText = (field) => ["text", "textarea"].includes(field.type);

export function ofStep(form) {
  const playing = state.view?.own.place != null && state.view.room.round > 0;
  return playing && (form.closest("dialog") ? "step" in form.dataset : !("lasting" in form.dataset));
}

/** Until its owner opens the huddle, the Table may be facing anyone. */
function veiled(form) {
  const { room, own } = state.view ?? {};
  return ofStep(form) && own.place === "table" && room.huddle?.open === false;
}

const draftOf = (form) => (veiled(form) ? undefined : kept.drafts[form.dataset.key]);
export const unsent = (form) => draftOf(form)?.sent === false;
const altered = (field) => takesText(field) && !["", field.defaultValue].includes(field.value.trim());
export const typedIn = (form) => unsent(form) && fields(form).some(altered);

/** Such a form is left where it is, though a hold or the next step has taken its verb away. */
export function inUse(form) {
  const lingers = state.view?.room.hold || form.closest("dialog");
  return lingers && !veiled(form) && (unsent(form) || form.contains(document.activeElement));
}

export function fill(root) {
  for (const form of formsIn(root)) {
    const draft = draftOf(form);
    if (!draft && shown.delete(form)) form.reset();
    if (draft && !shown.has(form) && !draft.sent) form.closest("details")?.setAttribute("open", "");
    if (draft) shown.add(form);
    for (const [n, field] of fields(form).entries()) {
      const value = draft?.values[n] ?? field[holds(field)];
      if (field[holds(field)] !== value) field[holds(field)] = value;
      if (field.type === "textarea") field.parentNode.dataset.text = value;
    }
    if (form.dataset.key === kept.caret?.key && draft) restoreCaret(form);
  }
}

function restoreCaret(form) {
  const { field, range } = kept.caret;
  kept.caret = null;
  if (document.activeElement !== document.body) return;
  fields(form)[field]?.focus();
  if (takesText(document.activeElement)) document.activeElement.setSelectionRange(...range);
}

function store() {
  try {
    sessionStorage.setItem("drafts", JSON.stringify(kept));
  } catch {}
}

function changed() {
  store();
  fill(document);
}

export function note(form) {
  kept.drafts[form.dataset.key] = { values: valuesOf(form), step: ofStep(form), sent: false };
  changed();
}

/** Returns the way to write in a form later, which does nothing once the turn has passed. */
export function writer(form, name) {
  const [{ place, turn }, { key }, values] = [kept, form.dataset, valuesOf(form)];
  const step = ofStep(form);
  return (text) => {
    if (kept.place !== place || (step && kept.turn !== turn)) return;
    const others = kept.drafts[key]?.values ?? values;
    kept.drafts[key] = { values: others.with(fields(form).indexOf(form.elements[name]), text), step, sent: false };
    changed();
  };
}

/** Runs a form's request. If it works, only the step's own open forms keep their text, to be amended. */
export async function handIn(form, request) {
  const { key } = form.dataset;
  const draft = kept.drafts[key];
  const onPage = formsIn(document.querySelector("main")).some((other) => other.dataset.key === key);
  const amendable = onPage && ofStep(form) && !("secret" in form.dataset);
  const worked = await request();
  if (worked && draft && kept.drafts[key] === draft) {
    if (amendable) draft.sent = true;
    else delete kept.drafts[key];
    changed();
  }
  return worked;
}

/** Drops the drafts that are of no more use. Call it before a view is drawn. */
export function sortDrafts({ view, game, entering }) {
  if (!view && !entering) return; // still connecting
  const { room, own } = view ?? {};
  const placed = own?.place != null;
  const writer = own?.place === "table" && room.huddle?.seat;
  const place = JSON.stringify(placed ? own.place === "table" : `entering ${entering}`);
  const turn = JSON.stringify(placed && room.round > 0 && [room.id, own.place, room.round, game.turn?.(room), writer]);
  if (place !== kept.place || turn !== kept.turn) {
    const lasting = Object.entries(kept.drafts).filter(([, { step }]) => !step && place === kept.place);
    kept = { place, turn, drafts: Object.fromEntries(lasting), caret: null };
    store();
  }
  fill(document);
}

addEventListener("pagehide", () => {
  const field = document.activeElement;
  const range = [field.selectionStart, field.selectionEnd];
  kept.caret = field.form && { key: field.form.dataset.key, field: fields(field.form).indexOf(field), range };
  store();
});
