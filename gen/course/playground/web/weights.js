/** Reads one weight or bias of a network, and sets it by hand. */

/** @import {Store} from "./state.js" */
/** @import {Words} from "./words.js" */

import { element, part } from "./dom.js";
import { changeModel } from "./state.js";

/** @typedef {[layer: number, from: number, to: number]} Wire From 1. A bias comes from 0. */

export class WeightForm {
  #index;
  #store;
  #words;
  #from;
  #to;
  #number;
  #slider;
  /** @type {string[][]} Of the units in each row of the network. */
  #names = [];
  #shown = "";
  onChoose = () => {};

  /**
   * @param {HTMLElement} panel
   * @param {number} index Which of the models it changes.
   * @param {Store} store
   * @param {Words} words
   */
  constructor(panel, index, store, words) {
    this.#index = index;
    this.#store = store;
    this.#words = words;
    this.#from = part(panel, "weight-from", HTMLSelectElement);
    this.#to = part(panel, "weight-to", HTMLSelectElement);
    this.#number = part(panel, "weight", HTMLInputElement);
    this.#slider = part(panel, "weight-slider", HTMLInputElement);
    for (const list of [this.#from, this.#to]) list.addEventListener("change", () => this.choose(this.wire));
    for (const input of [this.#number, this.#slider]) {
      // Or the value would change under the reader's hand.
      for (const event of ["focus", "pointerdown"]) input.addEventListener(event, () => this.#pause());
      input.addEventListener("input", () => this.#set(input));
      input.addEventListener("blur", () => this.#show());
    }
    this.#number.addEventListener("change", () => this.#number.reportValidity());
    const clear = part(panel, "clear-weights", HTMLButtonElement);
    clear.addEventListener("click", () => changeModel(store, index, { weights: "" }));
    store.watch(["models"], ({ models }) => (clear.disabled = !models[index]?.weights));
    store.watch(["results"], () => this.#show());
  }

  /** @returns {Wire} */
  get wire() {
    const [layer, to] = this.#to.value.split(",").map(Number);
    return [layer, Number(this.#from.value), to];
  }

  /** @param {string[][]} names */
  layOut(names) {
    this.#names = names;
    const options = names.flatMap((row, layer) =>
      layer ? row.map((name, nth) => element("option", { value: `${layer},${nth + 1}` }, name)) : [],
    );
    this.#to.replaceChildren(...options);
    this.choose([1, 1, 1]);
  }

  /** @param {Wire} wire */
  choose([layer, from, to]) {
    const sources = [this.#words.say("bias"), ...this.#names[layer - 1]];
    this.#from.replaceChildren(...sources.map((name, value) => element("option", { value }, name)));
    this.#from.value = String(from < sources.length ? from : 1);
    this.#to.value = `${layer},${to}`;
    this.#show();
    this.onChoose();
  }

  /** @param {Wire} wire */
  valueAt([layer, from, to]) {
    const { weights = [], biases = [] } = this.#store.state.results[this.#index]?.network ?? {};
    return (from ? weights[layer - 1]?.[from - 1] : biases[layer - 1])?.[to - 1];
  }

  #show() {
    const value = this.valueAt(this.wire);
    // While one is in use it is ahead of the results, and the other follows it.
    const typing = document.activeElement === this.#number || document.activeElement === this.#slider;
    if (value === undefined || (typing && this.#shown === String(this.wire))) return;
    this.#shown = String(this.wire);
    this.#number.value = this.#slider.value = String(value);
  }

  #pause() {
    const { playing } = this.#store.state;
    if (playing[this.#index]) this.#store.update({ playing: playing.with(this.#index, false) });
  }

  /** @param {HTMLInputElement} input */
  #set(input) {
    if (!input.checkValidity()) return;
    (input === this.#number ? this.#slider : this.#number).value = input.value;
    const { weights, epochs } = this.#store.state.models[this.#index];
    const place = `${epochs},${this.wire},`;
    const others = String(weights).split(";").filter((entry) => entry && !entry.startsWith(place));
    changeModel(this.#store, this.#index, { weights: [...others, place + input.valueAsNumber].join(";") });
  }
}
