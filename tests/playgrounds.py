"""The playground's page, as the browser tests drive it."""

import re

import numpy as np
from matplotlib.path import Path
from playwright.sync_api import expect

from course.playground.fitting import fit
from course.playground.picture import SIDE, grid_lines
from course.playground.points import Points
from course.playground.setup import ModelSetup
from course.playground.zones import nodes

WATCH = "addEventListener('playground:drawn', (event) => (window.drawn = event.detail))"
LAST_DRAWN = """() => {
  const {source, models, fitted, view, results} = window.drawn.state;
  return {source, models, points: fitted, view, pictures: results.map(({marks}) => marks)};
}"""
PETS = "mass,height,age,animal\n" + "".join(
    f"{3 + row % 7 + row % 2 * 6}.5,{20 + row % 11 + row % 2 * 9},{row % 9}.5,{'猫狗'[row % 2]}\n"
    for row in range(40)
)
SHARP = 769  # grid lines each way in a finished picture


def grid(view, size=41):
    """Places across a view, clear of its edges."""
    xs, ys = np.meshgrid(*(np.linspace(*ends, 2 * size + 1)[1::2] for ends in view))
    return np.column_stack([xs.ravel(), ys.ravel()])


def painted(picture, view, X, kind="region"):
    """The class that paths of this kind paint at each place, or -1."""
    (left, right), (bottom, top) = view
    places, labels = SIDE * (X - [left, top]) / [right - left, bottom - top], np.full(len(X), -1)
    for _, data, label, _ in (mark for mark in picture if mark[0] == kind):
        inside = np.zeros(len(X), dtype=bool)
        for ring in data.split("z")[:-1]:
            corners = np.array(re.split("[ HV]", ring[1:].strip()), dtype=float)
            if "H" in ring:
                corners = corners[[0, 1, 2, 1, 2, 3, 4, 3]]
            inside ^= Path(corners.reshape(-1, 2)).contains_points(places)
        labels[inside] = label
    return labels


def wrong_nodes(picture, fitted, view):
    """Among every twelfth line's nodes, those that are painted otherwise than the model says.

    Outlines are smoothed, so a node may have the class of one beside it, or lie between the two.
    """
    xs, ys = grid_lines(fitted, view, SHARP)
    lines, steps = np.arange(6, len(xs) - 6, 12), (-1, 0, 1)
    around = [nodes(xs[lines + across], ys[lines + up]) for across in steps for up in steps]
    near = np.array([fitted.model.predict(places) for places in around])
    shown = painted(picture, view, around[4])
    between = (shown == -1) & (near != near[4]).any(axis=0)
    return np.count_nonzero((shown != near).all(axis=0) & ~between)


class Playground:
    def __init__(self, page):
        self.page = page
        page.evaluate(WATCH)
        page.add_init_script(WATCH)
        self.settle()

    def part(self, name, panel=0):
        return self.page.locator(f'[data-part="{name}"]').nth(panel)

    def settle(self):
        self.page.wait_for_selector('.pg[data-status="idle"]')

    def after(self, action):
        """Do something that reaches the page a moment later, and wait for its picture."""
        self.page.evaluate("window.drawn = null")
        action()
        self.page.wait_for_function("window.drawn")
        self.settle()

    def arrive(self, action):
        """Do something that loads the page afresh."""
        with self.page.expect_navigation():
            action()
        self.settle()

    def follow(self, fragment):
        self.page.evaluate("history.replaceState(null, '', '#')")
        self.after(lambda: self.page.evaluate("hash => { location.hash = hash }", fragment))

    def set(self, control, value):
        field = self.page.locator(f"#pg-{control}")
        is_list = field.evaluate("field => field.tagName") == "SELECT"
        field.select_option(value) if is_list else field.fill(str(value))
        self.settle()

    def click(self, name):
        self.part(name).click()
        self.settle()

    def tool(self, name):
        self.page.check(f'[name="pg-tool"][value="{name}"]')

    def press(self, *keys):
        for key in keys:
            self.part("surface").press(key)
        self.settle()

    def open_file(self, data, name="pets.csv"):
        file = {"name": name, "mimeType": "text/csv", "buffer": data}
        self.part("file").set_input_files(file)
        expect(self.part("file-name")).to_have_text(name, timeout=60_000)
        self.settle()

    @property
    def state(self):
        self.settle()
        return self.page.evaluate(LAST_DRAWN)

    @property
    def link(self):
        self.settle()
        return self.page.evaluate("location.hash").removeprefix("#")

    def pixel(self, x, y):
        self.part("surface").scroll_into_view_if_needed()
        box = self.part("surface").bounding_box()
        (left, right), (bottom, top) = self.page.evaluate("window.drawn.state.view")
        return (
            box["x"] + box["width"] * (x - left) / (right - left),
            box["y"] + box["height"] * (top - y) / (top - bottom),
        )

    def fitted(self, panel=0):
        state = self.state
        return fit(ModelSetup(**state["models"][panel]), Points.from_rows(state["points"]))

    def assert_equals_cpython(self):
        state = self.state
        assert self.page.evaluate("window.drawn.size") == SHARP
        for panel, picture in enumerate(state["pictures"]):
            fitted = self.fitted(panel)
            assert wrong_nodes(picture, fitted, state["view"]) == 0
            X, y = fitted.points.X, fitted.points.y
            for name, rows in {"train": fitted.rows, "test": fitted.points.test}.items():
                if len(y[rows]):
                    shown = re.findall(r"\d+", self.part(f"{name}-count", panel).text_content())
                    right_count = np.sum(fitted.model.predict(X[rows]) == y[rows])
                    assert shown == [str(right_count), str(len(y[rows]))]


def endless_fit():
    """A link to twelve classes of noise, at settings that no solver finishes soon."""
    noise = np.random.default_rng(0).uniform(0, 50, size=(1000, 2)).round(1)
    points = ";".join(f"{x},{y},{row % 12}" for row, (x, y) in enumerate(noise))
    return f"data=blank&kernel=poly&degree=6&C=10000&scale=off&gamma2=2&add={points}"
