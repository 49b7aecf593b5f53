import { h, secret } from "/static/dom.js";

export const title = ({ phase }) => ({ look: "A look at the card", mime: "What is it?" })[phase] ?? "Mime";
export const stage = ({ room }) => room.board.shown && h("p.card.shown", room.board.shown);
export const moves = () => [["ready", "Go on", {}, "main"], ["spotted", null, {}]];
export const card = ({ text }) => secret("mime", "Mime this", text);
