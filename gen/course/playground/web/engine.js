/** Keeps the results in step with the state, by asking session.py. Only this file calls Python. */

/** @import {Python} from "../../../chalkmark/web/scripts/python.js" */
/** @import {Result, Store} from "./state.js" */

import { PATIENCE, Queue } from "./queue.js";
import { pack } from "./state.js";

// Grid lines each way. While things move, a rough picture now beats a sharp one later.
const [CRUDE, ROUGH, FAIR, SHARP] = [49, 97, 385, 769];
const FRAME = 50; // milliseconds; after a picture that takes longer to draw, the next is CRUDE
const LEARNING = 25; // what the models get to learn in before they are drawn as they are
const UNSEEN_LEARNING = 150; // the same for a sharp picture, which is only shown once it is whole
const PAUSE = 150; // milliseconds of quiet before the picture is sharpened
const QUICK = 120; // a rough picture that takes longer than this is FAIR before it is SHARP

export class Engine {
  #python;
  #store;
  #pause = 0;
  /** @type {number[]} The grids that the picture has yet to go through. The last is SHARP. */
  #sharper = [];
  #rough = ROUGH;
  /** When the models or the points last changed. */
  #changed = 0;
  #settled = false;
  /** Whether the fit of the present set-up was stopped, or crashed. */
  #halted = false;
  #queue = new Queue({
    working: () => this.#working(),
    slow: () => this.#store.update({ status: "slow" }),
    drained: () => this.#drained(),
    failed: (error) => this.#failed(error),
  });

  /** @type {(size: number) => void} */
  onDrawn = () => {};
  /** Called when changes have paused: the time for work that a drag should not wait for. */
  onSettled = () => {};
  onHalted = () => {};

  /**
   * @param {Python} python
   * @param {Store} store
   * @param {unknown} measured The real data sets, which Python cannot load in a browser.
   */
  constructor(python, store, measured) {
    this.#python = python;
    this.#store = store;
    this.measured = measured;
    store.watch(["models", "points"], () => {
      this.#halted = false;
      this.#changed = performance.now();
      this.change("draw", () => this.#drawRoughly());
    });
    store.watch(["probe"], () => this.change("explain", () => this.#explain()));
    store.watch(["held", "playing"], () => this.change("rest", async () => {}));
  }

  /**
   * @param {string} name A function of session.py.
   * @param {...unknown} args
   */
  call(name, ...args) {
    return this.#python.call(`course.playground.session.${name}`, ...args);
  }

  /**
   * Queue work that changes the picture.
   * @param {string} name
   * @param {() => Promise<void>} job
   */
  change(name, job) {
    this.#settled = false;
    this.#queue.push(name, job);
  }

  /**
   * The program for the set-up as it stands once every waiting change is made.
   * @param {() => object} wording
   * @returns {Promise<string>}
   */
  script(wording) {
    return this.#queue.ask(() => {
      const { source, models, points, view } = this.#store.state;
      const setup = { source, models };
      return this.call("script", setup, pack(points), view, wording(), this.measured, this.#halted);
    });
  }

  /** @returns {Promise<string>} */
  link() {
    return this.#queue.ask(async () => {
      const { source, models, points, view, probe } = this.#store.state;
      const setup = { source, models };
      const link = await this.call("link", setup, pack(points), view, probe, this.measured);
      // A link that has been opened meanwhile must stay in the address bar.
      if (!this.#queue.has("restore")) this.#store.update({ link });
      return link;
    });
  }

  async #drawRoughly() {
    const start = performance.now();
    const unfinished = await this.#draw(this.#rough, LEARNING);
    const spent = performance.now() - start - (unfinished ? LEARNING : 0);
    if (spent > FRAME) this.#rough = CRUDE;
    else if (spent < FRAME / 2) this.#rough = ROUGH;
    this.#sharper = spent < QUICK ? [SHARP] : [FAIR, SHARP];
    if (unfinished) this.change("draw", () => this.#drawRoughly());
  }

  async #sharpen() {
    if (!this.#sharper.length || !this.#settled) return;
    const unfinished = await this.#draw(this.#sharper[0], UNSEEN_LEARNING);
    if (!unfinished) this.#sharper.shift();
    this.#queue.push("sharpen", () => this.#sharpen());
  }

  /**
   * @param {number} size
   * @param {number} learning Milliseconds.
   * @returns {Promise<boolean>} Whether a model has more to learn.
   */
  async #draw(size, learning) {
    const { models, points, view, probe } = this.#store.state;
    /** @type {Result[]} */
    const results = await this.call("draw", models, pack(points), view, size, probe, learning / 1000);
    if (view !== this.#store.state.view) return false; // Undo has brought back other data meanwhile
    if (results.every(({ marks, problem }) => marks ?? problem)) {
      this.#store.update({ results, fitted: points });
      this.onDrawn(size);
    }
    return results.some(({ unfinished }) => unfinished);
  }

  async #explain() {
    const { models, points, probe, results } = this.#store.state;
    if (!probe || this.#queue.has("draw")) return;
    /** @type {Result[]} */
    const answers = await this.call("explain", models, pack(points), probe);
    if (results !== this.#store.state.results) return;
    const explained = results.map((result, index) => ({ ...result, probe: answers[index]?.probe }));
    this.#store.update({ results: explained });
  }

  #working() {
    clearTimeout(this.#pause);
    const { models, results } = this.#store.state;
    // A model with a curve shows how far it has got, and its slider cuts the wait short.
    const struggling = results.some(({ unfinished, curve }) => unfinished && !curve);
    const slow = struggling && performance.now() - this.#changed > PATIENCE;
    if (models.length) this.#store.update({ status: slow ? "slow" : "working" });
  }

  #drained() {
    if (this.#store.state.playing.includes(true)) return;
    if (this.#settled || this.#store.state.held !== null) this.#store.update({ status: "idle" });
    else this.#pause = setTimeout(() => this.#settle(), PAUSE);
  }

  #settle() {
    this.#settled = true;
    this.link().catch(() => {}); // `#failed` tells the reader
    this.#queue.push("sharpen", () => this.#sharpen());
    this.onSettled();
  }

  /** @param {unknown} error */
  #failed(error) {
    const stopped = error instanceof DOMException && error.name === "AbortError";
    if (!stopped) console.error(error);
    const problem = { key: stopped ? "stopped" : "crashed", values: [] };
    const results = this.#store.state.models.map(() => ({ problem }));
    const chosen = this.#store.state.source;
    this.#store.update({ results, chosen, status: results.length ? "idle" : "failed" });
    this.#halted = true;
    this.#sharper = [];
    this.onHalted();
  }
}
