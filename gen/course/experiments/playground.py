"""What the playground needs from the build: a first picture, real data, and its own limits."""

from dataclasses import asdict
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_iris, load_wine

from chalkmark import experiment, plot_regions
from course.playground import datasets, fitting, setup, sheet


def measured() -> dict[str, list[list[float]]]:
    """Rows of (x, y, class) from data sets that the browser cannot load for itself."""
    iris, wine = load_iris(), load_wine()
    flowers = np.column_stack([iris.data[:, :2], iris.target])
    return {
        "iris-2": flowers[iris.target < 2].tolist(),
        "iris-3": flowers.tolist(),
        "wine": np.column_stack([wine.data[:, [0, 12]], wine.target]).tolist(),
    }


@experiment
def start() -> dict[str, Any]:
    points = datasets.load(setup.DataSetup(), {})
    model = fitting.fit(setup.ModelSetup(), points).model
    _, ax = plt.subplots(figsize=(6, 6))  # square, like the live plot that takes its place
    return {
        "picture": plot_regions(model, points.X, points.y, ax, features=("x₁", "x₂"), legend=False),
        "measured": measured(),
        "generated": setup.GENERATED,
        "stages": setup.STAGES,
        "model": asdict(setup.ModelSetup()),
        "defaults": asdict(setup.DataSetup()) | asdict(setup.ModelSetup()),
        "ranges": {name: asdict(allowed) for name, allowed in setup.RANGES.items()},
        "limits": {
            "megabytes": sheet.MAX_BYTES // 1_000_000,
            "rows": sheet.MAX_ROWS,
            "columns": sheet.MAX_COLUMNS,
            "classes": setup.MAX_CLASSES,
            "layers": setup.MAX_LAYERS,
            "units": setup.MAX_UNITS,
            "weight": setup.MAX_WEIGHT,
            "svm": fitting.MAX_TRAINING_ROWS["svm"],
            "knn": fitting.MAX_TRAINING_ROWS["knn"],
            "powers": fitting.MAX_ROWS_WITH_POWERS,
        },
    }
