/** Everything that the playground knows, in one place. A change replaces a value, never edits it. */

/**
 * @typedef {[x: number, y: number, label: number, test: number, origin: number]} Point
 * @typedef {[x: number, y: number]} Place
 * @typedef {[[left: number, right: number], [bottom: number, top: number]]} View
 * @typedef {Record<string, string | number>} Settings As named in setup.py.
 * @typedef {{key: string, values: (string | number)[]}} Message
 * @typedef {{features: string[], classes: string[]}} Names
 * @typedef {{right: number, total: number, matrix: number[][]}} Score
 * @typedef {{labels: number[], train: Score, test: Score | null}} Scores
 * @typedef {[kind: string, path: string, label: number, strength: number]} Mark
 * @typedef {[feature: number, above: boolean, threshold: number]} Answer To a tree's question.
 *
 * @typedef {object} Branch
 * @property {number} depth
 * @property {Answer | null} answer
 * @property {number} label The class of `most` of its `total` points.
 * @property {number} most
 * @property {number} total
 * @property {boolean} cut Whether it has branches that are not listed.
 *
 * @typedef {object} Network As in insides.py.
 * @property {string[]} inputs
 * @property {number[]} outputs
 * @property {Uint8Array[]} tiles
 * @property {number[][][]} weights
 * @property {number[][]} biases
 *
 * @typedef {object} Explanation
 * @property {number} label
 * @property {number[]} labels
 * @property {Record<string, number[]>} by_class
 * @property {number} [score]
 * @property {boolean} [in_margin]
 * @property {Place[]} [neighbours]
 * @property {Answer[]} [questions]
 * @property {[first: number, second: number, score: number][]} [pairs]
 *
 * @typedef {object} Result What Python says of one model: a problem, or all the rest.
 * @property {Message} [problem]
 * @property {boolean} [unfinished] Whether it has more to learn.
 * @property {Mark[]} [marks]
 * @property {{stages: number[], costs: number[][]}} [curve]
 * @property {Message[]} [facts]
 * @property {Branch[]} [branches]
 * @property {{number: number, marks: Mark[], label?: number | null}[]} [gallery]
 * @property {Network} [network]
 * @property {number[]} [support]
 * @property {Scores} [scores]
 * @property {Message[]} [notes]
 * @property {Explanation | null} [probe]
 *
 * @typedef {object} Reading As much of a file as could be read.
 * @property {Message} [problem]
 * @property {Message[]} [notes]
 * @property {string} [encoding]
 * @property {[line: number, cells: string[]][]} [preview]
 * @property {number} [header]
 * @property {string[]} [names]
 * @property {number[]} [columns]
 * @property {string[]} [doubtful] Labels that may be classes or missing values.
 * @property {number} [rows]
 *
 * @typedef {object} Corrections As `Options` in reader.py.
 * @property {string} [encoding]
 * @property {number} [header]
 * @property {string} [decimal]
 * @property {number[]} [columns]
 * @property {string[]} [keep]
 *
 * @typedef {{name: string, bytes: Uint8Array, options: Corrections}} TableFile
 * @typedef {TableFile & {reading: Reading, names?: Names}} Table
 * @typedef {Pick<State, "source" | "original" | "points" | "view" | "table"> & Partial<State>} Work
 *
 * @typedef {object} State
 * @property {Settings} source Where the points came from.
 * @property {Settings} chosen The source that the controls show, which may be yet to load.
 * @property {Settings[]} models One, or two side by side.
 * @property {boolean[]} playing For each of them.
 * @property {Point[]} original The points before any edit.
 * @property {Point[]} points
 * @property {Table | null} table The last that was read well, even while other data are shown.
 * @property {Table | null} attempt A file, or a correction, that has a problem.
 * @property {Work[]} past What Undo brings back, from the last.
 * @property {Work[]} future The same for Redo.
 * @property {boolean} replaced Whether the last step put other points in place of edited ones.
 * @property {boolean} kept Whether the browser has stored the work.
 * @property {View} view
 * @property {Names} names
 * @property {Place | null} probe
 * @property {string} tool "move", "add", "delete" or "probe".
 * @property {number} label The class of new points.
 * @property {boolean} addTest Whether new points are test points.
 * @property {number | null} held The point that is being moved.
 * @property {Result[]} results One for each model.
 * @property {Point[]} fitted The points that the results are about.
 * @property {Message[]} problems With the link that was opened.
 * @property {string} link
 * @property {string} status "loading", "working", "slow", "idle" or "failed".
 */

export const ADDED = -1;

export class Store {
  /** @type {State} */
  state = {
    source: {},
    chosen: {},
    models: [],
    playing: [false, false],
    original: [],
    points: [],
    table: null,
    attempt: null,
    past: [],
    future: [],
    replaced: false,
    kept: true,
    view: [
      [0, 1],
      [0, 1],
    ],
    names: { features: [], classes: [] },
    probe: null,
    tool: "move",
    label: 0,
    addTest: false,
    held: null,
    results: [],
    fitted: [],
    problems: [],
    link: "",
    status: "loading",
  };

  /** @type {{keys: (keyof State)[], react: (state: State) => void}[]} */
  #watchers = [];

  /**
   * @param {(keyof State)[]} keys
   * @param {(state: State) => void} react Called after any of them changes.
   */
  watch(keys, react) {
    this.#watchers.push({ keys, react });
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    const before = this.state;
    const after = (this.state = { ...before, ...changes });
    for (const { keys, react } of this.#watchers) {
      if (keys.some((key) => before[key] !== after[key])) react(this.state);
    }
  }
}

/**
 * @param {Store} store
 * @param {number} index
 * @param {Settings} changes
 */
export function changeModel(store, index, changes) {
  const { models } = store.state;
  const changed = { ...models[index], ...changes };
  if (changed.tree > changed.trees) changed.tree = 0; // the forest no longer has it
  if (changes.hidden ?? changes.inputs) changed.weights = ""; // they were another network's
  store.update({ models: models.with(index, changed) });
}

/**
 * What a step of Undo holds. Only the step that opens a link has the models too.
 * @param {State} state
 * @param {boolean} withModels
 * @returns {Work}
 */
export function workOf({ source, original, points, view, table, models, probe }, withModels) {
  return { source, original, points, view, table, ...(withModels && { models, probe }) };
}

/** @param {State} state */
export function isEdited({ points, original }) {
  const same = (/** @type {Point} */ point, nth = 0) =>
    point.every((value, column) => value === original[nth][column]);
  return points.length !== original.length || !points.every(same);
}

/**
 * The points as points.py takes them.
 * @param {Point[]} points
 */
export function pack(points) {
  const numbers = new Float64Array(5 * points.length);
  points.forEach((point, index) => numbers.set(point, 5 * index));
  return new Uint8Array(numbers.buffer);
}

/**
 * How many classes there are to name: the data's, and any that the reader has started.
 * @param {State} state
 */
export function classCount({ names, points, label }) {
  const highest = points.reduce((most, point) => Math.max(most, point[2]), label);
  return Math.max(2, names.classes.length, highest + 1);
}

/**
 * A place as shares of the view's width and height, from its top left.
 * @param {View} view
 * @param {Place | Point} place
 * @returns {Place}
 */
export function toShares([[left, right], [bottom, top]], [x, y]) {
  return [(x - left) / (right - left), (top - y) / (top - bottom)];
}

/**
 * The inverse, kept in view and rounded to less than a pixel, so that links stay short.
 * @param {View} view
 * @param {Place} shares
 * @returns {Place}
 */
export function fromShares([[left, right], [bottom, top]], [across, down]) {
  return [between(left, right, across), between(top, bottom, down)];
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
function between(from, to, share) {
  const value = from + (to - from) * Math.min(1, Math.max(0, share));
  const decimals = Math.ceil(3 - Math.log10(Math.abs(to - from)));
  return Number(value.toFixed(Math.min(100, Math.max(0, decimals))));
}
