"""What a reader downloads, and waits for."""

import contextlib
import shutil
import statistics

import numpy as np
from playwright.sync_api import sync_playwright
from sklearn.datasets import make_blobs

from benchmarks.timing import row
from course.playground import session
from course.playground.links import read_link
from course.playground.setup import CHOICES
from playgrounds import Playground
from readers import Reader, gzipped_sizes, hosted, layout_shift
from sites import REPOSITORY, Site, course_pages

LESSONS = [url for url in course_pages("en") if url.startswith("lessons/")]
STEPS = """async (root) => {
  const control = root.querySelector("input"), times = [];
  for (let position = 0; position <= control.max; position++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    control.value = position;
    control.dispatchEvent(new Event("input"));
    root.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}"""
UNFOLD = "(boxes) => boxes.forEach((box) => (box.open = true))"
SEARCH = """(query) => new Promise((resolve) => {
  const box = document.querySelector(".cm-search input"), began = performance.now();
  new MutationObserver(() => resolve(performance.now() - began))
    .observe(document.querySelector(".cm-found ol"), {childList: true});
  box.value = query;
  box.dispatchEvent(new Event("input"));
})"""
# Calls `move` at every frame of the screen, for `span` ms and for at least three pictures.
# `listen` is given a function to call with each picture. At most one a frame can be seen.
PACE = """async (span, listen, move) => {
  let [fresh, early, step] = [null, 0, 0];
  listen((unfinished) => (fresh = {unfinished}));
  const times = [await new Promise(requestAnimationFrame).then(() => performance.now())];
  while (times.length < 4 || times.at(-1) - times[0] < span) {
    move(++step);
    await new Promise(requestAnimationFrame);
    if (performance.now() - times.at(-1) > 20000) throw new Error("No picture came.");
    if (!fresh) continue;
    times.push(performance.now());
    [early, fresh] = [early + fresh.unfinished, null];
  }
  const gaps = times.slice(1).map((time, nth) => time - times[nth]);
  return [1000 * gaps.length / (times.at(-1) - times[0]), Math.max(...gaps), early > 0];
}"""
DRAG = f"""(surface, [x, y, span]) => ({PACE})(
  span,
  (seen) => (window.seen = ({{state}}) => seen(state.results[0].unfinished ?? false)),
  (step) => surface.dispatchEvent(new PointerEvent("pointermove", {{
    pointerId: window.pointer, clientX: x + 30 * Math.sin(step / 9), clientY: y + step % 50,
  }})),
)"""
FOLLOW_DRAG = """() => {
  addEventListener("pointerdown", ({pointerId}) => (window.pointer = pointerId), true);
  addEventListener("playground:drawn", ({detail}) => window.seen?.(detail));
}"""
# Until the link's first picture. Only opening a link replaces the list of its problems.
OPEN = """(hash) => new Promise((resolve) => {
  const before = drawn.state.problems;
  window.seen = ({state}) => state.problems !== before && resolve();
  location.hash = hash;
})"""
# Each control goes to and fro over its whole range in half a second, out of step with the others.
SWEEP = f"""(root, span) => ({PACE})(
  span,
  (seen) => new MutationObserver(() => seen(false))
    .observe(root.querySelector(".cm-layer"), {{childList: true}}),
  (step) => root.querySelectorAll("input").forEach((input, nth) => {{
    const last = Number(input.max), stride = Math.ceil(last / (15 + 2 * nth));
    input.value = Math.abs(step * stride % (2 * last) - last);
    input.dispatchEvent(new Event("input", {{bubbles: true}}));
  }}),
)"""
SPAN = 500
MODELS = (
    *CHOICES["model"],
    "logistic&degree=20&C=10000",
    "knn&k=100",
    "svm&kernel=linear&degree=20",
    "svm&kernel=poly&degree=10&C=1000",
    "svm&gamma=100&multiclass=ovo",
    "tree&depth=20",
    "forest&trees=200",
    "boosting&depth=6&rounds=300",
    "network&hidden=16,16,16,16,16,16&batch=10&penalty=l1&alpha=0.1",
)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextlib.contextmanager
def course():
    Site(REPOSITORY).build().succeeded()
    with chromium() as browser, hosted(REPOSITORY / "site") as url:
        yield lambda width=1280: Reader(browser, url, width)


def weight(_):
    measured = []
    with course() as reader:
        for url in LESSONS + [f"zh/{url}" for url in LESSONS]:
            with reader() as visitor:
                page = visitor.open(url)
                sizes = gzipped_sizes(page, REPOSITORY / "site", visitor.base)
            with reader(1280) as desk, reader(375) as phone:
                shift = max(layout_shift(desk, url), layout_shift(phone, url))
            measured.append((sizes[url] / 1000, sum(sizes.values()) / 1000, shift))
    row("Of all lessons", "HTML, kB", "in all, kB", "layout shift")
    row("median", *np.median(measured, axis=0).tolist())
    row("worst", *np.max(measured, axis=0).tolist())


def interaction(_):
    with course() as reader, reader() as visitor:
        steps = []
        for url in LESSONS:
            page = visitor.open(url)
            page.locator("details:has(.cm-slider)").evaluate_all(UNFOLD)
            for slider in page.locator(".cm-slider").all():
                slider.scroll_into_view_if_needed()
                slider.and_(page.locator("[data-ready]")).wait_for()
                steps += slider.evaluate(STEPS)
            page.close()
        row("Slider step, ms: median and worst", statistics.median(steps), float(max(steps)))
        page = visitor.open("zh/")
        page.wait_for_load_state("networkidle")
        page.locator(".cm-search input").focus()
        times = [
            page.evaluate(SEARCH, query)
            for query in ("核函数", "决策边界", "sigmoid", "的", "损失")
        ]
        row("Search, ms: median and worst", statistics.median(times), float(max(times)))
        page.close()
        print("\nPictures a second / longest gap in ms. * Drawn while the fit went on.\n")
        playground(visitor)
        scenes(visitor)


def playground(visitor):
    """A training point is dragged among 200, which are of 2, 4 or 12 classes."""
    X, y = make_blobs(200, centers=12, random_state=0)
    twelve = ";".join(f"{a:.2f},{b:.2f},{label}" for (a, b), label in zip(X, y, strict=True))
    sets = {2: "data=moons", 4: "data=four-blobs&noise=0.3", 12: f"data=blank&add={twelve}"}
    tab = Playground(visitor.open("playground/"))
    tab.follow("model=logistic")
    tab.page.evaluate(FOLLOW_DRAG)
    row("Classes", *(f"{count}{scale}" for count in sets for scale in ("", ", unscaled")))
    for model in MODELS:
        scales = "scale" in read_link(f"model={model}").setup.models[0].in_use()
        cells = [
            _drag(tab, f"{data}&model={model}&scale={scale}") if scales or scale == "on" else ""
            for data in sets.values()
            for scale in CHOICES["scale"]
        ]
        row(model, *cells)
    tab.page.close()


def _drag(tab, fragment):
    page = tab.page
    page.evaluate(OPEN, fragment)
    start = session.restore(fragment, {})
    tab.tool("move")
    place = tab.pixel(*next(point[:2] for point in start["points"] if not point[3]))
    page.mouse.move(*place)
    page.mouse.down()
    pace = tab.part("surface").evaluate(DRAG, [*place, SPAN])
    problem = page.evaluate("drawn.state.results[0].problem")
    page.mouse.up()
    return problem["key"] if problem else _cell(*pace)


def scenes(visitor):
    """Every control of a scene moves at once."""
    print()
    row("Lesson", "each of its scenes")
    for url in LESSONS:
        page, lesson, cells = visitor.open(url), url.split("/")[1], []
        page.locator("details:has(.cm-scene)").evaluate_all(UNFOLD)
        for scene in page.locator(".cm-scene").all():
            scene.and_(page.locator("[data-mounted]")).locator("input").first.focus()
            scene.and_(page.locator("[data-ready]")).scroll_into_view_if_needed()
            # The first picture waits for Python to import the scene's module.
            scene.evaluate(SWEEP, 0)
            name = scene.get_attribute("id").removeprefix(f"figure-{lesson}-")
            cells.append(f"{name} {_cell(*scene.evaluate(SWEEP, SPAN))}")
        row(lesson, ", ".join(cells))
        page.close()


def _cell(rate, gap, progressive):
    return f"{rate:.0f} / {gap:.0f}" + "*" * progressive
