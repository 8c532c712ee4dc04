/** The range inputs of a slider or a scene. */

import { find } from "./dom.js";

/**
 * @param {HTMLInputElement} input
 * @param {number} position
 */
export function set(input, position) {
  const before = input.value;
  input.valueAsNumber = position;
  if (input.value !== before) input.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Shows and speaks the value that each one stands at.
 * @param {HTMLInputElement[]} inputs
 */
export function showValues(inputs) {
  for (const input of inputs) {
    input.ariaValueText = JSON.parse(input.dataset.texts ?? "")[input.value];
    const value = input.closest(".cm-controls")?.querySelector(".cm-value");
    if (value) value.textContent = input.ariaValueText;
  }
}

/**
 * The build lists frames with the last input changing fastest.
 * @param {HTMLInputElement[]} inputs
 */
export const frameAt = (inputs) => inputs.reduce((at, { max, valueAsNumber }) => at * (+max + 1) + valueAsNumber, 0);

/**
 * @param {HTMLElement} root
 * @param {HTMLInputElement} control
 * @param {() => void} show
 */
export function mountPlayer(root, control, show) {
  const button = find(root, ".cm-play", HTMLButtonElement);
  const pace = Number(root.dataset.pace) || Math.min(700, Math.max(80, 7000 / Number(control.max)));
  let timer = 0;

  /** @param {boolean} playing */
  function play(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(advance, pace) : 0;
    button.textContent = button.dataset[playing ? "pause" : "play"] ?? "";
    // A screen reader should not be read every frame.
    root.querySelector(".cm-readouts")?.setAttribute("aria-live", playing ? "off" : "polite");
  }

  function advance() {
    if ("ready" in root.dataset) control.stepUp();
    show();
    if (control.value === control.max) play(false);
  }

  button.addEventListener("click", () => {
    if (!timer && control.value === control.max) control.value = "0";
    play(!timer);
    show();
  });
  control.addEventListener("input", () => play(false));
}
