"""The same models refitted on new samples, and a penalty that brings the refits together."""

from typing import Any

from chalkmark import Layer, palette
from course.scenes.polynomial_features import mark_accuracies


def resample(*planes: Layer, sample: int, samples: list[Any], models: list[Any]) -> dict[str, Any]:
    """`models` holds, for each plane, a model for each sample. Samples count from 1."""
    X, _, y, _ = samples[sample - 1]
    for plane, fitted in zip(planes, models, strict=True):
        plane.regions(fitted[sample - 1].predict, resolution=161)
        plane.points(X, y, size=3.5)
    return {"sample": sample}


def penalise(
    curves: Layer, one: Layer, many: Layer, *, alpha: float, fits: dict[float, dict[str, Any]]
) -> dict[str, Any]:
    fit = fits[alpha]
    one.regions(fit["model"].predict)
    for boundary in fit["boundaries"]:
        many.line(boundary[:, 0], boundary[:, 1], palette.COLOURS[4], width=0.9, opacity=0.7)
    sizes = {"alpha": alpha, "largest": fit["largest"]}
    return sizes | mark_accuracies(curves, alpha, fit["train"], fit["test"])
