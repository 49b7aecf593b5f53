// Sound in: the table's stream to the Dealer's ears, and a player's dictation.

import { attempt, complain } from "./ask.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { hostNow, newPass, post, synced } from "./link.js";
import { state, update, watch } from "./state.js";
import { audio } from "./voice.js";

const MOST_UNSENT = 50; // blocks, about three seconds; older sound is of no use
const LONGEST_DICTATION = 20; // seconds
// These are made for calls, and would take distant actors for noise.
const RAW = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

let worklet = null;
let wanted = false;
let streaming = null; // aborting it stops the microphone
let hosted = new AbortController(); // aborted while there is no host to listen

/** Calls `take(pcm, ended)` for each block, on the host's clock, until the signal is aborted. */
async function capture(take, signal, lost) {
  const context = audio();
  if (navigator.audioSession) navigator.audioSession.type = "play-and-record";
  const stream = await navigator.mediaDevices.getUserMedia({ audio: RAW }).catch(() => {
    throw new Error("The microphone was refused, or is in use. Allow it in the browser's settings.");
  });
  whenAborted(signal, () => stream.getTracks().forEach((track) => track.stop()));
  await (worklet ??= context.audioWorklet.addModule("/static/capture.js")).catch(() => {
    worklet = null;
    throw new Error("The microphone could not be started. Try again.");
  });
  const mono = { channelCount: 1, channelCountMode: "explicit" };
  const node = new AudioWorkletNode(context, "capture", mono);
  const source = context.createMediaStreamSource(stream);
  source.connect(node).connect(context.destination); // silent, but Safari runs no loose node
  node.port.onmessage = ({ data }) => take(data.pcm, hostNow() - context.currentTime + data.ended);
  stream.getTracks()[0].onended = lost;
  whenAborted(signal, () => {
    node.port.onmessage = null;
    node.port.postMessage("close");
    source.disconnect();
  });
}

const whenAborted = (signal, then) => (signal.aborted ? then() : signal.addEventListener("abort", then));

export async function listenHere(on) {
  streaming?.abort();
  wanted = on && isSecureContext;
  update({ listening: false });
  if (!on || hosted.signal.aborted) return;
  if (!isSecureContext) return explainWarning();
  const own = (streaming = new AbortController());
  const unsent = [];
  let sending = false;
  // One request at a time keeps the sound in order; what piles up goes in the next.
  async function take(pcm, ended) {
    if (!synced()) return;
    unsent.push({ pcm, ended });
    if (unsent.length > MOST_UNSENT) unsent.shift();
    while (unsent.length && !sending) {
      const blocks = unsent.splice(0);
      const query = { rate: audio().sampleRate, ended: blocks.at(-1).ended };
      sending = true;
      await post("/audio", joined(blocks.map((block) => block.pcm)), query, 4).catch(() => {});
      sending = false;
    }
  }
  function lost() {
    listenHere(false);
    complain("The microphone stopped. Turn it on again.");
  }
  await capture(take, own.signal, lost).catch((error) => {
    if (!own.signal.aborted) listenHere(false);
    throw error;
  });
  if (!own.signal.aborted) update({ listening: true });
}

watch(({ online, view }) => {
  const there = online && !view?.room.closed;
  if (there !== hosted.signal.aborted) return;
  if (there) hosted = new AbortController();
  else hosted.abort();
  if (wanted) attempt(() => listenHere(true));
});

/** Records until `until` settles, or time runs out. Resolves to the words. */
export async function dictate(until) {
  const blocks = [];
  const own = new AbortController();
  const cutShort = new Promise((done) => {
    whenAborted(hosted.signal, done);
    setTimeout(done, LONGEST_DICTATION * 1000);
  });
  try {
    await capture((pcm) => blocks.push(pcm), own.signal);
    await Promise.race([until, cutShort]);
  } finally {
    own.abort();
  }
  const query = { rate: audio().sampleRate };
  const { text } = blocks.length ? await (await post("/dictation", joined(blocks), query)).json() : {};
  if (!text) throw new Error("No words were heard. Try again, or type it.");
  return text;
}

function joined(blocks) {
  const pcm = new Int16Array(blocks.length * blocks[0].length);
  blocks.forEach((block, n) => pcm.set(block, n * block.length));
  return new Uint8Array(pcm.buffer);
}

export async function explainWarning() {
  const port = state.view.room.secure_port;
  if (!port) return complain("The computer could not make a certificate, so use its microphone.");
  // The secure page has storage of its own, so a pass to the seat goes along.
  const pass = await attempt(newPass);
  if (!pass) return;
  const href = `https://${location.hostname}:${port}/#pass=${pass}`;
  openDialog("Your browser will warn you once", () => [
    h(
      "p",
      "A browser gives its microphone only to a secure page. The computer that runs this game ",
      "made its own certificate, which no company has signed, so your browser will say that ",
      "the connection is not private.",
    ),
    h(
      "ol.steps",
      h("li", `Check that the warning names ${location.hostname}.`),
      h("li", "On an iPhone, tap Show Details, then Visit This Website."),
      h("li", "Elsewhere, tap Advanced, then Proceed or Accept."),
      h("li", "Allow the microphone. Its sound goes to that computer, and nowhere else."),
    ),
    h("a.button.main", { href }, "Go to the secure page"),
  ]);
}
