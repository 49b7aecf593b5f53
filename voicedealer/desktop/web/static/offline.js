// Says so when the host can't be reached.

import { $, write } from "./dom.js";

const GONE = "The game has stopped on the computer. If it is started again, your seat is kept.";
const LOST = "Not connected: the computer has gone, or the Wi-Fi has. Trying again; your seat is kept.";

export function drawOffline({ online, gone, view }) {
  write($("offline"), online || view?.room.closed ? "" : gone ? GONE : LOST);
}
