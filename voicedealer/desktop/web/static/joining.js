// Getting in: the code, and choosing a place.

import { ask, attempt } from "./ask.js";
import { control } from "./controls.js";
import { button, counted, field, form, h } from "./dom.js";
import { enter } from "./link.js";
import { membersOf, otherGames } from "./lobby.js";
import { at, sit } from "./phones.js";
import { state } from "./state.js";
import { audio } from "./voice.js";

/** The place that this device is waiting to be let into. */
export const knockingAt = ({ device, room }) => room.asks.find((each) => each.device === device)?.place ?? null;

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
  if (knockingAt(view) !== null) return null;
  const seat = (n) => {
    const phones = at(room, n).length;
    const about = [...membersOf(room, n), phones > 0 && counted(phones, "phone")].filter(Boolean);
    const label = [h("strong", room.names[n]), about.length > 0 && h("span", ` ${about.join(", ")}`)];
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
  const when = room.over ? "in the next game" : "between rounds";
  const later = h("p.card", `${teams ? "A new team" : "Somebody new"} can join ${when}. This page will offer it then.`);
  const parts = [seats, room.joinable ? h("div.card", newcomer) : seats && later];
  return [
    teams || room.present.some((n) => !at(room, n).length) ? parts : parts.reverse(),
    teams && [control(view, ["head_count"]), control(view, ["set_teams"])],
    h("div.buttons", otherGames(view)),
    h("h2", "Or use this device as"),
    h(
      "div.seats",
      button([h("strong", "The table"), h("span", " The Dealer's ears and voice")], table, "seat"),
      button([h("strong", "A screen"), h("span", " For all to watch")], () => sit("screen"), "seat"),
    ),
  ];
}
