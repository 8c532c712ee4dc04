"""The pictures and exercises of the lesson on an untidy table. Its cells fit the models."""

from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from matplotlib.ticker import PercentFormatter

from chalkmark import Handle, exercise, experiment, legend_below, palette, plot_points, scene
from course.models.arrays import Floats
from course.plots.marks import HELD_OUT
from course.scenes.real_data import cuts

TABLE = Path(__file__).parents[3] / "docs/en/lessons/penguins.csv"
MASS, DEPTH = "Body Mass (g)", "Culmen Depth (mm)"
SEXES = ("Female", "Male")
SPECIES = ("Adelie", "Chinstrap", "Gentoo")
CUTS = np.arange(3200, 5700, 200)


def fill(train: Floats, test: Floats) -> Floats:
    """The test column, with its holes filled in."""
    median = np.median(train[train != -1])  # solution
    return np.where(test == -1, median, test)  # solution


def choose_k(seed: int) -> Any:
    """The best k for birds never seen, and its count of right answers."""
    from course.models import KNeighbors

    rng = np.random.RandomState(seed)
    bird = np.repeat(np.arange(60), 4)  # Four rows for each bird.
    y = bird % 2
    X = rng.normal(size=(60, 2))[bird] + y[:, None]
    X += rng.normal(0, 0.02, size=X.shape)

    def right(k: int) -> int:
        held = bird >= 40  # solution
        model = KNeighbors(k).fit(X[~held], y[~held])  # solution
        return int(np.sum(model.predict(X[held]) == y[held]))  # solution

    best = max((1, 21, 61), key=right)
    return best, right(best)


def penguins() -> tuple[Any, Any]:
    """The birds of known sex, and the rest.

    By K. B. Gorman, T. D. Williams and W. R. Fraser (2014), Palmer Station LTER. CC0.
    """
    raw = pd.read_csv(TABLE)
    return raw[raw["Sex"].notna()], raw[raw["Sex"].isna()]


@experiment
def colony() -> dict[str, Any]:
    known, unknown = penguins()
    figure, ax = plt.subplots(figsize=(4.9, 3.3))
    X, y = known[[MASS, DEPTH]].to_numpy(), (known["Sex"] == "MALE").to_numpy(int)
    plot_points(X, y, ax, features=("Body mass (g)", "Bill depth (mm)"), names=SEXES, legend=False)
    mass, depth = unknown[[MASS, DEPTH]].dropna().to_numpy().T
    ax.scatter(mass, depth, s=110, marker="*", c=palette.INK, lw=0, label="Sex unknown", zorder=5)
    legend_below(ax)
    return {"figure": figure, "stars": len(mass)}


@experiment
def weighing() -> dict[str, Any]:
    known, _ = penguins()
    mass, y = known[MASS].to_numpy(), (known["Sex"] == "MALE").to_numpy(int)
    species = np.array([SPECIES.index(name.split()[0]) for name in known["Species"]])
    (top, strips), (bottom, bars) = (plt.subplots(figsize=(4.2, tall)) for tall in (2.4, 1.1))
    spread = np.random.default_rng(0).uniform(-0.36, 0.36, len(y))
    plot_points(np.column_stack([mass, species + spread]), y, strips, names=SEXES, legend=False)
    strips.set(xlabel="Body mass (g)", xlim=(2600, 6400), xticks=range(3000, 7000, 1000))
    bars.set(xlabel="Accuracy", xlim=(0, 1.15), xticks=(0, 0.5, 1))
    bars.xaxis.set_major_formatter(PercentFormatter(1, 0))
    for ax in (strips, bars):
        ax.set_yticks(range(3), SPECIES)
        ax.set_ylim(2.5, -0.5)
    handles = {
        "small": Handle("Cut for Adelie and Chinstrap", x=CUTS, y=0.5, start=4000),
        "large": Handle("Cut for Gentoo", x=CUTS, y=2, start=4000),
    }
    right = np.array([(mass >= cut) == y for cut in CUTS])
    apart = sum(right[:, rows].sum(axis=1).max() for rows in (species < 2, species == 2))
    return {
        "scene": scene(cuts, [top, bottom], handles, {"mass": mass, "species": species, "y": y}),
        "one_cut": right.mean(axis=1).max(),
        "two_cuts": apart / len(y),
        "gentoo_female": mass[(species == 2) & (y == 0)].mean(),
        "other_male": mass[(species < 2) & (y == 1)].mean(),
    }


@experiment
def leak() -> dict[str, Any]:
    """Half of the masses erased, as in the lesson's cell, and filled in two ways."""
    known, _ = penguins()
    mass, y = known[MASS].to_numpy(), (known["Sex"] == "MALE").to_numpy(int)
    rng = np.random.default_rng(0)
    hole = rng.random(len(y)) < 0.5
    height = y + rng.uniform(-0.35, 0.35, len(y))
    by_sex = [np.median(mass[~hole & (y == sex)]) for sex in (0, 1)]
    ways = {"Filled by sex": by_sex, "Filled all alike": [np.median(mass[~hole])] * 2}
    panels = []
    for title, medians in ways.items():
        figure, ax = plt.subplots(figsize=(3.15, 2))
        for sex, median in enumerate(medians):
            filled = np.where(hole, median, mass)
            style: dict[str, Any] = {"marker": palette.class_marker(sex), "color": f"C{sex}"}
            for rows, alpha in ((~hole & (y == sex), 0.35), (hole & (y == sex), 1)):
                ax.scatter(filled[rows], height[rows], s=16, alpha=alpha, lw=0, **style)
        ax.axvline(4000, color=palette.INK, linewidth=1, linestyle="--")
        ax.set_yticks((0, 1), SEXES)
        ax.set(title=title, xlabel="Body mass (g)", ylim=(1.5, -0.5))
        ax.set_xticks(range(3000, 7000, 1000))
        panels.append(figure)
    return {"panels": panels, "by_sex": by_sex}


@experiment
def splits() -> dict[str, Any]:
    """Eighteen made-up birds: a row for each species, and two columns for each year."""
    row, column = np.divmod(np.arange(18), 6)
    ways = {
        "Random rows": (row + column) % 3 == 0,
        "By time": column >= 4,
        "By group": row == 2,
    }
    figure, axes = plt.subplots(1, 3, figsize=(4.4, 1.35), sharey=True)
    for ax, (title, held) in zip(axes, ways.items(), strict=True):
        ax.scatter(column[~held], row[~held], s=90, marker="s", color=palette.MUTED, alpha=0.35)
        ax.scatter(column[held], row[held], s=90, marker="s", **HELD_OUT)
        ax.set_xticks((0.5, 2.5, 4.5), ("2007", "2008", "2009"), size=9)
        ax.set_yticks(range(3), SPECIES)
        ax.set(title=title, xlim=(-0.6, 5.6), ylim=(2.6, -0.6))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    return {"figure": figure}


def holed_columns(rng: np.random.Generator) -> tuple[Floats, Floats]:
    train, test = rng.integers(1, 60, size=(2, 7)).astype(float)
    train[rng.integers(7, size=2)] = test[rng.integers(7, size=2)] = -1
    return train, test


@experiment
def practice() -> dict[str, Any]:
    holes = exercise(
        fill,
        cases={
            "fill(np.array([34, 38, -1, 50]), np.array([-1, 60]))": [38, 60],
            "fill(np.array([1.0, 2, 4, 9]), np.array([7, -1, -1]))": [7, 3, 3],
        },
        mistakes={
            "That is the test column's median. Learn it from the training column.": (
                lambda train, test: np.where(test == -1, np.median(test[test != -1]), test)
            ),
            "That is the mean. Use the median.": (
                lambda train, test: np.where(test == -1, np.mean(train[train != -1]), test)
            ),
        },
        inputs=holed_columns,
    )
    groups = exercise(
        choose_k,
        cases={"choose_k(0)": (61, 53), "choose_k(1)": (21, 76), "choose_k(2)": (21, 65)},
        inputs=lambda rng: (int(rng.integers(100)),),
    )
    return {"holes": holes, "groups": groups}
