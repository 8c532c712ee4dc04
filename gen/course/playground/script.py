"""The set-up as a scikit-learn program."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np

from chalkmark import palette
from course.models.arrays import Ints

from .axes import View
from .datasets import CENTRES, blob_sizes, blob_spread
from .estimators import changes_by_hand, steps
from .fitting import training_rows
from .l1_program import L1_NETWORK
from .points import Edits, Points
from .setup import DataSetup, ModelSetup, Setup

_HOMES = {
    "base": ["BaseEstimator", "ClassifierMixin"],
    "datasets": ["load_iris", "load_wine", "make_blobs", "make_circles", "make_moons"],
    "discriminant_analysis": ["LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"],
    "ensemble": ["GradientBoostingClassifier", "RandomForestClassifier"],
    "linear_model": ["LogisticRegression"],
    "metrics": ["confusion_matrix"],
    "multiclass": ["OneVsOneClassifier", "OneVsRestClassifier"],
    "naive_bayes": ["GaussianNB"],
    "neighbors": ["KNeighborsClassifier"],
    "neural_network": ["MLPClassifier"],
    "pipeline": ["make_pipeline"],
    "preprocessing": ["FunctionTransformer", "PolynomialFeatures", "StandardScaler"],
    "svm": ["SVC"],
    "tree": ["DecisionTreeClassifier"],
}
_MEASURED = {
    "iris-2": "X, y = load_iris(return_X_y=True)\nX, y = X[y < 2, :2], y[y < 2]",
    "iris-3": "X, y = load_iris(return_X_y=True)\nX = X[:, :2]",
    "wine": "X, y = load_wine(return_X_y=True)\nX = X[:, [0, 12]]",
}
_BY_HAND = {
    "parabola": """\
rng = np.random.RandomState({seed})
X = rng.uniform(-2, 2, size=({n}, 2))
flipped = rng.uniform(size={n}) < {noise}
y = ((X[:, 0] ** 2 + X[:, 1] < 1.5) != flipped).astype(int)""",
    "xor": """\
rng = np.random.RandomState({seed})
X = rng.uniform(-2, 2, size=({n}, 2))
y = (X[:, 0] * X[:, 1] < 0).astype(int)
X += rng.normal(scale={noise}, size=X.shape)""",
    "spirals": """\
radii, y = 4 * np.sqrt(np.linspace(0.005, 1, {n})), np.arange({n}) % 2
angles = np.pi * (0.75 * radii + y)
X = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
X += np.random.RandomState({seed}).normal(scale={noise}, size=X.shape)""",
}
_SPLIT = """\
test = np.zeros(len(y), dtype=bool)
test[np.random.RandomState({seed}).permutation(len(y))[:{count}]] = True"""
_DRAW = """\
plt.rcParams["text.parse_math"] = False
figure, axes = plt.subplots(ncols=len(models), figsize=(5 * len(models), 5), squeeze=False)
xs, ys = np.meshgrid(np.linspace{0}, np.linspace{1})
for model, ax in zip(models, axes[0]):
    regions = model.predict(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
    dots = []
    for label, colour in enumerate(colours):
        ax.contourf(xs, ys, regions == label, levels=[0.5, 1.5], colors=[colour], alpha=0.2)
        dots.append(ax.scatter(*X[y == label].T, color=colour, s=15))
    ax.legend(dots, classes)
    ax.set(xlabel=features[0], ylabel=features[1])
plt.show()"""
_CHINESE = re.compile("[\u4e00-\u9fff]")
_CHINESE_FONTS = """\
plt.rcParams["font.sans-serif"][:0] = ["Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC"]"""


@dataclass(frozen=True)
class Wording:
    """Words from the page, in its language. The names may be a reader's own text."""

    features: list[str]
    classes: list[str]
    comments: dict[str, str]  # for each part of the program, and each of `caveats`

    def comment(self, name: str) -> str:
        text = self.comments[name]
        width = 48 if _CHINESE.search(text) else 96
        return "\n".join(f"# {line}" for line in textwrap.wrap(text, width))


@dataclass(frozen=True)
class Shown:
    """The page's scores for one model, and why scikit-learn's may differ."""

    scores: dict[str, Any]
    caveats: list[str]


def write_script(
    setup: Setup,
    points: Points,
    edits: Edits | None,
    view: View,
    shown: list[Shown | None],
    words: Wording,
) -> str:
    """A program that needs no other file. With no `edits` to a known set, it lists the rows."""
    data = _listed(points) if edits is None else _generated(setup.source, edits)
    models = _models(setup.models, points, shown, words)
    own = L1_NETWORK if any(model.has_l1 for model in setup.models) else ""
    sections = {"data": data, "l1": own, "model": models, "draw": _drawing(view, words)}
    body = [f"{words.comment(name)}\n{code}" for name, code in sections.items() if code]
    return "\n\n".join([_imports(data + own + models), *body]) + "\n"


def _imports(code: str) -> str:
    lines = ["import matplotlib.pyplot as plt", "import numpy as np"]
    for home, names in _HOMES.items():
        if used := [name for name in names if re.search(rf"\b{name}\b", code)]:
            lines.append(f"from sklearn.{home} import {', '.join(used)}")
    return "\n".join(lines)


def _listed(points: Points) -> str:
    rows = (
        f"    [{x!r}, {y!r}, {c:.0f}, {test:.0f}]," for x, y, c, test, _ in points.rows.tolist()
    )
    columns = "X, y, test = rows[:, :2], rows[:, 2].astype(int), rows[:, 3] == 1"
    return "\n".join(["rows = np.array([", *rows, "])", columns])


def _generated(source: DataSetup, edits: Edits) -> str:
    split = _SPLIT.format(seed=source.seed, count=source.size * source.test // 100)
    lines = [_generator(source), split]
    lines += [f"X[{origin}] = {x!r}, {y!r}" for origin, (x, y) in edits.moved.items()]
    if edits.removed:
        lines.append(f"X, y, test = (np.delete(a, {edits.removed}, axis=0) for a in (X, y, test))")
    if edits.added:
        lines += [
            f"X = np.vstack([X, {[[x, y] for x, y, _, _ in edits.added]}])",
            f"y = np.append(y, {[label for _, _, label, _ in edits.added]})",
            f"test = np.append(test, {[test for _, _, _, test in edits.added]})",
        ]
    return "\n".join(lines)


def _generator(source: DataSetup) -> str:
    n, noise, seed = source.n, source.noise, source.seed
    if source.data in _MEASURED:
        return _MEASURED[source.data]
    if source.data in _BY_HAND:
        return _BY_HAND[source.data].format(n=n, noise=noise, seed=seed)
    if source.data in CENTRES:
        return (
            f"X, y = make_blobs(\n    {blob_sizes(source)}, centers={CENTRES[source.data]},\n"
            f"    cluster_std={blob_spread(source)}, shuffle=False, random_state={seed},\n)"
        )
    factor = ", factor=0.4" if source.data == "circles" else ""
    return f"X, y = make_{source.data}({n}, noise={noise}{factor}, random_state={seed})"


def _models(
    models: tuple[ModelSetup, ...], points: Points, shown: list[Shown | None], words: Wording
) -> str:
    blocks = []
    names = ["model"] if len(models) == 1 else ["model_a", "model_b"]
    for name, setup, page in zip(names, models, shown, strict=True):
        rows = training_rows(setup, points)
        sampled = len(rows) < np.count_nonzero(~points.test)
        by_hand = changes_by_hand(setup, points.y[rows], name)
        lines = [
            f"train = {_wrapped(rows) if sampled else '~test'}",
            *[words.comment("epochs")] * (setup.model == "network" and not setup.has_l1),
            f"{name} = make_pipeline(",
            *(textwrap.indent(f"{step},", "    ") for step in steps(setup, points.y[rows])),
            ").fit(X[train], y[train])",
            *[words.comment("by-hand")] * bool(by_hand),
            *by_hand,
            *map(words.comment, page.caveats if page else ["unfinished"]),
            _accuracy(name, "train", page, words),
        ]
        if points.test.any():
            labels = np.unique(points.y).tolist()
            lines += [
                _accuracy(name, "test", page, words),
                f"print(confusion_matrix(y[test], {name}.predict(X[test]), labels={labels}))",
            ]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + f"\nmodels = [{', '.join(names)}]"


def _accuracy(name: str, part: str, page: Shown | None, words: Wording) -> str:
    line = f"print({name}.score(X[{part}], y[{part}]))"
    if page is None:
        return line
    right, total = page.scores[part]["right"], page.scores[part]["total"]
    return f"{line}  {words.comment('page')} {right} / {total} = {right / total:.4f}"


def _wrapped(rows: Ints) -> str:
    lines = (", ".join(map(str, rows[start : start + 12])) for start in range(0, len(rows), 12))
    return "[\n" + "".join(f"    {line},\n" for line in lines) + "]"


def _drawing(view: View, words: Wording) -> str:
    colours = [palette.class_colour(label) for label in range(len(words.classes))]
    # repr() keeps a reader's text a string, whatever quotes or line breaks it holds.
    lines = [f"features = {words.features!r}", f"classes = {words.classes!r}", f"{colours = }"]
    if _CHINESE.search("".join(words.features + words.classes)):
        lines.append(_CHINESE_FONTS)
    axes = (f"({low:.12g}, {high:.12g}, 300)" for low, high in view)
    return "\n".join([*lines, _DRAW.format(*axes)])
