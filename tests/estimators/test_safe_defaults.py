"""Inputs on which a default fit must be right, or say why it is not."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale

from benchmarks.labeled_sets import generated
from fcm_teach import (
    CollapseWarning,
    EntropyCMeans,
    FuzzyCMeans,
    GathGeva,
    GustafsonKessel,
    NoiseClustering,
    OutlierWarning,
    ShapeWarning,
    datasets,
)
from tests.core.examples import B, blobs
from tests.estimators.methods import ALL, each_method, fit


def make_bimodal_column(row_count, column_count):
    X, y = np.random.default_rng(0).normal(size=(row_count, column_count)), np.arange(row_count) % 2
    X[:, 2] += 8 * y
    return scale(X), y


@pytest.mark.parametrize(
    ("X", "y"),
    [
        make_blobs(600, 8, centers=4, random_state=1),
        make_blobs(150, 8, centers=4, cluster_std=3, random_state=27),
        blobs(9 * np.eye(3), [600, 84, 12], 1),
    ],
    ids=["eight columns", "few rows", "unequal sizes"],
)
def test_gustafson_kessel_keeps_the_clear_clusters_of_fcm(X, y):
    with warnings.catch_warnings(action="ignore"):
        labels = GustafsonKessel(y.max() + 1, random_state=0).fit_predict(X)
    assert adjusted_rand_score(y, labels) > 0.9


def test_noise_clustering_keeps_the_small_clear_clusters_of_fcm():
    *_, (_, X, y) = generated(50, seed=2)  # seven clusters of 12 to 600 rows, in 60 columns
    assert adjusted_rand_score(y, fit(NoiseClustering, X, 7).labels_) > 0.99


def test_gath_geva_warns_when_its_clusters_fit_worse_than_spherical_ones():
    X, y = make_blobs(150, 3, centers=4, cluster_std=3, random_state=35)
    with pytest.warns(ShapeWarning, match="fit the data worse"):
        labels = GathGeva(4, random_state=0).fit_predict(X)
    assert adjusted_rand_score(y, labels) < adjusted_rand_score(y, fit(FuzzyCMeans, X, 4).labels_)


@pytest.mark.parametrize("method", [FuzzyCMeans, EntropyCMeans, GathGeva])
@pytest.mark.parametrize("shape", [(500, 8), (1000, 16)])
def test_default_fit_finds_a_bimodal_column(method, shape):
    X, y = make_bimodal_column(*shape)
    assert adjusted_rand_score(y, fit(method, X, 2).labels_) > 0.9


def test_default_fit_names_a_bimodal_column_that_the_others_outweigh():
    with pytest.warns(CollapseWarning, match="Column 2 of X has separate groups"):
        FuzzyCMeans(2, random_state=0).fit(make_bimodal_column(300, 80)[0])


@pytest.mark.parametrize("method", [method for method in ALL if method is not NoiseClustering])
def test_fit_names_a_row_that_takes_a_cluster(method):
    X = datasets.three_blobs()[0]
    X[7, 0] = 999
    with warnings.catch_warnings(record=True, action="always") as caught:
        method(3, random_state=0).fit(X)
    (message,) = (str(warning.message) for warning in caught if warning.category is OutlierWarning)
    assert "themselves: row 7" in message


def test_outlier_warning_names_a_dataframe_row_by_its_index():
    frame = pd.DataFrame(datasets.three_blobs()[0]).drop(index=[0, 1, 2])
    frame.loc[7, 0] = 999
    with pytest.warns(OutlierWarning, match="row 7 of X, by its index"):
        FuzzyCMeans(3, random_state=0).fit(frame)


def test_fit_is_silent_about_an_outlier_of_weight_zero():
    X, y = datasets.three_blobs(spread=0.4)
    X[7, 0] = 999
    model = fit(FuzzyCMeans, X, 3, sample_weight=np.arange(len(X)) != 7)
    assert adjusted_rand_score(np.delete(y, 7), np.delete(model.labels_, 7)) == 1


@each_method
def test_fit_rejects_a_masked_sample_weight(method):
    weights = np.ma.array(np.ones(len(B)), mask=np.arange(len(B)) == 3)
    with pytest.raises(ValueError, match="sample_weight contains a masked value"):
        method(3).fit(B, sample_weight=weights)
