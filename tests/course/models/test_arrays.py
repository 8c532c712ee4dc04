import numpy as np
import pytest

from course.models.arrays import symmetric_product


@pytest.mark.parametrize("size", [1, 24, 25, 48, 232])
def test_the_browsers_symmetric_product_is_the_plain_one(size, monkeypatch):
    generator = np.random.default_rng(size)
    X, weights = generator.normal(size=(30, size)), generator.random(30)
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "emscripten")
        product = symmetric_product(X.T * weights, X)
    assert np.allclose(product, (X.T * weights) @ X)
