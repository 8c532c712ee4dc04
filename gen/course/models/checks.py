"""Every check of data and settings, so that the models read as maths."""

import math
import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import Floats, Ints, Labels


class ConvergenceWarning(UserWarning):
    """A fit ran out of steps before it settled."""


class FlatCloudError(ValueError):
    """A class has no spread in some direction, and so no density."""


class NotFittedError(ValueError, AttributeError):
    """A model was used before `fit`."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


# Data


def numbers(values: ArrayLike, name: str) -> Floats:
    """`values` as finite floats, of any shape."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        message = f"{name} must be a regular array of numbers: {error}"
        raise ValueError(message) from None
    require(
        np.isfinite(array).all(),
        f"{name} contains NaN or infinity. Drop or fill in those values.",
    )
    return array


def features(X: ArrayLike) -> Floats:
    """X as an (n, d) array with something in it."""
    X = numbers(X, "X")
    require(
        X.ndim == 2,
        f"X must have shape (rows, features), not {X.shape}. Use "
        "reshape(-1, 1) for one feature, or reshape(1, -1) for one row.",
    )
    require(X.size, f"X is empty: its shape is {X.shape}.")
    return X


def labels(y: ArrayLike, name: str = "y") -> Labels:
    """y as an (n,) array with nothing missing."""
    y = np.asarray(y)
    require(y.ndim == 1, f"{name} must have shape (rows,), not {y.shape}.")
    require(y.size, f"{name} is empty.")
    missing = (y != y).any()  # only NaN differs from itself
    if y.dtype == object:
        missing = missing or any(label is None for label in y)
    require(not missing, f"{name} contains NaN or None. Drop those rows.")
    return y


def labelled(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Labels, Ints]:
    """X, the sorted classes, and each row's position among them."""
    X, y = features(X), labels(y)
    require(len(X) == len(y), f"X has {len(X)} rows but y has {len(y)}.")
    try:
        classes, codes = np.unique(y, return_inverse=True)
    except TypeError:
        raise ValueError("y mixes types of label. Use one type.") from None
    require(
        len(classes) > 1,
        f"y has only one class, {classes[0]}. A classifier needs two.",
    )
    return X, classes, codes


def binary(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Labels, Floats]:
    """X, the two sorted classes, and y as 0 or 1."""
    X, classes, codes = labelled(X, y)
    require(
        len(classes) == 2,
        f"y has {len(classes)} classes, but this model separates two. "
        "Wrap it in OneVsRest or OneVsOne.",
    )
    return X, classes, codes.astype(float)


def fitted(model: object) -> None:
    if not hasattr(model, "n_features_in_"):
        name = type(model).__name__
        raise NotFittedError(f"This {name} is not fitted. Call fit first.")


def query(model: Any, X: ArrayLike) -> Floats:
    """X, if the model was fitted, and on as many features."""
    fitted(model)
    X = features(X)
    require(
        X.shape[1] == model.n_features_in_,
        f"X has {X.shape[1]} features, but this {type(model).__name__} "
        f"was fitted on {model.n_features_in_}.",
    )
    return X


def pair_scores(scores: ArrayLike, n_classes: int) -> Floats:
    count("n_classes", n_classes, least=2)
    scores, pairs = numbers(scores, "pair_scores"), math.comb(n_classes, 2)
    require(
        scores.shape[-1:] == (pairs,),
        f"{n_classes} classes make {pairs} pairs, but pair_scores has "
        f"shape {scores.shape}.",
    )
    return scores


# What a metric is given


def label_pair(y: ArrayLike, other: ArrayLike) -> tuple[Labels, Labels]:
    """True and predicted labels that can be compared row by row."""
    y, other = labels(y, "y_true"), labels(other, "y_pred")
    _same_length(y, other)
    require(
        isinstance(y[0], str) == isinstance(other[0], str),
        "One set of labels is text and the other is not, so none can match.",
    )
    return y, other


def number_pair(y: ArrayLike, other: ArrayLike) -> tuple[Floats, Floats]:
    return label_pair(numbers(y, "y_true"), numbers(other, "y_pred"))


def positives(
    y_true: ArrayLike, y_pred: ArrayLike, positive: object
) -> tuple[NDArray[np.bool], NDArray[np.bool]]:
    """Which rows are positive, and which were predicted to be."""
    y_true, y_pred = label_pair(y_true, y_pred)
    seen = np.union1d(y_true, y_pred).tolist()
    # A batch may hold negatives only, but then it has a single label.
    same_kind = isinstance(positive, str) == isinstance(seen[0], str)
    require(
        positive in seen or (len(seen) == 1 and same_kind),
        f"The positive class {positive!r} is not among the labels {seen}. "
        "Name it with positive=.",
    )
    return y_true == positive, y_pred == positive


def scored(
    y_true: ArrayLike, scores: ArrayLike, positive: object
) -> tuple[NDArray[np.bool], Floats]:
    """Which rows are positive, and every row's score."""
    y_true = labels(y_true, "y_true")
    scores = labels(numbers(scores, "scores"), "scores")
    _same_length(y_true, scores)
    actual = y_true == positive
    require(
        actual.any() and not actual.all(),
        f"A curve needs rows of the positive class {positive!r} and rows "
        "of another class. Name the class with positive=.",
    )
    return actual, scores


def curve(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    x, y = labels(numbers(x, "x"), "x"), labels(numbers(y, "y"), "y")
    _same_length(x, y)
    require(len(x) > 1, "An area needs at least two points.")
    steps = np.diff(x)
    require(
        (steps >= 0).all() or (steps <= 0).all(),
        "x must be in rising or falling order.",
    )
    return x, y


def _same_length(a: Labels, b: Labels) -> None:
    require(len(a) == len(b), f"The lengths differ: {len(a)} and {len(b)}.")


# Settings


def count(name: str, value: object, least: int = 1) -> None:
    require(
        isinstance(value, Integral) and int(value) >= least,
        f"{name} must be a whole number, {least} or more, not {value!r}.",
    )


def above_zero(name: str, value: object, finite: bool = True) -> None:
    number = float(value) if isinstance(value, Real) else math.nan
    require(number > 0, f"{name} must be a number above 0, not {value!r}.")
    require(number < math.inf or not finite, f"{name} must be finite.")


def zero_or_more(name: str, value: object) -> None:
    if value != 0:
        above_zero(f"{name}, unless it is 0,", value)


def choice(name: str, value: object, *options: str) -> None:
    require(value in options, f"{name} must be in {options}, not {value!r}.")


def logistic_settings(model: Any, n_features: int) -> None:
    choice("solver", model.solver, "descent", "newton")
    above_zero("rate", model.rate)
    zero_or_more("alpha", model.alpha)
    above_zero("decay", model.decay)
    require(model.decay <= 1, f"decay must be at most 1, not {model.decay}.")
    count("epochs", model.epochs, least=0)
    count("seed", model.seed, least=0)
    if model.tolerance is not None:
        above_zero("tolerance", model.tolerance)
    if model.batch_size is not None:
        count("batch_size", model.batch_size)
        require(model.solver == "descent", "batch_size is for descent only.")
    if model.start is not None:
        require(
            numbers(model.start, "start").shape == (n_features + 1,),
            f"start must hold {n_features + 1} numbers: the intercept, "
            "then a weight for each feature.",
        )


def knn_settings(model: Any, n_rows: int) -> None:
    count("k", model.k)
    require(
        model.k <= n_rows,
        f"k is {model.k}, but there are only {n_rows} training rows.",
    )


def svm_settings(model: Any) -> None:
    choice("kernel", model.kernel, "rbf", "linear", "poly")
    above_zero("C", model.C, finite=False)
    if model.gamma != "scale":
        above_zero('gamma, unless it is "scale",', model.gamma)
    count("degree", model.degree)
    require(
        isinstance(model.coef0, Real) and math.isfinite(model.coef0),
        f"coef0 must be a finite number, not {model.coef0!r}.",
    )
    above_zero("tolerance", model.tolerance)
    count("max_steps", model.max_steps)


def bayes_settings(model: Any, n_classes: int) -> None:
    shrinkage = model.shrinkage
    require(
        isinstance(shrinkage, Real) and 0 <= float(shrinkage) <= 1,
        f"shrinkage must be a number from 0 to 1, not {shrinkage!r}.",
    )
    if model.priors is not None:
        priors = numbers(model.priors, "priors")
        require(
            priors.shape == (n_classes,),
            f"priors must hold {n_classes} numbers, one for each class.",
        )
        require(
            (priors >= 0).all() and math.isclose(priors.sum(), 1, abs_tol=1e-6),
            f"priors must be 0 or more and add up to 1, not {priors.tolist()}.",
        )


def tree_settings(model: Any, n_features: int) -> None:
    choice("criterion", model.criterion, "gini", "entropy")
    if model.max_depth is not None:
        count("max_depth", model.max_depth, least=0)
    count("min_samples_leaf", model.min_samples_leaf)
    if model.max_features not in (None, "sqrt"):
        count('max_features, unless None or "sqrt",', model.max_features)
        require(
            model.max_features <= n_features,
            f"max_features is {model.max_features}, but there are only "
            f"{n_features} features.",
        )
    count("seed", model.seed, least=0)


def boosting_settings(model: Any) -> None:
    count("rounds", model.rounds, least=0)
    above_zero("rate", model.rate)
    count("max_depth", model.max_depth)
    count("min_samples_leaf", model.min_samples_leaf)


def network_settings(model: Any, *activations: str) -> None:
    require(
        isinstance(model.hidden, tuple | list),
        f"hidden must list the layers' sizes, like (8,), not {model.hidden!r}.",
    )
    for size in model.hidden:
        count("Each size in hidden", size)
    choice("activation", model.activation, *activations)
    choice("solver", model.solver, "adam", "descent")
    choice("penalty", model.penalty, "l2", "l1")
    above_zero("rate", model.rate)
    zero_or_more("alpha", model.alpha)
    count("epochs", model.epochs, least=0)
    count("seed", model.seed, least=0)
    if model.batch_size is not None:
        count("batch_size", model.batch_size)


def more(model: object, name: str, value: object) -> None:
    fitted(model)
    count(name, value, least=0)


def methods(model: object, role: str, *names: str) -> None:
    require(
        not isinstance(model, type) and all(hasattr(model, n) for n in names),
        f"{role} must be an object with {' and '.join(names)}, not {model!r}.",
    )


def pipeline_steps(steps: tuple[object, ...]) -> None:
    require(steps, "A Pipeline needs at least one step.")
    for step in steps[:-1]:
        methods(step, "Each step but the last", "fit", "transform")
    methods(steps[-1], "The last step", "fit")


# How a fit went


def not_diverging(losses: list[float]) -> None:
    # A high rate may bounce for a while and recover, but not from this far.
    if not losses[-1] < 1e12 * max(1, losses[0]):
        raise ValueError(
            f"The fit diverged: the loss was {losses[-1]:.3g} after "
            f"{len(losses) - 1} epochs. Lower the rate or scale the features."
        )


def separable(alpha_total: float, kernel_size: float) -> None:
    # The alphas add up to 4 / width², so they grow without end when there is
    # no gap. Past this size, rounding would swamp the scores in any case.
    require(
        alpha_total * kernel_size < 1e12,
        "A hard margin needs classes that this kernel can separate. These "
        "overlap, or their gap is too thin to compute. Use a finite C.",
    )


def not_flat(covariances: Floats, classes: Labels) -> None:
    for label, Sigma in zip(classes, covariances, strict=True):
        # By correlations, so that the features' units do not matter.
        s = np.sqrt(np.diag(Sigma))
        if not s.all() or np.linalg.eigvalsh(Sigma / s / s[:, None])[0] < 1e-12:
            raise FlatCloudError(
                f"Class {label} has no spread in some direction: it has too "
                "few rows, or a feature is constant or follows from the "
                "others. Add rows, drop that feature or set shrinkage above 0."
            )


def no_overflow(values: Floats) -> None:
    require(
        np.isfinite(values).all(),
        "The powers of X overflow. Scale the features or lower the degree.",
    )


def converged(model: Any, advice: str) -> None:
    if not model.converged_:
        message = f"{type(model).__name__} did not converge. {advice}"
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
