import numpy as np
import pytest

from fcm_teach import datasets
from fcm_teach.core import FuzzySteps, collapse_threshold, converge, update_memberships
from fcm_teach.core.collapse import merged_clusters
from tests.core.examples import B_START, B


@pytest.mark.parametrize(
    ("data", "expected"), [(datasets.iris, np.inf), (datasets.wine, 3.52), (datasets.digits, 1.43)]
)
def test_known_thresholds(data, expected):
    assert collapse_threshold(data()[0]) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(("side", "collapses"), [(0.95, False), (1.05, True)])
def test_the_mean_attracts_just_above_the_threshold_and_repels_just_below(side, collapses):
    X = datasets.wine()[0]
    start = np.random.RandomState(0).normal(0, 0.01, (2, 13))
    end = converge(FuzzySteps(X, collapse_threshold(X) * side), centers=start, tol=1e-9)
    assert (np.abs(end.centers).max() < 1e-4) == collapses


def test_the_threshold_ignores_scale_and_shift_and_counts_weights_as_repeats():
    X, w = datasets.wine()[0], np.arange(178) % 3
    expected = pytest.approx(collapse_threshold(np.repeat(X, w, axis=0)), rel=1e-6)
    for moved in (X, X * 1e-200, X * 1e200, X + 1e9):
        assert collapse_threshold(moved, w) == expected


def test_wide_data_get_the_same_threshold_by_iteration():
    X = datasets.wide_blobs(400, 4, spread=15, n=320)[0]
    Z = X - X.mean(axis=0)
    Z /= np.linalg.norm(Z, axis=1, keepdims=True)
    largest = np.linalg.eigvalsh(Z @ Z.T / len(Z))[-1]
    assert collapse_threshold(X) - 1 == pytest.approx(1 / (1 - 2 * largest) - 1, rel=0.01)


@pytest.mark.filterwarnings("error")
def test_rows_at_the_mean_have_no_direction():
    assert collapse_threshold(np.ones((5, 3))) == np.inf
    assert collapse_threshold(np.vstack([np.eye(4), -np.eye(4), np.zeros(4)])) == pytest.approx(2)


@pytest.mark.parametrize("m", [1.2, 2, 1000])
def test_only_centers_that_meet_count_as_merged_however_flat_the_memberships(m):
    U = update_memberships(B, np.vstack([B_START, B_START[1] + 1e-3]), m)
    assert merged_clusters(U, None, m) == [(1, 3)]


def test_rows_without_weight_do_not_tell_clusters_apart():
    U = np.array([[0.5, 0.5], [1, 0], [0, 1]])
    assert merged_clusters(U) == []
    assert merged_clusters(U, np.array([1, 0, 0])) == [(0, 1)]
