// Sends a phone's taps in order, each with one nonce until the server answers, also across a reload.

import { syncClock } from "../parts/clock.js";

const TIMEOUT_MS = 6000;
const RETRY_MS = 1000;
// A private window may have no storage. Then taps are kept for as long as the page is open.
const storage = (() => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();

export class Outbox {
  #isSending = false;

  /** `onAnswer` gets the server's JSON: a `view`, or the `code` and `detail` of a refusal. */
  constructor(url, onAnswer) {
    Object.assign(this, { url, onAnswer });
    this.waiting = JSON.parse(storage?.getItem(url) ?? "[]");
  }

  /** The command names its `step`, so the server refuses it if it arrives after that is over. */
  add(command) {
    // crypto.randomUUID is missing on plain HTTP, which is what a venue's network has.
    this.#keep([...this.waiting, { ...command, nonce: crypto.getRandomValues(new Uint32Array(4)).join("-") }]);
    this.flush();
  }

  async flush() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.waiting.length) {
      const answer = await this.#post(this.waiting[0]).catch(() => null);
      if (answer) {
        this.#keep(this.waiting.slice(1));
        this.onAnswer(answer);
      } else {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.#isSending = false;
  }

  async #post(command) {
    const response = await fetch(this.url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(command),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 429 || response.status >= 500) return null;
    const answer = await response.json();
    if (answer.now) syncClock(answer.now);
    return answer;
  }

  #keep(waiting) {
    this.waiting = waiting;
    if (waiting.length) storage?.setItem(this.url, JSON.stringify(waiting));
    else storage?.removeItem(this.url);
  }
}
