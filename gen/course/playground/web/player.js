/** Play, Pause and Step. They only count up a setting, so a link or a program can hold any stage. */

/** @import {Store} from "./state.js" */
/** @import {Words} from "./words.js" */

import { part, showText } from "./dom.js";
import { changeModel } from "./state.js";

/**
 * The least milliseconds between pictures. Early stages change the most, so they go by slowest.
 * @param {string} name
 * @param {number} stage
 */
const pause = (name, stage) => (name === "epochs" ? 33 : Math.max(33, 500 / Math.sqrt(stage)));

/**
 * @param {string} name
 * @param {number} stage
 */
const stride = (name, stage) => (name === "epochs" ? Math.min(8, Math.ceil(stage / 60)) : 1);

export class Player {
  #panel;
  #index;
  #store;
  #stages;
  #timer = 0;
  #stepped = 0;

  /**
   * @param {HTMLElement} panel
   * @param {number} index Which of the models it plays.
   * @param {Store} store
   * @param {Words} words
   * @param {Record<string, string>} stages The setting that counts each model's stages.
   */
  constructor(panel, index, store, words, stages) {
    this.#panel = panel;
    this.#index = index;
    this.#store = store;
    this.#stages = stages;
    part(panel, "play").addEventListener("click", () => {
      if (!this.#playing && this.#stage === this.#last) this.#goTo(1);
      this.#play(!this.#playing);
    });
    part(panel, "step").addEventListener("click", () => {
      this.#play(false);
      this.#goTo(this.#stage + 1);
    });
    part(panel, "rewind").addEventListener("click", () => this.#goTo(1));
    let name = "";
    store.watch(["models"], () => {
      if (name !== (name = this.#name)) this.#play(false);
    });
    store.watch(["playing"], () => showText(part(panel, "play"), words.say(this.#playing ? "pause" : "play")));
    store.watch(["playing", "results"], () => this.#carryOn());
  }

  get #playing() {
    return this.#store.state.playing[this.#index];
  }

  get #name() {
    return this.#stages[this.#store.state.models[this.#index]?.model] ?? "";
  }

  get #stage() {
    return Number(this.#store.state.models[this.#index][this.#name]);
  }

  get #last() {
    return Number(this.#panel.querySelector(`[name="${this.#name}"]`)?.getAttribute("max"));
  }

  /** @param {boolean} wanted */
  #play(wanted) {
    if (wanted === this.#playing) return;
    this.#store.update({ playing: this.#store.state.playing.with(this.#index, wanted) });
  }

  /** @param {number} stage */
  #goTo(stage) {
    this.#stepped = performance.now();
    changeModel(this.#store, this.#index, { [this.#name]: Math.min(stage, this.#last) });
  }

  /** The next stage waits for this one's picture, so a slow device plays more slowly. */
  #carryOn() {
    clearTimeout(this.#timer);
    if (!this.#playing) return;
    const { problem, curve } = this.#store.state.results[this.#index] ?? {};
    if (problem || this.#stage === this.#last) return this.#play(false);
    if (curve?.stages.at(-1) !== this.#stage) return;
    const wait = this.#stepped + pause(this.#name, this.#stage) - performance.now();
    this.#timer = setTimeout(() => this.#goTo(this.#stage + stride(this.#name, this.#stage)), wait);
  }
}
