// Building the page. Whatever people wrote only ever becomes a text node.

export const $ = (id) => document.getElementById(id);

/** h("p.big.bold", {title: "x", onclick: f, "--at": 3}, children...) */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (key.startsWith("aria-") || (value !== false && value != null)) {
      element.setAttribute(key, value);
    }
  }
  element.append(...nodes(rest));
  return element;
}

const nodes = (items) => [items].flat(9).filter((item) => item !== false && item != null);

export function button(label, action, style = "", attributes = {}) {
  // By the second tap of a double tap, another step's button can be under the finger.
  const onclick = (event) => event.detail < 2 && action(event);
  return h(`button.${style}`, { type: "button", onclick, ...attributes }, label);
}

export const field = (label, input) => h("label.field", h("span", label), input);

export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target), event.target);
  };
  return h("form", { onsubmit, autocomplete: "off" }, children);
}

const drawn = new WeakMap();
const nameOf = (element) => element.dataset.key ?? element.name + element.textContent;

/** Rebuilds only when `facts` change, so that half-typed text and the focus stay put. */
export function draw(region, facts, build) {
  const key = JSON.stringify(facts);
  if (drawn.get(region) === key) return;
  drawn.set(region, key);
  const focused = region.contains(document.activeElement) && nameOf(document.activeElement);
  region.replaceChildren(...nodes(build()));
  if (focused) {
    const controls = [...region.querySelectorAll("button, input, select, summary")];
    controls.find((control) => nameOf(control) === focused)?.focus();
  }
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
