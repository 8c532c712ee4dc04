"""Ordinary matplotlib code, as compact SVG."""

from contextlib import nullcontext
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from chalkmark import plot_regions
from chalkmark.figures.drawing import draw

RANDOM = np.random.default_rng(0)
GRID = np.meshgrid(np.linspace(-2, 2, 60), np.linspace(-2, 2, 60))
HILL = np.exp(-(GRID[0] ** 2) - GRID[1] ** 2)


def drawn(lint=False):
    drawing = draw(plt.gcf(), {"en": str}, lint)["en"]
    markup = "".join(drawing["elements"]).replace("&;", "x")
    return drawing, markup, ElementTree.fromstring(f'<svg xmlns:xlink="xlink">{markup}</svg>')


def test_two_hundred_points_and_a_boundary_are_small_and_follow_the_theme():
    X, y = make_moons(200, noise=0.3, random_state=0)
    plot_regions(SVC().fit(X, y), X, y, features=("长度", "width"))
    drawing, markup, svg = drawn()
    assert len(markup) < 12_000
    assert {"长度", "width"} <= {text.text for text in svg.iter("text")}
    assert not drawing["card"]
    assert "fill:#" not in markup
    assert "stroke:#" not in markup


@pytest.mark.parametrize(
    ("plot", "card"),
    [
        (lambda: plt.colorbar(plt.imshow(HILL)), True),
        (lambda: plt.colorbar(plt.contourf(*GRID, HILL)), True),
        (lambda: plt.pcolormesh(HILL[:5, :5], shading="gouraud"), True),
        (lambda: plt.scatter(*RANDOM.normal(size=(2, 100_000)), s=2), True),
        (lambda: plt.scatter(*RANDOM.normal(size=(2, 100_000)), c=RANDOM.random(100_000)), True),
        (lambda: plt.plot(RANDOM.normal(size=100_000)), True),
        (lambda: plt.axes(projection="3d").plot_surface(*GRID, HILL, cmap="viridis"), True),
        (lambda: plt.axes(projection="3d").plot([0, 1], [0, 1], [0, 1]), False),
        (lambda: plt.plot([0, 1], color="navy"), True),
        (lambda: plt.plot([0, 1, np.nan, 2], "ko-"), False),
        (lambda: plt.bar(["a", "b"], [1, 2], hatch="//"), False),
        (lambda: plt.loglog([1, 1000], [1, 1e6]), False),
        (lambda: plt.polar([0, 1, 2], [1, 2, 3]), False),
        (lambda: plt.boxplot(RANDOM.normal(size=(50, 3))), False),
        (lambda: plt.subplots(2, 2, layout="constrained"), False),
        (lambda: plt.annotate(r"$\frac{a}{b}$", (0, 0), (0.5, 0.5), arrowprops={}), False),
    ],
)
def test_any_plot_is_well_formed_small_and_legible_in_the_dark(plot, card):
    plot()
    drawing, markup, svg = drawn()
    assert len(markup) < 150_000
    assert "nan" not in markup.partition("base64")[0]
    assert svg.findall("text")
    assert drawing["card"] == card


def test_the_box_takes_in_labels_that_stand_outside_the_figure():
    plt.gca().text(1.5, 0.5, "far out")
    drawing, _, svg = drawn()
    label = next(text for text in svg.iter("text") if text.text == "far out")
    assert drawing["box"][2] > float(label.get("x")) + 25 > plt.gcf().get_figwidth() * 72


def test_points_land_where_matplotlib_puts_them():
    figure, ax = plt.subplots(figsize=(4, 4), dpi=72)
    ax.scatter([0.25, 0.5], [0.75, 0.5])
    ax.set(xlim=(0, 1), ylim=(0, 1))
    x, y = ax.transData.transform((0.25, 0.75))
    assert f'd="M{x:.1f} {figure.bbox.height - y:.1f} ' in drawn()[1]


def test_points_of_several_colours_share_one_shape_and_keep_their_order():
    figure, ax = plt.subplots(figsize=(4, 4), dpi=72)
    colours = ["#aa0000", "#00aa00", "#aa0000", "#0000aa", "#0000aa"]
    points = np.array([[0.2, 0.7], [0.4, 0.1], [0.6, 0.3], [np.nan, 0.5], [9, 9]])
    ax.scatter(*points.T, c=colours)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    uses = list(drawn()[2].iter("use"))
    assert len({use.get("{xlink}href") for use in uses}) == 1
    assert [use.get("style")[:12] for use in uses] == [f"fill:{colour}" for colour in colours[:3]]
    places = [(float(use.get("x")), figure.bbox.height - float(use.get("y"))) for use in uses]
    assert np.allclose(places, ax.transData.transform(points[:3]), atol=0.06)


@pytest.mark.parametrize(
    "plot",
    [
        lambda: (plt.plot([0, 3]), plt.grid(), plt.tick_params(labelrotation=30, colors="red")),
        lambda: (plt.loglog([1, 1000], [1, 1e6]), plt.twinx().bar(["a", "b"], [1, 2])),
        lambda: plt.colorbar(plt.contourf(*GRID, HILL)),
        lambda: plt.plot(np.arange("2020-01", "2020-06", dtype="datetime64[M]"), range(5)),
        lambda: plt.subplots(2, 2, sharex=True)[1][0, 1].axis("off"),
        lambda: plt.gca().spines[["left", "bottom"]].set_position("center"),
        lambda: plt.gca().get_xticklabels()[2].set(color="red", size=20),
    ],
)
def test_copied_ticks_look_like_matplotlibs_own(plot, monkeypatch):
    plot()
    ours = drawn()[1]
    monkeypatch.setattr("chalkmark.figures.drawing.ready_ticks", nullcontext)
    plt.figure()
    plot()
    assert ours == drawn()[1]


def test_a_tick_that_is_restyled_after_a_drawing_changes_alone():
    plt.plot([0, 1])
    drawn()
    plt.gca().get_xticklabels()[2].set_size(20)
    assert drawn()[1].count("font-size:20px") == 1


@pytest.mark.parametrize(
    ("plot", "fault"),
    [
        (lambda: [plt.text(0.5, 0.5, word) for word in ("one", "two")], "overlap"),
        (lambda: plt.subplots(figsize=(12, 3)), "on a phone"),
        (lambda: (plt.plot([0, 1], label="line"), plt.legend(loc="center")), "covers data"),
    ],
)
def test_lint_finds_what_is_hard_to_read(plot, fault):
    plt.plot([0, 1])
    assert drawn(lint=True)[0]["faults"] == []
    plot()
    assert fault in " ".join(drawn(lint=True)[0]["faults"])


def test_a_background_of_the_authors_own_keeps_every_colour():
    with plt.style.context("dark_background"):
        plt.title("Night")
    _, markup, svg = drawn()
    assert "fill:#000000" in markup
    assert "color-mix" not in markup
    assert "Night" in [text.text for text in svg.iter("text")]
