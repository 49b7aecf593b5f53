// Sound in: the table's stream to the Dealer's ears, and a player's dictation.

import { complain } from "./ask.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { hostNow, post, synced, token } from "./link.js";
import { state, update } from "./state.js";
import { audio } from "./voice.js";

const MOST_UNSENT = 50; // blocks, about three seconds; older sound is of no use
const LONGEST_DICTATION = 20; // seconds
// These are made for calls, and would take distant actors for noise.
const RAW = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

let worklet = null;
let stopStream = null;

/** Calls `take(pcm, ended)` for each block, on the host's clock. Returns the way to stop. */
async function capture(take, lost) {
  const context = audio();
  if (navigator.audioSession) navigator.audioSession.type = "play-and-record";
  const stream = await navigator.mediaDevices.getUserMedia({ audio: RAW }).catch(() => {
    throw new Error("The microphone was refused, or is in use. Allow it in the browser's settings.");
  });
  await (worklet ??= context.audioWorklet.addModule("/static/capture.js"));
  const mono = { channelCount: 1, channelCountMode: "explicit" };
  const node = new AudioWorkletNode(context, "capture", mono);
  const source = context.createMediaStreamSource(stream);
  source.connect(node).connect(context.destination); // silent, but Safari runs no loose node
  node.port.onmessage = ({ data }) => take(data.pcm, hostNow() - context.currentTime + data.ended);
  stream.getTracks()[0].onended = lost;
  return () => {
    node.port.onmessage = null;
    node.port.postMessage("close");
    source.disconnect();
    stream.getTracks().forEach((track) => track.stop());
  };
}

export async function listenHere(on) {
  stopStream?.();
  stopStream = null;
  update({ listening: false });
  if (!on) return;
  if (!isSecureContext) return explainWarning();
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
      await post("/audio", joined(blocks.map((block) => block.pcm)), query).catch(() => {});
      sending = false;
    }
  }
  const stop = await capture(take, () => {
    listenHere(false);
    complain("The microphone stopped. Turn it on again.");
  });
  stopStream?.(); // a second tap overtook this one
  stopStream = stop;
  update({ listening: true });
}

/** Records until `until` settles, or time runs out. Resolves to the words. */
export async function dictate(until) {
  const blocks = [];
  const stop = await capture((pcm) => blocks.push(pcm));
  await Promise.race([until, new Promise((done) => setTimeout(done, LONGEST_DICTATION * 1000))]);
  stop();
  const query = { rate: audio().sampleRate };
  const { text } = blocks.length ? await (await post("/dictation", joined(blocks), query)).json() : {};
  if (!text) throw new Error("No words were heard. Try again, or type it.");
  return text;
}

function joined(blocks) {
  const pcm = new Int16Array(blocks.length * blocks[0].length);
  blocks.forEach((block, n) => pcm.set(block, n * block.length));
  return pcm;
}

export function explainWarning() {
  const port = state.view.room.secure_port;
  if (!port) return complain("The computer could not make a certificate, so use its microphone.");
  // The secure page has storage of its own, so the seat travels in the address.
  const href = `https://${location.hostname}:${port}/#token=${token()}`;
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
