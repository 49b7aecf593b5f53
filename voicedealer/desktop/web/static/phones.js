// Tonight's devices: what they ask of each other, and which is the host.

import { ask } from "./ask.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { picture } from "./link.js";

export const placeName = (room, place) =>
  ({ table: "The table", screen: "Screen" })[place] ?? room.names[place] ?? "No place";
export const at = (room, place) => room.devices.filter((device) => device.place === place);
export const sit = (place, more) => ask({ do: "sit", place, ...more });

const hostAway = (room) => room.devices.some(({ number, online }) => number === room.host && !online);
const decide = (how, { number }) => ask({ do: how, ask: number });
const makeHost = (device) => ask({ do: "make_host", device });

/** What this device must decide, and what it is waiting for. */
export function requests({ device, room, own }) {
  const decides = ({ seat }) => (seat === null ? room.host === device : seat === own.place);
  const banner = (each) => {
    const buttons = (...all) => h("div.buttons", all);
    const key = (how) => ({ "data-key": `${how} ${each.number}`, "aria-describedby": `ask${each.number}` });
    const text = (words) => h("p", { id: `ask${each.number}` }, words);
    if (each.device !== device) {
      const allow = button("Allow", () => decide("allow", each), "main", key("allow"));
      const refuse = button("Refuse", () => decide("refuse", each), "", key("refuse"));
      return h("div.banner", { "data-tell": "Allow and Refuse are at the top of the page." }, text(each.text), buttons(allow, refuse));
    }
    const there = each.seat === null ? [] : at(room, each.seat);
    const gone = there.length > 0 && there.every(({ online }) => !online);
    const away = each.seat === null && hostAway(room);
    const who = each.seat === null ? "The host" : `A phone of ${room.names[each.seat]}`;
    return h(
      "div.banner",
      text(`${each.text} ${who} must allow it${away || gone ? ", but is not connected" : ""}.`),
      buttons(
        gone && button("It has gone: take over", () => sit(each.seat, { take_over: true }), "main"),
        away && !each.claim && button("Make this phone the host", () => makeHost(device), "main"),
        button("Never mind", () => decide("refuse", each), "", key("refuse")),
      ),
    );
  };
  return room.asks.filter((each) => each.device === device || decides(each)).map(banner);
}

export const openPhones = () =>
  openDialog("Phones", phones, ({ room, own }) => [room.devices, room.host, room.code, room.names, own.place]);

function phones({ device, room, own }) {
  const row = ({ number, place, online }) => {
    const notes = [number === device && "this one", number === room.host && "the host", !online && "not connected"];
    const about = (what) => ({ "aria-label": `${what}: phone ${number}` });
    const remove = () => ask({ do: "remove", device: number });
    return h(
      "li.row.spread",
      h("span", h("strong", `Phone ${number}: `), [placeName(room, place), ...notes.filter(Boolean)].join(", ")),
      (own.place !== "screen" || room.host === device) &&
        h(
          "div.row",
          number !== room.host && (number === device || room.host === device) &&
            button("Make host", () => makeHost(number), "small", about("Make host")),
          number !== device && button("Remove", remove, "small", about("Remove")),
        ),
    );
  };
  return [
    invitation(room),
    h("ul.devices", room.devices.map(row)),
    own.place !== null && button("Give up this place", () => sit(null).then(closeDialog)),
  ];
}

function qrCode() {
  const image = h("img", { alt: "A QR code that joins this game" });
  picture().then((url) => (image.src = url));
  return image;
}

export function invitation(room) {
  if (room.local) return h("p.card", "This page is for this computer alone. For phones, start again with --phones.");
  return h(
    "div.card.invitation",
    qrCode(),
    h(
      "div",
      h("p.label", "Scan, or open"),
      h("p.address", room.url.replace("http://", "")),
      h("p.label", "and enter"),
      h("p.code", room.code),
    ),
  );
}
