"""Data, and FCM as a textbook writes it, for the tests of the core and the estimators."""

import numpy as np
from numpy.testing import assert_allclose

T = np.array([[0.0], [1.0], [9.0], [10.0]])


def blobs(places, size, spread, seed=0):
    places = np.asarray(places, dtype=float)
    y = np.repeat(np.arange(len(places)), size)
    noise = np.random.RandomState(seed).standard_normal((len(y), places.shape[1]))
    return places[y] + spread * noise, y


B, B_CLASSES = blobs([[0, 0], [5, 1], [2, 6]], 20, 0.3)
B_START = np.array([[1.0, 1.0], [4.0, 2.0], [2.5, 4.0]])


def assert_close(actual, expected, within=1e-12):
    assert_allclose(actual, expected, rtol=0, atol=within, equal_nan=False)


def textbook_distances(X, V):
    return ((X[:, None, :] - V[None, :, :]) ** 2).sum(axis=2)


def textbook_rule(D, m):
    return 1 / ((D[:, :, None] / D[:, None, :]) ** (1 / (m - 1))).sum(axis=2)


def textbook_memberships(X, V, m):
    return textbook_rule(textbook_distances(X, V), m)


def textbook_centers(X, U, m, w=1.0):
    weights = U.T**m * w
    return weights @ X / weights.sum(axis=1, keepdims=True)


def textbook_objective(X, U, V, m, w=1.0):
    return ((U**m * textbook_distances(X, V)).sum(axis=1) * w).sum()


def random_problem(seed):
    """Return X, m and starting centers: overlapping groups, seldom as many as the centers."""
    rng = np.random.RandomState(seed)
    d, groups, c = rng.randint(1, 7), rng.randint(2, 7), rng.randint(2, 7)
    X, _ = blobs(rng.uniform(-5, 5, (groups, d)), rng.randint(10, 40), rng.uniform(0.4, 1.6), seed)
    start = X[rng.choice(len(X), c, replace=False)] + rng.normal(0, 0.1, (c, d))
    return X, rng.choice([1.3, 1.6, 2.0, 2.0, 2.5]), start
