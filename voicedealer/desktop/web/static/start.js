// Gets in with what the address carries, or with what this device has kept.

import { enter } from "./joining.js";
import { connect, ping, setToken, token } from "./link.js";

export async function start() {
  const given = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  if (given.has("token")) setToken(given.get("token"));
  // Scanning the code a second time must not cost the phone its seat.
  if (given.has("code") && token()) await ping().catch(() => {});
  if (given.has("code") && !token()) await enter(given.get("code"));
  else connect();
}
