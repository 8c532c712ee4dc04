"""Ten models on six data sets, all on the same folds."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from sklearn import config_context
from sklearn.base import clone
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split

from chalkmark import PANEL, experiment, palette
from course.data.candidates import NAMES, candidates, moons
from course.data.datasets import SEED, tumours
from course.models.arrays import Floats, Labels
from course.plots.marks import HELD_OUT

FEW, WIDE = 40, 64
CLOSE = 2  # percentage points behind the best, after rounding

type Scores = dict[str, dict[str, Floats]]  # of each fold, by data set and then model


def problems() -> dict[str, tuple[Floats, Labels]]:
    """Two real data sets, and four made-up ones of 400 points."""
    rng = np.random.default_rng(SEED)
    many = rng.normal(size=(400, 20))
    arm, radius = np.arange(400) % 2, rng.uniform(0.15, 1, size=400)
    angle = np.pi * (4 * radius + arm)
    spirals = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return {
        "Tumours": tumours(),
        "Digits": load_digits(return_X_y=True),
        "Moons": moons(400, SEED),
        "Spirals": (spirals + rng.normal(0, 0.03, size=(400, 2)), arm),
        "Sum": (many, (many.sum(axis=1) + rng.logistic(size=400) > 0).astype(int)),
        "Rule": (many, (many[:, :2] > -0.5).all(axis=1).astype(int)),
    }


def cross_validated(model: Any, X: Floats, y: Labels, size: int | None = None) -> Floats:
    """The scores of five folds. `size` thins each training part."""
    scores = []
    for train, held in StratifiedKFold(shuffle=True, random_state=SEED).split(X, y):
        if size:
            train, _ = train_test_split(train, train_size=size, stratify=y[train], random_state=0)
        # Checking the settings of each of thousands of tiny trees takes as long as growing them.
        with config_context(assume_finite=True, skip_parameter_validation=True):
            scores.append(np.mean(clone(model).fit(X[train], y[train]).predict(X[held]) == y[held]))
    return np.array(scores)


def contest(size: int | None = None) -> Scores:
    return {
        title: {name: cross_validated(model, X, y, size) for name, model in candidates().items()}
        for title, (X, y) in problems().items()
    }


def standings(scores: Scores) -> dict[str, Any]:
    """Each data set's mean scores, and a board of them on which the leaders are shaded."""
    figure, ax = plt.subplots(figsize=(4.3, 3.3))
    rows: list[dict[str, Any]] = []
    for column, (title, runs) in enumerate(scores.items()):
        # Rounded, so that the order of a sum cannot tip an exact half, which goes up.
        means = {name: round(folds.mean(), 9) for name, folds in runs.items()}
        shown = {name: int(round(100 * mean, 6) + 0.5) for name, mean in means.items()}
        leaders = [name for name in shown if shown[name] >= max(shown.values()) - CLOSE]
        for row, name in enumerate(shown):
            ax.text(column, row, str(shown[name]), ha="center", va="center", size=10)
            if name in leaders:
                tint = (HELD_OUT["color"], 0.3)
                ax.add_patch(Rectangle((column - 0.46, row - 0.46), 0.92, 0.92, fc=tint, lw=0))
        rows.append({"data": title, **means, "best": max(means.values()), "leaders": leaders})
    ax.set_xticks(range(len(scores)), list(scores), size=9)
    ax.set_yticks(range(len(NAMES)), list(NAMES.values()))
    ax.set(xlim=(-0.5, len(scores) - 0.5), ylim=(len(NAMES) - 0.5, -0.5))
    ax.tick_params(length=0, labeltop=True, labelbottom=False, labelcolor=palette.INK)
    ax.spines[:].set_visible(False)
    leads = {name: sum(name in row["leaders"] for row in rows) for name in NAMES}
    by_model = [{"model": NAMES[name]} | {row["data"]: row[name] for row in rows} for name in NAMES]
    return {"rows": rows, "by_model": by_model, "board": figure, "most_leads": max(leads.values())}


def fold_panel(title: str, scores: dict[str, Floats]) -> Figure:
    figure, ax = plt.subplots(figsize=(PANEL[0] - 0.5, 2.8))
    for row, folds in enumerate(scores.values()):
        ax.scatter(folds, [row] * len(folds), s=22, color=HELD_OUT["color"], alpha=0.5, lw=0)
        ax.vlines(folds.mean(), row - 0.3, row + 0.3, color=palette.INK)
    ax.set_yticks(range(len(scores)), list(NAMES.values()))
    ax.set(title=title, xlabel="Validation accuracy", xlim=(0.79, 1.01))
    ax.set(xticks=(0.8, 0.9, 1), ylim=(len(scores) - 0.5, -0.5))
    ax.xaxis.set_major_formatter(PercentFormatter(1, 0))
    return figure


@experiment
def full() -> dict[str, Any]:
    scores = contest()
    panels = [fold_panel(title, scores[title]) for title in ("Tumours", "Digits")]
    return standings(scores) | {"panels": panels}


@experiment
def few() -> dict[str, Any]:
    return standings(contest(FEW)) | {"n": FEW}


@experiment
def second_chance() -> dict[str, Any]:
    """The spirals again, with a tuned SVM and a wider network."""
    X, y = problems()["Spirals"]
    # The search runs inside each training part, so the validation part plays no role in it.
    search = GridSearchCV(candidates()["svm"], {"svc__gamma": [0.1, 1, 10, 100]}, cv=3)
    wide = candidates()["network"].set_params(mlpclassifier__hidden_layer_sizes=(WIDE,))
    return {
        "svm": cross_validated(search, X, y).mean(),
        "network": cross_validated(wide, X, y).mean(),
        "units": WIDE,
    }
