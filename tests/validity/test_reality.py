"""The two tests of whether clusters are real, and the sweep over m."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from benchmarks.unclustered_sets import UNCLUSTERED
from fcm_teach import (
    CollapseWarning,
    FuzzyCMeans,
    GustafsonKessel,
    NoiseClustering,
    PartialDistanceFCM,
    SpatialFCM,
    datasets,
    estimators,
    validity,
)
from fcm_teach.estimators.base import Clusterer
from fcm_teach.validity.chance import compare, share_left
from tests.core.memory import peak_bytes

IRIS = datasets.iris()[0]
BLOBS = datasets.three_blobs(90, spread=0.4)[0]
ON_TABLES = [
    kind
    for kind in vars(estimators).values()
    if isinstance(kind, type) and issubclass(kind, Clusterer)
]
both_tests = pytest.mark.parametrize("test", [validity.structure, validity.stability])


def structure(X, model, random_state=0, **options):
    return validity.structure(X, model, random_state=random_state, verbose=False, **options)


def stability(X, model, **options):
    return validity.stability(X, model, random_state=0, verbose=False, **options)


@pytest.mark.parametrize(("name", "c"), [("iris", 3), ("wine", 3), ("digits", 10)])
def test_real_clusters_are_found(name, c):
    result = structure(getattr(datasets, name)()[0][:600], FuzzyCMeans(c))
    assert (result.p_value, result.found) == (0.04, True)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["3 proportions", "ring", "one outlier"])
def test_structure_reports_one_cloud_for_an_unusual_shape(kind):
    result = structure(UNCLUSTERED[kind](np.random.default_rng(0), 200), FuzzyCMeans(3))
    assert (result.p_value, result.found) == (0.04, False)
    assert result.outcome == "one cloud of an unusual shape"
    assert str(result).startswith("One cloud of an unusual shape")


def test_structure_names_the_separated_pair_by_the_models_own_labels():
    model = FuzzyCMeans(3, random_state=0).fit(IRIS)
    (pair,) = structure(IRIS, model).separated_pairs
    assert set(pair) == {model.labels_[0], model.labels_[60]}


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_stability_calls_no_cluster_stable_in_a_cloud_with_an_outlier():
    table = stability(UNCLUSTERED["one outlier"](np.random.default_rng(0), 200), FuzzyCMeans(2))
    assert table["verdict"].tolist() == ["unstable", "untested"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("noise", ["uniform", "round", "correlated"])
def test_false_alarms_are_rare(noise):
    """At the stated 5%, more than 2 in 12 has a chance of 2%. The benchmark tries many more."""
    rng, alarms = np.random.RandomState(0), 0
    for d, c in [(1, 2), (2, 3), (3, 2), (4, 4)] * 3:
        X = rng.uniform(size=(60, d)) if noise == "uniform" else rng.normal(size=(60, d))
        X = X @ rng.normal(size=(d, d)) if noise == "correlated" else X
        alarms += structure(X, FuzzyCMeans(c), rng).found
    assert alarms <= 2


def test_the_share_is_that_of_k_means():
    fit = KMeans(3, random_state=0).fit(IRIS)
    assert share_left(IRIS, fit.labels_) == pytest.approx(fit.inertia_ / 150 / IRIS.var(0).sum())


@pytest.mark.parametrize("shape", ["bell", "box"])
@pytest.mark.parametrize("X", [IRIS, IRIS[:3], np.c_[IRIS, np.ones(150), IRIS[:, 0]] + 1e6])
def test_a_lookalike_has_the_mean_and_the_covariance(X, shape):
    copy = validity.lookalike(X, shape, 0)
    assert copy.mean(axis=0) == pytest.approx(X.mean(axis=0))
    assert np.cov(copy.T) == pytest.approx(np.cov(X.T), abs=1e-7)
    assert not np.allclose(copy - X, 0)


def test_a_box_is_even_and_a_bell_has_tails():
    line = np.random.RandomState(0).normal(size=(2000, 1))
    assert np.abs(validity.lookalike(line, "box", 0)).max() < 1.8
    assert np.abs(validity.lookalike(line, "bell", 0)).max() > 2.8


def test_p_allows_for_the_counts_that_were_tried():
    test = structure(BLOBS, FuzzyCMeans(3), n_tried=2)
    assert (len(test.chance["box"]), test.p_value) == (49, 0.04)
    assert structure(BLOBS, FuzzyCMeans(3), n_draws=49).p_value == 0.02


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", [*ON_TABLES, KMeans])
def test_every_estimator_serves_and_is_not_changed(kind):
    unfitted = kind(3, random_state=np.random.RandomState(0))
    fitted = kind(3, random_state=0).fit(BLOBS)
    before = pickle.dumps([unfitted, fitted])
    assert structure(BLOBS, unfitted, n_draws=19).found
    assert stability(BLOBS, fitted, n_resamples=3)["jaccard"].min() > 0.9
    assert pickle.dumps([unfitted, fitted]) == before


def test_a_model_that_learns_shapes_is_judged_by_volume():
    X = datasets.long_clusters()[0]
    assert structure(X, GustafsonKessel(2)).found
    assert not structure(X, FuzzyCMeans(2)).found


def test_noise_is_no_cluster():
    X = datasets.with_outliers()[0]
    model = NoiseClustering(2, random_state=0).fit(X)
    kept = (model.labels_ >= 0).sum()
    assert structure(X, model).n_rows == kept < len(X)
    assert stability(X, model)["share"].sum() == pytest.approx(kept / len(X))


def test_the_table_has_a_fitted_models_own_clusters_and_refits_forget_its_start():
    X = datasets.three_blobs(300, spread=0.4)[0]
    start = FuzzyCMeans(4, random_state=0).fit(X).cluster_centers_[::-1]
    model = FuzzyCMeans(4, init=start).fit(X)
    table = stability(X, model)
    assert table["share"].tolist() == (np.bincount(model.labels_) / 300).tolist()
    assert table["dissolved"].max() > 0.25


def test_a_model_of_other_data_is_refitted():
    stale = FuzzyCMeans(3, random_state=0).fit(BLOBS[::-1] * 5)
    assert stability(BLOBS, stale)["jaccard"].min() == 1


@both_tests
def test_large_data_are_sampled_and_auto_is_chosen_once(test):
    fits = []

    class Watched(FuzzyCMeans):
        def fit(self, X):
            fits.append((len(X), self.m))
            return super().fit(X)

    X = make_blobs(50_000, centers=[[0, 0], [9, 0]], random_state=0)[0]
    test(X, Watched(2), random_state=0, verbose=False)
    assert (fits[0], set(fits[1:])) == ((2000, "auto"), {(2000, 2)})


@both_tests
def test_there_is_a_bar_and_a_seed_repeats_the_result(test, capsys):
    frame, state = pd.DataFrame(IRIS, columns=list("abcd")), np.random.get_state()[1].copy()  # noqa: NPY002
    first = test(frame, FuzzyCMeans(4), random_state=1)
    assert "%|" in capsys.readouterr().err
    assert str(test(IRIS, FuzzyCMeans(4), random_state=1, verbose=False)) == str(first)
    assert capsys.readouterr().err == ""
    assert np.array_equal(np.random.get_state()[1], state)  # noqa: NPY002


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("scale", "shift"), [(1e-150, 0), (1e150, 0), (1, 1e9)])
def test_units_do_not_matter(scale, shift):
    moved = structure(BLOBS * scale + shift, FuzzyCMeans(3))
    assert moved.share == pytest.approx(structure(BLOBS, FuzzyCMeans(3)).share, rel=1e-4)
    assert moved.found


def test_a_tiny_table_gets_an_answer():
    tiny = [[0], [0.1], [9], [9.1]]
    assert stability(tiny, FuzzyCMeans(3))["jaccard"].between(0, 1).all()
    assert structure(tiny, FuzzyCMeans(4)).p_value == 1


def test_the_look_alikes_are_held_one_at_a_time():
    rng = np.random.RandomState(0)
    X = rng.randn(500, 40)

    def by_sign(tables):
        return ((rows, rows[:, 0] > 0) for rows in tables)

    assert peak_bytes(lambda: compare(X, by_sign, rng)) < 12 * X.nbytes


def test_a_model_that_takes_gaps_is_tested_with_them():
    X = np.tile(BLOBS, 2)
    X[::3, 0] = np.nan
    assert structure(X, PartialDistanceFCM(3)).n_rows == 60
    assert stability(X, PartialDistanceFCM(3).fit(X))["jaccard"].min() == 1
    X[1::3, 1] = np.nan
    with pytest.raises(ValueError, match="only 33%"):
        structure(X, PartialDistanceFCM(3))


@both_tests
@pytest.mark.parametrize(
    ("X", "model", "words"),
    [
        (IRIS, 3, "estimator with n_clusters.*not int"),
        (IRIS, FuzzyCMeans, "not the class FuzzyCMeans"),
        (FuzzyCMeans(), IRIS, "data come first"),
        (IRIS, SpatialFCM(3), "neighbors"),
        (IRIS, FuzzyCMeans(1), "one cluster"),
        (IRIS, FuzzyCMeans(3, m=1), "greater than 1"),
        (IRIS[:, 0], FuzzyCMeans(), "shape"),
        (IRIS * [1, np.nan, 1, 1], FuzzyCMeans(), "NaN.*column 1"),
        (np.ones((9, 2)), FuzzyCMeans(), "Too few distinct rows"),
        ("iris.csv", FuzzyCMeans(), "load_table"),
    ],
)
def test_bad_input_names_its_cause(test, X, model, words):
    with pytest.raises((TypeError, ValueError), match=words):
        test(X, model)


def test_too_few_draws_are_refused():
    with pytest.raises(ValueError, match="Use 39 or more"):
        structure(IRIS, FuzzyCMeans(), n_tried=2, n_draws=30)
    with pytest.raises(ValueError, match="n_resamples must be"):
        stability(IRIS, FuzzyCMeans(), n_resamples=0)


@pytest.mark.filterwarnings("error")
def test_a_sweep_over_m_stacks_the_sweeps_and_counts_the_centers_left():
    wine = datasets.wine()[0]
    table = validity.sweep(wine, [3, 4], m=np.array([1.3, 2]))
    assert table["distinct"].tolist() == [3, 4, 3, 3]
    assert table[:2].drop(columns="distinct").equals(validity.sweep(wine, [3, 4], m=1.3))
    assert validity.best_counts(table[table["m"] == 1.3])["Xie-Beni"] == 3
    with pytest.raises(ValueError, match="only at one m"):
        validity.best_counts(table)


@pytest.mark.parametrize(("m", "words"), [([], "empty"), ([2, 1], "greater than 1"), ("2", "m")])
def test_a_sweep_refuses_a_bad_m(m, words):
    with pytest.raises(ValueError, match=words):
        validity.sweep(IRIS, [2], m=m)


def test_a_count_whose_centers_merged_is_no_favorite():
    with pytest.warns(CollapseWarning):
        table = validity.sweep(datasets.wine()[0], range(2, 7), m=2)
    assert table["fuzzy silhouette"].idxmax() == 4  # Three clusters, one of them counted twice.
    assert validity.best_counts(table)["fuzzy silhouette"] == 3
    assert validity.best_counts(table.loc[[4, 5]])["fuzzy silhouette"] == 4
