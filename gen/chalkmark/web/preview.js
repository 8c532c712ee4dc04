/**
 * Under `mkdocs serve` alone. When a save has changed nothing but plain blocks of this page, they
 * are swapped in place, so that sliders, answers and running Python stay as they are.
 */

const ARTICLE = "article";
// What a script, Material's or Chalkmark's, brings to life when the page loads.
const LIVELY = "pre, table:not([class]), details, input, button, script, [title], .annotate, .cm-app";

/** The page as the server has it now: its article's blocks, and the text of all the rest. */
async function download() {
  const address = location.pathname;
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const blocks = [...(page.querySelector(ARTICLE)?.children ?? [])];
  const live = page.getElementById("cm-live");
  for (const element of [...blocks, live]) element?.remove();
  const frame = address + page.documentElement.outerHTML.replace(/\s+/g, " ");
  return { epoch: Number(live?.dataset.epoch), blocks, frame, isEarly: live?.dataset.early === "" };
}

/**
 * @param {Element[]} before
 * @param {Element[]} after
 * @returns {boolean} False if the page has to be loaded again.
 */
function patch(before, after) {
  const article = document.querySelector(ARTICLE);
  if (article?.children.length !== before.length) return false;
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head].isEqualNode(after[head])) head++;
  while (head + tail < most && before.at(-1 - tail)?.isEqualNode(after.at(-1 - tail) ?? null)) tail++;
  const [gone, come] = [before, after].map((blocks) => blocks.slice(head, blocks.length - tail));
  if ([...gone, ...come].some((block) => block.matches(LIVELY) || block.querySelector(LIVELY))) {
    return false;
  }
  for (let count = 0; count < gone.length; count++) article.children[head].remove();
  const next = article.children[head] ?? null;
  for (const block of come) article.insertBefore(document.importNode(block, true), next);
  return true;
}

let epoch = Number(document.getElementById("cm-live")?.dataset.epoch);
let shown = download();

/** @param {(epoch: number) => void} resume Goes back to waiting for a newer build. */
function refreshPage(resume) {
  shown = shown.then(async (before) => {
    const after = await download();
    const alike = before.epoch === epoch && before.frame === after.frame;
    const isPatched = alike && patch(before.blocks, after.blocks);
    // A page that is shown ahead of the rebuild is not worth a reload: another would follow.
    if (!isPatched && !after.isEarly) throw new Error("Too much has changed.");
    resume(after.epoch);
    if (!isPatched) return before;
    epoch = after.epoch;
    return after;
  });
  shown.catch(() => location.reload());
}

Object.assign(window, { refreshPage });
