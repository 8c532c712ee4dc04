"""A layer's marks stand where matplotlib would put them."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.path import Path

from chalkmark import Handle, Slider, scene
from chalkmark.packing import pack, unpack
from chalkmark.problems import AuthorError

ONCE = {"k": Slider("k", [1])}


def blank(**settings):
    figure = plt.Figure(figsize=(4, 3))
    figure.subplots().set(**{"xlim": (1, 9), "ylim": (1, 5)} | settings)
    return figure


def drawn(figure, draw):
    """The corners of each element, back in data coordinates by matplotlib's own transform."""
    (elements,), _ = scene(lambda layer, k: draw(layer), figure, ONCE).first
    back = figure.axes[0].transData.inverted()
    found = []
    for element in elements:
        x, y = np.reshape(re.findall(r"-?[\d.]+", element.split('"')[1]), (-1, 2)).astype(float).T
        found.append(back.transform(np.c_[x, 3 * 72 - y] * figure.dpi / 72))
    return found


@pytest.mark.parametrize(
    "settings", [{}, {"xscale": "log"}, {"ylim": (5, 1)}, {"aspect": "equal"}, {"yscale": "log"}]
)
def test_a_line_follows_the_axes(settings):
    (corners,) = drawn(blank(**settings), lambda layer: layer.line([2, 8], [4, 2]))
    assert corners == pytest.approx(np.array([[2, 4], [8, 2]]), abs=0.01)


@pytest.mark.parametrize("seed", range(8))
def test_sides_and_regions_hold_the_places_of_their_class(seed):
    rng = np.random.default_rng(seed)
    w = rng.normal(size=2) * [1, seed % 4 > 0]
    theta = np.r_[-w @ [5, 3], w]
    places = rng.uniform([1.1, 1.1], [8.9, 4.9], (200, 2))
    places = places[abs(theta[0] + places @ w) > 0.15 * np.hypot(*w)]

    def predict(X):
        return (theta[0] + X @ w >= 0).astype(int)

    for draw in (lambda layer: layer.sides(theta), lambda layer: layer.regions(predict)):
        for label, corners in enumerate(drawn(blank(), draw)):
            assert (Path(corners).contains_points(places) == (predict(places) == label)).all()
    (ends,) = drawn(blank(), lambda layer: layer.straight(theta))
    assert theta[0] + ends @ w == pytest.approx([0, 0], abs=0.02)


def test_a_function_that_changes_its_data_does_not_change_the_next_frame():
    def draw(layer, k, X):
        X += k
        return {"total": X.sum()}

    reel = scene(draw, blank(), {"k": Slider("k", [1, 2])}, {"X": np.zeros(2, int)}).reel
    assert [reel["pool"][row[-1][0]] for row in reel["rows"]] == ["2", "4"]


@pytest.mark.parametrize(
    ("values", "start", "first", "texts"),
    [
        ([1e-14, 1e-13, 1e-12], 1e-13, 1, ["1e−14", "1e−13", "1e−12"]),
        ([-0.1, 0.3 - 0.2 - 0.1, 0.1], 0, 1, ["−0.1", "0", "0.1"]),
        (np.arange(-5, 5, 0.01)[499:502], 0, 1, ["−0.01", "0", "0.01"]),
        ([0.2, 0.1 + 0.2], 0.3, 1, ["0.2", "0.3"]),
        ([1.0000001, 1.0000002], 1.0000002, 1, ["1.0000001", "1.0000002"]),
        ([0.5, "one-vs-rest"], "one-vs-rest", 1, ["0.5", "one-vs-rest"]),
    ],
)
def test_a_slider_starts_where_it_is_told_and_names_each_step(values, start, first, texts):
    (control,) = scene(lambda layer, k: {}, blank(), {"k": Slider("k", values, start)}).controls
    assert [(scale.first, scale.texts) for scale in control.scales] == [(first, texts)]


@pytest.mark.parametrize(
    ("controls", "message"),
    [
        ({"k": Slider("Count", [1, 2], start=3)}, '"Count" starts at 3'),
        ({"k": Handle("Dot", [1, 2], [1, 2], start=1)}, "a start for each way"),
        ({"k": Handle("Dot", [1, 2], 1, start=1, panel=1)}, "a panel that the scene lacks"),
        ({"k": Slider("k", [1, 0])}, r"ZeroDivisionError.*\(at k = 0\)"),
        ({"k": Slider("k", range(1, 3000))}, "top level of a module"),
    ],
)
def test_a_faulty_scene_is_explained(controls, message):
    with pytest.raises(AuthorError, match=message):
        scene(lambda layer, k: {"inverse": 1 / k}, blank(), controls)


def test_values_reach_the_browser_as_they_are():
    value = {"a": np.eye(2), 3: (np.array(["x"]), [np.inf, None]), "wide": np.array([2**40])}
    value |= {"dict": np.float32(1.5), "none": np.empty((0, 2)), "flags": np.array([True])}
    assert repr(unpack(pack(value))) == repr(value)
    with pytest.raises(TypeError, match="a set"):
        pack([{1}])
