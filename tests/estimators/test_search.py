import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from fcm_teach import FuzzyCMeans, datasets
from tests.core import examples
from tests.core.examples import assert_close
from tests.estimators.methods import each_predictor, fit


def test_iris_with_four_clusters_finds_the_better_minimum_from_any_seed():
    X = datasets.iris()[0]
    for seed in range(25):
        assert round(fit(FuzzyCMeans, X, 4, m=2, random_state=seed).objective_, 3) == 41.614


def test_one_start_does_not_always_find_it():
    X = datasets.iris()[0]
    models = [fit(FuzzyCMeans, X, 4, n_init=1, random_state=seed) for seed in range(20)]
    assert {round(model.objective_, 3) for model in models} == {41.614, 49.566}


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_a_fit_begun_on_a_sample_ends_at_a_fixed_point_of_all_the_rows(init):
    X, y = examples.blobs([[0, 0], [6, 0], [3, 5], [9, 5]], 3000, 0.8)
    w = np.where(X[:, 1] > 0, 2, 1)
    model = fit(FuzzyCMeans, X, 4, w, init=init, tol=1e-9)
    U, V = model.memberships_, model.cluster_centers_
    assert_close(U, examples.textbook_memberships(X, V, 2), 1e-10)
    assert_close(V, examples.textbook_centers(X, U, 2, w), 1e-7)
    assert (np.diff(V[:, 0]) > 0).all()
    assert adjusted_rand_score(y, model.labels_) > 0.98


@each_predictor
def test_a_sample_changes_no_methods_answer(method):
    X, _ = examples.blobs([[0, 0], [9, 0]], 1500, [1, 0.5])
    sampled = fit(method, X, 2, m=2, tol=1e-9)
    settings = {"delta": sampled.delta_} if hasattr(sampled, "delta_") else {}
    direct = fit(method, X, 2, m=2, tol=1e-9, init=[[1, 1], [8, 1]], **settings)
    assert_close(sampled.memberships_, direct.memberships_, 1e-6)


def test_a_tiny_far_group_in_large_data_gets_its_center():
    X, y = examples.blobs([[0, 0], [8, 0], [3000, 0]], [20_000, 20_000, 4], 0.7)
    assert adjusted_rand_score(y, fit(FuzzyCMeans, X, 3).labels_) == 1


def test_wide_data_are_started_on_their_main_axes():
    X, y = datasets.wide_blobs(1500, 8, spread=25, n=400)
    assert adjusted_rand_score(y, fit(FuzzyCMeans, X, 8).labels_) == 1


def test_acceleration_can_be_turned_off():
    X = datasets.iris()[0]
    plain, quick = (fit(FuzzyCMeans, X, 3, init=X[:3], accelerate=on) for on in (False, True))
    assert quick.n_iter_ < plain.n_iter_
    assert_close(quick.memberships_, plain.memberships_, 1e-5)
