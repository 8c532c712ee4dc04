/** The code of one exercise, which its languages share, and the other versions that a reader has. */

import { here } from "./place.js";
import { all, read, stored, write } from "./records.js";

/** @param {string} name */
const copiesOf = (name) => all("copy").filter(([key]) => key.startsWith(`${name} `));

/**
 * @param {string} name
 * @param {string} text
 * @param {string} [from]
 * @returns {boolean} Whether the text is safe.
 */
export function keepCopy(name, text, from = "") {
  if (copiesOf(name).some(([, copy]) => copy.text === text)) return true;
  const unique = crypto.getRandomValues(new Uint32Array(1))[0];
  return write("copy", `${name} ${unique}`, { text, from });
}

/**
 * Earlier releases kept each language's code under the path of its page.
 * @param {string} page
 * @param {import("./place.js").Addresses} addresses
 * @returns {{key: string, name: string, text: string, from: string}[]}
 */
export function oldCode(page, addresses) {
  const { root } = here();
  const folder = (/** @type {string} */ path) => path.replace(/index\.html$/, "");
  return (stored((storage) => Object.entries(storage)) ?? []).flatMap(([key, text]) => {
    const [, path, id] = /^chalkmark:([^#]*)(#exercise-.*)$/.exec(key) ?? [];
    const from = Object.values(addresses).find((a) => folder(root.pathname + a) === folder(path ?? ""));
    return id && from !== undefined ? [{ key, name: page + id, text, from }] : [];
  });
}

/**
 * @param {string} page
 * @param {import("./place.js").Addresses} addresses
 */
export function adoptOldCode(page, addresses) {
  for (const { key, name, text, from } of oldCode(page, addresses)) {
    if (keepCopy(name, text, from)) stored((storage) => storage.removeItem(key));
  }
}

export class SavedCode {
  /** What the storage held when this tab last looked. */
  #seen;

  /**
   * @param {string} id
   * @param {string} starter
   */
  constructor(id, starter) {
    this.place = here();
    this.name = `${this.place.page}#${id}`;
    this.starter = starter;
    adoptOldCode(this.place.page, this.place.addresses);
    this.#seen = this.#stored();
    this.opening = this.#seen;
  }

  /** Until the reader next types, each language opens the copy that was written in it. */
  #stored() {
    const { root, home, page, addresses } = this.place;
    const own = (home.pathname + page).slice(root.pathname.length);
    // Old code stays where it was if the storage has no room for a copy.
    const old = oldCode(page, addresses).filter(({ name }) => name === this.name);
    const copies = [...copiesOf(this.name).map(([, copy]) => copy), ...old];
    const copy = copies.find(({ from }) => from === own) ?? copies[0];
    return (read("code", this.name) ?? copy)?.text ?? this.starter;
  }

  /** The code, if another tab has changed it. */
  news() {
    const [before, now] = [this.#seen, this.#stored()];
    this.#seen = now;
    return now === before ? undefined : now;
  }

  /**
   * @param {string} text
   * @returns {boolean} Whether the browser kept it.
   */
  save(text) {
    const [before, unseen] = [this.#seen, this.news()];
    if (unseen !== undefined && unseen !== this.starter) keepCopy(this.name, unseen);
    // Without a record the reader gets the starter as the author last wrote it, or else a copy.
    const isBlank = text === this.starter && !this.others(before).length;
    if (!write("code", this.name, isBlank ? null : { text })) return false;
    this.#seen = text;
    this.discard(before);
    return true;
  }

  /** The versions other than this one. @param {string} text */
  others(text) {
    const texts = copiesOf(this.name).map(([, copy]) => copy.text);
    return texts.filter((other) => other !== text && other !== this.starter);
  }

  /** @param {string} text */
  discard(text) {
    for (const [key, copy] of copiesOf(this.name)) if (copy.text === text) write("copy", key, null);
  }
}
