import numpy as np
from matplotlib.path import Path

from chalkmark.figures.outline import class_outlines, level_outline


def covers(path, points):
    rings = [Path(ring) for ring in path.to_polygons()]
    return sum(ring.contains_points(points) for ring in rings) % 2 == 1


def test_each_node_lies_in_the_outline_of_its_own_class_alone():
    generator = np.random.default_rng(0)
    for _ in range(40):
        blocks = generator.integers(generator.integers(1, 6), size=generator.integers(1, 7, 2))
        codes = blocks.repeat(7, axis=0).repeat(7, axis=1).astype(np.uint8)
        codes[3, 3] = 200  # an island of one node
        xs, ys = np.linspace(-300, 500, codes.shape[1]), np.linspace(900, 100, codes.shape[0])
        outlines = class_outlines(codes, xs, ys)
        assert set(outlines) == set(codes.ravel().tolist())
        # Smoothing rounds a block's corners, so the nodes at its rim are left out.
        rows, columns = (np.flatnonzero((np.arange(n) - 1) % 7 < 5) for n in codes.shape)
        points = np.stack(np.meshgrid(xs[columns], ys[rows]), -1).reshape(-1, 2)
        for code, path in outlines.items():
            assert (covers(path, points) == (codes[np.ix_(rows, columns)] == code).ravel()).all()


def test_a_disc_needs_few_vertices_and_stays_within_a_cell_of_its_circle():
    axis = np.linspace(-1, 1, 513)
    radii = np.hypot(*np.meshgrid(axis, axis))
    stepped = class_outlines((radii < 0.7).astype(np.uint8), axis, axis)[1]
    for path in (stepped, level_outline(-radii, -0.7, axis, axis)):
        vertices = path.vertices
        assert len(vertices) < 140
        for points in (vertices, (vertices[1:] + vertices[:-1]) / 2):
            assert np.abs(np.hypot(*points.T) - 0.7).max() < axis[1] - axis[0]
