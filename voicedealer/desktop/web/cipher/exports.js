// What the page needs of the cipher library. A plain page's browser lends it none of its own.

export { chacha20poly1305 } from "@noble/ciphers/chacha.js";
export { bytesToHex, concatBytes } from "@noble/ciphers/utils.js";
export { x25519 } from "@noble/curves/ed25519.js";
export { hkdf } from "@noble/hashes/hkdf.js";
export { sha256 } from "@noble/hashes/sha2.js";
