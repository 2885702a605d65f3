import numpy as np
import pytest
from scipy.stats import zscore

from fcm_teach.core import scale_rows


def make_curves(column_count):
    """Return 150 noisy curves of three shapes, each with its own level and amplitude."""
    rng, t = np.random.default_rng(0), np.linspace(0, 1, column_count)
    shapes = np.array([t, np.sin(np.pi * t), np.cos(2 * np.pi * t)])[np.arange(150) % 3]
    noisy = shapes + rng.normal(0, 0.02, shapes.shape)
    return noisy * rng.uniform(1, 9, (150, 1)) + rng.uniform(0, 99, (150, 1))


@pytest.mark.parametrize("column_count", [12, 30])
@pytest.mark.parametrize("third", [0, 1, 2])
def test_scale_rows_gives_partial_rows_the_scale_of_whole_ones(column_count, third):
    X = make_curves(column_count)
    expected = zscore(X, axis=1)
    X[::5, np.array_split(np.arange(column_count), 3)[third]] = np.nan
    assert np.nanmean(np.abs(zscore(X, axis=1, nan_policy="omit") - expected)[::5]) > 0.2
    assert np.nanmean(np.abs(scale_rows(X) - expected)[::5]) < 0.05
    assert np.array_equal(np.isnan(scale_rows(X)), np.isnan(X))


def test_scale_rows_ignores_columns_that_no_row_has():
    X = make_curves(12)
    X[:, :6] = np.nan
    assert scale_rows(X)[:, 6:] == pytest.approx(zscore(X[:, 6:], axis=1))


def test_scale_rows_names_partial_rows_if_no_row_is_whole():
    X = make_curves(30)
    X[::2, :10] = X[1::2, 20:] = np.nan
    with pytest.raises(ValueError, match=r"Rows \[0, 1, .*no row spans all columns"):
        scale_rows(X)
