// The link to the host: requests up, events down, and the host's clock.

import { call, decode, encode } from "./seal.js";
import { keep, recall, state, update } from "./state.js";

const SILENT_FOR = 7; // seconds; the host sends a beat every two
const OVERDUE = 3;
const TRY_FOR = 4;
const SAMPLES = 12;

export const isTV = location.pathname === "/tv";
const TOKEN = isTV ? "tv-token" : "token"; // so that one laptop can be both table and TV
export const token = () => recall(TOKEN) ?? "";

const localNow = () => performance.now() / 1000;
const listeners = {};
const waiting = new Set(); // the way to give up each request
let samples = [];
let wanted = false;
let stream = null; // the way to stop it
let silent = 0; // counted in ticks, so that a page which was only busy doesn't blame the host
let inOrder = Promise.resolve(); // a listener may have something to load first
let qr = {};

export const on = (kind, listener) => (listeners[kind] = listener);

class Refused extends Error {}

async function* request(path, query, body, signal, stirred) {
  const shown = token();
  const address = `${path}?${new URLSearchParams(query)}`;
  for await (const part of call(address, shown, body, signal, stirred)) {
    if (part.status === 401 && shown === token()) forget();
    if (part.status !== 200) throw new Refused(JSON.parse(decode(part.bytes)).problem);
    yield part;
  }
}

export async function post(path, body = "", query = {}, seconds = 30) {
  const bytes = typeof body === "string" ? encode(body) : body;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), 1000 * seconds + bytes.length / 50); // 50 kB/s
  waiting.add(giveUp);
  let answer;
  try {
    for await (answer of request(path, query, bytes, giveUp.signal));
  } catch (error) {
    if (error instanceof Refused) throw error;
    throw new Error("The computer did not answer. Check your Wi-Fi.");
  } finally {
    clearTimeout(timer);
    waiting.delete(giveUp);
  }
  if (!answer) throw new Error("That did not work. Try again.");
  return new Response(answer.bytes, { headers: answer.headers });
}

export const send = async (message) => (await post("/do", JSON.stringify(message))).json();

function admitted(answer) {
  keep(TOKEN, answer.token);
  connect();
}

/** Both throw if they are refused. */
export const enter = async (code) => admitted(await send({ do: "enter", code }));
export const redeem = async (pass) => admitted(await (await post("/redeem", pass)).json());
export const newPass = async () => (await (await post("/pass")).json()).pass;

/** Resolves to the address of the QR code's picture. */
export function picture() {
  const { code } = state.view.room;
  if (qr.code !== code) qr = { code, url: fetchPicture() };
  return qr.url;
}

async function fetchPicture() {
  try {
    const svg = await (await post("/qr.svg")).arrayBuffer();
    return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  } catch {
    return new Promise((later) => setTimeout(later, 1000 * OVERDUE)).then(fetchPicture);
  }
}

/** The quickest round trip gives the truest offset. */
export async function ping(more = {}) {
  const sent = localNow();
  const { now } = await send({ do: "ping", ...more });
  const trip = localNow() - sent;
  const sample = { trip, offset: now - sent - trip / 2 };
  // A phone's clock stops while it sleeps, and what was measured before is then wrong.
  const agrees = (old) => Math.abs(old.offset - sample.offset) <= (old.trip + trip) / 2 + 0.01;
  samples = [...samples.filter(agrees).slice(1 - SAMPLES), sample];
}

const byTrip = () => [...samples].sort((a, b) => a.trip - b.trip);
export const synced = () => samples.length > 0;
export const hostNow = () => localNow() + (byTrip()[0]?.offset ?? 0);
export const usualTrip = () => byTrip()[samples.length >> 1]?.trip ?? 0.1;

async function synchronise() {
  for (let n = 0; n < 4; n++) await ping().catch(() => {});
}

export async function connect() {
  stream?.abort();
  if (!token()) return forget();
  const own = (stream = new AbortController());
  [wanted, silent] = [true, 0];
  let feed = null;
  let answeredAt = localNow();
  // The host's reply to this shows that both ways are open.
  function answer() {
    answeredAt = localNow();
    post("/here", "", { feed }, SILENT_FOR).then(() => stream === own && (silent = 0), () => {});
  }
  // A beat may be waiting behind a long sound.
  const stirred = () => feed && localNow() > answeredAt + OVERDUE && answer();
  try {
    for await (const { bytes } of request("/events", {}, new Uint8Array(), own.signal, stirred)) {
      if (feed) {
        for (const line of decode(bytes).split("\n").slice(0, -1)) {
          if (line.startsWith("beat ")) answer();
          else tell(line);
        }
      } else {
        [feed, silent] = [decode(bytes), 0];
        update({ online: true, gone: false, entering: false });
        synchronise();
      }
    }
  } catch {}
  if (stream !== own) return;
  own.abort();
  stream = null;
  if (!feed) lose(); // a stream that only broke gets one more try
}

function tell(line) {
  const [kind] = line.split(" ", 1);
  inOrder = inOrder.then(() => listeners[kind]?.(JSON.parse(line.slice(kind.length)))).catch(reportError);
}

const lose = () => state.online && update({ online: false });

/** Loading the page afresh is the sure way to leave nothing of the game on it. */
function forget(why = "") {
  stream?.abort();
  [wanted, stream] = [false, null];
  keep(TOKEN, "");
  if (!state.game) return update({ entering: true, online: true, gone: false });
  document.body.hidden = true;
  history.replaceState(null, "", `#${why}`);
  location.reload();
}

on("removed", () => forget("removed"));
on("gone", () => update({ online: false, gone: true }));

setInterval(() => {
  if (!wanted) return;
  if (++silent >= (state.online ? SILENT_FOR : TRY_FOR)) {
    lose();
    for (const giveUp of waiting) giveUp.abort(); // a browser has only six connections to try with
  } else if (stream) return;
  connect();
}, 1000);
setInterval(() => stream && state.online && ping().catch(() => {}), 20000);
// A phone that was locked has lost its stream, though it may not know yet.
let hiddenAt = 0;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (wanted && Date.now() > hiddenAt + 1000 * OVERDUE) connect();
});
