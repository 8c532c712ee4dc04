/** Rings that a reader drags. Each stands for one or two hidden sliders, which hold its state. */

import { set } from "./controls.js";

/** @type {Record<string, [string, number]>} */
const ARROWS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };

class Handle {
  /**
   * @param {SVGGElement} ring
   * @param {HTMLInputElement[]} inputs
   */
  constructor(ring, inputs) {
    this.ring = ring;
    this.scales = inputs.map((input) => ({
      input,
      axis: /** @type {"x" | "y"} */ (input.dataset.axis),
      places: /** @type {number[]} */ (JSON.parse(input.dataset.places ?? "")),
    }));
    const { e, f } = ring.transform.baseVal.getItem(0).matrix;
    this.place = { x: e, y: f };
    for (const input of inputs) {
      input.addEventListener("input", () => this.show());
      input.addEventListener("keydown", (event) => this.press(event));
      input.addEventListener("focus", () => ring.classList.add("cm-chosen"));
      input.addEventListener("blur", () => ring.classList.remove("cm-chosen"));
    }
  }

  show() {
    for (const { input, axis, places } of this.scales) this.place[axis] = places[input.valueAsNumber];
    this.ring.setAttribute("transform", `translate(${this.place.x} ${this.place.y})`);
  }

  /** @param {{x: number, y: number}} point */
  moveTo(point) {
    for (const { input, axis, places } of this.scales) {
      const gaps = places.map((place) => Math.abs(place - point[axis]));
      set(input, gaps.indexOf(Math.min(...gaps)));
    }
  }

  /** An arrow moves the ring that way on the screen. @param {KeyboardEvent} event */
  press(event) {
    const [way, sign] = ARROWS[event.key] ?? [];
    const scale = this.scales.find(({ axis }) => axis === way);
    if (!scale || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { input, places } = scale;
    set(input, input.valueAsNumber + sign * Math.sign(places[places.length - 1] - places[0]));
    input.focus({ preventScroll: true });
  }
}

/**
 * @param {HTMLInputElement[]} inputs All those of the scene.
 * @param {SVGSVGElement} drawing
 */
export function mountHandles(inputs, drawing) {
  const rings = [...drawing.querySelectorAll("g")].filter((each) => each.matches(".cm-handle"));
  const handles = rings.map(
    (ring) => new Handle(ring, inputs.filter((input) => input.dataset.control === ring.dataset.control)),
  );
  if (!handles.length) return;
  /** @type {Handle | undefined} */
  let held;
  let isTap = false;

  /** @param {MouseEvent} event */
  const pointOf = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM()?.inverse());

  /** @param {MouseEvent} event */
  function takeNearest(event) {
    const point = pointOf(event);
    const gaps = handles.map(({ place }) => Math.hypot(place.x - point.x, place.y - point.y));
    const nearest = handles[gaps.indexOf(Math.min(...gaps))];
    nearest.scales[0].input.focus({ preventScroll: true });
    return nearest;
  }

  /** @param {Event} event */
  const isOnRing = ({ target }) => target instanceof Element && target.closest(".cm-handle");
  // A finger that starts on a ring drags it. Anywhere else it scrolls the page, or taps a place.
  drawing.addEventListener("touchstart", (event) => isOnRing(event) && event.preventDefault(), { passive: false });
  drawing.addEventListener("mousedown", (event) => event.preventDefault());
  drawing.addEventListener("pointerdown", (event) => {
    isTap = event.pointerType === "touch" && !isOnRing(event);
    if (event.button || isTap) return;
    held = takeNearest(event);
    drawing.setPointerCapture(event.pointerId);
    if (!isOnRing(event)) held.moveTo(pointOf(event));
  });
  drawing.addEventListener("pointermove", (event) => held?.moveTo(pointOf(event)));
  for (const end of ["pointerup", "pointercancel"]) drawing.addEventListener(end, () => (held = undefined));
  drawing.addEventListener("click", (event) => isTap && takeNearest(event).moveTo(pointOf(event)));
}
