// Says so when the host can't be reached.

import { complain } from "./ask.js";
import { $, write } from "./dom.js";

const GONE = "The game has stopped on the computer. If it is started again, your seat is kept.";
const LOST = "Not connected: the computer has gone, or the Wi-Fi has. Trying again; your seat is kept.";

let shown = "";

export function drawOffline({ online, gone, view }) {
  const text = online || view?.room.closed ? "" : gone ? GONE : LOST;
  write($("offline"), text);
  if (text !== shown && $("dialog").open) complain(text); // it covers the banner
  shown = text;
}
