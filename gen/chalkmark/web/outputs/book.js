/** Lays one page out for the book. It runs only while a PDF is made, from beside scripts/. */

/** The least shares of their usual size at which a frame and a listing are printed. */
const [SMALLEST_FRAME, SMALLEST_CODE] = [0.7, 0.8];

/** @type {(name: string) => Promise<any>} */
const script = (name) => import(new URL(`scripts/${name}.js`, import.meta.url).href);
/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
const make = (tag, className, ...children) => {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
};

const pause = () => new Promise((done) => setTimeout(done, 5));

/** Whether the widget came to life in good time. @param {HTMLElement} root */
async function isReady(root) {
  const deadline = performance.now() + 60_000;
  const isLoading = () => !("ready" in root.dataset || root.querySelector(".cm-failure:not([hidden])"));
  while (isLoading() && performance.now() < deadline) await pause();
  return "ready" in root.dataset;
}

/**
 * Where a control stands in the telling frames: at both ends, and where the author starts it.
 * @param {HTMLInputElement} control
 */
function tellingPositions({ valueAsNumber: start, max }) {
  const last = Number(max);
  return new Set([0, start === 0 || start === last ? Math.floor(last / 2) : start, last]);
}

/**
 * A copy whose ids are its own, since frames define the same ones differently.
 * @param {Element} original
 * @param {number} serial
 */
function still(original, serial) {
  const copy = /** @type {HTMLElement} */ (original.cloneNode(true));
  copy.innerHTML = copy.innerHTML.replace(/( id="|url\(#|(?<=<use\b[^>]*)href="#)/g, `$1still${serial}-`);
  return copy;
}

/**
 * Frames stand side by side, unless their lettering would then be too small to read.
 * @param {HTMLElement} stills
 */
function arrange(stills) {
  const widths = all("svg.cm-drawing", stills).map((drawing) => Number(drawing.getAttribute("width")));
  const scale = Math.min(1, stills.children[0].clientWidth / Math.max(...widths));
  if (scale >= SMALLEST_FRAME) stills.style.setProperty("--scale", `${scale}`);
  else stills.classList.add("cm-stacked");
}

/**
 * One control moves, so that the frames can be compared: the one that plays, or else the last.
 * @param {HTMLElement} figure A slider, or a scene whose frames the build has drawn.
 */
async function showFrames(figure) {
  const control = /** @type {HTMLInputElement} */ (all(".cm-play + input", figure)[0] ?? all("input", figure).at(-1));
  const moved = () => control.dispatchEvent(new Event("input", { bubbles: true }));
  if (figure.matches(".cm-scene")) (await script("scene")).mountScene(figure);
  else (await script("slider")).mountSlider(figure);
  moved();
  if (!(await isReady(figure))) return "A figure's frames could not be loaded.";
  const stills = make("div", "cm-stills");
  for (const position of tellingPositions(control)) {
    control.valueAsNumber = position;
    moved();
    await pause();
    const [panels, ...words] = all(".cm-panels, .cm-setting, .cm-current", figure).map((each) => still(each, position));
    stills.append(make("div", "cm-still", panels, make("div", "cm-reading", ...words)));
  }
  figure.replaceChildren(stills, ...all(":scope > figcaption", figure));
  arrange(stills);
  return "";
}

/** @param {HTMLElement} chart */
async function drawChart(chart) {
  (await script("chart")).mountChart(chart);
  dispatchEvent(new Event("beforeprint"));
  return (await isReady(chart)) ? "" : "A chart could not be drawn.";
}

/**
 * @param {string} address "here", nothing, or the address of this page's answers in the book.
 * @returns {Promise<string>} What is to stand at that address.
 */
async function moveAnswers(address) {
  const [printing, [footer]] = [await script("printing"), all(".cm-progress[data-answers]")];
  for (const exercise of all(".cm-exercise")) printing.addCode(exercise, () => exercise.querySelector("textarea")?.value);
  if (!footer) return "";
  printing.prepare(footer, Boolean(address));
  const [entries, pointers] = [all(".cm-entry"), all(".cm-pointer")];
  const stem = address === "here" ? "#answers" : address;
  entries.forEach((entry, index) => {
    const [label, pointer] = [all(".cm-number", entry)[0], pointers[index]];
    entry.id = `${stem.split("#")[1]}-${index}`;
    pointer.id = `question-${index}`;
    pointer.append(Object.assign(make("a", "", ...pointer.childNodes), { href: `${stem}-${index}` }));
    label.append(Object.assign(make("a", "", ...label.childNodes), { href: `#${pointer.id}` }));
  });
  for (const answered of all(".cm-moved, .cm-reason, .cm-quiz > details")) answered.replaceChildren();
  if (address === "here") return "";
  all(".cm-answers").forEach((section) => section.remove());
  // They are printed at another address.
  for (const linked of entries.flatMap((entry) => all("a[href], img", entry))) {
    const name = linked.matches("a") ? "href" : "src";
    linked.setAttribute(name, Reflect.get(linked, name));
  }
  return entries.map((entry) => entry.outerHTML).join("");
}

/** A wrapped line of code reads as two, so a listing is set smaller if that saves its lines. */
function fitListings() {
  const listings = all("pre");
  document.body.classList.add("cm-unwrapped");
  const scales = listings.map((listing) => {
    const [text, style] = [new Range(), getComputedStyle(listing)];
    text.selectNodeContents(listing);
    const room = listing.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    return room / (text.getBoundingClientRect().width + 2);
  });
  document.body.classList.remove("cm-unwrapped");
  listings.forEach((listing, at) => {
    if (scales[at] >= SMALLEST_CODE && scales[at] < 1) listing.style.setProperty("--fit", `${scales[at]}`);
    if (`${listing.textContent}`.trim().split("\n").length < 10) listing.style.breakInside = "avoid";
  });
}

/** Paper cannot scroll, and a figure must share a sheet with its caption. */
function shrinkToFit() {
  for (const wide of all(".katex-display, .cm-scroll, .cm-output, .cm-own, .cm-chart, .cm-panels, table").reverse()) {
    const room = wide.matches("table") ? wide.parentElement ?? wide : wide;
    if (room.scrollWidth > room.clientWidth + 1) wide.style.zoom = `${room.clientWidth / (room.scrollWidth + 8)}`;
  }
  const height = parseFloat(getComputedStyle(document.body).getPropertyValue("--tallest"));
  for (const tall of all("figure.cm-figure, .cm-panels:not(figure *)")) {
    const pictures = tall.matches("figure") ? all(":scope > :not(figcaption)", tall) : [tall];
    for (let zoom = 0.95; tall.getBoundingClientRect().height > height && zoom > 0.1; zoom -= 0.05) {
      for (const picture of pictures) Object.assign(picture.style, { zoom, width: `${zoom * 100}%`, marginInline: "auto" });
    }
  }
}

/** The characters that would be printed as empty boxes. */
function undrawn() {
  const paint = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  const own = [...document.fonts].filter((face) => face.status === "loaded").map((face) => face.family);
  paint.font = `100px ${[getComputedStyle(document.body).fontFamily, ...new Set(own)].join()}`;
  /** @param {string} character */
  const shape = (character) => {
    const { width, actualBoundingBoxAscent, actualBoundingBoxRight } = paint.measureText(character);
    return `${width} ${actualBoundingBoxAscent} ${actualBoundingBoxRight}`;
  };
  const box = shape("\u{10fffd}");
  const used = new Set(document.body.innerText.match(/(?!\p{ASCII})[\p{L}\p{N}\p{P}\p{S}]/gu));
  const lacking = [...used].filter((character) => shape(character) === box);
  const isLetter = (/** @type {string} */ character) => /\p{L}/u.test(character);
  return { letters: lacking.filter(isLetter), symbols: lacking.filter((each) => !isLetter(each)) };
}

/** @param {string} answersAt As for `moveAnswers`. */
export async function layOut(answersAt) {
  for (const app of all(".cm-app")) app.replaceWith(...all(".cm-panels", app).slice(0, 1));
  // A formula's hidden twin would be found, and copied, with it.
  for (const unprinted of all(".katex-mathml, .cm-review, .cm-index, .cm-edition")) unprinted.remove();
  for (const set of all(".tabbed-set")) {
    const labels = all(":scope > .tabbed-labels > label, :scope > label", set);
    const tabs = all(":scope > * > .tabbed-block, :scope > .tabbed-content:not(:has(> .tabbed-block))", set);
    set.replaceChildren(...tabs.flatMap((tab, at) => [make("p", "admonition-title", labels[at]), tab]));
  }
  const moving = all(".cm-slider, .cm-scene:not([data-python])");
  const faults = await Promise.all([...moving.map(showFrames), ...all(".cm-chart").map(drawChart)]);
  const answers = await moveAnswers(answersAt);
  for (const fold of all("details:not(.cm-quiz > *)")) Object.assign(fold, { name: "", open: true });
  document.body.getBoundingClientRect();
  const pictures = [...document.images].map((image) => Object.assign(image, { loading: "eager" }).decode());
  await Promise.allSettled([document.fonts.ready, ...pictures]);
  // Neither "lesson 13" nor a cell of a few Chinese characters should be broken.
  for (const short of all("a, th, td")) {
    if (/^(\p{L}+ [\d.]+|.{1,4})$/u.test(`${short.textContent}`)) short.classList.add("cm-whole");
  }
  fitListings();
  shrinkToFit();
  document.body.append(Object.assign(make("div", ""), { id: "cm-end" }));
  return { answers, undrawn: undrawn(), warnings: faults.filter(Boolean) };
}

/**
 * Chromium resolves a link only within one document, so each is left as an address, to be bound.
 * @param {boolean[]} kept For each link, whether it has anywhere to lead.
 * @param {(number | null)[]} numbers And the number of that sheet, if it is printed already.
 */
export function relink(kept, numbers) {
  [...document.links].forEach((link, index) => {
    if (numbers[index]) link.dataset.sheet = `${numbers[index]}`;
    if (!kept[index]) link.removeAttribute("href");
    else if (link.origin === location.origin) link.search = "printed";
  });
  // It also records where an anchor fell only if something links to it.
  const links = all("body [id]:not(svg *)").map(({ id }) => Object.assign(make("a", ""), { href: `#${id}` }));
  document.body.append(Object.assign(make("div", "", ...links), { hidden: true }));
}
