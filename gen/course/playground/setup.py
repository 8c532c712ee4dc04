"""What can be set in the playground, and how a link spells it.

    playground.md#data=moons&model=svm&kernel=rbf&gamma=100
    playground.md#data=iris-3&model=knn&k=1&k2=50&scale=off
    playground.md#data=spirals&model=network&hidden=8,8&epochs=600
    playground.md#data=blobs&model=svm&kernel=linear&C=1000&add=-0.5,-0.5,1

Every key is optional. The default comes first, or stands in brackets.

The points
    data        moons, circles, blobs (two), four-blobs, parabola, imbalanced (one in ten),
                xor, spirals, iris-2, iris-3 (sepal length and width), wine (alcohol and proline),
                blank, csv (the table that the reader's browser has kept)
    n           20 to 1000 points [200]; not for iris, wine or blank
    noise       0 to 0.5 [0.15]; for the parabola, the chance that a label is flipped
    seed        0 to 9999 [666]; draws the points and the split
    test        0 to 90 per cent of the points [20]; the defaults give the lessons' split A

The model
    model       svm, logistic, knn, bayes (naive), lda, qda, tree, forest, boosting, network
    kernel      rbf, linear, poly (with coef0 = 1)
    C           0.001 to 10000 [1]; for svm and logistic
    gamma       0.001 to 1000 [1]; for rbf and poly
    degree      of polynomial features, for logistic and the linear kernel: 1 to 20 [1];
                of the poly kernel: 1 to 10 [3]
    k           1 to 100 [5]
    multiclass  ovr, ovo; for svm and logistic on three classes or more
    scale       on, off; z-scores from the training rows, after any polynomial features;
                not for tree, forest or boosting

For bayes, lda and qda
    priors      shares, equal
    shrinkage   0 to 1 [0]; for qda

For tree, forest and boosting
    depth       1 to 20 for a tree [4] or a forest [20]; 1 to 6 for boosting [2]
    leaf        1 to 50 [1]: the fewest points in a leaf
    criterion   gini, entropy; for a tree
    prune       0 to 0.1 [0]: a tree's ccp_alpha
    trees       1 to 200 [50]; in a forest
    tree        0 to 200 [0]: the forest's tree that is drawn alone, or 0 for all together
    features    1, 2: how many a forest may choose from at each split
    rounds      1 to 300 [50]; of boosting
    rate        0.01 to 1 [0.1]; of boosting

For network
    hidden      the sizes of up to six layers, from 1 to 16, such as 8,4; or 0 for none [8]
    inputs      any of x1, x2, x1x1, x2x2, x1x2, sin1, sin2 [x1,x2]; made after scaling
    activation  tanh, relu, sigmoid, linear
    solver      adam, descent
    rate        0.00001 to 10 [0.03]
    penalty     l2, l1
    alpha       0 to 100 [0]: the penalty's strength
    batch       0 to 100 [0]: points in a step, or 0 for all
    epochs      1 to 3000 [200]
    start       0 to 99 [0]: the seed of a network or a forest
    weights     epoch,layer,from,to,value for each weight that is set by hand as that epoch ends,
                with ; between. Layers and units count from 1, and from is 0 for a bias

A second model, side by side
    Any model key with a 2 after it: model2, C2, gamma2... It copies what it does not set.

Edits, with ; between entries. Classes and points are numbered from 0.
    add         x,y,class for a training point, or x,y,class,1 for a test point
    move        point,x,y
    remove      point
    probe       x,y: the location that is explained
    view        left,right,bottom,top: the axes, if the points and the probe do not imply them

`links.read_link(fragment)` returns a link's problems, so a test can check every lesson's links.
"""

from dataclasses import dataclass
from typing import Any

MAX_CLASSES = 12  # as many as the palette has colours


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    whole: bool = True


GENERATED = ("moons", "circles", "blobs", "four-blobs", "parabola", "imbalanced", "xor", "spirals")
MEASURED = {"iris-2": 100, "iris-3": 150, "wine": 178}  # with their numbers of rows

GAUSSIAN = ("bayes", "lda", "qda")
STAGES = {"forest": "trees", "boosting": "rounds", "network": "epochs"}  # what Play counts up
INPUTS = ("x1", "x2", "x1x1", "x2x2", "x1x2", "sin1", "sin2")
MAX_LAYERS, MAX_UNITS = 6, 16
MAX_WEIGHT = 1000  # that can be set by hand
# Settings that share a key in links. The model says which is meant.
KEYS = {
    "kernel_degree": "degree",
    "forest_depth": "depth",
    "boosting_depth": "depth",
    "boosting_rate": "rate",
}

CHOICES = {
    "data": (*GENERATED, *MEASURED, "blank", "csv"),
    "model": ("svm", "logistic", "knn", *GAUSSIAN, "tree", *STAGES),
    "kernel": ("rbf", "linear", "poly"),
    "multiclass": ("ovr", "ovo"),
    "scale": ("on", "off"),
    "priors": ("shares", "equal"),
    "criterion": ("gini", "entropy"),
    "activation": ("tanh", "relu", "sigmoid", "linear"),
    "solver": ("adam", "descent"),
    "penalty": ("l2", "l1"),
}
RANGES = {
    "n": Range(20, 1000),
    "noise": Range(0, 0.5, whole=False),
    "seed": Range(0, 9999),
    "test": Range(0, 90),
    "C": Range(0.001, 10_000, whole=False),
    "gamma": Range(0.001, 1000, whole=False),
    "degree": Range(1, 20),
    "kernel_degree": Range(1, 10),
    "k": Range(1, 100),
    "shrinkage": Range(0, 1, whole=False),
    "depth": Range(1, 20),
    "forest_depth": Range(1, 20),
    "boosting_depth": Range(1, 6),
    "leaf": Range(1, 50),
    "prune": Range(0, 0.1, whole=False),
    "trees": Range(1, 200),
    "tree": Range(0, 200),
    "features": Range(1, 2),
    "rounds": Range(1, 300),
    "boosting_rate": Range(0.01, 1, whole=False),
    "rate": Range(0.00001, 10, whole=False),
    "alpha": Range(0, 100, whole=False),
    "batch": Range(0, 100),
    "epochs": Range(1, 3000),
    "start": Range(0, 99),
}
_IN_USE = {
    "logistic": "degree C multiclass scale",
    "knn": "k scale",
    "bayes": "priors scale",
    "lda": "priors scale",
    "qda": "priors shrinkage scale",
    "tree": "depth leaf criterion prune",
    "forest": "forest_depth leaf features start trees tree",
    "boosting": "boosting_depth leaf boosting_rate rounds",
    "network": (
        "hidden inputs activation solver rate penalty alpha batch start scale epochs weights"
    ),
}


@dataclass(frozen=True)
class DataSetup:
    data: str = "moons"
    n: int = 200
    noise: float = 0.15
    seed: int = 666
    test: int = 20

    def in_use(self) -> tuple[str, ...]:
        """The settings that make a difference to this data set."""
        if self.data in GENERATED:
            return ("data", "n", "noise", "seed", "test")
        return ("data",) if self.data == "blank" else ("data", "seed", "test")

    @property
    def size(self) -> int:
        """How many points a built-in data set has before any edits."""
        return self.n if self.data in GENERATED else MEASURED.get(self.data, 0)


@dataclass(frozen=True)
class ModelSetup:
    model: str = "svm"
    kernel: str = "rbf"
    C: float = 1.0
    gamma: float = 1.0
    degree: int = 1
    kernel_degree: int = 3
    k: int = 5
    multiclass: str = "ovr"
    scale: str = "on"
    priors: str = "shares"
    shrinkage: float = 0.0
    depth: int = 4
    forest_depth: int = 20
    boosting_depth: int = 2
    leaf: int = 1
    criterion: str = "gini"
    prune: float = 0.0
    trees: int = 50
    tree: int = 0
    features: int = 1
    rounds: int = 50
    boosting_rate: float = 0.1
    hidden: str = "8"
    inputs: str = "x1,x2"
    activation: str = "tanh"
    solver: str = "adam"
    rate: float = 0.03
    alpha: float = 0.0
    batch: int = 0
    epochs: int = 200
    start: int = 0
    penalty: str = "l2"
    weights: str = ""

    def in_use(self) -> tuple[str, ...]:
        """The settings that make a difference to this model."""
        if self.model != "svm":
            return ("model", *_IN_USE[self.model].split())
        shape = {"linear": ["degree"], "poly": ["kernel_degree", "gamma"], "rbf": ["gamma"]}
        return ("model", "kernel", *shape[self.kernel], "C", "multiclass", "scale")

    @property
    def feature_degree(self) -> int:
        return self.degree if "degree" in self.in_use() else 1

    @property
    def scaled(self) -> bool:
        return "scale" in self.in_use() and self.scale == "on"

    @property
    def has_l1(self) -> bool:
        return self.model == "network" and self.penalty == "l1"

    @property
    def layers(self) -> tuple[int, ...]:
        return () if self.hidden == "0" else tuple(map(int, self.hidden.split(",")))


@dataclass(frozen=True)
class Setup:
    source: DataSetup = DataSetup()
    models: tuple[ModelSetup, ...] = (ModelSetup(),)

    @classmethod
    def from_page(cls, setup: dict[str, Any]) -> Setup:
        """The inverse of `dataclasses.asdict`."""
        models = tuple(ModelSetup(**model) for model in setup["models"])
        return cls(DataSetup(**setup["source"]), models)
