// Brings a drawn part of the page into line with a fresh one. Controls stay the elements that they
// were, so that a caret, a keyboard, a composition or a press outlives what other people do.

const CONTROLS = "form, button, input, select, textarea, summary";
const handlers = new WeakMap();
const handle = (event) => handlers.get(event.currentTarget)[event.type]?.(event);

/** An element that stays takes the handlers of its fresh twin: reach it through the event. */
export function listen(element, byType = {}) {
  handlers.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, handle);
}

/** Parts that are drawn separately, each with the facts that it shows. */
export const regions = new WeakMap();

export function formsIn(node) {
  return node.nodeName === "FORM" ? [node] : [...(node.querySelectorAll?.("form") ?? [])];
}

export function nameOf(node) {
  const label = node.matches?.("button, summary") ? node.textContent : node.classList?.[0];
  return `${node.nodeName} ${node.dataset?.key || node.id || node.name || label}`;
}

/** Makes `fresh` the children of `parent`. A form that `inUse` speaks for stays even if it is gone. */
export function patch(parent, fresh, inUse) {
  const old = [...parent.childNodes];
  const unpaired = new Map(old.map((node) => [node, marks(node)]));
  const wanted = fresh.map((node) => {
    const own = marks(node);
    const [twin] = [...unpaired].find(([, others]) => others.some((mark) => own.includes(mark))) ?? [];
    unpaired.delete(twin);
    return twin ? merge(twin, node, inUse) : node;
  });
  for (const [place, node] of old.entries()) {
    if (unpaired.has(node) && formsIn(node).some(inUse)) wanted.splice(place, 0, node);
    else if (!wanted.includes(node)) node.remove();
  }
  let next = parent.firstChild;
  for (const node of wanted) {
    // What is moved loses the focus, so the others move round it.
    const stays = node === next || (node.parentNode === parent && node.contains(document.activeElement));
    if (stays) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** Twins share one of these. What has no id but holds forms is known by them. */
function marks(node) {
  const forms = node.id ? [] : formsIn(node);
  return forms.length ? forms.map((form) => `${node.nodeName} ${nameOf(form)}`) : [nameOf(node)];
}

function merge(old, fresh, inUse) {
  if (regions.has(old)) return old;
  const live = old.matches?.(CONTROLS) || old.querySelector?.(CONTROLS);
  if (!live && !old.isEqualNode(fresh)) return fresh;
  if (!old.attributes) return old;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value; // the page's policy bars the attribute
    else old.setAttribute(name, value);
  }
  listen(old, handlers.get(fresh));
  patch(old, [...fresh.childNodes], inUse);
  return old;
}
