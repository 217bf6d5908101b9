// Talks to the games API, one request at a time and in the order of the taps.

const TRIES = 3;
const TIMEOUT_MS = 10000;

export class Refused extends Error {}

// crypto.randomUUID is missing on plain HTTP, which is what a venue's network has.
const newNonce = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Connection {
  #queue = Promise.resolve();

  constructor({ url, csrfToken, currentVersion, onView }) {
    Object.assign(this, { url, csrfToken, currentVersion, onView });
  }

  command(type, fields) {
    const nonce = newNonce();
    return this.#enqueue("POST", "commands/", () => ({ ...fields, type, nonce, version: this.currentVersion() }));
  }

  change(fields) {
    return this.#enqueue("PATCH", "", () => fields);
  }

  refresh() {
    return this.#enqueue("GET", "", () => undefined);
  }

  #enqueue(method, path, makeBody) {
    const sent = this.#queue.then(async () => this.onView(await this.#request(method, path, makeBody())));
    // The caller hears of a failure; the requests behind it go ahead regardless.
    this.#queue = sent.catch(() => {});
    return sent;
  }

  async #request(method, path, body, triesLeft = TRIES - 1) {
    let response, answer;
    try {
      response = await fetch(this.url + path, {
        method,
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.csrfToken },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      answer = await response.json();
    } catch (error) {
      if (!triesLeft) throw error;
      // Safe even if the first try got through, since the nonce is the same.
      await new Promise((resolve) => setTimeout(resolve, 500));
      return this.#request(method, path, body, triesLeft - 1);
    }
    if (answer.code === "not_authenticated") location.reload();
    if (!response.ok) throw new Refused(answer.detail);
    return answer;
  }
}
