/**
 * Deals a lecture's topics onto slides, by measuring them in this browser's fonts. What is too tall
 * is split, and what cannot be split is shrunk, so no slide overflows.
 * A classic script, so that a deck also works when it is opened as a file.
 */

const SIZE = { width: 1280, height: 720 };
/** How much larger than on a phone a drawing is. */
const MAGNIFIED = { most: 2.7, shared: 1.6, least: 1.3 };
/** How far text is shrunk to let a part share a slide, and to keep it whole. */
const SCALE = { shared: 0.92, whole: 0.75 };
/** How tall a drawing may be, in pixels, and how much of its size it keeps as words are added. */
const DRAWING = { tallest: 530, kept: 0.8, filled: 0.95 };
/** How many sentences may come before one that is shown, and how many fill a slide. */
const SENTENCES = { before: 3, most: 5 };
const SELF_CONTAINED = ":has(> :is(p, .admonition, .cm-quiz, .cm-task))";
const WHOLE = "figure.cm-figure, .cm-quiz, .cm-panels, .cm-chart, .katex-display, tr, thead";
/** What has a second layout, with words or output at its side. */
const TWO_SIDED = "[data-part] > :is(figure.cm-figure:has(> .cm-panels), .cm-cell:has(> .highlight ~ .cm-output))";
const BREAKS = "li, dt, tr, p, .cm-output, .highlight, figure, details";

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
const within = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
/** @type {(tag: string, className: string, ...children: Node[]) => HTMLElement} */
const make = (tag, className, ...children) => {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
};

/**
 * The largest value in the range that passes, or else the least.
 * @type {(least: number, most: number, passes: (value: number) => boolean) => number}
 */
function largest(least, most, passes) {
  if (passes(most)) return most;
  while (most - least > most / 60) {
    const middle = (least + most) / 2;
    [least, most] = passes(middle) ? [middle, most] : [least, middle];
  }
  return least;
}

class Slide {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.room = within(section, ".cm-room")[0];
    this.content = within(section, ".cm-content")[0];
    this.notes = section.appendChild(make("aside", "notes"));
    /** @type {HTMLElement[]} */
    this.parts = [];
    /** How large its drawing is shown, and less if its text is shrunk. */
    this.size = 1;
  }

  /** @type {(heading: Element | null, before: Element) => Slide} */
  static under(heading, before) {
    const room = make("div", "cm-room", make("div", "cm-content"));
    const section = make("section", "cm-slide", ...(heading ? [heading.cloneNode(true)] : []), room);
    before.before(section);
    return new Slide(section);
  }

  /** @type {(scale: number, magnified: number) => boolean} */
  fitsAt(scale, magnified) {
    const { content, room } = this;
    content.style.cssText = `--scale:${scale};--magnified:${magnified}`;
    return content.scrollHeight * scale <= room.clientHeight && content.scrollWidth <= content.clientWidth + 1;
  }

  /** @param {number} scale */
  isTooTall(scale) {
    this.fitsAt(scale, MAGNIFIED.shared / scale);
    return this.content.scrollHeight * scale > this.room.clientHeight;
  }

  /** Drawings give way first, and then everything. */
  fit() {
    const magnified = largest(MAGNIFIED.shared, MAGNIFIED.most, (each) => this.fitsAt(1, each));
    const drawn = (/** @type {number} */ scale) => Math.max(MAGNIFIED.least, magnified * scale ** -0.5);
    const scale = largest(0.01, 1, (each) => this.fitsAt(each, drawn(each)));
    this.fitsAt(scale, drawn(scale));
    return scale;
  }

  /**
   * Takes these parts, in whichever layout shows them larger.
   * @param {HTMLElement[]} parts
   */
  hold(parts) {
    for (const part of this.parts) part.remove();
    this.content.append(...(this.parts = parts));
    const subject = within(this.content, TWO_SIDED).at(-1);
    if (!subject) return;
    const at = parts.findIndex((part) => part.contains(subject));
    const panels = subject.querySelector(":scope > .cm-panels");
    const sizeIf = (/** @type {boolean} */ isBeside) => {
      subject.classList.toggle(panels ? "cm-beside" : "cm-abreast", isBeside);
      if (isBeside && panels) {
        panels.after(...parts.slice(0, at));
        subject.append(...parts.slice(at + 1));
      } else this.content.append(...parts);
      const scale = this.fit();
      const drawn = panels?.querySelector("svg")?.getScreenCTM()?.a ?? 1;
      this.size = scale * scale * drawn;
      return isBeside && scale < SCALE.whole ? 0 : this.size;
    };
    if (sizeIf(false) * 1.03 > sizeIf(true)) sizeIf(false);
  }

  /**
   * Gives its last paragraph more context, as long as that costs little.
   * @param {HTMLElement[]} before
   * @param {HTMLElement[]} paragraph
   */
  fill(before, paragraph) {
    const least = this.size * DRAWING.filled;
    for (let count = 2; count <= SENTENCES.before; count++) {
      const [held, more] = [this.parts, [...before, ...withContext(paragraph, count)]];
      if (more.length === held.length || sentences(more) > SENTENCES.most) return;
      this.hold(more);
      if (this.size < least || this.isTooTall(1)) return this.hold(held);
    }
  }

  /**
   * Takes off the end of a part whatever the slide has no room for.
   * @param {HTMLElement} part
   */
  cut(part) {
    this.isTooTall(SCALE.shared);
    const floor = this.content.getBoundingClientRect().top + this.room.clientHeight - 24;
    const places = breaksIn(part);
    const fitting = places.filter((place) => place.top <= floor);
    const natural = fitting.findLast((place) => place.isNatural && place.top > floor - this.room.clientHeight * 0.6);
    const range = (natural ?? fitting.at(-1) ?? places[0])?.range;
    if (!range) return undefined;
    const list = range.startContainer instanceof HTMLOListElement ? range.startContainer : undefined;
    const around = range.startContainer.parentElement;
    const head = around?.closest("table")?.tHead;
    range.setEnd(part, part.childNodes.length);
    const rest = /** @type {HTMLElement} */ (part.cloneNode());
    rest.dataset.rest = "";
    rest.append(range.extractContents());
    for (const copy of within(rest, "[id]")) {
      if (part.querySelector(`#${CSS.escape(copy.id)}`)) copy.removeAttribute("id");
    }
    if (list) rest.querySelector("ol")?.setAttribute("start", `${list.start + list.children.length}`);
    if (head) rest.querySelector("table")?.prepend(head.cloneNode(true));
    const title = part.querySelector(":scope > * > :is(.admonition-title, figcaption:first-child)");
    if (title) rest.firstElementChild?.prepend(title.cloneNode(true));
    return rest;
  }
}

/**
 * Where a part may be split, from the top: between items, rows, paragraphs or lines of code.
 * @param {HTMLElement} part
 */
function breaksIn(part) {
  const places = [];
  const walker = document.createTreeWalker(part);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement?.closest(`${WHOLE}, details`)) continue;
    if (node instanceof Element && node.matches(BREAKS)) {
      const before = node.previousElementSibling;
      if (!before || before.matches(".admonition-title, figcaption, dt")) continue;
      const range = new Range();
      range.setStartBefore(node);
      places.push({ range, top: node.getBoundingClientRect().top, isNatural: true });
    } else if (node instanceof Text && node.parentElement?.closest("pre")) {
      const last = node.parentElement.closest("pre")?.getBoundingClientRect().bottom ?? 0;
      for (const { index } of node.data.matchAll(/\n/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        const { bottom, height } = range.getBoundingClientRect();
        range.collapse();
        if (last - bottom > 3 * height) places.push({ range, top: bottom, isNatural: node.data[index - 1] === "\n" });
      }
    }
  }
  return places;
}

/** @param {Element} part */
const isFigure = (part) => part.matches(":has(> figure.cm-figure)");
/** @param {Element} part */
const standsAlone = (part) => isFigure(part) || part.matches("[data-rest], :has(> .cm-quiz)");
/** @param {HTMLElement} part */
const isWords = (part) => part.dataset.part !== "block";
/** @param {HTMLElement[]} parts */
const sentences = (parts) => parts.filter(isWords).length;

/**
 * A figure or a question follows at most one sentence of another paragraph. Only a figure has any after it.
 * @type {(before: HTMLElement[], part: HTMLElement) => boolean}
 */
function mayFollow(before, part) {
  if (standsAlone(part)) return before.length < 2 && before.every(isWords);
  return before.every((each) => !standsAlone(each) || (isFigure(each) && isWords(part)));
}

/**
 * What a paragraph shows, each thing with so many of the sentences before it.
 * @type {(parts: HTMLElement[], count: number) => HTMLElement[]}
 */
function withContext(parts, count) {
  const isContext = (/** @type {HTMLElement} */ part) => part.dataset.part === "context";
  const needsSome = (/** @type {HTMLElement} */ part) =>
    !isContext(part) && (isWords(part) || !part.matches(SELF_CONTAINED));
  return parts.filter((part, at) => !isContext(part) || parts.slice(at + 1, at + 1 + count).some(needsSome));
}

/**
 * @param {HTMLElement} topic
 * @param {Slide[]} slides Those so far, which it adds to.
 */
function deal(topic, slides) {
  const heading = topic.querySelector(":scope > h2");
  const open = () => slides[slides.push(Slide.under(heading, topic)) - 1];
  const { anchor, resumed } = topic.dataset;
  /** @type {Slide | undefined} */
  let slide = resumed ? undefined : open();
  if (slide && anchor) slide.section.id = anchor;
  // A paragraph's notes and sentences wait, to go with whatever it brings in.
  const [notes, words] = /** @type {HTMLElement[][]} */ ([[], []]);

  /** @param {HTMLElement[]} paragraph */
  function place(paragraph) {
    slide ??= open();
    const group = withContext(paragraph, 1);
    let before = slide.parts;
    const last = group[group.length - 1];
    const isAlmostEmpty = before.length === 1 && isWords(before[0]) && !standsAlone(last);
    const isWelcome = mayFollow(before, last) && (!before.length || sentences([...before, ...group]) <= SENTENCES.most);
    const least = slide.content.querySelector(TWO_SIDED) ? slide.size * DRAWING.kept : 0;
    if (isWelcome) slide.hold([...before, ...group]);
    const isFull = !isWelcome || slide.size < least || slide.isTooTall(isAlmostEmpty ? SCALE.whole : SCALE.shared);
    if (before.length && isFull) {
      if (isWelcome) slide.hold(before);
      (slide = open()).hold(group);
      before = [];
    }
    if (slide.isTooTall(SCALE.whole)) slide.hold([...before, ...withContext(paragraph, 0)]);
    else if (!before.length && group.length === 1 && isWords(last)) slide.hold(paragraph.slice(0, SENTENCES.before));
    else slide.fill(before, paragraph);
    slide.notes.append(...notes.splice(0));
    for (let rest = /** @type {HTMLElement | undefined} */ (last); rest && slide.isTooTall(SCALE.whole); ) {
      if ((rest = slide.cut(rest))) (slide = open()).hold([rest]);
    }
  }

  function endParagraph() {
    const kept = words.splice(0).filter((each) => each.dataset.part !== "lead");
    if (withContext(kept, 0).length) place(kept);
    slides.at(-1)?.notes.append(...notes.splice(0));
  }

  for (const part of within(topic, ":scope > [data-part]")) {
    if (part.dataset.part === "note") {
      endParagraph();
      notes.push(part);
    } else if (isWords(part)) words.push(part);
    else place([...words.splice(0), part]);
  }
  endParagraph();
  topic.remove();
}

async function start() {
  // Only once they have been laid out are the fonts and pictures of the slides asked for.
  document.body.getBoundingClientRect();
  const pictures = [...document.images].map((image) => Object.assign(image, { loading: "eager" }).decode());
  await Promise.allSettled([document.fonts.ready, ...pictures]);
  for (const figure of within(document, "figure.cm-figure")) {
    const heights = within(figure, "svg.cm-drawing").map((svg) => Number(svg.getAttribute("height")));
    figure.style.setProperty("--most", `${DRAWING.tallest / Math.max(1, ...heights)}`);
    figure.dataset.preventSwipe = "";
  }
  const slides = within(document, ".cm-slide").map((section) => new Slide(section));
  for (const topic of within(document, ".cm-topic")) deal(topic, slides);
  for (const slide of slides) {
    slide.fit();
    // An answer unfolds, a chart is drawn, or a font arrives.
    const refit = () => slide.room.clientHeight && requestAnimationFrame(() => slide.fit());
    new ResizeObserver(refit).observe(slide.content);
  }
  // A control that kept the focus would take the presenter's next key, or a clicker's.
  const release = (/** @type {string} */ which) => within(document, which)[0]?.blur();
  addEventListener("click", ({ detail }) => detail && release(":focus:not([type=text])"));
  addEventListener("keydown", ({ key }) => key.startsWith("Page") && release(":focus"), true);
  await Reflect.get(window, "Reveal").initialize({
    ...SIZE,
    margin: 0,
    maxScale: 4,
    center: false,
    controlsTutorial: false,
    display: "flex",
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    keyboardCondition: () => !document.activeElement?.closest(".cm-content :is(figure, .cm-quiz, details)"),
    plugins: [Reflect.get(window, "RevealNotes")],
  });
}

start();
