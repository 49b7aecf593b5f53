// Getting in: the code, choosing a place, and letting others in.

import { ask, attempt } from "./ask.js";
import { control } from "./controls.js";
import { button, chip, counted, field, form, h } from "./dom.js";
import { enter, picture } from "./link.js";
import { plays, state } from "./state.js";
import { audio } from "./voice.js";

export const placeName = (room, place) =>
  ({ table: "The table", screen: "Screen" })[place] ?? room.names[place];
export const knockingAt = ({ device, room }) =>
  room.devices.find(({ number }) => number === device)?.knocking ?? null;
const at = (room, place) => room.devices.filter((device) => device.place === place);

export const sit = (place) => ask({ do: "sit", place });

export function codeForm() {
  const code = h("input.code", { name: "code", required: true, inputmode: "numeric", maxlength: 9 });
  return h(
    "div.card.welcome",
    h("img", { src: "/static/icon.svg", alt: "" }),
    form(
      (data) => attempt(() => enter(data.get("code"))),
      field("The code that the Dealer gave", code),
      h("button.main", "Join"),
    ),
  );
}

export function places(view) {
  const { room } = view;
  const knocking = knockingAt(view);
  if (knocking !== null) return waiting(view, knocking);
  const seat = (n) => {
    const phones = at(room, n).length;
    const label = [h("strong", room.names[n]), phones > 0 && h("span", ` ${counted(phones, "phone")}`)];
    return button(label, () => sit(n), `seat.hue${n % 6}`);
  };
  const name = h("input", { name: "name", required: true, maxlength: 40, dir: "auto" });
  const { teams } = state.game;
  const newcomer = form(
    (data) => ask({ do: "sit", name: data.get("name") }),
    field(teams ? "Or start a new team, called" : "Your name", name),
    h(teams ? "button" : "button.main", teams ? "Start the team" : "Join the game"),
  );
  const table = () => {
    audio(); // sound may only start from a tap
    sit("table");
  };
  const seats = room.present.length > 0 && h("div.seats", room.present.map(seat));
  const parts = [seats, room.joinable && h("div.card", newcomer)];
  return [
    teams ? parts : parts.reverse(),
    teams && control(view, ["set_teams", "Make the teams"]),
    h("h2", "Or use this device as"),
    h(
      "div.seats",
      button([h("strong", "The table"), h("span", " The Dealer's ears and voice")], table, "seat"),
      button([h("strong", "A screen"), h("span", " For all to watch")], () => sit("screen"), "seat"),
    ),
  ];
}

function waiting({ device, room }, place) {
  const there = at(room, place);
  const takeOver = async () => {
    for (const { number } of there) await ask({ do: "remove", device: number });
  };
  return h(
    "div.card",
    h("p", `This is phone ${device}. A device that is already there must let it in.`),
    h(
      "div.buttons",
      there.every(({ online }) => !online) && button("It has gone: take over", takeOver, "main"),
      button("Choose again", () => sit(null)),
    ),
  );
}

export const knockers = ({ room, own }) =>
  plays(own) ? room.devices.filter(({ knocking }) => knocking === own.place) : [];

export const knock = ({ number, knocking }) =>
  h(
    "div.banner",
    h("p", `Phone ${number} asks to ${knocking === "table" ? "become the table" : "join you"}.`),
    h(
      "div.buttons",
      button(`Let phone ${number} in`, () => ask({ do: "admit", device: number }), "main"),
      button(`Refuse phone ${number}`, () => ask({ do: "remove", device: number })),
    ),
  );

/** Before the first round: how to join, and who has. */
export function lobby({ room }) {
  const member = (n) =>
    h("li", chip(room, n), at(room, n).length > 0 && ` ${counted(at(room, n).length, "phone")}`);
  return [invitation(room), room.present.length > 0 && h("ul.members", room.present.map(member))];
}

function qrCode() {
  const image = h("img", { alt: "A QR code that joins this game" });
  picture().then((url) => (image.src = url));
  return image;
}

export const invitation = (room) =>
  h(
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
