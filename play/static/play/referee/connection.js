// Talks to the server, one request at a time and in the order of the taps.

import { syncClock } from "../parts/clock.js";

const TIMEOUT_MS = 6000;
const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 3000;
// What a proxy answers while the server behind it restarts, and what a busy server asks for.
const TRY_AGAIN = [429, 502, 503, 504];

export class Refused extends Error {}

// crypto.randomUUID is missing on plain HTTP, which is what a venue's network has.
const newNonce = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Connection {
  #queue = Promise.resolve();

  constructor({ url, csrfToken, onView, onContact }) {
    Object.assign(this, { url, csrfToken, onView, onContact });
  }

  /** `guard()` gives the version or moment that the command was meant for. */
  command(type, fields, guard) {
    const nonce = newNonce();
    return this.#enqueue("POST", "commands/", () => ({ ...guard(), ...fields, type, nonce }));
  }

  change(fields) {
    return this.#enqueue("PATCH", "", () => fields);
  }

  refresh() {
    return this.#enqueue("GET", "", () => undefined);
  }

  #enqueue(method, path, makeBody) {
    const sent = this.#queue.then(async () => this.onView(await this.request(method, this.url + path, makeBody())));
    // The caller hears of a refusal; the requests behind it go ahead regardless.
    this.#queue = sent.catch(() => {});
    return sent;
  }

  /** Tries until the server answers. That is safe even if a try got through, since the body is the same. */
  async request(method, url, body) {
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      const reply = await this.#try(method, url, body).catch(() => null);
      this.onContact(reply !== null);
      if (reply) return this.#read(reply);
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  async #try(method, url, body) {
    const response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.csrfToken },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.headers.has("X-Server-Time")) syncClock(Number(response.headers.get("X-Server-Time")));
    return TRY_AGAIN.includes(response.status) ? null : { response, text: await response.text() };
  }

  #read({ response, text }) {
    const answer = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
    if (response.redirected || answer?.code === "not_authenticated") location.reload();
    if (response.ok && answer) return answer;
    throw new Refused(answer?.detail ?? gettext("Deckwright could not do that. The game is saved: reload the page."));
  }
}
