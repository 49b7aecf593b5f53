// Requests that a listener on the network can neither read nor repeat. See seal.py and lines.py.

import { bytesToHex, chacha20poly1305, concatBytes, hkdf, sha256, x25519 } from "./cipher.js";

const [TOKEN, REQUEST, ANSWER] = [0, 1, 2];
const [SMALLEST, LARGEST_STEP] = [2 ** 10, 2 ** 17];
const LINE_CLOSED = 410;

export const encode = (text) => new TextEncoder().encode(text);
export const decode = (bytes) => new TextDecoder().decode(bytes);
const numberAt = (bytes) => new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);

function packed(...numbers) {
  const view = new DataView(new ArrayBuffer(4 * numbers.length));
  numbers.forEach((number, n) => view.setUint32(4 * n, number));
  return new Uint8Array(view.buffer);
}

function pad(data) {
  const size = 4 + data.length;
  const step = Math.min(Math.max(SMALLEST, 2 ** (32 - Math.clz32(size - 1))), LARGEST_STEP);
  const padded = new Uint8Array(step * Math.ceil(size / step));
  padded.set(packed(data.length));
  padded.set(data, 4);
  return padded;
}

let current = null;

async function openLine(signal) {
  const { secretKey, publicKey } = x25519.keygen();
  const response = await fetch("/line", { method: "POST", body: publicKey, signal });
  if (!response.ok) throw new Error(response.statusText);
  const theirs = new Uint8Array(await response.arrayBuffer());
  const name = bytesToHex(theirs);
  const both = bytesToHex(publicKey) < name ? [publicKey, theirs] : [theirs, publicKey];
  const shared = x25519.getSharedSecret(secretKey, theirs);
  return { name, key: hkdf(sha256, shared, undefined, concatBytes(...both), 32), sent: 0 };
}

/** Yields each part of the answer as {status, bytes, headers}. `stirred` is told of every byte's arrival. */
export async function* call(address, token, body, signal, stirred = () => {}) {
  for (let tries = 0; tries < 2; tries++) {
    const line = current ?? (current = await openLine(signal));
    const number = line.sent++;
    const cipher = (what, part, about) => chacha20poly1305(line.key, packed(what, number, part), about);
    const proof = concatBytes(packed(number), cipher(TOKEN, 0, encode(address)).encrypt(encode(token)));
    const response = await fetch(address, {
      method: "POST",
      headers: { Seal: `${line.name}.${bytesToHex(proof)}` },
      body: cipher(REQUEST, 0).encrypt(pad(body)),
      signal,
    });
    if (response.status === LINE_CLOSED) {
      if (current === line) current = null;
      continue;
    }
    if (!response.ok) return;
    let part = 0;
    for await (const frame of frames(response.body.getReader(), stirred)) {
      const plain = cipher(ANSWER, part++).decrypt(frame);
      const bytes = plain.subarray(6, 4 + numberAt(plain));
      yield { status: 256 * plain[4] + plain[5], bytes, headers: response.headers };
    }
    return;
  }
}

async function* frames(reader, stirred) {
  let pieces = [];
  let held = 0;
  async function take(size) {
    while (held < size) {
      const { value } = await reader.read();
      if (!value) return null;
      stirred();
      pieces.push(value);
      held += value.length;
    }
    const all = pieces.length > 1 ? concatBytes(...pieces) : pieces[0];
    [pieces, held] = [[all.subarray(size)], held - size];
    return all.subarray(0, size);
  }
  for (let head, frame; (head = await take(4)) && (frame = await take(numberAt(head))); ) yield frame;
}
