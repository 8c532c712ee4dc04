/** Paints the grid that Python sends. Each byte is twice a class, plus 1 inside a margin. */

/** @import {Colours} from "./markers.js" */

import { newPen } from "./dom.js";
import { outline } from "./outline.js";

const MARGIN = 1;
const OPACITY = [0.24, 0.09]; // outside a margin, and inside

/** The tints have a canvas of their own, a pixel a node, so that the compositor does the scaling. */
export class Regions {
  #tints;
  #colours;
  #palette;
  /** @type {Uint8Array | undefined} */
  #painted;
  #lines = { margins: new Path2D(), borders: new Path2D() };

  /**
   * @param {HTMLCanvasElement} tints
   * @param {Colours} colours
   */
  constructor(tints, colours) {
    this.#tints = tints;
    this.#colours = colours;
    this.#palette = swatches(colours);
  }

  /**
   * @param {CanvasRenderingContext2D} pen For the lines. Its canvas lies over the tints.
   * @param {Uint8Array} [grid]
   */
  draw(pen, grid) {
    if (this.#tints.hidden !== !grid) this.#tints.hidden = !grid;
    if (!grid) return;
    if (grid !== this.#painted) {
      const size = Math.sqrt(grid.length);
      const cell = pen.canvas.width / (size - 1);
      this.#tint(grid, size);
      this.#lines = { margins: outline(grid, MARGIN, cell), borders: outline(grid, ~MARGIN, cell) };
      this.#painted = grid;
    }
    const [{ muted, ink }, ratio] = [this.#colours, devicePixelRatio];
    Object.assign(pen, { lineJoin: "round", lineCap: "butt" });
    Object.assign(pen, { strokeStyle: muted, lineWidth: 0.9 * ratio });
    pen.setLineDash([4 * ratio, 3 * ratio]);
    pen.stroke(this.#lines.margins);
    Object.assign(pen, { strokeStyle: ink, lineWidth: 1.5 * ratio });
    pen.setLineDash([]);
    pen.stroke(this.#lines.borders);
  }

  /**
   * @param {Uint8Array} grid
   * @param {number} size
   */
  #tint(grid, size) {
    const [canvas, image, palette] = [this.#tints, new ImageData(size, size), this.#palette];
    const pixels = new Uint32Array(image.data.buffer);
    for (let node = 0; node < grid.length; node++) pixels[node] = palette[grid[node]];
    if (canvas.width !== size) {
      Object.assign(canvas, { width: size, height: size });
      // The outermost nodes lie on the frame, so half of each is outside it.
      canvas.style.scale = String(size / (size - 1));
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}

/**
 * The pixel for each value of a byte. The browser mixes them, so any CSS colour will do.
 * @param {Colours} colours
 */
function swatches({ classes }) {
  const pen = newPen(2 * classes.length, 1);
  for (let value = 0; value < pen.canvas.width; value++) {
    Object.assign(pen, { fillStyle: classes[value >> 1], globalAlpha: OPACITY[value & 1] });
    pen.fillRect(value, 0, 1, 1);
  }
  return new Uint32Array(pen.getImageData(0, 0, pen.canvas.width, 1).data.buffer);
}
