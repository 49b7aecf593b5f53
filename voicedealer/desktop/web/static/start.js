// Gets in with what the address carries, or with what this device has kept.

import { complain } from "./ask.js";
import { connect, enter, ping, redeem, token } from "./link.js";
import { drawOffline } from "./offline.js";
import { state, watch } from "./state.js";

export async function start() {
  if (state.game) return location.reload(); // an open page was given a new address
  watch(drawOffline);
  const given = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  if (given.has("removed")) complain("The host removed this device.");
  try {
    if (given.has("pass")) return await redeem(given.get("pass"));
    // Scanning the code a second time must not cost the phone its seat.
    if (given.has("code") && token()) await ping().catch(() => {});
    if (given.has("code") && !token()) return await enter(given.get("code"));
  } catch (error) {
    complain(error.message);
  }
  connect();
}
