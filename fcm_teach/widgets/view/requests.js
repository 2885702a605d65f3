// Sends one request at a time, and meanwhile keeps only the newest of each kind of move. So a fast
// hand or a slow connection builds no queue, and a drag always ends on its last value.

// Milliseconds after which an answer may have been lost, so that a new move need not wait for it.
const GIVING_UP = 5000;

// Events with the same key replace each other. Every added point counts.
const keyOf = ({ type, control, handle }) => (type === "add" ? Symbol() : [type, control, handle].join());

class Requests {
  #waiting = new Map();
  #sent = null;

  constructor(link, onSend) {
    Object.assign(this, { link, onSend });
  }

  get #unanswered() {
    return [...(this.#sent?.events ?? []), ...this.#waiting.values()];
  }

  // Whether the picture is behind the hand.
  get isBehind() {
    return this.#unanswered.some(({ type, quiet }) => type !== "hover" && !quiet);
  }

  awaits(id) {
    return this.#unanswered.some(({ control }) => control === id);
  }

  send(event) {
    const key = keyOf(event);
    this.#waiting.delete(key); // Events keep the order in which they last happened.
    this.#waiting.set(key, event);
    if (!this.#sent || performance.now() - this.#sent.time > GIVING_UP) this.#flush();
    this.onSend();
  }

  answered(id) {
    if (!this.#sent || id !== this.#sent.id) return;
    this.#sent = null;
    if (this.#waiting.size) this.#flush();
  }

  clear() {
    this.#sent = null;
    this.#waiting.clear();
  }

  #flush() {
    // Every view of a scene hears every answer, so the ids must differ between views too.
    const request = { id: Math.random().toString(36), events: [...this.#waiting.values()] };
    this.#waiting.clear();
    this.#sent = { ...request, time: performance.now() };
    this.link.send(JSON.stringify(request));
  }
}
