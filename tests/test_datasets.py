from functools import partial

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from fcm_teach import FuzzyCMeans, datasets
from fcm_teach.core import FuzzySteps, converge, random_memberships

SEEDED = [
    datasets.three_blobs,
    datasets.five_blobs,
    partial(datasets.wide_blobs, 5),
    datasets.unequal_sizes,
    datasets.with_outliers,
    datasets.long_clusters,
    datasets.unscaled,
]


@pytest.mark.parametrize(
    "data", [*SEEDED, datasets.butterfly, datasets.iris, datasets.wine, datasets.digits]
)
def test_each_call_gives_the_same_fresh_arrays(data):
    X, y = data()
    assert (X.ndim, X.dtype, y.shape, y.dtype.kind) == (2, float, (len(X),), "i")
    kept = X.copy()
    X[:] = 0
    assert np.array_equal(data()[0], kept)


@pytest.mark.parametrize("data", SEEDED)
def test_another_seed_gives_other_points(data):
    assert not np.array_equal(data(seed=1)[0], data(seed=2)[0])


def test_the_butterfly_is_its_own_mirror_image():
    X, _ = datasets.butterfly()
    assert sorted((X * [-1, 1] + [6, 0]).tolist()) == X.tolist()


@pytest.mark.parametrize("n", [3, 100, 200, 1001])
def test_three_blobs_has_exactly_n_points(n):
    assert len(datasets.three_blobs(n, shares=(5, 1, 1))[0]) == n


def test_five_blobs_has_bad_minima():
    steps = FuzzySteps(datasets.five_blobs()[0], 2)
    ends = [converge(steps, memberships=random_memberships(200, 5, s)).objective for s in range(10)]
    assert max(ends) > 1.5 * min(ends)


@pytest.mark.parametrize(
    "data",
    [datasets.unequal_sizes, datasets.with_outliers, datasets.long_clusters, datasets.unscaled],
)
def test_fcm_fails_on_the_data_made_to_show_a_failure(data):
    X, y = data()
    labels = FuzzyCMeans(2, m=2, random_state=0).fit_predict(X)
    assert adjusted_rand_score(y[y >= 0], labels[y >= 0]) < 0.5
