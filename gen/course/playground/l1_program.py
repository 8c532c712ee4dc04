"""The estimator that an exported program needs for an L1 penalty, which MLPClassifier lacks."""

L1_NETWORK = """\
class L1Network(ClassifierMixin, BaseEstimator):
    BENDS = {
        "tanh": (np.tanh, lambda h: 1 - h**2),
        "relu": (lambda t: np.maximum(t, 0), np.sign),
        "sigmoid": (lambda t: (1 + np.tanh(t / 2)) / 2, lambda h: h * (1 - h)),
        "linear": (lambda t: t, np.ones_like),
    }

    def __init__(
        self, hidden, activation, alpha, solver, rate, batch_size, max_iter, random_state,
        warm_start=False,
    ):
        self.hidden, self.activation, self.alpha = hidden, activation, alpha
        self.solver, self.rate, self.batch_size = solver, rate, batch_size
        self.max_iter, self.random_state, self.warm_start = max_iter, random_state, warm_start

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        Y = np.equal.outer(y, self.classes_)[:, int(len(self.classes_) == 2) :]
        if not (self.warm_start and hasattr(self, "coefs_")):
            self.start([X.shape[1], *self.hidden, Y.shape[1]])
        self.steps_, self.moments_ = 0, {}
        rng, size = np.random.default_rng(self.random_state), self.batch_size or len(X)
        for _ in range(self.max_iter):
            order = rng.permutation(len(X)) if self.batch_size else np.arange(len(X))
            for rows in np.split(order, range(size, len(X), size)):
                self.step(X[rows], Y[rows], self.alpha / len(X))
        return self

    def start(self, sizes):
        rng, self.coefs_, self.intercepts_ = np.random.RandomState(self.random_state), [], []
        for inputs, units in zip(sizes, sizes[1:]):
            limit = np.sqrt((2 if self.activation == "sigmoid" else 6) / (inputs + units))
            self.coefs_.append(rng.uniform(-limit, limit, (inputs, units)))
            self.intercepts_.append(rng.uniform(-limit, limit, units))

    def step(self, X, Y, strength):
        *H, P = self.forward(X)
        errors = (P[:, -Y.shape[1] :] - Y) / len(X)
        self.steps_ += 1
        for i in reversed(range(len(H))):
            W, dW, db = self.coefs_[i], H[i].T @ errors, errors.sum(axis=0)
            errors = errors @ W.T * self.BENDS[self.activation][1](H[i])
            dW += np.where(W == 0, -dW.clip(-strength, strength), strength * np.sign(W))
            side = np.where(W == 0, -np.sign(dW), np.sign(W))
            W -= self.rate * self.direction(("W", i), dW)
            W[W * side <= 0] = 0
            self.intercepts_[i] -= self.rate * self.direction(("b", i), db)

    def direction(self, name, slopes):
        if self.solver == "descent":
            return slopes
        mean, square = self.moments_.get(name, (0, 0))
        mean, square = 0.9 * mean + 0.1 * slopes, 0.999 * square + 0.001 * slopes**2
        self.moments_[name] = mean, square
        boost = np.sqrt(1 - 0.999**self.steps_) / (1 - 0.9**self.steps_)
        return boost * mean / (np.sqrt(square) + 1e-8)

    def forward(self, X):
        H = [X]
        for W, b in zip(self.coefs_[:-1], self.intercepts_):
            H.append(self.BENDS[self.activation][0](H[-1] @ W + b))
        T = H[-1] @ self.coefs_[-1] + self.intercepts_[-1]
        T = T * [0, 1] if T.shape[1] == 1 else T
        E = np.exp(T - T.max(axis=1, keepdims=True))
        return [*H, E / E.sum(axis=1, keepdims=True)]

    def predict(self, X):
        return self.classes_[self.forward(X)[-1].argmax(axis=1)]"""
