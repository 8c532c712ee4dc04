/** Has Plotly or Vega draw a chart. Neither is fetched until one comes near. */

import { whenNear } from "./dom.js";

const SCRIPTS = { plotly: ["plotly"], vega: ["vega", "vega-lite", "vega-embed"] };
/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** @param {keyof typeof SCRIPTS} kind */
async function library(kind) {
  const scripts = SCRIPTS[kind].map((name) => {
    const src = new URL(`../charts/${kind}/${name}.min.js`, import.meta.url).href;
    if (!loading.has(src)) {
      const script = Object.assign(document.createElement("script"), { src, async: false });
      loading.set(src, new Promise((onload, onerror) => Object.assign(script, { onload, onerror })));
      document.head.append(script);
    }
    return loading.get(src);
  });
  await Promise.all(scripts);
  return Reflect.get(window, kind === "plotly" ? "Plotly" : "vegaEmbed");
}

/** @param {HTMLElement} root */
async function draw(root) {
  const kind = root.dataset.kind === "plotly" ? "plotly" : "vega";
  const [tool, response] = await Promise.all([library(kind), fetch(root.dataset.spec ?? "")]);
  const [spec, place] = [await response.json(), root.appendChild(document.createElement("div"))];
  if (kind === "plotly") {
    await tool.newPlot(place, { ...spec, config: { responsive: true, displaylogo: false } });
  } else {
    await tool(place, spec, { renderer: "svg", actions: false });
  }
  root.dataset.ready = "";
}

/** @param {HTMLElement} root */
export function mountChart(root) {
  /** @type {Promise<void> | undefined} */
  let drawn;
  const start = () => (drawn ??= draw(root));
  whenNear(root, 400, start);
  window.addEventListener("beforeprint", start);
}
