// The server's clock as this device can best know it. The device's own may be minutes off.

// A reading is always late by its time on the way, so the one that puts the clock furthest ahead is the best.
// Only a few are kept, since a device that sleeps may stop counting.
const READINGS_KEPT = 8;
let offsets = [];

/** Call with the server's time, in milliseconds since 1970, as soon as a message with it arrives. */
export function syncClock(serverTime) {
  offsets = [...offsets, serverTime - performance.now()].slice(-READINGS_KEPT);
}

export const serverNow = () => (offsets.length ? performance.now() + Math.max(...offsets) : Date.now());
