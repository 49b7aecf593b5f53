// Building the page. Whatever people wrote only ever becomes a text node.

import { fill, handIn, inUse, note } from "./drafts.js";
import { formsIn, listen, nameOf, patch, regions } from "./patch.js";

export const LONGEST_TEXT = 200;
export const $ = (id) => document.getElementById(id);

/** h("p.big.bold", {title: "x", onclick: f, "--at": 3}, children...) */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const handlers = {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) handlers[key.slice(2)] = value;
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (key.startsWith("aria-") || (value !== false && value != null)) {
      element.setAttribute(key, value);
    }
  }
  listen(element, handlers);
  element.append(...nodes(rest));
  return element;
}

const nodes = (items) => [items].flat(9).filter((item) => item !== false && item != null);

const underWay = new WeakMap();

/** A control that is used again before its request is answered shares that request. */
function once(control, action) {
  if (!underWay.has(control)) {
    underWay.set(control, Promise.resolve(action()).finally(() => underWay.delete(control)));
  }
  return underWay.get(control);
}

// By the second tap of a double tap, another step's button can be under the finger.
const secondTap = (event) => event.detail > 1;

export function button(label, action, style = "", attributes = {}) {
  const onclick = (event) => secondTap(event) || once(event.currentTarget, () => action(event));
  return h(`button.${style}`, { type: "button", onclick, ...attributes }, label);
}

export function field(label, input) {
  // Or Firefox calls a required field invalid before anything has been typed.
  const empty = input.querySelector("textarea") ?? input;
  if (empty.required) empty.setAttribute("aria-invalid", false);
  return h("label.field", h("span", label), input);
}

/** A field for a sentence, which grows to show all of it. Enter sends its form. */
export function longText({ value, ...attributes }) {
  const onbeforeinput = (event) => {
    if (!["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  // A new line would otherwise grow in behind the captions.
  const oninput = ({ target }) => requestAnimationFrame(() => target.scrollIntoView({ block: "nearest" }));
  const usual = { rows: 1, maxlength: LONGEST_TEXT, dir: "auto", enterkeyhint: "send" };
  return h("div.growing", h("textarea", { ...usual, onbeforeinput, oninput, ...attributes }, value));
}

/**
 * form(submit, attributes?, children...). `submit(data, form)` resolves to something true if it
 * worked. A draft goes by the form's "data-key", or else by its labels and first values.
 */
export function form(submit, ...rest) {
  const given = rest[0]?.constructor === Object ? rest.shift() : {};
  const send = (form) => once(form, () => handIn(form, () => submit(new FormData(form), form)));
  const handlers = {
    oninput: (event) => note(event.currentTarget),
    onclick: (event) => secondTap(event) && event.target.type === "submit" && event.preventDefault(),
    onsubmit(event) {
      event.preventDefault();
      send(event.target);
    },
  };
  const element = h("form", { autocomplete: "off", ...handlers, ...given }, rest);
  const parts = [...element.querySelectorAll(".field > span, input, textarea")];
  element.dataset.key ??= parts.map((part) => part.defaultValue ?? part.textContent).join();
  return element;
}

/** As if its button had been pressed. Resolves to whether it worked. */
export function sendForm(form) {
  if (!form.reportValidity()) return false;
  form.dispatchEvent(new Event("submit", { cancelable: true }));
  return underWay.get(form);
}

/** Draws only when `facts` change, and keeps the controls that are still wanted. */
export function draw(region, facts, build) {
  const key = JSON.stringify(facts);
  if (regions.get(region) === key) return;
  regions.set(region, key);
  const focused = region.contains(document.activeElement) && document.activeElement;
  const fresh = h("div", [build()]);
  const keys = formsIn(fresh).map((form) => form.dataset.key);
  for (const [n, form] of formsIn(fresh).entries()) {
    if (keys.indexOf(keys[n]) < n) form.dataset.key += ` ${n}`; // forms that look alike
  }
  patch(region, [...fresh.childNodes], inUse);
  fill(region);
  if (focused && !focused.isConnected) {
    [...region.querySelectorAll("button, summary")].find((each) => nameOf(each) === nameOf(focused))?.focus();
  }
}

/** The next drawing starts afresh: no focus, press or form carries over. */
export function wipe(region) {
  regions.delete(region);
  region.replaceChildren();
}

export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const chip = (room, seat, more = "") =>
  h(`span.chip.hue${seat % 6}.${more}`, room.names[seat]);
export const secret = (kind, label, text, ...more) =>
  h(`div.card.secret.${kind}`, h("p.label", label), h("p.text", { dir: "auto" }, text), more);
