// The line to the host: requests up, events down, and the host's clock.

import { keep, recall, state, update } from "./state.js";

const SILENT_FOR = 10; // seconds; the host sends a beat every four
const SAMPLES = 12;

export const isTV = location.pathname === "/tv";
const TOKEN = isTV ? "tv-token" : "token"; // so that one laptop can be both table and TV
export const token = () => recall(TOKEN) ?? "";
export const setToken = (value) => keep(TOKEN, value);

const localNow = () => performance.now() / 1000;
const listeners = { beat() {} };
let samples = [];
let source = null;
let heardAt = 0;
let inOrder = Promise.resolve(); // a listener may have something to load first

export const on = (kind, listener) => (listeners[kind] = listener);

export async function post(path, body, query = {}) {
  const address = `${path}?${new URLSearchParams({ ...query, token: token() })}`;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), path === "/audio" ? 4000 : 30000);
  const response = await fetch(address, { method: "POST", body, signal: giveUp.signal })
    .catch(() => Promise.reject(new Error("The computer did not answer. Check your Wi-Fi.")))
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;
  if (response.status === 401) forget();
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.problem ?? "That did not work. Try again.");
}

export const send = async (message) => (await post("/do", JSON.stringify(message))).json();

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

export function connect() {
  source?.close();
  if (!token()) return forget();
  heardAt = localNow();
  source = new EventSource(`/events?token=${encodeURIComponent(token())}`);
  for (const [kind, listener] of Object.entries(listeners)) {
    source.addEventListener(kind, (event) => {
      heardAt = localNow();
      inOrder = inOrder.then(() => listener(JSON.parse(event.data))).catch(reportError);
    });
  }
  source.onopen = async () => {
    update({ online: true, entering: false });
    for (let n = 0; n < 4; n++) await ping().catch(() => {});
  };
  source.onerror = () => {
    update({ online: false });
    // A stream can't say why it was refused; a ping finds out if the token is no good.
    if (source?.readyState === EventSource.CLOSED) ping().catch(() => {});
  };
}

function forget() {
  source?.close();
  source = null;
  setToken("");
  update({ view: null, entering: true, online: true, captions: [] });
}

function revive() {
  if (!source || document.hidden) return;
  if (source.readyState === EventSource.CLOSED || localNow() - heardAt > SILENT_FOR) connect();
}

setInterval(revive, 2000);
setInterval(() => source && state.online && ping().catch(() => {}), 20000);
document.addEventListener("visibilitychange", () => source && !document.hidden && connect());
