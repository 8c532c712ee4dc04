/** A network from the inside: what each unit puts out across the plot, and the weights between. */

/** @import {Network, Store} from "./state.js" */
/** @import {Wire} from "./weights.js" */
/** @import {Words} from "./words.js" */

import { element, part, svgElement } from "./dom.js";
import { icon } from "./markers.js";
import { WeightForm } from "./weights.js";
import { rounded } from "./words.js";

const HEAVIEST = 4; // a larger weight has no thicker a line
const GRADES = 8; // of thickness, for each sign
const REACH = 12; // pixels from a line, within which a click chooses it

export class NetworkView {
  #panel;
  #store;
  #words;
  #form;
  #shape = "";
  /** @type {number[]} How many units each row has. */
  #sizes = [];
  /** @type {HTMLCanvasElement[][]} */
  #tiles = [];
  /** @type {Record<"pointed" | "pressed", HTMLCanvasElement | null>} */
  #chosen = { pointed: null, pressed: null };
  /** @type {Uint32Array | undefined} */
  #shades;

  /**
   * @param {HTMLElement} panel
   * @param {number} index Which of the models it shows.
   * @param {Store} store
   * @param {Words} words
   */
  constructor(panel, index, store, words) {
    this.#panel = panel;
    this.#store = store;
    this.#words = words;
    this.#form = new WeightForm(panel, index, store, words);
    this.#form.onChoose = () => this.#markChosen();
    store.watch(["results"], ({ results }) => this.#show(results[index]?.network));
    const layers = part(panel, "layers");
    layers.addEventListener("pointermove", (event) => {
      const wire = this.#wireAt(event);
      layers.title = wire ? rounded(this.#form.valueAt(wire) ?? 0) : "";
      part(panel, "pointed-wire", SVGElement).setAttribute("d", wire ? line(this.#sizes, wire) : "");
    });
    layers.addEventListener("pointerleave", () => part(panel, "pointed-wire", SVGElement).removeAttribute("d"));
    layers.addEventListener("click", (event) => {
      const wire = this.#wireAt(event);
      if (wire) this.#form.choose(wire);
    });
  }

  /** @param {Network} [network] */
  #show(network) {
    for (const name of ["network", "weight-form"]) part(this.#panel, name).hidden = !network;
    const { inputs, outputs, weights = [], biases = [], tiles = [] } = network ?? {};
    const shape = JSON.stringify([inputs, outputs, weights.map((W) => W.length), this.#store.state.names]);
    if (shape !== this.#shape) this.#layOut(network);
    this.#shape = shape;
    tiles.forEach((bytes, layer) => this.#paint(this.#tiles[layer], bytes));
    biases.forEach((row, layer) =>
      row.forEach((bias, nth) => this.#tiles[layer + 1][nth].parentElement?.style.setProperty("--bias", `${grade(bias)}`)),
    );
    part(this.#panel, "wires", SVGElement).replaceChildren(...wires(this.#sizes, weights));
    this.#enlarge();
  }

  /** @param {Network} [network] */
  #layOut(network) {
    this.#chosen = { pointed: null, pressed: null };
    if (!network) return;
    const { inputs, outputs, weights } = network;
    const words = this.#words;
    const names = [
      inputs.map((input) => this.#panel.querySelector(`label:has([value="${input}"])`)?.textContent ?? ""),
      ...weights.slice(1).map((W, layer) => W.map((_, nth) => words.say("unit", layer + 1, nth + 1))),
      outputs.map((label) => words.say("output", words.className(this.#store.state.names, label))),
    ];
    this.#sizes = names.map((row) => row.length);
    this.#tiles = names.map((row) => row.map(() => element("canvas")));
    const rows = names.map((row, layer) =>
      row.map((name, nth) => {
        const caption = layer === weights.length ? [icon(outputs[nth])] : layer ? [] : [element("span", {}, name)];
        const button = this.#button(this.#tiles[layer][nth], name, ...caption);
        if (layer) button.addEventListener("click", () => this.#form.choose([layer, 0, nth + 1]));
        return button;
      }),
    );
    part(this.#panel, "layers").replaceChildren(...rows.map((row) => element("div", {}, ...row)));
    this.#form.layOut(names);
  }

  #markChosen() {
    const [layer, from, to] = this.#form.wire;
    const d = from ? line(this.#sizes, [layer, from, to]) : "";
    part(this.#panel, "chosen-wire", SVGElement).setAttribute("d", d);
    const unit = from ? null : this.#tiles[layer][to - 1];
    for (const tile of this.#tiles.flat()) tile.parentElement?.toggleAttribute("data-chosen", tile === unit);
  }

  /**
   * The line that passes nearest to the pointer, if it is near one and not over a unit.
   * @param {MouseEvent} event
   */
  #wireAt({ target, clientX, clientY }) {
    const { left, top, width, height } = part(this.#panel, "layers").getBoundingClientRect();
    const down = (this.#sizes.length * (clientY - top)) / height + 0.5;
    const [layer, share] = [Math.floor(down), down % 1];
    const [above = 0, below = 0] = [this.#sizes[layer - 1], this.#sizes[layer]];
    /** @type {Wire | null} */
    let nearest = null;
    if (/** @type {Element} */ (target).closest("button")) return nearest;
    for (let from = 1, reach = REACH; from <= above; from++) {
      for (let to = 1; to <= below; to++) {
        const across = (1 - share) * middle(from, above) + share * middle(to, below);
        const distance = Math.abs(left + width * across - clientX);
        if (distance < reach) [nearest, reach] = [[layer, from, to], distance];
      }
    }
    return nearest;
  }

  /**
   * @param {HTMLCanvasElement} tile
   * @param {string} title
   * @param {...Element} caption
   */
  #button(tile, title, ...caption) {
    const properties = { type: "button", title, ariaLabel: title, ariaPressed: "false" };
    const button = element("button", properties, tile, ...caption);
    const choose = (/** @type {object} */ changes) => {
      Object.assign(this.#chosen, changes);
      for (const each of this.#tiles.flat()) {
        each.parentElement?.setAttribute("aria-pressed", String(each === this.#chosen.pressed));
      }
      this.#enlarge();
    };
    button.addEventListener("pointerenter", () => choose({ pointed: tile }));
    button.addEventListener("pointerleave", () => choose({ pointed: null }));
    button.addEventListener("click", () => choose({ pressed: tile === this.#chosen.pressed ? null : tile }));
    return button;
  }

  /**
   * @param {HTMLCanvasElement[]} tiles
   * @param {Uint8Array} bytes
   */
  #paint(tiles, bytes) {
    const [nodes, shades] = [bytes.length / tiles.length, (this.#shades ??= readShades(this.#panel))];
    const image = new ImageData(Math.sqrt(nodes), Math.sqrt(nodes));
    const pixels = new Uint32Array(image.data.buffer);
    tiles.forEach((tile, nth) => {
      for (let node = 0; node < nodes; node++) pixels[node] = shades[bytes[nth * nodes + node]];
      if (tile.width !== image.width) Object.assign(tile, { width: image.width, height: image.height });
      tile.getContext("2d")?.putImageData(image, 0, 0);
    });
  }

  /** The chosen unit takes the place of the regions in the plot. */
  #enlarge() {
    const large = part(this.#panel, "unit", HTMLCanvasElement);
    const tile = this.#chosen.pointed ?? this.#chosen.pressed;
    large.hidden = !tile;
    if (!tile) return;
    Object.assign(large, { width: tile.width, height: tile.height });
    large.getContext("2d")?.drawImage(tile, 0, 0);
  }
}

/**
 * The pixel for each signed byte.
 * @param {Element} place
 */
function readShades(place) {
  const style = getComputedStyle(place);
  const [plus, minus] = ["plus", "minus"].map((sign) =>
    style.getPropertyValue(`--pg-${sign}`).trim().split(" ").map(Number),
  );
  const channels = Array.from({ length: 256 }, (_, byte) =>
    byte < 128 ? [...plus, 1.6 * byte] : [...minus, 1.6 * (256 - byte)],
  );
  return new Uint32Array(Uint8ClampedArray.from(channels.flat()).buffer);
}

/** Where the nth of `count` things stands, counting from 1, as a share of the room for all. */
const middle = (nth = 1, count = 1) => (nth - 0.5) / count;

/** @param {number} weight */
const grade = (weight) => Math.sign(weight) * Math.ceil(GRADES * Math.min(1, Math.abs(weight) / HEAVIEST));

/**
 * In a unit square, with the layers as its rows.
 * @param {number[]} sizes
 * @param {Wire} wire
 */
function line(sizes, [layer, from, to]) {
  const end = (row = 0, nth = 1) => [middle(nth, sizes[row]), middle(row + 1, sizes.length)].map((at) => at.toFixed(4));
  return `M${end(layer - 1, from)}L${end(layer, to)}`;
}

/**
 * A path for each sign and thickness.
 * @param {number[]} sizes
 * @param {number[][][]} weights
 */
function wires(sizes, weights) {
  /** @type {Map<number, string>} */
  const paths = new Map();
  weights.forEach((W, layer) =>
    W.forEach((row, from) =>
      row.map(grade).forEach((kind, to) => {
        paths.set(kind, (paths.get(kind) ?? "") + line(sizes, [layer + 1, from + 1, to + 1]));
      }),
    ),
  );
  return [...paths].map(([kind, d]) => {
    const width = (3 * Math.abs(kind)) / GRADES;
    return svgElement("path", { d, class: kind < 0 ? "pg-minus" : "pg-plus", "stroke-width": width });
  });
}
