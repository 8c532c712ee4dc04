/** Steps through frames that the build drew. Nothing is computed here. */

import { frameAt, mountPlayer, showValues } from "./controls.js";
import { find, whenNear } from "./dom.js";
import { valueOf } from "./values.js";

/** @typedef {{elements: string[], panels: number[][][]}} Frames */

/** @param {HTMLElement} root */
export function mountSlider(root) {
  const controls = [...root.querySelectorAll("input")];
  const failure = find(root, ".cm-failure", HTMLElement);
  /** @type {Frames | undefined} */
  let frames;
  let loading = false;

  async function load() {
    if (loading) return;
    loading = true;
    try {
      frames = await valueOf(root.dataset.frames ?? "");
      root.dataset.ready = "";
      if (controls.some((control) => control.value !== control.defaultValue)) show();
    } catch {
      loading = false;
    }
    failure.hidden = Boolean(frames);
  }

  function show() {
    if (!frames) return void load();
    const { elements, panels } = frames;
    const position = frameAt(controls);
    root.querySelectorAll(".cm-drawing").forEach((drawing, panel) => {
      drawing.innerHTML = panels[panel][position].map((index) => elements[index]).join("");
    });
    root.querySelectorAll(".cm-readouts > div").forEach((readout, index) => {
      readout.classList.toggle("cm-current", index === position);
    });
    showValues(controls);
  }

  for (const control of controls) control.addEventListener("input", show);
  whenNear(root, 600, load);
  if (root.querySelector(".cm-play")) mountPlayer(root, controls[0], show);
}
