"""Data of many shapes that have no clusters. Each generator takes `rng` and a row count."""

import numpy as np


def draw_arc(rng, row_count, max_angle):
    angles = rng.uniform(0, max_angle, row_count)
    return np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, 0.1, (row_count, 2))


def draw_parabola(rng, row_count):
    x = rng.normal(size=row_count)
    return np.column_stack([x, x**2 / 2 + rng.normal(0, 0.3, row_count)])


def draw_ratings(rng, row_count):
    scores = rng.normal(3, 1, (row_count, 1)) + rng.normal(0, 0.7, (row_count, 5))
    return scores.round().clip(1, 5)


def draw_with_outlier(rng, row_count):
    X = rng.normal(size=(row_count, 3))
    X[0, 0] = 999
    return X


UNCLUSTERED = {
    "uniform": lambda rng, n: rng.random((n, 2)),
    "correlated Gaussian": lambda rng, n: rng.normal(size=(n, 5)) @ rng.normal(size=(5, 5)),
    "triangle": lambda rng, n: rng.dirichlet([1, 1, 1], n)[:, :2],
    "3 proportions": lambda rng, n: rng.dirichlet([1, 1, 1], n),
    "6 proportions": lambda rng, n: rng.dirichlet([1] * 6, n),
    "lognormal": lambda rng, n: rng.lognormal(size=(n, 2)),
    "exponential, 50 columns": lambda rng, n: rng.exponential(size=(n, 50)),
    "Student's t": lambda rng, n: rng.standard_t(2, (n, 3)),
    "Poisson counts": lambda rng, n: rng.poisson(1.5, (n, 2)).astype(float),
    "0/1 columns": lambda rng, n: rng.integers(0, 2, (n, 3)).astype(float),
    "ratings": draw_ratings,
    "parabola": draw_parabola,
    "half circle": lambda rng, n: draw_arc(rng, n, np.pi),
    "ring": lambda rng, n: draw_arc(rng, n, 2 * np.pi),
    "one outlier": draw_with_outlier,
}
