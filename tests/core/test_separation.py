"""The test for a gap between neighboring clusters."""

import numpy as np
import pytest
from scipy.stats import binom

from benchmarks.unclustered_sets import UNCLUSTERED
from fcm_teach.core.fitting import Search, fit_k_means
from fcm_teach.core.separation import compute_binomial_p_value, compute_gap_p_values
from tests.core.examples import blobs


def compute_min_p_value(X, n_clusters, rng):
    labels = fit_k_means(Search.of(X, n_clusters, seed=rng, n_init=1)).labels
    return min(compute_gap_p_values(X, labels, rng).values(), default=1)


@pytest.mark.parametrize("kind", UNCLUSTERED)
def test_gap_is_rare_in_unclustered_data(kind):
    rng = np.random.default_rng(0)
    p_values = [compute_min_p_value(UNCLUSTERED[kind](rng, 200), c, rng) for c in [2, 3] * 10]
    assert sum(p_value <= 0.05 for p_value in p_values) <= 1


@pytest.mark.parametrize(("n_clusters", "column_count"), [(2, 1), (2, 2), (3, 2), (2, 20)])
def test_gap_is_found_between_blobs_four_deviations_apart(n_clusters, column_count):
    rng, found_count = np.random.default_rng(0), 0
    for _ in range(10):
        X = rng.normal(size=(100 * n_clusters, column_count))
        X[:, 0] += 4 * (np.arange(len(X)) % n_clusters)
        found_count += compute_min_p_value(X, n_clusters, rng) <= 0.05
    assert found_count >= 9


def test_gap_p_values_name_the_neighboring_pairs_and_skip_tiny_clusters():
    X, y = blobs([[0, 0], [20, 0], [1.5, 0], [999, 0]], [100, 100, 100, 2], 1)
    p_values = compute_gap_p_values(X, y, np.random.default_rng(0))
    assert set(p_values) == {(0, 2), (1, 2)}
    assert p_values[1, 2] < 0.001 < 0.05 < p_values[0, 2]


def test_gap_between_groups_of_whole_numbers_is_kept():
    rng, labels = np.random.default_rng(0), np.arange(120) % 2
    X = rng.integers(1, 4, (120, 1)) + 7 * labels[:, None]
    assert compute_gap_p_values(X, labels, rng)[0, 1] < 0.001


@pytest.mark.parametrize(("gap_count", "peak_count"), [(0, 0), (3, 9), (700, 1200)])
def test_binomial_p_value_matches_scipy(gap_count, peak_count):
    expected = binom.cdf(gap_count, gap_count + peak_count, 0.5)
    assert compute_binomial_p_value(gap_count, peak_count) == pytest.approx(
        expected, abs=0, rel=1e-9
    )
