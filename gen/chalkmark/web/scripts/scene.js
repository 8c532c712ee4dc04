/** A hands-on figure. Python draws every frame, in the build or here; this only shows them. */

import { frameAt, mountPlayer, set, showValues } from "./controls.js";
import { find, whenNear } from "./dom.js";
import { mountHandles } from "./handles.js";
import { valueOf } from "./values.js";

/**
 * @typedef {[string[][], Record<string, string>]} Frame Each panel's elements, and the readouts.
 * @typedef {(positions: number[]) => Frame | Promise<Frame>} Source
 * @typedef {{pool: string[], names: string[], rows: number[][][]}} Reel
 */

/**
 * @param {HTMLElement} root
 * @param {() => Promise<import("./python.js").Python>} makePython
 */
export function mountScene(root, makePython) {
  const inputs = [...root.querySelectorAll("input")];
  const [waiting, failure] = [".cm-waiting", ".cm-failure"].map((each) => find(root, each, HTMLElement));
  const positions = () => inputs.map((input) => input.valueAsNumber);
  /** @type {Promise<Source> | undefined} */
  let source;
  let [shown, busy] = [inputs.map((input) => input.defaultValue).join(), false];

  /** @returns {Promise<Source>} */
  async function load() {
    const value = await valueOf(root.dataset.frames ?? "");
    if (!root.dataset.python) return () => fromReel(value, frameAt(inputs));
    const python = await makePython();
    await python.start((share) => waiting.querySelector("progress")?.setAttribute("value", `${share}`));
    return (at) => python.call("chalkmark.scenes.playing.play", value, at);
  }

  /** One frame is drawn at a time, and always for the latest setting. */
  async function update() {
    if (busy) return;
    busy = true;
    const slow = setTimeout(() => (waiting.hidden = false), 300);
    try {
      const draw = await (source ??= load());
      root.dataset.ready = "";
      for (let at = positions(); at.join() !== shown; at = positions()) {
        show(root, await draw(at));
        shown = at.join();
        clearTimeout(slow);
        waiting.hidden = true;
      }
      failure.hidden = true;
    } catch {
      if (!("ready" in root.dataset)) source = undefined;
      failure.hidden = false;
    }
    clearTimeout(slow);
    waiting.hidden = true;
    busy = false;
  }

  function changed() {
    showValues(inputs);
    update();
  }

  for (const drawing of root.querySelectorAll("svg")) mountHandles(inputs, drawing);
  root.addEventListener("input", changed);
  root.addEventListener("focusin", update);
  root.querySelector("[name=reset]")?.addEventListener("click", () => {
    for (const input of inputs) set(input, Number(input.defaultValue));
  });
  const played = root.querySelector(".cm-play + input");
  if (played instanceof HTMLInputElement) mountPlayer(root, played, changed);
  root.dataset.mounted = "";
  // Python is a large download, so it waits for the reader's hand.
  if (!root.dataset.python) whenNear(root, 0, update);
}

/**
 * @param {Reel} reel
 * @param {number} row
 * @returns {Frame}
 */
function fromReel({ pool, names, rows }, row) {
  const parts = rows[row].map((part) => part.map((index) => pool[index]));
  const texts = parts.pop() ?? [];
  return [parts, Object.fromEntries(names.map((name, nth) => [name, texts[nth]]))];
}

/**
 * @param {HTMLElement} root
 * @param {Frame} frame
 */
function show(root, [panels, readouts]) {
  root.querySelectorAll(".cm-layer").forEach((layer, nth) => (layer.innerHTML = panels[nth].join("")));
  for (const span of root.querySelectorAll("span")) {
    const { readout, words } = span.dataset;
    if (!readout) continue;
    const text = JSON.parse(words ?? "{}")[readouts[readout]] ?? readouts[readout];
    if (span.textContent !== text) span.textContent = text;
  }
}
